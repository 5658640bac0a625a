package referee

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"casefile/internal/league"
	"casefile/internal/letter"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/mailer"
)

// outsideTag is what our own provider may put before the subject of all mail from elsewhere.
var outsideTag = regexp.MustCompile(`(?i)^\[ext[^]]*\]:? *`)

// readUnsubscribe turns the mail that an Unsubscribe button sends into a plain
// "stop". Mail programs mark it as automatic and write its body themselves, so
// only its subject tells it. No letter has that subject, so no auto-reply does.
func (in inbound) readUnsubscribe(tokens []string, reader *people.Person) (err error) {
	subject, pressed := outsideTag.ReplaceAllString(in.mail.Subject, ""), false
	for _, sent := range tokens {
		if strings.EqualFold(subject, letter.UnsubscribeSubject(sent)) {
			pressed = true
		} else if reader != nil && strings.EqualFold(subject, "Re: [casefile] ["+sent+"]") { // the button of letters that the first release wrote
			pressed, err = in.onlyFollows(reader)
		}
	}
	if pressed {
		in.mail.Kind, in.mail.Subject, in.mail.Plain, in.mail.HTML = mailer.Personal, "", string(order.Stop), ""
	}
	return err
}

// onlyFollows reports whether somebody only subscribes to leagues, and so has little else to say.
func (in inbound) onlyFollows(p *people.Person) (bool, error) {
	games, gamesErr := in.Tx.RunningGamesKnownTo(p)
	places, err := in.PlacesOf(p)
	takesPart := slices.ContainsFunc(places.Leagues, func(l *league.League) bool { return l.IsOfficer(p) || l.TeamOf(p) != nil })
	return games == nil && len(places.Invitations) == 0 && !takesPart, errors.Join(gamesErr, err)
}
