package league

import (
	"slices"

	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/mailer"
)

// RefuseMove says why a person could not have another address: it plays for another team.
func (l *League) RefuseMove(p *people.Person, to string) error {
	if own, other := l.TeamOf(p), l.teamAt(to); own != nil && other != nil && own != other {
		return reason.Reason{Kind: reason.InTeamAlready, Text: to, Name: other.Name}
	}
	return nil
}

// Moved writes to a person at their new address. If its own record, twin, was in the league too, they are now listed once.
func (l *League) Moved(p, twin *people.Person) {
	for _, link := range l.Links() {
		if *link == twin {
			*link = p
		}
	}
	kept := l.Member(p)
	l.People = slices.DeleteFunc(l.People, func(m *Member) bool {
		kept.Subscriber = kept.Subscriber || m.Person == p && m.Subscriber
		return m.Person == p && m != kept
	})
	if team := l.TeamOf(p); team != nil {
		first := slices.Index(team.Members, p) + 1
		team.Members = append(team.Members[:first], without(team.Members[first:], p)...)
	}
	l.Answer(p, table.Answer{})
}

// RefuseTeamMate says why an address could not join a member's team.
func (l *League) RefuseTeamMate(p *people.Person, address string) error {
	team := l.TeamOf(p)
	if team == nil {
		return reason.Reason{Kind: reason.NoSuchTeam, Text: p.Address}
	}
	return l.refuseNewcomers(team, mailer.Address{Email: address})
}

// refuseNewcomers goes by mailbox, or one person could be sent two hands.
func (l *League) refuseNewcomers(team *Team, newcomers ...mailer.Address) error {
	for _, who := range newcomers {
		if other := l.teamAt(who.Email); other != nil {
			return reason.Reason{Kind: reason.InTeamAlready, Text: who.Email, Name: other.Name}
		}
	}
	for _, mate := range team.Members {
		newcomers = append(slices.Clip(newcomers), mailer.Address{Email: mate.Address})
	}
	return table.CheckTeam(newcomers)
}

// AddTeamMate adds an address to a member's team, and sends it the league's letter.
func (l *League) AddTeamMate(p *people.Person, address string) error {
	if err := l.RefuseTeamMate(p, address); err != nil {
		return err
	}
	mate, err := l.enrol(mailer.Address{Email: address}, nil)
	if err != nil {
		return err
	}
	team := l.TeamOf(p)
	team.Members = append(team.Members, mate.Person)
	l.Answer(mate.Person, table.Answer{})
	return nil
}
