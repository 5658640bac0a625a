package draw

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"casefile/game"
)

const (
	pieceRadius = 16
	costType    = 21
	longestTag  = 60
)

// piece is a suspect's counter.
type piece struct {
	PieceFacts
	name, initials string
	tint           tint
	at             game.Place
}

func newPieces(v *game.View, names labels, font *typeface) []piece {
	suspects, shown, spelt := v.Box.Cards(game.Suspect), v.Box.Cards(game.Suspect), v.Box.Cards(game.Suspect)
	for i, name := range suspects {
		shown[i], spelt[i] = game.Card(names.card(name)), names.fact(name)
	}
	initials, colours := initialsOf(shown, font), tintsOf(spelt) // so a piece has one colour in every language
	pieces := make([]piece, len(suspects))
	for i, name := range suspects {
		pieces[i] = piece{pieceFacts(v, name, names), string(shown[i]), initials[i], colours[i], v.Standing(name)}
	}
	return pieces
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(name, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

// initialsOf gives each name the first of its abbreviations that no other name
// could have, or else its number.
func initialsOf(names []game.Card, font *typeface) []string {
	choices := make([][]string, len(names))
	for i, name := range names {
		if words := wordsOf(font.printable(string(name))); len(words) > 0 {
			first, last := []rune(strings.ToUpper(words[0])), []rune(strings.ToUpper(words[len(words)-1]))
			initial := string(last[0])
			choices[i] = []string{initial, initial + strings.ToLower(string(last[1:min(2, len(last))])), string(first[0]) + initial}
		}
	}
	initials := make([]string, len(names))
	for i := range names {
		initials[i] = strconv.Itoa(i + 1)
		others := slices.Concat(slices.Concat(choices[:i], choices[i+1:])...)
		for _, choice := range choices[i] {
			if !slices.Contains(others, choice) && unicode.IsLetter([]rune(choice)[0]) {
				initials[i] = choice
				break
			}
		}
	}
	return initials
}

// tintsOf gives a suspect who is named after a colour that colour, and the rest those left over.
func tintsOf(names []game.Card) []tint {
	named := map[string]tint{"scarlet": scarlet, "red": scarlet, "crimson": scarlet, "mustard": yellow, "saffron": yellow,
		"yellow": yellow, "gold": yellow, "white": white, "green": green, "jade": green, "peacock": blue, "azure": blue,
		"blue": blue, "plum": purple, "purple": purple, "violet": purple, "coral": coral, "pink": coral, "rose": coral,
		"onyx": ink, "black": ink, "russet": brown, "brown": brown}
	given := make([]tint, len(names))
	for i, name := range names {
		for _, word := range wordsOf(strings.ToLower(string(name))) {
			if t, ok := named[word]; ok && !slices.Contains(given, t) {
				given[i] = t
			}
		}
	}
	for _, spare := range []tint{scarlet, yellow, white, green, blue, purple} {
		if i := slices.Index(given, paper); i >= 0 && !slices.Contains(given, spare) {
			given[i] = spare
		}
	}
	return given
}

// piece draws a counter. Shape says as much as colour: the viewer's is ringed,
// one that is out is crossed, and an unplayed one is a pale diamond.
func (c *canvas) piece(at point, p piece) {
	const r = pieceRadius
	fill, letters, size := p.tint, p.tint.contrast(), 21.0
	if p.Own {
		c.disc(at, r+6, red)
		c.disc(at, r+2.5, white)
	}
	if p.Out {
		fill, letters = rule, ink
		c.stroke(4, ink, at.plus(point{-r, -r}), at.plus(point{r, r}))
		c.stroke(4, ink, at.plus(point{-r, r}), at.plus(point{r, -r}))
	}
	if p.Seat == 0 {
		letters, size = faded, 17
		diamond := func(r float64, t tint) {
			c.polygon(t, point{at.x - r, at.y}, point{at.x, at.y - r}, point{at.x + r, at.y}, point{at.x, at.y + r})
		}
		diamond(r+3, faded)
		diamond(r+0.5, paper)
	} else {
		c.disc(at, r, ink)
		c.disc(at, r-2, fill)
	}
	c.centred(at, c.bold.at(size).shrunk(p.initials, size+2, 12), letters, p.initials)
}

// costWidth is the width of the tag that cost draws.
func (c *canvas) costWidth(r reach) float64 { return max(30, c.bold.at(costType).width(r.cost)+14) }

// cost draws a square tag, so that it is never taken for a piece.
func (c *canvas) cost(at point, r reach) {
	fill, letters := white, red
	if r.sure {
		fill, letters = red, white
	}
	width := c.costWidth(r)
	c.panel(rect{at.x - width/2, at.y - 14, width, 28}, 5, 2, red, fill)
	c.centred(at, c.bold.at(costType), letters, r.cost)
}
