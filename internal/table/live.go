package table

import (
	"cmp"
	"slices"
	"time"

	"casefile/game"
)

const (
	// idleTime is how long a live game may stand still before it goes on by mail.
	idleTime = 12 * time.Hour
	// liveTurnTime is how long it waits before a seat counts as late. Nothing happens then by itself.
	liveTurnTime = 10 * time.Minute
	// clockSlack allows for a sender's clock being slow.
	clockSlack = 2 * time.Minute
)

// noteQuestion starts the times that run from when the whole table knows who is awaited.
func (t *Table) noteQuestion() {
	t.LateAt, t.IdleAt = time.Time{}, time.Time{}
	switch {
	case t.over():
	case t.Terms.Live:
		if t.IdleAt = t.Now.Add(idleTime); t.hasRivalInCharge() {
			t.LateAt = t.Now.Add(liveTurnTime)
		}
	case t.hasRivalInCharge():
		t.LateAt = t.afterQuietHours(t.Now.Add(t.Terms.TurnTime))
	}
}

// hasRivalInCharge reports whether somebody who plays could skip a seat.
func (t *Table) hasRivalInCharge() bool {
	return t.Terms.Starter != 0 || t.Play.PublicView().Rules.HostPlays
}

// IsHeldUp reports whether a mail to a live game is dated before the open question. No letter asked that, so only its date can tell.
func (t *Table) IsHeldUp(mail Mail) bool {
	return !t.IdleAt.IsZero() && !mail.Written.IsZero() && mail.Written.Before(t.IdleAt.Add(-idleTime-clockSlack))
}

// mayHaveCrossed reports whether a mail could be for the turn that a team-mate or the host has just played.
// With only bots to play in between, the seat's next turn comes too soon for a date to tell.
func (t *Table) mayHaveCrossed(seat *Seat, mail Mail) bool {
	hasRival := slices.ContainsFunc(t.Play.PublicView().Players, func(p game.Player) bool {
		return p.Seat != seat.Number && !p.Out && p.Control == game.Person
	})
	return !hasRival && seat.LastBy != mail.From.ID && t.isAtStartOfTurn(seat) &&
		cmp.Or(mail.Written, t.Now).Before(t.IdleAt.Add(clockSlack-idleTime))
}

// endEvening goes on by mail with a live game that has stood still. One that is paused, or yet to begin, is not idle.
func (t *Table) endEvening() {
	if t.Play.PublicView().State() == game.StatePlaying && !t.isBeforeStart() {
		t.changePace(game.Paced{Brisk: true, Idle: true})
		t.settle(false)
		t.TellHost(Answer{})
	}
}
