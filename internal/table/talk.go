package table

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/parser"
)

// talkAfterwards is how long a seat can still talk once its game is over (T5).
const talkAfterwards = 7 * 24 * time.Hour

// Message is private talk between a seat and the host (T5). It is no event of
// the game, so it is in nobody's log: only the letter that brings it has it.
type Message struct {
	Seat game.Seat
	// From names the member who wrote to the host. It is "" when the host wrote to the seat.
	// With no Seat, they wrote to a league's keeper or an invitation's starter.
	From string
	Text string
}

// Chat is a mail with words in it but no order, which is no error (T5).
type Chat struct {
	// Words are offered to each of the Audiences, as an order that lacks only its Text.
	Words     string
	Audiences []game.Order
	// Token is the offer's own, and counts as StandsFor in all else. With no audience there is none.
	Token, StandsFor string
	// YesIsTaken says that a yes or a no in reply would answer some other question.
	YesIsTaken bool
	// Organiser names the one audience, if that is a league's keeper or an invitation's starter.
	Organiser string
	// Passed says that the organiser has now been sent the words.
	Passed bool
}

// IsTalk reports whether an order passes somebody's words on.
func IsTalk(order game.Order) bool {
	return isTalk(order) || order.Verb == game.ToHost || order.Verb == game.Tell || order.Verb == game.Announce
}

// AudiencesOf lists those whom a member can talk to now.
func (t *Table) AudiencesOf(address string) []game.Order {
	seat, _ := t.Member(address)
	return slices.DeleteFunc([]game.Order{{Verb: game.Say}, {Verb: game.Team}, {Verb: game.ToHost}}, func(o game.Order) bool {
		return o.Verb == game.Team && len(reachable(seat)) < 2 || t.refuseTalk(address, o) != nil
	})
}

// HostsAudiences lists those whom the host can talk to.
func (t *Table) HostsAudiences() []game.Order {
	audiences := []game.Order{{Verb: game.Announce}}
	for _, seat := range t.Seats {
		if slices.ContainsFunc(reachable(seat), func(m *Member) bool { return m.Address != t.Host }) {
			audiences = append(audiences, game.Order{Verb: game.Tell, Seat: seat.Number})
		}
	}
	return audiences
}

// isPosted reports whether talk is mailed at once, and does not wait in the thread for a letter.
func (t *Table) isPosted(order game.Order) bool {
	return order.Verb == game.ToHost || isTalk(order) && t.wasOver
}

func (t *Table) refuseTalk(from string, order game.Order) error {
	switch {
	case !t.isPosted(order):
	case t.wasOver && t.now.After(t.EndedAt.Add(talkAfterwards)):
		return reason.Reason{Kind: reason.TalkClosed}
	case order.Verb == game.ToHost && from == t.Host:
		return reason.Reason{Kind: reason.YouAreHost}
	}
	return nil
}

// posting checks talk that is mailed at once.
func (t *Table) posting(seat *Seat, from string, order game.Order) (func(*Member) Effect, error) {
	return func(member *Member) Effect {
		if order.Verb == game.ToHost {
			t.outcome.Messages = append(t.outcome.Messages, Message{seat.Number, nameOf(member), order.Text})
		} else {
			t.Play.Talk(seat.Number, nameOf(member), order)
		}
		return Aside
	}, t.refuseTalk(from, order)
}

// tell sends the host's words to one seat.
func (t *Table) tell(seat *Seat, text string) error {
	if length := utf8.RuneCountInString(strings.TrimSpace(text)); length == 0 || length > parser.MaxTalk {
		return reason.Reason{Kind: reason.MessageLength, Count: length, Limit: parser.MaxTalk}
	}
	if len(reachable(seat)) == 0 {
		return reason.Reason{Kind: reason.NoAddress, Seat: seat.Number}
	}
	t.outcome.Messages = append(t.outcome.Messages, Message{Seat: seat.Number, Text: text})
	return nil
}
