package game

import "testing"

func TestC4ThreadIsPublicButForCardsShownAndTeamTalk(t *testing.T) {
	tb := besideHall(t, AskHolder)
	tb.Say(1, "hello")
	tb.Confer(1, "Ann", "psst")
	tb.plays(1, "move Hall; suggest Plum, Pipe")
	tb.plays(3, "show Pipe")
	tb.plays(2, "accuse Plum, Rope, Hall")

	for _, v := range []viewer{tb.PublicView(), tb.View(4)} {
		saw(t, v, Said{1, "hello"})
		saw(t, v, Moved{1, "L8", "Hall", OnFoot, 1, []Place{"Hall"}})
		saw(t, v, Suggested{1, tb.trio("Plum, Pipe, Hall")})
		saw(t, v, Summoned{"Professor Plum", "A6", "Hall"})
		saw(t, v, Passed{2})
		saw(t, v, Disproved{3, 1})
		saw(t, v, Accused{Seat: 2, Cards: tb.trio("Plum, Rope, Hall")})
		saw[Shown](t, v)
		saw[Conferred](t, v)
	}
	saw(t, tb.View(1), Conferred{1, "Ann", "psst"})
	saw[Conferred](t, tb.HostView())
}

func TestC10AccusationIsFreeAndFromAnywhereOnOnesOwnTurn(t *testing.T) {
	tb := inMansion(t, AskHolder, nil)
	tb.refuses(2, "accuse Plum, Rope, Library", NotYourTurn)
	tb.refuses(1, "accuse Plum, Rope", NoSuchCard)
	tb.refuses(1, "accuse Plum, Rope, Hall; accuse Plum, Rope, Library", AlreadyAnswered)
	tb.plays(1, "move Q9; accuse Plum, Rope, Library")
	equal(t, "winner", tb.PublicView().Winner, 1)
}

func TestC11RightAccusationRevealsEverything(t *testing.T) {
	tb := inMansion(t, AskHolder, nil)
	tb.plays(1, "accuse Plum, Rope, Library")
	v := tb.PublicView()
	equal(t, "state", v.State(), StateFinished)
	equal(t, "winner", v.Winner, 1)
	equal(t, "case file", v.CaseFile, tb.trio("Plum, Rope, Library"))
	equal(t, "hands revealed", len(facts[Revealed](v)), 4)
	equal(t, "a hand", v.Player(3).Hand, cardsIn(v.Box, "White, Green, Pipe, Conservatory"))
	equal(t, "waiting", tb.Waiting(), Waiting{})
	tb.refuses(2, "end", GameOver)
	tb.Say(2, "well played")
	saw(t, tb.PublicView(), Said{2, "well played"})
}

func TestC12WrongAccuserIsOutButStillDisprovesAndIsSummoned(t *testing.T) {
	tb := inMansion(t, AskHolder, at{2: "L8"})
	tb.plays(1, "accuse Plum, Rope, Study")
	equal(t, "case file", tb.View(1).CaseFile, Trio{})
	tb.refuses(1, "accuse Plum, Rope, Library", YouAreOut)
	tb.plays(2, "move Hall; suggest Scarlet, Rope")
	tb.stands(1, "Hall")
	tb.plays(1, "show Scarlet")
	tb.plays(3, "end")
	tb.plays(4, "end")
	tb.awaits(2, ForTurn)
}

func TestC12LastSeatMustStillAccuseRightly(t *testing.T) {
	for room, winner := range map[string]Seat{"Library": 4, "Hall": 0} {
		tb := inMansion(t, AskHolder, nil)
		for _, seat := range []Seat{1, 2, 3} {
			tb.plays(seat, "accuse Plum, Rope, Study")
		}
		tb.plays(4, "end")
		tb.plays(4, "accuse Plum, Rope, "+room)
		equal(t, "state", tb.PublicView().State(), StateFinished)
		equal(t, "winner", tb.PublicView().Winner, winner)
	}
}

func TestC13HostSeesEveryPrivateFactUnlessPlaying(t *testing.T) {
	for _, plays := range []bool{false, true} {
		tb := dealt(t, Showcase, 3, Setup{Seed: SeedFromText("example"), Rules: Rules{HostPlays: plays}})
		tb.plays(1, "enter Future World Left; move toward Mexico")
		tb.skipTo(1)
		tb.plays(1, "move Mexico; suggest Onyx, Crown")
		tb.plays(2, "show Onyx")
		if plays {
			equal(t, "a playing host's view", tb.HostView().Untyped(), tb.PublicView().Untyped())
			tb.plays(1, "accuse Russet, Crown, Italy")
		}
		v := tb.HostView()
		saw(t, v, CaseFiled{tb.trio("Russet, Crown, Italy")})
		saw(t, v, Shown{2, 1, "Maestro Onyx"})
		equal(t, "hands", len(facts[Dealt](v)), 3)
		saw[Seeded](t, v)
	}
}

func TestC14OneIllegalOrderStopsTheWholeMail(t *testing.T) {
	tb := besideHall(t, AskHolder)
	refusal := tb.refuses(1, "move Hall; move Study; end", AlreadyMoved)
	equal(t, "the order refused", refusal.Order, Order{Verb: Move, Place: "Study"})
	equal(t, "instead", refusal.Instead, tb.orders("move Hall"))
	tb.refuses(1, "end; move Hall", AlreadyAnswered)
	tb.refuses(1, "end; accuse Plum, Rope, Library", AlreadyAnswered)
	tb.refuses(1, "move Hall; roll", NotAnOrder)
	tb.refuses(1, "abort", NotAnOrder)
	tb.awaits(1, ForTurn)
}

func TestC14OneMailAnswersOneQuestion(t *testing.T) {
	tb := besideHall(t, AskHolder)
	tb.plays(1, "move Hall; suggest Plum, Revolver")
	tb.refuses(2, "show Revolver; move Lounge", AlreadyAnswered)
	tb.plays(2, "show Revolver")
	tb.awaits(2, ForTurn)
}

func TestC14AfterASuggestionThePollPicksBetweenAccuseAndEnd(t *testing.T) {
	const disproved, unrefuted, accuse = "suggest Onyx, Crown; ", "suggest Russet, Crown; ", "accuse Russet, Crown, Italy"
	for _, c := range []struct {
		mail    string
		next    Seat // zero once seat 1 has won
		skipped []Skipped
	}{
		{disproved + accuse, 1, []Skipped{{1, Accuse}}},
		{disproved + "end", 2, nil},
		{disproved + accuse + "; end", 2, []Skipped{{1, Accuse}}},
		{disproved + "end; " + accuse, 2, []Skipped{{1, Accuse}}},
		{unrefuted + accuse, 0, nil},
		{unrefuted + "end", 1, []Skipped{{1, End}}},
		{unrefuted + accuse + "; end", 0, nil},
		{unrefuted + "end; " + accuse, 0, nil},
	} {
		tb := inShowcase(t, at{1: "Canada"})
		tb.plays(1, "sail Mexico; "+c.mail)
		equal(t, c.mail, tb.Waiting().Seat, c.next)
		saw(t, tb.View(1), c.skipped...)
		saw[Held](t, tb.View(2))
		saw[Skipped](t, tb.View(2))
	}
}

func TestC14HeldAccusationOutlastsASlowPoll(t *testing.T) {
	tb := besideHall(t, ManualAnswer)
	tb.plays(1, "move Hall; suggest Plum, Rope; accuse Plum, Rope, Library")
	for _, seat := range []Seat{2, 3, 4} {
		tb.plays(seat, "pass")
	}
	equal(t, "winner", tb.PublicView().Winner, 1)
}

func TestC15TurnEndsOnEndOrWhenNoSuggestionIsLeft(t *testing.T) {
	for mail, next := range map[string]Seat{
		"end":            2,
		"move L8":        2, // a corridor
		"move Lounge":    2, // seven moves
		"move Hall":      1,
		"move Hall; end": 2,
	} {
		tb := inMansion(t, AskHolder, at{1: "M8"})
		tb.refuses(1, "pass", NotPolled)
		tb.plays(1, mail)
		equal(t, mail, tb.Waiting().Seat, next)
	}
}

func TestOrdersHaveACanonicalWording(t *testing.T) {
	for text, order := range map[string]Order{
		"move toward Hall":             {Verb: Toward, Place: "Hall"},
		"suggest Mr. Green, Rope":      {Verb: Suggest, Cards: Trio{"Mr. Green", "Rope"}},
		"accuse Mr. Green, Rope, Hall": {Verb: Accuse, Cards: Trio{"Mr. Green", "Rope", "Hall"}},
	} {
		equal(t, "wording", order.String(), text)
	}
}
