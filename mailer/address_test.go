package mailer_test

import (
	"slices"
	"strings"
	"testing"

	"casefile/mailer"
)

func TestParseAddresses(t *testing.T) {
	for list, want := range map[string][]mailer.Address{
		" Ann@Example.ORG ":                          {{Email: ann}},
		"<ann@example.org>,":                         {{Email: ann}},
		"Zoë O'Neil Jr. <z@example.org>, a@b.c":      {{Name: "Zoë O'Neil Jr.", Email: "z@example.org"}, {Email: "a@b.c"}},
		`"Lee, \"Ann\"" <ann@example.org>`:           {{Name: `Lee, "Ann"`, Email: ann}},
		"A\u202en\x07n\r\n Lee<ann@example.org>":     {{Name: "Ann Lee", Email: ann}},
		"Ann (work) <ann@bücher.example>":            {{Name: "Ann (work)", Email: "ann@xn--bcher-kva.example"}},
		`"ann@example.net" <ann+clue@example.org>  `: {{Name: "ann@example.net", Email: "ann+clue@example.org"}},
	} {
		got, err := mailer.ParseAddresses(list)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v", list, got, err)
			continue
		}
		if again, err := mailer.ParseAddresses(got[0].String()); err != nil || !slices.Equal(again, got[:1]) {
			t.Errorf("%s reads back as %q, %v", got[0], again, err)
		}
	}
}

func TestParseAddressesNamesTheBadText(t *testing.T) {
	for list, named := range map[string]string{
		" , ":                           "no mail address",
		"a@example.org, bob":            `"bob"`,
		"Lee, Ann <ann@example.org>":    `"Lee"`,
		"a@example.org b@example.org":   `"a@example.org b@example.org"`,
		"a@example.org B <b@example.o>": `"a@example.org B <b@example.o>"`,
		"Ann <ann@example.org":          `"Ann <ann@example.org"`,
		"ann@":                          `"ann@"`,
		"\u212aim@example.org":          "im@example.org", // a Kelvin sign, whose lower case is k
	} {
		if _, err := mailer.ParseAddresses(list); err == nil || !strings.Contains(err.Error(), named) {
			t.Errorf("%q: got %v, want %s named", list, err, named)
		}
	}
}
