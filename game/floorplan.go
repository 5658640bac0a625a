package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// mansion is a floor plan as a graph. Its nodes are the rooms, in the theme's
// order, and then the corridor squares.
type mansion struct {
	places   []Place
	nodes    map[Place]int
	rooms    int
	links    [][]int     // one move apart
	passages map[int]int // room to room
	starts   []Place     // by suspect
	walks    [][]int     // by room: moves on foot from each node, on an empty board

	// The shapes, which only Floorplan needs once the board is read.
	rows    []string
	letters []string // of the rooms
	doors   []Door
}

const (
	maxColumns = 26
	maxRows    = 40
)

// planReader builds a mansion from the text format in docs/themes.md.
type planReader struct{ mansion }

func readMansion(theme Theme) (*mansion, error) {
	r := planReader{mansion: mansion{nodes: map[Place]int{}, passages: map[int]int{}, rooms: len(theme.Rooms),
		starts: make([]Place, len(theme.Suspects))}}
	for _, room := range theme.Rooms {
		r.add(Place(room.Full))
	}
	if err := readLines(theme.Board, r.read); err != nil {
		return nil, err
	}
	if r.letters == nil {
		return nil, errors.New(`the board has no "rooms" line`)
	}
	for room := range r.rooms {
		r.walks = append(r.walks, r.search(room, nil, false).costs)
	}
	return &r.mansion, r.checkConnected(theme)
}

// readLines calls read with the words of each line of a board that has any.
func readLines(board string, read func(words []string) error) error {
	for i, line := range strings.Split(board, "\n") {
		if words := strings.Fields(line); len(words) > 0 {
			if err := read(words); err != nil {
				return fmt.Errorf("line %d of the board: %w", i+1, err)
			}
		}
	}
	return nil
}

func (r *planReader) read(words []string) error {
	switch {
	case r.letters == nil && words[0] == "rooms":
		return r.readRooms(words[1:])
	case r.letters == nil && len(words) == 1:
		return r.readRow(words[0])
	case r.letters != nil && words[0] == "door" && len(words) == 3:
		return r.readDoor(Place(words[1]), Place(words[2]))
	case r.letters != nil && words[0] == "passage" && len(words) == 3:
		return r.readPassage(words[1], words[2])
	}
	return errors.New(`expected rows of the map, then "rooms H O ...", then lines like "door G5 G4" and "passage S K"`)
}

func (r *planReader) readRow(row string) error {
	if len(row) > maxColumns || len(r.rows) == maxRows {
		return fmt.Errorf("a map has at most %d columns and %d rows", maxColumns, maxRows)
	}
	y := len(r.rows)
	r.rows = append(r.rows, row)
	for x, cell := range row {
		suspect := int(cell - '1')
		switch {
		case cell >= 'A' && cell <= 'Z', cell == '#', cell == 'x':
			continue
		case suspect >= 0 && suspect < MaxSeats:
			if suspect < len(r.starts) {
				if r.starts[suspect] != "" {
					return fmt.Errorf("start %c is on the map twice", cell)
				}
				r.starts[suspect] = square(x, y)
			}
		case cell != '.':
			return fmt.Errorf("%q is not a room's letter, a start from 1 to 6, '.', '#' or 'x'", cell)
		}
		node := r.add(square(x, y))
		for _, neighbour := range []Place{square(x, y-1), square(x-1, y)} {
			if other, ok := r.nodes[neighbour]; ok {
				r.link(node, other)
			}
		}
	}
	return nil
}

func (r *planReader) readRooms(letters []string) error {
	if len(letters) != r.rooms {
		return fmt.Errorf("the theme has %d rooms, but this line gives %d letters", r.rooms, len(letters))
	}
	drawn := strings.Join(r.rows, "")
	for i, letter := range letters {
		if len(letter) != 1 || letter < "A" || letter > "Z" || !strings.Contains(drawn, letter) {
			return fmt.Errorf("%q is not a capital letter on the map", letter)
		}
		if slices.Contains(letters[:i], letter) {
			return fmt.Errorf("two rooms have the letter %s", letter)
		}
	}
	for _, cell := range drawn {
		if cell >= 'A' && cell <= 'Z' && !slices.Contains(letters, string(cell)) {
			return fmt.Errorf("the map has the letter %c, but this line gives it to no room", cell)
		}
	}
	r.letters = letters
	return nil
}

func (r *planReader) readDoor(outside, inside Place) error {
	node, ok := r.nodes[outside]
	if !ok || node < r.rooms {
		return fmt.Errorf("%s is not a corridor square", outside)
	}
	for y, row := range r.rows {
		for x, cell := range row {
			beside := []Place{square(x-1, y), square(x+1, y), square(x, y-1), square(x, y+1)}
			room := slices.Index(r.letters, string(cell))
			if square(x, y) == inside && room >= 0 && slices.Contains(beside, outside) {
				r.link(node, room)
				r.doors = append(r.doors, Door{outside, inside})
				return nil
			}
		}
	}
	return fmt.Errorf("%s is not a room's square beside %s", inside, outside)
}

func (r *planReader) readPassage(from, to string) error {
	a, b := slices.Index(r.letters, from), slices.Index(r.letters, to)
	if a < 0 || b < 0 || a == b {
		return errors.New("a passage joins two rooms, given by their letters")
	}
	for _, room := range []int{a, b} {
		if _, taken := r.passages[room]; taken {
			return fmt.Errorf("%s has a passage already", r.places[room])
		}
	}
	r.passages[a], r.passages[b] = b, a
	return nil
}

func (r *planReader) checkConnected(theme Theme) error {
	for suspect, start := range r.starts {
		if start == "" {
			return fmt.Errorf("the map has no start %d, for %s", suspect+1, theme.Suspects[suspect].Full)
		}
		for room := range r.rooms {
			if r.walks[room][r.nodes[start]] == unreached {
				return fmt.Errorf("%s cannot be reached on foot from start %d at %s", r.places[room], suspect+1, start)
			}
		}
	}
	return nil
}

func (m *mansion) add(place Place) int {
	m.nodes[place] = len(m.places)
	m.places = append(m.places, place)
	m.links = append(m.links, nil)
	return len(m.places) - 1
}

func (m *mansion) link(a, b int) {
	m.links[a] = append(m.links[a], b)
	m.links[b] = append(m.links[b], a)
}

func square(x, y int) Place { return Place(fmt.Sprintf("%c%d", 'A'+x, y+1)) }
