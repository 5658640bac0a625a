package table

import (
	"cmp"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/question"
)

// PlanNews is what has become of a seat's plans in one transaction.
type PlanNews struct {
	Played order.List
	// Kept says that the piece has been summoned, and that the plan goes on all the same.
	Kept bool
	// Lapsed was not played, and Why says what ended it, unless the rules gave a Refusal.
	Lapsed  order.List
	Why     Lapse
	Refusal *game.Refusal
}

// Lapse is a public event that ends a plan.
type Lapse string

// The lapses.
const (
	Summoned    Lapse = "summoned"
	Undisproved Lapse = "undisproved"
)

// IsBetweenTurns reports whether a seat has a turn to come, and so could plan it.
func (t *Table) IsBetweenTurns(seat *Seat) bool {
	public := t.Play.PublicView()
	return !public.Over && (public.Turn.Seat != seat.Number || t.isBeforeStart()) && !public.Player(seat.Number).Out
}

// takesAsPlan reports whether turn orders may wait for their turn without being proposed first.
func (t *Table) takesAsPlan(orders order.List) bool {
	return t.Terms.Brisk || orders.IsPlanned() || t.isBeforeStart()
}

func (t *Table) isAtStartOfTurn(seat *Seat) bool {
	turn := t.Play.PublicView().Turn
	return t.asks(seat, game.ForTurn) && turn.Entrance == "" && turn.Roll == 0 && !turn.Moved && !turn.Suggested()
}

// RefusePlay judges a seat's answer to a poll and its turn by the rules, now or as a plan.
func (t *Table) RefusePlay(seat *Seat, orders order.List) *game.Refusal {
	known := t.Play.View(seat.Number)
	if refusal := known.Check(orders.Only(order.OfPoll).Plays()...); refusal != nil {
		return refusal
	}
	if t.IsBetweenTurns(seat) {
		known = known.NextTurn()
	}
	now, _ := t.atPace(known, orders.Only(order.OfTurn))
	return known.Check(now...)
}

// atPace gives the orders that the rules are to play, and any that keep for the next turn.
func (t *Table) atPace(known game.SeatView, orders order.List) (now []game.Order, later order.List) {
	now = orders.Plays()
	if !t.Terms.Brisk || !orders.Has(order.Suggest) {
		return now, nil
	}
	if refusal := known.Check(now...); refusal != nil && refusal.Reason == game.TooFewMoves && len(refusal.Instead) > 0 {
		return refusal.Instead, order.FromPlay(now[len(refusal.Instead):]...)
	}
	if !known.Box.Traits().DisproofEndsTurn && !orders.Has(order.Wait, order.End) { // an end counts only if it is disproved
		now = append(now, game.Order{Verb: game.End})
	}
	return now, nil
}

// keepPlan stores a seat's next turn, and returns any team-mate's that it replaces.
func keepPlan(seat *Seat, mail Mail, orders order.List) (replaced order.List) {
	if seat.PlanBy != mail.From.ID {
		replaced = seat.Plan
	}
	seat.Accusation.Close(question.Dropped)
	seat.Plan, seat.PlanBy = orders.Planned(false), mail.From.ID
	if mail.Written.After(seat.PlannedAt) {
		seat.PlannedAt = mail.Written
	}
	return replaced
}

// DropPlan forgets the plan of a mail's sender, or the accusation that follows their open suggestion, and returns it.
// Even with none, no older mail can now make one unasked.
func (t *Table) DropPlan(mail Mail) order.List {
	seat, member := t.Member(mail.From)
	plan := seat.Plan
	if cards := t.Play.DropHeldAccusation(seat.Number); cards != (game.Trio{}) {
		plan = append(order.List{{Verb: order.Accuse, Cards: cards}}, plan...)
	}
	if keepPlan(seat, mail, nil) != nil {
		t.TellSeat(seat, Answer{By: member.Name(), Dropped: plan})
	}
	return plan
}

// SuspendAccusation takes away a plan that could put its seat out, and returns it. It is for a seat that has written since.
func (s *Seat) SuspendAccusation() (plan order.List) {
	if s.Plan.Has(order.Accuse) {
		plan, s.Plan = s.Plan.Planned(true), nil
	}
	return plan
}

// playPlan plays the plan of a seat whose turn has come, unless it has become illegal.
func (t *Table) playPlan(seat *Seat) {
	plan, news := seat.Plan, t.outcome.Plans[seat.Number]
	seat.Plan, news.Kept = nil, false
	if later, refusal := t.play(seat, plan); refusal != nil {
		news.Lapsed, news.Why, news.Refusal = plan, "", refusal
	} else {
		news.Played = append(news.Played, plan...)
		seat.Plan, seat.LastBy = later, "" // so a late change of plan is not taken for the rest of this one
	}
	t.outcome.Plans[seat.Number] = news
}

// weighEvents ends the plans that the latest events have overtaken.
// Only public events do, so that the table's speed tells no secret.
func (t *Table) weighEvents() {
	events := t.Play.Events()
	for ; t.weighed < len(events); t.weighed++ {
		switch fact := events[t.weighed].Fact.(type) {
		case game.TurnEnded:
			t.Accusations = 0
		case game.Summoned:
			if seat := t.Seat(t.Play.PublicView().SeatOf(fact.Piece)); seat != nil && !t.outlastsSummons(seat, fact) {
				t.lapse(seat, Summoned)
			}
		case game.Unrefuted:
			for _, seat := range t.Seats {
				if seat.Number != fact.Seat {
					t.lapse(seat, Undisproved)
				}
			}
		case game.Disqualified:
			t.Seat(fact.Seat).Plan = nil
		case game.Finished:
			for _, seat := range t.Seats {
				seat.Plan = nil
			}
		}
	}
}

func (t *Table) lapse(seat *Seat, why Lapse) {
	if seat.Plan != nil && !onlyAccuses(seat.Plan) {
		news := t.outcome.Plans[seat.Number]
		news.Lapsed, news.Why, news.Refusal, news.Kept = seat.Plan, why, nil, false
		t.outcome.Plans[seat.Number], seat.Plan = news, nil
	}
}

func onlyAccuses(orders order.List) bool { return orders.Without(order.End).Is(order.Accuse) }

// outlastsSummons keeps a plan that names its room and is still legal as a whole. If the piece has
// been summoned to that very room, what was to be done there is kept.
func (t *Table) outlastsSummons(seat *Seat, summons game.Summoned) bool {
	plan, ahead := seat.Plan, t.Play.View(seat.Number).NextTurn()
	var goal game.Place
	for _, o := range plan {
		if o.Verb != order.Accuse {
			goal = cmp.Or(game.Place(o.Cards[game.Room]), o.Place, goal)
		}
	}
	before := ahead.NextTurn()
	before.Pieces[summons.Piece] = summons.From
	if goal == summons.To || goal == "" && plan.Has(order.Passage) && before.Check(game.Order{Verb: game.Passage, Place: summons.To}) == nil {
		if plan = plan.Without(order.Move, order.Toward, order.Passage, order.Enter, order.Roll, order.Sail); !plan.Has(order.Suggest) {
			return false
		}
	} else if !ahead.Box.Is(game.Card(goal), game.Room) {
		return false
	}
	if ahead.Check(plan.Plays()...) != nil {
		return false
	}
	news := t.outcome.Plans[seat.Number]
	seat.Plan, news.Kept = plan, true
	t.outcome.Plans[seat.Number] = news
	return true
}
