package parser

import (
	"slices"
	"strings"

	"casefile/game"
)

// mostProblems is as many as one letter can usefully explain.
const mostProblems = 5

// finding is an order, and the sentence that gave it.
type finding struct {
	order game.Order
	text  string
}

// findings is what a mail has given so far.
type findings struct {
	orders   []finding
	problems []Problem
	hints    []Problem
}

func (f *findings) add(c clause, text string) {
	switch c.kind {
	case order:
		f.orders = append(f.orders, finding{order: c.order, text: text})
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
	var orders []game.Order
	for _, next := range f.orders {
		o := next.order
		from := 0 // a plan is a turn of its own
		if at := planStart(orders); slices.Contains(turnVerbs, o.Verb) && (o.Planned || at < len(orders)) {
			from = at
		}
		rival := slices.IndexFunc(orders[from:], func(earlier game.Order) bool { return rivals(earlier, o) })
		switch {
		case rival < 0:
			orders = append(orders, o)
		case !sameOrders(unplanned(orders[from+rival:][:1]), unplanned([]game.Order{o})):
			f.ask(Problem{Reason: Ambiguous, Verb: o.Verb, Choices: canonical([]game.Order{orders[from+rival], o})}, next.text)
		}
	}
	for _, next := range f.orders {
		if verb := next.order.Verb; (verb == game.Resign || verb == game.Stop) && len(orders) > 1 { // D4
			f.ask(Problem{Reason: Unclear, Verb: verb}, next.text)
		}
	}
	switch {
	case len(f.problems) > 0:
		return Reading{Problems: f.problems}
	case len(orders) == 0:
		return Reading{Problems: f.hints}
	}
	return Reading{Orders: orders}
}

// exclusive are the groups of verbs of which a mail can mean only one order.
var exclusive = [][]game.Verb{
	{game.Move, game.Toward, game.Sail}, {game.Passage}, {game.Enter}, {game.Roll}, {game.Suggest}, {game.Accuse}, {game.End},
	{game.Show, game.Pass}, {game.Yes, game.No}, {game.Character}, {game.Stop}, {game.Resign},
	{game.Status}, {game.Help}, {game.Log}, {game.Notebook}, {game.Back}, {game.Undo},
	{game.ShowFirst}, {game.Nudge}, {game.Pace}, {game.Copies}, {game.CallMe}, {game.NewAddress}, {game.ShowRecord},
	{game.NewGame}, {game.NameGame}, {game.AddBots}, {game.PickVariant}, {game.Cancel}, {game.Remind}, {game.Standings},
}

func rivals(a, b game.Order) bool {
	if (a.Verb == game.Yes || a.Verb == game.No) && !strings.EqualFold(a.Text, b.Text) { // the keeper answers for two teams
		return false
	}
	return slices.ContainsFunc(exclusive, func(group []game.Verb) bool {
		return slices.Contains(group, a.Verb) && slices.Contains(group, b.Verb)
	})
}
