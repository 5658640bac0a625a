package roster

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// grouper goes down a table, and gives each row the team and the role that the
// rows above imply: cells that were merged or left blank, and headings.
type grouper struct {
	*table
	to *loader

	open     row  // the last row that named a team; a row with no team continues it
	named    int  // how many rows with people have named that team
	parted   bool // a blank row has come after its people
	blanks   bool // a row has continued a team
	headed   bool // having no team column, the table has a heading above each team
	previous record
}

// readInto gives a loader the table's rows.
func (t *table) readInto(l *loader) error {
	first := t.records[slices.IndexFunc(t.records, func(r record) bool { return !r.isBlank() })]
	g := grouper{table: t, to: l, headed: !t.hasTeams() && t.team+first.alone() != ""}
	if t.isBare() && !g.headed {
		if title := t.unknownTeamColumn(); title != "" {
			return fmt.Errorf("%s: the header has no team column; if %.80q is one, or another is, call it Team", t.header.at, title)
		}
		l.note(t.header.at, "there is no team column, so each row is a team")
	}
	for _, r := range t.records {
		if err := g.read(r); err != nil {
			return fmt.Errorf("%s: %w", r.at, err)
		}
		g.previous = r
	}
	return nil
}

// unknownTeamColumn returns the heading of a column of words that speaks of a team, or comes before the names.
func (t *table) unknownTeamColumn() string {
	for i, c := range t.header.cells {
		isLikely := i < t.people[0].names.of(nameField) || slices.Contains(wordsIn(c.shown), "team")
		if isLikely && headingOf(c.shown).field == "" && t.holds(i, func(c cell) bool { return isName(c.text()) && !unicode.IsDigit(rune(c.shown[0])) }) {
			return c.shown
		}
	}
	return ""
}

// phrase has what no name has: a colon, or a later word in lower case that is longer than "van".
var phrase = regexp.MustCompile(`:$| \p{Ll}{4}`)

func (g *grouper) read(r record) error {
	switch title := r.alone(); {
	case r.isBlank():
		g.parted = g.parted || g.previous.hasAddress()
	case listUnder(title) != "" && r.text(g.columns.of(roleField)) == "":
		g.list, g.team, g.open = listUnder(title), "", row{}
	case g.isRemark(r):
		g.team, g.open = "", row{}
	case !g.headed && phrase.MatchString(title) && g.people[0].name(r) != "":
		g.to.note(r.at, "%.80q is read as a heading, and not as a person", title)
		g.open = row{}
	case g.headed && title != "":
		if g.team = title; g.previous.hasAddress() && g.people[0].name(r) != "" {
			g.to.note(r.at, "%.80q has no email, and is read as the name of the team below", title)
		}
	default:
		return g.readRow(r)
	}
	return nil
}

func (g *grouper) readRow(r record) error {
	for i, c := range r.cells {
		if (!g.field(i).isOfPerson() || slices.Contains(g.people[0].emails, i)) && ditto.MatchString(c.shown) {
			r.cells[i] = g.previous.cell(i)
		}
	}
	mark, doubt := g.leavingMark(r)
	found, err := g.row(r)
	if mark != "" { // the rows below may still need its team
		g.to.note(r.at, "left out, as it says %.80q", mark)
		found.people, found.unaddressed, err = nil, nil, nil
	}
	if err = cmp.Or(doubt, err, g.place(&found, r)); err != nil {
		return err
	}
	return g.to.add(found)
}

// place fills in a row's team and role.
func (g *grouper) place(found *row, r record) error {
	team, typed := cmp.Or(r.text(g.columns.of(teamField)), g.team), found.role
	if list := listOf(team); cmp.Or(list, player) != player && cmp.Or(typed, list) == list {
		typed, team = list, ""
	} else if meansLeft(team) && found.people == nil {
		team = ""
	}
	found.role = cmp.Or(typed, g.list, player)
	if team == "" && r.cell(g.columns.of(teamField)).shown != "" && found.role == player {
		found.teamName = "" // a name left beside "n/a" does not put the row back on that team
	}
	if err := found.setTeam(team); err != nil {
		return err
	}
	switch {
	case found.people != nil && (found.role == former || found.number != 0 && typed == "" && found.role == subscriber):
		return errors.New("this row is under a heading for those who do not play: delete it, or move it")
	case found.role == subscriber:
		g.open = row{}
	case found.team() != "":
		g.start(found, typed)
	default:
		return g.carryOn(found, typed, r.cell(g.columns.of(teamField)).shown+r.cell(g.columns.of(teamNameField)).shown)
	}
	return nil
}

// start makes a row's team the one that the rows below continue.
func (g *grouper) start(found *row, typed role) {
	if !strings.EqualFold(found.team(), g.open.team()) {
		g.named = 0
	} else if typed == "" {
		found.role = g.open.role
	}
	if g.open, g.parted = *found, false; found.people != nil {
		g.named++
	}
}

// carryOn completes a row that names no team. Only a blank means the team above: "n/a" or "?" does not.
func (g *grouper) carryOn(found *row, typed role, teamCell string) error {
	// After a blank row, somebody with no role may well be a subscriber.
	isOpen := g.open.team() != "" && teamCell == "" && g.named <= 1 && (!g.parted || typed == player)
	mayWaitAlone := g.list == waiting && g.named > 0 && !g.blanks
	switch {
	case isOpen && !mayWaitAlone && (typed == "" || typed == player && g.open.role == player):
		found.number, found.label, found.teamName, found.role = g.open.number, g.open.label, g.open.teamName, g.open.role
		if found.people != nil && (g.parted || g.previous.alone() != "" && g.people[0].name(g.previous) != "") {
			g.to.note(found.at, "has no team, and joins the one above, %.80q", g.open.team())
		}
		g.parted, g.blanks = false, true
	case found.people != nil && found.role == player && (g.hasTeams() || g.headed):
		return errors.New("this player has no team: give its number or name, or the role waiting or subscriber")
	case found.people != nil || teamCell != "":
		g.open = row{}
	}
	return nil
}
