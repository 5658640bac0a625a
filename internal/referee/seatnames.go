package referee

import (
	"casefile/game"
	"casefile/internal/table"
)

// namesOf lists a seat's team and its people.
func namesOf(seat *table.Seat) []string {
	names := []string{seat.Team}
	for _, member := range seat.Members {
		names = append(names, table.NameOf(member.Mailbox()))
	}
	return names
}

func namesAt(t *table.Table) (names []string) {
	for _, seat := range t.Seats {
		names = append(names, namesOf(seat)...)
	}
	return names
}

// seatsByName lets the host tell a seat by its team or by one of its people.
func seatsByName(t *table.Table) map[string]game.Seat {
	const shared = 0
	seats := map[string]game.Seat{}
	for _, seat := range t.Seats {
		for _, name := range namesOf(seat) {
			if other, known := seats[name]; known && other != seat.Number {
				seats[name] = shared
			} else {
				seats[name] = seat.Number
			}
		}
	}
	return seats
}
