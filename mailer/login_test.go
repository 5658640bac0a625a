package mailer_test

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"casefile/mailer"
)

type heldToken struct {
	token    string
	err      error
	refusals int
}

func (h *heldToken) Current(context.Context) (string, error) {
	return h.token, h.err
}

func (h *heldToken) Refused(context.Context, string) { h.refusals++ }

func TestEachDialAsksForAToken(t *testing.T) {
	server, tokens := &scriptedIMAP{capabilities: "SASL-IR AUTH=XOAUTH2"}, &heldToken{}
	account := listen(t, server.serve)
	account.Secrets, account.OAuth = tokens, true
	for _, tokens.token = range []string{"first", "second"} {
		check(t, mailer.Inbox{Account: account}.ReadOnce(t.Context(), newRecorder()))
		want := base64.StdEncoding.EncodeToString([]byte("user=" + host + "\x01auth=Bearer " + tokens.token + "\x01\x01"))
		if server.sent("AUTHENTICATE XOAUTH2 "+want) != 1 || server.sent("LOGIN") > 0 {
			t.Errorf("commands: %q", server.commands)
		}
	}
}

// Google's specification has the client send an empty line, in IMAP and in SMTP.
func TestAnErrorChallengeIsAnsweredWithAnEmptyLine(t *testing.T) {
	answers := make(chan string, 1)
	challenge := func(p peer, prompt, refusal string) {
		p.say("%s %s", prompt, base64.StdEncoding.EncodeToString([]byte(`{"status":"400"}`)))
		p.lines.Scan()
		answers <- p.lines.Text()
		p.say("%s", refusal)
	}
	imap := func(p peer) {
		for p.lines.Scan() {
			switch tag, command, _ := strings.Cut(p.lines.Text(), " "); command {
			case "CAPABILITY":
				p.say("* CAPABILITY IMAP4rev1\r\n%s OK done", tag)
			case "AUTHENTICATE XOAUTH2":
				p.say("+ ")
				p.lines.Scan()
				challenge(p, "+", tag+" NO [AUTHENTICATIONFAILED] Invalid credentials")
			}
		}
	}
	certified := httptest.NewTLSServer(nil) // for its certificate
	defer certified.Close()
	for name, script := range map[string]func(peer){
		"IMAP": func(p peer) { p.say("* OK ready"); imap(p) },
		"IMAP after STARTTLS": func(p peer) {
			p.say("* OK ready")
			p.lines.Scan()
			p.say("%s OK begin\r\n* BYE slipped in before the TLS", strings.TrimSuffix(p.lines.Text(), " STARTTLS"))
			secured := tls.Server(p.Conn, certified.TLS)
			imap(peer{secured, bufio.NewScanner(secured)})
		},
		"SMTP": func(p peer) {
			p.say("220 ready")
			p.lines.Scan()
			p.say("250-hello\r\n250 AUTH XOAUTH2")
			p.lines.Scan()
			challenge(p, "334", "535 5.7.8 Username and Password not accepted")
		},
	} {
		account, tokens := listen(t, script), &heldToken{token: "stale"}
		account.Secrets, account.OAuth, account.RootCAs = tokens, true, x509.NewCertPool()
		account.RootCAs.AddCert(certified.Certificate())
		if strings.Contains(name, "STARTTLS") {
			account.Security = mailer.StartTLS
		}
		var err error
		if name == "SMTP" {
			_, err = mailer.Dial(t.Context(), account, "example.org")
		} else {
			err = mailer.Inbox{Account: account}.ReadOnce(t.Context(), newRecorder())
		}
		if !errors.Is(err, mailer.ErrLogin) || tokens.refusals != 1 {
			t.Fatalf("%s: got %v, and %d refusals", name, err, tokens.refusals)
		}
		if answer := receive(t, answers); answer != "" {
			t.Errorf("%s: the answer was %q", name, answer)
		}
	}
}

func TestATokenIsNeverSentWhereSTARTTLSFails(t *testing.T) {
	server := &scriptedIMAP{intercept: always("STARTTLS", func(p peer, tag string) { p.say("%s NO not here", tag) })}
	account := listen(t, server.serve)
	account.Secrets, account.OAuth, account.Security = &heldToken{token: "good"}, true, mailer.StartTLS
	err := mailer.Inbox{Account: account}.ReadOnce(t.Context(), newRecorder())
	if err == nil || !strings.Contains(err.Error(), "not here") || server.sent("AUTHENTICATE") > 0 {
		t.Errorf("got %v after %q", err, server.commands)
	}
}

func TestExchangesOddLoginReplyMeansAnotherDial(t *testing.T) {
	odd := func(p peer, tag string) {
		p.say(`%s OK [Error="Timeout" AuthResult=0 Proxy=a:993] LOGIN completed.`, tag)
	}
	server, got := &scriptedIMAP{intercept: once("LOGIN", odd)}, newRecorder()
	server.add("order")
	check(t, mailer.Inbox{Account: listen(t, server.serve)}.ReadOnce(t.Context(), got))
	got.expect(t, "order")

	server = &scriptedIMAP{intercept: always("LOGIN", odd)}
	if err := (mailer.Inbox{Account: listen(t, server.serve)}).ReadOnce(t.Context(), got); err == nil || server.sent("LOGIN") != 3 {
		t.Errorf("got %v after %q", err, server.commands)
	}
}

func TestARefusedLoginIsTriedSixTimesInItsFirstHour(t *testing.T) {
	server := &scriptedIMAP{intercept: always("LOGIN", func(p peer, tag string) { p.say("%s NO wrong", tag) })}
	var log bytes.Buffer
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	in := mailer.Inbox{Account: listen(t, server.serve), Poll: time.Millisecond, Log: slog.New(slog.NewTextHandler(&log, nil))}
	in.LoginMended = func(context.Context) bool { // which skips each wait
		if server.sent("LOGIN") == 5 {
			stop()
		}
		return true
	}
	check(t, in.Watch(ctx, newRecorder()))
	if waits := regexp.MustCompile(`after=\S+`).FindAllString(log.String(), -1); strings.Join(waits, " ") != "after=15s after=2m0s after=15m0s after=15m0s after=15m0s" {
		t.Errorf("got %q", waits)
	}
}

func TestFaultsOfASecretSource(t *testing.T) {
	account := listen(t, scriptedSMTP("PIPELINING", "", ""))
	for cause, want := range map[error]mailer.Fault{
		fmt.Errorf("%w: revoked", mailer.ErrLogin): mailer.AccountTrouble,
		errors.New("no route"):                     mailer.Transient,
	} {
		account.Secrets, account.OAuth = &heldToken{err: cause}, true
		if _, err := mailer.Dial(t.Context(), account, "example.org"); !errors.Is(err, cause) || mailer.FaultOf(err) != want {
			t.Errorf("%v is %v, want %v", err, mailer.FaultOf(err), want)
		}
	}
}

func TestAnEchoedPasswordIsHidden(t *testing.T) {
	server := &scriptedIMAP{intercept: once("LOGIN", func(p peer, tag string) { p.say("%s BAD what is secret?", tag) })}
	err := mailer.Inbox{Account: listen(t, server.serve)}.ReadOnce(t.Context(), newRecorder())
	if !errors.Is(err, mailer.ErrLogin) || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}
