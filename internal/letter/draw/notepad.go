package draw

import (
	"fmt"
	"slices"

	"casefile/game"
)

const notepadColumn = 21

// notepad draws a grid with a row for each card and a column for each seat.
// The cards' names are lettering, which keeps them out of the page's text.
func (p *page) notepad(b Briefing, area rect) {
	v := b.View
	area = p.heading(area, "notepad")
	gridLeft := area.right() - notepadColumn*float64(len(v.Players))
	middle := func(column int) float64 { return gridLeft + notepadColumn*(float64(column)+0.5) }
	for i, player := range v.Players {
		p.badge(point{middle(i), area.y + 9}, player.Seat, player.Seat == v.Seat)
		p.centred(point{middle(i), area.y + 29}, p.regular.at(8), faded, fmt.Sprint(player.HandSize))
	}
	p.text(point{area.x, area.y + 12}, gridLeft-area.x, p.regular.at(8), faded, p.word("holder"))
	p.text(point{area.x, area.y + 29}, gridLeft-area.x, p.regular.at(8), faded, p.word("hand-size"))
	area = area.below(32)

	const titleHeight = 22
	rowHeight := min(28, (area.h-3*titleHeight)/float64(len(v.Box.Deck())))
	label := p.regular.at(min(10, rowHeight*0.66))
	own := slices.IndexFunc(v.Players, func(player game.Player) bool { return player.Seat == v.Seat })
	for _, kind := range game.Kinds() {
		p.text(point{area.x, area.y + titleHeight - 5}, area.w, p.bold.at(9), ink, b.Kinds[kind])
		area = area.below(titleHeight)
		top := area.y
		p.line(0.8, ink, point{area.x, top}, point{area.right(), top})
		for _, card := range v.Box.Cards(kind) {
			centre := area.y + rowHeight/2
			p.lettering(point{area.x, centre + label.size*capHeight/2}, gridLeft-area.x-4, label, ink, string(card))
			if slices.Contains(v.Players[own].Hand, card) {
				p.line(1.4, red, point{middle(own) - 4, centre}, point{middle(own) - 1, centre + 3.5}, point{middle(own) + 4.5, centre - 4})
			}
			area = area.below(rowHeight)
			p.line(0.4, rule, point{area.x, area.y}, point{area.right(), area.y})
		}
		for column := range len(v.Players) + 1 {
			x := gridLeft + notepadColumn*float64(column)
			p.line(0.4, rule, point{x, top}, point{x, area.y})
		}
	}
}
