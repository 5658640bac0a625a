// Package roster reads a league's people from a spreadsheet, and writes them as CSV.
//
// A file is one or more sheets of records. Each header in a sheet starts a
// table, whose records become rows, and a builder gathers the rows into teams.
package roster

import (
	"fmt"
	"io"
	"os"

	"casefile/game"
	"casefile/internal/textfile"
	"casefile/mailer"
)

// Roster is a league's people (L1).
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
	Dropped   bool // by the manager, from the next invitation on (L8)
}

// Read returns the roster in a CSV or .xlsx file, or refuses it whole and names the row.
func Read(path string, theme game.Theme) (Roster, error) {
	sheets, err := readSheets(path)
	if err != nil {
		return Roster{}, err
	}
	roster, err := parse(sheets, theme)
	if err != nil {
		return Roster{}, fmt.Errorf("%s: %w", path, err)
	}
	return roster, nil
}

// readSheets goes by what a file holds, whatever its name.
func readSheets(path string) ([]sheet, error) {
	data, err := readStart(path, maxWorkbookSize+1)
	if err != nil {
		return nil, err
	}
	if isWorkbook(data) {
		sheets, err := readWorkbook(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return sheets, nil
	}
	text, err := textfile.Decode(path, data)
	return []sheet{readCSV(text)}, err
}

func readStart(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, size))
}

func parse(sheets []sheet, theme game.Theme) (Roster, error) {
	tables, unaddressed, err := findTables(sheets)
	if err != nil {
		return Roster{}, err
	}
	b := builder{theme: theme, listed: map[string]*listing{}}
	for _, t := range tables {
		if err := t.readInto(&b); err != nil {
			return Roster{}, err
		}
	}
	for _, t := range unaddressed {
		t.noteStrangers(&b)
	}
	b.notes = append(b.notes, leftOut(sheets, b.listed)...)
	return b.finish(tables[0].header.at)
}
