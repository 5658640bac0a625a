package notice

import (
	"slices"

	"casefile/game"
	"casefile/internal/table"
	"casefile/internal/table/recap"
)

// Report is a league's finished game. What the seats knew is in it only as
// finished facts, since their views hold their teams' talk.
type Report struct {
	Thread    Thread
	Insights  []Insight
	Inquiries []Inquiry
}

// Insight is when a seat could have known each part of the case file: a turn,
// 0 for the deal, or -1 for never.
type Insight struct {
	Seat  game.Seat
	Turns [3]int
}

// Inquiry is one suggestion and how it ended.
type Inquiry = recap.Inquiry

func reportOf(finished *table.Table) *Report {
	if finished == nil {
		return nil
	}
	r := &Report{Thread: threadOf(finished, 0), Inquiries: finished.Recap().Inquiries}
	r.Thread.Seen = len(r.Thread.View.Log)
	for _, trail := range finished.Recap().Trails {
		r.Insights = append(r.Insights, Insight{trail.Seat, trail.Fixed})
	}
	return r
}

// recapIn returns a game's recap if its end is among a reader's news, so that each is told it once.
func recapIn(t *table.Table, news []game.Entry) *recap.Recap {
	if !slices.ContainsFunc(news, func(e game.Entry) bool { _, ends := e.Fact.(game.Finished); return ends }) {
		return nil
	}
	return t.Recap()
}
