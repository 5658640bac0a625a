// Package undone lists what a restore takes back that a host must know of, by comparing
// the restored database with the one that it replaced. It names no secret of a game.
package undone

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/when"
)

// Between returns a line for each action that the replaced database has, and the restored one lacks.
func Between(ctx context.Context, restored, replaced string) (actions []string, err error) {
	err = store.ReadCopy(ctx, restored, func(before *store.Tx) error {
		return store.ReadCopy(ctx, replaced, func(after *store.Tx) error {
			c := &comparison{before: before, after: after}
			err := errors.Join(c.games(), c.leagues(), c.forgets())
			actions = c.actions
			return err
		})
	})
	return actions, err
}

type comparison struct {
	before, after *store.Tx
	actions       []string
}

func (c *comparison) add(topic string, actions ...string) {
	for _, action := range actions {
		c.actions = append(c.actions, topic+": "+action)
	}
}

func (c *comparison) games() error {
	games, err := c.after.Games()
	if err != nil {
		return err
	}
	for _, summary := range games {
		after, err := c.after.Game(summary.ID)
		if err != nil {
			return err
		}
		switch before, err := c.before.Game(summary.ID); {
		case errors.Is(err, store.ErrNotFound):
			c.add("game "+after.ID, lostGame(after))
		case err != nil:
			return err
		default:
			c.add("game "+after.ID, inGame(before, after)...)
		}
	}
	return nil
}

func lostGame(g *table.Game) string {
	var players []string
	for _, seat := range g.Seats {
		players = append(players, playersOf(seat))
	}
	return "started, with " + strings.Join(players, "; ") + ". It is gone, and only those who have written since will be told"
}

func inGame(before, after *table.Game) (actions []string) {
	events := after.Play.Events()
	for _, event := range events[min(len(before.Play.Events()), len(events)):] {
		if action := hostsAction(event.Fact); action != "" {
			actions = append(actions, action)
		}
	}
	for _, seat := range after.Seats {
		if was, now := playersOf(before.Seat(seat.Number)), playersOf(seat); was != now && !strings.Contains(now, "@forgotten.invalid") {
			actions = append(actions, fmt.Sprintf("seat %d given to %s; it is back with %s", seat.Number, now, was))
		}
	}
	if before.Terms.CopiesNightly != after.Terms.CopiesNightly {
		actions = append(actions, "settings changed: copies nightly")
	}
	if opened := after.Terms.OpenedAt; !opened.IsZero() && opened.Before(before.OpensAt) {
		actions = append(actions, "begun before its set start")
	}
	if after.Play.PublicView().Over && !before.Play.PublicView().Over {
		actions = append(actions, "ended, so its players know the solution. It will be paused, and they will be told why. "+
			"Call it off with `casefile game abort "+after.ID+"`, or `resume` it once it is paused")
	}
	return actions
}

func hostsAction(fact game.Fact) string {
	switch fact := fact.(type) {
	case game.Aborted:
		return "aborted"
	case game.Paused:
		if fact.Why == game.ByHost {
			return "paused"
		}
	case game.Resumed:
		return "resumed"
	case game.Extended:
		return fmt.Sprintf("seat %d's time extended by %s", fact.Seat, fact.By)
	case game.Disqualified:
		return fmt.Sprintf("seat %d disqualified", fact.Seat)
	case game.Reinstated:
		return fmt.Sprintf("seat %d reinstated", fact.Seat)
	case game.StoodIn:
		return fmt.Sprintf("seat %d given a stand-in", fact.Seat)
	case game.Announced:
		return fmt.Sprintf("announced %q", fact.Text)
	case game.Paced:
		return "pace changed"
	case game.AskedToWatch:
		return fmt.Sprintf("%q invited to watch", fact.Name)
	}
	return ""
}

func playersOf(seat *table.Seat) string {
	var addresses []string
	for _, member := range seat.Members {
		addresses = append(addresses, member.Address)
	}
	return cmp.Or(strings.Join(addresses, ", "), "a bot")
}

func (c *comparison) leagues() error {
	names, err := c.after.LeagueNames()
	if err != nil {
		return err
	}
	for _, name := range names {
		after, err := c.after.League(name)
		if err != nil {
			return err
		}
		switch before, err := c.before.League(name); {
		case errors.Is(err, store.ErrNotFound):
			c.add("league "+name, "founded. It is gone, and its people will not be told")
		case err != nil:
			return err
		default:
			settings, err := leagueSettings(before, after)
			if err != nil {
				return err
			}
			c.add("league "+name, append(settings, inLeague(before, after)...)...)
		}
	}
	return nil
}

func inLeague(before, after *league.State) (actions []string) {
	was, now := rosterOf(before), rosterOf(after)
	for _, line := range now {
		if !slices.Contains(was, line) {
			actions = append(actions, "added "+line)
		}
	}
	for _, line := range was {
		if !slices.Contains(now, line) {
			actions = append(actions, "removed "+line)
		}
	}
	if placesOf(before, after) != placesOf(after, before) {
		actions = append(actions, "the teams' order or characters changed")
	}
	if before.Night.CalledAt.Equal(after.Night.CalledAt) && !before.Night.At.Equal(after.Night.At) || before.Night.At.IsZero() && !after.Night.FirstAt.IsZero() {
		actions = append(actions, "the start moved to "+when.Stamp(after.Night.At.UTC()))
	}
	switch inviting := after.Phase == league.Inviting; {
	case after.Phase == league.Closed && before.Phase != league.Closed:
		actions = append(actions, "closed")
	case inviting && (before.Phase != league.Inviting || before.Games != after.Games):
		actions = append(actions, fmt.Sprintf("invitations to game %d sent", after.Games+1))
	case inviting && after.Round.AnswerBy.After(before.Round.AnswerBy):
		actions = append(actions, "the time to answer extended")
	case after.Phase == league.Resting && before.Phase == league.Inviting && before.Games == after.Games:
		actions = append(actions, fmt.Sprintf("game %d called off", after.Games+1))
	}
	return actions
}

// placesOf describes the places of those teams that the other record has too.
func placesOf(l, other *league.State) string {
	var places []string
	for _, team := range l.Teams {
		if slices.ContainsFunc(other.Teams, func(t *league.Team) bool { return t.Name == team.Name }) {
			places = append(places, fmt.Sprintf("%q %d %q", team.Name, team.Number, team.Character))
		}
	}
	return strings.Join(places, " ")
}

// rosterOf has a line for each part that somebody has in a league.
func rosterOf(l *league.State) []string {
	lines := []string{"the keeper " + l.Keeper.Address, "the manager " + l.Manager.Address}
	for _, team := range l.Teams {
		for _, member := range team.Members {
			lines = append(lines, fmt.Sprintf("%s in the team %q", member.Address, team.Name))
		}
		if team.Dropped {
			lines = append(lines, fmt.Sprintf("a `drop` of the team %q", team.Name))
		}
		if team.Kept || team.Given != 0 {
			lines = append(lines, fmt.Sprintf("a `keep` of the team %q", team.Name))
		}
	}
	for _, person := range l.People {
		if person.Subscriber {
			lines = append(lines, "the subscriber "+person.Address)
		}
	}
	return lines
}

func (c *comparison) forgets() error {
	before, beforeErr := c.before.Whereabouts()
	after, err := c.after.Whereabouts()
	forgotten := map[string]bool{}
	for place, address := range before {
		if now, known := after[place]; known && now == "" && address != "" {
			forgotten[address] = true
		}
	}
	for _, address := range slices.Sorted(maps.Keys(forgotten)) {
		c.add("forget "+address, "what was erased is back")
	}
	return errors.Join(beforeErr, err)
}
