package store

import (
	"fmt"
	"strings"

	"casefile/game"
)

func (t *Tx) appendEvents(id string, events []game.Event, from int) error {
	for position := from; position < len(events); position++ {
		event := events[position]
		kind, body, err := encodeFact(event.Fact)
		if err != nil {
			return err
		}
		err = t.exec(`INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)`,
			id, position, encodeAudience(event.Audience), kind, body, millis(t.now))
		if err != nil {
			return err
		}
	}
	return nil
}

// events reads a game's events as one text, since the driver's cost for each
// row would be most of a long game's cost for each order.
func (t *Tx) events(id string) ([]game.Event, error) {
	var lines string // JSON has no bare line break
	err := t.one(columns{&lines}, `SELECT coalesce(group_concat(line, ''), '') FROM
		(SELECT concat(audience, ' ', kind, ' ', body, char(10)) AS line FROM events WHERE game = ? ORDER BY position)`, id)
	if err != nil {
		return nil, err
	}
	events := make([]game.Event, 0, strings.Count(lines, "\n"))
	known := make(map[string]int, cap(events)/2) // most lines recur: a seat passes, a turn begins
	for line := range strings.Lines(lines) {
		if earlier, ok := known[line]; ok {
			events = append(events, events[earlier])
			continue
		}
		event, err := decodeEvent(line)
		if err != nil {
			return nil, fmt.Errorf("event %d of game %s: %w", len(events), id, err)
		}
		known[line], events = len(events), append(events, event)
	}
	return events, nil
}

func decodeEvent(line string) (game.Event, error) {
	audience, line, _ := strings.Cut(line, " ")
	kind, body, _ := strings.Cut(line, " ")
	fact, err := decodeFact(kind, body)
	return game.Event{Audience: decodeAudience(audience), Fact: fact}, err
}

func encodeAudience(audience game.Audience) string {
	var text []byte
	if audience.Everyone {
		text = append(text, '*')
	}
	if audience.Host {
		text = append(text, 'h')
	}
	for _, seat := range audience.Seats {
		text = append(text, '0'+byte(seat))
	}
	return string(text)
}

func decodeAudience(text string) game.Audience {
	audience := game.Audience{Everyone: strings.Contains(text, "*"), Host: strings.Contains(text, "h")}
	for _, digit := range strings.TrimLeft(text, "*h") {
		audience.Seats = append(audience.Seats, game.Seat(digit-'0'))
	}
	return audience
}
