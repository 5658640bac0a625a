package league

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/token"
)

// places lists the team numbers. A theme with fewer suspects has fewer.
func (l *League) places() []game.Seat {
	var numbers []game.Seat
	for i := range l.Box.Cards(game.Suspect) {
		numbers = append(numbers, game.Seat(i+1))
	}
	return numbers
}

func (l *League) ofRecord(place game.Seat) *store.Team {
	return l.find(func(team *store.Team) bool { return team.Number == place })
}

// holder returns the team that has taken a place, or nil.
func (l *League) holder(place game.Seat) *store.Team {
	return l.find(func(team *store.Team) bool { return team.Entry.Reply == store.Yes && team.Entry.Place == place })
}

// vacancies lists the places that nobody has taken and no team of record is
// still being asked about (L3).
func (l *League) vacancies() []game.Seat {
	return slices.DeleteFunc(l.places(), func(place game.Seat) bool {
		team := l.ofRecord(place)
		return l.holder(place) != nil || team != nil && team.Entry.Reply == store.Awaited
	})
}

// freeCharacters lists those that a team could pick.
func (l *League) freeCharacters(picker *store.Team) []game.Card {
	return slices.DeleteFunc(l.Box.Cards(game.Suspect), func(character game.Card) bool {
		return l.find(func(team *store.Team) bool {
			counts := team.Entry.Reply == store.Yes || team.Entry.Reply == store.Awaited
			return team != picker && counts && team.Entry.Character == character
		}) != nil
	})
}

// Invite asks the teams of record to the next game (L2).
func (l *League) Invite(by time.Time) error {
	switch l.Phase {
	case store.Inviting:
		return errors.New(`the teams have been invited already; to begin with those that have said yes, use "start"`)
	case store.Playing:
		return fmt.Errorf("the league is still playing game %s", l.Game)
	}
	l.applyDrops()
	l.Phase = store.Inviting
	for _, person := range l.People { // so that "No! So close." about the last game declines nothing
		person.Token = token.New()
	}
	l.Round = store.Round{RemindAt: by.Add(-min(by.Sub(l.now)/2, 24*time.Hour)), AnswerBy: by, StartBy: by.Add(l.FillTime)}
	for _, team := range l.Teams {
		if team.Entry = (store.Entry{}); team.Number != 0 {
			team.Entry = store.Entry{Reply: store.Awaited, Place: team.Number, Character: team.Character, AskedAt: l.now}
			l.tell(letter.Happening{Kind: letter.Invited}, team.Members...)
			l.declineIfGone(team)
		}
	}
	l.tell(letter.Happening{Kind: letter.InvitationsOut}, l.Keeper)
	for _, place := range l.places() {
		if l.ofRecord(place) == nil {
			l.tell(letter.Happening{Kind: letter.EmptyPlace, Place: place}, l.Manager)
		}
	}
	l.fill()
	return nil
}

func (l *League) declineIfGone(team *store.Team) {
	if len(l.reachable(team)) == 0 && team.Entry.Reply != "" {
		l.decline(team)
	}
}

// accept takes a team's yes, and its pick of character if it made one.
func (l *League) accept(team *store.Team, pick game.Card) error {
	entry, free := &team.Entry, l.freeCharacters(team)
	open := l.vacancies()
	switch {
	case pick != "" && !slices.Contains(free, pick):
		return fmt.Errorf("%s is taken; pick one of the characters below", pick)
	case entry.Reply == store.Yes:
	case team.Number != 0 && l.holder(team.Number) != nil:
		return errors.New("a replacement has taken your place for this game, though it is yours again for the next")
	case team.Number == 0 && len(open) == 0:
		return errors.New("no place is open just now; you keep your spot on the waiting list")
	case team.Number == 0:
		if !slices.Contains(open, entry.Place) {
			entry.Place = open[0]
		}
		l.tell(letter.Happening{Kind: letter.Filled, Team: team.Name, Place: entry.Place}, l.Manager)
	case entry.Reply != store.Awaited:
		l.tell(letter.Happening{Kind: letter.Filled, Team: team.Name, Place: entry.Place}, l.Manager)
	}
	if entry.Character = cmp.Or(pick, entry.Character, team.Character); !slices.Contains(free, entry.Character) {
		entry.Character = "" // the first one free, once the others have picked
	}
	entry.Reply, entry.AnswerBy = store.Yes, time.Time{}
	return nil
}

func (l *League) decline(team *store.Team) {
	entry := &team.Entry
	if entry.Reply == store.Yes || entry.Reply == store.Awaited {
		l.tell(letter.Happening{Kind: letter.Declined, Team: team.Name, Place: entry.Place}, l.Manager)
	}
	entry.Reply, entry.AnswerBy = store.No, time.Time{}
}

func isOffered(team *store.Team) bool { return team.Number == 0 && team.Entry.Reply == store.Awaited }

// offer asks a waiting team to fill a place. It has a share of the fill time
// to answer, so that the next on the list can be asked too.
func (l *League) offer(team *store.Team, place game.Seat) {
	waiting := len(slices.DeleteFunc(slices.Clone(l.Teams), func(t *store.Team) bool { return t.Number != 0 }))
	by := l.now.Add(l.FillTime / time.Duration(min(max(waiting, 2), 4)))
	// Until the answers have closed, an outage may yet move the start.
	if l.Round.AnswerBy.IsZero() && by.After(l.Round.StartBy) && l.Round.StartBy.After(l.now) {
		by = l.Round.StartBy
	}
	team.Entry = store.Entry{Reply: store.Awaited, Place: place, AskedAt: l.now, AnswerBy: by}
	l.tell(letter.Happening{Kind: letter.Offered, Place: place}, team.Members...)
}

// fill keeps an offer open for each vacancy, and starts a full game (L3, L4).
func (l *League) fill() {
	if l.Phase != store.Inviting || l.kickoff {
		return
	}
	open := l.vacancies()
	unoffered := func() []game.Seat {
		return slices.DeleteFunc(slices.Clone(open), func(place game.Seat) bool {
			return l.find(func(team *store.Team) bool { return isOffered(team) && team.Entry.Place == place }) != nil
		})
	}
	for _, team := range l.Teams {
		if !isOffered(team) || slices.Contains(open, team.Entry.Place) {
			continue
		}
		if others := unoffered(); len(others) > 0 {
			team.Entry.Place = others[0]
		} else {
			l.withdraw(team)
		}
	}
	for _, place := range unoffered() {
		next := l.find(func(team *store.Team) bool {
			return team.Number == 0 && team.Entry.Reply == "" && !team.Dropped && len(l.reachable(team)) > 0
		})
		if next != nil {
			l.offer(next, place)
		}
	}
	l.kickoff = !slices.ContainsFunc(l.places(), func(place game.Seat) bool { return l.holder(place) == nil })
}

func (l *League) withdraw(team *store.Team) {
	team.Entry = store.Entry{}
	l.tell(letter.Happening{Kind: letter.OfferClosed}, team.Members...)
}
