package demo

import (
	"slices"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/table"
	"casefile/internal/test/directory"
)

func TestPatienceShrinksUntilAPlanComes(t *testing.T) {
	box, err := game.StandardBox(game.Mansion)
	if err != nil {
		t.Fatal(err)
	}
	now := time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)
	at, err := table.Start("abcdef", Demo{Box: box, Brisk: true}.plan("Ann", "Bob", "Cat"), table.Site{Own: ownAddress, Now: now, Directory: directory.People{}})
	if err != nil {
		t.Fatal(err)
	}
	endTurn := func() {
		if refusal := at.Play.Play(at.Play.Waiting().Seat, game.Order{Verb: game.End}); refusal != nil {
			t.Fatal(refusal)
		}
	}
	var wait patience
	var seconds []int
	for _, plan := range []order.List{nil, nil, nil, nil, nil, nil, order.Of(order.End), nil} {
		endTurn()
		at.Seat(personSeat).Plan = plan
		began := now
		for !wait.isOver(at.Game, now) {
			now = now.Add(time.Second)
		}
		seconds = append(seconds, int(now.Sub(began).Seconds()))
		endTurn()
		endTurn()
	}
	if want := []int{45, 23, 12, 6, 5, 5, 0, 45}; !slices.Equal(seconds, want) {
		t.Errorf("the bots waited %v seconds, want %v", seconds, want)
	}
}
