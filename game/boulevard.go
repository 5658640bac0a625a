package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// boulevard is the showcase's one lane, clockwise from B1 (S2).
type boulevard struct {
	squares   []Place
	frontage  []Place // by square: the country entered from it, or ""
	countries []Place
	docks     []Place
	entrances []Place
	gates     map[Place]int // an entrance's square
}

const (
	minBoulevard = 14 // longer than the highest roll
	maxBoulevard = 99
)

func readBoulevard(theme Theme) (*boulevard, error) {
	b := &boulevard{gates: map[Place]int{}}
	if err := readLines(theme.Board, func(words []string) error { return b.read(theme, words) }); err != nil {
		return nil, err
	}
	switch {
	case len(b.countries) < len(theme.Rooms):
		return nil, fmt.Errorf("%s cannot be reached: the board has no line for it", theme.Rooms[len(b.countries)].Full)
	case len(b.entrances) < max(len(theme.Entrances), 1):
		return nil, errors.New("the board needs a line for each entrance, and at least one")
	}
	return b, checkCount("boulevard squares", len(b.squares), minBoulevard, maxBoulevard)
}

func (b *boulevard) read(theme Theme, words []string) error {
	length := 0
	if len(words) > 1 {
		length, _ = strconv.Atoi(words[1])
	}
	sized := length >= 1 && length <= maxBoulevard
	switch {
	case words[0] == "entrance" && len(words) == 1:
		if len(b.entrances) == len(theme.Entrances) {
			return fmt.Errorf("the theme names only %d entrances", len(theme.Entrances))
		}
		entrance := Place(theme.Entrances[len(b.entrances)].Full)
		b.entrances, b.gates[entrance] = append(b.entrances, entrance), len(b.squares)
		b.addSquares(1, "")
	case words[0] == "plaza" && len(words) == 2 && sized:
		b.addSquares(length, "")
	case words[0] == "country" && sized && (len(words) == 2 || slices.Equal(words[2:], []string{"dock"})):
		if len(b.countries) == len(theme.Rooms) {
			return fmt.Errorf("the theme names only %d countries", len(theme.Rooms))
		}
		country := Place(theme.Rooms[len(b.countries)].Full)
		b.countries = append(b.countries, country)
		if len(words) > 2 {
			b.docks = append(b.docks, country)
		}
		b.addSquares(length, country)
	default:
		return errors.New(`expected "entrance", "country 2", "country 2 dock" or "plaza 1"`)
	}
	return nil
}

func (b *boulevard) addSquares(length int, country Place) {
	for range length {
		b.squares = append(b.squares, Place(fmt.Sprintf("B%d", len(b.squares)+1)))
		b.frontage = append(b.frontage, country)
	}
}

// lane lists the squares that a piece could step on going one way from a
// square, a country or an entrance, until it meets another piece (S4-S7).
func (b *boulevard) lane(from, direction Place, obstacles []Place) []Place {
	step := either(direction == Clockwise, 1, len(b.squares)-1)
	free := func(at int) bool { return !slices.Contains(obstacles, b.squares[at]) }
	first, isGate := b.gates[from]
	if at := slices.Index(b.squares, from); at >= 0 {
		first = (at + step) % len(b.squares)
	} else if !isGate {
		first = unreached
		for at, country := range b.frontage { // the free square furthest along (S6)
			if country == from && free(at) && (direction == Clockwise || first == unreached) {
				first = at
			}
		}
	}
	var lane []Place
	for at := first; at != unreached && free(at) && len(lane) < len(b.squares); at = (at + step) % len(b.squares) {
		lane = append(lane, b.squares[at])
	}
	return lane
}

// countryBeside returns the country that is entered from a square, or "".
func (b *boulevard) countryBeside(square Place) Place {
	if at := slices.Index(b.squares, square); at >= 0 {
		return b.frontage[at]
	}
	return ""
}

// into cuts a lane at a country's frontage and steps in. It returns nil if the lane does not get there.
func (b *boulevard) into(country Place, lane []Place) []Place {
	for i, square := range lane {
		if b.countryBeside(square) == country {
			return append(slices.Clone(lane[:i+1]), country)
		}
	}
	return nil
}

// shorterWay returns the route into a country by the shorter open way, and its
// direction. A tie goes clockwise.
func (b *boulevard) shorterWay(from, country Place, obstacles []Place) (route []Place, direction Place) {
	if b.countryBeside(from) == country {
		return []Place{country}, Clockwise
	}
	for _, way := range []Place{Clockwise, Counterclockwise} {
		if r := b.into(country, b.lane(from, way, obstacles)); r != nil && (route == nil || len(r) < len(route)) {
			route, direction = r, way
		}
	}
	return route, direction
}

func (b *boulevard) distance(from, to Place) int {
	if from == to {
		return 0
	}
	if !slices.Contains(b.countries, to) {
		return unreached
	}
	origins := either(from == Hotel, b.entrances, []Place{from})
	best := unreached
	for _, origin := range origins {
		if route, _ := b.shorterWay(origin, to, nil); route != nil && (best == unreached || len(route) < best) {
			best = len(route)
		}
	}
	return best
}
