package table

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/reason"
)

// Effect is how much a mail changed.
type Effect int

// The effects.
const (
	Nothing  Effect = iota
	Aside           // talk or a setting: the game stands where it stood
	Progress        // the game, or who plays it
)

// Mail is a reply whose sender has been identified.
type Mail struct {
	From *people.Person
	// Orders is all that it gives, and Own those of them that are for this game, league or invitation.
	Orders order.List
	Own    []order.Typed
	// Seen is that of the topic in the letter that it answers, and Written its own date.
	Seen    int
	Written time.Time
}

// Receive carries out a member's orders: all of them, or none (C14). It adds what came of them to the answer.
func (t *Table) Receive(mail Mail, answer *Answer) (Effect, error) {
	seat, member := t.Member(mail.From)
	effect, err := t.obey(seat, member, mail, answer)
	if t.Advance(); err != nil {
		return effect, err
	}
	seat.Refusals = 0
	answer.Empty = t.Terms.Pace() != Classic && answer.ReplacedPlan == nil && !slices.ContainsFunc(mail.Orders, hasSomethingToTell)
	// Team-mates hear of all that is done in the seat's name.
	if effect == Progress || answer.ReplacedPlan != nil || mail.Orders.Has(order.Say, order.Team, order.Autoshow, order.ShowFirst) {
		t.TellSeat(seat, Answer{By: member.Name(), Played: mail.Orders.Except(order.Tells).Without(order.ToHost, order.Tell),
			ReplacedPlan: answer.ReplacedPlan, Empty: answer.Empty && !mail.Orders.Has(order.Team)})
	}
	return effect, nil
}

// hasSomethingToTell is false for the orders whose sender knows what they did.
func hasSomethingToTell(o order.Order) bool {
	return !o.Is(order.OfTurn|order.OfPoll) && o.Verb != order.Say && o.Verb != order.Team
}

func (t *Table) obey(seat *Seat, member *Member, mail Mail, answer *Answer) (effect Effect, err error) {
	changes, err := t.checkOrders(seat, mail)
	if err != nil {
		return Nothing, err
	}
	moves := mail.Orders.Only(order.OfTurn | order.OfPoll)
	var plan order.List
	if t.IsBetweenTurns(seat) && moves.Any(order.OfTurn) && t.takesAsPlan(moves) {
		plan, moves = moves.Only(order.OfTurn), moves.Only(order.OfPoll)
		if refusal := t.RefusePlay(seat, plan); refusal != nil {
			return Nothing, refusal
		}
	}
	known := t.Play.View(seat.Number)
	if now, _ := t.atPace(known, moves); known.Check(now...) != nil {
		return Nothing, t.Play.Play(seat.Number, now...) // which notes a withheld card
	}
	for _, o := range mail.Own {
		if o.Is(order.Talks) {
			t.talk(seat, member, o.Order)
			effect = Aside
		}
	}
	if plan != nil {
		answer.ReplacedPlan, effect = keepPlan(seat, mail, plan), Aside
	}
	if moves != nil {
		if later, _ := t.play(seat, moves); later != nil {
			keepPlan(seat, mail, later)
		}
		seat.LastBy, effect = mail.From.ID, Progress
	}
	for _, change := range changes {
		effect = max(effect, change(member))
	}
	return effect, nil
}

// play has the rules carry orders out, and returns any that keep for the next turn.
func (t *Table) play(seat *Seat, moves order.List) (later order.List, refusal *game.Refusal) {
	now, later := t.atPace(t.Play.View(seat.Number), moves)
	if refusal = t.Play.Play(seat.Number, now...); refusal == nil {
		seat.Timeouts = 0
		t.settle(true)
	}
	return later, refusal
}

func (t *Table) asks(seat *Seat, question game.Question) bool {
	return t.asked.Seat == seat.Number && t.asked.For == question
}

// Check says why a member's orders cannot be carried out, apart from any refusal by the rules. It consults no other seat's secret.
func (t *Table) Check(mail Mail) error {
	seat, _ := t.Member(mail.From)
	_, err := t.checkOrders(seat, mail)
	return err
}

// checkOrders returns what carries out each order that is neither play nor talk. None of those can then fail.
func (t *Table) checkOrders(seat *Seat, mail Mail) (changes []func(*Member) Effect, err error) {
	if mail.Orders.Any(order.OfTurn) && !mail.Orders.Has(order.Back) && !t.wasOver && t.control(seat) == game.Bot {
		return nil, reason.Reason{Kind: reason.Resigned}
	}
	if at := slices.IndexFunc(mail.Orders, func(o order.Order) bool { return o.Planned }); at >= 0 && t.Play.PublicView().Turn.Seat == seat.Number &&
		!t.wasOver && (!t.isAtStartOfTurn(seat) || mail.Orders[:at].Any(order.OfTurn)) {
		return nil, reason.Reason{Kind: reason.PlanInTurn}
	}
	for _, o := range mail.Own {
		var change func(*Member) Effect
		switch {
		case o.Is(order.OfTurn | order.OfPoll):
		case o.Is(order.Talks):
			err = t.refuseTalk(mail.From, o.Verb)
		case o.Is(order.OfInvitation):
			err = reason.Reason{Kind: reason.NothingAsked}
		case o.Verb == order.Updates:
			change = func(member *Member) Effect {
				member.UpdatesAll, member.TurnsOnly = o.On, o.Text != ""
				return Aside
			}
		case o.Verb == order.Autoshow:
			change, err = t.autoshowing(seat, o.On)
		case o.Verb == order.Nudge:
			change, err = t.nudging(seat)
		case o.Verb == order.ShowFirst:
			change, err = t.orderingShows(seat, o.Hand)
		case o.Verb == order.Resign:
			change, err = t.resigning(seat)
		default:
			change, err = t.steering(seat, o)
		}
		if err != nil {
			return nil, err
		} else if change != nil {
			changes = append(changes, change)
		}
	}
	return changes, nil
}
