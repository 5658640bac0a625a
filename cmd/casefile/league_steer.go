package main

import (
	"cmp"
	"strings"
	"time"

	"casefile/internal/daemon"
	"casefile/internal/league"
	"casefile/internal/table/rules"
)

// steer carries out one of the keeper's orders, and says what came of it.
func (a leagueArg) steer(e *env, o func(*league.League) error, done string) error {
	return a.change(e, func(_ *daemon.Daemon, l *league.League) error { return o(l) }, func(*daemon.Daemon, *league.League) error {
		e.printf("%s\n", done)
		return nil
	})
}

type leagueAnnounceCommand struct {
	leagueArg
	Text []string `arg:"" help:"What to tell everyone in the league."`
}

func (c leagueAnnounceCommand) Run(e *env) error {
	return c.steer(e, func(l *league.League) error { return l.Announce(strings.Join(c.Text, " ")) }, "Everyone in the league will be told.")
}

type leagueExtendCommand struct {
	leagueArg
	By duration `arg:"" help:"How much more time, such as 2d."`
}

func (c leagueExtendCommand) Run(e *env) error {
	return c.change(e, func(d *daemon.Daemon, l *league.League) error { return l.Extend(time.Duration(c.By), d.Zone) }, printDeadline(e))
}

type leagueRescheduleCommand struct {
	leagueArg
	Time []string `arg:"" help:"The new start, such as 'Saturday 19:00' in the config's zone. A day alone keeps the time of day."`
}

func (c leagueRescheduleCommand) Run(e *env) error {
	return c.change(e, func(d *daemon.Daemon, l *league.League) error { return l.Reschedule(strings.Join(c.Time, " "), d.Zone) }, printDeadline(e))
}

type leagueRemindCommand struct{ leagueArg }

func (c leagueRemindCommand) Run(e *env) error {
	return c.change(e, func(_ *daemon.Daemon, l *league.League) error { return l.Remind() }, func(_ *daemon.Daemon, l *league.League) error {
		if l.Phase == league.Playing {
			e.printf("The teams will be reminded of the start.\n")
		} else {
			e.printf("The teams that have not answered will be reminded.\n")
		}
		return nil
	})
}

type leagueCancelCommand struct{ leagueArg }

func (c leagueCancelCommand) Run(e *env) error {
	return c.steer(e, (*league.League).Cancel, "The invitation is cancelled.")
}

type leagueCloseCommand struct{ leagueArg }

func (c leagueCloseCommand) Run(e *env) error {
	return c.steer(e, (*league.League).Close, "The league is closed. Its standings are kept.")
}

type leagueSetCommand struct {
	leagueArg
	officerFlags
	FillTime *duration `help:"How long after the answers are due a game starts without a full table." placeholder:"D"`
	Link     *string   `help:"The standing meeting link, or '' for none." placeholder:"URL"`
	rules.Choices
}

func (leagueSetCommand) Help() string {
	return "Only the flags that you give change: the defaults below are those of a new league.\n\n" +
		examples("casefile league set lagoon --link https://meet.example.org/new --theme observatory.toml")
}

func (c leagueSetCommand) Run(e *env) error {
	if c == (leagueSetCommand{leagueArg: c.leagueArg}) {
		return wrong("give a setting to change, such as --link or --theme")
	}
	keeper, manager, err := c.addresses()
	if c.Link != nil && err == nil {
		err = checkLink(*c.Link)
	}
	if err != nil {
		return err
	}
	if c == (leagueSetCommand{leagueArg: c.leagueArg, Link: c.Link}) {
		return c.steer(e, func(l *league.League) error { return l.SetLink(*c.Link) }, "The new link holds from now on.")
	}
	return c.change(e, func(_ *daemon.Daemon, l *league.League) error {
		plan, err := c.Change(l.GamePlan())
		if err != nil {
			return asFlagError(err)
		}
		if c.Theme != nil {
			warnOfStandIns(e, plan.Box)
		}
		if c.Link != nil {
			plan.Terms.Link = *c.Link
		}
		if c.FillTime != nil {
			l.SetFillTime(time.Duration(*c.FillTime))
		}
		return cmp.Or(l.SetGames(plan), l.Appoint(keeper, manager))
	}, func(d *daemon.Daemon, l *league.League) error {
		e.printf("The new settings hold from game %d on.\n", l.Games+1)
		if c.officerFlags != (officerFlags{}) {
			c.report(e, d, l)
		}
		return nil
	})
}
