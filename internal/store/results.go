package store

import (
	"casefile/game"
	"casefile/internal/people"
	"casefile/internal/table/scores"
	"casefile/mailer"
)

// These read a finished game's outcome from its events, given the game and a seat of it.
const (
	outcomeEvents = `FROM events e INDEXED BY events_of_outcomes WHERE e.game = games.id AND kind IN ('finished', 'handed-over')`
	seatWon       = `seat IS (SELECT body ->> 'winner' ` + outcomeEvents + ` AND kind = 'finished')`
	seatLeftToBot = `coalesce((SELECT body ->> 'to' = 'bot' ` + outcomeEvents + ` AND body ->> 'seat' = seat ORDER BY e.position DESC), false)`
)

// Results lists the finished games in the order in which they began. It leaves out
// aborted games, and people who were replaced or have been forgotten.
func (t *Tx) Results() ([]scores.Result, error) {
	type row struct {
		game       string
		seat       game.Seat
		who        mailer.Address
		won, byBot bool
	}
	rows, err := all(t, func(r *row) columns { return columns{&r.game, &r.seat, &r.who.Email, &r.who.Name, &r.won, &r.byBot} },
		`SELECT id, seat, coalesce(address, ''), coalesce(called, ''), `+seatWon+`, `+seatLeftToBot+`
		 FROM games JOIN (SELECT game, seat FROM seats) ON game = id
		 LEFT JOIN (SELECT game AS of_game, seat AS of_seat, address, coalesce(nullif(people.name, ''), members.name) AS called
			FROM members JOIN people ON people.id = person WHERE NOT replaced AND address NOT LIKE '%`+nowhere+`') ON of_game = id AND of_seat = seat
		 WHERE status = 'finished' ORDER BY created_at, games.rowid, seat`)
	var results []scores.Result
	for i, r := range rows {
		if i == 0 || r.game != rows[i-1].game {
			results = append(results, nil)
		}
		result := &results[len(results)-1]
		if *result == nil || r.seat != rows[i-1].seat {
			*result = append(*result, scores.Seat{Won: r.won, ByBot: r.byBot})
		}
		if seat := &(*result)[len(*result)-1]; r.who.Email != "" {
			seat.People = append(seat.People, r.who)
		}
	}
	return results, err
}

// CountOf is one person's games, as Results would give them. It reads nobody else's.
func (t *Tx) CountOf(p *people.Person) (c scores.Count, err error) {
	err = t.one(columns{&c.Played, &c.Won}, `SELECT count(*), count(*) FILTER (WHERE `+seatWon+` AND NOT `+seatLeftToBot+`)
		FROM members JOIN games ON id = game WHERE person = ? AND NOT replaced AND status = 'finished'`, p.ID)
	return c, err
}
