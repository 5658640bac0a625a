package reason

// Why a league's plans cannot be changed as asked.
const (
	PlayHasBegun Kind = "play-has-begun" // Name of the game
	SameStart    Kind = "same-start"     // At
	NotALink     Kind = "not-a-link"     // Text
	KnowsCards   Kind = "knows-cards"    // Name of the team
)
