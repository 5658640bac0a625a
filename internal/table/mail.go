package table

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/parser"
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
	From      string
	MessageID string
	Token     string
	Reading   parser.Reading
	// Now is the time in the sender's zone, for reading dates.
	Now time.Time
	// Proposing goes into the answer.
	Proposing Proposing
	// PartUnused marks a mail about a draft that said more than its orders do.
	PartUnused bool
}

// With is the same mail, read as other orders.
func (m Mail) With(orders ...game.Order) Mail {
	m.Reading = parser.Reading{Orders: orders}
	return m
}

// Answer begins the answer to a mail, and refuses one that gives no clear orders.
func (m Mail) Answer() Answer {
	orders, problems := m.Reading.Orders, m.Reading.Problems
	answer := Answer{Direct: true, InReplyTo: m.MessageID, Orders: len(orders) + len(problems), Proposing: m.Proposing}
	for _, problem := range problems {
		answer.Problems = append(answer.Problems, problem.Err())
	}
	if answer.Orders == 0 {
		answer.Trouble = NoOrder
	}
	answer.Status, answer.Log = m.Has(game.Status), m.Has(game.Log)
	answer.Help, answer.Notebook, answer.Record = m.Has(game.Help), m.Has(game.Notebook), m.Has(game.ShowRecord)
	return answer
}

// Acknowledge is an answer that tells of no orders, only of proposals.
func (m Mail) Acknowledge() Answer {
	return Answer{Direct: true, InReplyTo: m.MessageID, Proposing: m.Proposing}
}

// Impossible is the answer to a mail whose orders were read, but cannot be carried out.
func (m Mail) Impossible(why error) Answer {
	answer := m.Answer()
	answer.Trouble, answer.Why = Impossible, why
	return answer
}

// Has reports whether the mail gives an order with any of the verbs.
func (m Mail) Has(verbs ...game.Verb) bool {
	return slices.ContainsFunc(m.Reading.Orders, func(o game.Order) bool { return slices.Contains(verbs, o.Verb) })
}

// Actions is the orders that want more than an answer.
func (m Mail) Actions() []game.Order {
	return slices.DeleteFunc(slices.Clone(m.Reading.Orders), func(o game.Order) bool {
		return o.Verb == game.Status || o.Verb == game.Log || o.Verb == game.Help || o.Verb == game.Notebook || o.Verb == game.ShowRecord
	})
}

// Local is the actions that are about one game or league. The others are about
// the sender or their mail, so the referee carries them out.
func (m Mail) Local() []game.Order {
	return slices.DeleteFunc(m.Actions(), func(o game.Order) bool {
		return o.Verb == game.Timezone || o.Verb == game.Stop || o.Verb == game.Back || o.Verb == game.Undo || o.Verb == game.NewAddress ||
			o.Verb == game.Watcher || o.Verb == game.CallMe
	})
}

// AnswersQuestion reports whether the mail answers a turn, a poll, a confirmation or an invitation.
func (m Mail) AnswersQuestion() bool {
	return m.IsForTurn() || m.Has(game.Show, game.Pass, game.Yes, game.No, game.Character)
}

// IsForTurn reports whether the mail gives a turn's order.
func (m Mail) IsForTurn() bool { return slices.ContainsFunc(m.Reading.Orders, IsTurnOrder) }

// IsTurnOrder reports whether an order is part of a turn.
func IsTurnOrder(order game.Order) bool {
	switch order.Verb {
	case game.Move, game.Toward, game.Passage, game.Enter, game.Roll, game.Sail, game.Suggest, game.Accuse, game.End, game.Wait:
		return true
	}
	return false
}

// IsPlanned reports whether the mail has the word "plan".
func (m Mail) IsPlanned() bool {
	return slices.ContainsFunc(m.Reading.Orders, func(o game.Order) bool { return o.Planned })
}
