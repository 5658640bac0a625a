package main

import (
	"strings"
	"testing"
	"time"

	"casefile/internal/token"
)

func TestTraceListsTheMailOfAnAddressAndKeepsItsSecrets(t *testing.T) {
	t.Parallel()
	s := newHostShell(t)
	id := s.newGame()
	s.call("trace", "ann@example.org", "--json").printsJSON(`[{"direction": "out", "outcome": "waiting", "text": ""}]`)
	time.Sleep(time.Second) // a server tells time in whole seconds, and nobody answers within one
	s.reply("ann", "move Lounge\nteam I hold the Rope")

	s.call("trace", "Ann <ANN@example.org>", "--json").printsJSON(`[{"direction": "out", "outcome": "sent", "subject": "… [casefile ` + id + `]"},
		{"direction": "in", "outcome": "played", "text": "move Lounge …", "orders": "move Lounge; end", "withheld": true}, {"outcome": "sent"}]`)
	if text := s.call("trace", "ann@example.org").prints("in   played", "move Lounge …", "--secrets"); strings.Contains(text, "Rope") || token.Find(text) != nil {
		t.Errorf("the trace has a secret:\n%s", text)
	}
	s.call("trace", "ann@example.org", "--secrets").prints("team I hold the Rope", s.latest["ann"].Subject)
	for _, m := range printedAs[[]tracedJSON](s.call("trace", "ann@example.org", "--json")) {
		if m.At.IsZero() || m.MessageID == "" {
			t.Errorf("an entry lacks its time or its id: %+v", m)
		}
	}

	s.call("trace", "zed@example.org").prints("No mail to or from zed@example.org")
	s.call("trace", "zed@example.org", "--json").prints("[]")
	s.call("trace", "zed").refuses(wrongCall, "zed")
}

func TestPeoplesWordsCannotDriveTheTerminal(t *testing.T) {
	t.Parallel()
	s := newHostShell(t)
	s.newGame()
	s.serveOnce()
	letter := s.latest["ann"]
	letter.Subject = "=?utf-8?q?=1B[2J=C2=9B31m=E2=80=AE?= " + letter.Subject
	s.latest["ann"] = letter
	s.reply("ann", "hello \x1b]0;owned\a \u009b2J\n2027-01-01 00:00:00  in   played")
	for _, format := range [][]string{nil, {"--json"}} {
		text := s.call(append([]string{"trace", "ann@example.org", "--secrets"}, format...)...).prints("owned", "31m")
		if strings.ContainsAny(text, "\x1b\a\u009b\u202e") || strings.Contains(text, "\n2027-01-01 00:00:00") {
			t.Errorf("the trace has %q", text)
		}
	}
}
