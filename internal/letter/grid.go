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
}

// gridGroup is the cards of one kind.
type gridGroup struct {
	Plural string
	Rows   []gridRow
}

type gridRow struct {
	Card     game.Card
	Hands    []cell // one for each column
	CaseFile cell
	Odds     string // only while the card's place is in doubt
}

// cell has neither field set if nothing is known.
type cell struct{ Yes, No bool }

func cellOf(mark deduce.Mark) cell { return cell{Yes: mark == deduce.Yes, No: mark == deduce.No} }

func (p *page) grid() (*grid, error) {
	columns, err := p.columns()
	if err != nil {
		return nil, err
	}
	kinds, err := p.Kinds()
	g := &grid{Columns: columns, Odds: p.Case.Notebook == table.OddsNotebook}
	for _, kind := range kinds {
		group := gridGroup{Plural: p.wording.marker.strip(kind.Plural)}
		for _, card := range kind.All {
			row := gridRow{Card: card, CaseFile: cellOf(p.notebook().InCaseFile(card))}
			if row.CaseFile == (cell{}) && err == nil {
				row.Odds, err = p.odds(card)
			}
			for _, player := range p.View.Players {
				row.Hands = append(row.Hands, cellOf(p.notebook().Holds(player.Seat, card)))
			}
			group.Rows = append(group.Rows, row)
		}
		g.Groups = append(g.Groups, group)
	}
	return g, err
}

// columns heads each seat with the start of its surname or, if two start alike, its number.
func (p *page) columns() ([]column, error) {
	var columns []column
	clash := false
	for _, player := range p.View.Players {
		name := string(player.Character)
		surname := []rune(name[strings.LastIndex(name, " ")+1:])
		short := string(surname[:min(2, len(surname))])
		clash = clash || slices.ContainsFunc(columns, func(c column) bool { return strings.EqualFold(c.Short, short) })
		named, err := p.Named(player.Seat)
		if err != nil {
			return nil, err
		}
		columns = append(columns, column{Short: short, Name: p.wording.marker.strip(named), Mine: player.Seat == p.View.Seat})
	}
	if clash {
		for i, player := range p.View.Players {
			columns[i].Short = strconv.Itoa(int(player.Seat))
		}
	}
	return columns, nil
}
