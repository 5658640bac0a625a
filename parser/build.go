package parser

import (
	"fmt"
	"math"
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser/language"
)

// placed is an order, and the token at which the mail gives it.
type placed struct {
	order.Order
	at int
	// weak marks an order that any other in the mail makes needless.
	weak bool
}

// build makes a section's orders out of the values of its slots. A form that names a team gives one order for each.
func (r *reader) build(section *language.Section, values []*capture) (orders order.List) {
	for _, form := range section.Forms {
		made := order.List{{Verb: form.Verb}}
		for _, part := range form.Parts {
			filling := r.filling(part, values)
			if part.Slot == language.Team || part.Slot == language.Others {
				made = slices.Repeat(made, len(filling))
			}
			for i, v := range filling {
				at := min(i, len(made)-1)
				made[at] = with(made[at], part.Slot.Kind(), v)
			}
		}
		orders = append(orders, made...)
	}
	return orders
}

func (r *reader) filling(part language.Part, values []*capture) (filling []value) {
	switch part.Slot {
	case "":
		return []value{{text: part.Word}}
	case language.Offer:
		return []value{{text: r.Offered}}
	case language.Others:
		for _, team := range r.teams() {
			if team.Number != 0 && !slices.ContainsFunc(values, func(c *capture) bool { return c.text == team.Name }) {
				filling = append(filling, value{text: team.Name})
			}
		}
	}
	for _, c := range values {
		if c.key == part.Slot && !c.unwanted && !slices.ContainsFunc(filling, func(v value) bool { return v.text == c.text }) {
			filling = append(filling, c.value)
		}
	}
	return filling
}

func with(o order.Order, slot language.Slot, v value) order.Order {
	switch kind := slices.Index(cardSlots, slot); {
	case kind >= 0:
		o.Cards[kind] = game.Card(v.text)
	case slot == language.Place, slot == language.Entrance:
		o.Place = game.Place(v.text)
	case slot == language.Card, slot == language.Spare, slot == language.Seat && v.seat == 0:
		o.Card = game.Card(v.text)
	case slot == language.Seat:
		o.Seat = v.seat
	case slot == language.Cards && o.Text != "":
		o.Text += ", " + v.text
	default:
		return o.With(v.text)
	}
	return o
}

func (r *reader) ordersOf(pieces []match) order.List {
	var all []placed
	for _, m := range slices.DeleteFunc(slices.Clone(pieces), r.isOverruled) {
		for _, o := range r.build(m.Section, m.captures()) {
			// "Staying put" says only that there is no move, and the "yes" of "Yes, move Hall" answers nothing.
			weak := m.when() == language.Staying || isAnswer(o.Verb) && !r.awaitsYesOrNo() && (r.tokens[m.to].gap < newline || m.to == r.last())
			all = append(all, placed{o, m.from, weak})
		}
	}
	return r.arrange(all)
}

// arrange drops what is said twice or is needless, and marks where a plan starts.
func (r *reader) arrange(all []placed) (orders order.List) {
	planFrom := r.planStart()
	for i, p := range all {
		needless := p.weak && slices.ContainsFunc(all[i+1:], func(later placed) bool { return later.Is(order.OfTurn) || p.Verb != order.End && !isAnswer(later.Verb) })
		needless = needless || p.weak && p.Verb == order.Yes && slices.ContainsFunc(all[:i], func(earlier placed) bool { return earlier.Is(order.OfTurn | order.OfPoll) })
		repeated := !p.Is(order.Talks) && slices.ContainsFunc(all[:i], func(earlier placed) bool {
			return earlier.Order == p.Order && !earlier.weak && earlier.at >= planFrom == (p.at >= planFrom)
		})
		if needless || repeated {
			continue
		}
		p.Planned = !orders.IsPlanned() && p.at >= planFrom && p.Is(order.OfTurn)
		orders = append(orders, p.Order)
	}
	return orders
}

// planStart is the token from which turn orders are a plan. "Next turn" may also follow them.
func (r *reader) planStart() int {
	for _, m := range r.pieces {
		if m.verb() == language.Plan && m.when() == language.Ahead {
			from, _ := r.sentenceOf(m.from, m.to)
			return from
		} else if from, _ := r.clauseOf(m.from, m.to); m.verb() == language.Plan && r.leftOver(from, m.from) == 0 {
			return m.from
		}
	}
	return math.MaxInt
}

// areRivals reports whether a mail cannot mean both of two orders.
func areRivals(a, b order.Order) bool {
	key := func(o order.Order) string {
		switch o.Verb {
		case order.Move, order.Toward, order.Sail:
			return string(order.Move)
		case order.Show, order.Pass:
			return string(order.Show)
		case order.Yes, order.No:
			return string(order.Yes)
		case order.YesFor, order.NoFor, order.Keep, order.Drop:
			return string(order.YesFor) + o.Text
		case order.Replace, order.Disqualify, order.Resend:
			return fmt.Sprint(o.Verb, o.Seat, o.Card)
		case order.Allow, order.Watcher, order.Ask, order.Add, order.Subscribe, order.Remove, order.InvitePeople, order.Uninvite:
			return o.String()
		}
		return string(o.Verb)
	}
	a.Planned, b.Planned = false, false
	return a != b && !a.Is(order.Talks|order.Tells) && key(a) == key(b)
}

// hasRivals judges a plan apart from what is for now.
func hasRivals(orders order.List) bool {
	if at := slices.IndexFunc(orders, func(o order.Order) bool { return o.Planned }); at > 0 {
		return hasRivals(orders[:at]) || hasRivals(orders[at:])
	}
	return slices.ContainsFunc(orders, func(a order.Order) bool {
		return slices.ContainsFunc(orders, func(b order.Order) bool { return areRivals(a, b) })
	})
}
