package store

import (
	"errors"
	"slices"

	"casefile/game"
	"casefile/internal/lobby"
	"casefile/internal/table"
)

// carriedOver is what a restore takes from the database that it replaces.
type carriedOver struct {
	stopped, bars []string
	barredGuests  []string
	sent          []string // Message-IDs
	ended         []string // games
	unanswered    map[string]int
	holders       holders
}

func (c *carriedOver) read(tx *Tx) error {
	var errs [8]error
	c.stopped, errs[0] = all(tx, single[string], stoppedPeople)
	c.bars, errs[1] = all(tx, single[string], `SELECT mailbox FROM bars`)
	c.barredGuests, errs[2] = tx.barredGuests()
	c.sent, errs[3] = all(tx, single[string], `SELECT message_id FROM outbox WHERE state = 'sent'`)
	c.ended, errs[4] = all(tx, single[string], `SELECT id FROM games WHERE NOT `+running)
	c.unanswered, errs[5] = tx.Unanswered()
	c.holders, errs[6] = tx.holders()
	var back PutBack
	if back, errs[7] = tx.PutBack(); back.Untold != nil { // it had itself just been restored
		c.stopped, c.ended = append(c.stopped, back.Untold.Stopped...), append(c.ended, back.Untold.Revealed...)
	}
	return errors.Join(errs[:]...)
}

// stopsIn lists those who have sent "stop", under the addresses that a backup has for them too.
func (c *carriedOver) stopsIn(backup *Tx) ([]string, error) {
	barredThen, barredErr := backup.barredGuests()
	then, err := backup.holders()
	stopped := slices.Clone(c.stopped)
	for _, guest := range c.barredGuests {
		if !slices.Contains(barredThen, guest) {
			stopped = append(stopped, guest)
		}
	}
	for from, to := range then.movesUntil(c.holders) {
		if slices.Contains(stopped, to) {
			stopped = append(stopped, from)
		}
	}
	slices.Sort(stopped)
	return slices.Compact(stopped), errors.Join(barredErr, err)
}

// barredGuests lists those who have sent "stop" and have had an invitation, unless they have been seated afresh.
func (t *Tx) barredGuests() (barred []string, err error) {
	guests, err := all(t, single[string], `SELECT address FROM invited EXCEPT `+seatedPeople)
	for _, guest := range guests {
		isBarred, err := t.IsBarred(table.MailboxOf(guest))
		if err != nil {
			return nil, err
		} else if isBarred {
			barred = append(barred, guest)
		}
	}
	return barred, err
}

// Unanswered counts, for each open invitation to play, the people who have yet to answer.
func (t *Tx) Unanswered() (map[string]int, error) {
	open, err := t.OpenInvitations()
	if err != nil {
		return nil, err
	}
	counts := map[string]int{}
	for _, i := range open {
		counts[i.ID] = len(slices.DeleteFunc(i.People, func(p *lobby.Person) bool { return p.Reply != "" }))
	}
	return counts, nil
}

// holders is the addresses that hold each thing which a person takes along when they move: a token, or a seat.
// No lasting record of a move is kept, so it is found by comparing these.
type holders map[string][]string

func (t *Tx) holders() (holders, error) {
	type holding struct{ thing, address string }
	// A seat that a host has given to others counts as another thing.
	holdings, err := all(t, func(h *holding) columns { return columns{&h.thing, &h.address} },
		`SELECT thing, address FROM (
			SELECT token AS thing, address, 0 AS position FROM tokens WHERE address <> '' UNION ALL
			SELECT format('%s %d %d', game, seat, (SELECT count(*) FROM events WHERE events.game = members.game
				AND kind = 'handed-over' AND body ->> 'seat' = members.seat AND body ->> 'why' = ?)), address, position
			FROM members WHERE NOT replaced)
		 ORDER BY position`, game.Exchange)
	found := holders{}
	for _, h := range holdings {
		found[h.thing] = append(found[h.thing], h.address)
	}
	return found, err
}

// movesUntil gives the later address of everyone who has moved.
func (h holders) movesUntil(later holders) map[string]string {
	moves := map[string]string{}
	for thing, was := range h {
		now := later[thing]
		for at := range min(len(was), len(now)) {
			if !slices.Contains(now, was[at]) && !slices.Contains(was, now[at]) {
				moves[was[at]] = now[at]
			}
		}
	}
	return moves
}
