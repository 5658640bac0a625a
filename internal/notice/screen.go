package notice

import (
	"time"

	"casefile/internal/table"
)

// Screen is a game for whoever looks at its page or its console. It has the public view, and no other.
type Screen struct {
	Thread
	// Times says when each entry of the log happened.
	Times []time.Time
	// Step is how long the log was after the latest play, so talk leaves it as it is. It is never 0.
	Step int
	// Barred is why the host cannot enter the awaited seat's orders, or nil.
	Barred error
}

// ScreenOf makes it.
func ScreenOf(g *table.Game, times []time.Time) Screen {
	thread := threadOf(table.Open(g, table.Site{}), 0)
	log := thread.View.Log
	for len(log) > 1 && !table.IsPlay(log[len(log)-1].Fact) {
		log = log[:len(log)-1]
	}
	return Screen{Thread: thread, Times: times, Step: len(log), Barred: g.RefuseEntry(thread.View.Waiting.Seat)}
}
