package main

import (
	"fmt"
	"slices"

	"casefile/game"
	"casefile/internal/daemon"
	"casefile/internal/league"
	"casefile/internal/league/roster"
)

// readRoster reads a roster, and warns of what it left out or assumed.
func (e *env) readRoster(path string, theme game.Theme) (roster.Roster, error) {
	people, err := roster.Read(path, theme)
	for _, note := range people.Notes {
		fmt.Fprintf(e.stderr, "casefile: warning: %s: %s\n", path, note)
	}
	return people, err
}

type leagueRosterCommand struct {
	leagueArg
	File   string `arg:"" help:"The new roster, as CSV or .xlsx."`
	DryRun bool   `help:"List what would change, and change nothing."`
	officerFlags
}

func (c leagueRosterCommand) Run(e *env) error {
	keeper, manager, err := c.addresses()
	if err != nil {
		return err
	}
	var people roster.Roster
	var changes []league.Change
	load := func(_ *daemon.Daemon, l *league.League) error {
		if err := l.Appoint(keeper, manager); err != nil {
			return err
		}
		changes, err = l.LoadRoster(people)
		return err
	}
	report := func(d *daemon.Daemon, l *league.League) {
		c.report(e, d, l)
		c.printChanges(e, changes)
	}
	// The file is read outside the transaction, which would hold up the daemon.
	err = c.read(e, func(d *daemon.Daemon, state *league.State) error {
		if people, err = e.readRoster(c.File, state.Box.Theme()); err != nil || !c.DryRun {
			return err
		}
		return d.TryOnLeague(e.ctx, state.Name, func(l *league.League) error {
			if err := load(d, l); err != nil {
				return err
			}
			report(d, l)
			return nil
		})
	})
	if err != nil || c.DryRun {
		return err
	}
	return c.change(e, load, func(d *daemon.Daemon, l *league.League) error {
		report(d, l)
		return nil
	})
}

func (c leagueRosterCommand) printChanges(e *env, changes []league.Change) {
	list := func(title string, undoes bool) {
		chosen := slices.DeleteFunc(slices.Clone(changes), func(c league.Change) bool { return c.Undoes != undoes })
		if len(chosen) > 0 {
			e.printf("%s\n", title)
		}
		for _, change := range chosen {
			e.printf("  %s\n", change.Text)
		}
	}
	list("This roster undoes the manager's work, or another change made by mail:", true)
	list("Changes:", false)
	if len(changes) == 0 {
		e.printf("The roster is unchanged.\n")
	}
	if c.DryRun {
		e.printf("This was a dry run, and nothing was saved.\n")
	}
}
