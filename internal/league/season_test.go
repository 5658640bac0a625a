package league_test

import (
	"testing"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/mailer"
)

func TestHonorsPassOverEmptyPlacesBotsAndAbortedGames(t *testing.T) {
	c := newClub(t)
	for _, round := range []struct {
		players string
		first   game.Seat
		aborted bool
	}{{"ann bob cat dev", 1, false}, {"ann bob cat", 2, true}, {"ann bob cat", 2, false}, {"ann bob dev", 4, false}, {"cat dev", 3, false}, {"cat", 3, false}} {
		c.says("kim", order.Invite, "4d")
		c.begin(round.players)
		c.equal("first among "+round.players, c.game.Play.Waiting().Seat, round.first)
		if round.aborted {
			c.must(c.game.Play.Abort())
			c.finish()
		} else {
			c.win()
		}
	}
}

func TestEachGameOfASeededLeagueHasItsOwnDeal(t *testing.T) {
	c := playing(t, "ann bob cat dev")
	first := c.game.Play.PublicView().SeedHash
	c.win()
	c.says("kim", order.Invite, "4d")
	c.begin("ann bob cat dev")
	c.equal("the same deal", c.game.Play.PublicView().SeedHash == first, false)
	c.equal("its number", c.game.Terms.Number, 2)
}

func TestTheReportGoesToAllButThoseWhoStillWait(t *testing.T) {
	c := invited(t)
	c.says("dev", order.No)
	c.begin("ann bob cat eve")
	c.accuse(false)
	c.win()
	c.told(league.Finished, "amy ann bob cat dev eve kim max sue")
	c.equal("standings", c.Standings(), []league.Standing{{Team: "Foxes", Played: 1, Won: 1}, {Team: "Hares", Played: 1}, {Team: "Newts", Played: 1},
		{Team: "Owls", Played: 1, WrongAccusations: 1}, {Team: "Wrens"}})
	c.equal("past games", c.Past, []league.Result{{Number: 1, Game: "game1", Began: friday, Winner: 2, Team: "Foxes"}})
}

func TestAnAbortedGameDoesNotCount(t *testing.T) {
	c := playing(t, "ann bob cat")
	c.must(c.game.Play.Abort())
	c.finish()
	c.told(league.Abandoned, "kim max")
	c.told(league.Finished, "")
	c.equal("records and past games", len(c.Record)+len(c.Past), 0)
}

func TestABotWinsNothingForTheTeamThatLeft(t *testing.T) {
	c := playing(t, "ann bob cat")
	c.game.Play.HandOver(1, game.Bot, game.Departure)
	c.win()
	c.equal("the Owls", c.Record[0], league.Standing{Team: "Owls", Played: 1})
	c.equal("the winning team", c.Past[0].Team, "")
}

// A stand-in accuses only by its team's plan.
func TestAWinWhileAwayIsTheTeamsInBothRecords(t *testing.T) {
	c := playing(t, "ann bob cat")
	c.game.Play.HandOver(1, game.StandIn, game.Absence)
	c.win()
	c.equal("the Owls", c.Record[0], league.Standing{Team: "Owls", Played: 1, Won: 1})
	c.equal("the winning team", c.Past[0].Team, "Owls")
}

func TestAReplacementGoesBackUnlessItsTeamIsDropped(t *testing.T) {
	c := invited(t)
	c.says("ann bob", order.No)
	c.begin("cat dev eve fay")
	c.win()
	c.says("max", order.Drop, "Owls and Foxes")
	c.told(league.Dropped, "amy ann bob")
	c.says("max", order.Keep, "Foxes")
	c.lists("1 Owls, 2 Foxes, 3 Hares, 4 Wrens, 0 Newts, 0 Moles")
	c.says("kim", order.Invite, "4d")
	c.lists("1 Newts, 2 Foxes, 3 Hares, 4 Wrens, 0 Moles")
	c.told(league.Invited, "bob cat dev eve")
	c.equal("Ann has left", c.Member(c.person("ann")) == nil, true)
}

func TestAReplacementStaysInAnEmptyPlaceOnlyIfKept(t *testing.T) {
	for kept, want := range map[string]string{"Newts": "4 Newts", "everyone": "4 Newts", "Owls": "0 Newts"} {
		c := newClub(t)
		c.says("max", order.Remove, "dev@example.org")
		c.says("kim", order.Invite, "4d")
		c.told(league.EmptyPlace, "max")
		c.begin("ann bob cat eve")
		c.win()
		c.says("max", order.Keep, kept)
		c.says("kim", order.Invite, "4d")
		c.lists("1 Owls, 2 Foxes, 3 Hares, " + want + ", 0 Moles")
	}
}

func TestKeepingEveryoneYieldsToADropInTheSameMail(t *testing.T) {
	c := newClub(t)
	c.must(c.send("max", order.Order{Verb: order.Drop, Text: "Hares"}, order.Order{Verb: order.Keep, Text: "everyone"}))
	c.equal("the Hares are dropped", c.team("cat").Dropped, true)
}

func TestTheManagerAddsToATeamOrToTheWaitingList(t *testing.T) {
	for text, team := range map[string]string{
		"Owls jo@example.org": "Owls", "team 2 Jo <jo@example.org>": "Foxes", "Night Jars: Jo jo@example.org": "Night Jars", "waiting list jo@example.org": "jo",
	} {
		c := newClub(t)
		c.says("max", order.Add, text)
		c.told(league.Added, "jo")
		c.equal(text, c.team("jo").Name, team)
		c.equal("counted as invited", c.Outcome().Enrolled, []string{"jo@example.org"})
	}
}

func TestAMailboxIsOnOneTeamAndIsNeverOurs(t *testing.T) {
	c := newClub(t)
	c.refused(c.tries("max", order.Add, "Foxes ann+2@example.org"), reason.InTeamAlready)
	c.refused(c.AddTeamMate(c.person("bob"), "ann+2@example.org"), reason.InTeamAlready)
	c.refused(c.RefuseMove(c.person("bob"), "ann+2@example.org"), reason.InTeamAlready)
	c.must(c.RefuseMove(c.person("amy"), "ann+2@example.org"))
	c.refused(c.tries("max", order.Subscribe, "clue+x@example.org"), reason.OwnMailboxInLeague)
}

func TestTheManagerCannotWriteToSomebodyWhoHasStopped(t *testing.T) {
	c := newClub(t)
	jo := c.person("jo")
	jo.SetStopped(true)
	c.says("max", order.Add, "Owls jo@example.org")
	c.equal("stopped", c.Stopped(c.Member(jo)), true)
	jo.SetStopped(false)
	c.equal("stopped after coming back", c.Stopped(c.Member(jo)), false)
}

func TestRemovingLeavesTheRunningGameAndTheOfficersAlone(t *testing.T) {
	c := playing(t, "ann bob cat")
	c.says("max", order.Remove, "amy@example.org, bob@example.org, sue@example.org")
	c.told(league.Removed, "amy bob sue")
	c.lists("1 Owls, 3 Hares, 4 Wrens, 0 Newts, 0 Moles")
	c.seated("1 Owls, 2 Foxes, 3 Hares")
	c.refused(c.tries("max", order.Remove, "kim@example.org"), reason.OfficerStays)
	c.refused(c.tries("max", order.Remove, "sue@example.org"), reason.NotInLeague)
}

func TestTheManagerAsksBesideTheWaitingList(t *testing.T) {
	c := invited(t)
	c.refused(c.tries("max", order.Ask, "Moles"), reason.NoVacancy)
	c.says("dev", order.No)
	c.refused(c.tries("max", order.Ask, "Wrens"), reason.TeamOfRecord)
	c.says("max", order.Ask, "Yan <yan@example.org>")
	c.told(league.Offered, "yan")
	c.begin("ann bob cat yan")
	c.seated("1 Owls, 2 Foxes, 3 Hares, 4 Yan")
}

func TestARenamedTeamKeepsItsRecordButCannotChangeInAGame(t *testing.T) {
	renamed := listed()
	renamed.Teams[0].Name = "Barn Owls"
	c := playing(t, "ann bob cat")
	_, err := c.LoadRoster(renamed)
	c.refused(err, reason.SeatLocked)

	c = playing(t, "ann bob cat")
	c.win()
	_, err = c.LoadRoster(renamed)
	c.must(err)
	c.equal("the leader", c.Standings()[0], league.Standing{Team: "Barn Owls", Played: 1, Won: 1})
	c.equal("for past games", c.Outcome().Renamed, []league.Rename{{From: "Owls", To: "Barn Owls"}})
}

func TestARosterDoesNotUndoAStop(t *testing.T) {
	c := newClub(t)
	c.person("sue").SetStopped(true)
	_, err := c.LoadRoster(listed())
	c.must(err)
	c.equal("stopped", c.Stopped(c.Member(c.person("sue"))), true)
}

func TestSettingsAndTheKeeperChangeOnlyBetweenGames(t *testing.T) {
	c := playing(t, "ann bob cat")
	plan, lee := c.GamePlan(), addresses("lee")[0]
	var err error
	plan.Box, err = game.StandardBox(game.Mansion)
	c.must(err)
	plan.Rules.Dice = 0
	for _, err := range []error{c.SetGames(plan), c.Appoint(lee, mailer.Address{}), c.Close()} {
		c.refused(err, reason.BetweenGamesOnly)
	}
	c.win()
	c.must(c.SetGames(plan))
	c.equal("the character in Jade's position", c.team("ann").Character, game.Card("Mr. Green"))
	c.must(c.Appoint(lee, mailer.Address{}))
	c.equal("the old keeper has left", c.Member(c.person("kim")) == nil, true)
	c.equal("the new one's roles", c.Roles(c.person("lee")), order.Member|order.Keeper)
}

func TestAClosedLeagueOnlyLetsPeopleGo(t *testing.T) {
	c := invited(t)
	c.must(c.step(func() error { return c.Close() }))
	c.told(league.LeagueClosed, "amy ann bob cat dev eve fay kim max sue")
	c.refused(c.tries("kim", order.Invite, "4d"), reason.LeagueClosed)
	c.refused(c.tries("ann", order.Yes), reason.LeagueClosed)
	c.says("max", order.Remove, "sue@example.org")
}
