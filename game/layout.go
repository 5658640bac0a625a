package game

import "slices"

// Floorplan is a mansion board, as a picture needs it.
type Floorplan struct {
	Tiles    [][]Tile // by row, then column; rows may differ in length
	Doors    []Door
	Passages map[Place]Place // room to room, both ways
}

// Tile is one cell of a floor plan. The zero Tile is outside the house.
type Tile struct {
	// Square is the cell's grid reference if it is a corridor's or a room's.
	Square Place
	Room   Place
	Solid  bool
}

// Door joins a corridor square to the room's square beside it.
type Door struct{ Outside, Inside Place }

// Floorplan returns the board of a mansion, and zero for another variant.
func (b *Box) Floorplan() Floorplan {
	m, ok := b.board.(*mansion)
	if !ok {
		return Floorplan{}
	}
	plan := Floorplan{Doors: slices.Clone(m.doors), Passages: map[Place]Place{}}
	for y, row := range m.rows {
		tiles := make([]Tile, len(row))
		for x, cell := range row {
			name := square(x, y)
			if room := slices.Index(m.letters, string(cell)); room >= 0 {
				tiles[x] = Tile{Square: name, Room: m.places[room]}
			} else if node, walkable := m.nodes[name]; walkable && node >= m.rooms {
				tiles[x].Square = name
			} else {
				tiles[x].Solid = cell != '#'
			}
		}
		plan.Tiles = append(plan.Tiles, tiles)
	}
	for from, to := range m.passages {
		plan.Passages[m.places[from]] = m.places[to]
	}
	return plan
}

// Stretch is a run of boulevard squares, and what lies beside them: a country,
// an entrance, or for a plaza neither.
type Stretch struct {
	Squares           []Place
	Country, Entrance Place
	Dock              bool
}

// Boulevard returns a showcase's lane clockwise from B1, and nil for another variant.
func (b *Box) Boulevard() []Stretch {
	lane, ok := b.board.(*boulevard)
	if !ok {
		return nil
	}
	entrances := map[int]Place{}
	for entrance, at := range lane.gates {
		entrances[at] = entrance
	}
	var stretches []Stretch
	for at, square := range lane.squares {
		country, last := lane.frontage[at], len(stretches)-1
		if last < 0 || stretches[last].Country != country || stretches[last].Entrance != entrances[at] {
			stretches = append(stretches, Stretch{Country: country, Entrance: entrances[at], Dock: slices.Contains(lane.docks, country)})
			last++
		}
		stretches[last].Squares = append(stretches[last].Squares, square)
	}
	return stretches
}
