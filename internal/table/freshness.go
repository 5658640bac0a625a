package table

import (
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/question"
)

// Freshness is whether the letter that a mail answers is good for its orders.
type Freshness int

// The degrees of freshness. Only Fresh orders are played at once, and only Settled ones cannot be confirmed.
const (
	Fresh Freshness = iota
	// Overtaken is a turn's order in reply to an earlier letter of that turn, after a team-mate or a plan has played part of it.
	Overtaken
	// Outdated is a plan from a letter that no longer shows how things stand.
	Outdated
	// Late is a plan in a mail that is dated before the seat's latest plan or undo, or an accusation that is not the seat's last word.
	Late
	// HeldUp is a turn's order for a live game, in a mail that is dated before the latest move.
	HeldUp
	// OutOfTurn is a turn's order that has come early at the classic pace.
	OutOfTurn
	// Settled is an answer to a question that is no longer open.
	Settled
)

// since is what has happened to a seat after a letter was written.
type since struct {
	turnEnded, turnBegan, resumed bool
	// changed says that its piece has been summoned, or that another's suggestion has gone undisproved.
	changed bool
}

func (t *Table) since(seat *Seat, seen int) since {
	s, public, events := since{turnEnded: seen <= 0}, t.Play.PublicView(), t.Play.Events()
	for _, event := range events[min(max(seen, 0), len(events)):] {
		switch fact := event.Fact.(type) {
		case game.TurnEnded:
			s.turnEnded = s.turnEnded || fact.Seat == seat.Number
		case game.TurnBegan:
			s.turnBegan = s.turnBegan || fact.Seat == seat.Number
		case game.Resumed:
			s.resumed = true
		case game.Summoned:
			s.changed = s.changed || public.SeatOf(fact.Piece) == seat.Number
		case game.Unrefuted:
			s.changed = s.changed || fact.Seat != seat.Number
		}
	}
	return s
}

// Freshness judges a member's mail by what has happened since the letter that it answers.
func (t *Table) Freshness(mail Mail) Freshness {
	seat, _ := t.Member(mail.From)
	answersPoll := mail.Orders.Any(order.OfPoll) || mail.Orders.Has(order.Autoshow) && t.asks(seat, game.ForRefutation)
	switch {
	case t.wasOver:
		return Fresh
	case answersPoll && mail.Seen < max(seat.Settled, 1):
		return Settled
	case !mail.Orders.Any(order.OfTurn):
		return Fresh
	case t.IsHeldUp(mail) && t.asks(seat, game.ForTurn):
		return HeldUp
	case t.Terms.Live && !t.wasPolled(seat, mail.Seen) && !t.mayHaveCrossed(seat, mail): // no letter asks for a turn, so any is good for one
		mail.Seen = len(t.Play.Events())
	}
	s, mayPlan, early := t.since(seat, mail.Seen), t.takesAsPlan(mail.Orders), t.IsBetweenTurns(seat)
	midTurn := !early && !t.isAtStartOfTurn(seat)
	switch {
	case s.turnEnded && (!mayPlan || !early), mail.Seen < seat.Settled && (midTurn && s.changed || t.wasPolled(seat, mail.Seen)):
		return Settled
	case midTurn && mail.Seen < seat.Settled && seat.LastBy != mail.From.ID:
		return Overtaken
	case mail.Orders.Has(order.Accuse) && slices.ContainsFunc(seat.Members, func(m *Member) bool { return mail.Written.Before(m.WroteAt) }):
		return Late
	case midTurn:
		return Fresh
	case early && !mayPlan:
		return OutOfTurn
	case (early || s.turnBegan) && mail.Written.Before(seat.PlannedAt):
		return Late
	case mayPlan && (s.turnEnded || s.changed):
		return Outdated
	}
	return Fresh
}

// wasPolled reports whether a letter asked for a card. A late "pass" or "Lounge" in reply to it must not spend a turn.
func (t *Table) wasPolled(seat *Seat, seen int) bool {
	then := game.Load(t.Play.PublicView().Box, t.Play.Events()[:max(seen, 0)]).Waiting()
	return then.Seat == seat.Number && then.For == game.ForRefutation
}

// Stands reports whether a yes to a question about a seat's orders would still mean what it did when it was asked.
func (t *Table) Stands(seat *Seat, q *question.Question) bool {
	s := t.since(seat, q.Topic.Seen)
	switch {
	case q.Kind == question.Pause:
		return !s.resumed && !t.over()
	case q.Orders.Has(order.Skip) && t.HasPlayedSince(q.Topic.Seen):
		return false
	case !q.Orders.Any(order.Answers):
		return true
	case t.over():
		return false
	case q.Orders.IsPlanned() && !q.Orders.Any(order.OfPoll):
		return !s.turnEnded && (!s.changed || onlyAccuses(q.Orders)) && (t.IsBetweenTurns(seat) || t.isAtStartOfTurn(seat))
	}
	return q.Topic.Seen >= seat.Settled && !s.turnEnded
}
