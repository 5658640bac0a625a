// Package roster reads a league's people from a spreadsheet, and writes them as CSV.
//
// A file is one or more sheets of records. Each header in a sheet starts a
// table, whatever its layout. Its records become rows in the standard columns,
// and one loader gathers the rows into teams.
package roster

import (
	"fmt"

	"casefile/game"
	"casefile/internal/textfile"
	"casefile/mailer"
)

// Roster is a league's people.
type Roster struct {
	Teams       []Team // of record, by Number
	Waiting     []Team // in the file's order
	Subscribers []mailer.Address
	// Notes tell the keeper what was left out of the file, or assumed, each with its row.
	Notes []string
}

// Team is the people who play one seat.
type Team struct {
	Number game.Seat // 0 on the waiting list
	Name   string
	// Character is "" if none is given. A waiting team's is only a wish, and
	// another team may have it.
	Character game.Card
	Members   []mailer.Address
	Dropped   bool // by the manager, from the next invitation on
}

// Read returns the roster in a CSV or .xlsx file, whatever its name, or refuses it whole and names the row.
func Read(path string, theme game.Theme) (Roster, error) {
	data, err := textfile.ReadStart(path, maxWorkbookSize+1)
	if err != nil {
		return Roster{}, err
	}
	roster, err := parse(data, theme)
	if err != nil {
		return Roster{}, fmt.Errorf("%s: %w", path, err)
	}
	return roster, nil
}

func parse(data []byte, theme game.Theme) (Roster, error) {
	readSheets := readCSV
	if isWorkbook(data) {
		readSheets = readWorkbook
	}
	sheets, err := readSheets(data)
	if err != nil {
		return Roster{}, err
	}
	l := loader{theme: theme, listed: map[string]listing{}}
	tables, err := findTables(sheets, &l)
	if err != nil {
		return Roster{}, err
	}
	for _, t := range tables {
		if err := t.readInto(&l); err != nil {
			return Roster{}, err
		}
	}
	l.noteLeftOut(sheets)
	return l.finish(tables[0].header.at)
}
