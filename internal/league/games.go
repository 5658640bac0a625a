package league

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
)

// Start begins the game with the teams that have said yes (L4).
func (l *League) Start() error {
	switch l.Phase {
	case store.Resting:
		return errors.New("nobody has been invited yet; invite the teams first")
	case store.Playing:
		return fmt.Errorf("the league is already playing game %s", l.Game)
	}
	l.kickoff = true
	return nil
}

// Kickoff returns the game to start now, if there is one. The caller starts
// it, and passes its id to Began.
func (l *League) Kickoff() (plan table.Plan, ok bool) {
	if !l.kickoff {
		return plan, false
	}
	plan = table.Plan{Box: l.Box, Rules: game.Rules{Refutation: l.Refutation, Dice: l.Dice, HostPlays: l.HostPlays},
		Terms: l.Terms, Host: l.Keeper, League: l.Name, Seats: l.lineUp()}
	l.closeRound(len(plan.Seats) > 0)
	if len(plan.Seats) == 0 {
		l.Phase = store.Resting
		l.tell(letter.Happening{Kind: letter.CalledOff}, l.Keeper, l.Manager)
		return plan, false
	}
	// Honors go to the next team after the last opener, and never to a bot (L6).
	next := slices.IndexFunc(plan.Seats, func(seat table.SeatPlan) bool { return seat.Number > l.Opener })
	plan.Honors = plan.Seats[max(next, 0)].Number
	for number := plan.Seats[len(plan.Seats)-1].Number; len(plan.Seats) < game.MinSeats; {
		if number = number%game.MaxSeats + 1; l.holder(number) == nil {
			plan.Seats = append(plan.Seats, table.SeatPlan{Number: number})
		}
	}
	if l.Seed != "" {
		plan.Seed = fmt.Sprintf("%s/%d", l.Seed, l.Games+1)
	}
	return plan, true
}

func (l *League) lineUp() []table.SeatPlan {
	var seats []table.SeatPlan
	for place := game.Seat(1); place <= game.MaxSeats; place++ {
		if team := l.holder(place); team != nil {
			seats = append(seats, table.SeatPlan{Number: place, Team: team.Name, Character: team.Entry.Character,
				Members: l.reachable(team)})
		}
	}
	return seats
}

// closeRound tells the teams that were still being asked that it is too late.
func (l *League) closeRound(playing bool) {
	l.kickoff, l.Round = false, store.Round{}
	for _, team := range l.Teams {
		switch {
		case isOffered(team):
			l.withdraw(team)
		case team.Entry.Reply != store.Awaited:
		case playing:
			team.Entry.Reply = store.Silent
			l.tell(letter.Happening{Kind: letter.StartedWithout}, team.Members...)
		default:
			team.Entry.Reply = store.Silent
			l.tell(letter.Happening{Kind: letter.CalledOff}, team.Members...)
		}
	}
}

// Began records the game that Kickoff planned.
func (l *League) Began(t *table.Table) {
	l.Phase, l.Game = store.Playing, t.ID
	l.Games++
	for _, player := range t.Play.PublicView().Players {
		if team := l.holder(player.Seat); team != nil {
			team.Entry.Character = player.Character
		}
	}
	for _, person := range l.People {
		person.Seen = 0
	}
	l.tell(letter.Happening{Kind: letter.Started}, l.Keeper, l.Manager)
}

// Finish takes in the game that has just ended: the record, the report, and
// the question of who stays (L6-L8).
func (l *League) Finish(t *table.Table) {
	l.Phase = store.Resting
	view := t.Play.PublicView()
	if view.State() == game.StateAborted {
		l.tell(letter.Happening{Kind: letter.Abandoned}, l.Keeper, l.Manager)
		return
	}
	l.Opener = view.Players[0].Seat
	l.report = &letter.Report{Case: t.Case(view, len(view.Log))}
	for _, player := range view.Players {
		l.report.Views = append(l.report.Views, t.Play.View(player.Seat))
		if name := t.Seat(player.Seat).Team; name != "" {
			l.score(name, player.Seat, view)
		}
	}
	finished := letter.Happening{Kind: letter.Finished}
	l.tell(finished, l.Keeper, l.Manager)
	for _, person := range l.People {
		team := l.teamOf(person.Address)
		if person.Subscriber || team != nil && (team.Number != 0 || team.Entry.Reply == store.Yes) {
			l.tell(finished, person.Address)
		}
	}
}

func (l *League) score(name string, seat game.Seat, view *game.View) {
	i := slices.IndexFunc(l.Record, func(s store.Standing) bool { return strings.EqualFold(s.Team, name) })
	if i < 0 {
		i, l.Record = len(l.Record), append(l.Record, store.Standing{})
	}
	standing := &l.Record[i]
	standing.Team = name
	standing.Played++
	if view.Winner == seat {
		standing.Won++
	}
	for _, entry := range view.Log {
		if accused, ok := entry.Fact.(game.Accused); ok && accused.Seat == seat && !accused.Right {
			standing.WrongAccusations++
		}
	}
}

// Standings is the cumulative record, best first, with the teams of record
// that have yet to play at the end.
func Standings(l *store.League) []store.Standing {
	standings := slices.Clone(l.Record)
	slices.SortStableFunc(standings, func(a, b store.Standing) int {
		return cmp.Or(b.Won-a.Won, b.Won*a.Played-a.Won*b.Played, a.WrongAccusations-b.WrongAccusations)
	})
	for _, team := range l.Teams {
		listed := slices.ContainsFunc(standings, func(s store.Standing) bool { return strings.EqualFold(s.Team, team.Name) })
		if team.Number != 0 && !listed {
			standings = append(standings, store.Standing{Team: team.Name})
		}
	}
	return standings
}

// applyDrops removes the dropped teams. Whoever played in the place of a team
// of record inherits it, and so does a kept replacement in an empty one (L8).
func (l *League) applyDrops() {
	var leavers []string
	for _, team := range l.Teams {
		if team.Kept && !team.Dropped && team.Number == 0 && l.ofRecord(team.Entry.Place) == nil {
			l.promote(team, "")
		}
		if team.Kept = false; !team.Dropped {
			continue
		}
		leavers = append(leavers, team.Members...)
		if heir := l.heir(team); heir != nil {
			l.promote(heir, team.Character)
		}
	}
	l.Teams = slices.DeleteFunc(l.Teams, func(team *store.Team) bool { return team.Dropped })
	slices.SortStableFunc(l.Teams, func(a, b *store.Team) int {
		return int(cmp.Or(a.Number, game.MaxSeats+1) - cmp.Or(b.Number, game.MaxSeats+1))
	})
	l.People = slices.DeleteFunc(l.People, func(p *store.LeaguePerson) bool {
		return slices.Contains(leavers, p.Address) && !p.Subscriber && !l.isOfficer(p.Address)
	})
}

// promote makes a replacement the team of record in its place, with the
// character that it played, or else the fallback, if no other such team has it.
func (l *League) promote(team *store.Team, fallback game.Card) {
	team.Character = ""
	for _, character := range []game.Card{fallback, team.Entry.Character} {
		if l.find(func(t *store.Team) bool { return t.Number != 0 && !t.Dropped && t.Character == character }) == nil {
			team.Character = character
		}
	}
	team.Number = team.Entry.Place
}

// heir returns the team that played in the place of a team of record, or nil.
func (l *League) heir(team *store.Team) *store.Team {
	if holder := l.holder(team.Number); holder != nil && holder != team && !holder.Dropped {
		return holder
	}
	return nil
}
