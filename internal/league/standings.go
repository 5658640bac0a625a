package league

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"casefile/game"
)

func (l *League) score(name string, seat game.Seat, public game.PublicView) {
	i := standingOf(l.Record, name)
	if i < 0 {
		i, l.Record = len(l.Record), append(l.Record, Standing{})
	}
	standing := &l.Record[i]
	standing.Team = name
	standing.Played++
	if public.Winner == seat && public.Player(seat).Control != game.Bot { // a stand-in accuses only by its team's plan
		standing.Won++
	}
	for _, entry := range slices.Backward(public.Log) {
		if entry.Fact == game.Fact(game.Reinstated{Seat: seat}) { // the host has set aside what came before
			break
		} else if accused, ok := entry.Fact.(game.Accused); ok && accused.Seat == seat && !accused.Right {
			standing.WrongAccusations++
		}
	}
}

// Standings is the cumulative record, best first, with the teams of record
// that have yet to play at the end.
func (l *State) Standings() []Standing {
	standings := slices.Clone(l.Record)
	slices.SortStableFunc(standings, func(a, b Standing) int {
		return cmp.Or(b.Won-a.Won, b.Won*a.Played-a.Won*b.Played, a.WrongAccusations-b.WrongAccusations)
	})
	for _, team := range l.Teams {
		if team.Number != 0 && standingOf(standings, team.Name) < 0 {
			standings = append(standings, Standing{Team: team.Name})
		}
	}
	return standings
}

// WinRate is the share of its games that the team won.
func (s Standing) WinRate() string {
	return fmt.Sprintf("%.0f%%", 100*float64(s.Won)/float64(max(s.Played, 1)))
}

func standingOf(record []Standing, team string) int {
	return slices.IndexFunc(record, func(s Standing) bool { return strings.EqualFold(s.Team, team) })
}
