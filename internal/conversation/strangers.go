package conversation

import (
	"errors"
	"fmt"
	"slices"

	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/ration"
	"casefile/internal/reason"
	"casefile/internal/role"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/work"
	"casefile/parser"
)

// stranger is an unknown address that has written with a valid token. It is never played or
// answered, but put to the token's owner or, if they cannot answer, to the host or the keeper.
type stranger struct {
	*work.Unit
	address string
}

// Stranger deals with such a mail. owner is the letter's reader, in its roles.
func Stranger(owner role.Sender, letter question.Token, address string, words parser.Words) error {
	s := stranger{owner.Unit, address}
	if moving, err := s.moves(owner, words); moving || err != nil {
		return err
	}
	if at := slices.IndexFunc(letter.Topics, func(t question.Topic) bool { return t.Seat != 0 }); at >= 0 && owner.Roles == nil {
		t, err := s.Table(letter.Topics[at].ID) // its reader has left the seat, or it was the whole seat's
		if err != nil {
			return err
		}
		return s.atSeat(t, t.Seat(letter.Topics[at].Seat))
	}
	if owner.Roles == nil {
		return nil
	}
	seat, seated := owner.Seat()
	switch r := owner.Roles[0].Role.(type) {
	case role.Seat:
		return s.atSeat(r.Table, r.Seat)
	case role.League:
		if r.Mates() != nil {
			return s.inLeague(r)
		}
	case role.Guest:
		if seated && r.Invitation.Game != "" {
			return s.atSeat(seat.Table, seat.Seat)
		} else if r.Invitation.Due.IsZero() && !r.AsksYesOrNo() {
			return nil
		}
	default:
		return nil
	}
	// There is no seat or team to add it to, so the owner is told, and may move to that address.
	allowed, err := s.Ledger().Allows(ration.Strangers, owner.Person.Address)
	if allowed && !owner.Stopped() {
		owner.Roles[0].Answer(table.Answer{}.Refusing(reason.Reason{Kind: reason.FromElsewhere, Name: address}))
	}
	return err
}

// moves starts a move for somebody who writes "address" from the new one, as they
// must if the old one is gone. It still takes the old one's yes, or the host's.
func (s stranger) moves(owner role.Sender, words parser.Words) (bool, error) {
	if owner.Roles == nil || owner.Person.Address == s.Lobby.Host { // nobody could vouch for the host
		return false, nil
	}
	reading := s.Parser(nil, order.Somebody).Read(words, parser.Situation{})
	typed, _ := reading.Orders.Typed(s.At) // a stranger is not told what is wrong
	if reading.Certainty != parser.Sure || !reading.Orders.Is(order.NewAddress) || len(typed) == 0 || typed[0].People[0].Email != s.address {
		return false, nil
	}
	if allowed, err := s.Ledger().Allows(ration.Strangers, owner.Person.Address); !allowed {
		return false, err
	}
	asked, why := role.AskToMove(s.Unit, owner.Person, s.address)
	if store.Unavailable(why) {
		return false, why
	}
	if why == nil && !owner.Stopped() { // who is not written to on a stranger's word
		role.Self{Unit: s.Unit, Person: owner.Person}.Answer(table.Answer{Question: asked, Alone: true})
	}
	return why == nil, nil
}

// whomToAsk picks the first to be asked if their mail arrives, and the officer if it does not or the stranger has written before.
func (s stranger) whomToAsk(topic question.Topic, first []*people.Person) (askFirst, askOfficer bool, err error) {
	earlier, err := s.Tx.Strangers(topic.ID)
	earlier = slices.DeleteFunc(earlier, func(q *question.Question) bool { return q.Address != s.address || q.Topic.Seat != topic.Seat })
	if err != nil || slices.ContainsFunc(earlier, func(q *question.Question) bool { return q.State == question.Refused }) {
		return false, false, err
	}
	for _, p := range first {
		bouncing, err := s.Tx.IsBouncing(p.Address)
		if err != nil {
			return false, false, err
		} else if !bouncing && len(earlier) == 0 {
			if askFirst, err = s.Ledger().Allows(ration.Strangers, first[0].Address); askFirst || err != nil {
				return askFirst, false, err
			}
			break
		}
	}
	where := fmt.Sprint(topic.ID, " ", topic.Seat)
	if askOfficer, err = s.Ledger().Allows(ration.Escalations, where+" "+s.address); askOfficer {
		askOfficer, err = s.Ledger().Allows(ration.Strangers, where)
	}
	return false, askOfficer, err
}

func (s stranger) question(topic question.Topic, asked, about *people.Person, welcome order.Order) table.Answer {
	welcome.Text = s.address
	q := question.New(question.Stranger, topic, asked, question.Content{Orders: order.List{welcome}}, s.At)
	q.About, q.Address = about, s.address
	return table.Answer{Question: q, Alone: topic.Role != question.Seat}
}

func (s stranger) atSeat(t *table.Table, seat *table.Seat) error {
	if !t.CouldAllow(seat, s.address) {
		return nil
	}
	var members []*people.Person
	for _, member := range seat.Reachable() {
		members = append(members, member.Person)
	}
	askSeat, askHost, err := s.whomToAsk(t.Topic(question.Seat, seat.Number), members)
	if askSeat {
		t.TellSeat(seat, s.question(t.Topic(question.Seat, seat.Number), nil, nil, order.Order{Verb: order.Allow}))
	} else if askHost {
		// It gives neither the words nor the token of that mail, since the host may be playing (C13).
		verb := map[bool]order.Verb{true: order.Replace, false: order.Allow}[members == nil]
		t.TellHost(s.question(t.Topic(question.Host, seat.Number), t.Host, nil, order.Order{Verb: verb, Seat: seat.Number}))
	}
	return err
}

func (s stranger) inLeague(r role.League) error {
	l, p := r.League, r.Member().Person
	if mayJoin := l.RefuseTeamMate(p, s.address) == nil; !mayJoin {
		return nil
	}
	askMember, askKeeper, err := s.whomToAsk(l.Topic(), slices.DeleteFunc([]*people.Person{p}, func(*people.Person) bool { return r.Stopped() }))
	if reader := map[bool]*people.Person{true: p, false: l.Keeper}[askMember]; askMember || askKeeper {
		l.Answer(reader, s.question(l.Topic(), reader, p, order.Order{Verb: order.Allow}))
	}
	return err
}

// AskHostInstead is for a member whose mail has failed, and may have held a question about an unknown address.
func AskHostInstead(u *work.Unit, t *table.Table, failed *people.Person) error {
	seat, _ := t.Member(failed)
	asked, err := u.Tx.Strangers(t.ID)
	for _, q := range asked {
		if seat != nil && q.IsOpen() && q.Topic.Role == question.Seat && q.Topic.Seat == seat.Number {
			err = errors.Join(err, stranger{u, q.Address}.atSeat(t, seat))
		}
	}
	if answer := t.Outcome().HostAnswer; answer != nil {
		answer.Alone = false // the letter tells of the failure too
	}
	return err
}

// answerStranger takes "allow", and a reply to a question about an unknown address. No other word lets one in.
func (e *Exchange) answerStranger() (answered bool, err error) {
	q, best := e.asked, e.Best()
	bare := slices.Index(best, order.Order{Verb: order.Allow})
	if !q.Is(question.Stranger) {
		if bare < 0 {
			return false, nil
		} else if q, err = e.onlyStranger(); q == nil {
			return true, e.refuseAllow(err)
		}
	}
	switch {
	case bare < 0 && (!e.saysYesOrNo() || !q.IsOpen()):
		return false, nil
	case !q.IsOpen() || e.roleOf(q) < 0:
		return true, e.refuseAllow(reason.Reason{Kind: reason.NobodyToAllow})
	case e.Disowned && !e.Letter.Doubted:
		e.askAgain(q, reason.Reason{Kind: reason.Disowned})
	case bare < 0 && best.Is(order.No):
		q.Close(question.Refused)
		e.Effect = table.Aside
		e.reply(e.Roles[0].Role, table.Answer{Step: &table.Step{Name: "refused", To: q.Address}})
	case bare < 0 || e.Certainty != parser.Sure:
		e.askAgain(q, reason.Reason{Kind: reason.OnlyAllowAdmits, Name: q.Address})
	default:
		return true, e.admit(q, slices.Replace(slices.Clone(best), bare, bare+1, q.Orders...))
	}
	return true, nil
}

// admit carries out a mail whose "allow" has been given its address.
func (e *Exchange) admit(q *question.Question, orders order.List) error {
	at := e.roleOf(q)
	e.Roles[0], e.Roles[at] = e.Roles[at], e.Roles[0]
	e.Roles[0].Own, e.Vouched, e.Disowned = true, q.About, false
	err := e.act(orders.Without(order.Yes))
	all, listErr := e.Tx.Strangers(q.Topic.ID)
	for _, other := range all {
		if other.Address == q.Address && e.answer.Played != nil {
			other.Close(question.Agreed)
		}
	}
	return errors.Join(err, listErr)
}

func (e *Exchange) refuseAllow(why error) error {
	if store.Unavailable(why) {
		return why
	}
	e.reply(e.Roles[0].Role, table.Answer{Orders: 1}.Refusing(why))
	return nil
}

// onlyStranger finds the address that an "allow" in reply to some other letter is about, or says why it cannot.
func (e *Exchange) onlyStranger() (only *question.Question, err error) {
	for _, r := range e.Roles {
		all, err := e.Tx.Strangers(r.Topic().ID)
		if err != nil {
			return nil, err
		}
		for _, q := range all {
			if !q.IsOpen() || q.Topic.Role != r.Topic().Role || q.Asked != e.Person && (q.Asked != nil || q.Topic.Seat != r.Topic().Seat) {
				continue
			}
			if only != nil && only.Address != q.Address || r.Seen < q.Topic.Seen { // an older letter's "allow" may be for another
				return nil, reason.Reason{Kind: reason.AllowWhichAddress}
			}
			only = q
		}
	}
	if only == nil {
		return nil, reason.Reason{Kind: reason.NobodyToAllow}
	}
	return only, nil
}
