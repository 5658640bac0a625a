package role

import (
	"slices"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/table"
	"casefile/internal/work"
	"casefile/parser"
)

// League is anyone in a league, with all the parts that they have in it.
type League struct {
	unit   *work.Unit
	League *league.League
	member *league.Member
}

// LeagueOf is a person's place in a league, if they have one.
func LeagueOf(u *work.Unit, l *league.League, p *people.Person) (League, bool) {
	member := l.Member(p)
	return League{unit: u, League: l, member: member}, member != nil
}

func (r League) Topic() question.Topic      { return r.League.Topic() }
func (r League) Parts() order.Role          { return r.League.Roles(r.member.Person) }
func (r League) Member() *people.Member     { return &r.member.Member }
func (r League) Stopped() bool              { return r.League.Stopped(r.member) }
func (r League) AwaitsAnswer() bool         { return r.AsksYesOrNo() }
func (r League) AsksYesOrNo() bool          { return r.League.IsInvited(r.member.Person) }
func (r League) Answer(answer table.Answer) { r.League.Answer(r.member.Person, answer) }

func (r League) Mates() []*people.Person {
	if team := r.League.TeamOf(r.member.Person); team != nil {
		return team.Members
	}
	return nil
}

func (r League) Describe(s *parser.Situation) *game.Box {
	s.League = r.League.ForReader(r.member.Person)
	for _, person := range s.League.People {
		s.Names = append(s.Names, person.Name)
	}
	for _, team := range s.League.Teams {
		s.Names = append(s.Names, team.Name)
	}
	return r.League.Box
}

// Doubt keeps "No! So close." about the last game from declining the next.
func (r League) Doubt(mail table.Mail) error {
	if mail.Orders.Any(order.OfInvitation) && mail.Seen != r.League.Rounds {
		return ErrStale
	}
	return nil
}

func (r League) Stands(q *question.Question) bool {
	return !q.Orders.Any(order.OfInvitation) || q.Topic.Seen == r.League.Rounds
}

func (r League) Obey(mail table.Mail, _ *table.Answer) (table.Effect, error) {
	if err := r.League.Obey(mail); err != nil {
		return table.Nothing, err
	}
	return table.Aside, r.unit.Ledger().Invite(r.member.Address, r.League.Outcome().Enrolled...)
}

func (r League) Audiences() order.List { return organisersAudience(r) }

// mayWithdraw reports whether a no that answers no question would give up a seat in a league's game.
func (h Held) mayWithdraw() bool {
	r, inLeague := h.Role.(League)
	return inLeague && r.League.MayWithdraw(r.member.Person)
}

// seenInGame lets a letter of the game that has been dealt stand for its league's. For any other it is -1.
func (s Sender) seenInGame(h Held) int {
	if r, inLeague := h.Role.(League); inLeague && r.League.Table != nil && slices.ContainsFunc(s.Roles, func(other Held) bool {
		return other.Seen >= 0 && other.Topic().IsGame() && other.Topic().ID == r.League.Game
	}) {
		return r.League.Rounds
	}
	return -1
}

// unlessWithdrawn has the league answer a mail that has ended its sender's seat.
func (s Sender) unlessWithdrawn(by Role) Role {
	if seat, seated := by.(Seat); seated && slices.Contains(seat.Table.Outcome().Withdrawn, seat.member) {
		return s.Roles[slices.IndexFunc(s.Roles, func(r Held) bool { return r.Parts().Has(order.Member) })].Role
	}
	return by
}

// Organiser is who takes the chat of somebody with no seat: their league's keeper, or
// the starter of their open invitation. It is nil if nobody does.
func Organiser(r Role) Role {
	switch r := r.(type) {
	case League:
		if keeper, _ := LeagueOf(r.unit, r.League, r.League.Keeper); keeper.member != r.member {
			return keeper
		}
	case Guest:
		if starter := (Guest{unit: r.unit, Invitation: r.Invitation, Guest: r.Invitation.Starter()}); r.AsksToPlay() && !starter.Stopped() {
			return starter
		}
	}
	return nil
}

func organisersAudience(r Role) order.List {
	if Organiser(r) == nil {
		return nil
	}
	return order.Of(order.ToHost)
}
