package roster

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// grouper goes down a table, and gives each row the team and the role that the
// rows above imply: cells that were merged or left blank, and headings.
type grouper struct {
	*table
	to *builder

	list     role // of the part of the table that we are in
	open     row  // the last row that named a team; a row with no team continues it
	named    int  // how many rows with people have named that team
	parted   bool // a blank row has come after its people
	blanks   bool // a row has continued a team
	repeats  bool // a team has been named on several rows
	headed   bool // having no team column, the table has a heading above each team
	previous record
}

// readInto gives a builder the table's rows.
func (t *table) readInto(b *builder) error {
	g := grouper{table: t, to: b, list: t.list, open: row{team: t.team}, headed: t.team != ""}
	if !t.hasTeams() && !g.headed {
		first := t.records[slices.IndexFunc(t.records, func(r record) bool { return len(r.filled()) > 0 })]
		g.headed = first.alone() != ""
	}
	for _, r := range t.records {
		if err := g.read(r); err != nil {
			return fmt.Errorf("%s: %w", r.at, err)
		}
		g.previous = r
	}
	return nil
}

func (g *grouper) read(r record) error {
	switch list := listUnder(r.alone()); {
	case len(r.filled()) == 0:
		g.parted = g.parted || g.previous.hasAddress()
		return nil
	case r.isRemark() && !g.namesPerson(r) && !r.unclosed:
		g.close()
		return nil
	case list != "" && r.cell(g.column(roleField)) == "":
		g.list = list
		g.close()
		return nil
	case g.headed && r.alone() != "":
		if g.previous.hasAddress() && g.people[0].name(r) != "" {
			g.to.note(r.at, "%.80q has no email, and is read as the name of the team below", r.alone())
		}
		g.close()
		g.open.team = r.alone()
		return nil
	case g.isLoneName(r) && phrase.MatchString(r.alone()): // a heading that we do not know ends the team
		g.close()
	}
	found, err := g.row(r, g.previous)
	if err == nil {
		err = g.complete(&found)
	}
	if err != nil {
		return err
	}
	others := g.otherCells(r)
	if at := slices.IndexFunc(others, gone.MatchString); at >= 0 && found.people != nil {
		g.to.note(r.at, "this row says %.80q, but is loaded; delete it if they no longer play", others[at])
	}
	return g.to.add(found)
}

// phrase has what no name has: a colon, or a later word in lower case that is longer than "van".
var phrase = regexp.MustCompile(`:$| \p{Ll}{4}`)

// isLoneName reports whether a row is a person with no address, or else a heading in the column of names.
func (g *grouper) isLoneName(r record) bool { return r.alone() != "" && g.people[0].name(r) != "" }

func (g *grouper) close() { g.open, g.named, g.parted = row{}, 0, false }

// namesPerson reports whether what looks like a remark is a row of the table after all.
func (g *grouper) namesPerson(r record) bool {
	first := slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
	_, numbered := numberIn(r.text(g.column(teamField)))
	isLabel := first == g.column(teamField) || first == g.column(teamNameField) || strings.HasSuffix(r.cells[first], ":")
	hasPlace := numbered || roleOf(r.text(g.column(roleField))) != ""
	return hasPlace && len(r.filled()) > 1 || !isLabel && slices.ContainsFunc(g.people, func(p personColumns) bool {
		return isAddressList(r.addressText(p.column(emailField))) || !p.hasEmail() && isAddressList(r.addressText(p.column(nameField)))
	})
}

// complete fills in a row's team and role.
func (g *grouper) complete(r *row) error {
	if r.team == "" && r.teamName == "" {
		return g.continueTeam(r)
	}
	if r.team == "" && r.role != waiting && strings.EqualFold(r.teamName, g.open.teamName) {
		r.team = g.open.team
	}
	if strings.EqualFold(cmp.Or(r.team, r.teamName), cmp.Or(g.open.team, g.open.teamName)) {
		r.teamName = cmp.Or(r.teamName, g.open.teamName)
		if g.open.role == waiting {
			r.role = cmp.Or(r.role, waiting)
		}
	} else {
		g.close()
	}
	// In the documented format, a numbered row with no role is a player's.
	isDocumented := g.standard && r.at.sheet == ""
	if seat, _ := numberIn(r.team); r.role == officer || r.role == "" && seat != 0 && isDocumented {
		if r.role == "" && cmp.Or(g.list, player) != player && r.people != nil {
			g.to.note(r.at, "read as a player on team %d, though under a heading for %s", seat, g.list)
		}
		r.role = player
	}
	if r.role = cmp.Or(r.role, g.list, player); r.role == subscriber {
		g.close()
		return nil
	}
	if g.open, g.parted = *r, false; r.people != nil {
		g.named++
		g.repeats = g.repeats || g.named > 1
	}
	return nil
}

// continueTeam completes a row that names no team.
func (g *grouper) continueTeam(r *row) error {
	// After a blank row, somebody with no role may well be a subscriber.
	isOpen := g.open.team+g.open.teamName != "" && (!g.parted || r.role == player)
	openRole := cmp.Or(g.open.role, g.list, player)
	switch said := cmp.Or(r.role, g.list); {
	case said == officer:
		g.to.note(r.at, "the keeper and the manager are given by --keeper and --manager, and not by the roster")
		*r = row{}
	case said == subscriber, r.role == waiting, said == waiting && (!isOpen || g.named > 0 && !g.blanks):
		if said == waiting && isOpen && openRole == waiting && g.blanks && r.people != nil {
			g.to.note(r.at, "waits alone; to join the team above, give its name")
		}
		r.role = said
		g.close()
	case !g.hasTeams() && !g.headed:
		r.role = player
		return g.ownTeam(r)
	case r.people == nil && (!isOpen || g.named > 1):
		*r = row{at: r.at, unaddressed: r.unaddressed}
	case !isOpen, g.named > 1, r.role == player && openRole != player:
		return errors.New("this player has no team: give its number or name, or the role waiting or subscriber")
	default:
		if (g.repeats || g.parted || !g.headed && g.isLoneName(g.previous)) && r.people != nil {
			g.to.note(r.at, "has no team, and joins the one above, %.80q", cmp.Or(g.open.teamName, g.open.team))
		}
		r.team, r.teamName, r.role = g.open.team, g.open.teamName, openRole
		g.blanks, g.parted = true, false
	}
	return nil
}

// ownTeam makes a row a team, in a table that says nothing of teams.
func (g *grouper) ownTeam(r *row) error {
	if r.people == nil {
		*r = row{at: r.at, unaddressed: r.unaddressed}
		return nil
	}
	for i, h := range g.headings {
		if h.field == "" && i < min(g.people[0].column(nameField), g.people[0].column(emailField)) && g.previous.text(i) != "" && len(g.people) == 1 {
			return fmt.Errorf("the header on %s has no team column; if %.80q is one, or another is, call it Team", g.header.at, g.header.cell(i))
		}
	}
	if len(g.to.teams) == 0 {
		g.to.note(g.header.at, "there is no team column, so each row is a team")
	}
	r.team = fmt.Sprint(len(g.to.teams) + 1)
	return nil
}
