package referee

import (
	"regexp"
	"strings"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/mailer"
)

// outsideTag is what our own provider may put before the subject of all mail from elsewhere.
var outsideTag = regexp.MustCompile(`(?i)^\[ext[^]]*\]:? *`)

// readUnsubscribe turns the mail that an Unsubscribe button sends into a plain
// "stop". Mail programs mark it as automatic and write its body themselves, so
// only its subject tells it. No letter has that subject, so no auto-reply does.
func (in inbound) readUnsubscribe(pass store.Token) (err error) {
	if pass.Address == "" { // no letter to a seat or a host has the button
		return nil
	}
	subject, sent := outsideTag.ReplaceAllString(in.mail.Subject, ""), pass.Token
	if pass.Proposal != "" {
		sent = pass.Proposal
	}
	pressed := strings.EqualFold(subject, letter.UnsubscribeSubject(sent))
	if strings.EqualFold(subject, letter.ShortSubject(sent)) { // older letters' button, and any other whose link was long
		pressed, err = in.onlyFollows(pass.Address)
	}
	if pressed {
		in.mail.Kind, in.mail.Subject, in.mail.Plain, in.mail.HTML = mailer.Personal, "", string(game.Stop), ""
	}
	return err
}

// onlyFollows reports whether an address has no seat, team or office, and so little else to say.
func (x *transaction) onlyFollows(address string) (bool, error) {
	games, err := x.tx.RunningGamesKnownTo(address)
	if err != nil || games != nil {
		return false, err
	}
	names, err := x.tx.LeaguesOf(address)
	for _, name := range names {
		if l, err := x.league(name); err != nil || l.IsOfficer(address) || l.TeamName(address) != "" {
			return false, err
		}
	}
	return err == nil, err
}
