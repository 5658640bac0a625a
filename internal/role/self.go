package role

import (
	"errors"
	"slices"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/work"
	"casefile/parser"
)

// Self is a person in a letter that is about them, and no one game or league.
type Self struct {
	plain
	Unit   *work.Unit
	Person *people.Person
	About  notice.Personal
}

func (r Self) Topic() question.Topic                { return question.Topic{} }
func (r Self) Parts() order.Role                    { return order.Somebody }
func (r Self) Member() *people.Member               { return &people.Member{Person: r.Person} }
func (r Self) Describe(*parser.Situation) *game.Box { return nil }
func (r Self) Answer(answer table.Answer)           { r.Unit.Post(notice.ToPerson(r.Person, r.About, answer)) }

func (r Self) Obey(table.Mail, *table.Answer) (table.Effect, error) {
	return table.Nothing, reason.Reason{Kind: reason.NothingAsked}
}

// refusePersonal says why an order that is the person's own cannot be carried out. A new address is judged by trying.
func (s Sender) refusePersonal(o order.Typed, all order.List) error {
	switch o.Verb {
	case order.CallMe:
		return s.RefuseName(o.Text)
	case order.NewAddress:
		if len(all) > 1 {
			return reason.Reason{Kind: reason.MoveNotAlone}
		}
	case order.Stop:
		parts, err := s.Parts()
		if err == nil && parts.Has(offices) && !parts.Has(order.Seated) {
			return reason.Reason{Kind: reason.OfficerCannotStop}
		}
		return err
	case order.Away:
		games, err := s.Tx.RunningGamesOf(s.Person)
		if seat, seated := s.Seat(); seated && err == nil && (games == nil || slices.Equal(games, []string{seat.Table.ID})) {
			return seat.Table.RefuseLeaving(seat.Seat)
		}
		return err
	}
	return nil
}

// obeyPersonal carries out such an order, in all of the person's games and leagues.
func (s Sender) obeyPersonal(o order.Typed, answer *table.Answer) (Role, error) {
	switch o.Verb {
	case order.Timezone:
		s.Person.Zone = o.Zone.String()
	case order.Language:
		s.Person.Language = o.Text
	case order.CallMe:
		return nil, s.rename(o.Text)
	case order.Away:
		return nil, s.away(o.Start, o.Until)
	case order.Back:
		return nil, s.Back()
	case order.Stop:
		return nil, s.Stop()
	case order.NewAddress:
		asked, err := AskToMove(s.Unit, s.Person, o.People[0].Email)
		answer.Question, answer.Alone = asked, true
		return Self{Unit: s.Unit, Person: s.Person}, err
	}
	return nil, nil
}

// RefuseName tries a name out below an order. The reader lets anyone at the table
// sign with it, so it must not be one that would add to their order or take it back.
func (s Sender) RefuseName(name string) error {
	if err := people.CheckName(name); err != nil {
		return err
	}
	box, roles := s.Roles[0].Describe(&parser.Situation{}), order.Player|order.Host|s.Roles[0].Parts()
	reader := s.Parser(box, roles).In(s.Language())
	signed := reader.Read(parser.Words{Text: string(order.End) + "\n" + name}, parser.Situation{})
	isCharacter := box != nil && slices.ContainsFunc(box.Cards(game.Suspect), func(c game.Card) bool { return strings.EqualFold(string(c), name) })
	if isCharacter || len(reader.Orders(name)) > 0 || signed.Doubt.Cause == reason.Withdrawn {
		return reason.Reason{Kind: reason.MisleadingName, Name: name}
	}
	return nil
}

func (s Sender) rename(name string) error {
	names, err := s.Tx.LeaguesOf(s.Person)
	leagues, err := store.LoadEach(names, err, s.League)
	for _, l := range leagues {
		l.Renaming(s.Person, name)
	}
	s.Person.Chosen = name
	return err
}

// eachSeat does something in all of the person's seats. In those that the mail is not about, only a question is worth a letter.
func (s Sender) eachSeat(do func(r Seat, here bool)) error {
	places, err := s.PlacesOf(s.Person)
	for _, t := range places.Tables {
		r, _ := SeatOf(t, s.Person)
		if s.Roles[0].Topic().ID != t.ID {
			t.SpareLetter(s.Person)
		}
		do(r, slices.ContainsFunc(s.Roles, func(held Held) bool { return held.Role == Role(r) }))
	}
	return err
}

// away holds in every seat that is the person's alone, and in the one that they wrote from.
func (s Sender) away(from, until time.Time) error {
	s.Person.AwayFrom, s.Person.AwayUntil = from, until
	return s.eachSeat(func(r Seat, _ bool) {
		if len(r.Seat.Reachable()) == 1 || s.Roles[0].Role == Role(r) {
			r.Table.Away(r.Seat, from, until)
		}
	})
}

// Back ends a stop, an absence and a silence. It ends a resignation only in a game that the mail is about.
func (s Sender) Back() error {
	err := s.eachSeat(func(r Seat, here bool) {
		if here || r.Stopped() {
			r.Table.Back(r.Seat)
		}
		if here || len(r.Seat.Reachable()) == 1 {
			r.Table.Away(r.Seat, time.Time{}, time.Time{})
		}
	})
	s.Person.AwayFrom, s.Person.AwayUntil = time.Time{}, time.Time{}
	s.Person.SetStopped(false)
	return err
}

// Stop ends all of the person's mail. Each game, league and invitation then sees to the place that is left.
func (s Sender) Stop() error {
	places, err := s.PlacesOf(s.Person)
	for _, i := range places.Invitations {
		guest, _ := GuestOf(s.Unit, i, s.Person)
		watched := guest.AsksYesOrNo() && guest.Guest.Accepted()
		if i.NoteStop(s.Person); watched {
			err = errors.Join(err, guest.tellTable())
		}
	}
	s.Person.SetStopped(true)
	for _, t := range places.Tables {
		seat, _ := t.Member(s.Person)
		t.Stopped(seat)
	}
	for _, l := range places.Leagues {
		l.NoteStop(s.Person)
	}
	s.Cause.Exempt = true
	return errors.Join(err, s.Tx.DropUnsent(s.Person.Address))
}
