package mailer_test

import (
	"testing"

	"casefile/mailer"
)

// failedWith is a bounce whose report has a status, and any more fields after it.
func failedWith(notice, status string) string {
	return daemon + multipart("report", plain(notice),
		"Content-Type: message/delivery-status\n\nFinal-Recipient: rfc822; bob@example.net\nAction: failed\nStatus: "+status+"\n",
		"Content-Type: message/rfc822\n\n"+returnedMail)
}

func TestABouncesWordsCountForMoreThanItsStatus(t *testing.T) {
	for _, c := range []struct {
		status, words string
		want          mailer.Fault
	}{
		{"4.0.0", "DNS Error: DNS type 'mx' lookup of example.net responded with code NXDOMAIN", mailer.Rejected},
		{"4.0.0", "DNS type 'mx' lookup of example.net had no relevant answers.", mailer.Rejected},
		{"4.4.4", "Host or domain name not found. Name service error for name=example.net type=A: Host not found", mailer.Rejected},
		{"4.0.0", "The domain example.net couldn’t be found", mailer.Rejected},
		{"4.1.2", "450 Recipient domain does not exist", mailer.Rejected},
		{"4.0.0", "550 5.1.1 Who?", mailer.Rejected},
		{"5.7.1", "550 5.7.1 <bob@example.net>: Recipient address rejected: User unknown", mailer.Rejected},
		{"5.2.2", "554 5.2.2 mailbox full; STOREDRV.Deliver.Exception:QuotaExceededException", mailer.Rejected},

		{"4.0.0", "DNS type 'mx' lookup of example.net responded with code SERVFAIL", mailer.Deferred},
		{"4.3.0", "host mx.example.net said: 451 unknown error", mailer.Deferred},
		{"4.7.1", "450 4.7.1 Helo command rejected: Host not found", mailer.Deferred},
		{"5.2.121", "550 5.2.121 Recipient's per hour message receive limit from specific sender exceeded", mailer.Deferred},
		{"5.0.0", "550 5.2.122 Too many", mailer.Deferred},
		{"5.2.1", "550 5.2.1 The user you are trying to contact is receiving mail at a rate that prevents more", mailer.Deferred},

		{"5.2.2", "550 5.2.2 Submission quota exceeded", mailer.AccountTrouble},
		{"5.2.2", "554 5.2.2 STOREDRV.Submission.Exception:QuotaExceededException; mailbox full", mailer.AccountTrouble},
		{"5.1.90", "550 5.1.90 Your message can't be sent", mailer.AccountTrouble},
		{"5.0.0", "550 5.7.233 Cap reached", mailer.AccountTrouble},
		{"4.1.8", "450 4.1.8 <clue@example.org>: Sender address rejected: Domain not found", mailer.AccountTrouble},
	} {
		for _, raw := range []string{
			failedWith("Sorry.", c.status+"\nDiagnostic-Code: smtp; "+c.words),
			failedWith("It failed for:\n\n  bob@example.net\n    "+c.words+"\n", c.status),
		} {
			if got := read(t, raw).Report; got.Fault != c.want || got.Diagnostic != c.words {
				t.Errorf("%s %s: got %+v, want %v", c.status, c.words, got, c.want)
			}
		}
	}
	if got := read(t, failedWith("The sender's submission\nquota was exceeded.", "5.2.2\nDiagnostic-Code: smtp; 550 5.2.2")).Report; got.Fault != mailer.AccountTrouble {
		t.Errorf("with the words only in the text: got %+v", got)
	}
}

func TestTheReasonIsFoundInABouncesText(t *testing.T) {
	const opening = "Your mail could not be delivered to:\n\n"
	for rest, want := range map[string]string{
		"  Bob@example.net\n    mailbox is full:\n    retry timeout exceeded\n\nGoodbye.":      "mailbox is full: retry timeout exceeded",
		"bob@example.net: Domain does not exist\n\n    Below is a copy of the original:":       "Domain does not exist",
		"<bob@example.net>:\nNobody by that name.\nSubject: Your turn [secret]":                "Nobody by that name.",
		"  rob@example.net\n    (generated from bob@example.net)\n    Postfach gesperrt":       "(generated from bob@example.net) Postfach gesperrt",
		"bob@example.net\n\nFor the following reason:\n\nToo large.\n\nGoodbye.":               "Too large.",
		"bob@example.net\n  host mx said:\n  550-5.1.1 No such\n  550 5.1.1 person\n\nGoodbye": "550-5.1.1 No such 550 5.1.1 person",
		"bob@example.net\n\nYour cards: Rope":                                                  "Your mail could not be delivered to:",
	} {
		if got := read(t, failedWith(opening+rest, "5.0.0")).Report.Diagnostic; got != want {
			t.Errorf("%q: got %q, want %q", rest, got, want)
		}
	}
}
