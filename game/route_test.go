package game

import "testing"

func TestCorridorDistancesMatchTheBoardsTables(t *testing.T) {
	rooms := []Place{"Study", "Hall", "Lounge", "Dining Room", "Kitchen", "Ballroom", "Conservatory", "Billiard Room", "Library"}
	m := standardBox(t, Mansion).board.(*mansion)
	for from, costs := range map[Place][9]int{
		"Study":         {0, 4, 17, 17, 28, 17, 20, 15, 7},
		"Hall":          {4, 0, 8, 8, 19, 13, 20, 15, 7},
		"Lounge":        {17, 8, 0, 4, 19, 15, 27, 22, 14},
		"Dining Room":   {17, 8, 4, 0, 11, 7, 19, 14, 14},
		"Kitchen":       {28, 19, 19, 11, 0, 7, 20, 17, 23},
		"Ballroom":      {17, 13, 15, 7, 7, 0, 4, 6, 12},
		"Conservatory":  {20, 20, 27, 19, 20, 4, 0, 7, 14},
		"Billiard Room": {15, 15, 22, 14, 17, 6, 7, 0, 4},
		"Library":       {7, 7, 14, 14, 23, 12, 14, 4, 0},

		"Q1":  {21, 12, 8, 10, 23, 19, 31, 26, 18},
		"X8":  {21, 12, 8, 8, 23, 19, 31, 26, 18},
		"O25": {33, 24, 24, 16, 13, 8, 25, 22, 28},
		"J25": {24, 24, 31, 23, 24, 8, 10, 13, 19},
		"A19": {23, 23, 30, 22, 23, 9, 7, 10, 17},
		"A6":  {8, 10, 21, 21, 32, 21, 24, 19, 11},
	} {
		for i, to := range rooms {
			others := append(append([]Place{}, rooms[:i]...), rooms[i+1:]...)
			equal(t, string(from+" to "+to), m.search(m.nodes[from], others, false).costs[m.nodes[to]], costs[i])
		}
	}
}

func TestPassagesAndCrossingRoomsShortenRoutes(t *testing.T) {
	box := standardBox(t, Mansion)
	equal(t, "Study to Lounge", box.Distance("Study", "Lounge"), 12)
	equal(t, "Lounge to Ballroom", box.Distance("Lounge", "Ballroom"), 7)
	equal(t, "to nowhere", box.Distance("Lounge", "Attic"), -1)

	equal(t, "as offered", inMansion(t, AskHolder, at{1: "Study"}).option(1, "move toward Lounge").Cost, 12)
	equal(t, "as offered", inMansion(t, AskHolder, at{1: "Lounge"}).option(1, "move Ballroom").Cost, 7)
}

func TestMansionHas188ConnectedSquares(t *testing.T) {
	box := standardBox(t, Mansion)
	m := box.board.(*mansion)
	equal(t, "squares", len(m.places[m.rooms:]), 188)
	for _, square := range m.places[m.rooms:] {
		equal(t, string(square)+" leads to the Hall", box.Distance(square, "Hall") > 0, true)
	}
}
