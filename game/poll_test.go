package game

import (
	"strconv"
	"testing"
)

// besideHall leaves seat 1 one step from the Hall, whose card it holds.
func besideHall(t *testing.T, mode Refutation) table { return inMansion(t, mode, at{1: "L8"}) }

func TestC5SuggestionNamesTheRoomStoodIn(t *testing.T) {
	for mail, cards := range map[string]string{
		"move Hall; suggest Plum, Rope":       "Plum, Rope, Hall",
		"move Hall; suggest Plum, Rope, Hall": "Plum, Rope, Hall",
		"move Hall; suggest Scarlet, Knife":   "Scarlet, Knife, Hall",
	} {
		tb := besideHall(t, AskHolder)
		tb.plays(1, mail)
		saw(t, tb.PublicView(), Suggested{1, tb.trio(cards)})
	}

	tb := besideHall(t, AskHolder)
	tb.refuses(1, "suggest Plum, Rope", NotInRoom)
	tb.refuses(1, "move Hall; suggest Rope, Plum", NoSuchCard)
	refusal := tb.refuses(1, "move Hall; suggest Plum, Rope, Study", WrongRoom)
	equal(t, "instead", refusal.Instead, tb.orders("move Hall; suggest Plum, Rope, Hall"))
}

func TestC6SummonedPieceStartsItsNextTurnThere(t *testing.T) {
	tb := besideHall(t, AskHolder)
	tb.plays(1, "move Hall; suggest Mustard, Rope")
	tb.stands(2, "Hall")
	tb.plays(2, "show Mustard")
	equal(t, "cost from the Hall", tb.option(2, "move Study").Cost, 4)
	tb.plays(2, "suggest Plum, Rope")
	tb.plays(1, "show Hall")
	tb.skipTo(1)
	tb.plays(1, "move Study; suggest Scarlet, Rope")
	saw(t, tb.PublicView(), Summoned{"Colonel Mustard", "X8", "Hall"}, Summoned{"Professor Plum", "A6", "Hall"})
}

func TestC7FirstHolderAfterTheSuggesterShowsOneCard(t *testing.T) {
	tb := inMansion(t, ManualAnswer, at{3: "L8"})
	tb.plays(1, "accuse Plum, Rope, Hall")
	tb.skipTo(3)
	tb.plays(3, "move Hall; suggest Mustard, Knife")
	tb.refuses(1, "show Knife", NotPolled)
	tb.refuses(3, "end", NotYourTurn)
	tb.refuses(4, "end", PollFirst)
	tb.plays(4, "pass")
	tb.refuses(1, "show Lounge", NotNamed)
	tb.refuses(1, "show Mustard", NotHeld)
	tb.refuses(1, "show Knife; show Hall", AlreadyAnswered)
	tb.plays(1, "show Knife")

	saw(t, tb.PublicView(), Polled{4}, Polled{1})
	saw(t, tb.View(3), Shown{1, 3, "Knife"})
	saw[Shown](t, tb.View(2))
}

func TestC8AskModeAsksTheHolderOfEvenOneCard(t *testing.T) {
	tb := besideHall(t, AskHolder)
	tb.plays(1, "move Hall; suggest Plum, Wrench")
	saw(t, tb.PublicView(), Passed{2}, Passed{3})
	tb.awaits(4, ForRefutation)
}

func TestC8AutoModeAnswersForEverySeat(t *testing.T) {
	tb := besideHall(t, AutoAnswer)
	tb.plays(1, "move Hall; suggest Plum, Wrench")
	saw(t, tb.View(1), Shown{4, 1, "Wrench"})
	tb.awaits(2, ForTurn)
}

func TestC8ManualModeAsksEverySeat(t *testing.T) {
	tb := besideHall(t, ManualAnswer)
	tb.plays(1, "move Hall; suggest Plum, Rope")
	for _, seat := range []Seat{2, 3, 4} {
		tb.awaits(seat, ForRefutation)
		tb.plays(seat, "pass")
	}
	saw(t, tb.PublicView(), Unrefuted{1})
}

func TestC8AutoshowAnswersAtOnce(t *testing.T) {
	tb := besideHall(t, ManualAnswer)
	tb.SetAutoshow(2, true)
	tb.SetAutoshow(3, true)
	tb.SetAutoshow(3, false)
	tb.plays(1, "move Hall; suggest Peacock, Wrench")
	tb.awaits(3, ForRefutation)
	tb.plays(3, "pass")
	tb.SetAutoshow(4, true)
	saw(t, tb.PublicView(), Disproved{4, 1})
	saw[AutoshowSet](t, tb.View(1))
}

func TestC8HostRepeatsACardThatThisSuggesterSawOrElseDraws(t *testing.T) {
	picks := func(before ...Shown) map[Card]bool {
		picked := map[Card]bool{}
		for i := range 20 {
			tb := besideHall(t, AutoAnswer)
			tb.emit(Audience{}, Seeded{SeedFromText(strconv.Itoa(i))})
			for _, shown := range before {
				tb.emit(audited(shown.Seat, shown.To), shown)
			}
			tb.plays(1, "move Hall; suggest Peacock, Wrench")
			picked[facts[Shown](tb.View(4))[len(before)].Card] = true
		}
		return picked
	}
	both := map[Card]bool{"Mrs. Peacock": true, "Wrench": true}
	equal(t, "at first", picks(), both)
	equal(t, "after showing another seat", picks(Shown{4, 2, "Wrench"}), both)
	equal(t, "after showing this one", picks(Shown{4, 1, "Wrench"}), map[Card]bool{"Wrench": true})
}

func TestC9WithholdingIsRefusedAndFlaggedOnce(t *testing.T) {
	tb := besideHall(t, ManualAnswer)
	tb.plays(1, "move Hall; suggest Plum, Revolver")
	before := tb.View(1)
	tb.refuses(2, "pass", Withholding)
	tb.refuses(2, "pass", Withholding)
	tb.awaits(2, ForRefutation)
	saw(t, tb.HostView(), Withheld{2})
	equal(t, "the suggester's view", tb.View(1), before)
}

func TestC9DisqualifiedSeatIsOutAndAnsweredFor(t *testing.T) {
	tb := besideHall(t, ManualAnswer)
	tb.plays(1, "move Hall; suggest Plum, Revolver")
	must(t, tb.Disqualify(2))
	saw(t, tb.View(1), Shown{2, 1, "Revolver"})
	tb.awaits(3, ForTurn)
	tb.refuses(2, "end", YouAreOut)
	failsWith(t, tb.Disqualify(2), "already disqualified")
	failsWith(t, tb.Disqualify(5), "no seat 5")
}

func TestC9DisqualifyingTheSuggesterAbandonsItsPoll(t *testing.T) {
	tb := besideHall(t, ManualAnswer)
	tb.plays(1, "move Hall; suggest Plum, Rope; accuse Plum, Rope, Library")
	must(t, tb.Disqualify(1))
	tb.awaits(2, ForTurn)
	tb.refuses(2, "pass", NotPolled)
	saw[Accused](t, tb.PublicView())
}
