package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"casefile/internal/demo/loopback"
	"casefile/internal/demo/scripted"
	"casefile/mailer"
)

// transcript is what one call of the program came to.
type transcript struct {
	t              *testing.T
	args           []string
	code           int
	stdout, stderr string
}

func callCasefile(t *testing.T, args ...string) transcript {
	var stdout, stderr bytes.Buffer
	code := run(t.Context(), args, &stdout, &stderr)
	return transcript{t, args, code, stdout.String(), stderr.String()}
}

func (tr transcript) String() string {
	return fmt.Sprintf("casefile %q exits %d\nstdout: %s\nstderr: %s", tr.args, tr.code, tr.stdout, tr.stderr)
}

// prints expects success, with each phrase on standard output, which it returns.
func (tr transcript) prints(phrases ...string) string {
	tr.t.Helper()
	if tr.code != 0 || !hasEvery(tr.stdout, phrases) {
		tr.t.Fatalf("want success and %q, but %s", phrases, tr)
	}
	return strings.TrimSuffix(tr.stdout, "\n")
}

// refuses expects an exit code, with each phrase on standard error and no result.
func (tr transcript) refuses(code int, phrases ...string) {
	tr.t.Helper()
	if tr.code != code || tr.stdout != "" || !hasEvery(tr.stderr, phrases) {
		tr.t.Errorf("want exit %d and %q, but %s", code, phrases, tr)
	}
}

// printsJSON expects at least the keys of want, at every depth.
func (tr transcript) printsJSON(want string) {
	tr.t.Helper()
	var wanted any
	abortOn(tr.t, json.Unmarshal([]byte(want), &wanted))
	if !coversJSON(printedAs[any](tr), wanted) {
		tr.t.Errorf("want at least %s, but %s", want, tr)
	}
}

func printedAs[T any](tr transcript) (value T) {
	tr.t.Helper()
	abortOn(tr.t, json.Unmarshal([]byte(tr.prints()), &value))
	return value
}

func coversJSON(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		for key, value := range want {
			found, has := object[key]
			ok = ok && has && coversJSON(found, value)
		}
		return ok
	case []any:
		list, ok := got.([]any)
		return ok && slices.EqualFunc(list, want, coversJSON)
	}
	return reflect.DeepEqual(got, want)
}

func hasEvery(text string, phrases []string) bool {
	return !slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(text, phrase) })
}

func abortOn(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func scratchFile(t *testing.T, name, content string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	abortOn(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// hostShell calls the program with a config of its own, on embedded mail servers.
type hostShell struct {
	t       *testing.T
	config  string
	servers *loopback.Servers
	latest  map[string]scripted.Letter // by the part of the address before the @
}

func newHostShell(t *testing.T) *hostShell {
	t.Helper()
	servers, err := loopback.Start("clue@example.org")
	abortOn(t, err)
	t.Cleanup(func() { servers.Close() })
	section := func(a mailer.Account) string {
		return fmt.Sprintf("server = %q\nsecurity = %q\nusername = %q\npassword = %q\n", a.Server, a.Security, a.Username, a.Password)
	}
	config := "address = 'clue@example.org'\nhost = 'host@example.org'\ntimezone = 'Asia/Tokyo'\n" +
		"[imap]\n" + section(servers.IMAP()) + "[smtp]\n" + section(servers.SMTP())
	return &hostShell{t, scratchFile(t, "casefile.toml", config), servers, map[string]scripted.Letter{}}
}

func (s *hostShell) call(args ...string) transcript {
	return callCasefile(s.t, slices.Concat(args, []string{"--config", s.config})...)
}

// newGame seats Ann, Bob and Cat. With no other seed, the deal is dealtGame's.
func (s *hostShell) newGame(flags ...string) (id string) {
	s.t.Helper()
	return s.call(slices.Concat(threeSeats, []string{"--seed", "tests"}, flags)...).prints()
}

var threeSeats = []string{"game", "new", "--player", "ann@example.org", "--player", "Bob <bob@example.org>", "--player", "cat@example.org"}

// serveOnce returns the text of the last letter that each person got from it.
func (s *hostShell) serveOnce() map[string]string {
	s.t.Helper()
	s.call("serve", "--once").prints()
	texts := map[string]string{}
	for _, mail := range s.servers.Drain() {
		letter, err := scripted.Open(mail.Raw)
		abortOn(s.t, err)
		person, _, _ := strings.Cut(mail.To, "@")
		s.latest[person], texts[person] = letter, letter.Text
	}
	return texts
}

// reply answers a person's latest letter, and has the answer read.
func (s *hostShell) reply(person, words string) {
	s.t.Helper()
	s.serveOnce()
	sender, err := mailer.Dial(s.t.Context(), s.servers.SMTP(), "example.org")
	abortOn(s.t, err)
	defer sender.Close()
	reply := s.latest[person].Reply(words)
	abortOn(s.t, sender.Send(s.t.Context(), reply.From, reply.To, reply.Bytes()))
	s.serveOnce()
}

// mails expects the waiting mail to tell a person each phrase.
func (s *hostShell) mails(person string, phrases ...string) {
	s.t.Helper()
	if text := s.serveOnce()[person]; !hasEvery(text, phrases) {
		s.t.Errorf("want a letter to %s with %q, got:\n%s", person, phrases, text)
	}
}
