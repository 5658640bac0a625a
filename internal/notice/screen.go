package notice

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/table"
)

// Screen is a game for whoever looks at its page or its console. It has the public view, and no other.
type Screen struct {
	Thread
	// Times says when each entry of the log happened.
	Times []time.Time
	// Step is as StepOf gives it.
	Step int
	// HostEnters reports whether the host may enter the awaited turn.
	HostEnters bool
}

// ScreenOf makes it.
func ScreenOf(g *table.Game, times []time.Time) Screen {
	thread := threadOf(table.Open(g, table.Site{}), 0)
	own, _ := g.Member(g.Host)
	return Screen{Thread: thread, Times: times, Step: StepOf(thread.View),
		HostEnters: !thread.View.Rules.HostPlays || own != nil && own.Number == thread.View.Waiting.Seat}
}

// StepOf is how far play has got. Every order that is played raises it, and talk does not.
func StepOf(public game.PublicView) int {
	return len(slices.DeleteFunc(slices.Clone(public.Log), func(e game.Entry) bool {
		_, said := e.Fact.(game.Said)
		_, announced := e.Fact.(game.Announced)
		return said || announced
	}))
}
