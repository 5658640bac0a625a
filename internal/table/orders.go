package table

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/store"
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
}

// Answer begins the answer to a mail, and refuses one that gives no clear orders.
func (m Mail) Answer() letter.Answer {
	orders, problems := m.Reading.Orders, m.Reading.Problems
	answer := letter.Answer{Direct: true, InReplyTo: m.MessageID, Orders: len(orders) + len(problems)}
	for _, problem := range problems {
		answer.Problems = append(answer.Problems, problem.String())
	}
	if answer.Orders == 0 {
		answer.Trouble = letter.NoOrder
	}
	answer.Status, answer.Log = m.Has(game.Status), m.Has(game.Log)
	answer.Help, answer.Notebook = m.Has(game.Help), m.Has(game.Notebook)
	return answer
}

// Has reports whether the mail gives an order with any of the verbs.
func (m Mail) Has(verbs ...game.Verb) bool {
	return slices.ContainsFunc(m.Reading.Orders, func(o game.Order) bool { return slices.Contains(verbs, o.Verb) })
}

// Actions is the orders that want more than an answer.
func (m Mail) Actions() []game.Order {
	return slices.DeleteFunc(slices.Clone(m.Reading.Orders), func(o game.Order) bool {
		return o.Verb == game.Status || o.Verb == game.Log || o.Verb == game.Help || o.Verb == game.Notebook
	})
}

// IsForTurn reports whether the mail gives a turn's order.
func (m Mail) IsForTurn() bool {
	return m.Has(game.Move, game.Toward, game.Passage, game.Enter, game.Roll, game.Sail, game.Suggest, game.Accuse, game.End)
}

// isTalk reports whether an order that the game plays can use an old token.
func isTalk(order game.Order) bool { return order.Verb == game.Say || order.Verb == game.Team }

// Receive handles a mail from a member of a seat: all of its orders, or none (C14).
func (t *Table) Receive(mail Mail) (effect Effect, taken bool) {
	seat, member := t.Member(mail.From)
	if member.Stopped && !mail.Has(game.Back) {
		return Nothing, false
	}
	answer := mail.Answer()
	if !answer.Refused() {
		effect = t.obey(seat, member, mail, &answer)
		t.advance()
	}
	if !answer.Refused() {
		answer.Played = mail.Actions()
	}
	// Team-mates hear of all that is done in the seat's name.
	if effect == Progress || effect == Aside && mail.Has(game.Say, game.Team, game.Autoshow) {
		for _, mate := range seat.Members {
			t.answers[mate.Address] = letter.Answer{By: nameOf(member), Played: answer.Played}
		}
	}
	t.answers[member.Address] = answer
	return effect, !answer.Refused()
}

func (t *Table) obey(seat *store.Seat, member *store.Member, mail Mail, answer *letter.Answer) Effect {
	e, err := t.sort(seat, mail)
	if err != nil {
		answer.Trouble, answer.Detail = letter.Impossible, err.Error()
		return Nothing
	}
	effect := Nothing
	if mail.Has(game.Back) || mail.IsForTurn() { // D3: even if the order itself is stale
		effect = t.comeBack(seat, member)
	}
	if len(e.moves) > 0 {
		if !e.current && !t.wasOver && slices.ContainsFunc(e.moves, func(o game.Order) bool { return !isTalk(o) }) {
			answer.Trouble = letter.Stale
			return effect
		}
		played, refusal := t.play(seat, member, e.moves)
		if answer.Refusal = refusal; refusal != nil {
			return effect
		}
		effect = max(effect, played)
	}
	for _, change := range e.changes {
		effect = max(effect, change(member))
	}
	return effect
}

func (t *Table) play(seat *store.Seat, member *store.Member, moves []game.Order) (Effect, *game.Refusal) {
	before, clock := t.asked, t.Clock
	if refusal := t.Play.Play(seat.Number, nameOf(member), moves...); refusal != nil {
		return Nothing, refusal
	}
	acted := slices.ContainsFunc(moves, func(o game.Order) bool { return !isTalk(o) && o.Verb != game.Autoshow })
	if t.settle(acted); !acted && t.asked == before {
		return Aside, nil
	}
	if t.asked.Seat == seat.Number && t.asked.Turn == before.Turn && dithers(t.Play.View(seat.Number)) {
		t.Clock = clock
	} else {
		seat.Timeouts = 0
	}
	return Progress, nil
}

// dithers reports whether a seat has had to be asked about more than one
// accusation this turn. That earns no more time, or a turn could last for ever.
func dithers(view *game.View) bool {
	proposals := 0
	for _, entry := range slices.Backward(view.Log) {
		if entry.Turn != view.Turn.Number {
			break
		}
		if _, ok := entry.Fact.(game.Proposed); ok {
			proposals++
		}
	}
	return proposals > 1
}

func (t *Table) asks(seat *store.Seat, question game.Question) bool {
	return t.asked.Seat == seat.Number && t.asked.For == question
}

// errand is a mail's orders, sorted by who carries them out. The game may
// still refuse the moves; the changes have been checked, and cannot fail.
type errand struct {
	current bool // the mail has the seat's current token
	moves   []game.Order
	changes []func(*store.Member) Effect
}

func (t *Table) sort(seat *store.Seat, mail Mail) (errand, error) {
	about := t.knockByToken(mail.Token)
	e := errand{current: mail.Token == seat.Token || about != nil && about.SeatToken == seat.Token}
	if mail.IsForTurn() && !mail.Has(game.Back) && !t.wasOver && t.control(seat) == game.Bot {
		return e, errors.New(`you have resigned, so a bot has your seat; to take it again, reply "back"`)
	}
	for _, order := range mail.Actions() {
		var change func(*store.Member) Effect
		var err error
		switch {
		case order.Verb == game.Back, order.Verb == game.Timezone: // not the table's, or done first
			continue
		case order.Verb == game.Updates:
			change = func(member *store.Member) Effect { member.UpdatesAll = order.On; return Aside }
		case order.Verb == game.Away, order.Verb == game.Resign, order.Verb == game.Stop:
			change, err = t.leaving(seat, order, mail.Now)
		case about != nil && about.Open && (order.Verb == game.Yes || order.Verb == game.No && t.asks(seat, game.ForConfirmation)):
			// That letter may ask two things, and a wrong guess gives a hand away or spends an accusation.
			err = fmt.Errorf(`that letter asked about %s, which only the word "allow" admits; `+
				`to answer anything else, reply to this letter`, about.Address)
		case order.Verb == game.Allow, about != nil && about.Open && order.Verb == game.No:
			var knock *store.Knock
			knock, err = t.knockMeant(seat, about, e.current)
			change = func(*store.Member) Effect { return t.answerKnock(seat, knock, order.Verb != game.No) }
		default:
			e.moves = append(e.moves, order)
			continue
		}
		if err != nil {
			return e, err
		}
		e.changes = append(e.changes, change)
	}
	return e, nil
}

// Tell sends a member their current letter, with an answer that plays nothing.
func (t *Table) Tell(address string, answer letter.Answer) {
	if _, member := t.Member(address); !member.Stopped {
		t.answers[address] = answer
	}
}
