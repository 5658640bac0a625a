package league

import (
	"cmp"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/reason"
)

// places lists the team numbers. A theme with fewer suspects has fewer.
func (l *League) places() []game.Seat {
	var numbers []game.Seat
	for i := range l.Box.Cards(game.Suspect) {
		numbers = append(numbers, game.Seat(i+1))
	}
	return numbers
}

func (l *League) ofRecord(place game.Seat) *Team {
	return l.find(func(team *Team) bool { return team.Number == place })
}

// holder returns the team that has taken a place, or nil.
func (l *League) holder(place game.Seat) *Team {
	return l.find(func(team *Team) bool { return team.Entry.Reply == Yes && team.Entry.Place == place })
}

// Vacancies lists the places that nobody has taken and no team of record is
// still being asked about. After the deal, they are those that a team has withdrawn from.
func (l *League) Vacancies() []game.Seat {
	if l.Table != nil {
		return l.Table.Vacancies()
	} else if l.Phase != Inviting {
		return nil
	}
	return slices.DeleteFunc(l.places(), func(place game.Seat) bool {
		team := l.ofRecord(place)
		return l.holder(place) != nil || team != nil && team.Entry.Reply == Awaited
	})
}

// FreeCharacters lists those that a team could pick.
func (l *League) FreeCharacters(picker *Team) []game.Card {
	return slices.DeleteFunc(l.Box.Cards(game.Suspect), func(character game.Card) bool {
		return l.find(func(team *Team) bool {
			return team != picker && isIn(team) && team.Entry.Character == character
		}) != nil
	})
}

// Invite asks the teams of record to the next game, which has a set start unless that is zero.
func (l *League) Invite(by, start time.Time) error {
	switch {
	case l.Phase == Inviting:
		return reason.Reason{Kind: reason.InvitedAlready}
	case l.Phase == Playing:
		return reason.Reason{Kind: reason.StillPlaying, Name: l.Game}
	case l.Phase == Closed:
		return reason.Reason{Kind: reason.LeagueClosed}
	case !start.IsZero() && start.Before(by):
		return reason.Reason{Kind: reason.StartBeforeDeadline, At: start, Until: by}
	}
	before := slices.Clone(l.People)
	l.applyDrops()
	l.outcome.Left = append(l.outcome.Left, slices.DeleteFunc(before, func(p *Member) bool { return l.Member(p.Person) != nil })...)
	l.Phase, l.Night = Inviting, Night{}
	if !start.IsZero() {
		l.Night = Night{At: start, CalledAt: l.Now, Game: l.Games + 1}
	}
	l.Rounds++
	l.setDeadline(by)
	for _, team := range l.Teams {
		if team.Entry = (Entry{}); team.Number != 0 {
			team.Entry = Entry{Reply: Awaited, Place: team.Number, Character: team.Character, AskedAt: l.Now}
			l.tell(Happening{Kind: Invited, Night: l.Night}, team.Members...)
			l.declineIfGone(team)
		}
	}
	l.tell(Happening{Kind: InvitationsOut, Night: l.Night}, l.Keeper)
	for _, place := range l.places() {
		if l.ofRecord(place) == nil {
			l.tell(Happening{Kind: EmptyPlace, Place: place}, l.Manager)
		}
	}
	l.fill()
	return nil
}

func (l *League) setDeadline(by time.Time) {
	l.Round = Round{RemindAt: by.Add(-min(by.Sub(l.Now)/2, 24*time.Hour)), AnswerBy: by, StartBy: by.Add(l.FillTime)}
	l.settleByNight()
}

// settleByNight stops the search for replacements at a set start. Only answers that are not yet due outlast it.
func (l *League) settleByNight() {
	if at := l.Night.At; !at.IsZero() && l.Round.StartBy.After(at) {
		if l.Round.StartBy = at; l.Round.AnswerBy.After(at) {
			l.Round.StartBy = l.Round.AnswerBy
		}
	}
}

func (l *League) declineIfGone(team *Team) {
	if len(l.reachable(team)) == 0 && team.Entry.Reply != "" {
		l.decline(team)
	}
}

// accept takes a team's yes, and its pick of character if it made one.
func (l *League) accept(team *Team, pick game.Card) error {
	if l.Phase == Playing {
		return l.takeSeat(team, pick)
	}
	entry, free := &team.Entry, l.FreeCharacters(team)
	open := l.Vacancies()
	switch {
	case pick != "" && !slices.Contains(free, pick):
		why := reason.Reason{Kind: reason.CharacterTaken, Name: string(pick)}
		for _, character := range free {
			why.Items = append(why.Items, string(character))
		}
		return why
	case entry.Reply == Yes:
	case team.Number != 0 && l.holder(team.Number) != nil:
		return reason.Reason{Kind: reason.PlaceTaken}
	case team.Number == 0 && len(open) == 0:
		return reason.Reason{Kind: reason.NoPlaceOpen}
	case team.Number == 0:
		if !slices.Contains(open, entry.Place) {
			entry.Place = open[0]
		}
		l.tell(Happening{Kind: Filled, Team: team.Name, Place: entry.Place}, l.Manager)
	case entry.Reply != Awaited:
		l.tell(Happening{Kind: Filled, Team: team.Name, Place: entry.Place}, l.Manager)
	}
	if entry.Character = cmp.Or(pick, entry.Character, team.Character); !slices.Contains(free, entry.Character) {
		entry.Character = "" // the first one free, once the others have picked
	}
	entry.Reply, entry.AnswerBy = Yes, time.Time{}
	return nil
}

func (l *League) decline(team *Team) {
	entry := &team.Entry
	if isIn(team) {
		l.tell(Happening{Kind: Declined, Team: team.Name, Place: entry.Place}, l.Manager)
	}
	if entry.Reply == Yes && l.Phase == Playing {
		l.vacate(team)
	}
	entry.Reply, entry.AnswerBy = No, time.Time{}
}

func isOffered(team *Team) bool { return team.Number == 0 && team.Entry.Reply == Awaited }

// offer asks a waiting team to fill a place. It has a share of the fill time
// to answer, so that the next on the list can be asked too.
func (l *League) offer(team *Team, place game.Seat) {
	waiting := len(slices.DeleteFunc(slices.Clone(l.Teams), func(t *Team) bool { return t.Number != 0 }))
	left := l.FillTime
	if start := l.Opening(); !start.IsZero() {
		left = min(left, start.Sub(l.Now))
	}
	by := l.Now.Add(left / time.Duration(min(max(waiting, 2), 4)))
	// Until the answers have closed, an outage may yet move the start.
	if l.Round.AnswerBy.IsZero() && by.After(l.Round.StartBy) && l.Round.StartBy.After(l.Now) {
		by = l.Round.StartBy
	}
	team.Entry = Entry{Reply: Awaited, Place: place, AskedAt: l.Now, AnswerBy: by}
	l.tell(Happening{Kind: Offered, Place: place, Night: l.Night}, team.Members...)
}

// fill keeps an offer open for each vacancy, and starts a full game.
func (l *League) fill() {
	if l.Phase != Inviting && l.Phase != Playing || l.ready {
		return
	}
	open := l.Vacancies()
	unoffered := func() []game.Seat {
		return slices.DeleteFunc(slices.Clone(open), func(place game.Seat) bool {
			return l.find(func(team *Team) bool { return isOffered(team) && team.Entry.Place == place }) != nil
		})
	}
	for _, team := range l.Teams {
		if !isOffered(team) || slices.Contains(open, team.Entry.Place) {
			continue
		}
		if others := slices.DeleteFunc(unoffered(), func(place game.Seat) bool { return !slices.Contains(l.PlacesFor(team), place) }); len(others) > 0 {
			team.Entry.Place = others[0]
		} else {
			l.withdraw(team)
		}
	}
	for _, place := range unoffered() {
		next := l.find(func(team *Team) bool {
			return team.Number == 0 && team.Entry.Reply == "" && !team.Dropped && len(l.reachable(team)) > 0 && slices.Contains(l.PlacesFor(team), place)
		})
		if next != nil {
			l.offer(next, place)
		}
	}
	l.ready = l.Phase == Inviting && !slices.ContainsFunc(l.places(), func(place game.Seat) bool { return l.holder(place) == nil })
}

func (l *League) withdraw(team *Team) {
	team.Entry = Entry{}
	l.tell(Happening{Kind: OfferClosed, Night: l.Night, Off: true}, team.Members...)
}
