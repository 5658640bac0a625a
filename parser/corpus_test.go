package parser_test

import (
	"encoding/json"
	"path"
	"slices"
	"testing"

	"casefile/mailer"
	"casefile/parser"
)

type expectation struct {
	Kind   mailer.Kind
	Orders []string
}

// eachPersonalMail reads the mail that people wrote in one of the shared folders.
func eachPersonalMail(t *testing.T, folder string, check func(name string, want expectation, got parser.Reading)) {
	t.Helper()
	var expected map[string]expectation
	if err := json.Unmarshal(readShared(t, path.Join(folder, "expected.json")), &expected); err != nil {
		t.Fatal(err)
	}
	p, count := mansionPlayer(t), 0
	for name, want := range expected {
		if want.Kind != mailer.Personal {
			continue
		}
		mail, err := mailer.Read(readShared(t, path.Join(folder, name)))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		check(name, want, p.Read(parser.OwnWords(mail.Plain, mail.HTML, nil)))
		count++
	}
	if count == 0 {
		t.Errorf("%s holds no mail from people", folder)
	}
	t.Logf("read %d mails", count)
}

func TestSharedReplies(t *testing.T) {
	eachPersonalMail(t, "replies", func(name string, want expectation, got parser.Reading) {
		if orders := wordings(got.Orders); !slices.Equal(orders, want.Orders) || len(got.Problems) > 0 {
			t.Errorf("%s gives %q and problems %v, want %q", name, orders, got.Problems, want.Orders)
		}
	})
}

func TestPublicMailHoldsNoOrder(t *testing.T) {
	eachPersonalMail(t, "public", func(name string, _ expectation, got parser.Reading) {
		if len(got.Orders) > 0 || len(got.Problems) > 0 {
			t.Errorf("%s gives %+v", name, got)
		}
	})
}
