package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"casefile/game"
	"casefile/internal/daemon"
	"casefile/internal/league"
	"casefile/internal/league/roster"
	"casefile/internal/store"
	"casefile/internal/when"
)

func (a leagueArg) read(e *env, work func(*daemon.Daemon, *league.State) error) error {
	return e.withDaemon(func(d *daemon.Daemon) error {
		l, err := store.Get(e.ctx, d.Store, func(tx *store.Tx) (*league.State, error) { return tx.League(a.Name) })
		if err != nil {
			return a.explain(err)
		}
		return work(d, l)
	})
}

type leagueListCommand struct{}

func (leagueListCommand) Run(e *env) error {
	return e.withDaemon(func(d *daemon.Daemon) error {
		names, err := store.Get(e.ctx, d.Store, (*store.Tx).LeagueNames)
		for _, name := range names {
			e.printf("%s\n", name)
		}
		return err
	})
}

type leagueShowCommand struct {
	leagueArg
	JSON bool `help:"Print JSON." xor:"format"`
	CSV  bool `help:"Print the roster as CSV, which loads again unchanged." xor:"format"`
}

type leagueJSON struct {
	Name        string       `json:"name"`
	Variant     game.Variant `json:"variant"`
	Status      league.Phase `json:"status"`
	Keeper      string       `json:"keeper"`
	Manager     string       `json:"manager"`
	Link        string       `json:"link,omitempty"`
	Game        *string      `json:"game"`
	Games       int          `json:"games"`
	AnswerBy    time.Time    `json:"answer_by,omitzero"`
	StartBy     time.Time    `json:"start_by,omitzero"`
	StartAt     time.Time    `json:"start_at,omitzero"`
	Teams       []teamJSON   `json:"teams"`
	Waiting     []teamJSON   `json:"waiting"`
	Subscribers []string     `json:"subscribers"`
}

type teamJSON struct {
	Number    game.Seat    `json:"number,omitempty"`
	Name      string       `json:"name"`
	Character game.Card    `json:"character,omitempty"`
	Addresses []string     `json:"addresses"`
	Answer    league.Reply `json:"answer,omitempty"`
	Place     game.Seat    `json:"place,omitempty"`
	Dropped   bool         `json:"dropped,omitempty"`
}

func (c leagueShowCommand) Run(e *env) error {
	return c.read(e, func(d *daemon.Daemon, l *league.State) error {
		switch {
		case c.JSON:
			return printJSON(e, describeLeague(l))
		case c.CSV:
			return l.Roster().WriteCSV(e.stdout)
		}
		return describeLeague(l).print(e, d.Zone)
	})
}

func describeLeague(l *league.State) leagueJSON {
	shown := leagueJSON{Name: l.Name, Variant: l.Box.Theme().Variant, Status: l.Phase, Keeper: l.Keeper.Address, Manager: l.Manager.Address,
		Link: l.Terms.Link, Game: unlessZero(l.Game), Games: l.Games, AnswerBy: l.Round.AnswerBy, StartBy: l.Round.StartBy, StartAt: l.Night.At,
		Teams: []teamJSON{}, Waiting: []teamJSON{}, Subscribers: []string{}}
	for _, team := range l.Teams {
		t := teamJSON{Number: team.Number, Name: team.Name, Character: cmp.Or(team.Character, team.Entry.Character),
			Answer: team.Entry.Reply, Place: team.Entry.Place, Dropped: team.Dropped}
		for _, member := range team.Members {
			t.Addresses = append(t.Addresses, member.Address)
		}
		if team.Number == 0 {
			shown.Waiting = append(shown.Waiting, t)
		} else {
			shown.Teams = append(shown.Teams, t)
		}
	}
	for _, person := range l.People {
		if person.Subscriber && !person.Stopped() {
			shown.Subscribers = append(shown.Subscribers, person.Address)
		}
	}
	return shown
}

func (l leagueJSON) print(e *env, zone *time.Location) error {
	e.printf("League %s: %s, %s\nKeeper: %s\nManager: %s\n", l.Name, l.Variant, l.Status, l.Keeper, l.Manager)
	if l.Game != nil {
		e.printf("Game %d: %s\n", l.Games, *l.Game)
	}
	if !l.AnswerBy.IsZero() {
		e.printf("Answers by: %s\n", when.Stamp(l.AnswerBy.In(zone)))
	}
	if !l.StartBy.IsZero() {
		e.printf("Starts by: %s\n", when.Stamp(l.StartBy.In(zone)))
	}
	if !l.StartAt.IsZero() {
		e.printf("First move: %s\n", when.Stamp(l.StartAt.In(zone)))
	}
	e.printf("Subscribers: %d\n\n", len(l.Subscribers))
	out := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "TEAM\tNAME\tCHARACTER\tANSWER\tMEMBERS")
	for _, team := range append(l.Teams, l.Waiting...) {
		number, name := "waiting", team.Name
		if team.Number != 0 {
			number = strconv.Itoa(int(team.Number))
		}
		if team.Dropped {
			name += " (dropped)"
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\n", number, name, cmp.Or(team.Character, "-"), cmp.Or(team.Answer, "-"),
			strings.Join(team.Addresses, ", "))
	}
	return out.Flush()
}

type leagueStandingsCommand struct {
	leagueArg
	JSON bool `help:"Print JSON." xor:"format"`
	CSV  bool `help:"Print CSV." xor:"format"`
}

type standingJSON struct {
	league.Standing
	WinRate float64 `json:"win_rate"`
}

func (c leagueStandingsCommand) Run(e *env) error {
	return c.read(e, func(d *daemon.Daemon, l *league.State) error {
		list := []standingJSON{}
		for _, s := range l.Standings() {
			list = append(list, standingJSON{s, float64(s.Won) / float64(max(s.Played, 1))})
		}
		switch {
		case c.JSON:
			return printJSON(e, list)
		case c.CSV:
			rows := [][]string{{"team", "played", "won", "wrong_accusations", "win_rate"}}
			for _, s := range list {
				rows = append(rows, []string{roster.Cell(s.Team), strconv.Itoa(s.Played), strconv.Itoa(s.Won),
					strconv.Itoa(s.WrongAccusations), strconv.FormatFloat(s.WinRate, 'f', 3, 64)})
			}
			return csv.NewWriter(e.stdout).WriteAll(rows)
		}
		out := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(out, "TEAM\tPLAYED\tWON\tWRONG ACCUSATIONS\tWIN RATE")
		for _, s := range list {
			fmt.Fprintf(out, "%s\t%d\t%d\t%d\t%.0f%%\n", s.Team, s.Played, s.Won, s.WrongAccusations, 100*s.WinRate)
		}
		printPastGames(out, l.Past, d.Zone)
		return out.Flush()
	})
}
