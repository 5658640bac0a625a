package mailer_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"testing"

	"casefile/mailer"
)

type heldToken struct {
	token    string
	err      error
	refusals int
}

func (h *heldToken) Token(context.Context) (string, error) {
	return h.token, h.err
}

func (h *heldToken) Refused(context.Context, string) { h.refusals++ }

func TestEachDialAsksForAToken(t *testing.T) {
	server, tokens := &scriptedIMAP{capabilities: "SASL-IR AUTH=XOAUTH2"}, &heldToken{}
	account := listen(t, server.serve)
	account.Tokens = tokens
	for _, tokens.token = range []string{"first", "second"} {
		check(t, mailer.Inbox{Account: account}.ReadOnce(t.Context(), newRecorder()))
		want := base64.StdEncoding.EncodeToString([]byte("user=" + host + "\x01auth=Bearer " + tokens.token + "\x01\x01"))
		if server.sent("AUTHENTICATE XOAUTH2 "+want) != 1 || server.sent("LOGIN") > 0 {
			t.Errorf("commands: %q", server.commands)
		}
	}
}

func TestAnErrorChallengeIsAnswered(t *testing.T) {
	server, tokens := &scriptedIMAP{capabilities: "SASL-IR"}, &heldToken{token: "stale"}
	server.intercept = once("AUTHENTICATE", func(p peer, tag string) {
		p.say("+ %s", base64.StdEncoding.EncodeToString([]byte(`{"status":"400"}`)))
		p.lines.Scan()
		p.say("%s NO [AUTHENTICATIONFAILED] Invalid credentials", tag)
	})
	account := listen(t, server.serve)
	account.Tokens = tokens
	if err := (mailer.Inbox{Account: account}).ReadOnce(t.Context(), newRecorder()); !errors.Is(err, mailer.ErrLogin) || tokens.refusals != 1 {
		t.Errorf("got %v, and %d refusals", err, tokens.refusals)
	}
}

func TestFaultsOfATokenSource(t *testing.T) {
	account := listen(t, scriptedSMTP("PIPELINING", "", ""))
	for cause, want := range map[error]mailer.Fault{
		fmt.Errorf("%w: revoked", mailer.ErrLogin): mailer.AccountTrouble,
		errors.New("no route"):                     mailer.Transient,
	} {
		account.Tokens = &heldToken{err: cause}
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
