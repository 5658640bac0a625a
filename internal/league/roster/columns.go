package roster

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const absent = -1

// columns says where each field is.
type columns map[field]int

func (c columns) of(f field) int {
	if column, ok := c[f]; ok {
		return column
	}
	return absent
}

func (t *table) field(column int) field {
	if column >= len(t.headings) {
		return ""
	}
	return t.headings[column].field
}

// teamColumn is the one that a team cannot do without: its number if there is one, or else its name.
func (t *table) teamColumn() int {
	if column, ok := t.columns[teamField]; ok {
		return column
	}
	return t.columns.of(teamNameField)
}

func (t *table) hasTeams() bool { return t.teamColumn() != absent }

// holds reports whether a column has a cell that passes a test.
func (t *table) holds(column int, test func(cell) bool) bool {
	return slices.ContainsFunc(t.records, func(r record) bool { return test(r.cell(column)) })
}

// findColumns maps a table's columns to the standard ones.
func (t *table) findColumns() error {
	t.headings, _ = t.header.headings()
	t.readFormHeadings()
	hadEmail := slices.ContainsFunc(t.headings, func(h heading) bool { return h.field == emailField && h.rank != weak })
	t.dropUnlikely()
	if !hadEmail && !hasField(t.headings, emailField) {
		t.findAddressColumn()
	}
	return cmp.Or(t.findTeamColumns(), t.findPeople(), t.checkSideBySide())
}

// readFormHeadings puts a form's answers before the Email and Name that Microsoft Forms adds, which are
// those of whoever was signed in. A question with one of those titles is exported with a digit after it.
func (t *table) readFormHeadings() {
	end := slices.IndexFunc(t.header.cells, func(c cell) bool { return letters(c.shown) == "completiontime" })
	for i := end + 1; end >= 0 && i < len(t.headings); i++ {
		if title := strings.TrimRight(t.header.text(i), "12"); title == "Email" || title == "Name" {
			if t.headings[i] = headingOf(title); i <= end+2 {
				t.headings[i].rank = weak
			}
		}
	}
}

// dropUnlikely forgets the columns whose cells do not bear out their heading, such as
// a "Player" column of ticks, and then those that are outranked.
func (t *table) dropUnlikely() {
	for i, h := range t.headings {
		isVoid := h.field.isOfPerson() && h.whose == "" && !t.holds(i, func(c cell) bool { return isName(c.text()) || c.uncalculated })
		if isVoid || h.field == emailField && h.rank == weak && !t.holds(i, cell.hasAddress) {
			t.headings[i] = heading{}
		}
	}
	for i, h := range t.headings {
		if slices.ContainsFunc(t.headings, func(other heading) bool {
			isAkin := h.field.isName() && other.field.isName() || h.field == teamField && other.field == numberField
			isSame := other.whose == h.whose || h.rank == weak && h.whose == "" && other.whose == "1" // Player 1 filled the form in
			return other.rank > h.rank && isSame && (other.field == h.field || h.rank == weak && isAkin)
		}) {
			t.headings[i] = heading{}
		}
	}
}

// findAddressColumn takes a column such as "Work e-mail" for the email column, or else the first such as "Contact".
func (t *table) findAddressColumn() {
	for _, word := range []string{"mail", ""} {
		for i, h := range t.headings {
			title := t.header.text(i)
			if (h.field == "" || h.rank == weak) && strings.Contains(letters(title), word) && !foreign.MatchString(title) && t.holds(i, cell.isAddresses) {
				t.headings[i] = heading{field: emailField}
				return
			}
		}
	}
}

func (t *table) findTeamColumns() error {
	t.columns = columns{}
	for i, h := range t.headings {
		switch {
		case h.field == "" || h.field.isOfPerson() || h.field == numberField && h.rank == weak:
		case t.columns.of(h.field) != absent:
			return fmt.Errorf("there are two %s columns; put all teams in the same columns, one below another", h.field)
		default:
			t.columns[h.field] = i
		}
	}
	names := t.columns.of(teamNameField)
	if names == absent {
		names = t.columns.of(teamField)
	}
	for i, h := range t.headings {
		if h.field == numberField && (h.rank != weak || t.numbersTeams(i, names)) {
			t.columns[teamField], t.columns[teamNameField] = i, names
			break
		}
	}
	return nil
}

// numbersTeams reports whether a column such as "#" numbers the named teams, and not the rows.
func (t *table) numbersTeams(numbers, names int) bool {
	nameOf, numberOf, name := map[string]string{}, map[string]string{}, ""
	for _, r := range t.records {
		name = cmp.Or(strings.ToLower(r.text(names)), name)
		number := r.text(numbers)
		if number == "" || !r.hasAddress() {
			continue
		}
		if !seatNumber.MatchString(number) || teamNumber.MatchString(cmp.Or(r.text(t.teamColumn()), name)) ||
			cmp.Or(nameOf[number], name) != name || cmp.Or(numberOf[name], number) != number {
			return false
		}
		nameOf[number], numberOf[name] = name, number
	}
	return names != absent && len(nameOf) > 0
}

var seatNumber = regexp.MustCompile(`^0?[1-6](\.0*)?$`)

var anotherTeam = regexp.MustCompile(`(?i)^(team|squad|crew|group)( ?name)?[ ._]?(\d*|[a-f])$`)

// checkSideBySide refuses a header under which the people of a row may not be team-mates. The signs are a further
// team column, a gap or a title between plain headings, or the same headings again with no team column.
func (t *table) checkSideBySide() error {
	for _, p := range t.people[min(1, len(t.people)):] {
		isRepeat := t.repeats(p.start)
		isPlain := isRepeat || !t.headings[p.start].ofPerson
		isApart := !t.hasTeams() && isPlain && (isRepeat || slices.ContainsFunc(p.emails, t.repeats))
		for i := t.people[0].start + 1; i <= p.start; i++ {
			isTeam := t.field(i) == "" && anotherTeam.MatchString(t.header.text(i))
			isTitled := t.over.text(i) != "" && !t.over.hasAddress() && (isRepeat || !t.hasTeams())
			isApart = isApart || isTeam || isPlain && (isTitled || t.header.text(i) == "")
		}
		if isApart {
			return errors.New("these may be teams side by side: put them one below another, or head team-mates' columns Player 1, Player 2")
		}
	}
	return nil
}
