package league

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/people"
)

// Change is one thing that loading a roster does, as a sentence for the keeper's terminal.
type Change struct {
	Text string
	// Undoes is whether it reverses what was done by mail, as by the manager's drop, add, subscribe or remove.
	Undoes bool
}

func change(undoes bool, format string, args ...any) Change {
	return Change{fmt.Sprintf(format, args...), undoes}
}

// Place is where a roster puts an address: "place 4", one of the constants, or "" for nowhere.
type Place string

const (
	waitingList Place = "the waiting list"
	subscribers Place = "the subscribers"
)

func (t *Team) place() Place {
	if t.Number == 0 {
		return waitingList
	}
	return Place(fmt.Sprintf("place %d", t.Number))
}

func (t *Team) addresses() string {
	var all []string
	for _, p := range t.Members {
		all = append(all, p.Address)
	}
	return strings.Join(all, ", ")
}

func (l *State) placeOf(who *people.Person) Place {
	if team := l.TeamOf(who); team != nil {
		return team.place()
	}
	if l.subscribes(who) {
		return subscribers
	}
	return ""
}

// digest stands for an address in Listed, which outlasts those who leave.
func (l *State) digest(who *people.Person) string {
	sum := sha256.Sum256([]byte(strings.ToLower(l.Name) + " " + who.Address))
	return fmt.Sprintf("%x", sum[:4])
}

// noteListed records the places that differ from before. One that a roster merely agrees with is still the manager's work.
func (l *State) noteListed(before *State) {
	if l.Listed == nil {
		l.Listed = map[string]Place{}
	}
	for _, person := range slices.Concat(before.People, l.People) {
		if place := l.placeOf(person.Person); place != before.placeOf(person.Person) {
			l.Listed[l.digest(person.Person)] = place
		}
	}
}

// movedByMail reports whether an address is not where a roster last put it.
func (l *State) movedByMail(who *people.Person) bool {
	return l.Listed[l.digest(who)] != l.placeOf(who)
}

// wasDropped reports whether a team that is not in the league left it by mail. Of
// one that left before Listed was kept, only the record tells.
func (l *State) wasDropped(team *Team) bool {
	return slices.ContainsFunc(team.Members, func(who *people.Person) bool {
		place, known := l.Listed[l.digest(who)]
		return l.placeOf(who) == "" && (place != "" || !known && standingOf(l.Record, team.Name) >= 0)
	})
}

func (l *League) changesSince(before *State, pairs []pair) []Change {
	retaken := map[game.Seat]bool{}
	for _, p := range pairs {
		if p.old == nil && p.new.Number != 0 {
			retaken[p.new.Number] = before.wasDropped(p.new)
		}
	}
	var changes []Change
	var oldOrder, newOrder []string
	for _, p := range pairs {
		switch {
		case p.old == nil:
			changes = append(changes, before.arrival(p.new))
		case p.new == nil:
			undoes := p.old.Kept || retaken[p.old.Number] || slices.ContainsFunc(p.old.Members, before.movedByMail)
			changes = append(changes, change(undoes, "%s leaves %s, with %s.", p.old.Name, p.old.place(), p.old.addresses()))
		default:
			changes = append(changes, before.teamChanges(p, retaken[p.old.Number])...)
			if p.old.Number == 0 && p.new.Number == 0 {
				newOrder = append(newOrder, p.old.Name)
			}
		}
	}
	for _, team := range before.Teams {
		if slices.Contains(newOrder, team.Name) {
			oldOrder = append(oldOrder, team.Name)
		}
	}
	if !slices.Equal(oldOrder, newOrder) {
		changes = append(changes, change(false, "The waiting list has another order."))
	}
	return append(changes, l.personChanges(before)...)
}

func (l *State) arrival(team *Team) Change {
	members := team.addresses()
	if l.wasDropped(team) {
		return change(true, "%s comes back to %s, with %s.", team.Name, team.place(), members)
	}
	if i := slices.IndexFunc(l.Teams, func(t *Team) bool { return t.Kept && t.Number == 0 && t.Entry.Place == team.Number }); i >= 0 {
		return change(true, "%s takes %s, in which %s was to stay, with %s.", team.Name, team.place(), l.Teams[i].Name, members)
	}
	return change(slices.ContainsFunc(team.Members, l.movedByMail), "%s is new in %s, with %s.", team.Name, team.place(), members)
}

func (l *State) teamChanges(p pair, retaken bool) (changes []Change) {
	name := p.new.Name
	add := func(differs, undoes bool, format string, args ...any) {
		if differs {
			changes = append(changes, change(undoes, format, args...))
		}
	}
	promoted := !slices.ContainsFunc(p.old.Members, func(who *people.Person) bool { return !l.movedByMail(who) })
	add(p.old.Name != name, false, "%s is renamed %s, and keeps its record.", p.old.Name, name)
	add(p.old.Dropped && !p.new.Dropped, true, "%s is no longer dropped.", name)
	add(!p.old.Dropped && p.new.Dropped, false, "%s is dropped, from the next invitation.", name)
	add(p.old.Number != p.new.Number, p.old.Number != 0 && (promoted || retaken),
		"%s moves from %s to %s.", name, p.old.place(), p.new.place())
	add(p.old.Character != p.new.Character, false, "%s plays %s, and not %s.", name,
		cmp.Or(p.new.Character, "any character"), cmp.Or(p.old.Character, "any character"))
	for _, who := range without(p.new.Members, p.old.Members...) {
		add(true, l.movedByMail(who), "%s joins %s.", who.Address, name)
	}
	for _, who := range without(p.old.Members, p.new.Members...) {
		add(true, l.movedByMail(who), "%s leaves %s.", who.Address, name)
	}
	return changes
}

func (l *League) personChanges(before *State) (changes []Change) {
	for _, person := range l.People {
		if person.Subscriber && !before.subscribes(person.Person) {
			changes = append(changes, change(before.movedByMail(person.Person), "%s becomes a subscriber.", person.Address))
		}
		if was := before.Member(person.Person); was != nil && was.Mailbox() != person.Mailbox() {
			changes = append(changes, change(false, "%s is called %q, and not %q.", person.Address, person.Mailbox().Name, was.Mailbox().Name))
		}
	}
	for _, person := range before.People {
		if person.Subscriber && !l.subscribes(person.Person) {
			changes = append(changes, change(before.movedByMail(person.Person), "%s is no longer a subscriber.", person.Address))
		}
	}
	return changes
}
