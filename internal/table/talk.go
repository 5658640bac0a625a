package table

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/reason"
)

// talkAfterwards is how long a seat can still talk once its game is over.
const talkAfterwards = 7 * 24 * time.Hour

// Message is private talk between a seat and the host. It is no event of
// the game, so it is in nobody's log: only the letter that brings it has it.
type Message struct {
	Seat game.Seat
	// From names the member who wrote to the host. It is "" when the host wrote to the seat.
	// With no Seat, they wrote to a league's keeper or an invitation's starter.
	From string
	Text string
}

// Chat is a mail with words in it but no order, which is no error.
type Chat struct {
	// Audiences are those to whom they could be passed on.
	Audiences order.List
	// YesIsTaken says that a yes or a no in reply would answer some other question than the offer to pass them on.
	YesIsTaken bool
	// Organiser names the one audience, if that is a league's keeper or an invitation's starter.
	Organiser string
	// Passed says that the organiser has now been sent the words.
	Passed bool
}

// AudiencesOf lists those whom a member can talk to now, as orders that lack only their words.
func (t *Table) AudiencesOf(p *people.Person) order.List {
	seat, _ := t.Member(p)
	return slices.DeleteFunc(order.Of(order.Say, order.Team, order.ToHost), func(o order.Order) bool {
		return o.Verb == order.Team && len(seat.Reachable()) < 2 || t.refuseTalk(p, o.Verb) != nil
	})
}

// HostsAudiences lists those whom the host can talk to.
func (t *Table) HostsAudiences() order.List {
	audiences := order.Of(order.Announce)
	for _, seat := range t.Seats {
		if slices.ContainsFunc(seat.Reachable(), func(m *Member) bool { return m.Person != t.Host }) {
			audiences = append(audiences, order.Order{Verb: order.Tell, Seat: seat.Number})
		}
	}
	return audiences
}

// IsClosed reports whether the game ended too long ago for any more talk.
func (t *Table) IsClosed() bool { return t.wasOver && t.Now.After(t.EndedAt.Add(talkAfterwards)) }

func (t *Table) refuseTalk(from *people.Person, verb order.Verb) error {
	switch {
	case t.IsClosed():
		return reason.Reason{Kind: reason.TalkClosed}
	case verb == order.ToHost && from == t.Host:
		return reason.Reason{Kind: reason.YouAreHost}
	}
	return nil
}

// talk passes a member's words on.
func (t *Table) talk(seat *Seat, member *Member, o order.Order) {
	switch o.Verb {
	case order.Say:
		t.Play.Say(seat.Number, o.Text)
	case order.Team:
		t.Play.Confer(seat.Number, member.Name(), o.Text)
	default:
		t.outcome.Messages = append(t.outcome.Messages, Message{seat.Number, member.Name(), o.Text})
	}
}

// tell sends the host's words to one seat.
func (t *Table) tell(seat *Seat, text string) error {
	if len(seat.Reachable()) == 0 {
		return reason.Reason{Kind: reason.NoAddress, Seat: seat.Number}
	}
	t.outcome.Messages = append(t.outcome.Messages, Message{Seat: seat.Number, Text: text})
	return nil
}
