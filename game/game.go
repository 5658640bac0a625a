package game

import (
	"fmt"
	"slices"
)

// Game is the whole truth of one game. Only its views should leave the
// referee's hands. It is not safe for concurrent use, even to read.
type Game struct {
	events []Event
	all    *View // sees every event
	// Each viewer's view is kept, so that asking again costs only the new events.
	seats         map[Seat]*follower
	public, audit follower
}

// follower is a view, and how many of the game's events it has been offered.
type follower struct {
	view    *View
	offered int
}

// spare is room for the events of a mail or two.
const spare = 32

// Load rebuilds a game from its events.
func Load(box *Box, events []Event) *Game {
	room := len(events) + spare
	g := &Game{all: newView(box, 0), events: make([]Event, 0, room), seats: map[Seat]*follower{}}
	g.all.Log = make([]Entry, 0, room)
	for _, event := range events {
		g.emit(event.Audience, event.Fact)
	}
	return g
}

func (g *Game) emit(audience Audience, fact Fact) {
	event := Event{Audience: audience, Fact: fact}
	g.events = append(g.events, event)
	g.all.see(event)
}

// Events returns all that has happened, for storing. The caller must not change it.
func (g *Game) Events() []Event { return slices.Clip(g.events) }

// Waiting returns the open question, even one that is private to its seat.
func (g *Game) Waiting() Waiting { return g.all.Waiting }

// Whim is a seed for a bot's choices in the current turn. It tells nothing of
// the game's own seed.
func (g *Game) Whim(seat Seat) Seed {
	return g.all.Seed.derive(fmt.Sprintf("bot%d", seat), g.all.Turn.Number)
}

// Hint is a seed for the examples that a seat is offered in the current turn,
// since a fixed choice would tell the table what it has ruled out.
func (g *Game) Hint(seat Seat) Seed {
	return g.all.Seed.derive(fmt.Sprintf("hint%d", seat), g.all.Turn.Number)
}

// view returns a snapshot, which later events leave as it is.
func (g *Game) view(f *follower, seat Seat, sees func(Audience) bool) *View {
	if f.view == nil {
		f.view = newView(g.all.Box, seat)
		f.view.Log = make([]Entry, 0, len(g.events)+spare)
	}
	for ; f.offered < len(g.events); f.offered++ {
		if event := g.events[f.offered]; sees(event.Audience) {
			f.view.see(event)
		}
	}
	snapshot := f.view.scratch()
	snapshot.Log = slices.Clip(f.view.Log)
	return snapshot
}
