package roster

import (
	"fmt"
	"slices"
	"strings"
)

// position is a row of the file.
type position struct {
	sheet string // "" in a CSV file
	line  int
}

func (p position) String() string {
	if p.sheet == "" {
		return fmt.Sprintf("line %d", p.line)
	}
	return fmt.Sprintf("row %d of sheet %q", p.line, p.sheet)
}

// record is one row of the file, its cells tidied.
type record struct {
	at       position
	cells    []string
	links    map[int]string // the mailto: link of a cell, by column
	unclosed bool           // a cell opens a quotation that never ends
}

// cell returns "" for a column that is not there.
func (r record) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r record) text(column int) string { return textOf(r.cell(column)) }

func (r record) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

// alone returns the text of a record that has only one cell, and no address.
func (r record) alone() string {
	if filled := r.filled(); len(filled) == 1 && !r.hasAddress() {
		return textOf(filled[0])
	}
	return ""
}

func (r record) hasAddress() bool {
	return len(r.links) > 0 || slices.ContainsFunc(r.cells, holdsAddress)
}

// addressText is the text of a cell, or its link if the text shows no address.
func (r record) addressText(column int) string {
	if link := r.links[column]; link != "" && !strings.Contains(r.cell(column), "@") {
		return link
	}
	return r.text(column)
}

// sheet is a CSV file, or one sheet of a workbook.
type sheet struct {
	name    string
	hidden  bool
	records []record
}

// tables cuts a sheet at each header.
func (s sheet) tables() (above []record, tables []*table) {
	var previous record // the last that was not blank
	for _, r := range s.records {
		switch {
		case r.isHeader(previous):
			tables = append(tables, &table{header: r, over: previous, list: listOf(s.name)})
		case tables == nil:
			above = append(above, r)
		default:
			last := tables[len(tables)-1]
			last.records = append(last.records, r)
		}
		if len(r.filled()) > 0 {
			previous = r
		}
	}
	return above, tables
}

func (r record) isHeader(previous record) bool {
	headings := r.headings()
	if r.alone() != "" { // a list of bare addresses
		return hasField(headings, emailField) && (previous.cells == nil || listOf(previous.alone()) != "")
	}
	return countKnown(headings) > 1 && (hasField(headings, emailField) ||
		hasField(headings, teamField, numberField, teamNameField) && hasField(headings, nameField, firstNameField, lastNameField))
}
