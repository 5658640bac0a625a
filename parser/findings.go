package parser

import (
	"slices"
	"strings"

	"casefile/internal/order"
)

// mostProblems is as many as one letter can usefully explain.
const mostProblems = 5

// finding is an order, and the sentence that gave it.
type finding struct {
	order order.Order
	text  string
}

// findings is what a mail has given so far.
type findings struct {
	orders   []finding
	problems []Problem
	hints    []Problem
	unsure   bool
}

func (f *findings) add(c clause, text string) {
	switch c.kind {
	case anOrder:
		f.orders = append(f.orders, finding{order: c.order, text: text})
		f.unsure = f.unsure || c.unsure
	case attempt, bare:
		f.ask(c.problem, text)
	case hint:
		if len(f.hints) == 0 {
			c.problem.Text = excerpt(text)
			f.hints = append(f.hints, c.problem)
		}
	case chat, courtesy:
	}
}

func (f *findings) ask(p Problem, text string) {
	if len(f.problems) == mostProblems {
		return
	}
	p.Text = excerpt(text)
	if !slices.ContainsFunc(f.problems, func(q Problem) bool { return q.String() == p.String() }) {
		f.problems = append(f.problems, p)
	}
}

// reading drops orders that were said twice, and asks about those that cannot both be meant.
func (f *findings) reading() Reading {
	var orders order.List
	for _, next := range f.orders {
		o := next.order
		from := 0 // a plan is a turn of its own
		if at := planStart(orders); slices.Contains(turnVerbs, o.Verb) && (o.Planned || at < len(orders)) {
			from = at
		}
		rival := slices.IndexFunc(orders[from:], func(earlier order.Order) bool { return rivals(earlier, o) })
		switch {
		case rival < 0:
			orders = append(orders, o)
		case !sameOrders(unplanned(orders[from+rival:][:1]), unplanned(order.List{o})):
			f.ask(Problem{Reason: Ambiguous, Verb: o.Verb, Choices: canonical(order.List{orders[from+rival], o})}, next.text)
		}
	}
	for _, next := range f.orders {
		if verb := next.order.Verb; (verb == order.Resign || verb == order.Stop) && len(orders) > 1 { // D4
			f.ask(Problem{Reason: Unclear, Verb: verb}, next.text)
		}
	}
	switch {
	case len(f.problems) > 0:
		return Reading{Problems: f.problems}
	case len(orders) == 0:
		return Reading{Problems: f.hints}
	}
	return Reading{Orders: orders, looseAccusation: f.unsure}
}

// exclusive are the groups of verbs of which a mail can mean only one order.
var exclusive = [][]order.Verb{
	{order.Move, order.Toward, order.Sail}, {order.Passage}, {order.Enter}, {order.Roll}, {order.Suggest}, {order.Accuse}, {order.End},
	{order.Show, order.Pass}, {order.Yes, order.No}, {order.Character}, {order.Stop}, {order.Resign},
	{order.Status}, {order.Help}, {order.Log}, {order.Notebook}, {order.Back}, {order.Undo},
	{order.ShowFirst}, {order.Nudge}, {order.Pace}, {order.Copies}, {order.CallMe}, {order.NewAddress}, {order.ShowRecord},
	{order.NewGame}, {order.NameGame}, {order.AddBots}, {order.PickVariant}, {order.Cancel}, {order.Remind}, {order.Standings},
}

func rivals(a, b order.Order) bool {
	if (a.Verb == order.Yes || a.Verb == order.No) && !strings.EqualFold(a.Text, b.Text) { // the keeper answers for two teams
		return false
	}
	return slices.ContainsFunc(exclusive, func(group []order.Verb) bool {
		return slices.Contains(group, a.Verb) && slices.Contains(group, b.Verb)
	})
}
