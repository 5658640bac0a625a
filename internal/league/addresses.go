package league

import (
	"slices"

	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/mailer"
)

// TeamName is that of an address's team, or "".
func (l *League) TeamName(address string) string {
	if team := l.teamOf(address); team != nil {
		return team.Name
	}
	return ""
}

// RefuseMove says why a person could not have another address: it plays for another team.
func (l *League) RefuseMove(from, to string) error {
	if own, other := l.teamOf(from), l.teamOf(to); own != nil && other != nil && own != other {
		return reason.Reason{Kind: reason.InTeamAlready, Text: to, Name: other.Name}
	}
	return nil
}

// Move gives a person another address, which RefuseMove has allowed, and writes to them there.
func (l *League) Move(from, to string) {
	person := l.Person(from)
	if twin := l.Person(to); twin != nil {
		person.Subscriber = person.Subscriber || twin.Subscriber
		l.People = slices.DeleteFunc(l.People, func(p *Person) bool { return p == twin })
	}
	l.readdress(from, to)
	l.Answer(to, table.Answer{})
}

func (l *State) readdress(from, to string) {
	person := l.Person(from)
	if team := l.teamOf(from); team != nil {
		team.Members = slices.DeleteFunc(team.Members, func(member string) bool { return member == to })
		team.Members[slices.Index(team.Members, from)] = to
	}
	for _, address := range []*string{&person.Address, &l.Keeper, &l.Manager} {
		if *address == from {
			*address = to
		}
	}
}

// RefuseTeamMate says why an address could not join a member's team.
func (l *League) RefuseTeamMate(member, address string) error {
	team := l.teamOf(member)
	if other := l.teamOf(address); other != nil {
		return reason.Reason{Kind: reason.InTeamAlready, Text: address, Name: other.Name}
	} else if team == nil {
		return reason.Reason{Kind: reason.NoSuchTeam, Text: member}
	}
	people := []mailer.Address{{Email: address}}
	for _, mate := range team.Members {
		people = append(people, mailer.Address{Email: mate})
	}
	return table.CheckTeam(people)
}

// AddTeamMate adds an address to a member's team, and sends it the league's letter (L9).
func (l *League) AddTeamMate(member, address string) error {
	if err := l.RefuseTeamMate(member, address); err != nil {
		return err
	}
	if _, err := l.enrol(mailer.Address{Email: address}, nil); err != nil {
		return err
	}
	team := l.teamOf(member)
	team.Members = append(team.Members, address)
	l.Answer(address, table.Answer{})
	return nil
}
