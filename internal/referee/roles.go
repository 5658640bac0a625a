package referee

import (
	"errors"
	"slices"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

func (d *desk) hearSeat(a *arrival, t *table.Table, pass store.Token) error {
	return d.listen(a, t.ID, seatTeller(t, a), d.reader(t, parser.Player), func(mail table.Mail) (table.Effect, bool, error) {
		if mail.From == t.Host && isEmpty(mail.Reading) && !isEmpty(d.reader(t, parser.Host)(*a.words)) {
			t.TellHost(letter.Answer{Direct: true, InReplyTo: mail.MessageID, Trouble: letter.NoToken}) // the wrong letter for that
			return table.Nothing, false, nil
		}
		mail.Token = pass.Token
		effect, taken := t.Receive(mail)
		return effect, taken, nil
	})
}

func (d *desk) hearHost(a *arrival, t *table.Table) error {
	return d.listen(a, t.ID, t.TellHost, d.reader(t, parser.Host), func(mail table.Mail) (table.Effect, bool, error) {
		answered, err := d.doAll(t, mail)
		if store.Unavailable(err) {
			return table.Nothing, false, err
		} else if err != nil {
			return table.Nothing, false, d.undoForHost(t.ID, impossible(mail, err))
		}
		answer := mail.Answer()
		answer.Played = mail.Actions()
		answered.TellHost(answer)
		return effectOf(answer), !answer.Refused(), nil
	})
}

// doAll carries out a host's mail, and returns the game whose letter answers it.
func (d *desk) doAll(t *table.Table, mail table.Mail) (answered *table.Table, err error) {
	actions := slices.DeleteFunc(mail.Actions(), func(o game.Order) bool { return o.Verb == game.Timezone })
	if mail.Has(game.Rematch) && len(actions) > 1 {
		return nil, errors.New("a rematch must be the only action in its mail, or the others could mean either game")
	}
	answered = t
	for _, order := range actions {
		if answered, err = d.do(t, order); err != nil {
			return nil, err
		}
	}
	return answered, nil
}

func effectOf(answer letter.Answer) table.Effect {
	if len(answer.Played) > 0 {
		return table.Progress
	}
	return table.Nothing
}

// undoForHost drops what a refused mail's earlier orders did (C14).
func (d *desk) undoForHost(id string, answer letter.Answer) error {
	d.discard()
	t, err := d.table(id)
	if err == nil {
		t.TellHost(answer)
	}
	return err
}

// onlySecond reports whether a mail has orders for the second of two readers alone.
func (d *desk) onlySecond(a *arrival, gameID string, first, second func(string) parser.Reading) (bool, error) {
	words, err := d.ownWords(a, gameID)
	return isEmpty(first(words)) && !isEmpty(second(words)), err
}

// hearHostOrKeeper lets a keeper give a league's order in reply to an audit copy.
func (d *desk) hearHostOrKeeper(a *arrival, t *table.Table) error {
	if t.League == "" {
		return d.hearHost(a, t)
	}
	l, err := d.league(t.League)
	if err != nil {
		return err
	}
	if l.Keeper == a.From.Email {
		if keeping, err := d.onlySecond(a, t.ID, d.reader(t, parser.Host), d.leagueReader(l, l.Keeper)); keeping || err != nil {
			return errors.Join(err, d.hearLeague(a, l, ""))
		}
	}
	return d.hearHost(a, t)
}

// hearLeagueOrGame lets a player give a game's order in reply to a league's
// letter. Its token counts as an old one of the seat's.
func (d *desk) hearLeagueOrGame(a *arrival, l *league.League, pass store.Token) error {
	if l.Game == "" {
		return d.hearLeague(a, l, pass.Token)
	}
	t, err := d.table(l.Game)
	if err != nil {
		return err
	}
	if seat, _ := t.Member(a.From.Email); seat != nil {
		if playing, err := d.onlySecond(a, t.ID, d.leagueReader(l, a.From.Email), d.reader(t, parser.Player)); playing || err != nil {
			return errors.Join(err, d.hearSeat(a, t, pass))
		}
	}
	return d.hearLeague(a, l, pass.Token)
}

func (d *desk) hearLeague(a *arrival, l *league.League, token string) error {
	from := a.From.Email
	return d.listen(a, l.Game, leagueTeller(l, a), d.leagueReader(l, from), func(mail table.Mail) (table.Effect, bool, error) {
		answer, person := mail.Answer(), l.Person(from)
		switch {
		case person.Stopped && !mail.Has(game.Back):
			return table.Nothing, false, nil
		case token != person.Token && mail.Has(game.Yes, game.No, game.Character): // about an earlier game
			answer.Trouble = letter.Stale
			l.Answer(from, answer)
			return table.Nothing, false, nil
		}
		if err := l.Obey(mail); err != nil {
			d.discard()
			fresh, loadErr := d.league(l.Name)
			if loadErr == nil {
				fresh.Answer(from, impossible(mail, err))
			}
			return table.Nothing, false, loadErr
		}
		answer.Played = mail.Actions()
		l.Answer(from, answer)
		if mail.Has(game.Invite, game.Start) {
			return table.Progress, true, nil
		}
		return min(effectOf(answer), table.Aside), !answer.Refused(), nil // a second yes changes nothing
	})
}
