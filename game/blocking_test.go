package game

import "testing"

func TestS7APieceInTheWayIsNamed(t *testing.T) {
	tb := inShowcase(t, at{1: "Morocco", 2: "B17", 3: "B8", 4: "France"})
	v := tb.View(1)
	for to, want := range map[Place][]Seat{
		"Japan": {2, 3}, "Italy": {2, 3}, "China": {2}, "France": nil, "Mexico": nil,
		Counterclockwise: {2}, Clockwise: nil, "Outpost": {3}, "Future World Left": nil, "Nowhere": nil,
	} {
		equal(t, string(to), v.InTheWay(to), want)
	}

	tb = inShowcase(t, at{1: "Morocco", 2: "B17"})
	tb.willRoll(3)
	tb.plays(1, "roll")
	refusal := tb.View(1).Check(tb.orders("move Japan")...)
	equal(t, "the long way round", []any{refusal.Needs, refusal.InTheWay}, []any{27, []Seat{2}})

	refusal = inShowcase(t, at{3: "B1"}).View(1).Check(tb.orders("enter Future World Left")...)
	equal(t, "at an entrance", refusal.InTheWay, []Seat{3})
}

func TestM4APieceInTheWayIsNamed(t *testing.T) {
	// The Study's one door opens on G5, and its passage leads to the Kitchen.
	tb := inMansion(t, AutoAnswer, at{1: "Hall", 2: "G5", 3: "Lounge"})
	v := tb.View(1)
	for to, want := range map[Place][]Seat{"Study": {2}, "G5": {2}, "Lounge": nil, "Ballroom": nil} {
		equal(t, string(to), v.InTheWay(to), want)
	}
	equal(t, "refused", v.Check(tb.orders("move Study")...).InTheWay, []Seat{2})

	v = inMansion(t, AutoAnswer, at{1: "Kitchen", 2: "G5"}).View(1)
	equal(t, "by the passage", v.InTheWay("Study"), []Seat(nil))
	equal(t, "after the passage", v.Check(tb.orders("passage; move Hall")...).InTheWay, []Seat{2})
}
