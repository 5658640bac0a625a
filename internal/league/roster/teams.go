package roster

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"casefile/game"
	"casefile/mailer"
)

const mostMembers = 20

// builder gathers rows into teams.
type builder struct {
	theme       game.Theme
	teams       []*draft
	subscribers []*listing
	listed      map[string]*listing // by email
	unaddressed []listing
	notes       []string
}

// draft is a team, and the rows that say what it is.
type draft struct {
	Team
	members                 []*listing
	at, nameAt, characterAt position
	label                   string // what the team column says, if not a number
	waits                   bool
	solo                    bool // named after its one member, so no other row joins it
}

// listing is an address's place in the roster.
type listing struct {
	person
	at   position
	team *draft // nil for a subscriber
}

func (b *builder) note(at position, format string, args ...any) {
	b.notes = append(b.notes, at.String()+": "+fmt.Sprintf(format, args...))
}

func (b *builder) add(r row) error {
	var team *draft
	var err error
	switch {
	case r.people == nil && r.unaddressed == nil && r.teamName == "" && r.character == "":
		return nil // an empty place or a note
	case r.role == player:
		team, err = b.teamOfRecord(&r)
	case r.role == waiting:
		team, err = b.waitingTeam(r)
	}
	for _, name := range r.unaddressed {
		b.unaddressed = append(b.unaddressed, listing{person{Address: mailer.Address{Name: name}}, r.at, team})
	}
	if err != nil || team == nil {
		return cmp.Or(err, b.enrol(r.at, nil, r.people))
	}
	if team.at.sheet != r.at.sheet {
		return fmt.Errorf("this team is also on %s; hide the sheet that is out of date", team.at)
	}
	team.Dropped = team.Dropped || r.dropped
	return cmp.Or(team.name(r.at, r.teamName), b.setCharacter(r, team), b.enrol(r.at, team, r.people))
}

var (
	// numberAndName is "1. Owls", "Team 1 Owls" or "Owls (1)", but not "4 Musketeers".
	numberAndName    = regexp.MustCompile(`(?i)^(?:team ?)?#?(\d) ?[-–—.:)] (.+)$|^(?:team ?#?|#)(\d) \(?(.+?)\)?$|^(.+) \((?:team ?)?#?(\d)\)$`)
	otherWordForTeam = regexp.MustCompile(`(?i)^(table|group|seat) `)
	numeral          = regexp.MustCompile(`^[-+\d.,/ ]+$`)
)

func (b *builder) teamOfRecord(r *row) (*draft, error) {
	if m := numberAndName.FindStringSubmatch(r.team); m != nil {
		r.team, r.teamName = m[1]+m[3]+m[6], cmp.Or(r.teamName, m[2]+m[4]+m[5])
	}
	number, isNumber := numberIn(otherWordForTeam.ReplaceAllString(width.Fold.String(r.team), ""))
	switch {
	case isNumber && number == 0:
		return nil, fmt.Errorf("the team %.80q is outside 1 to 6: give a further team a name and the role waiting", r.team)
	case !isNumber && numeral.MatchString(r.team):
		return nil, fmt.Errorf("the team %.80q is not a number from 1 to 6", r.team)
	}
	for _, team := range b.teams {
		if !team.waits && (isNumber && team.Number == number || !isNumber && team.isCalled(r.team, r.teamName)) {
			return team, nil
		}
	}
	team := b.open(draft{Team: Team{Number: number}, at: r.at})
	if isNumber {
		return team, nil
	}
	team.label = r.team
	return team, team.name(r.at, cmp.Or(r.teamName, r.team))
}

// isCalled reports whether a row with no team number means this team.
func (d *draft) isCalled(label, name string) bool {
	return label != "" && strings.EqualFold(d.label, label) || strings.EqualFold(d.Name, cmp.Or(name, label))
}

func (b *builder) waitingTeam(r row) (*draft, error) {
	name := cmp.Or(r.team, r.teamName)
	if number, isNumber := numberIn(r.team); number == 0 && isNumber && r.teamName != "" {
		name = r.teamName
	} else if number != 0 || isNumber && !strings.HasPrefix(letters(name), "team") {
		return nil, fmt.Errorf("a waiting team has a name, not the number %.80q", name)
	}
	solo := name == ""
	if solo && r.people == nil {
		return nil, nil
	}
	if solo {
		name = r.people[0].Name
	}
	if name == "" {
		return nil, errors.New("this waiting team needs a name, under team or name")
	}
	for _, team := range b.teams {
		if team.waits && !solo && !team.solo && strings.EqualFold(team.Name, name) {
			return team, nil
		}
	}
	team := b.open(draft{at: r.at, waits: true, solo: solo})
	return team, team.name(r.at, name)
}

func (b *builder) open(team draft) *draft {
	b.teams = append(b.teams, &team)
	return &team
}

func (d *draft) name(at position, name string) error {
	switch {
	case name == "" || strings.EqualFold(name, d.Name):
		return nil
	case d.Name != "":
		return fmt.Errorf("this team is called %.80q here, but %q on %s", name, d.Name, d.nameAt)
	}
	d.Name, d.nameAt = name, at
	return checkLength(name)
}

// setCharacter gives a team the row's character.
func (b *builder) setCharacter(r row, team *draft) error {
	if r.character == "" {
		return nil
	}
	character, err := b.theme.Character(r.character)
	if err != nil || character == team.Character {
		return err
	}
	if team.Character != "" {
		return fmt.Errorf("this team plays %s here, but %s on %s", character, team.Character, team.characterAt)
	}
	for _, other := range b.teams {
		if other.Character == character && !other.waits && !team.waits {
			return fmt.Errorf("%s is taken by %s on %s", character, other, other.characterAt)
		}
	}
	team.Character, team.characterAt = character, r.at
	return nil
}

// enrol adds people to a team, or to the subscribers. An address that is repeated there counts once.
func (b *builder) enrol(at position, team *draft, people []person) error {
	list := &b.subscribers
	if team != nil {
		list = &team.members
	}
	for _, who := range people {
		earlier := b.listed[who.Email]
		switch {
		case earlier == nil:
		case !earlier.team.is(team):
			return fmt.Errorf("%s is %s on %s; an address has one place", who.Email, earlier.team.place(), earlier.at)
		case earlier.partner && !who.partner && earlier.at != at && earlier.team == team:
			// Their own row says more than their partner's did.
			*list = slices.DeleteFunc(*list, func(l *listing) bool { return l == earlier })
		default:
			if !who.partner || earlier.at == at {
				earlier.Name = joinNames(earlier.Name, who.Name)
			}
			continue
		}
		if team != nil && len(*list) == mostMembers {
			return fmt.Errorf("a team has at most %d members", mostMembers)
		}
		b.listed[who.Email] = &listing{who, at, team}
		*list = append(*list, b.listed[who.Email])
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

func (d *draft) is(other *draft) bool {
	return d == other || d != nil && other != nil && d.solo && other.solo
}

func (d *draft) String() string {
	switch {
	case d.waits:
		return fmt.Sprintf("the waiting team %q", d.Name)
	case d.Number == 0:
		return fmt.Sprintf("the team %q", d.Name)
	}
	return fmt.Sprintf("team %d", d.Number)
}

func (d *draft) place() string {
	if d == nil {
		return "a subscriber"
	}
	return "on " + d.String()
}
