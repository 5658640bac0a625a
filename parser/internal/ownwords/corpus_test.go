package ownwords

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"casefile/mailer"
)

type expectation struct {
	Kind      mailer.Kind `json:"kind"`
	Orders    []string    `json:"orders"`
	TextHas   []string    `json:"text_has"`
	TextLacks []string    `json:"text_lacks"`
}

// forEachPersonalMail skips the test if the corpus is not beside the project.
func forEachPersonalMail(t *testing.T, corpus string, check func(*testing.T, mailer.Incoming, expectation)) {
	dir := filepath.Join("../../../../shared/mail", corpus)
	index, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("no mail corpus")
	}
	var expected map[string]expectation
	if err = errors.Join(err, json.Unmarshal(index, &expected)); err != nil {
		t.Fatal(err)
	}
	for name, want := range expected {
		if want.Kind != mailer.Personal {
			continue
		}
		t.Run(name, func(t *testing.T) {
			raw, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				t.Fatal(err)
			}
			mail, err := mailer.Read(raw)
			if err != nil {
				t.Fatal(err)
			}
			check(t, mail, want)
		})
	}
}

func TestPublicCorpus(t *testing.T) {
	forEachPersonalMail(t, "public", func(t *testing.T, mail mailer.Incoming, want expectation) {
		got := Extract(mail.Plain, mail.HTML).Words
		for _, part := range want.TextHas {
			if !strings.Contains(got, part) {
				t.Errorf("%q is missing from %q", part, got)
			}
		}
		for _, part := range want.TextLacks {
			if strings.Contains(got, part) {
				t.Errorf("%q is in %q", part, got)
			}
		}
	})
}

// The lines that start like orders must be the expected ones, verb for verb, so
// a quoted example shows up as one too many.
func TestRepliesCorpus(t *testing.T) {
	forEachPersonalMail(t, "replies", func(t *testing.T, mail mailer.Incoming, want expectation) {
		got := Extract(mail.Plain, mail.HTML).Words
		var gotVerbs, wantVerbs []string
		for text := range strings.Lines(got) {
			if startsWithOrder(text) {
				gotVerbs = append(gotVerbs, strings.ToLower(firstWord(strings.TrimPrefix(text, "I "))))
			}
		}
		for _, order := range want.Orders {
			wantVerbs = append(wantVerbs, firstWord(order))
			if isTalk(order) && !strings.Contains(got, order) {
				t.Errorf("%q is missing from %q", order, got)
			}
		}
		if !slices.Equal(gotVerbs, wantVerbs) {
			t.Errorf("got %q, want the orders %q", got, want.Orders)
		}
		if containsAny(got, "Your cards", "Casefile", "casefile", "your turn", "answer", "example") {
			t.Errorf("the host's words are in %q", got)
		}
	})
}
