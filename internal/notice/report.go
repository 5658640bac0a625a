package notice

import (
	"casefile/game"
	"casefile/internal/bot/deduce"
	"casefile/internal/table"
)

// Report is a league's finished game (L7). What the seats knew is in it only as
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
type Inquiry struct {
	game.Suggested
	Turn      int
	Disprover game.Seat
	Unrefuted bool
}

func reportOf(finished *table.Table) *Report {
	if finished == nil {
		return nil
	}
	r := &Report{Thread: threadOf(finished, 0)}
	r.Thread.Seen = len(r.Thread.View.Log)
	for _, player := range r.Thread.View.Players {
		r.Insights = append(r.Insights, Insight{player.Seat, deduce.Fixed(finished.Play.View(player.Seat).Untyped())})
	}
	for _, entry := range r.Thread.View.Log {
		switch fact := entry.Fact.(type) {
		case game.Suggested:
			r.Inquiries = append(r.Inquiries, Inquiry{Suggested: fact, Turn: entry.Turn})
		case game.Disproved:
			r.Inquiries[len(r.Inquiries)-1].Disprover = fact.Seat
		case game.Unrefuted:
			r.Inquiries[len(r.Inquiries)-1].Unrefuted = true
		}
	}
	return r
}
