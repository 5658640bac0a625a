package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"casefile/game"
	"casefile/mailer"
)

const (
	mostMembers = 20
	longestName = 80
)

// loader gathers rows in the standard columns into teams.
type loader struct {
	theme       game.Theme
	teams       []*draft
	subscribers draft
	listed      map[string]listing // by email
	unaddressed []absentee
	notes       []string
}

// draft is a team, or the subscribers, and the first row that names it.
type draft struct {
	Team
	first row
}

// listing is an address's place in the roster.
type listing struct {
	at    position
	team  *draft
	index int // among its members
}

// absentee is somebody who is named with no address.
type absentee struct {
	name string
	at   position
	team *draft
}

func (l *loader) note(at position, format string, args ...any) {
	l.notes = append(l.notes, at.String()+": "+fmt.Sprintf(format, args...))
}

func (l *loader) add(r row) error {
	if r.role == subscriber || r.role == former || r.people == nil && r.team() == "" {
		return l.enrol(r, &l.subscribers)
	}
	if r.role == waiting && r.number != 0 {
		return fmt.Errorf("this row is waiting, and a waiting team has a name, not the number %d", r.number)
	}
	i := slices.IndexFunc(l.teams, func(d *draft) bool { return d.has(r) })
	if i < 0 {
		i, l.teams = len(l.teams), append(l.teams, &draft{Team: Team{Number: r.number}, first: r})
	}
	team := l.teams[i]
	team.Name, team.Dropped = cmp.Or(team.Name, r.teamName), team.Dropped || r.dropped
	switch {
	case team.first.at.sheet != r.at.sheet:
		return fmt.Errorf("this team is also on %s; hide the sheet that is out of date", team.first.at)
	case r.teamName != "" && !strings.EqualFold(r.teamName, team.Name):
		return fmt.Errorf("this team is called %.80q here, but %q on %s", r.teamName, team.Name, team.first.at)
	}
	return cmp.Or(checkLength(team.name()), l.setCharacter(r, team), l.enrol(r, team))
}

// has reports whether a row means this team. One that names no team is a team of its own, unless it is repeated.
func (d *draft) has(r row) bool {
	switch {
	case r.role != d.first.role:
		return false
	case r.number != 0:
		return r.number == d.Number
	case r.team() == "":
		return d.first.team() == "" && slices.EqualFunc(r.people, d.first.people, func(a, b mailer.Address) bool { return a.Email == b.Email })
	}
	return strings.EqualFold(r.team(), d.first.team()) || strings.EqualFold(cmp.Or(r.teamName, r.label), d.Name)
}

// name is the team's own, or else that of somebody who waits alone.
func (d *draft) name() string {
	if d.first.role == waiting && d.first.team() == "" {
		return d.first.people[0].Name
	}
	return cmp.Or(d.Name, d.first.label)
}

func (l *loader) setCharacter(r row, team *draft) error {
	if r.character == "" {
		return nil
	}
	character, err := l.theme.Character(r.character)
	if err != nil || character == team.Character {
		return err
	}
	if team.Character != "" {
		return fmt.Errorf("this team plays %s here, but %s on %s", character, team.Character, team.first.at)
	}
	for _, other := range l.teams {
		if other.Character == character && other.first.role == player && r.role == player {
			return fmt.Errorf("%s is taken by the team on %s", character, other.first.at)
		}
	}
	team.Character = character
	return nil
}

// enrol adds a row's people to a team. An address that is repeated there counts once.
func (l *loader) enrol(r row, team *draft) error {
	for _, name := range r.unaddressed {
		l.unaddressed = append(l.unaddressed, absentee{name, r.at, team})
	}
	for _, who := range r.people {
		switch earlier, isListed := l.listed[who.Email]; {
		case checkLength(who.Name) != nil:
			return checkLength(who.Name)
		case isListed && earlier.team != team:
			return fmt.Errorf("%s is also on %s, in another team or list; an address has one place", who.Email, earlier.at)
		case isListed:
			team.Members[earlier.index].Name = joinNames(team.Members[earlier.index].Name, who.Name)
		case r.role != subscriber && len(team.Members) == mostMembers:
			return fmt.Errorf("a team has at most %d members", mostMembers)
		default:
			l.listed[who.Email] = listing{r.at, team, len(team.Members)}
			team.Members = append(team.Members, who)
		}
	}
	return nil
}

func checkLength(name string) error {
	if utf8.RuneCountInString(name) > longestName {
		return fmt.Errorf("the name that starts %.20q is longer than %d characters", name, longestName)
	}
	return nil
}

// joinNames names the people who share an address, as far as the limit allows.
func joinNames(names, another string) string {
	const and = " & "
	joined := names + and + another
	if names == "" || another == "" || checkLength(joined) != nil ||
		strings.Contains(strings.ToLower(and+names+and), strings.ToLower(and+another+and)) {
		return cmp.Or(names, another)
	}
	return joined
}
