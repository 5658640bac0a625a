package draw

import "slices"

const (
	legendRow = 52
	keyRow    = 34
	legendPad = 8
)

func (c *canvas) header(s scene) {
	bold := c.bold.at(22)
	turn := bold.cut(s.caption("turn"), pictureWidth/3)
	tab := rect{margin, 12, bold.width(turn) + 28, 34}
	c.rounded(tab, 4, red)
	c.centred(tab.centre(), bold, white, turn)
	c.line(point{tab.right() + 14, tab.centre().y}, pictureWidth-2*margin-tab.right(), c.bold.at(25), ink, s.caption("status"))
}

// key explains one kind of cost tag.
type key struct {
	sample  reach
	caption string
}

// keys explains the tags that this scene uses.
func (s scene) keys() []key {
	var sure, unsure, boat key
	for _, r := range s.reach {
		switch {
		case r.boat:
			boat = key{r, "boat"}
		case !r.sure:
			unsure = key{reach{cost: "#"}, "unsure"}
		case r.cost != "":
			sure = key{reach{cost: "#", sure: true}, "sure"}
		}
	}
	return slices.DeleteFunc([]key{sure, unsure, boat}, func(k key) bool { return k.caption == "" })
}

func inTwoColumns(items int) float64 { return float64((items + 1) / 2) }

func (s scene) legendHeight() float64 {
	height := 2*legendPad + inTwoColumns(len(s.pieces))*legendRow + inTwoColumns(len(s.keys()))*keyRow
	if s.lastMove != nil {
		height += keyRow
	}
	return height + legendPad
}

func (c *canvas) legend(s scene, top float64) {
	const columnWidth = (pictureWidth - 2*margin) / 2
	plain := c.regular.at(21)
	cell := func(i int, height float64) point {
		return point{margin + 24 + float64(i%2)*columnWidth, top + (float64(i/2)+0.5)*height}
	}
	keys := s.keys()
	for i, k := range keys {
		at, half := cell(i, keyRow), c.costWidth(k.sample)/2
		c.cost(point{at.x - 15 + half, at.y}, k.sample)
		c.line(point{at.x + 2*half, at.y}, columnWidth-30-2*half, plain, ink, s.caption(k.caption))
	}
	top += inTwoColumns(len(keys)) * keyRow
	if s.lastMove != nil {
		at := cell(0, keyRow)
		c.trail([]point{{at.x - 14, at.y}, {at.x + 20, at.y}}, 0)
		c.line(point{at.x + 30, at.y}, 2*columnWidth-60, plain, ink, s.caption("last-move"))
		top += keyRow
	}
	c.block(rect{margin, top + legendPad/2, 2 * columnWidth, 2}, rule)
	top += 1.5 * legendPad
	for i, p := range s.pieces {
		at := cell(i, legendRow)
		c.piece(at, p)
		t, note := faded, s.captionOf("piece", p.PieceFacts)
		if p.Own {
			t = red
		}
		at.x += 30
		if note != "" {
			c.line(at.plus(point{0, 12}), columnWidth-60, c.regular.at(19), t, note)
			at.y -= 11
		}
		c.line(at, columnWidth-60, c.bold.at(21), ink, p.name)
	}
}
