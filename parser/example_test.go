package parser_test

import (
	"fmt"
	"log"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser"
	"casefile/parser/language"
)

// A reading says whether a mail may be played at once, and otherwise what to propose.
func Example() {
	theme, err := game.StandardTheme(game.Mansion)
	if err != nil {
		log.Fatal(err)
	}
	p := parser.New(language.English(), theme, order.Player)
	for _, reply := range []string{
		"Morning all! I'll go to the lounge and suggest Plum with the gun.",
		"move hall\n\nOn Fri, 1 Mar 2030, Casefile <clue@example.org> wrote:\n> To end your turn, send: end\n",
		"move lounge. Belay that order, shipmates",
		"the loonge, I suppose",
		"move lounge\nsuggest Plum",
	} {
		u := p.Read(p.FindWords("Re: Your turn", reply, "", nil), parser.Situation{})
		fmt.Printf("%s %q\n", u.Certainty, u.Best())
		for _, problem := range u.Problems {
			fmt.Println(problem.Err())
		}
	}
	// Output:
	// sure "move Lounge; suggest Professor Plum, Revolver"
	// sure "move Hall"
	// none ""
	// guess "move Lounge"
	// none ""
	// "suggest Plum" names no weapon.
}
