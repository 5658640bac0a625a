package league

import "slices"

// carryEntries gives each team of a new roster its part in the current or latest game.
func (l *League) carryEntries(before *State, pairs []pair) (changes []Change) {
	for _, p := range pairs {
		if p.old == nil || p.new == nil {
			continue
		}
		if p.new.Number == p.old.Number || p.new.Number == p.old.Entry.Place && p.old.Entry.Reply == Yes {
			p.new.Entry, p.new.Kept = p.old.Entry, p.old.Kept && !p.new.Dropped
		}
		if p.new.Number == 0 {
			p.new.Given = p.old.Given
		}
	}
	l.takeBackPlaces()
	if l.Phase != Inviting {
		return nil
	}
	for _, p := range pairs {
		if p.new != nil && p.new.Number != 0 && p.new.Entry.Reply == "" {
			changes = append(changes, l.bringIn(p)...)
		}
	}
	for _, p := range pairs {
		if p.new != nil {
			l.settleCharacter(p)
			l.declineIfGone(p.new)
		}
	}
	l.tellWhoIsIn(before)
	l.fill()
	return changes
}

func isIn(team *Team) bool {
	return team != nil && (team.Entry.Reply == Yes || team.Entry.Reply == Awaited)
}

// bringIn adds a team that is new to its number to the open invitation. An answer that it has given stands.
func (l *League) bringIn(p pair) []Change {
	team := p.new
	team.Entry = Entry{Reply: Awaited, Character: team.Character, AskedAt: l.Now}
	if p.old != nil && (p.old.Number != 0 || p.old.Entry.Reply == Yes) {
		team.Entry = p.old.Entry
	}
	holder := l.holder(team.Number)
	team.Entry.Place = team.Number
	switch {
	case !isIn(team):
	case holder != nil:
		team.Entry.Reply = Silent
		return []Change{change(false, "%s sits game %d out, as %s has taken place %d.", team.Name, l.Games+1, holder.Name, team.Number)}
	case team.Entry.Reply == Awaited && l.Round.AnswerBy.IsZero():
		team.Entry.Reply = Silent
		return []Change{change(false, "%s is not invited to game %d, as the answers have closed; `league extend` would ask it.", team.Name, l.Games+1)}
	case team.Entry.Reply == Awaited && (p.old == nil || p.old.Number == 0):
		l.tell(Happening{Kind: Invited, Night: l.Night}, team.Members...)
		return []Change{change(false, "%s is invited to game %d.", team.Name, l.Games+1)}
	}
	return nil
}

// settleCharacter gives a team of record the character that the roster newly names, and takes it from any that had picked it.
func (l *League) settleCharacter(p pair) {
	team := p.new
	if team.Number == 0 || team.Character == "" || !isIn(team) || p.old != nil && p.old.Number != 0 && p.old.Character == team.Character {
		return
	}
	for _, other := range l.Teams {
		if other.Entry.Character == team.Character {
			other.Entry.Character = ""
		}
	}
	team.Entry.Character = team.Character
}

// tellWhoIsIn writes to the people whom a roster has put into the open invitation, or taken out of it.
func (l *League) tellWhoIsIn(before *State) {
	for _, person := range l.People {
		was, team := before.TeamOf(person.Person), l.TeamOf(person.Person)
		if isIn(team) && !isIn(was) && !slices.ContainsFunc(l.outcome.News[person.Person], func(h Happening) bool { return h.Kind == Invited }) {
			l.tell(Happening{Kind: Added, Team: team.Name, By: l.officer(l.Keeper), Night: l.Night}, person.Person)
		}
	}
	for _, person := range before.People {
		was, team := before.TeamOf(person.Person), l.TeamOf(person.Person)
		if !isIn(was) || isIn(team) {
			continue
		}
		l.tell(Happening{Kind: RosterChanged, Team: was.Name, By: l.officer(l.Keeper), Night: l.Night, Off: true}, person.Person)
		if l.Member(person.Person) == nil {
			l.outcome.Left = append(l.outcome.Left, person)
		}
	}
}
