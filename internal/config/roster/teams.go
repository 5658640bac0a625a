package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"casefile/game"
	"casefile/mailer"
)

const mostMembers = 20

// builder gathers rows into teams.
type builder struct {
	theme       game.Theme
	teams       []*draft
	subscribers []mailer.Address
	listed      map[string]listing // by email
}

// draft is a team, and the lines that say what it is.
type draft struct {
	Team
	line, nameLine, characterLine int
	solo                          bool // named after its one member, so no other row joins it
}

type listing struct {
	line int
	name string
	team *draft // nil for a subscriber
}

func (b *builder) add(r row) error {
	people, err := r.people()
	if err != nil {
		return err
	}
	// An empty place, a blank row or a note; but a row that only names a team counts.
	if people == nil && r.cells[teamNameColumn] == "" && r.cells[characterColumn] == "" {
		return nil
	}
	role, err := r.role()
	if err != nil {
		return err
	}
	var team *draft
	switch role {
	case player:
		team, err = b.teamOfRecord(r)
	case waiting:
		team, err = b.waitingTeam(r, people)
	case subscriber:
		return b.enrol(r.line, nil, people)
	}
	if err != nil {
		return err
	}
	return cmp.Or(team.name(r.line, r.cells[teamNameColumn]), b.setCharacter(r, team), b.enrol(r.line, team, people))
}

func (b *builder) teamOfRecord(r row) (*draft, error) {
	typed := r.cells[teamColumn]
	number, isNumber := r.number()
	switch {
	case typed == "":
		return nil, errors.New("this player has no team: give a number from 1 to 6, or the role waiting or subscriber")
	case !isNumber:
		return nil, fmt.Errorf("the team %.80q is not a number from 1 to 6: put its name under team_name, or give the role waiting", typed)
	case number == 0:
		return nil, fmt.Errorf("the team %.80q is outside 1 to 6: give a further team a name and the role waiting", typed)
	}
	for _, team := range b.teams {
		if team.Number == number {
			return team, nil
		}
	}
	return b.open(draft{Team: Team{Number: number}, line: r.line}), nil
}

func (b *builder) waitingTeam(r row, people []mailer.Address) (*draft, error) {
	name := cmp.Or(r.cells[teamColumn], r.cells[teamNameColumn])
	if number, isNumber := r.number(); number != 0 || isNumber && !strings.HasPrefix(letters(name), "team") {
		return nil, fmt.Errorf("a waiting team has a name, not the number %.80q", name)
	}
	solo := name == ""
	if solo && people != nil {
		name = people[0].Name
	}
	if name == "" {
		return nil, errors.New("this waiting team needs a name, under team or name")
	}
	for _, team := range b.teams {
		if team.Number == 0 && !solo && !team.solo && strings.EqualFold(team.Name, name) {
			return team, nil
		}
	}
	team := b.open(draft{line: r.line, solo: solo})
	return team, team.name(r.line, name)
}

func (b *builder) open(team draft) *draft {
	b.teams = append(b.teams, &team)
	return &team
}

func (d *draft) name(line int, name string) error {
	switch {
	case name == "" || strings.EqualFold(name, d.Name):
		return nil
	case d.Name != "":
		return fmt.Errorf("this team is called %.80q here, but %q on line %d", name, d.Name, d.nameLine)
	}
	d.Name, d.nameLine = name, line
	return checkLength(name)
}

// setCharacter gives a team the row's character.
func (b *builder) setCharacter(r row, team *draft) error {
	if r.cells[characterColumn] == "" {
		return nil
	}
	character, err := b.theme.Character(r.cells[characterColumn])
	if err != nil || character == team.Character {
		return err
	}
	if team.Character != "" {
		return fmt.Errorf("this team plays %s here, but %s on line %d", character, team.Character, team.characterLine)
	}
	for _, other := range b.teams {
		if other.Character == character && other.Number != 0 && team.Number != 0 {
			return fmt.Errorf("%s is taken by team %d on line %d", character, other.Number, other.characterLine)
		}
	}
	team.Character, team.characterLine = character, r.line
	return nil
}

// enrol adds people to a team, or to the subscribers. A row that is merely repeated counts once.
func (b *builder) enrol(line int, team *draft, people []mailer.Address) error {
	for _, person := range people {
		earlier, repeated := b.listed[person.Email]
		switch {
		case repeated && !earlier.team.is(team):
			return fmt.Errorf("%s is %s on line %d; an address has one place", person.Email, earlier.team.place(), earlier.line)
		case repeated && !strings.EqualFold(earlier.name, person.Name):
			return fmt.Errorf("%s has another name on line %d; list an address once", person.Email, earlier.line)
		case repeated:
			continue
		case team == nil:
			b.subscribers = append(b.subscribers, person)
		case len(team.Members) == mostMembers:
			return fmt.Errorf("a team has at most %d members", mostMembers)
		default:
			team.Members = append(team.Members, person)
		}
		b.listed[person.Email] = listing{line: line, name: person.Name, team: team}
	}
	return nil
}

func (d *draft) is(other *draft) bool {
	return d == other || d != nil && other != nil && d.solo && other.solo
}

func (d *draft) place() string {
	switch {
	case d == nil:
		return "a subscriber"
	case d.Number == 0:
		return fmt.Sprintf("on the waiting team %q", d.Name)
	}
	return fmt.Sprintf("on team %d", d.Number)
}

func (b *builder) finish(headerLine int) (Roster, error) {
	roster := Roster{Subscribers: b.subscribers}
	nameLines := map[string]int{}
	for _, team := range b.teams {
		if len(team.Members) == 0 {
			continue
		}
		team.Name = cmp.Or(team.Name, fmt.Sprintf("Team %d", team.Number))
		key, line := strings.ToLower(team.Name), cmp.Or(team.nameLine, team.line)
		if other, taken := nameLines[key]; taken {
			return Roster{}, fmt.Errorf("line %d: another team is called %q on line %d", max(line, other), team.Name, min(line, other))
		}
		nameLines[key] = line
		switch {
		case team.Number == 0:
			roster.Waiting = append(roster.Waiting, team.Team)
		case len(roster.Teams) == len(b.theme.Suspects):
			return Roster{}, fmt.Errorf("line %d: the theme has characters for only %d teams", team.line, len(roster.Teams))
		default:
			roster.Teams = append(roster.Teams, team.Team)
		}
	}
	if len(roster.Teams) == 0 {
		return Roster{}, fmt.Errorf("line %d: no row below this header is a player on a team from 1 to 6", headerLine)
	}
	slices.SortFunc(roster.Teams, func(a, b Team) int { return cmp.Compare(a.Number, b.Number) })
	return roster, nil
}
