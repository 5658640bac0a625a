package roster

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// personColumns are the columns of one of the people in a row.
type personColumns struct {
	whose  string
	start  int
	names  columns
	emails []int // any after the first are the same person's further addresses
}

var (
	nobody    = regexp.MustCompile(`(?i)^(open|empty|yes|no|[xyn✓]|true|false|\d*)$`)
	nameBreak = regexp.MustCompile(`(?i) ?[,;/&+] (?:and )?| and |/`)
	couple    = regexp.MustCompile(`(?i) (&|\+|and) `)
)

func isName(text string) bool { return !nobody.MatchString(text) }

// findPeople pairs names with addresses: by whose they are, or else by their order. An email
// column with no name of its own, such as a contact's "E-mail 2", is not another person.
func (t *table) findPeople() error {
	for i, h := range t.headings {
		if !h.field.isName() {
			continue
		}
		p := slices.IndexFunc(t.people, func(p personColumns) bool { return p.whose == h.whose && p.names.of(h.field) == absent })
		if p >= 0 {
			t.people[p].names[h.field] = i
		} else if t.repeats(i) || t.person(h.whose) == absent {
			t.people = append(t.people, personColumns{whose: h.whose, start: i, names: columns{h.field: i}})
		}
	}
	for i, h := range t.headings {
		if h.field != emailField {
			continue
		}
		if p := t.ownerOf(i); p >= 0 {
			t.people[p].emails = append(t.people[p].emails, i)
		} else {
			t.people = append(t.people, personColumns{whose: h.whose, start: i, emails: []int{i}})
		}
	}
	if t.people == nil {
		return errors.New("the header has no name or email column")
	}
	// Wherever their columns are, the row's own person comes first, and "E-mail" comes before "E-mail 2".
	slices.SortStableFunc(t.people, func(a, b personColumns) int { return min(len(a.whose), 1) - min(len(b.whose), 1) })
	for _, p := range t.people {
		order := func(column int) string {
			if whose := t.headings[column].whose; whose != p.whose {
				return "other " + whose
			}
			return ""
		}
		slices.SortStableFunc(p.emails, func(a, b int) int { return cmp.Compare(order(a), order(b)) })
	}
	return nil
}

// ownerOf returns the person whom an email column belongs to, or absent if it is somebody new.
func (t *table) ownerOf(column int) int {
	h := t.headings[column]
	for i, p := range t.people {
		hasOwn := slices.ContainsFunc(t.headings[column:], func(other heading) bool { return other.field == emailField && other.whose == p.whose })
		byOrder := !hasOwn && (i == 0 || p.start < column) && (t.person(h.whose) == absent || t.repeats(column))
		if p.emails == nil && (p.whose == h.whose || byOrder) {
			return i
		}
	}
	if t.people == nil || t.people[0].names == nil {
		return absent
	}
	if h.ofPerson && h.whose != "" {
		return t.person(h.whose)
	}
	return max(t.person(h.whose), 0)
}

func (t *table) person(whose string) int {
	return slices.IndexFunc(t.people, func(p personColumns) bool { return p.whose == whose })
}

// repeats reports whether a column's heading is the same as an earlier one.
func (t *table) repeats(column int) bool {
	return slices.ContainsFunc(t.header.cells[:column], func(c cell) bool { return strings.EqualFold(c.shown, t.header.text(column)) })
}

func (p personColumns) name(r record) string {
	first, whole, last := r.text(p.names.of(firstNameField)), r.text(p.names.of(nameField)), r.text(p.names.of(lastNameField))
	if whole != "" && strings.Contains(whole, first) && strings.Contains(whole, last) {
		return whole
	}
	if first != "" && last != "" {
		whole = ""
	}
	return tidy(first + " " + whole + " " + last)
}

// addressText returns a person's first address, or each one if the name is that of a couple.
func (p personColumns) addressText(r record, name string) (all string, err error) {
	isBlank := true
	for _, column := range p.emails {
		text, err := r.cell(column).addressText(name)
		if err != nil || text != "" && !couple.MatchString(name) {
			return text, err
		}
		all, isBlank = strings.Trim(all+","+text, ","), isBlank && r.cell(column).shown == ""
	}
	if inName := r.cell(p.names.of(nameField)); isBlank && inName.isAddresses() {
		return inName.addressText(name)
	}
	return all, nil
}

// readPeople gives a row everybody that a record names.
func (t *table) readPeople(r record, found *row) error {
	for _, p := range t.people {
		name := p.name(r)
		text, err := p.addressText(r, name)
		if err != nil {
			return err
		}
		if text == "" || found.people != nil && !strings.Contains(text, "@") {
			if name = cmp.Or(name, text); isName(name) {
				found.unaddressed = append(found.unaddressed, name)
			}
			continue
		}
		addresses, err := addressesIn(text)
		if err != nil {
			return err
		}
		names := nameBreak.Split(name, -1)
		for i, who := range addresses {
			if len(names) == len(addresses) && name != text {
				who.Name = cmp.Or(names[i], who.Name)
			} else if name != text {
				who.Name = cmp.Or(name, who.Name)
			}
			found.people = append(found.people, who)
		}
	}
	return nil
}
