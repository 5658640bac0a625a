package host

import (
	"slices"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

func reader(t *table.Table, role parser.Role) func(string) parser.Reading {
	return parser.New(t.Play.PublicView().Box.Theme(), role).Read
}

func (d *desk) hearSeat(a *arrival, t *table.Table, pass store.Token) error {
	return d.listen(a, t.ID, seatTeller(t, a), reader(t, parser.Player), func(mail table.Mail) (table.Effect, bool, error) {
		mail.Token = pass.Token
		effect, taken := t.Receive(mail)
		return effect, taken, nil
	})
}

func (d *desk) hearHost(a *arrival, t *table.Table) error {
	return d.listen(a, t.ID, t.TellHost, reader(t, parser.Host), func(mail table.Mail) (table.Effect, bool, error) {
		answer, current := mail.Answer(), t
		for _, order := range mail.Actions() {
			var err error
			if current, err = d.do(current, order); store.Unavailable(err) {
				return table.Nothing, false, err
			} else if err != nil {
				return table.Nothing, false, d.undoForHost(t.ID, impossible(mail, err))
			}
		}
		answer.Played = mail.Actions()
		current.TellHost(answer)
		return effectOf(answer), !answer.Refused(), nil
	})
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

func (d *desk) hearLeague(a *arrival, l *league.League) error {
	from, tell := a.From.Email, leagueTeller(l, a)
	return d.listen(a, l.Game, tell, leagueReader(l, from), func(mail table.Mail) (table.Effect, bool, error) {
		answer := mail.Answer()
		if l.Person(from).Stopped && !mail.Has(game.Back) {
			return table.Nothing, false, nil
		}
		if isEmpty(mail.Reading) && l.Phase == store.Playing {
			if told, err := d.pointToGame(l.Game, from, answer); told || err != nil {
				return table.Nothing, false, err
			}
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

// pointToGame answers a player who replied to the invitation after the game had begun.
func (d *desk) pointToGame(id, address string, answer letter.Answer) (told bool, err error) {
	t, err := d.table(id)
	if err != nil {
		return false, err
	}
	if seat, _ := t.Member(address); seat == nil {
		return false, nil
	}
	answer.Trouble = letter.Stale
	t.Tell(address, answer)
	return true, nil
}

// leagueReader reads a mail for each of the parts that its sender has in the league.
func leagueReader(l *league.League, address string) func(string) parser.Reading {
	return func(words string) parser.Reading {
		var all parser.Reading
		for _, role := range l.Roles(address) {
			reading := parser.New(l.Box.Theme(), role).Read(words)
			all.Problems = append(all.Problems, reading.Problems...)
			for _, order := range reading.Orders {
				if !slices.Contains(all.Orders, order) {
					all.Orders = append(all.Orders, order)
				}
			}
		}
		if len(all.Problems) > 0 {
			all.Orders = nil
		}
		return l.Sift(address, all)
	}
}
