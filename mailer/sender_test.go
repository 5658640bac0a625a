package mailer_test

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"testing"

	"casefile/mailer"
)

// scriptedSMTP accepts everything, except that it answers the first command that
// starts with at ("." is the end of a mail) with reply, or does "hang" or "drop".
func scriptedSMTP(extension, at, reply string) func(peer) {
	return func(p peer) {
		usual := map[string]string{"EHLO": "250-hello\r\n250-" + extension + "\r\n250 AUTH PLAIN", "AUTH": "235 ok", "DATA": "354 go on", "QUIT": "221 bye"}
		pending, inMail := at, false
		p.say("220 ready")
		for p.lines.Scan() {
			if inMail && p.lines.Text() != "." {
				continue
			}
			verb, _, _ := strings.Cut(p.lines.Text(), " ")
			answer := cmp.Or(usual[verb], "250 ok")
			if verb == pending {
				answer, pending = reply, ""
			}
			switch inMail = strings.HasPrefix(answer, "354"); answer {
			case "hang":
				p.hang()
			case "drop":
				return
			default:
				p.say("%s", answer)
			}
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		at, reply string
		want      mailer.Fault
	}{
		{"AUTH", "535 5.7.8 Username and Password not accepted", mailer.AccountTrouble},
		{"AUTH", "454 4.7.0 Too many login attempts", mailer.AccountTrouble},
		{"AUTH", "drop", mailer.Transient},
		{"MAIL", "550 5.7.30 Basic authentication is not supported", mailer.AccountTrouble},
		{"MAIL", "553 no", mailer.AccountTrouble},
		{"MAIL", "451 4.3.0 local error", mailer.Transient},
		{"MAIL", "421 4.4.2 idle too long", mailer.Transient},
		{"RCPT", "550 5.1.1 <daily-limit@example.org>: Recipient address rejected", mailer.Rejected},
		{"RCPT", "550 No such user here", mailer.Rejected},
		{"RCPT", "552 5.2.2 mailbox over quota", mailer.Rejected},
		{"RCPT", "452 4.2.2 mailbox over quota", mailer.Deferred},
		{"RCPT", "450 4.7.1 Throttling in effect", mailer.Unclear},
		{"RCPT", "550 5.7.1 Sender not allowed by this recipient", mailer.Unclear},
		{"RCPT", "550 5.7.233 Too many messages to external recipients", mailer.AccountTrouble},
		{"RCPT", "450 4.2.1 Recipient address rejected: too many messages for this user", mailer.Deferred},
		{"RCPT", "550 5.2.121 Recipient's per hour message receive limit from specific sender exceeded", mailer.Deferred},
		{".", "550 5.2.122 Recipient's per hour message receive limit exceeded", mailer.Deferred},
		{"RCPT", "550 5.2.2 Submission quota exceeded", mailer.AccountTrouble},
		{"RCPT", "450 4.2.0 greylisted", mailer.Deferred},
		{"RCPT", "554 5.7.1 Relay access denied", mailer.Rejected},
		{"RCPT", "550 Unrouteable address", mailer.Rejected},
		{"RCPT", "550 5.7.1 Relaying denied: your IP is blocked", mailer.Unclear},
		{"RCPT", "550 5.7.1 Not allowed", mailer.Unclear},
		{".", "432 4.3.2 Concurrent connections limit exceeded", mailer.Transient},
		{"RCPT", "550 5.7.1 Mailbox unavailable: unable to relay", mailer.Rejected},
		{"RCPT", "553 5.7.1 <clue@example.org>: Sender address rejected: not owned by user", mailer.AccountTrouble},
		{"RCPT", "550 5.1.8 Access denied, bad outbound sender", mailer.AccountTrouble},
		{"RCPT", "530 5.7.0 Must log in", mailer.AccountTrouble},
		{"RCPT", "hang", mailer.Transient},
		{"DATA", "550-5.4.5 Daily user sending\r\n550 5.4.5 limit exceeded", mailer.AccountTrouble},
		{".", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", mailer.AccountTrouble},
		{".", "554 5.2.2 mailbox full", mailer.AccountTrouble},
		{".", "454 Throttling failure: Maximum sending rate exceeded", mailer.AccountTrouble},
		{".", "550 Request failed; Mailbox unavailable", mailer.Unclear},
		{".", "550 5.1.1 No such user", mailer.Rejected},
		{".", "550 5.7.233 Tenant cap reached", mailer.AccountTrouble},
		{"RCPT", "550 5.1.8 User unknown", mailer.Rejected},
		{"RCPT", "550-Requested action not taken: mailbox unavailable\r\n550 Try again later", mailer.Deferred},
		{".", "552 5.3.4 Message too big", mailer.Rejected},
		{".", "554 5.7.1 Rejected as spam", mailer.Rejected},
		{".", "451 4.3.0 queue file write error", mailer.Deferred},
		{".", "drop", mailer.Transient},
		{".", "hang", mailer.Transient},
		{".", "gibberish", mailer.Transient},
	} {
		for _, extension := range []string{"PIPELINING", "8BITMIME"} {
			t.Run(extension+" "+c.at+" "+c.reply, func(t *testing.T) {
				t.Parallel()
				account := listen(t, scriptedSMTP(extension, c.at, c.reply))
				if c.reply == "hang" {
					account.Timeout = watchdog
				}
				sender, err := mailer.Dial(t.Context(), account, "example.org")
				if err == nil {
					defer sender.Close()
					err = sender.Send(t.Context(), host, ann, note("first"))
				}
				if got := mailer.FaultOf(err); err == nil || got != c.want {
					t.Fatalf("%v is %v, want %v", err, got, c.want)
				}
				if sender != nil && c.want != mailer.Transient {
					check(t, sender.Send(t.Context(), host, ann, note("second")))
				}
			})
		}
	}
}

func TestRelayDeniedMayBeAboutUsWithoutALogin(t *testing.T) {
	account := listen(t, scriptedSMTP("PIPELINING", "RCPT", "554 5.7.1 Relay access denied"))
	account.Username = ""
	if err := dial(t, account).Send(t.Context(), host, ann, note("x")); mailer.FaultOf(err) != mailer.Unclear {
		t.Errorf("got %v", err)
	}
}

func TestThePasswordIsNotSentWithoutSTARTTLS(t *testing.T) {
	account := listen(t, scriptedSMTP("PIPELINING", "", ""))
	account.Security = mailer.StartTLS
	if _, err := mailer.Dial(t.Context(), account, "example.org"); mailer.FaultOf(err) != mailer.AccountTrouble {
		t.Errorf("got %v", err)
	}
}

func TestAnAcceptedMailStaysAcceptedIfQuitFails(t *testing.T) {
	sender := dial(t, listen(t, scriptedSMTP("PIPELINING", "QUIT", "drop")))
	check(t, sender.Send(t.Context(), host, ann, note("sent")))
	if sender.Close() == nil {
		t.Error("QUIT was meant to fail")
	}
}

func TestSendEndsWithItsContext(t *testing.T) {
	sender := dial(t, listen(t, scriptedSMTP("PIPELINING", ".", "hang")))
	ctx, cancel := context.WithTimeout(t.Context(), watchdog/10)
	defer cancel()
	if err := sender.Send(ctx, host, ann, note("stuck")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestSendKeepsBytesAndRefusesBadAddresses(t *testing.T) {
	servers := startLoopback(t)
	sender := dial(t, servers.SMTP())
	if err := sender.Send(t.Context(), host, "a@example.org>\r\nRCPT TO:<b@example.org", note("x")); mailer.FaultOf(err) != mailer.Rejected {
		t.Errorf("got %v", err)
	}
	raw := "Subject: dots\r\n\r\n.\r\n..two\r\nQUIT\r\n"
	check(t, sender.Send(t.Context(), host, ann, []byte(raw)))
	if got := servers.Drain(); len(got) != 1 || string(got[0].Raw) != raw {
		t.Errorf("got %q", got)
	}
}
