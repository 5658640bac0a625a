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
		if got := read(t, "From: "+from+"\n\n").From; got != (mailer.Address{Name: name, Email: ann}) {
			t.Errorf("%q: got %q", from, got)
		}
	}
}

func TestOnlyAReplyIsGivenItsLikeliestSender(t *testing.T) {
	for from, want := range map[string]string{
		"ann@work.example <ann@example.org>":  ann,
		"Ann Lee ann@example.org":             ann,
		"Ann <ann@example.org":                ann,
		"ann@example.org, bob@example.org":    "",
		"<ann@example.org> <bob@example.org>": "",
		"jo\x01ann@example.org":               "",
		"Ann":                                 "",
	} {
		if m := read(t, "From: "+from+"\n\n"); m.From.Email != "" || m.AsReply().From.Email != want {
			t.Errorf("%q: got %q, and as a reply %q, want %q", from, m.From, m.AsReply().From, want)
		}
	}
}

func TestAListsMarksAloneDoNotMakeAReplyAutomatic(t *testing.T) {
	for _, mark := range []string{"Precedence: list\n", "List-Id: <team.example.org>\n", "List-Post: <mailto:team@example.org>\n"} {
		if m := read(t, fromAnn(mark+"\nend")); m.Kind != mailer.Automatic || m.AsReply().Kind != mailer.Personal {
			t.Errorf("%q: %s, and as a reply %s", mark, m.Kind, m.AsReply().Kind)
		}
		for _, raw := range kindCases()[mailer.Automatic] {
			if read(t, raw).AsReply().Kind == mailer.Automatic && read(t, mark+raw).AsReply().Kind != mailer.Automatic {
				t.Errorf("%q makes a person of:\n%s", mark, raw)
			}
		}
	}
}
