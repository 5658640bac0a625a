package league

import (
	"fmt"
	"slices"
	"strings"

	"casefile/internal/table"
	"casefile/internal/token"
)

// A team that was given no name has its first member's, which must not outlast their use of it.

// Rename gives a person the name that they have asked for, and with them any team that is named after them.
func (l *League) Rename(person *Person, name string) {
	team := l.namedAfter(person)
	if person.Name = name; team != nil {
		l.renameTeam(team, name)
	}
}

func (l *State) namedAfter(person *Person) *Team {
	if team := l.teamOf(person.Address); team != nil && strings.EqualFold(team.Name, table.NameOf(person.Mailbox())) {
		return team
	}
	return nil
}

// passNameOn names a team after another member, if it is named after one who is leaving.
func (l *League) passNameOn(leaver *Person) {
	if team := l.namedAfter(leaver); team != nil && len(team.Members) > 1 {
		l.renameTeam(team, table.NameOf(l.Person(without(team.Members, []string{leaver.Address})[0]).Mailbox()))
	}
}

// renameTeam moves a team's record too. It adds a number to a name that another team has, or has had.
func (l *League) renameTeam(team *Team, wanted string) {
	name := wanted
	isTaken := func() bool {
		return standingOf(l.Record, name) >= 0 || slices.ContainsFunc(l.Teams, func(t *Team) bool { return strings.EqualFold(t.Name, name) })
	}
	for n := 2; !strings.EqualFold(name, team.Name) && isTaken(); n++ {
		name = fmt.Sprintf("%s %d", wanted, n)
	}
	if i := standingOf(l.Record, team.Name); i >= 0 {
		l.Record[i].Team = name
	}
	l.outcome.Renamed, team.Name = append(l.outcome.Renamed, Renaming{team.Name, name}), name
}

// Forget erases what is kept of somebody who has left, or who is in a closed
// league, which nobody can leave. It reports whether there was anything.
func (l *State) Forget(address string) bool {
	_, listed := l.Listed[l.digest(address)]
	person := l.Person(address)
	if person != nil && l.Phase != Closed {
		return false
	}
	if delete(l.Listed, l.digest(address)); person != nil {
		if team := l.namedAfter(person); team != nil {
			team.Name = "somebody"
		}
		l.readdress(address, token.NewID()+"@forgotten.invalid")
		person.Name, person.Token, person.Stopped = "somebody", token.New(), true
	}
	return listed || person != nil
}
