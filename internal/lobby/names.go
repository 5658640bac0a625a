package lobby

import (
	"regexp"

	"golang.org/x/text/unicode/norm"

	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/mailer"
)

// link is what a mail program may make a link of. Names are the only words of a
// starter's that reach a stranger, and with no link they are of little use for spam.
var link = regexp.MustCompile(`://|[\pL\d][.。]\pL{2}|\d(\.\d+){3}`)

func hasLink(name string) bool { return link.MatchString(norm.NFKC.String(name)) }

// NameToShow is the name that came with an address, or "" if it is too long or has a link.
func NameToShow(who mailer.Address) string {
	if hasLink(who.Name) || table.CheckTeam([]mailer.Address{who}) != nil {
		return ""
	}
	return who.Name
}

func checkGameName(name string) error {
	if hasLink(name) {
		return reason.Reason{Kind: reason.LinkInName}
	}
	return people.CheckGameName(name)
}
