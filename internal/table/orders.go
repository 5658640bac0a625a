package table

import (
	"slices"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/table/view"
)

func isTalk(order game.Order) bool { return order.Verb == game.Say || order.Verb == game.Team }

// Receive handles a mail from a member of a seat: all of its orders, or none (C14).
func (t *Table) Receive(mail Mail) (effect Effect, taken bool) {
	seat, member := t.Member(mail.From)
	answer := mail.Answer()
	if !answer.Refused() {
		effect = t.obey(seat, member, mail, &answer)
		t.advance()
	}
	if !answer.Refused() {
		answer.Played = mail.Actions()
	}
	answer.Empty = t.Terms.Brisk && !answer.Refused() && answer.Dropped == nil && answer.Proposal == nil &&
		answer.ReplacedPlan == nil && !slices.ContainsFunc(mail.Reading.Orders, hasSomethingToTell)
	// Team-mates hear of all that is done in the seat's name.
	if effect == Progress || answer.ReplacedPlan != nil || effect == Aside && mail.Has(game.Say, game.Team, game.Autoshow, game.ShowFirst) {
		shared := slices.DeleteFunc(slices.Clone(answer.Played), func(o game.Order) bool { return o.Verb == game.ToHost })
		t.tellTeam(seat, Answer{By: nameOf(member), Played: shared, ReplacedPlan: answer.ReplacedPlan,
			Empty: answer.Empty && !mail.Has(game.Team)})
	}
	if !answer.Refused() {
		seat.Pacing.Refusals = 0
	}
	t.Tell(member.Address, answer)
	return effect, !answer.Refused()
}

// hasSomethingToTell is false for the orders whose sender knows what they did.
func hasSomethingToTell(order game.Order) bool {
	return !IsTurnOrder(order) && !isTalk(order) && order.Verb != game.Show && order.Verb != game.Pass
}

func (t *Table) tellTeam(seat *Seat, answer Answer) {
	for _, mate := range seat.Members {
		t.outcome.Answers[mate.Address] = answer
	}
}

func (t *Table) obey(seat *Seat, member *Member, mail Mail, answer *Answer) Effect {
	orders, err := t.checkOrders(seat, mail)
	if err != nil {
		*answer = mail.Impossible(err)
		return Nothing
	}
	effect, freshness := Nothing, t.Freshness(mail)
	if mail.Has(game.Back) || mail.IsForTurn() { // D3: even if the order itself is stale
		effect = t.comeBack(seat, member)
	}
	if len(orders.moves) > 0 && freshness != Fresh {
		answer.Trouble = Stale
		return effect
	}
	if t.IsBetweenTurns(seat) && mail.IsForTurn() && t.takesAsPlan(mail) {
		if answer.Refusal = t.RefuseTurn(mail); answer.Refusal != nil {
			return effect
		}
		var plan []game.Order
		plan, orders.moves = splitTurn(orders.moves)
		if answer.Refusal = t.Play.View(seat.Number).Check(orders.moves...); answer.Refusal == nil {
			answer.ReplacedPlan, effect = keepPlan(seat, member.Address, plan), max(effect, Aside)
		}
	}
	if len(orders.moves) > 0 {
		played, refusal := t.play(seat, member, orders.moves)
		if answer.Refusal = refusal; refusal != nil {
			return effect
		}
		effect = max(effect, played)
	}
	for _, change := range orders.changes {
		effect = max(effect, change(member))
	}
	return effect
}

func (t *Table) play(seat *Seat, member *Member, moves []game.Order) (Effect, *game.Refusal) {
	before, clock := t.asked, t.Clock
	moves, later := t.atPace(t.Play.View(seat.Number), moves)
	if refusal := t.Play.Play(seat.Number, nameOf(member), moves...); refusal != nil {
		return Nothing, refusal
	}
	if later != nil {
		keepPlan(seat, member.Address, later)
	}
	acted := slices.ContainsFunc(moves, func(o game.Order) bool { return !isTalk(o) && o.Verb != game.Autoshow })
	if t.settle(acted); !acted && t.asked == before {
		return Aside, nil
	}
	seat.Earlier.Sender = member.Address
	if t.asked.Seat == seat.Number && t.asked.Turn == before.Turn && accusedTwice(t.Play.View(seat.Number)) {
		t.Clock = clock
	} else {
		seat.Timeouts = 0
	}
	return Progress, nil
}

// accusedTwice reports whether a seat has had to be asked about more than one
// accusation this turn. That earns no more time, or a turn could last for ever.
func accusedTwice(seat view.Seat) bool {
	proposals := 0
	for _, entry := range slices.Backward(seat.Log) {
		if entry.Turn != seat.Turn.Number {
			break
		}
		if _, ok := entry.Fact.(game.Proposed); ok {
			proposals++
		}
	}
	return proposals > 1
}

func (t *Table) asks(seat *Seat, question game.Question) bool {
	return t.asked.Seat == seat.Number && t.asked.For == question
}

// Check says why a member's orders cannot be carried out, apart from any refusal by the rules.
func (t *Table) Check(mail Mail) error {
	seat, _ := t.Member(mail.From)
	_, err := t.checkOrders(seat, mail)
	return err
}

// checkedOrders is a mail's orders, sorted by who carries them out. The game may
// still refuse the moves; the changes have been checked, and cannot fail.
type checkedOrders struct {
	moves   []game.Order
	changes []func(*Member) Effect
}

func (t *Table) checkOrders(seat *Seat, mail Mail) (checkedOrders, error) {
	about := t.strangerByToken(mail.Token)
	var orders checkedOrders
	if mail.IsForTurn() && !mail.Has(game.Back) && !t.wasOver && t.control(seat) == game.Bot {
		return orders, reason.Reason{Kind: reason.Resigned}
	}
	if at := slices.IndexFunc(mail.Local(), func(o game.Order) bool { return o.Planned }); at >= 0 && t.Play.PublicView().Turn.Seat == seat.Number &&
		!t.wasOver && (!t.isAtStartOfTurn(seat) || mail.With(mail.Local()[:at]...).IsForTurn()) {
		return orders, reason.Reason{Kind: reason.PlanInTurn}
	}
	for _, order := range mail.Local() {
		var change func(*Member) Effect
		var err error
		switch {
		case order.Verb == game.Updates:
			change = func(member *Member) Effect {
				member.UpdatesAll, member.TurnsOnly = order.On, order.Text != ""
				return Aside
			}
		case isStartersOrder(order):
			change, err = t.steering(seat, mail.From, order)
		case t.isPosted(order):
			change, err = t.posting(seat, mail.From, order)
		case order.Verb == game.Nudge:
			change, err = t.nudging(seat)
		case order.Verb == game.ShowFirst:
			change, err = t.orderingShows(seat, order.Text)
		case order.Verb == game.Away, order.Verb == game.Resign:
			change, err = t.leaving(seat, order, mail.Now)
		case about != nil && about.Open && (order.Verb == game.Yes || order.Verb == game.No && t.asks(seat, game.ForConfirmation)):
			// That letter may ask two things, and a wrong guess gives a hand away or spends an accusation.
			err = reason.Reason{Kind: reason.OnlyAllowAdmits, Name: about.Address}
		case order.Verb == game.Allow, about != nil && about.Open && order.Verb == game.No:
			var stranger *Stranger
			stranger, err = t.strangerMeant(seat, about, t.seatToken(mail.Token) == seat.Token)
			change = func(*Member) Effect { return t.answerAbout(seat, stranger, order.Verb != game.No) }
		default:
			orders.moves = append(orders.moves, order)
			continue
		}
		if err != nil {
			return orders, err
		}
		orders.changes = append(orders.changes, change)
	}
	return orders, nil
}
