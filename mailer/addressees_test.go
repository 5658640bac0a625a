package mailer_test

import (
	"fmt"
	"testing"

	"casefile/mailer"
)

func TestAddresseesAreThePeopleInToAndCc(t *testing.T) {
	for fields, want := range map[string]string{
		"To: clue@example.org\r\nDelivered-To: alias@example.org":                         "[clue@example.org] false",
		"To: \"Smith, Ann\" <Ann@example.org>\r\nCc: ann@example.org, bob@example.org":    `["Smith, Ann" <ann@example.org> bob@example.org] false`,
		"Cc: Family: =?iso-8859-1?q?Zo=EB?= <zoe@example.org>, bob@example.org (Bob B.);": "[Zoë <zoe@example.org> Bob B. <bob@example.org>] false",
		"To: undisclosed-recipients:;":                                                    "[] false",
		"Cc: bob at example.org":                                                          "[] true",
	} {
		mail, err := mailer.Read([]byte("From: a@example.org\r\n" + fields + "\r\n\r\nHello"))
		if err != nil {
			t.Fatal(err)
		}
		if people, err := mail.Addressees(); fmt.Sprint(people, err != nil) != want {
			t.Errorf("%q gives %v, %v; want %s", fields, people, err, want)
		}
	}
}
