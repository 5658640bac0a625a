package scenario_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/order"
	"casefile/internal/restore/undone"
	"casefile/internal/role"
	"casefile/internal/table"
)

// restoreListing restores a backup, and fails unless exactly these things are listed as undone.
func (w *world) restoreListing(backup string, want ...string) {
	w.t.Helper()
	got, err := undone.Between(w.t.Context(), w.config.Database, w.restore(backup))
	if must(w.t, err); !slices.Equal(got, want) {
		w.t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestARestoreListsTheHostsActionsThatItUndoes(t *testing.T) {
	w := lagoon(t, 3)
	w.start(game.Mansion, "quentin, dev, eve")
	w.reply("quentin", w.solution())
	w.start(game.Mansion, "gus, hal, ida")
	first, backup := w.id, w.backUp()
	w.reply("gus", "end")
	w.do(order.Order{Verb: order.Replace, Seat: 2, Text: "jon@example.org"})
	w.do(order.Order{Verb: order.Abort})
	w.start(game.Mansion, "lou, ned,")
	w.reply("max", "drop Hares")
	must(t, w.ChangeLeague(t.Context(), "Lagoon", func(l *league.League) error { return l.Invite(w.now.Add(day), time.Time{}) }))
	_, err := w.Store.Forget(t.Context(), "quentin@example.org")
	must(t, err)
	w.restoreListing(backup,
		"game "+first+": aborted",
		"game "+first+": seat 2 given to jon@example.org; it is back with hal@example.org",
		"game "+first+": ended, so its players know the solution. It will be paused, "+
			"and they will be told why. Call it off with `casefile game abort "+first+"`, or `resume` it once it is paused",
		"game "+w.id+": started, with lou@example.org; ned@example.org; a bot"+isGone,
		`league Lagoon: removed cat@example.org in the team "Hares"`,
		"league Lagoon: invitations to game 1 sent",
		"forget quentin@example.org: what was erased is back",
	)
}

func TestARestoreListsEveryChangeToALeague(t *testing.T) {
	set := func(change func(*table.Plan)) func(*league.League) error {
		return func(l *league.League) error {
			plan := l.GamePlan()
			change(&plan)
			return l.SetGames(plan)
		}
	}
	for want, change := range map[string]func(*league.League) error{
		"closed": (*league.League).Close,
		"settings changed: theme": set(func(p *table.Plan) {
			theme := p.Box.Theme()
			theme.Title = "Another"
			p.Box, _ = game.NewBox(theme)
		}),
		"settings changed: link, seed, turn time": set(func(p *table.Plan) { p.Seed, p.Terms.TurnTime, p.Terms.Link = "secret", time.Hour, "" }),
		"the teams' order or characters changed": func(l *league.League) error {
			l.Teams[0].Character, l.Teams[1].Character = l.Teams[1].Character, l.Teams[0].Character
			return l.SetGames(l.GamePlan())
		},
	} {
		t.Run(want, func(t *testing.T) {
			w := lagoon(t, 3)
			backup := w.backUp()
			must(t, w.ChangeLeague(t.Context(), "Lagoon", change))
			w.restoreListing(backup, "league Lagoon: "+want)
		})
	}
}

func TestARestoreListsWatchersAndSettingsButNoTurn(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	backup := w.backUp()
	orPanic(role.Command(t.Context(), w.Runner, w.id, order.Order{Verb: order.Watcher, Text: "Pop <pop@example.org>"}))
	w.do(order.Order{Verb: order.Copies, Text: "nightly"})
	w.reply("ann", "end")
	w.restoreListing(backup, "game "+w.id+`: "Pop" invited to watch`, "game "+w.id+": settings changed: copies nightly")
}
