package roster

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"golang.org/x/text/width"

	"casefile/game"
	"casefile/mailer"
)

// row is a record in the standard columns.
type row struct {
	at                  position
	number              game.Seat
	label               string // what the team column says, if not a number
	teamName, character string
	role                role // "" if it does not say
	dropped             bool
	people              []mailer.Address
	unaddressed         []string // names
}

// team is what a row calls its team, or "".
func (r row) team() string {
	if r.number != 0 {
		return fmt.Sprintf("team %d", r.number)
	}
	return cmp.Or(r.label, r.teamName)
}

var (
	// teamNumber takes "1.0" but not "1.000", which may be a thousand.
	teamNumber = regexp.MustCompile(`(?i)^(?:team|table|group|seat)? ?(?:#|no\.?)? ?([-+]?\d+)(?:[.,]0{0,2})?$|^[-+\d.,/ ]+$`)
	// numberAndName is "1. Owls", "Team 1 Owls" or "Owls (1)", but not "4 Musketeers".
	numberAndName = regexp.MustCompile(`(?i)^(?:team ?)?#?(\d) ?[-–—.:)] (.+)$|^(?:team ?#?|#)(\d) \(?(.+?)\)?$|^(.+) \((?:team ?)?#?(\d)\)$`)
)

// setTeam reads what stands for a team: its number, its name, or both.
func (r *row) setTeam(text string) error {
	if m := numberAndName.FindStringSubmatch(text); m != nil && r.role != waiting {
		text, r.teamName = m[1]+m[3]+m[6], cmp.Or(r.teamName, m[2]+m[4]+m[5])
	}
	m := teamNumber.FindStringSubmatch(width.Fold.String(text))
	if m == nil {
		r.label = text
	} else if n, _ := strconv.Atoi(m[1]); n >= 1 && n <= game.MaxSeats {
		r.number = game.Seat(n)
	} else if r.role == waiting {
		r.label = cmp.Or(r.teamName, text)
	} else if r.people != nil {
		return fmt.Errorf("the team %.80q is not a number from 1 to 6: give a further team a name and the role waiting", text)
	}
	return nil
}

// row reads a record, but for its team, which may depend on those above.
func (t *table) row(r record) (row, error) {
	found := row{at: r.at, teamName: r.text(t.columns.of(teamNameField)), character: r.text(t.columns.of(characterField)),
		dropped: ticked.MatchString(r.text(t.columns.of(droppedField)))}
	typed := r.text(t.columns.of(roleField))
	found.role = cmp.Or(roleOf(typed), t.statusOf(r))
	if err := cmp.Or(t.checkCells(r), t.readPeople(r, &found)); err != nil {
		return found, err
	}
	switch {
	case found.people == nil && found.unaddressed == nil && r.hasAddress() && len(r.filled()) == 1:
		return found, errors.New("the address is not in the email column")
	case found.people != nil && r.hidden:
		return found, errors.New("this row is hidden or filtered out: show it if they play, or else delete it")
	case found.people != nil && typed != "" && roleOf(typed) == "":
		return found, fmt.Errorf("the role %.80q is not player, waiting or subscriber", typed)
	}
	return found, nil
}

func (t *table) checkCells(r record) error {
	for i, c := range r.cells {
		switch f := t.field(i); {
		case c.unclosed:
			return errors.New("a quotation mark is opened and never closed")
		case i >= len(t.headings) && r.at.sheet == "" && c.text() != "":
			return fmt.Errorf("%.80q is beyond the last column; put quotation marks round a cell that holds a comma", c.shown)
		case f == "":
		case failedFormula.MatchString(c.shown):
			return fmt.Errorf("the %s is %s, a formula that failed", f, c.shown)
		case c.uncalculated:
			return fmt.Errorf("the %s is a formula with no stored value: open the file in a spreadsheet, and save it", f)
		case c.struck && f.isOfPerson() && c.shown != "" && r.hasAddress():
			return fmt.Errorf("%.80q is struck through: delete it, or else take the line off", c.shown)
		}
	}
	return nil
}
