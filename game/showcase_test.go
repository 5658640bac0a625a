package game

import (
	"fmt"
	"testing"
)

func TestS2Boulevard(t *testing.T) {
	box := standardBox(t, Showcase)
	b := box.board.(*boulevard)
	equal(t, "squares", len(b.squares), 28)
	for entrance, square := range map[Place]Place{"Future World Left": "B1", "Outpost": "B8",
		"International Gateway": "B22", "Future World Right": "B27"} {
		equal(t, string(entrance), b.squares[b.gates[entrance]], square)
	}
	equal(t, "docks", b.docks, []Place{"Mexico", "Germany", "Morocco", "Canada"})
	for country, span := range map[Place][2]int{"Mexico": {2, 3}, "Norway": {4, 5}, "China": {6, 7}, "Germany": {9, 10},
		"Italy": {11, 12}, "American Adventure": {13, 15}, "Japan": {16, 17}, "Morocco": {18, 19}, "France": {20, 21},
		"United Kingdom": {23, 24}, "Canada": {25, 26}} {
		for n := 1; n <= 28; n++ {
			square := Place(fmt.Sprintf("B%d", n))
			equal(t, string(square+" fronts "+country), box.Distance(square, country) == 1, span[0] <= n && n <= span[1])
		}
	}
	equal(t, "B28 to Mexico", box.Distance("B28", "Mexico"), 3)
	equal(t, "B1 to Canada", box.Distance("B1", "Canada"), 4)
	equal(t, "the hotel to Japan", box.Distance(Hotel, "Japan"), 7)
}

func TestS4TeamPicksAFreeEntranceBeforeSeeingTheDie(t *testing.T) {
	tb := inShowcase(t, at{2: "B1"})
	tb.stands(1, Hotel)
	for _, mail := range []string{"roll", "move Japan", "sail Mexico", "enter Japan"} {
		tb.refuses(1, mail, EnterFirst)
	}
	tb.refuses(1, "enter Future World Left", Occupied)
	equal(t, "entrances offered", len(tb.View(1).Options()), 3)

	tb.willRoll(3)
	tb.plays(1, "enter Outpost")
	tb.refuses(1, "enter International Gateway", AlreadyRolled)
	tb.plays(1, "move clockwise")
	saw(t, tb.PublicView(), Moved{1, Hotel, "B10", OnFoot, 3, []Place{"B8", "B9", "B10"}})
	tb.refuses(2, "enter Outpost", NotInHotel)
}

func TestS4PieceSummonedFromTheHotelStartsInThatCountry(t *testing.T) {
	tb := inShowcase(t, at{1: "Canada"})
	tb.plays(1, "sail Mexico; suggest Coral, Crown; end")
	tb.refuses(2, "enter Outpost", NotInHotel)
	tb.willRoll(1)
	tb.plays(2, "move clockwise")
	tb.stands(2, "B3")
}

func TestS5OneRollIsUsedWhole(t *testing.T) {
	for mail, place := range map[string]Place{"move clockwise": "B3", "move counterclockwise": "B23", "move B23": "B23"} {
		tb := inShowcase(t, at{1: "B27"})
		tb.willRoll(4)
		tb.plays(1, "roll")
		saw(t, tb.PublicView(), Rolled{1, []int{4}})
		tb.refuses(1, "roll", AlreadyRolled)
		tb.refuses(1, "end", MustMove)
		tb.refuses(1, "move B1", WholeRoll)
		tb.refuses(1, "move B29", NoSuchPlace)
		tb.refuses(1, "passage", NotAnOrder)
		tb.plays(1, mail)
		tb.stands(1, place)
		tb.awaits(2, ForTurn)
	}
}

func TestS5TwoDiceAddUp(t *testing.T) {
	tb := dealt(t, Showcase, 3, Setup{Rules: Rules{Dice: 2}})
	tb.willRoll(6, 5)
	tb.plays(1, "enter Outpost; roll; move clockwise")
	tb.stands(1, "B18")
}

func TestS5RollMayGoUnusedOnlyIfNoStepIsPossible(t *testing.T) {
	tb := inShowcase(t, at{1: "B8", 2: "B7", 3: "B9"})
	tb.refuses(1, "move Germany", NoWay)
	tb.plays(1, "roll")
	tb.plays(1, "end")

	tb = inShowcase(t, at{1: "B9", 2: "B8", 3: "B10"})
	tb.plays(1, "roll")
	tb.refuses(1, "end", MustMove)
	tb.plays(1, "move Germany")
}

func TestS5TurnCanEndAfterASummonsFreesTheWay(t *testing.T) {
	tb := inShowcase(t, at{1: "Canada", 3: "B2", 4: "B3"})
	tb.plays(1, "sail Mexico; suggest Coral, Crown; end")
	tb.plays(2, "roll")
	tb.plays(2, "suggest Saffron, Crown")
	tb.plays(2, "end")
	tb.awaits(3, ForTurn)
}

func TestS6CountryIsEnteredFromAnyFrontageSquareWithoutAnExactRoll(t *testing.T) {
	for from, route := range map[Place][]Place{
		"B15": {"B16", "Japan"}, "B18": {"B17", "Japan"}, "B16": {"Japan"}, "B17": {"Japan"}, "Morocco": {"B18", "B17", "Japan"},
	} {
		for _, die := range []int{len(route), 6} {
			tb := inShowcase(t, at{1: from})
			tb.willRoll(die)
			tb.plays(1, "move Japan")
			saw(t, tb.PublicView(), Moved{1, from, "Japan", OnFoot, len(route), route})
			tb.refuses(1, "move clockwise", AlreadyMoved)
		}
	}
}

func TestS6StepOutIsOntoTheFreeSquareFurthestAlong(t *testing.T) {
	for _, c := range []struct{ blocker, direction, place Place }{
		{Hotel, Clockwise, "B15"}, {Hotel, Counterclockwise, "B13"}, {"B15", Clockwise, "B14"},
		{"B13", Counterclockwise, "B14"}, {"B14", Clockwise, "B15"},
	} {
		tb := inShowcase(t, at{1: "American Adventure", 2: c.blocker})
		tb.refuses(1, "move American Adventure", AlreadyThere)
		tb.willRoll(1)
		tb.plays(1, "move "+string(c.direction))
		tb.stands(1, c.place)
	}
}

func TestS7PieceStopsBehindAnother(t *testing.T) {
	tb := inShowcase(t, at{1: "B8", 2: "B11", 3: "B7", 4: "Germany"})
	tb.willRoll(6)
	tb.refuses(1, "move counterclockwise", NoWay)
	tb.plays(1, "move clockwise")
	tb.stands(1, "B10")

	tb.plays(2, "accuse Russet, Crown, Japan")
	tb.stands(2, Hotel)
}

func TestS8BoatsJoinTheDocks(t *testing.T) {
	for _, dock := range []Place{"Germany", "Morocco", "Canada"} {
		tb := inShowcase(t, at{1: "Mexico"})
		tb.refuses(1, "sail Japan", NoDock)
		tb.refuses(1, "sail Mexico", AlreadyThere)
		tb.refuses(1, "roll; sail Canada", AlreadyRolled)
		tb.plays(1, "sail "+string(dock))
		saw(t, tb.PublicView(), Moved{1, "Mexico", dock, ByBoat, 0, []Place{dock}})
		equal(t, "may suggest", tb.View(1).MaySuggest(), true)
		tb.refuses(1, "roll", AlreadyMoved)
	}
	inShowcase(t, at{1: "Japan"}).refuses(1, "sail Mexico", NoDock)
	inShowcase(t, at{1: "B2"}).refuses(1, "sail Canada", NoDock)
}

func TestS9SeenRollIsAnsweredWithThePlacesInReach(t *testing.T) {
	tb := inShowcase(t, at{1: "B8"})
	equal(t, "before the roll", tb.option(1, "move Italy").Reach, WithLuck)
	tb.willRoll(3)
	tb.plays(1, "roll")
	var places []Place
	for _, option := range tb.View(1).Options() {
		if option.Reach == InReach {
			places = append(places, option.To)
		}
	}
	equal(t, "in reach", places, []Place{"China", "Germany", "B11", "B5"})

	refusal := tb.refuses(1, "move Italy", OutOfReach)
	equal(t, "needs and has", []int{refusal.Needs, refusal.Has}, []int{4, 3})
	tb.plays(1, "move toward Italy")
	tb.stands(1, "B11")
}

func TestS9MailIsCheckedBeforeRollingAsIfThePieceArrives(t *testing.T) {
	tb := inShowcase(t, nil)
	tb.willRoll(3)
	tb.refuses(1, "enter Outpost; move Germany; suggest Russet, Crown, Italy", WrongRoom)
	tb.refuses(1, "enter Outpost; move clockwise; suggest Russet, Crown", NotInRoom)
	tb.refuses(1, "enter Outpost; move B10", WholeRoll)
	tb.plays(1, "enter Outpost; move Germany; suggest Russet, Crown")
	saw(t, tb.PublicView(), Suggested{1, tb.trio("Russet, Crown, Germany")})
}

func TestS9FallingShortDropsTheLaterOrders(t *testing.T) {
	tb := inShowcase(t, at{1: "B8"})
	tb.willRoll(3)
	tb.plays(1, "move Italy; suggest Russet, Crown; accuse Russet, Crown, Italy")
	tb.stands(1, "B11")
	saw(t, tb.View(1), FellShort{1, "Italy", []Verb{Suggest, Accuse}})
	saw[FellShort](t, tb.View(2))
	tb.awaits(2, ForTurn)
}

func TestS9UnseenMoveTakesTheShorterOpenWayOrClosesUp(t *testing.T) {
	for blocker, place := range map[Place]Place{Hotel: "B4", "B20": "B9"} {
		tb := inShowcase(t, at{1: "B8", 2: "B10", 3: blocker})
		tb.willRoll(4)
		tb.plays(1, "move Italy")
		tb.stands(1, place)
	}
}

func TestS10SuggestOnceOnEnteringOrAfterASummons(t *testing.T) {
	tb := inShowcase(t, at{1: "Canada", 3: "Mexico"})
	tb.plays(1, "sail Mexico; suggest Coral, Crown")
	tb.refuses(1, "suggest Saffron, Crown", AfterSuggestion)
	tb.plays(1, "end")
	tb.refuses(2, "roll; suggest Saffron, Crown", MustMove)
	tb.plays(2, "suggest Saffron, Crown; end")
	tb.refuses(3, "suggest Russet, Crown", NotArrived) // it was there already

	tb.plays(3, "sail Canada; suggest Jade, Crown")
	tb.skipTo(4)
	tb.plays(4, "end")
	tb.plays(1, "sail Germany; end")
	tb.skipTo(4)
	tb.refuses(4, "suggest Russet, Crown", NotArrived) // neither a summons
	tb.skipTo(1)
	tb.refuses(1, "suggest Russet, Crown", NotArrived) // nor an entry keeps
}

func TestS11TeamMayAccuseOrEndEvenIfDisproved(t *testing.T) {
	for mail, next := range map[string]Seat{"end": 2, "accuse Russet, Crown, Italy": 0} {
		tb := inShowcase(t, at{1: "Canada"})
		tb.plays(1, "sail Mexico; suggest Onyx, Crown")
		saw(t, tb.PublicView(), Disproved{4, 1})
		tb.plays(1, mail)
		equal(t, mail, tb.Waiting().Seat, next)
	}
}

func TestS12WrongAccusationNamesTheFirstOtherHolder(t *testing.T) {
	for cards, refuter := range map[string]Seat{"Azure, Scroll, Japan": 3, "Azure, Lantern, Italy": 1, "Coral, Crown, Italy": 0} {
		tb := inShowcase(t, nil)
		tb.skipTo(2)
		tb.plays(2, "accuse "+cards)
		saw(t, tb.PublicView(), Accused{Seat: 2, Cards: tb.trio(cards), RefutedBy: refuter})
		saw[Shown](t, tb.AuditView())
		equal(t, "out", tb.PublicView().Player(2).Out, true)
	}
}

func TestS13ViewKeepsTheLatestRollSuggestionAndDisprover(t *testing.T) {
	tb := inShowcase(t, at{1: "B8"})
	tb.willRoll(5)
	tb.plays(1, "move China; suggest Russet, Mask; end")
	tb.plays(2, "end")
	v := tb.PublicView()
	equal(t, "last roll", v.LastRoll, 5)
	saw(t, v, Suggested{1, tb.trio("Russet, Mask, China")})
	saw(t, v, Disproved{3, 1})
}
