package league

import (
	"maps"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/league/roster"
	"casefile/internal/people"
	"casefile/internal/reason"
)

// Roster is the league's people. An address has one place in it, so a subscriber who is on a team is listed there.
func (l *State) Roster() roster.Roster {
	var r roster.Roster
	for _, team := range l.Teams {
		listed := roster.Team{Number: team.Number, Name: team.Name, Character: team.Character, Dropped: team.Dropped}
		for _, p := range team.Members {
			listed.Members = append(listed.Members, l.Member(p).Mailbox())
		}
		if team.Number == 0 {
			r.Waiting = append(r.Waiting, listed)
		} else {
			r.Teams = append(r.Teams, listed)
		}
	}
	for _, person := range l.People {
		if person.Subscriber && l.TeamOf(person.Person) == nil {
			r.Subscribers = append(r.Subscribers, person.Mailbox())
		}
	}
	return r
}

// LoadRoster replaces the teams, the waiting list and the subscribers, and lists
// what that changed. After an error the league must be dropped.
func (l *League) LoadRoster(r roster.Roster) ([]Change, error) {
	if l.Phase == Closed {
		return nil, reason.Reason{Kind: reason.LeagueClosed}
	}
	for _, team := range r.Teams {
		if int(team.Number) > len(l.places()) {
			return nil, reason.Reason{Kind: reason.TooManyTeams, Seat: team.Number, Limit: len(l.places())}
		}
	}
	before := *l.State
	if err := l.replacePeople(r, &before); err != nil {
		return nil, err
	}
	pairs := pairTeams(before.Teams, l.Teams)
	if err := l.checkSeats(pairs); err != nil {
		return nil, err
	}
	changes := l.changesSince(&before, pairs)
	changes = append(changes, l.renameRecords(pairs)...)
	changes = append(changes, l.carryEntries(&before, pairs)...)
	l.noteListed(&before)
	return changes, nil
}

// replacePeople makes new teams and people, so that those of before stay as they were.
func (l *League) replacePeople(r roster.Roster, before *State) error {
	l.Teams, l.People = nil, nil
	for _, given := range slices.Concat(r.Teams, r.Waiting) {
		team := &Team{Name: given.Name, Number: given.Number, Character: given.Character, Dropped: given.Dropped}
		for _, member := range given.Members {
			person, err := l.enrol(member, before.People)
			if err != nil {
				return err
			}
			// A roster cannot say that a player is a subscriber too.
			person.Subscriber = before.subscribes(person.Person) && before.placeOf(person.Person) != subscribers
			team.Members = append(team.Members, person.Person)
		}
		l.Teams = append(l.Teams, team)
	}
	for _, who := range r.Subscribers {
		person, err := l.enrol(who, before.People)
		if err != nil {
			return err
		}
		if person.Subscriber = true; !before.subscribes(person.Person) {
			l.tell(Happening{Kind: Subscribed}, person.Person)
		}
	}
	for _, person := range before.People {
		if l.IsOfficer(person.Person) && l.Member(person.Person) == nil {
			officer := *person
			officer.Subscriber = false
			l.People = append(l.People, &officer)
		}
	}
	return nil
}

func (l *State) subscribes(p *people.Person) bool {
	person := l.Member(p)
	return person != nil && person.Subscriber
}

// pair is one team before and after a roster is loaded. One that joins has no old, and one that leaves no new.
type pair struct{ old, new *Team }

// pairTeams knows a team again by its people, or else by its name, or else by most of its people.
func pairTeams(old, listed []*Team) []pair {
	old = slices.Clone(old)
	pairs := make([]pair, len(listed))
	for _, same := range []func(a, b *Team) bool{
		samePeople,
		func(a, b *Team) bool { return strings.EqualFold(a.Name, b.Name) },
		func(a, b *Team) bool {
			return 2*(len(a.Members)-len(without(a.Members, b.Members...))) > max(len(a.Members), len(b.Members))
		},
	} {
		for i, team := range listed {
			if pairs[i].new = team; pairs[i].old != nil {
				continue
			}
			if at := slices.IndexFunc(old, func(t *Team) bool { return same(t, team) }); at >= 0 {
				pairs[i].old = old[at]
				old = slices.Delete(old, at, at+1)
			}
		}
	}
	for _, team := range old {
		pairs = append(pairs, pair{old: team})
	}
	return pairs
}

func samePeople(a, b *Team) bool {
	return len(a.Members) == len(b.Members) && len(without(a.Members, b.Members...)) == 0
}

func without(members []*people.Person, others ...*people.Person) []*people.Person {
	return slices.DeleteFunc(slices.Clone(members), func(p *people.Person) bool { return slices.Contains(others, p) })
}

// checkSeats refuses a change to a team that is in the running game. A replacement may be given the number that it holds.
func (l *League) checkSeats(pairs []pair) error {
	for _, p := range pairs {
		if l.Phase != Playing || p.old == nil || p.old.Entry.Reply != Yes {
			continue
		}
		if p.new == nil || !samePeople(p.old, p.new) || !strings.EqualFold(p.old.Name, p.new.Name) ||
			!slices.Contains([]game.Seat{p.old.Number, p.old.Entry.Place}, p.new.Number) ||
			!slices.Contains([]game.Card{p.old.Character, p.old.Entry.Character, ""}, p.new.Character) {
			return reason.Reason{Kind: reason.SeatLocked, Name: p.old.Name, Text: l.Game}
		}
	}
	return nil
}

// renameRecords moves the record of each team that has a new name. Another
// record under that name, of a team that has left, is set apart.
func (l *League) renameRecords(pairs []pair) (changes []Change) {
	was := slices.Clone(l.Record)
	renamed := map[int]bool{}
	for _, p := range pairs {
		if p.old == nil || p.new == nil {
			continue
		}
		if i := standingOf(was, p.old.Name); i >= 0 && p.old.Name != p.new.Name {
			l.Record[i].Team, renamed[i] = p.new.Name, true
		}
	}
	for i, standing := range was {
		if !renamed[i] && slices.ContainsFunc(slices.Collect(maps.Keys(renamed)), func(j int) bool {
			return strings.EqualFold(l.Record[j].Team, standing.Team)
		}) {
			name := standing.Team
			for standingOf(l.Record, name) >= 0 {
				name += " (earlier)"
			}
			l.Record[i].Team = name
			changes = append(changes, change(false, "The record of an earlier %s stays apart, as %s.", standing.Team, name))
		}
		if now := l.Record[i].Team; now != standing.Team {
			l.outcome.Renamed = append(l.outcome.Renamed, Rename{standing.Team, now})
		}
	}
	return changes
}
