package role

import (
	"context"
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/work"
	"casefile/parser"
)

// Host is the host of a game.
type Host struct {
	plain
	Table *table.Table
}

func (r Host) Topic() question.Topic      { return r.Table.Topic(question.Host, 0) }
func (r Host) Parts() order.Role          { return order.Host }
func (r Host) Member() *people.Member     { return &people.Member{Person: r.Table.Host} }
func (r Host) Audiences() order.List      { return r.Table.HostsAudiences() }
func (r Host) Answer(answer table.Answer) { r.Table.TellHost(answer) }

// Describe lets the host name a seat by an address too. A player may not, or they could test whose an address is.
func (r Host) Describe(s *parser.Situation) *game.Box {
	box := describeTable(r.Table, s)
	s.Public = r.Table.Play.PublicView()
	for _, seat := range r.Table.Seats {
		for _, member := range seat.Members {
			s.Seats[member.Address] = seat.Number
		}
	}
	return box
}

func (r Host) Doubt(mail table.Mail) error {
	switch {
	case slices.ContainsFunc(mail.Own, func(o order.Typed) bool { return o.Verb == order.Disqualify }):
		return reason.Reason{Kind: reason.PutsOut}
	case mail.Orders.Has(order.For, order.Skip) && r.Table.IsHeldUp(mail):
		return reason.Reason{Kind: reason.HeldUp}
	}
	return nil
}

func (r Host) Stands(q *question.Question) bool {
	return !q.Orders.Has(order.For, order.Skip) || !r.Table.HasPlayedSince(q.Topic.Seen)
}

func (r Host) Obey(mail table.Mail, answer *table.Answer) (table.Effect, error) {
	if mail.Orders.Has(order.For) {
		return table.Progress, r.Table.EnterByMail(mail.Orders, answer)
	}
	for _, o := range mail.Own {
		if err := r.Table.Do(o); err != nil {
			return table.Nothing, err
		}
	}
	return table.Progress, nil
}

// Command carries out a host's action that was given at the command line. It returns
// the id of the game that results, which is a new one after a rematch.
func Command(ctx context.Context, runner *work.Runner, id string, o order.Order) (result string, err error) {
	err = runner.Transact(ctx, func(u *work.Unit) error {
		t, err := u.Table(id)
		if err != nil {
			return err
		}
		s := Sender{Unit: u, Person: t.Host, Roles: []Held{{Role: Host{Table: t}, Own: true}}}
		steps, err := s.steps(order.List{o})
		if err != nil {
			return err
		}
		by, _, err := s.carryOut(steps[0], &table.Answer{})
		result = by.Topic().ID
		return err
	})
	return result, err
}

// Entry is some orders of a seat's turn, which the host enters at the command line or on the console.
type Entry struct {
	Seat   game.Seat
	Orders order.List
	// Seen is how long the public log was when the orders were chosen, or 0 if they are for the game as it stands.
	// Any play since then refuses them, so that a button pressed twice plays once.
	Seen int
}

// Enter plays an entry, and queues the letters that follow. A refusal is a reason.Reason or a *game.Refusal, and holds no secret.
func Enter(ctx context.Context, runner *work.Runner, id string, entry Entry) error {
	return runner.Transact(ctx, func(u *work.Unit) error {
		t, err := u.Table(id)
		if err != nil {
			return err
		}
		if log := t.Play.PublicView().Log; entry.Seen > 0 && slices.ContainsFunc(log[min(entry.Seen, len(log)):], func(e game.Entry) bool { return table.IsPlay(e.Fact) }) {
			return reason.Reason{Kind: reason.PlayMovedOn}
		}
		return t.Enter(entry.Seat, entry.Orders)
	})
}
