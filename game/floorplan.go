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

// readMansion reads the text format in docs/themes.md.
func readMansion(theme Theme) (*mansion, error) {
	m := &mansion{nodes: map[Place]int{}, passages: map[int]int{}, rooms: len(theme.Rooms),
		starts: make([]Place, len(theme.Suspects))}
	for _, room := range theme.Rooms {
		m.add(Place(room.Full))
	}
	if err := readLines(theme.Board, m.read); err != nil {
		return nil, err
	}
	if m.letters == nil {
		return nil, errors.New(`the board has no "rooms" line`)
	}
	for room := range m.rooms {
		m.walks = append(m.walks, m.search(room, nil, false).costs)
	}
	return m, m.checkConnected(theme)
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

func (m *mansion) read(words []string) error {
	switch {
	case m.letters == nil && words[0] == "rooms":
		return m.readRooms(words[1:])
	case m.letters == nil && len(words) == 1:
		return m.readRow(words[0])
	case m.letters != nil && words[0] == "door" && len(words) == 3:
		return m.readDoor(Place(words[1]), Place(words[2]))
	case m.letters != nil && words[0] == "passage" && len(words) == 3:
		return m.readPassage(words[1], words[2])
	}
	return errors.New(`expected rows of the map, then "rooms H O ...", then lines like "door G5 G4" and "passage S K"`)
}

func (m *mansion) readRow(row string) error {
	if len(row) > maxColumns || len(m.rows) == maxRows {
		return fmt.Errorf("a map has at most %d columns and %d rows", maxColumns, maxRows)
	}
	y := len(m.rows)
	m.rows = append(m.rows, row)
	for x, cell := range row {
		suspect := int(cell - '1')
		switch {
		case cell >= 'A' && cell <= 'Z', cell == '#', cell == 'x':
			continue
		case suspect >= 0 && suspect < MaxSeats:
			if suspect < len(m.starts) {
				if m.starts[suspect] != "" {
					return fmt.Errorf("start %c is on the map twice", cell)
				}
				m.starts[suspect] = square(x, y)
			}
		case cell != '.':
			return fmt.Errorf("%q is not a room's letter, a start from 1 to 6, '.', '#' or 'x'", cell)
		}
		node := m.add(square(x, y))
		for _, neighbour := range []Place{square(x, y-1), square(x-1, y)} {
			if other, ok := m.nodes[neighbour]; ok {
				m.link(node, other)
			}
		}
	}
	return nil
}

func (m *mansion) readRooms(letters []string) error {
	if len(letters) != m.rooms {
		return fmt.Errorf("the theme has %d rooms, but this line gives %d letters", m.rooms, len(letters))
	}
	drawn := strings.Join(m.rows, "")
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
	m.letters = letters
	return nil
}

func (m *mansion) readDoor(outside, inside Place) error {
	node, ok := m.nodes[outside]
	if !ok || node < m.rooms {
		return fmt.Errorf("%s is not a corridor square", outside)
	}
	for y, row := range m.rows {
		for x, cell := range row {
			beside := []Place{square(x-1, y), square(x+1, y), square(x, y-1), square(x, y+1)}
			room := slices.Index(m.letters, string(cell))
			if square(x, y) == inside && room >= 0 && slices.Contains(beside, outside) {
				m.link(node, room)
				m.doors = append(m.doors, Door{outside, inside})
				return nil
			}
		}
	}
	return fmt.Errorf("%s is not a room's square beside %s", inside, outside)
}

func (m *mansion) readPassage(from, to string) error {
	a, b := slices.Index(m.letters, from), slices.Index(m.letters, to)
	if a < 0 || b < 0 || a == b {
		return errors.New("a passage joins two rooms, given by their letters")
	}
	for _, room := range []int{a, b} {
		if _, taken := m.passages[room]; taken {
			return fmt.Errorf("%s has a passage already", m.places[room])
		}
	}
	m.passages[a], m.passages[b] = b, a
	return nil
}

func (m *mansion) checkConnected(theme Theme) error {
	for suspect, start := range m.starts {
		if start == "" {
			return fmt.Errorf("the map has no start %d, for %s", suspect+1, theme.Suspects[suspect].Full)
		}
		for room := range m.rooms {
			if m.walks[room][m.nodes[start]] == unreached {
				return fmt.Errorf("%s cannot be reached on foot from start %d at %s", m.places[room], suspect+1, start)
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
