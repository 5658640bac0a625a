package referee

import (
	"casefile/game"
	"casefile/internal/table"
)

// seatsByName lets the host tell a seat by its team or by one of its people.
func seatsByName(t *table.Table) map[string]game.Seat {
	const shared = 0
	seats := map[string]game.Seat{}
	for _, seat := range t.Seats {
		names := []string{seat.Team}
		for _, member := range seat.Members {
			names = append(names, table.NameOf(member.Mailbox()))
		}
		for _, name := range names {
			if other, known := seats[name]; known && other != seat.Number {
				seats[name] = shared
			} else {
				seats[name] = seat.Number
			}
		}
	}
	return seats
}
