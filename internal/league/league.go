// Package league runs the cycle round a league's games: invitations, vacancies,
// honors and the record. Like package table, it changes a loaded league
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

	"casefile/game"
	"casefile/internal/league/roster"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/mailer"
)

const maxNameLength = 40

// League is one league during one transaction.
type League struct {
	*State
	table.Site
	// Table is its running game, or nil.
	Table *table.Table

	justDropped []game.Seat // by the mail in hand, and not yet given to another team
	outcome     Outcome
	ready       bool // the game must start in this transaction
}

// Open takes up a loaded league.
func Open(record *State, site table.Site) *League {
	if record.Listed == nil { // from here on, changes by mail can be told from the roster's
		record.noteListed(&State{})
	}
	return &League{State: record, Site: site,
		outcome: Outcome{News: map[*people.Person][]Happening{}, Answers: map[*people.Person]table.Answer{}}}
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
func Found(plan Plan, site table.Site) (*League, error) {
	rules, err := plan.Games.Box.CheckRules(plan.Games.Rules)
	if err := errors.Join(err, checkName(plan.Name)); err != nil {
		return nil, err
	}
	l := Open(&State{Name: plan.Name, Box: plan.Games.Box, Refutation: rules.Refutation, Dice: rules.Dice,
		HostPlays: rules.HostPlays, Seed: plan.Games.Seed, Terms: plan.Games.Terms, FillTime: plan.FillTime,
		Phase: Resting}, site)
	if err := l.Appoint(plan.Keeper, plan.Manager); err != nil {
		return nil, err
	}
	_, err = l.LoadRoster(plan.Roster)
	return l, err
}

// Appoint gives the league a keeper and a manager; an empty address leaves that
// office as it is. An old officer with no other part leaves the league.
func (l *League) Appoint(keeper, manager mailer.Address) error {
	if l.Phase == Playing && cmp.Or(keeper.Email, l.Keeper.Address) != l.Keeper.Address { // the game's host would stay the old one
		return reason.Reason{Kind: reason.BetweenGamesOnly, Name: l.Game}
	}
	old := []*people.Person{l.Keeper, l.Manager}
	if err := errors.Join(l.appoint(&l.Keeper, keeper), l.appoint(&l.Manager, manager)); err != nil {
		return err
	}
	l.People = slices.DeleteFunc(l.People, func(m *Member) bool {
		return slices.Contains(old, m.Person) && !l.IsOfficer(m.Person) && !m.Subscriber && l.TeamOf(m.Person) == nil
	})
	return nil
}

func (l *League) appoint(office **people.Person, who mailer.Address) error {
	if who.Email == "" {
		return nil
	}
	member, err := l.enrol(who, nil)
	if err == nil {
		*office = member.Person
		l.tell(Happening{Kind: Founded}, member.Person)
	}
	return err
}

// KeeperPlays reports whether the keeper said so, or is on a team.
func (l *League) KeeperPlays() bool {
	return l.HostPlays || l.teamAt(l.Keeper.Address) != nil
}

func checkName(name string) error {
	odd := strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsGraphic(r) || r == '[' || r == ']' })
	if odd || name == "" || name != strings.TrimSpace(name) || utf8.RuneCountInString(name) > maxNameLength {
		return reason.Reason{Kind: reason.BadLeagueName, Limit: maxNameLength}
	}
	return nil
}

// enrol adds a person. One who is known keeps their stop and their place in the thread.
func (l *League) enrol(who mailer.Address, known []*Member) (*Member, error) {
	if people.SameMailbox(who.Email, l.Own) {
		return nil, reason.Reason{Kind: reason.OwnMailboxInLeague, Name: who.Email}
	}
	joined, err := people.Join(l.Directory, who)
	if err != nil {
		return nil, err
	}
	member := l.Member(joined.Person)
	if member == nil {
		member = &Member{Member: joined}
		if i := slices.IndexFunc(known, func(m *Member) bool { return m.Person == joined.Person }); i >= 0 {
			member.StopsBefore, member.Unasked, member.Seen = known[i].StopsBefore, known[i].Unasked, known[i].Seen
		}
		l.People = append(l.People, member)
	}
	member.Given = cmp.Or(who.Name, member.Given)
	return member, nil
}

// TeamOf returns a person's team, or nil.
func (l *State) TeamOf(p *people.Person) *Team {
	return l.find(func(team *Team) bool { return slices.Contains(team.Members, p) })
}

// teamAt returns the team whose mail goes to an address's mailbox, or nil.
func (l *State) teamAt(address string) *Team {
	return l.find(func(team *Team) bool {
		return slices.ContainsFunc(team.Members, func(p *people.Person) bool { return people.SameMailbox(p.Address, address) })
	})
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
	for _, p := range team.Members {
		if member := l.Member(p); !l.Stopped(member) {
			members = append(members, member.Mailbox())
		}
	}
	return members
}
