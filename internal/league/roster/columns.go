package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const absent = -1

// table is a header and the records below it.
type table struct {
	header  record
	over    record // the last one above the header that is not blank
	records []record
	list    role   // of everybody here, if the sheet's name or the title says so
	team    string // of everybody here, if it has no team column and the sheet's name or the title says so

	// standard is whether the header has the documented team, name and email. Then
	// no other column stands in for one of the documented ones.
	standard bool
	headings []heading
	columns  map[field]int // those that are about the team
	people   []personColumns
}

// personColumns are the columns of one of the people in a row.
type personColumns struct {
	whose   string
	columns map[field]int
}

func columnIn(columns map[field]int, f field) int {
	if column, ok := columns[f]; ok {
		return column
	}
	return absent
}

func (t *table) column(f field) int        { return columnIn(t.columns, f) }
func (p personColumns) column(f field) int { return columnIn(p.columns, f) }
func (p personColumns) hasEmail() bool     { return p.column(emailField) != absent }

func (t *table) hasTeams() bool {
	return t.column(teamField) != absent || t.column(teamNameField) != absent
}
func (f field) isOfPerson() bool { return f == emailField || f.isName() }
func (f field) isName() bool     { return f == nameField || f == firstNameField || f == lastNameField }

// hasAddresses is false of a table such as a count of each team's players.
func (t *table) hasAddresses() bool {
	return slices.ContainsFunc(t.records, func(r record) bool { return r.hasAddress() && (hasField(t.headings, emailField) || !r.isRemark()) })
}

// findColumns works out what each column holds.
func (t *table) findColumns() error {
	t.list = cmp.Or(listOf(t.over.alone()), t.list)
	if t.standard = t.readStandardHeader(); !t.standard {
		t.readOtherHeader()
	}
	if err := t.findTeamColumns(); err != nil {
		return err
	}
	return t.findPeople()
}

func (t *table) readStandardHeader() bool {
	t.headings = t.header.headings()
	seen := map[field]bool{}
	for i, cell := range t.header.cells {
		switch f, h := standardField(cell), t.headings[i]; {
		case seen[f]:
			return false
		case f != "":
			t.headings[i], seen[f] = heading{field: f}, true
		case h.field == numberField:
			t.headings[i].weak = true
		case h.whose == "" || !h.field.isOfPerson():
			t.headings[i] = heading{}
		}
	}
	return seen[teamField] && seen[nameField] && seen[emailField]
}

func (t *table) readOtherHeader() {
	t.headings = t.header.headings()
	if t.over.at.line == t.header.at.line-1 && len(t.over.filled()) > 1 && countKnown(t.over.headings()) > 0 {
		t.joinHeaderRows()
	}
	all := slices.Clone(t.headings)
	for i, h := range all {
		yields := h.weak && h.field != numberField && slices.ContainsFunc(all, func(other heading) bool {
			return !other.weak && (other.field == h.field && other.whose == h.whose || h.field == teamField && other.field == numberField ||
				h.field == nameField && h.whose == "" && other.field.isName())
		})
		if yields {
			t.headings[i] = heading{}
		}
	}
	if hasField(t.headings, emailField) {
		return
	}
	for i, h := range all { // a column such as "Contact" or "Address"
		if (h.field == "" || h.weak) && slices.ContainsFunc(t.records, func(r record) bool { return !r.isRemark() && isAddressList(r.addressText(i)) }) {
			t.headings[i] = heading{field: emailField}
			return
		}
	}
}

// joinHeaderRows reads a header in two rows, such as "Player 2" over "Name" and "Email".
func (t *table) joinHeaderRows() {
	t.headings = make([]heading, max(len(t.header.cells), len(t.over.cells)))
	upper := ""
	for i := range t.headings {
		lower := headingOf(t.header.cell(i))
		if upper = cmp.Or(t.over.cell(i), upper); t.header.cell(i) == "" {
			lower, upper = headingOf(t.over.cell(i)), ""
		}
		repeated := lower.field.isOfPerson() && slices.Contains(t.header.cells[:min(i, len(t.header.cells))], t.header.cell(i))
		if both := headingOf(upper + " " + t.header.cell(i)); upper != "" && (both.field != "" || repeated) {
			lower = both
		}
		t.headings[i] = lower
	}
}

func (t *table) findTeamColumns() error {
	t.columns = map[field]int{}
	var perhapsNumbers []int
	for i, h := range t.headings {
		switch {
		case h.field == "" || h.field.isOfPerson():
		case h.field == numberField && h.weak:
			perhapsNumbers = append(perhapsNumbers, i)
		case t.column(h.field) != absent:
			return fmt.Errorf("there are two %s columns", h.field)
		default:
			t.columns[h.field] = i
		}
	}
	names := t.column(teamNameField)
	if names == absent {
		names = t.column(teamField)
	}
	if i := slices.IndexFunc(perhapsNumbers, func(c int) bool { return t.numbersTeams(c, names) }); i >= 0 && t.column(numberField) == absent {
		t.columns[numberField] = perhapsNumbers[i]
	}
	if numbers := t.column(numberField); numbers != absent {
		t.columns[teamField], t.columns[teamNameField] = numbers, names
	}
	return nil
}

// numbersTeams reports whether a column such as "#" numbers the named teams, and not the rows.
func (t *table) numbersTeams(numbers, names int) bool {
	nameOf, numberOf, name := map[string]string{}, map[string]string{}, ""
	for _, r := range t.records {
		name = cmp.Or(strings.ToLower(r.text(names)), name)
		number := r.text(numbers)
		if _, numbered := numberIn(r.text(t.column(teamField))); numbered {
			return false
		}
		if number == "" || !r.hasAddress() {
			continue
		}
		if seat, _ := numberIn(number); seat == 0 || cmp.Or(nameOf[number], name) != name || cmp.Or(numberOf[name], number) != number {
			return false
		}
		nameOf[number], numberOf[name] = name, number
	}
	return names != absent && len(nameOf) > 0
}

// findPeople pairs names with addresses: by whose they are, or else by their order.
func (t *table) findPeople() error {
	place := func(column int, fits func(personColumns) bool) bool {
		f := t.headings[column].field
		i := slices.IndexFunc(t.people, func(p personColumns) bool { return p.column(f) == absent && fits(p) })
		if i >= 0 {
			t.people[i].columns[f] = column
		}
		return i >= 0
	}
	placeByWhose := func(column int) bool {
		return place(column, func(p personColumns) bool { return p.whose == t.headings[column].whose })
	}
	another := func(column int) {
		h := t.headings[column]
		t.people = append(t.people, personColumns{h.whose, map[field]int{h.field: column}})
	}
	for i, h := range t.headings {
		if h.field.isName() && !placeByWhose(i) {
			another(i)
		}
	}
	var unpaired []int
	for i, h := range t.headings {
		if h.field == emailField && !placeByWhose(i) {
			unpaired = append(unpaired, i)
		}
	}
	for _, i := range unpaired {
		if place(i, func(personColumns) bool { return true }) {
			continue
		}
		if slices.Contains(t.headings[:i], t.headings[i]) {
			return errors.New("there are two email columns for one name: if both get mail, call the second Email 2")
		}
		another(i)
	}
	if t.people == nil {
		return errors.New("the header has no name or email column")
	}
	// The row's own person comes first.
	if i := slices.IndexFunc(t.people, func(p personColumns) bool { return p.whose == "" && p.hasEmail() }); i > 0 {
		t.people[0], t.people[i] = t.people[i], t.people[0]
	}
	return nil
}
