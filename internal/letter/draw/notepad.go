package draw

import (
	"fmt"
	"slices"

	"casefile/game"
)

const (
	notepadColumn = 14
	notepadHead   = 46 // its heading, and the seats over each grid
)

// notepadHeight has room for the kind that has most cards.
func notepadHeight(box *game.Box) float64 {
	return notepadHead + min(15*mostOfAKind(box), 160)
}

func mostOfAKind(box *game.Box) float64 {
	return float64(max(len(box.Cards(game.Suspect)), len(box.Cards(game.Weapon)), len(box.Cards(game.Room))))
}

// notepad draws a grid for each kind of card, side by side.
func (p *page) notepad(b Briefing, area rect) {
	rowHeight := (area.h - notepadHead) / mostOfAKind(b.View.Box)
	area = p.heading(area, "notepad")
	width := (area.w - 2*gutter) / 3
	for _, kind := range game.Kinds() {
		p.grid(b, kind, rect{area.x + float64(kind)*(width+gutter), area.y, width, area.h}, rowHeight)
	}
}

// grid has a row for each card of a kind, and a column for each seat.
// The cards' names are lettering, which keeps them out of the page's text.
func (p *page) grid(b Briefing, kind game.Kind, area rect, rowHeight float64) {
	v := b.View
	gridLeft := area.right() - notepadColumn*float64(len(v.Players))
	middle := func(column int) float64 { return gridLeft + notepadColumn*(float64(column)+0.5) }
	for i, player := range v.Players {
		p.badge(point{middle(i), area.y + 6}, player.Seat, player.Seat == v.Seat, 5.2)
		p.centred(point{middle(i), area.y + 22}, p.regular.at(7.5), faded, fmt.Sprint(player.HandSize))
	}
	p.text(point{area.x, area.y + 9}, gridLeft-area.x, p.bold.at(9), ink, b.Kinds[kind])
	p.text(point{area.x, area.y + 22}, gridLeft-area.x, p.regular.at(7.5), faded, p.word("hand-size"))
	area = area.below(26)
	top, label := area.y, p.regular.at(min(9, rowHeight*0.7))
	own := slices.IndexFunc(v.Players, func(player game.Player) bool { return player.Seat == v.Seat })
	p.line(0.8, ink, point{area.x, top}, point{area.right(), top})
	for _, card := range v.Box.Cards(kind) {
		centre := area.y + rowHeight/2
		p.lettering(point{area.x, centre + label.size*capHeight/2}, gridLeft-area.x-3, label, ink, p.labels.card(card))
		if slices.Contains(v.Players[own].Hand, card) {
			p.line(1.4, red, point{middle(own) - 4, centre}, point{middle(own) - 1, centre + 3}, point{middle(own) + 4, centre - 3.5})
		}
		area = area.below(rowHeight)
		p.line(0.4, rule, point{area.x, area.y}, point{area.right(), area.y})
	}
	for column := range len(v.Players) + 1 {
		x := gridLeft + notepadColumn*float64(column)
		p.line(0.4, rule, point{x, top}, point{x, area.y})
	}
}
