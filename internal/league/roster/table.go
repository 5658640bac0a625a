package roster

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// table is a header and the records below it.
type table struct {
	header  record
	over    record // the last one above the header that is not blank
	records []record
	list    role   // of everybody here, if the sheet's name or the title says so
	team    string // of everybody here, if it has no team column and the sheet's name or the title says so

	headings []heading
	columns  columns // those that are about the team
	people   []personColumns
}

// tables cuts a sheet at each header.
func (s sheet) tables() (tables []*table) {
	var previous record
	for _, r := range s.records {
		if r.hidden = r.hidden || s.hidden; r.isHeader(previous) {
			list := listUnder(previous.alone())
			if tables == nil && list != former { // a sheet's title may speak of everybody: "Players and subscribers"
				list = listOf(previous.alone())
			}
			tables = append(tables, &table{header: r, over: previous, list: cmp.Or(list, listOf(s.name))})
		} else if last := len(tables) - 1; last >= 0 {
			tables[last].records = append(tables[last].records, r)
		}
		if !r.isBlank() {
			previous = r
		}
	}
	return tables
}

func (r record) isHeader(previous record) bool {
	headings, known := r.headings()
	if r.alone() != "" { // a list of bare addresses
		return hasField(headings, emailField) && (previous.cells == nil || listOf(previous.alone()) != "")
	}
	return known > 1 && (hasField(headings, emailField) ||
		hasField(headings, teamField, numberField, teamNameField) && hasField(headings, nameField, firstNameField, lastNameField))
}

var (
	pastSheet = regexp.MustCompile(`(?i)\b(old|last|past|previous|former|archived?|copy|backup|example|template)\b`)
	// plainSheet is a name that a program gives, or another that is no team's.
	plainSheet = regexp.MustCompile(`(?i)^(sheet|tabelle|feuil|hoja|form responses|contacts|members|roster)[ \d]*$`)
)

// findTables returns the tables that list the league's people.
func findTables(sheets []sheet, l *loader) (found []*table, err error) {
	var current, past []*table
	for _, s := range sheets {
		if s.hidden || pastSheet.MatchString(s.name) || listUnder(s.name) == former {
			past = append(past, s.tables()...)
		} else {
			current = append(current, s.tables()...)
		}
	}
	if current == nil {
		current = past
	}
	lack := fmt.Errorf("%s: there is no header; start with the row team,name,email,character,role", position{sheets[0].name, 1})
	for _, t := range current {
		switch err := t.findColumns(); {
		case !slices.ContainsFunc(t.records, func(r record) bool { return r.hasAddress() && !t.isRemark(r) }):
			lack = fmt.Errorf("%s: no row below this header has a mail address", t.header.at)
			if t.people != nil {
				l.note(t.header.at, "the people below are left out, as none has a mail address")
			}
		case err != nil:
			return nil, fmt.Errorf("%s: %w", t.header.at, err)
		default:
			found = append(found, t)
		}
	}
	if found == nil {
		return nil, lack
	}
	// Sorting a sheet can move its header down among its people.
	if t := found[0]; t.isPerson(t.over) {
		return nil, fmt.Errorf("%s: this person is above the header, which is on %s", t.over.at, t.header.at)
	}
	return chooseTables(found), nil
}

func (t *table) isPerson(r record) bool {
	var found row
	return t.readPeople(r, &found) == nil && found.people != nil && len(r.filled()) > 1 && !t.isRemark(r)
}

// isBare reports whether nothing in a table says what its people are.
func (t *table) isBare() bool { return !t.hasTeams() && cmp.Or(t.list, player) == player }

// chooseTables decides about the bare tables. Beside one with teams they are some other
// list, such as of contacts. Otherwise each of several is a team, if it has a name.
func chooseTables(tables []*table) []*table {
	if slices.ContainsFunc(tables, (*table).hasTeams) {
		return slices.DeleteFunc(tables, func(t *table) bool { return t.isBare() && t.columns.of(roleField) == absent })
	}
	bare := slices.DeleteFunc(slices.Clone(tables), func(t *table) bool { return !t.isBare() })
	for _, t := range bare {
		if len(bare) > 1 {
			t.team = t.over.alone()
		}
		if name := t.header.at.sheet; bare[0].header.at.sheet != bare[len(bare)-1].header.at.sheet && !plainSheet.MatchString(name) {
			t.team = cmp.Or(t.team, name)
		}
	}
	return tables
}

var (
	total    = regexp.MustCompile(`(?i)^((grand |sub-?)?totals?|count|sum|number of)( (players|people|teams|members))?:? ?\d*$|^\d+ (players|people|teams|members)\b`)
	officer  = regexp.MustCompile(`(?i)^(keeper|manager|organi[sz]er|host|admin|secretary|contact)$`)
	sentence = regexp.MustCompile(`^[^,;|]* [^,;|]*([,;|][^,;|]*)?$`)
)

// isRemark reports whether a record is a total, a sentence with an address in it, or has a label such as "Questions:".
func (t *table) isRemark(r record) bool {
	first := slices.IndexFunc(r.cells, func(c cell) bool { return c.shown != "" })
	switch text := r.cells[first].shown; {
	case !r.hasAddress():
		return total.MatchString(text)
	case len(r.filled()) == 1:
		return sentence.MatchString(text) && (!t.field(first).isOfPerson() || !r.cells[first].isAddresses())
	default:
		isLabel := strings.HasSuffix(text, ":") || first == t.teamColumn() && officer.MatchString(text)
		return isLabel && roleOf(r.text(t.columns.of(roleField))) == ""
	}
}
