package parser_test

import (
	"fmt"
	"log"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser"
)

func playerParser() *parser.Parser {
	theme, err := game.StandardTheme(game.Mansion)
	if err != nil {
		log.Fatal(err)
	}
	return parser.New(theme, order.Player)
}

// Everyday English and short names become orders, and chat is passed over.
func Example() {
	reading := playerParser().Strictly("Morning all! I'll go to the lounge and suggest Plum with the gun.")
	for _, o := range reading.Orders {
		fmt.Println(o)
	}
	// Output:
	// move Lounge
	// suggest Professor Plum, Revolver
}

// One order that cannot be read for certain stops them all.
func ExampleParser_Read_problem() {
	reading := playerParser().Strictly("move lounge\nsuggest Plum")
	fmt.Println(len(reading.Orders), "orders")
	for _, problem := range reading.Problems {
		fmt.Println(problem.Reason, problem.Verb, problem.Missing)
	}
	// Output:
	// 0 orders
	// incomplete suggest [weapon]
}

// The orders in a quoted letter are not the sender's.
func ExampleOwnWords() {
	reply := "move hall\n\nOn Fri, 1 Mar 2030, Casefile <clue@example.org> wrote:\n> To end your turn, send: end\n"
	fmt.Println(parser.OwnWords(reply, "", nil))
	// Output:
	// move hall
}

// Understand says whether a mail may be played at once, and otherwise what to propose.
func ExampleParser_Understand() {
	for _, reply := range []string{"move lounge", "Snow at last! move lounge", "the loonge, I suppose"} {
		words := parser.FindWords("Re: Your turn", reply, "", nil)
		u := playerParser().Read(words, parser.Situation{Asks: game.ForTurn})
		fmt.Println(u.Certainty, u.Orders, u.Proposals)
	}
	// Output:
	// sure [move Lounge] []
	// likely [move Lounge] [[move Lounge]]
	// guess [] [[move Lounge]]
}
