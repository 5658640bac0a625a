package roster

import (
	"fmt"
	"slices"
)

// sheet is a CSV file, or one sheet of a workbook.
type sheet struct {
	name    string
	hidden  bool
	records []record
}

// add keeps only the first of a run of blank rows, as a file can have a million.
func (s *sheet) add(r record) {
	if !r.isBlank() || s.records == nil || !s.records[len(s.records)-1].isBlank() {
		s.records = append(s.records, r)
	}
}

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

// record is one row of the file.
type record struct {
	at     position
	cells  []cell
	hidden bool // by hand, or by a filter
}

// cell returns a blank for a column that is not there.
func (r record) cell(column int) cell {
	if column < 0 || column >= len(r.cells) {
		return cell{}
	}
	return r.cells[column]
}

func (r record) text(column int) string { return r.cell(column).text() }

func (r record) filled() []cell {
	return slices.DeleteFunc(slices.Clone(r.cells), func(c cell) bool { return c.shown == "" })
}

func (r record) isBlank() bool { return len(r.filled()) == 0 }

// alone returns the text of a record that has only one cell, and no address.
func (r record) alone() string {
	if filled := r.filled(); len(filled) == 1 && !r.hasAddress() {
		return filled[0].text()
	}
	return ""
}

func (r record) hasAddress() bool { return slices.ContainsFunc(r.cells, cell.hasAddress) }
