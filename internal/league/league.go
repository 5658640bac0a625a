// Package league runs the cycle round a league's games: invitations, vacancies,
// honors and the record (L1-L8). Like package table, it changes a loaded league
// in memory and returns notices.
package league

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"casefile/internal/config/roster"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

const maxNameLength = 40

// League is one league during one transaction.
type League struct {
	*store.League
	own string // the daemon's address
	now time.Time

	news     map[string][]letter.Happening // by address
	answers  map[string]letter.Answer
	failures []letter.Failure
	report   *letter.Report
	kickoff  bool // the game must start in this transaction
}

// Open takes up a loaded league. own is the daemon's address.
func Open(record *store.League, own string, now time.Time) *League {
	return &League{League: record, own: own, now: now,
		news: map[string][]letter.Happening{}, answers: map[string]letter.Answer{}}
}

// Plan is a league that a keeper asks for.
type Plan struct {
	Name string
	// Games holds the box, the rules, the terms and any seed of its games.
	Games           table.Plan
	Roster          roster.Roster
	Keeper, Manager mailer.Address
	FillTime        time.Duration
}

// Found makes a league. Its notices give the keeper and the manager a letter to answer.
func Found(plan Plan, own string, now time.Time) (*League, error) {
	rules, err := plan.Games.Box.CheckRules(plan.Games.Rules)
	if err := errors.Join(err, checkName(plan.Name)); err != nil {
		return nil, err
	}
	l := Open(&store.League{Name: plan.Name, Box: plan.Games.Box, Refutation: rules.Refutation, Dice: rules.Dice,
		HostPlays: rules.HostPlays, Seed: plan.Games.Seed, Terms: plan.Games.Terms, FillTime: plan.FillTime,
		Phase: store.Resting}, own, now)
	return l, errors.Join(l.Appoint(plan.Keeper, plan.Manager), l.SetRoster(plan.Roster))
}

// Appoint gives the league a keeper and a manager; an empty address leaves that
// office as it is. The next SetRoster takes an old officer off the league.
func (l *League) Appoint(keeper, manager mailer.Address) error {
	l.Keeper, l.Manager = cmp.Or(keeper.Email, l.Keeper), cmp.Or(manager.Email, l.Manager)
	for _, officer := range []mailer.Address{keeper, manager} {
		if officer.Email == "" {
			continue
		}
		person, err := l.enrol(officer, nil)
		if err != nil {
			return err
		}
		person.Stopped = false
		l.tell(letter.Happening{Kind: letter.Founded}, officer.Email)
	}
	return nil
}

// KeeperPlays reports whether the keeper said so, or is on a team.
func (l *League) KeeperPlays() bool {
	return l.HostPlays || l.find(func(team *store.Team) bool {
		return slices.ContainsFunc(team.Members, func(address string) bool { return table.SameMailbox(address, l.Keeper) })
	}) != nil
}

func checkName(name string) error {
	odd := strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsGraphic(r) || r == '[' || r == ']' })
	if odd || name == "" || name != strings.TrimSpace(name) || utf8.RuneCountInString(name) > maxNameLength {
		return fmt.Errorf("a league's name has 1 to %d characters, with no square brackets and no space at either end", maxNameLength)
	}
	return nil
}

// SetRoster replaces the teams, the waiting list and the subscribers. The
// record stays, since it follows team names (L8).
func (l *League) SetRoster(r roster.Roster) error {
	if l.Phase != store.Resting {
		return fmt.Errorf("the roster can change only between games, and the league is %s", l.Phase)
	}
	for _, team := range r.Teams {
		if int(team.Number) > len(l.places()) {
			return fmt.Errorf("the theme has characters for %d teams, so there can be no team %d", len(l.places()), team.Number)
		}
	}
	before := l.People
	l.Teams, l.People = nil, nil
	for _, team := range slices.Concat(r.Teams, r.Waiting) {
		if _, err := l.addTeam(team, before); err != nil {
			return err
		}
	}
	for _, address := range r.Subscribers {
		welcomed := slices.ContainsFunc(before, func(p *store.LeaguePerson) bool { return p.Address == address.Email && p.Subscriber })
		person, err := l.enrol(address, before)
		if err != nil {
			return err
		}
		if person.Subscriber = true; !welcomed {
			l.tell(letter.Happening{Kind: letter.Subscribed}, person.Address)
		}
	}
	for _, person := range before {
		if l.isOfficer(person.Address) && l.Person(person.Address) == nil {
			person.Subscriber = false
			l.People = append(l.People, person)
		}
	}
	return nil
}

func (l *League) addTeam(given roster.Team, known []*store.LeaguePerson) (*store.Team, error) {
	team := &store.Team{Name: given.Name, Number: given.Number, Character: given.Character}
	for _, member := range given.Members {
		if _, err := l.enrol(member, known); err != nil {
			return nil, err
		}
		team.Members = append(team.Members, member.Email)
	}
	l.Teams = append(l.Teams, team)
	return team, nil
}

// enrol adds a person. One who is known keeps their token, and their stop.
func (l *League) enrol(who mailer.Address, known []*store.LeaguePerson) (*store.LeaguePerson, error) {
	if table.SameMailbox(who.Email, l.own) {
		return nil, fmt.Errorf("%s is casefile's own mailbox, so it cannot be in a league", who.Email)
	}
	person := l.Person(who.Email)
	if person == nil {
		person = &store.LeaguePerson{Address: who.Email, Token: token.New()}
		if i := slices.IndexFunc(known, func(p *store.LeaguePerson) bool { return p.Address == who.Email }); i >= 0 {
			person.Token, person.Stopped = known[i].Token, known[i].Stopped
		}
		l.People = append(l.People, person)
	}
	person.Name = cmp.Or(who.Name, person.Name)
	return person, nil
}

func (l *League) isOfficer(address string) bool { return address == l.Keeper || address == l.Manager }

func (l *League) teamOf(address string) *store.Team {
	return l.find(func(team *store.Team) bool { return slices.Contains(team.Members, address) })
}

func (l *League) find(fits func(*store.Team) bool) *store.Team {
	if i := slices.IndexFunc(l.Teams, fits); i >= 0 {
		return l.Teams[i]
	}
	return nil
}

// reachable lists a team's members who have not stopped their mail.
func (l *League) reachable(team *store.Team) []mailer.Address {
	var members []mailer.Address
	for _, address := range team.Members {
		if person := l.Person(address); !person.Stopped {
			members = append(members, mailer.Address{Name: person.Name, Email: address})
		}
	}
	return members
}
