package game

import "slices"

// Event is a fact and who may know it.
type Event struct {
	Audience Audience
	Fact     Fact
}

// Audience says who may see an event. The zero value is nobody.
type Audience struct {
	Everyone bool
	Host     bool
	Seats    []Seat
}

func everyone() Audience { return Audience{Everyone: true} }

func only(seats ...Seat) Audience { return Audience{Seats: seats} }

// audited is for the private facts that the host gets a copy of (C13).
func audited(seats ...Seat) Audience { return Audience{Host: true, Seats: seats} }

func (a Audience) includes(seat Seat) bool { return a.Everyone || slices.Contains(a.Seats, seat) }
