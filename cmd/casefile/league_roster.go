package main

import (
	"errors"

	"casefile/internal/config/roster"
	"casefile/internal/daemon"
	"casefile/internal/league"
)

type leagueRosterCommand struct {
	leagueArg
	File string `arg:"" help:"The new roster."`
	officerFlags
}

func (c leagueRosterCommand) Run(e *env) error {
	keeper, manager, err := c.addresses()
	if err != nil {
		return err
	}
	return c.change(e, func(_ *daemon.Daemon, l *league.League) error {
		people, err := roster.Read(c.File, l.Box.Theme())
		if err != nil {
			return err
		}
		return errors.Join(l.Appoint(keeper, manager), l.SetRoster(people))
	}, func(d *daemon.Daemon, l *league.League) error {
		c.report(e, d, l)
		return nil
	})
}
