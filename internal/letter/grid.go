package letter

import (
	"slices"
	"strconv"
	"strings"

	"casefile/game"
	"casefile/internal/bot/deduce"
	"casefile/internal/table"
)

// grid is the notebook as a table of cards by seats.
type grid struct {
	Columns []column
	Groups  []gridGroup
	Odds    bool
}

type column struct {
	Short, Name string
	Mine        bool
	Key         string // says whom Short stands for
}

// gridGroup is the cards of one kind.
type gridGroup struct {
	Plural string
	Rows   []gridRow
}

type gridRow struct {
	Card     string
	Hands    []cell // one for each column
	CaseFile cell
	Odds     string // only while the card's place is in doubt
}

// cell has neither field set if nothing is known.
type cell struct{ Yes, No bool }

func cellOf(mark deduce.Mark) cell { return cell{Yes: mark == deduce.Yes, No: mark == deduce.No} }

func (p *page) grid() *grid {
	strip := p.wording.marker.strip
	g := &grid{Columns: p.columns(), Odds: p.level() == table.OddsNotebook}
	for _, kind := range game.Kinds() {
		group := gridGroup{Plural: strip(p.heading(kind))}
		for _, card := range p.box.Cards(kind) {
			row := gridRow{Card: strip(p.Words(card)), CaseFile: cellOf(p.notebook().InCaseFile(card))}
			if row.CaseFile == (cell{}) {
				row.Odds = strip(p.odds(card))
			}
			for _, player := range p.View.Players {
				row.Hands = append(row.Hands, cellOf(p.notebook().Holds(player.Seat, card)))
			}
			group.Rows = append(group.Rows, row)
		}
		g.Groups = append(g.Groups, group)
	}
	return g
}

// columns heads each seat with the start of its surname or, if two start alike, its number.
func (p *page) columns() (columns []column) {
	strip, clash := p.wording.marker.strip, false
	for _, player := range p.View.Players {
		name := strip(p.Words(player.Character))
		surname := []rune(name[strings.LastIndex(name, " ")+1:])
		short := string(surname[:min(2, len(surname))])
		clash = clash || slices.ContainsFunc(columns, func(c column) bool { return strings.EqualFold(c.Short, short) })
		columns = append(columns, column{Short: short, Name: strip(p.Named(player.Seat)), Mine: player.Seat == p.View.Seat})
	}
	for i, player := range p.View.Players {
		if clash {
			columns[i].Short = strconv.Itoa(int(player.Seat))
		}
		columns[i].Key = strip(p.T("html.key-column", "short", columns[i].Short, "who", p.Who(player.Seat)))
	}
	return columns
}
