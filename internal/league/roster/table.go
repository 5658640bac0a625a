package roster

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"casefile/mailer"
)

// findTables returns the tables that list the league's people, and those that have no address.
func findTables(sheets []sheet) (found, unaddressed []*table, err error) {
	var lack error
	for _, s := range currentSheets(sheets) {
		above, tables := s.tables()
		for i, t := range tables {
			err := t.findColumns()
			if !t.hasAddresses() {
				lack, unaddressed = cmp.Or(lack, t.whyEmpty()), append(unaddressed, t)
				continue
			}
			if err != nil {
				return nil, nil, fmt.Errorf("%s: %w", t.header.at, err)
			}
			if i == 0 {
				if err := t.checkAbove(above); err != nil {
					return nil, nil, err
				}
			}
			found = append(found, t)
		}
	}
	if found == nil {
		return nil, nil, cmp.Or(lack, fmt.Errorf("%s: there is no header; start with the row team,name,email,character,role",
			position{sheets[0].name, 1}))
	}
	return chooseTables(found), unaddressed, nil
}

// noteStrangers tells of the people in a table with no addresses whom the rest of the roster does not name.
func (t *table) noteStrangers(b *builder) {
	known := map[string]bool{}
	for _, who := range b.listed {
		known[letters(who.Name)] = true
	}
	for _, r := range t.records {
		for _, columns := range t.people {
			if name := columns.name(r); name != "" && !known[letters(name)] && !nobody.MatchString(name) && !r.isRemark() {
				b.unaddressed = append(b.unaddressed, listing{person: person{Address: mailer.Address{Name: name}}, at: r.at})
			}
		}
	}
}

func (t *table) whyEmpty() error {
	if !hasField(t.headings, emailField) {
		return fmt.Errorf("%s: the header has no email column, and no row below it has an address", t.header.at)
	}
	email := slices.IndexFunc(t.headings, func(h heading) bool { return h.field == emailField })
	for _, r := range t.records {
		if text := r.text(email); text != "" {
			return fmt.Errorf("%s: %.80q is not a mail address", r.at, text)
		}
	}
	return fmt.Errorf("%s: no row below this header has an address", t.header.at)
}

// checkAbove looks for people above the header, which sorting a sheet can move down among them.
func (t *table) checkAbove(above []record) error {
	for _, r := range above {
		if !isAddressList(r.text(t.people[0].column(emailField))) || r.isRemark() {
			continue
		}
		_, numbered := numberIn(r.text(t.column(teamField)))
		if numbered || r.at == t.over.at && r.at.line == t.header.at.line-1 && t.people[0].name(r) != "" {
			return fmt.Errorf("%s: this person is above the header, which is on %s", r.at, t.header.at)
		}
	}
	return nil
}

var pastSheet = regexp.MustCompile(`(?i)\b(old|last|past|previous|former|archived?|copy|backup|example|template)\b`)

// currentSheets leaves out those that are hidden or named as out of date, if there are others.
func currentSheets(sheets []sheet) []sheet {
	current := slices.DeleteFunc(slices.Clone(sheets), func(s sheet) bool { return s.hidden || pastSheet.MatchString(s.name) })
	if !slices.ContainsFunc(current, func(s sheet) bool { _, tables := s.tables(); return tables != nil }) {
		return sheets
	}
	return current
}

// chooseTables decides about the tables with no team column. Beside one that has
// it they are some other list, such as of contacts, unless they say what their
// people are. Without one, each is a team.
func chooseTables(tables []*table) []*table {
	isBare := func(t *table) bool { return !t.hasTeams() && (t.list == "" || t.list == player) }
	if slices.ContainsFunc(tables, (*table).hasTeams) {
		return slices.DeleteFunc(tables, func(t *table) bool { return isBare(t) && t.column(roleField) == absent })
	}
	if bare := slices.DeleteFunc(slices.Clone(tables), func(t *table) bool { return !isBare(t) }); len(bare) > 1 {
		for _, t := range bare {
			t.team = cmp.Or(t.over.alone(), t.header.at.sheet)
		}
	}
	return tables
}
