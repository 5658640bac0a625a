package main

import (
	"strings"

	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/internal/restore/undone"
	"casefile/internal/store"
)

type backupCommand struct {
	File string `arg:"" help:"The copy to write. It holds every game's secrets."`
}

func (c backupCommand) Run(e *env, settings config.Config) error {
	return store.Copy(e.ctx, settings.Database, c.File)
}

type restoreCommand struct {
	File string `arg:"" help:"A copy that backup wrote."`
}

func (c restoreCommand) Run(e *env, settings config.Config) error {
	old, err := daemon.Restore(e.ctx, c.File, settings.Database, e.now())
	if err != nil {
		return err
	}
	e.printf("Restored %s. Its games are as they were when the backup was made, so later turns may be undone. "+
		"When casefile next reads the mailbox, it tells everyone how things stand.\n", settings.Database)
	if old == "" {
		e.printf("There was no database to replace, %s", cannotListUndone)
		return nil
	}
	e.printf("The database that it replaces is now %s.\n", old)
	actions, err := undone.Between(e.ctx, settings.Database, old)
	switch {
	case err != nil:
		e.printf("It cannot be read (%v), %s", err, cannotListUndone)
	case len(actions) == 0:
		e.printf("Comparing the two found no action of a host's to redo. Letters that have been sent stay sent.\n")
	default:
		e.printf("These are undone. Orders that came by mail are not played again, so redo what should hold.\n")
		for _, action := range actions {
			e.printf("  %s\n", action)
		}
	}
	return nil
}

const cannotListUndone = "so what you did since the backup cannot be listed. " +
	"Redo any game that you started or aborted, any replacement, any change to a league, and any `casefile forget`. " +
	"Abort any game that has ended since and is running again: its players know the solution.\n"

type forgetCommand struct {
	Addr string `arg:"" help:"The person's address."`
}

func (c forgetCommand) Run(e *env) error {
	person, err := oneAddress("forget", c.Addr)
	if err != nil {
		return err
	}
	return e.withDaemon(func(d *daemon.Daemon) error {
		forgotten, err := d.Store.Forget(e.ctx, person.Email)
		if err != nil {
			return err
		}
		if !forgotten.Known && forgotten.Games+len(forgotten.Running)+len(forgotten.Leagues) == 0 {
			e.printf("Nothing is known of %s.\n", person.Email)
			return nil
		}
		e.printf("Finished games that %s was erased from: %d\n", person.Email, forgotten.Games)
		if forgotten.Running != nil {
			e.printf("Still in running games: %s. Run this again when they are over.\n", strings.Join(forgotten.Running, ", "))
		}
		if forgotten.Leagues != nil {
			e.printf("Still in leagues: %s. Run this again after `casefile league roster`.\n", strings.Join(forgotten.Leagues, ", "))
		}
		return nil
	})
}
