package league

import (
	"fmt"
	"slices"
	"strings"

	"casefile/internal/people"
)

// A team that was given no name has its first member's, which must not outlast their use of it.

// Renaming is for a person who is about to have another name. Any team that is named after them takes it too.
func (l *League) Renaming(p *people.Person, name string) {
	if team := l.namedAfter(l.Member(p)); team != nil {
		l.renameTeam(team, name)
	}
}

func (l *State) namedAfter(person *Member) *Team {
	if team := l.TeamOf(person.Person); team != nil && strings.EqualFold(team.Name, person.Name()) {
		return team
	}
	return nil
}

// passNameOn names a team after another member, if it is named after one who is leaving.
func (l *League) passNameOn(leaver *Member) {
	if team := l.namedAfter(leaver); team != nil && len(team.Members) > 1 {
		l.renameTeam(team, l.Member(without(team.Members, leaver.Person)[0]).Name())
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
	l.outcome.Renamed, team.Name = append(l.outcome.Renamed, Rename{team.Name, name}), name
}

// Forget erases what is kept of somebody who has left, or who is in a closed league, which
// nobody can leave. There, nobody takes their place. It reports whether there was anything.
func (l *State) Forget(p, nobody *people.Person) bool {
	_, listed := l.Listed[l.digest(p)]
	member := l.Member(p)
	if member != nil && l.Phase != Closed {
		return false
	}
	if delete(l.Listed, l.digest(p)); member == nil {
		return listed
	}
	if team := l.namedAfter(member); team != nil {
		team.Name = nobody.Chosen
	}
	member.Member = people.Member{Person: p}
	for _, link := range l.Links() {
		if *link == p {
			*link = nobody
		}
	}
	return true
}
