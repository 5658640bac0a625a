package league

import (
	"cmp"
	"fmt"
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/table"
)

// Start begins the game with the teams that have said yes.
func (l *League) Start() error {
	err := l.needInvitation(order.Start)
	l.ready = err == nil
	return err
}

// NextGame returns the game to start now, if there is one. The caller starts
// it, and passes its id to Began.
func (l *League) NextGame() (plan table.Plan, ok bool) {
	if !l.ready {
		return plan, false
	}
	plan = l.GamePlan()
	plan.Host, plan.League, plan.Seats, plan.OpensAt = l.Keeper.Address, l.Name, l.lineUp(), l.SetStart()
	if len(plan.Seats) == 0 {
		l.callOff(Happening{Kind: CalledOff}, func(team *Team) bool { return team.Entry.Reply == Awaited })
		return plan, false
	}
	l.closeRound()
	// Honors go to the next team after the last opener, and never to a bot.
	next := slices.IndexFunc(plan.Seats, func(seat table.SeatPlan) bool { return seat.Number > l.Opener })
	plan.Honors = plan.Seats[max(next, 0)].Number
	for number := plan.Seats[len(plan.Seats)-1].Number; len(plan.Seats) < game.MinSeats; {
		if number = number%game.MaxSeats + 1; l.holder(number) == nil {
			plan.Seats = append(plan.Seats, table.SeatPlan{Number: number})
		}
	}
	plan.Terms.Number = l.Games + 1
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
func (l *League) closeRound() {
	l.ready, l.Round = false, Round{}
	for _, team := range l.Teams {
		switch {
		case isOffered(team):
			l.withdraw(team)
		case team.Entry.Reply == Awaited:
			team.Entry.Reply = Silent
			l.tell(Happening{Kind: StartedWithout, Night: l.Night, Off: true}, team.Members...)
		}
	}
}

// callOff ends an invitation with no game. With a set start, all who have it in their calendars are told.
func (l *League) callOff(news Happening, mustHear func(*Team) bool) {
	news.Night, news.Off = l.Night, true
	l.tell(news, l.Keeper, l.Manager)
	for _, team := range l.Teams {
		if mustHear(team) || team.Entry.Reply != "" && !l.Night.At.IsZero() {
			l.tell(news, team.Members...)
		}
		if isOffered(team) {
			team.Entry = Entry{}
		} else if team.Entry.Reply == Awaited {
			team.Entry.Reply = Silent
		}
	}
	l.Phase, l.ready, l.Round, l.Night = Resting, false, Round{}, Night{}
}

// Began records the game that NextGame planned.
func (l *League) Began(t *table.Table) {
	l.Phase, l.Game, l.Table = Playing, t.ID, t
	l.Games++
	for _, player := range t.Play.PublicView().Players {
		if team := l.holder(player.Seat); team != nil {
			team.Entry.Character = player.Character
		}
	}
	for _, person := range l.People {
		person.Seen = 0
	}
	l.tell(Happening{Kind: Started}, l.Keeper, l.Manager)
}

// Finish takes in the game that has just ended: the record, the report, and
// the question of who stays.
func (l *League) Finish(t *table.Table) {
	night := l.Night
	l.Phase, l.Night, l.Table = Resting, Night{}, nil
	public := t.Play.PublicView()
	if public.State() == game.StateAborted {
		news := Happening{Kind: Abandoned}
		if !t.OpensAt.IsZero() {
			news.Night, news.Off = night, true
			for _, team := range l.Teams {
				if team.Entry.Reply == Yes {
					l.tell(news, team.Members...)
				}
			}
		}
		l.tell(news, l.Keeper, l.Manager)
		return
	}
	l.Opener = public.Players[0].Seat
	l.outcome.Finished = t
	for _, player := range public.Players {
		if name := t.Seat(player.Seat).Team; name != "" {
			l.score(name, player.Seat, public)
		}
	}
	result := Result{Number: l.Games, Game: t.ID, Began: cmp.Or(t.Terms.OpenedAt, t.CreatedAt), Winner: public.Winner}
	if winner := t.Seat(public.Winner); winner != nil && public.Player(public.Winner).Control != game.Bot {
		result.Team = winner.Team
	}
	l.Past = append(l.Past, result)
	finished := Happening{Kind: Finished}
	l.tell(finished, l.Keeper, l.Manager)
	for _, person := range l.People {
		team := l.TeamOf(person.Person)
		if person.Subscriber || team != nil && (team.Number != 0 || team.Entry.Reply == Yes) {
			l.tell(finished, person.Person)
		}
	}
}
