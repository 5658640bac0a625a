package draw

import (
	"fmt"
	"slices"

	"casefile/game"
)

// Counter is how a piece looks, with its colours as CSS writes them.
type Counter struct{ Initials, Fill, Letters string }

// Map is Board for a web page, which has words of its own in place of the header, the suggestion and the legend.
func (p *Painter) Map(v *game.View, words Words) (Picture, map[game.Card]Counter, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	c, b := p.begin(v.Box, words.Language)
	s := newScene(v, nil, words, b.labels, c.bold)
	c.extend(headerHeight + b.height() + b.footHeight())
	b.draw(c, s, b.lit)
	b.drawFoot(c, s)
	bottom := int(headerHeight + b.height() + min(b.footHeight(), hotelHeight+10))
	c.rows = slices.Delete(c.rows[:offset(0, bottom)], offset(0, edgeWidth), offset(0, headerHeight-8))
	counters := map[game.Card]Counter{}
	for i, suspect := range v.Box.Cards(game.Suspect) {
		counters[suspect] = Counter{s.pieces[i].initials, s.pieces[i].tint.css(), s.pieces[i].tint.contrast().css()}
	}
	picture, err := p.finish()
	return picture, counters, err
}

func (t tint) css() string {
	r, g, b := channels(t)
	return fmt.Sprintf("#%02x%02x%02x", r, g, b)
}
