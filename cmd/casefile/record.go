package main

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"text/tabwriter"

	"casefile/internal/daemon"
	"casefile/internal/league/roster"
	"casefile/internal/store"
	"casefile/internal/table/scores"
)

type recordCommand struct {
	JSON bool `help:"Print JSON." xor:"format"`
	CSV  bool `help:"Print CSV." xor:"format"`
}

type recordJSON struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	Played  int    `json:"played"`
	Won     int    `json:"won"`
	Rating  int    `json:"rating"`
}

func (c recordCommand) Run(e *env) error {
	return e.withDaemon(func(d *daemon.Daemon) error {
		results, err := store.Get(e.ctx, d.Store, (*store.Tx).Results)
		if err != nil {
			return err
		}
		switch lines := scores.Tally(results); {
		case c.JSON:
			people := make([]recordJSON, len(lines))
			for i, l := range lines {
				people[i] = recordJSON{l.Name, l.Address, l.Played, l.Won, l.Rating}
			}
			return printJSON(e, people)
		case c.CSV:
			rows := [][]string{{"name", "address", "played", "won", "rating"}}
			for _, l := range lines {
				rows = append(rows, []string{roster.Cell(l.Name), roster.Cell(l.Address), strconv.Itoa(l.Played), strconv.Itoa(l.Won), strconv.Itoa(l.Rating)})
			}
			return csv.NewWriter(e.stdout).WriteAll(rows)
		default:
			return printRecord(e, lines)
		}
	})
}

func printRecord(e *env, lines []scores.Line) error {
	if len(lines) == 0 {
		e.printf("Nobody has finished a game yet.\n")
		return nil
	}
	w := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "NAME\tADDRESS\tPLAYED\tWON\tRATING")
	for _, l := range lines {
		fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%d\n", l.Name, l.Address, l.Played, l.Won, l.Rating)
	}
	return w.Flush()
}
