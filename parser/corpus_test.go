package parser_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/test/corpus"
	"casefile/mailer"
	"casefile/parser"
)

type expectation struct {
	Kind      mailer.Kind
	Orders    []string
	TextLacks []string `json:"text_lacks"`
}

func situationFor(want expectation, mail mailer.Incoming) parser.Situation {
	s := parser.Situation{Names: []string{mail.From.Name}}
	if len(want.Orders) > 0 && (want.Orders[0] == "pass" || strings.HasPrefix(want.Orders[0], "show ")) {
		s.Asks = game.ForRefutation
	}
	return s
}

// eachPersonalMail reads the mail that people wrote in one of the shared folders.
func eachPersonalMail(t *testing.T, folder string, check func(name string, want expectation, got parser.Reading)) {
	t.Helper()
	var expected map[string]expectation
	if err := json.Unmarshal(corpus.Read(t, folder, "expected.json"), &expected); err != nil {
		t.Fatal(err)
	}
	p, count := mansionPlayer(t), 0
	for name, want := range expected {
		mail, err := mailer.Read(corpus.Read(t, folder, name))
		if err != nil || mail.Kind != want.Kind {
			t.Errorf("%s is of kind %s, want %s: %v", name, mail.Kind, want.Kind, err)
		}
		if err != nil || want.Kind != mailer.Personal {
			continue
		}
		for _, ours := range want.TextLacks {
			if strings.Contains(p.FindWords("", mail.Plain, mail.HTML, nil).Text, ours) {
				t.Errorf("%s keeps %q", name, ours)
			}
		}
		check(name, want, p.Read(p.FindWords(mail.Subject, mail.Plain, mail.HTML, nil), situationFor(want, mail)))
		count++
	}
	if count == 0 {
		t.Errorf("%s holds no mail from people", folder)
	}
	t.Logf("read %d mails", count)
}

func TestSharedReplies(t *testing.T) {
	readings := map[parser.Certainty]int{}
	eachPersonalMail(t, "replies", func(name string, want expectation, got parser.Reading) {
		if got.IsQuestion {
			got.Orders = nil
		}
		if orders := wordings(got.Orders); !slices.Equal(orders, want.Orders) || len(got.Problems) > 0 {
			t.Errorf("%s gives %q and problems %v, want %q", name, orders, got.Problems, want.Orders)
		}
		if len(want.Orders) == 0 {
			return
		}
		if readings[got.Certainty]++; got.Certainty != parser.Sure {
			t.Logf("%s is %s: %v", name, got.Certainty, got.Doubt)
		}
		if !slices.Equal(wordings(taken(got)), want.Orders) {
			t.Errorf("%s comes to %q, want %q", name, wordings(taken(got)), want.Orders)
		}
	})
	t.Log(readings)
}

func TestSharedClients(t *testing.T) {
	eachPersonalMail(t, "clients", func(name string, want expectation, got parser.Reading) {
		if !slices.Equal(wordings(got.Orders), want.Orders) || got.Certainty != parser.Sure && len(want.Orders) > 0 {
			t.Errorf("%s is %s, want %q", name, label(got), want.Orders)
		}
	})
}

func TestSharedOddMail(t *testing.T) {
	eachPersonalMail(t, "odd", func(name string, want expectation, got parser.Reading) {
		if !slices.Equal(wordings(taken(got)), want.Orders) {
			t.Errorf("%s is %s %q, want %q", name, got.Certainty, wordings(taken(got)), want.Orders)
		}
	})
}

func TestPublicMailHoldsNoOrder(t *testing.T) {
	eachPersonalMail(t, "public", func(name string, _ expectation, got parser.Reading) {
		if len(got.Orders) > 0 || len(got.Problems) > 0 || got.Certainty != parser.None {
			t.Errorf("%s gives %+v", name, got)
		}
	})
}
