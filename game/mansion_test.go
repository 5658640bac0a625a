package game

import "testing"

func TestM2NineMovesOfOneStepEach(t *testing.T) {
	for goal, cost := range map[string]int{"Q2": 1, "P3": 3, "Lounge": 8, "R9": 9} {
		tb := inMansion(t, AskHolder, nil)
		tb.plays(1, "move "+goal)
		equal(t, "cost to "+goal, facts[Moved](tb.PublicView())[0].Cost, cost)
	}
	tb := inMansion(t, AskHolder, nil)
	refusal := tb.refuses(1, "move Dining Room", OutOfReach)
	equal(t, "needs and has", []int{refusal.Needs, refusal.Has}, []int{10, 9})
	for _, closed := range []string{"K10", "A5", "B2", "Z30", "Attic"} {
		tb.refuses(1, "move "+closed, NoSuchPlace)
	}
}

func TestM2RoomHoldsAnyNumberOfPieces(t *testing.T) {
	tb := inMansion(t, AskHolder, at{1: "L8", 2: "Hall", 3: "Hall", 4: "Hall"})
	tb.plays(1, "move Hall")
	tb.stands(1, "Hall")
}

func TestM3NoReturn(t *testing.T) {
	tb := inMansion(t, AskHolder, at{1: "Study"})
	tb.refuses(1, "move Study", AlreadyThere)
	tb.refuses(1, "passage; move Study", NoReturn)
	tb.refuses(1, "passage; passage", AlreadyMoved)
	tb.plays(1, "passage")
	for _, option := range tb.View(1).Options() {
		equal(t, "the Study is offered", option.To == "Study", false)
	}
}

func TestM4PiecesBlockSquaresAndDoors(t *testing.T) {
	tb := inMansion(t, AskHolder, at{1: "Q3", 2: "Q4", 3: "R7"})
	tb.refuses(1, "move Q4", Occupied)
	tb.refuses(1, "move Lounge", NoWay)
	tb.plays(1, "move Q5")
	saw(t, tb.PublicView(), Moved{1, "Q3", "Q5", OnFoot, 4, []Place{"P3", "P4", "P5", "Q5"}})
}

func TestM4PieceOnADoorTrapsThoseInside(t *testing.T) {
	tb := inMansion(t, AskHolder, at{1: "Billiard Room", 2: "G16", 3: "B12"})
	tb.refuses(1, "move toward Library", NoWay)
	for _, option := range tb.View(1).Options() {
		equal(t, "option", option, Option{To: option.To, Reach: Blocked})
	}
	tb.plays(1, "end")
}

func TestM4UnplayedCharactersDoNotBlock(t *testing.T) {
	tb := inMansion(t, AskHolder, at{1: "B6"})
	tb.plays(1, "move A6")
	tb.stands(1, tb.PublicView().Pieces["Professor Plum"])
}

func TestM5PassagesCostThreeAsTheFirstAction(t *testing.T) {
	for from, to := range map[Place]Place{"Study": "Kitchen", "Kitchen": "Study", "Lounge": "Conservatory", "Conservatory": "Lounge"} {
		tb := inMansion(t, AskHolder, at{1: from})
		tb.refuses(1, "passage Hall", PassageElsewhere)
		tb.plays(1, "passage")
		saw(t, tb.PublicView(), Moved{1, from, to, ByPassage, 3, []Place{to}})
	}
	tb := inMansion(t, AskHolder, at{1: "Hall"})
	tb.refuses(1, "passage", NoPassage)
	tb.refuses(1, "move Study; passage", AlreadyMoved)
	tb.refuses(1, "move Kitchen", OutOfReach) // four to the Study, and three more if the passage could follow
}

func TestM6RouteMayCrossARoomOrGoOnAfterAPassage(t *testing.T) {
	tb := inMansion(t, AskHolder, at{1: "H20", 2: "Lounge"})
	tb.plays(1, "move Q20")
	tb.plays(2, "passage; move Ballroom")
	saw(t, tb.PublicView(),
		Moved{1, "H20", "Q20", OnFoot, 2, []Place{"Ballroom", "Q20"}},
		Moved{2, "Lounge", "Conservatory", ByPassage, 3, []Place{"Conservatory"}},
		Moved{2, "Conservatory", "Ballroom", OnFoot, 4, []Place{"F20", "G20", "H20", "Ballroom"}})
}

func TestM7OneMoveByTheCheapestRoute(t *testing.T) {
	tb := inMansion(t, AskHolder, at{1: "Lounge"})
	tb.plays(1, "move Ballroom")
	saw(t, tb.PublicView(),
		Moved{1, "Lounge", "Ballroom", PassageAnd, 7, []Place{"Conservatory", "F20", "G20", "H20", "Ballroom"}})

	tb = besideHall(t, AskHolder)
	tb.plays(1, "move Hall")
	tb.refuses(1, "move Study", AlreadyMoved)
	equal(t, "options", tb.View(1).Options(), nil)
}

func TestM7RoomOutOfReachIsRefusedWithTheBestSquare(t *testing.T) {
	tb := inMansion(t, AskHolder, nil)
	refusal := tb.refuses(1, "move Dining Room; suggest Plum, Rope", OutOfReach)
	equal(t, "best square", refusal.Place, "R9")
	equal(t, "instead", refusal.Instead, tb.orders("move toward Dining Room"))
	tb.plays(1, "move toward Dining Room")
	tb.stands(1, "R9")
}

func TestM7SuggestionInARoomOnTheWayMustNameIt(t *testing.T) {
	tb := inMansion(t, AskHolder, at{1: "Study", 2: "T18"})
	refusal := tb.refuses(1, "move toward Ballroom; suggest Plum, Rope", StoppedShort)
	equal(t, "instead", refusal.Instead, tb.orders("move toward Ballroom; suggest Plum, Rope, Kitchen"))
}

func TestM8SuggestionCostsThreeAndEndsMovement(t *testing.T) {
	tb := inMansion(t, AskHolder, at{1: "Q3"}) // six moves from the Lounge
	equal(t, "may suggest", tb.option(1, "move Lounge").MaySuggest, true)
	tb.plays(1, "move Lounge; suggest Plum, Rope")

	tb = inMansion(t, AskHolder, at{1: "Study"})
	tb.refuses(1, "passage; suggest Plum, Rope; move T18", AfterSuggestion)

	tb = inMansion(t, AskHolder, at{1: "Q2"})
	equal(t, "may suggest", tb.option(1, "move Lounge").MaySuggest, false)
	refusal := tb.refuses(1, "move Lounge; suggest Plum, Rope", TooFewMoves)
	equal(t, "needs and has", []int{refusal.Needs, refusal.Has}, []int{3, 2})
}

func TestM8EachArrivalEarnsOneSuggestionThatKeeps(t *testing.T) {
	tb := inMansion(t, AutoAnswer, at{2: "R8"})
	tb.plays(1, "move Lounge")
	tb.skipTo(1)
	tb.plays(1, "end")
	tb.skipTo(1)
	tb.plays(1, "suggest Plum, Wrench")

	tb.plays(2, "move Lounge; suggest Scarlet, Wrench") // no summons: she is there already
	tb.skipTo(1)
	tb.refuses(1, "suggest Plum, Rope", NotArrived)
	tb.plays(1, "end")

	tb.plays(2, "passage; suggest Scarlet, Wrench")
	tb.skipTo(1)
	equal(t, "may suggest after a summons", tb.View(1).MaySuggest(), true)
	tb.plays(1, "move F20")
	tb.skipTo(1)
	tb.refuses(1, "suggest Plum, Rope", NotInRoom)
}

func TestM9DisproofEndsTheTurn(t *testing.T) {
	tb := besideHall(t, AutoAnswer)
	tb.plays(1, "move Hall; suggest Plum, Wrench")
	tb.refuses(1, "accuse Plum, Rope, Library", NotYourTurn)

	for _, mail := range []string{"end", "accuse Plum, Rope, Study"} {
		tb = besideHall(t, AutoAnswer)
		tb.plays(1, "move Hall; suggest Plum, Rope")
		tb.refuses(1, "suggest Plum, Knife", AfterSuggestion)
		tb.plays(1, mail)
		tb.awaits(2, ForTurn)
	}
}

func TestM10PieceThatGoesOutOnADoorMovesIn(t *testing.T) {
	for from, to := range map[Place]Place{"L8": "Hall", "B12": "Billiard Room", "D12": "Library", "K8": "K8", "Study": "Study"} {
		tb := inMansion(t, AskHolder, at{1: from, 3: "R7"})
		tb.plays(1, "accuse Plum, Rope, Hall")
		tb.stands(1, to)
		must(t, tb.Disqualify(3))
		tb.stands(3, "Lounge")
	}
}
