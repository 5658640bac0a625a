package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"casefile/internal/daemon"
	"casefile/internal/league"
	"casefile/internal/people"
	"casefile/internal/store"
	"casefile/internal/table/rules"
	"casefile/internal/when"
	"casefile/mailer"
)

type leagueCommands struct {
	New        leagueNewCommand        `cmd:"" help:"Make a league from a roster."`
	Roster     leagueRosterCommand     `cmd:"" help:"Replace the roster, and list what changes." example:"lagoon roster.csv"`
	Invite     leagueInviteCommand     `cmd:"" help:"Invite the teams to the next game." example:"lagoon --by Thursday --at 'Friday 19:00'"`
	Start      leagueStartCommand      `cmd:"" help:"Start the game with the teams that have said yes." example:"lagoon"`
	Announce   leagueAnnounceCommand   `cmd:"" help:"Write to everyone in the league." example:"lagoon 'We meet in the library this week.'"`
	Extend     leagueExtendCommand     `cmd:"" help:"Give the teams more time to answer." example:"lagoon 2d"`
	Reschedule leagueRescheduleCommand `cmd:"" help:"Move game night." example:"lagoon 'Saturday 19:00'"`
	Remind     leagueRemindCommand     `cmd:"" help:"Remind the teams that have not answered, and after the deal remind all of the start." example:"lagoon"`
	Cancel     leagueCancelCommand     `cmd:"" help:"Cancel the invitation." example:"lagoon"`
	Set        leagueSetCommand        `cmd:"" help:"Change the link, or between games the theme or the rules."`
	Close      leagueCloseCommand      `cmd:"" help:"End the league, and keep its record." example:"lagoon"`
	List       leagueListCommand       `cmd:"" help:"List the leagues."`
	Show       leagueShowCommand       `cmd:"" help:"Show the teams and their answers." example:"lagoon --json"`
	Standings  leagueStandingsCommand  `cmd:"" help:"Print the cumulative record." example:"lagoon --csv > standings.csv"`
}

type leagueArg struct {
	Name string `arg:"" help:"The league's name."`
}

func (a leagueArg) explain(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("there is no league %q; `casefile league list` shows the names", a.Name)
	}
	return err
}

// change changes a league and, once that has been committed, reports on it.
func (a leagueArg) change(e *env, change, report func(*daemon.Daemon, *league.League) error) error {
	return e.withDaemon(func(d *daemon.Daemon) error {
		var changed *league.League
		err := d.ChangeLeague(e.ctx, a.Name, func(l *league.League) error {
			changed = l
			return change(d, l)
		})
		if err != nil {
			return a.explain(err)
		}
		return report(d, changed)
	})
}

// officerFlags name a league's keeper and manager.
type officerFlags struct {
	Keeper  string `help:"Who calls and hosts the games. A new league's is the config's host." placeholder:"ADDR"`
	Manager string `help:"Who looks after places, and never gets a secret. Without one, the keeper does those chores." placeholder:"ADDR"`
}

func (f officerFlags) addresses() (keeper, manager mailer.Address, err error) {
	if f.Keeper != "" {
		keeper, err = oneAddress("--keeper", f.Keeper)
	}
	if f.Manager != "" && err == nil {
		manager, err = oneAddress("--manager", f.Manager)
	}
	return keeper, manager, err
}

// report says who has been written to, and who will be sent secrets that they might not expect.
func (f officerFlags) report(e *env, d *daemon.Daemon, l *league.League) {
	e.printf("League %s: the keeper is %s, and the manager %s.\n", l.Name, l.Keeper.Address, l.Manager.Address)
	if l.KeeperPlays() {
		warnPlayingHost(e, d)
	} else if f.Manager != "" && people.SameMailbox(l.Keeper.Address, l.Manager.Address) {
		fmt.Fprintln(e.stderr, "casefile: warning: the manager is also the keeper, and so gets every game's audit copies.")
	}
}

type leagueNewCommand struct {
	leagueArg
	Roster string `help:"The teams and their people, as CSV or .xlsx." required:"" placeholder:"FILE"`
	officerFlags
	FillTime duration `help:"How long after the answers are due a game starts without a full table." default:"48h" placeholder:"D"`
	Link     string   `help:"A standing meeting link, for invitations and briefings." placeholder:"URL"`
	rules.Choices
}

func (leagueNewCommand) Help() string {
	return defaultsHelp + examples("casefile league new lagoon --roster roster.csv --variant showcase --manager pat@example.org")
}

func (c leagueNewCommand) Run(e *env) error {
	games, err := e.planGame(c.Choices)
	if err != nil {
		return err
	}
	if err := checkLink(c.Link); err != nil {
		return err
	}
	games.Terms.Link = c.Link
	plan := league.Plan{Name: c.Name, Games: games, FillTime: time.Duration(c.FillTime)}
	if plan.Roster, err = e.readRoster(c.Roster, games.Box.Theme()); err != nil {
		return err
	}
	if plan.Keeper, plan.Manager, err = c.addresses(); err != nil {
		return err
	}
	return e.withDaemon(func(d *daemon.Daemon) error {
		plan.Keeper = cmp.Or(plan.Keeper, mailer.Address{Email: d.Lobby.Host})
		plan.Manager = cmp.Or(plan.Manager, plan.Keeper)
		l, err := d.NewLeague(e.ctx, plan)
		if err == nil {
			c.report(e, d, l)
		}
		return err
	})
}

func checkLink(text string) error {
	if league.CheckLink(text) != nil {
		return wrong("--link must be a web address such as https://meet.example.org/lagoon, not %q", text)
	}
	return nil
}

func oneAddress(flag, text string) (mailer.Address, error) {
	addresses, err := mailer.ParseAddresses(text)
	if err != nil {
		return mailer.Address{}, wrong("%s: %w", flag, err)
	}
	if len(addresses) != 1 {
		return mailer.Address{}, wrong("%s takes one address", flag)
	}
	return addresses[0], nil
}

type leagueInviteCommand struct {
	leagueArg
	By string `help:"When answers are due: a duration such as 3d, or a time such as 'Friday 18:00' in the config's zone." required:"" placeholder:"TIME|D"`
	At string `help:"When the first move is asked for, such as 'Friday 19:00'. Without it, that is as soon as the table is settled." placeholder:"TIME"`
}

func (c leagueInviteCommand) Run(e *env) error {
	return c.change(e, func(d *daemon.Daemon, l *league.League) error {
		by, err := when.By(c.By, e.now().In(d.Zone))
		if err != nil {
			return wrong("--by: %w", err)
		}
		var start time.Time
		if c.At != "" {
			if by, start, err = when.Start(c.At, by, e.now().In(d.Zone)); err != nil {
				return wrong("--at: %w", err)
			}
		}
		return l.Invite(by, start)
	}, printDeadline(e))
}

func printDeadline(e *env) func(*daemon.Daemon, *league.League) error {
	return func(d *daemon.Daemon, l *league.League) error {
		if by := l.Round.AnswerBy; !by.IsZero() {
			e.printf("Answers are due by %s.\n", when.Stamp(by.In(d.Zone)))
		}
		if start := l.SetStart(); !start.IsZero() {
			e.printf("The game starts on %s.\n", when.Stamp(start.In(d.Zone)))
		}
		return nil
	}
}

type leagueStartCommand struct{ leagueArg }

func (c leagueStartCommand) Run(e *env) error {
	start := func(_ *daemon.Daemon, l *league.League) error { return l.Start() }
	return c.change(e, start, func(_ *daemon.Daemon, l *league.League) error {
		if l.Phase != league.Playing {
			return errors.New("no team had said yes, so the game is called off")
		}
		return printID(e, l.Game, false)
	})
}

func printPastGames(out io.Writer, past []league.Result, zone *time.Location) {
	if len(past) > 0 {
		fmt.Fprintln(out, "\nGAME\tCASE\tBEGAN\tWINNER")
	}
	for _, result := range past {
		winner := "nobody"
		if result.Winner != 0 {
			winner = cmp.Or(result.Team, "a bot")
		}
		fmt.Fprintf(out, "%d\t%s\t%s\t%s\n", result.Number, result.Game, result.Began.In(zone).Format(time.DateOnly), winner)
	}
}
