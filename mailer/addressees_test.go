package mailer_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestAddresseesAreThePeopleInToAndCc(t *testing.T) {
	for fields, want := range map[string]string{
		"To: clue@example.org\r\nDelivered-To: alias@example.org":                         "[clue@example.org] false",
		"To: \"Smith, Ann\" <Ann@example.org>\r\nCc: ann@example.org, bob@example.org":    `["Smith, Ann" <ann@example.org> bob@example.org] false`,
		"Cc: Family: =?iso-8859-1?q?Zo=EB?= <zoe@example.org>, bob@example.org (Bob B.);": "[Zoë <zoe@example.org> Bob B. <bob@example.org>] false",
		"To: undisclosed-recipients:;":                                                    "[] false",
		"Cc: bob at example.org":                                                          "[] true",
	} {
		if m := read(t, "From: a@example.org\r\n"+fields+"\r\n\r\nHello"); fmt.Sprint(m.Addressees, m.BadAddressee != nil) != want {
			t.Errorf("%q gives %v, %v; want %s", fields, m.Addressees, m.BadAddressee, want)
		}
	}
}

func TestABadAddresseeHidesNoOther(t *testing.T) {
	for fields, want := range map[string]string{
		"To: bob lee@example.org\nCc: cy@example.org, dan":                                     "[cy@example.org]",
		"Cc: bob lee@example.org, ann@example.org; cy@example.org":                             "[ann@example.org cy@example.org]",
		"To: Ann <ann@example.org>, bob lee@example.org, cy@example.org":                       "[Ann <ann@example.org> cy@example.org]",
		"Cc: bob lee@example.org, =?utf-8?q?Zo=C3=AB?= <zoe@example.org>, cy@example.org (Cy)": "[Zoë <zoe@example.org> Cy <cy@example.org>]",
		`To: "bob lee"@example.org, "Smith, Ann" <ann@example.org>`:                            `["Smith, Ann" <ann@example.org>]`,
	} {
		m := read(t, "From: a@example.org\n"+fields+"\n\n")
		if fmt.Sprint(m.Addressees) != want || !strings.HasPrefix(fmt.Sprint(m.BadAddressee), `"bob lee@example.org" is not a mail address`) {
			t.Errorf("%q gives %v, %v; want %s", fields, m.Addressees, m.BadAddressee, want)
		}
	}
}

func TestOnlySomeHundredsOfAddresseesAreRead(t *testing.T) {
	var crowd []string
	for i := range 2000 {
		crowd = append(crowd, fmt.Sprintf("guest%d@example.org", i))
	}
	for _, between := range []string{",\n ", "\nCc: "} {
		m := read(t, "To: "+strings.Join(crowd, between)+"\n\n")
		if n := len(m.Addressees); n < 500 || n > 1000 || !strings.Contains(fmt.Sprint(m.BadAddressee), "more than 16 KB") || len(m.Recipients) != len(crowd) {
			t.Fatalf("%d addressees and %d recipients, with %v", n, len(m.Recipients), m.BadAddressee)
		}
		for i, who := range m.Addressees {
			if who.Email != crowd[i] {
				t.Errorf("got %s for %s", who, crowd[i])
			}
		}
	}
}
