package store

import (
	"errors"
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/table"
)

func (t *Tx) loadSeats(g *table.Game) error {
	type seatRow struct {
		table.Seat
		accusation string
	}
	seats, err := all(t, func(s *seatRow) columns {
		return columns{&s.Number, &s.Team, &s.Timeouts, &s.Refusals, &s.HasTimedOut, &s.Settled, &s.LastBy, document[order.List]{&s.Plan},
			&s.PlanBy, instant{&s.PlannedAt}, &s.accusation, instant{&s.Morning}, instant{&s.NudgedAt}}
	}, `SELECT seat, team, timeouts, refusals, timed_out, settled, last_by, plan, plan_by, planned_at, coalesce(accusation, ''), morning_at, nudged_at
		FROM seats WHERE game = ? ORDER BY seat`, g.ID)
	for i := 0; i < len(seats) && err == nil; i++ {
		seats[i].Accusation, err = t.Question(seats[i].accusation)
		g.Seats = append(g.Seats, &seats[i].Seat)
	}
	type memberRow struct {
		table.Member
		seat   game.Seat
		person people.ID
	}
	members, membersErr := all(t, func(m *memberRow) columns {
		return columns{&m.seat, &m.person, &m.Given, &m.StopsBefore, &m.Seen, &m.UpdatesAll, &m.TurnsOnly, &m.EmptyAnswers, &m.Replacement}
	}, `SELECT seat, person, name, stops_before, seen, updates_all, turns_only, empty_answers, replaced FROM members WHERE game = ? ORDER BY position`, g.ID)
	if err := errors.Join(err, membersErr); err != nil {
		return err
	}
	for _, m := range members {
		if m.Person, err = t.Person(m.person); err != nil {
			return err
		}
		if seat := g.Seat(m.seat); m.Replacement > 0 {
			seat.Former = append(seat.Former, &m.Member)
		} else {
			seat.Members = append(seat.Members, &m.Member)
		}
	}
	return nil
}

func (t *Tx) saveSeats(g *table.Game) error {
	var errs []error
	for _, s := range g.Seats {
		var accusation string
		if s.Accusation.IsOpen() {
			accusation = s.Accusation.ID
			t.Keep(s.Accusation)
		}
		errs = append(errs, t.exec(`INSERT INTO seats VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, nullif(?12, ''), ?13, ?14) ON CONFLICT DO UPDATE
			SET (team, timeouts, refusals, timed_out, settled, last_by, plan, plan_by, planned_at, accusation, morning_at, nudged_at) =
				(?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, excluded.accusation, ?13, ?14)`,
			g.ID, s.Number, s.Team, s.Timeouts, s.Refusals, s.HasTimedOut, s.Settled, s.LastBy, document[order.List]{&s.Plan},
			s.PlanBy, millis(s.PlannedAt), accusation, millis(s.Morning), millis(s.NudgedAt)))
		for position, m := range slices.Concat(s.Members, s.Former) {
			errs = append(errs, t.exec(`INSERT INTO members VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT DO UPDATE
				SET (position, name, stops_before, seen, updates_all, turns_only, empty_answers, replaced) = (?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)`,
				g.ID, m.ID, s.Number, position, m.Given, m.StopsBefore, m.Seen, m.UpdatesAll, m.TurnsOnly, m.EmptyAnswers, m.Replacement))
		}
	}
	return errors.Join(errs...)
}

// DropUndelivered gives up a replaced player's letters, and any digest stuck
// with them: the address may have been mistyped, and they hold a hand.
func (t *Tx) DropUndelivered(address, gameID string) error {
	const drop = `UPDATE outbox SET state = 'dropped' WHERE recipient = ? AND state IN ('queued', 'failed') AND `
	dropped, err := all(t, single[int64], drop+`game = ? RETURNING id`, address, gameID)
	if err != nil || dropped == nil {
		return err
	}
	return t.exec(drop+`game IS NULL AND league IS NULL`, address)
}
