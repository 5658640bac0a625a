// Package roster reads a league's people from a CSV file, as spreadsheets save it.
package roster

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/config/textfile"
	"casefile/mailer"
)

// Roster is a league's people (L1).
type Roster struct {
	Teams       []Team // of record, by Number
	Waiting     []Team // in the file's order
	Subscribers []mailer.Address
}

// Team is the people who play one seat.
type Team struct {
	Number game.Seat // 0 on the waiting list
	Name   string
	// Character is "" if none is given. A waiting team's is only a wish, and
	// another team may have it.
	Character game.Card
	Members   []mailer.Address
}

// Read returns the roster in a file, or refuses it whole and names the line.
func Read(path string, theme game.Theme) (Roster, error) {
	workbooks := []string{".xlsx", ".xlsm", ".xls", ".ods", ".numbers"}
	text, err := textfile.Read(path)
	if errors.Is(err, textfile.ErrNotText) && slices.Contains(workbooks, strings.ToLower(filepath.Ext(path))) {
		return Roster{}, fmt.Errorf("%s is a spreadsheet's own format: save it as CSV UTF-8", path)
	}
	if err != nil {
		return Roster{}, err
	}
	roster, err := parse(text, theme)
	if err != nil {
		return Roster{}, fmt.Errorf("%s: %w", path, err)
	}
	return roster, nil
}

func parse(text string, theme game.Theme) (Roster, error) {
	sheet, err := readSheet(text)
	if err != nil {
		return Roster{}, err
	}
	b := builder{theme: theme, listed: map[string]listing{}}
	for _, record := range sheet.records {
		row, err := sheet.row(record)
		if err == nil {
			err = b.add(row)
		}
		if err != nil {
			return Roster{}, fmt.Errorf("line %d: %w", record.line, err)
		}
	}
	return b.finish(sheet.headerLine)
}
