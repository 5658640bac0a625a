package mailer_test

import (
	"testing"

	"casefile/mailer"
)

func TestAFaultyNameDoesNotHideTheAddress(t *testing.T) {
	for from, name := range map[string]string{
		"Ann @ Home <ann@example.org>":        "Ann @ Home",
		"ann@home <ANN@example.org>":          "ann@home",
		"Lee, Ann @ work <ann@example.org>":   "Lee, Ann @ work",
		"ann@home, Ann <ann@example.org>":     "ann@home, Ann",
		`"Ann @ home <ann@example.org>`:       "Ann @ home",
		"Ann <3 <ann@example.org>":            "Ann <3",
		"Ann <<ann@example.org>>":             "Ann",
		"Ann <ann@example.org>;":              "Ann",
		"Ann: (HR <ann@example.org> by phone": "Ann: (HR",
		"Ann <mailto:ann@example.org>":        "Ann",
	} {
		if m := read(t, "From: "+from+"\n\n"); m.From != (mailer.Address{Name: name, Email: ann}) || m.FaultyFrom {
			t.Errorf("%q: got %q, faulty %v", from, m.From, m.FaultyFrom)
		}
	}
}

func TestASalvagedSenderIsMarkedAsFaulty(t *testing.T) {
	for from, want := range map[string]string{
		"ann@work.example <ann@example.org>":  ann,
		"ann@example.org <bob@example.org>":   "bob@example.org",
		"Ann Lee ann@example.org":             ann,
		"Ann <ann@example.org":                ann,
		"ann@example.org, bob@example.org":    "",
		"<ann@example.org> <bob@example.org>": "",
		"jo\x01ann@example.org":               "",
		"Ann":                                 "",
	} {
		if m := read(t, "From: "+from+"\n\n"); m.From.Email != want || m.FaultyFrom != (want != "") {
			t.Errorf("%q: got %q, faulty %v, want %q", from, m.From, m.FaultyFrom, want)
		}
	}
}

func TestAListsMarksAloneDoNotMakeAMailAutomatic(t *testing.T) {
	for _, mark := range []string{"Precedence: list\n", "List-Id: <team.example.org>\n", "List-Post: <mailto:team@example.org>\n"} {
		if m := read(t, fromAnn(mark+"\nend")); m.Kind != mailer.Listed {
			t.Errorf("%q: %s", mark, m.Kind)
		}
		if m := read(t, fromAnn(mark+plain("-----BEGIN PGP MESSAGE-----"))); m.Kind != mailer.Automatic {
			t.Errorf("%q with no text to read: %s", mark, m.Kind)
		}
		for _, raw := range kindCases()[mailer.Automatic] {
			if read(t, mark+raw).Kind != mailer.Automatic {
				t.Errorf("%q makes a person of:\n%s", mark, raw)
			}
		}
	}
}
