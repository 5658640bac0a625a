// Package league runs the cycle round a league's games: invitations, vacancies,
// honors and the record (L1-L8). Like package table, it changes a loaded league
// in memory and keeps the Outcome.
package league

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"casefile/internal/league/roster"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

const maxNameLength = 40

// League is one league during one transaction.
type League struct {
	*State
	own string // the daemon's address
	now time.Time

	outcome Outcome
	ready   bool // the game must start in this transaction
}

// Open takes up a loaded league. own is the daemon's address.
func Open(record *State, own string, now time.Time) *League {
	if record.Listed == nil { // from here on, changes by mail can be told from the roster's
		record.noteListed(&State{})
	}
	return &League{State: record, own: own, now: now,
		outcome: Outcome{News: map[string][]Happening{}, Answers: map[string]table.Answer{}}}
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

// Found makes a league. The keeper and the manager each get a letter to answer.
func Found(plan Plan, own string, now time.Time) (*League, error) {
	rules, err := plan.Games.Box.CheckRules(plan.Games.Rules)
	if err := errors.Join(err, checkName(plan.Name)); err != nil {
		return nil, err
	}
	l := Open(&State{Name: plan.Name, Box: plan.Games.Box, Refutation: rules.Refutation, Dice: rules.Dice,
		HostPlays: rules.HostPlays, Seed: plan.Games.Seed, Terms: plan.Games.Terms, FillTime: plan.FillTime,
		Phase: Resting}, own, now)
	return l, errors.Join(l.Appoint(plan.Keeper, plan.Manager), l.SetRoster(plan.Roster))
}

// Appoint gives the league a keeper and a manager; an empty address leaves that
// office as it is. The next SetRoster takes an old officer off the league.
func (l *League) Appoint(keeper, manager mailer.Address) error {
	if l.Phase == Playing && cmp.Or(keeper.Email, l.Keeper) != l.Keeper { // the game's host would stay the old one
		return reason.Reason{Kind: reason.BetweenGamesOnly, Name: l.Game}
	}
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
		l.tell(Happening{Kind: Founded}, officer.Email)
	}
	return nil
}

// KeeperPlays reports whether the keeper said so, or is on a team.
func (l *League) KeeperPlays() bool {
	return l.HostPlays || l.find(func(team *Team) bool {
		return slices.ContainsFunc(team.Members, func(address string) bool { return table.SameMailbox(address, l.Keeper) })
	}) != nil
}

func checkName(name string) error {
	odd := strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsGraphic(r) || r == '[' || r == ']' })
	if odd || name == "" || name != strings.TrimSpace(name) || utf8.RuneCountInString(name) > maxNameLength {
		return reason.Reason{Kind: reason.BadLeagueName, Limit: maxNameLength}
	}
	return nil
}

// enrol adds a person. One who is known keeps their token, their stop and their place in the thread.
func (l *League) enrol(who mailer.Address, known []*Person) (*Person, error) {
	if table.SameMailbox(who.Email, l.own) {
		return nil, reason.Reason{Kind: reason.OwnMailboxInLeague, Name: who.Email}
	}
	person := l.Person(who.Email)
	if person == nil {
		person = &Person{Address: who.Email, Token: token.New()}
		if i := slices.IndexFunc(known, func(p *Person) bool { return p.Address == who.Email }); i >= 0 {
			person.Token, person.Stopped, person.Seen = known[i].Token, known[i].Stopped, known[i].Seen
		}
		l.People = append(l.People, person)
	}
	person.Name = cmp.Or(who.Name, person.Name)
	return person, nil
}

// IsOfficer reports whether an address is the keeper's or the manager's.
func (l *League) IsOfficer(address string) bool { return address == l.Keeper || address == l.Manager }

func (l *State) teamOf(address string) *Team {
	return l.find(func(team *Team) bool { return slices.Contains(team.Members, address) })
}

func (l *State) find(fits func(*Team) bool) *Team {
	if i := slices.IndexFunc(l.Teams, fits); i >= 0 {
		return l.Teams[i]
	}
	return nil
}

// reachable lists a team's members who have not stopped their mail.
func (l *League) reachable(team *Team) []mailer.Address {
	var members []mailer.Address
	for _, address := range team.Members {
		if person := l.Person(address); !person.Stopped {
			members = append(members, person.Mailbox())
		}
	}
	return members
}
