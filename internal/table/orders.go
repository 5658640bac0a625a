package table

import (
	"slices"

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
	answer.Status, answer.Log, answer.Help = m.has(game.Status), m.has(game.Log), m.has(game.Help)
	return answer
}

func (m Mail) has(verbs ...game.Verb) bool {
	return slices.ContainsFunc(m.Reading.Orders, func(o game.Order) bool { return slices.Contains(verbs, o.Verb) })
}

// asksOnly reports whether an order wants only an answer.
func asksOnly(order game.Order) bool {
	return order.Verb == game.Status || order.Verb == game.Log || order.Verb == game.Help
}

// anyTime reports whether an old token serves for an order.
func anyTime(order game.Order) bool {
	return asksOnly(order) || slices.Contains([]game.Verb{game.Notebook, game.Say, game.Team, game.Updates,
		game.Away, game.Back, game.Timezone, game.Resign, game.Stop}, order.Verb)
}

// Receive handles a mail from a member of a seat: all of its orders, or none (C14).
func (t *Table) Receive(mail Mail) Effect {
	seat, member := t.Member(mail.From)
	answer := mail.Answer()
	effect := Nothing
	if !answer.Refused() {
		effect = t.obey(seat, member, mail, &answer)
	}
	if effect != Nothing {
		answer.Played = slices.DeleteFunc(slices.Clone(mail.Reading.Orders), asksOnly)
	}
	// Team-mates hear of all that is done in the seat's name.
	if effect == Progress || effect == Aside && mail.has(game.Say, game.Team, game.Autoshow) {
		for _, mate := range seat.Members {
			t.answers[mate.Address] = letter.Answer{By: nameOf(member), Played: answer.Played}
		}
	}
	t.answers[member.Address] = answer
	return effect
}

func (t *Table) obey(seat *store.Seat, member *store.Member, mail Mail, answer *letter.Answer) Effect {
	errand := t.sort(seat, mail)
	if errand.err != nil {
		answer.Trouble, answer.Detail = letter.Impossible, errand.err.Error()
		return Nothing
	}
	if !errand.current && !t.wasOver && slices.ContainsFunc(errand.moves, func(o game.Order) bool { return !anyTime(o) }) {
		answer.Trouble = letter.Stale
		return Nothing
	}
	effect := Nothing
	if len(errand.moves) > 0 {
		if answer.Refusal = t.Play.Play(seat.Number, nameOf(member), errand.moves...); answer.Refusal != nil {
			return Nothing
		}
		acted := slices.ContainsFunc(errand.moves, func(o game.Order) bool { return !anyTime(o) && o.Verb != game.Autoshow })
		t.settle(acted)
		effect = Aside
		if t.reasked {
			effect = Progress
		}
	}
	for _, order := range errand.settings {
		member.UpdatesAll = order.On
		effect = max(effect, Aside)
	}
	if errand.knock != nil {
		effect = max(effect, t.answerKnock(seat, member, errand.knock, errand.welcome))
	}
	return effect
}

// errand is a mail's orders, sorted by who carries them out.
type errand struct {
	current  bool // the mail has the seat's current token
	moves    []game.Order
	settings []game.Order
	knock    *store.Knock // that the mail answers
	welcome  bool
	err      error
}

func (t *Table) sort(seat *store.Seat, mail Mail) errand {
	about := t.knockByToken(mail.Token)
	e := errand{current: mail.Token == seat.Token || about != nil && about.SeatToken == seat.Token}
	for _, order := range mail.Reading.Orders {
		switch {
		case asksOnly(order):
		case order.Verb == game.Updates:
			e.settings = append(e.settings, order)
		// In reply to "is this address yours?", a yes must not confirm an accusation.
		case order.Verb == game.Allow, about != nil && (order.Verb == game.Yes || order.Verb == game.No):
			e.welcome = order.Verb != game.No
			e.knock, e.err = t.knockMeant(seat, about, e.current)
		default:
			e.moves = append(e.moves, order)
		}
	}
	return e
}

// Tell sends a member their current letter, with an answer that plays nothing.
func (t *Table) Tell(address string, answer letter.Answer) { t.answers[address] = answer }
