package game_test

import (
	"fmt"
	"log"

	"casefile/game"
)

// threeSeats deals the same game each time.
func threeSeats() (*game.Box, *game.Game) {
	box, err := game.StandardBox(game.Mansion)
	if err != nil {
		log.Fatal(err)
	}
	g, err := game.New(box, game.Setup{
		Seed:  game.Seed{1},
		Rules: game.Rules{Refutation: game.AutoAnswer},
		Entrants: []game.Entrant{
			{Seat: 1, Character: "Miss Scarlet"},
			{Seat: 2, Character: "Colonel Mustard"},
			{Seat: 3, Character: "Mrs. White"},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	return box, g
}

// The card that disproves a suggestion is in the views of two seats only.
func Example() {
	_, g := threeSeats()
	play := func(seat game.Seat, orders ...game.Order) {
		if refusal := g.Play(seat, orders...); refusal != nil {
			log.Fatal(refusal)
		}
	}
	end := game.Order{Verb: game.End}
	play(1, game.Order{Verb: game.Move, Place: "Lounge"}, end)
	play(2, end)
	play(3, end)
	play(1, game.Order{Verb: game.Suggest, Cards: game.Trio{"Mr. Green", "Rope", "Lounge"}})
	for seat := game.Seat(1); seat <= 3; seat++ {
		for _, entry := range g.View(seat).Log {
			if shown, ok := entry.Fact.(game.Shown); ok {
				fmt.Printf("seat %d knows that seat %d showed %s\n", seat, shown.Seat, shown.Card)
			}
		}
	}
	// Output:
	// seat 1 knows that seat 2 showed Rope
	// seat 2 knows that seat 2 showed Rope
}

// A mail's orders are played together or not at all.
func ExampleGame_Play() {
	_, g := threeSeats()
	refusal := g.Play(1, game.Order{Verb: game.Move, Place: "Lounge"}, game.Order{Verb: game.Pass})
	fmt.Printf("%s: %s\n", refusal.Order, refusal.Reason)
	fmt.Println("still on", g.View(1).Position(1))
	// Output:
	// pass: not-polled
	// still on Q1
}

// A view lists the ways to move, each with the order to send.
func ExampleView_Options() {
	_, g := threeSeats()
	for _, option := range g.View(1).Options() {
		if option.Reach == game.InReach {
			fmt.Printf("%s (%d moves)\n", option.Order, option.Cost)
		}
	}
	// Output:
	// move Lounge (8 moves)
}

// A game's events are all that need be stored.
func ExampleLoad() {
	box, g := threeSeats()
	if refusal := g.Play(1, game.Order{Verb: game.End}); refusal != nil {
		log.Fatal(refusal)
	}
	waiting := game.Load(box, g.Events()).Waiting()
	fmt.Printf("turn %d waits for seat %d\n", waiting.Turn, waiting.Seat)
	// Output:
	// turn 2 waits for seat 2
}
