package game

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

// checkRoutes judges every move of a game step by step, without the route finder.
func checkRoutes(t *testing.T, g *Game) {
	v := newView(g.all.Box, 0)
	var trail []Place
	spent := 0
	for _, event := range g.Events() {
		switch fact := event.Fact.(type) {
		case TurnBegan:
			trail, spent = []Place{v.Position(fact.Seat)}, 0
		case Suggested:
			spent += 3
		case Moved:
			equal(t, "the ends of the route", []Place{fact.From, fact.To}, []Place{v.here(), fact.Route[len(fact.Route)-1]})
			for _, place := range fact.Route {
				if slices.Contains(trail, place) || slices.Contains(v.obstacles(), place) && !v.Box.Is(Card(place), Room) {
					t.Fatalf("%+v enters %s, which is closed", fact, place)
				}
				trail = append(trail, place)
			}
			if v.Box.theme.Variant == Mansion {
				checkMansionSteps(t, fact, spent == 0)
			} else {
				checkBoulevardSteps(t, fact, v)
			}
			spent += fact.Cost
		}
		if v.Box.theme.Variant == Mansion && spent > 9 {
			t.Fatalf("turn %d spends %d moves", v.Turn.Number, spent)
		}
		v.see(event)
	}
}

func checkMansionSteps(t *testing.T, moved Moved, firstAction bool) {
	doors := map[Place][]Place{"Study": {"G5"}, "Hall": {"I5", "L8", "M8"}, "Lounge": {"R7"}, "Dining Room": {"R9", "P13"},
		"Kitchen": {"T18"}, "Ballroom": {"Q20", "O17", "J17", "H20"}, "Conservatory": {"F20"},
		"Billiard Room": {"G16", "B12"}, "Library": {"D12", "H9"}}
	passages := map[Place]Place{"Study": "Kitchen", "Lounge": "Conservatory"}
	from, cost := moved.From, 0
	for i, to := range moved.Route {
		switch {
		case i == 0 && firstAction && moved.Way != OnFoot && (passages[from] == to || passages[to] == from):
			cost += 3
		case slices.Contains(doors[from], to), slices.Contains(doors[to], from), sideBySide(from, to):
			cost++
		default:
			t.Fatalf("%+v steps from %s to %s", moved, from, to)
		}
		from = to
	}
	equal(t, "cost", moved.Cost, cost)
}

func sideBySide(a, b Place) bool {
	rows := strings.Split(mansionBoard, "\n")
	dx, dy := int(a[0])-int(b[0]), number(a)-number(b)
	return number(a) > 0 && number(b) > 0 && dx*dx+dy*dy == 1 &&
		strings.ContainsRune(".123456", rune(rows[number(b)-1][b[0]-'A']))
}

// number is the number in a square's name, or zero for any other place.
func number(place Place) int {
	n, _ := strconv.Atoi(string(place[1:]))
	return n
}

func checkBoulevardSteps(t *testing.T, moved Moved, before *View) {
	b := before.Box.board.(*boulevard) // which TestS2Boulevard vouches for
	if moved.Way == ByBoat {
		equal(t, "sailed between docks, unrolled",
			slices.Contains(b.docks, moved.From) && slices.Contains(b.docks, moved.To) && before.Turn.Roll == 0, true)
		return
	}
	from, heading := moved.From, 0
	for i, to := range moved.Route {
		var legal bool
		switch {
		case from == Hotel:
			legal = number(to) == b.gates[before.Turn.Entrance]+1
		case number(from) == 0:
			legal = i == 0 && b.countryBeside(to) == from
		case number(to) == 0:
			legal = b.countryBeside(from) == to
		default:
			step := (number(to) - number(from) + 28) % 28
			legal, heading = (step == 1 || step == 27) && (heading == 0 || heading == step), step
		}
		if !legal {
			t.Fatalf("%+v steps from %s to %s", moved, from, to)
		}
		from = to
	}
	blocked := slices.ContainsFunc(before.obstacles(), func(place Place) bool {
		gap := (number(place) - number(moved.To) + 28) % 28
		return number(place) > 0 && (gap == heading || heading == 0 && (gap == 1 || gap == 27))
	})
	mayStop := number(moved.To) == 0 || blocked
	if steps := len(moved.Route); steps != moved.Cost || steps > before.Turn.Roll || steps < before.Turn.Roll && !mayStop {
		t.Fatalf("%+v on a roll of %d", moved, before.Turn.Roll)
	}
}
