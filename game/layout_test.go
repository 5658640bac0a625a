package game_test

import (
	"reflect"
	"testing"

	"casefile/game"
)

func TestFloorplanGivesTilesDoorsAndPassages(t *testing.T) {
	box, err := game.StandardBox(game.Mansion)
	if err != nil {
		t.Fatal(err)
	}
	plan := box.Floorplan()
	got := []game.Tile{plan.Tiles[0][0], plan.Tiles[0][7], plan.Tiles[0][8], plan.Tiles[0][16], plan.Tiles[8][9]}
	want := []game.Tile{{Square: "A1", Room: "Study"}, {Square: "H1"}, {}, {Square: "Q1"}, {Solid: true}}
	if len(plan.Tiles) != 25 || !reflect.DeepEqual(got, want) {
		t.Errorf("%d rows, with the tiles %v", len(plan.Tiles), got)
	}
	if len(plan.Doors) != 17 || plan.Doors[0] != (game.Door{Outside: "G5", Inside: "G4"}) {
		t.Errorf("the doors are %v", plan.Doors)
	}
	if len(plan.Passages) != 4 || plan.Passages["Study"] != "Kitchen" || plan.Passages["Kitchen"] != "Study" {
		t.Errorf("the passages are %v", plan.Passages)
	}
	if box.Boulevard() != nil {
		t.Error("a mansion has a boulevard")
	}
}

func TestBoulevardGivesItsStretchesClockwise(t *testing.T) {
	box, err := game.StandardBox(game.Showcase)
	if err != nil {
		t.Fatal(err)
	}
	stretches := box.Boulevard()
	if len(stretches) != 16 {
		t.Fatalf("there are %d stretches", len(stretches))
	}
	for at, want := range map[int]game.Stretch{
		0:  {Squares: []game.Place{"B1"}, Entrance: "Future World Left"},
		1:  {Squares: []game.Place{"B2", "B3"}, Country: "Mexico", Dock: true},
		7:  {Squares: []game.Place{"B13", "B14", "B15"}, Country: "American Adventure"},
		15: {Squares: []game.Place{"B28"}},
	} {
		if !reflect.DeepEqual(stretches[at], want) {
			t.Errorf("stretch %d is %v, want %v", at, stretches[at], want)
		}
	}
	if box.Floorplan().Tiles != nil {
		t.Error("a showcase has a floor plan")
	}
}
