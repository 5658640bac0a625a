package ownwords

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"casefile/internal/test/corpus"
	"casefile/mailer"
)

type expectation struct {
	Kind      mailer.Kind `json:"kind"`
	Orders    []string    `json:"orders"`
	TextHas   []string    `json:"text_has"`
	TextLacks []string    `json:"text_lacks"`
}

func forEachPersonalMail(t *testing.T, folder string, check func(*testing.T, mailer.Incoming, expectation)) {
	var expected map[string]expectation
	if err := json.Unmarshal(corpus.Read(t, folder, "expected.json"), &expected); err != nil {
		t.Fatal(err)
	}
	for name, want := range expected {
		if want.Kind != mailer.Personal {
			continue
		}
		t.Run(name, func(t *testing.T) {
			mail, err := mailer.Read(corpus.Read(t, folder, name))
			if err != nil {
				t.Fatal(err)
			}
			check(t, mail, want)
		})
	}
}

func TestPublicCorpus(t *testing.T) {
	forEachPersonalMail(t, "public", func(t *testing.T, mail mailer.Incoming, want expectation) {
		got := english().Extract(mail.Plain, mail.HTML).Words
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
		got := english().Extract(mail.Plain, mail.HTML).Words
		var gotVerbs, wantVerbs []string
		for text := range strings.Lines(got) {
			if english().startsWithOrder(text) {
				gotVerbs = append(gotVerbs, strings.ToLower(firstWord(strings.TrimPrefix(text, "I "))))
			}
		}
		for _, order := range want.Orders {
			wantVerbs = append(wantVerbs, firstWord(order))
			if english().isTalk(order) && !strings.Contains(got, order) {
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
