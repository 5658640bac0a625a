package table

import (
	"slices"

	"casefile/game"
	"casefile/internal/table/view"
)

// PlanNews is what has become of a seat's plans in one transaction.
type PlanNews struct {
	Played []game.Order
	// Lapsed was not played, and Why says what ended it, unless the rules gave a Refusal (P2).
	Lapsed  []game.Order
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

// takesAsPlan reports whether a mail's turn orders may wait for their turn without being proposed first.
func (t *Table) takesAsPlan(mail Mail) bool {
	return t.Terms.Brisk || mail.IsPlanned() || t.isBeforeStart()
}

func (t *Table) isAtStartOfTurn(seat *Seat) bool {
	return t.asks(seat, game.ForTurn) && seat.Earlier.Turn != t.asked.Turn
}

// RefuseTurn judges a member's turn orders by the rules, now or as a plan.
func (t *Table) RefuseTurn(mail Mail) *game.Refusal {
	seat, _ := t.Member(mail.From)
	known := t.Play.View(seat.Number)
	if t.IsBetweenTurns(seat) {
		known = known.NextTurn()
	}
	turn, _ := splitTurn(mail.Local())
	now, _ := t.atPace(known, turn)
	return known.Check(now...)
}

func splitTurn(orders []game.Order) (turn, rest []game.Order) {
	for _, order := range orders {
		if order.Planned = false; IsTurnOrder(order) {
			turn = append(turn, order)
		} else {
			rest = append(rest, order)
		}
	}
	return turn, rest
}

// atPace gives the orders that the rules are to play, and any that keep for the next turn.
func (t *Table) atPace(known view.Seat, orders []game.Order) (now, later []game.Order) {
	mail := Mail{}.With(orders...)
	now = slices.DeleteFunc(slices.Clone(orders), func(o game.Order) bool { return o.Verb == game.Wait })
	if known.Asked() == game.ForConfirmation && mail.IsForTurn() && !mail.Has(game.Yes, game.No) {
		now = slices.Insert(now, 0, game.Order{Verb: game.No}) // a new order replaces a proposed accusation (R3)
	}
	if !t.Terms.Brisk || !mail.Has(game.Suggest) {
		return now, nil
	}
	if refusal := known.Check(now...); refusal != nil && refusal.Reason == game.TooFewMoves && len(refusal.Instead) > 0 { // P4
		later, rest := splitTurn(now[len(refusal.Instead):])
		return append(refusal.Instead, rest...), later
	}
	if !known.Box.Traits().DisproofEndsTurn && !mail.Has(game.Wait, game.End) { // P6: an end counts only if it is disproved
		now = append(now, game.Order{Verb: game.End})
	}
	return now, nil
}

// keepPlan stores a seat's next turn, and returns any team-mate's that it replaces.
func keepPlan(seat *Seat, by string, orders []game.Order) (replaced []game.Order) {
	if seat.Pacing.PlanBy != by {
		replaced = seat.Plan
	}
	seat.Plan, seat.Pacing.PlanBy = orders, by
	return replaced
}

// DropPlan forgets a member's seat's plan, and returns it (R9).
func (t *Table) DropPlan(address string) []game.Order {
	seat, member := t.Member(address)
	plan := seat.Plan
	if keepPlan(seat, address, nil) != nil {
		t.tellTeam(seat, Answer{By: nameOf(member), Proposing: Proposing{Dropped: plan}})
	}
	return plan
}

// PlansToAccuse reports whether a member has sent a plan that could put their seat out.
func (t *Table) PlansToAccuse(address string) bool {
	seat, _ := t.Member(address)
	return seat.Pacing.PlanBy == address && Mail{}.With(seat.Plan...).Has(game.Accuse)
}

// playPlan plays the plan of a seat whose turn has come, unless it has become illegal.
func (t *Table) playPlan(seat *Seat) {
	plan, news := seat.Plan, t.outcome.Plans[seat.Number]
	seat.Plan = nil
	if _, refusal := t.play(seat, &Member{Address: seat.Pacing.PlanBy}, plan); refusal != nil {
		news.Lapsed, news.Why, news.Refusal = plan, "", refusal
	} else {
		news.Played = append(news.Played, plan...)
		seat.Earlier.Sender = "" // so a late change of plan is not taken for the rest of this one (R6)
	}
	t.outcome.Plans[seat.Number] = news
}

// weighEvents ends the plans, and outdates the letters, that the latest events have overtaken.
// Only public events do, so that the table's speed tells no secret (P2).
func (t *Table) weighEvents() {
	events := t.Play.Events()
	for ; t.weighed < len(events); t.weighed++ {
		switch fact := events[t.weighed].Fact.(type) {
		case game.TurnEnded:
			seat := t.Seat(fact.Seat)
			seat.Pacing.Recent, seat.Pacing.Outdated = nil, nil
			outdateLetters(seat)
		case game.Summoned:
			if seat := t.Seat(t.Play.PublicView().SeatOf(fact.Piece)); seat != nil {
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
	outdateLetters(seat)
	onlyAccuses := !slices.ContainsFunc(seat.Plan, func(o game.Order) bool { return o.Verb != game.Accuse && o.Verb != game.End }) &&
		Mail{}.With(seat.Plan...).Has(game.Accuse)
	if seat.Plan != nil && !onlyAccuses {
		news := t.outcome.Plans[seat.Number]
		news.Lapsed, news.Why, news.Refusal = seat.Plan, why, nil
		t.outcome.Plans[seat.Number], seat.Plan = news, nil
	}
}
