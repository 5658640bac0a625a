package referee

import (
	"errors"
	"strings"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/when"
	"casefile/mailer"
	"casefile/parser"
)

const (
	// echoLetters is how many of our latest letters a reply is compared with.
	echoLetters = 20
	// maxWordsKept is how much of a reply's own words the inbox table records.
	maxWordsKept = 4096
)

// teller sends a mail's sender their current letter, with an answer.
type teller func(letter.Answer)

func seatTeller(t *table.Table, a *arrival) teller {
	return func(answer letter.Answer) { t.Tell(a.From.Email, answer) }
}

func leagueTeller(l *league.League, a *arrival) teller {
	return func(answer letter.Answer) {
		if !l.Person(a.From.Email).Stopped {
			l.Answer(a.From.Email, answer)
		}
	}
}

// turnDown answers a mail that was not read for orders.
func (d *desk) turnDown(a *arrival, tell teller, answer letter.Answer) error {
	answer.Direct, answer.InReplyTo = true, a.MessageID
	tell(answer)
	return d.account(a, table.Nothing, parser.Reading{})
}

// account records a mail's effect, and rations the answer to one that left the game as it was.
func (d *desk) account(a *arrival, effect table.Effect, reading parser.Reading) (err error) {
	if a.conclude(store.Played); effect == table.Nothing {
		a.conclude(store.Answered)
	}
	switch {
	case effect == table.Progress:
	case effect == table.Aside:
		d.allowance, err = d.draw(forAsides(), a.From.Email)
	case isEmpty(reading):
		d.allowance, err = d.draw(withoutOrders(), a.From.Email)
	default:
		d.allowance, err = d.draw(withOrders(), a.From.Email)
	}
	return err
}

func isEmpty(reading parser.Reading) bool { return len(reading.Orders)+len(reading.Problems) == 0 }

// refuseUnread gives the answer to a mail whose words cannot be read or trusted.
func (d *desk) refuseUnread(a *arrival) (answer letter.Answer, refused bool) {
	switch {
	case !d.vouchedFor(a):
		answer.Trouble = letter.Unauthenticated
	case errors.Is(a.fault, mailer.ErrEncrypted):
		answer.Trouble = letter.Encrypted
	case a.fault != nil:
		answer.Trouble, answer.Detail = letter.Unreadable, a.fault.Error()
	}
	return answer, answer.Refused()
}

// ownWords is what the sender typed, less any echo of our letters about a game.
func (d *desk) ownWords(a *arrival, gameID string) (string, error) {
	if a.words == nil {
		sent, err := d.tx.RecentTexts(a.From.Email, gameID, echoLetters)
		if err != nil {
			return "", err
		}
		words := parser.OwnWords(a.Plain, a.HTML, sent)
		a.words, a.record.Detail = &words, strings.ToValidUTF8(words[:min(len(words), maxWordsKept)], "")
	}
	return *a.words, nil
}

// listen reads a known sender's mail and passes it to obey, unless it must be
// turned down unread. The orders that hold beyond one game are carried out here.
func (d *desk) listen(a *arrival, gameID string, tell teller, read func(words string) parser.Reading,
	obey func(table.Mail) (effect table.Effect, taken bool, err error),
) error {
	if answer, refused := d.refuseUnread(a); refused {
		return d.turnDown(a, tell, answer)
	}
	words, wordsErr := d.ownWords(a, gameID)
	now, err := d.localTime(a.From.Email)
	if err := errors.Join(wordsErr, err); err != nil {
		return err
	}
	mail := table.Mail{From: a.From.Email, MessageID: a.MessageID, Reading: read(words), Now: now}
	for _, order := range mail.Reading.Orders {
		if order.Verb == game.Timezone {
			zone, err := when.Zone(order.Text)
			if err != nil {
				tell(impossible(mail, err))
				return d.account(a, table.Nothing, mail.Reading)
			}
			mail.Now = now.In(zone)
		}
	}
	effect, taken, err := obey(mail)
	if err == nil && taken {
		err = d.applyEverywhere(mail)
	}
	return errors.Join(err, d.account(a, effect, mail.Reading))
}

func impossible(mail table.Mail, why error) letter.Answer {
	answer := mail.Answer()
	answer.Trouble, answer.Detail = letter.Impossible, why.Error()
	return answer
}

// applyEverywhere carries out timezone, stop and back, which are about the person.
func (d *desk) applyEverywhere(mail table.Mail) error {
	if mail.Has(game.Timezone) {
		if err := d.tx.SetZone(mail.From, mail.Now.Location().String()); err != nil {
			return err
		}
	}
	if !mail.Has(game.Stop, game.Back) {
		return nil
	}
	if mail.Has(game.Stop) {
		if err := d.tx.DropUnsent(mail.From); err != nil {
			return err
		}
	}
	ids, gamesErr := d.tx.RunningGamesOf(mail.From)
	names, err := d.tx.LeaguesOf(mail.From)
	if err := errors.Join(gamesErr, err, d.tx.SetStoppedInEndedGames(mail.From, mail.Has(game.Stop))); err != nil {
		return err
	}
	for _, id := range ids {
		t, err := d.table(id)
		if err != nil {
			return err
		}
		t.SetStopped(mail.From, mail.Has(game.Stop))
	}
	for _, name := range names {
		l, err := d.league(name)
		if err != nil {
			return err
		}
		l.SetStopped(mail.From, mail.Has(game.Stop))
	}
	return nil
}
