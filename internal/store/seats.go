package store

import (
	"errors"
	"slices"

	"casefile/game"
	"casefile/internal/table"
)

func (t *Tx) loadSeats(g *table.Game) error {
	seats, err := all(t, func(s *table.Seat) columns {
		return columns{&s.Number, &s.Team, &s.Token, &s.Timeouts, instant{&s.AwayUntil}, document[table.EarlierLetters]{&s.Earlier},
			orderList{&s.Plan}, document[table.Pacing]{&s.Pacing}}
	}, `SELECT seat, team, token, timeouts, away_until, earlier, plan, pacing FROM seats WHERE game = ? ORDER BY seat`, g.ID)
	if err != nil {
		return err
	}
	g.Seats = pointers(seats)
	type seated struct {
		table.Member
		seat     game.Seat
		replaced bool
	}
	members, err := all(t, func(m *seated) columns {
		return columns{&m.seat, &m.Address, &m.Name, &m.Seen, &m.UpdatesAll, &m.Stopped, &m.replaced, &m.TurnsOnly, &m.EmptyAnswers, &m.Zone}
	}, `SELECT seat, address, members.name, seen, updates_all, stopped, replaced, turns_only, empty_answers, coalesce(zone, '')
		FROM members LEFT JOIN people USING (address) WHERE game = ? ORDER BY position`, g.ID)
	if err != nil {
		return err
	}
	for _, member := range members {
		if seat := g.Seat(member.seat); member.replaced {
			seat.Former = append(seat.Former, &member.Member)
		} else {
			seat.Members = append(seat.Members, &member.Member)
		}
	}
	strangers, err := all(t, func(k *table.Stranger) columns { return columns{&k.Token, &k.Seat, &k.Address, &k.SeatToken, &k.Open} },
		`SELECT token, seat, address, seat_token, open FROM knocks WHERE game = ?`, g.ID)
	g.Strangers = pointers(strangers)
	return err
}

func pointers[T any](values []T) []*T { return convert(values, func(value T) *T { return &value }) }

func (t *Tx) saveSeats(g *table.Game) error {
	var errs []error
	for _, seat := range g.Seats {
		errs = append(errs,
			t.exec(`INSERT INTO seats VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE
				SET (token, timeouts, away_until, earlier, plan, pacing) = (?4, ?5, ?6, ?7, ?8, ?9)`,
				g.ID, seat.Number, seat.Team, seat.Token, seat.Timeouts, when(seat.AwayUntil), document[table.EarlierLetters]{&seat.Earlier},
				orderList{&seat.Plan}, document[table.Pacing]{&seat.Pacing}),
			t.saveToken(Token{Token: seat.Token, Role: SeatRole, Game: g.ID, Seat: seat.Number}))
		for position, m := range slices.Concat(seat.Members, seat.Former) {
			errs = append(errs, t.exec(`INSERT INTO members VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT DO UPDATE
				SET (position, name, seen, updates_all, stopped, replaced, turns_only, empty_answers) = (?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)`,
				g.ID, m.Address, seat.Number, position, m.Name, m.Seen, m.UpdatesAll, m.Stopped, position >= len(seat.Members),
				m.TurnsOnly, m.EmptyAnswers))
		}
		for _, m := range seat.Former {
			errs = append(errs, t.dropUndelivered(m.Address, g.ID))
		}
	}
	for _, k := range g.Strangers {
		errs = append(errs,
			t.saveToken(Token{Token: k.Token, Role: SeatRole, Game: g.ID, Seat: k.Seat}),
			t.exec(`INSERT INTO knocks VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET open = excluded.open`,
				k.Token, g.ID, k.Seat, k.Address, k.SeatToken, k.Open))
	}
	return errors.Join(errs...)
}

// dropUndelivered gives up a replaced player's letters, and any digest stuck
// with them: the address may have been mistyped, and they hold a hand.
func (t *Tx) dropUndelivered(address, gameID string) error {
	const drop = `UPDATE outbox SET state = 'dropped' WHERE recipient = ? AND state IN ('queued', 'failed') AND `
	dropped, err := all(t, single[int64], drop+`game = ? RETURNING id`, address, gameID)
	if err != nil || dropped == nil {
		return err
	}
	return t.exec(drop+`game IS NULL AND league IS NULL`, address)
}
