package roster

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"casefile/game"
	"casefile/mailer"
)

const longestName = 80

// row is what one record says.
type row struct {
	at                        position
	team, teamName, character string
	role                      role // "" if it does not say
	dropped                   bool
	people                    []person
	unaddressed               []string // names
}

type person struct {
	mailer.Address
	partner bool // named beside the row's own person
}

// dittoMark stands for the cell above.
const dittoMark = `(?:["”“〃]|(?i:ditto|(?:same )?as above))`

var (
	// teamNumber takes "1.0" but not "1.000", which may be a thousand.
	teamNumber = regexp.MustCompile(`(?i)^(?:team)? ?(?:#|no\.?)? ?([-+]?\d+)(?:[.,]0{0,2})?$`)
	ditto      = regexp.MustCompile(`^` + dittoMark + `$`)
	sameEmail  = regexp.MustCompile(`(?i)^\(?(same|shared)( e-?mail| address)?\)?$`)
	noEmail    = regexp.MustCompile(`(?i)^\(?(none|no e-?mail|unknown|tb[acd]|\?+)\)?$`)
	nobody     = regexp.MustCompile(`(?i)^\(?(vacant|vacancy|open|empty|none|tb[acd]|\?+|yes|no|[xyn✓]|true|false|\d+)\)?$`)
	ticked     = regexp.MustCompile(`(?i)^(yes|y|x|true|1|✓|✔)$`)
	gone       = regexp.MustCompile(`(?i)^(has )?(left|gone|quit|inactive|former|retired|resigned|withdrawn|withdrew|dropped|removed|no longer|not playing)\b`)
	total      = regexp.MustCompile(`(?i)^((grand |sub-?)?totals?|count|sum|number of)( (players|people|teams|members))?:? ?\d*$|^\d+ (players|people|teams|members)\b`)
	nameBreak  = regexp.MustCompile(`(?i) ?[,;/&+] (?:and )?| and |/`)
)

// numberIn reads a team's number. One outside 1 to 6 gives seat 0.
func numberIn(text string) (seat game.Seat, isNumber bool) {
	m := teamNumber.FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	if n, err := strconv.Atoi(m[1]); err == nil && n >= 1 && n <= game.MaxSeats {
		seat = game.Seat(n)
	}
	return seat, true
}

// isRemark reports whether a record is a total, a sentence, or has a label such as "Questions:".
func (r record) isRemark() bool {
	filled := r.filled()
	switch {
	case len(filled) == 0:
		return false
	case !r.hasAddress():
		return total.MatchString(filled[0])
	case len(filled) > 1:
		return strings.HasSuffix(filled[0], ":") || roleOf(filled[0]) == officer || letters(filled[0]) == "contact"
	}
	isRowWithOtherSeparator := len(strings.FieldsFunc(filled[0], func(c rune) bool { return strings.ContainsRune(",;|", c) })) > 2
	return !isRowWithOtherSeparator && len(strings.Fields(filled[0])) > 1
}

// row reads a record. above is the one before it.
func (t *table) row(r, above record) (row, error) {
	if err := t.checkCells(r); err != nil {
		return row{}, err
	}
	for i, cell := range r.cells {
		if t.isDitto(r, above, i) || i == t.people[0].column(emailField) && sameEmail.MatchString(cell) {
			r.cells[i] = above.cell(i)
		}
	}
	found := row{at: r.at, team: r.text(t.column(teamField)), teamName: r.text(t.column(teamNameField)),
		character: r.text(t.column(characterField)), dropped: ticked.MatchString(r.text(t.column(droppedField)))}
	if err := t.readPeople(r, &found); err != nil {
		return found, err
	}
	if found.people == nil && slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Contains(cell, "@") && isAddressList(cell) }) {
		return found, errors.New("the address is not in the email column")
	}
	typed := r.text(t.column(roleField))
	if found.role = roleOf(typed); found.role == "" && letters(typed) != "" && found.people != nil {
		return found, fmt.Errorf("the role %.80q is not player, waiting or subscriber", typed)
	}
	if found.role == "" {
		t.inferRole(r, &found)
	}
	return found, nil
}

// isDitto leaves a name such as "Ditto" alone where the standard columns make it one: in a
// person's name, and in the name of a team that is not the one above.
func (t *table) isDitto(r, above record, column int) bool {
	team := t.column(teamField)
	switch {
	case !ditto.MatchString(r.cell(column)):
		return false
	case !t.standard || letters(r.cell(column)) == "":
		return true
	case column == team:
		return roleOf(r.cell(t.column(roleField))) != waiting
	case column == t.column(teamNameField):
		return r.cell(team) == "" || r.cell(team) == above.cell(team)
	}
	return column != t.people[0].column(nameField)
}

// otherCells is what a record says outside our columns. A tick says its column's heading.
func (t *table) otherCells(r record) (cells []string) {
	for i, cell := range r.cells {
		if i < len(t.headings) && t.headings[i].field != "" {
			continue
		}
		if ticked.MatchString(cell) {
			cell = t.header.cell(i)
		}
		cells = append(cells, cell)
	}
	return cells
}

func (t *table) checkCells(r record) error {
	if r.unclosed {
		return errors.New("a quotation mark is opened and never closed")
	}
	for i, cell := range r.cells {
		switch {
		case textOf(cell) == "":
		case i >= len(t.headings) && r.at.sheet == "":
			return fmt.Errorf("%.80q is beyond the last column; put quotation marks round a cell that holds a comma", cell)
		case i < len(t.headings) && t.headings[i].field != "" && failedFormula.MatchString(cell) && (!t.standard || standardField(t.header.cell(i)) != ""):
			return fmt.Errorf("the %s is %s, a formula that failed", t.headings[i].field, cell)
		}
	}
	if filled := r.filled(); len(filled) == 1 && holdsAddress(filled[0]) && !isAddressList(filled[0]) {
		return fmt.Errorf("%.80q is not a mail address, or the address is not in the email column", filled[0])
	}
	return nil
}

// inferRole finds "waiting list" or "subscriber" outside a role column: for a
// team, under a heading such as Status, or as a heading over a tick.
func (t *table) inferRole(r record, found *row) {
	if list := listOf(found.team); list != "" && list != player {
		found.role, found.team = list, ""
		return
	}
	seat, _ := numberIn(found.team)
	for _, cell := range t.otherCells(r) {
		if said := roleOf(cell); said == waiting && seat == 0 || said != "" && said != player && found.team+found.teamName == "" {
			found.role = said
		}
	}
}

func (t *table) readPeople(r record, found *row) error {
	for i, columns := range t.people {
		name, text := columns.name(r), r.addressText(columns.column(emailField))
		if noEmail.MatchString(text) {
			text = ""
		} else if i > 0 && !strings.Contains(text, "@") && !sameEmail.MatchString(text) {
			name, text = cmp.Or(name, text), "" // so that a mistyped address is not passed over in silence
		}
		if inName := r.addressText(columns.column(nameField)); text == "" && isAddressList(inName) {
			if text = inName; holdsAddress(name) {
				name = ""
			}
		}
		_, isNumbered := numberIn(columns.whose)
		shares := sameEmail.MatchString(text) || text == "" && isNumbered && !t.standard && !columns.hasEmail()
		switch {
		case shares && found.people != nil:
			found.people = append(found.people, person{Address: mailer.Address{Name: name, Email: found.people[0].Email}})
		case text != "" && !shares:
			people, err := addressesIn(text)
			if err != nil {
				return err
			}
			for j, who := range people {
				who.Name = cmp.Or(t.nameAmong(name, j, len(people)), who.Name)
				if err := checkLength(who.Name); err != nil {
					return err
				}
				found.people = append(found.people, person{who, i > 0})
			}
		case name != "" && !nobody.MatchString(name) && (i == 0 || found.people != nil || !t.standard):
			found.unaddressed = append(found.unaddressed, name)
		}
	}
	return nil
}

// nameAmong returns the name for one of a cell's addresses: its own, if there are as many names.
func (t *table) nameAmong(names string, index, addresses int) string {
	if each := nameBreak.Split(names, -1); len(each) == addresses && !t.standard {
		return each[index]
	}
	return names
}

func (p personColumns) name(r record) string {
	first, whole, last := r.text(p.column(firstNameField)), r.text(p.column(nameField)), r.text(p.column(lastNameField))
	if whole != "" && strings.Contains(whole, first) && strings.Contains(whole, last) {
		return whole
	}
	if first != "" && last != "" {
		whole = ""
	}
	return strings.Join(strings.Fields(first+" "+whole+" "+last), " ")
}

func checkLength(name string) error {
	if utf8.RuneCountInString(name) > longestName {
		return fmt.Errorf("the name that starts %.20q is longer than %d characters", name, longestName)
	}
	return nil
}
