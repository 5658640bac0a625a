package league

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"casefile/game"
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

func (l *State) placeOf(address string) Place {
	if team := l.teamOf(address); team != nil {
		return team.place()
	}
	if l.subscribes(address) {
		return subscribers
	}
	return ""
}

// digest stands for an address in Listed, which outlasts those who leave.
func (l *State) digest(address string) string {
	sum := sha256.Sum256([]byte(strings.ToLower(l.Name) + " " + address))
	return fmt.Sprintf("%x", sum[:4])
}

// noteListed records the places that differ from before. One that a roster merely agrees with is still the manager's work.
func (l *State) noteListed(before *State) {
	if l.Listed == nil {
		l.Listed = map[string]Place{}
	}
	for _, person := range slices.Concat(before.People, l.People) {
		if place := l.placeOf(person.Address); place != before.placeOf(person.Address) {
			l.Listed[l.digest(person.Address)] = place
		}
	}
}

// movedByMail reports whether an address is not where a roster last put it.
func (l *State) movedByMail(address string) bool {
	return l.Listed[l.digest(address)] != l.placeOf(address)
}

// wasDropped reports whether a team that is not in the league left it by mail. Of
// one that left before Listed was kept, only the record tells.
func (l *State) wasDropped(team *Team) bool {
	return slices.ContainsFunc(team.Members, func(address string) bool {
		place, known := l.Listed[l.digest(address)]
		return l.placeOf(address) == "" && (place != "" || !known && standingOf(l.Record, team.Name) >= 0)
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
			changes = append(changes, change(undoes, "%s leaves %s, with %s.", p.old.Name, p.old.place(), strings.Join(p.old.Members, ", ")))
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
	members := strings.Join(team.Members, ", ")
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
	promoted := !slices.ContainsFunc(p.old.Members, func(address string) bool { return !l.movedByMail(address) })
	add(p.old.Name != name, false, "%s is renamed %s, and keeps its record.", p.old.Name, name)
	add(p.old.Dropped && !p.new.Dropped, true, "%s is no longer dropped.", name)
	add(!p.old.Dropped && p.new.Dropped, false, "%s is dropped, from the next invitation.", name)
	add(p.old.Number != p.new.Number, p.old.Number != 0 && (promoted || retaken),
		"%s moves from %s to %s.", name, p.old.place(), p.new.place())
	add(p.old.Character != p.new.Character, false, "%s plays %s, and not %s.", name,
		cmp.Or(p.new.Character, "any character"), cmp.Or(p.old.Character, "any character"))
	for _, address := range without(p.new.Members, p.old.Members) {
		add(true, l.movedByMail(address), "%s joins %s.", address, name)
	}
	for _, address := range without(p.old.Members, p.new.Members) {
		add(true, l.movedByMail(address), "%s leaves %s.", address, name)
	}
	return changes
}

func (l *League) personChanges(before *State) (changes []Change) {
	for _, person := range l.People {
		if person.Subscriber && !before.subscribes(person.Address) {
			changes = append(changes, change(before.movedByMail(person.Address), "%s becomes a subscriber.", person.Address))
		}
		if was := before.Person(person.Address); was != nil && was.Name != person.Name {
			changes = append(changes, change(false, "%s is called %q, and not %q.", person.Address, person.Name, was.Name))
		}
	}
	for _, person := range before.People {
		if person.Subscriber && !l.subscribes(person.Address) {
			changes = append(changes, change(before.movedByMail(person.Address), "%s is no longer a subscriber.", person.Address))
		}
	}
	return changes
}
