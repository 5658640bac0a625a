package league_test

import (
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
)

func TestOnlyTheTeamsOfRecordAreInvited(t *testing.T) {
	c := newClub(t)
	c.refused(c.tries("ann", order.Yes), reason.NoInvitation)
	c.says("kim", order.Invite, "4d")
	c.told(league.Invited, "amy ann bob cat dev")
	c.refused(c.tries("eve", order.Yes), reason.NotOffered)
	c.refused(c.tries("sue", order.Yes), reason.NotOffered)
	c.refused(c.tries("kim", order.Invite, "5d"), reason.InvitedAlready)
}

func TestAFullTableStartsAtOnceWithTheKeeperAsHost(t *testing.T) {
	c := invited(t)
	c.says("ann bob cat", order.Yes)
	c.equal("phase", c.Phase, league.Inviting)
	c.says("dev", order.Yes)
	c.seated("1 Owls, 2 Foxes, 3 Hares, 4 Wrens")
	c.equal("host", c.game.Host, c.person("kim"))
	c.equal("the Owls' members", len(c.game.Seat(1).Members), 2)
	c.refused(c.tries("dev", order.No), reason.PlacesSettled)
	c.refused(c.tries("kim", order.Invite, "4d"), reason.StillPlaying)
}

func TestATeamsLatestAnswerCountsUntilItsPlaceIsTaken(t *testing.T) {
	c := invited(t)
	c.says("ann", order.No)
	c.told(league.Declined, "max")
	c.told(league.Offered, "eve")
	c.says("amy", order.Yes)
	c.told(league.OfferClosed, "eve")
	c.says("ann", order.No)
	c.says("eve", order.Yes)
	c.refused(c.tries("amy", order.Yes), reason.PlaceTaken)
	c.says("bob cat dev", order.Yes)
	c.seated("1 Newts, 2 Foxes, 3 Hares, 4 Wrens")
}

func TestTeamMatesHearOfAnAnswerButNotOfAQuestion(t *testing.T) {
	c := invited(t)
	c.Answer(c.person("ann"), table.Answer{Direct: true, Status: true})
	c.equal("answers to a question", len(c.Outcome().Answers), 1)
	c.Answer(c.person("ann"), table.Answer{Direct: true, Played: order.Of(order.Yes, order.Timezone)})
	c.equal("her mate's", c.Outcome().Answers[c.person("amy")], table.Answer{By: "ann", Played: order.Of(order.Yes)})
}

func TestASilentTeamIsRemindedOnceADayBeforeOrHalfway(t *testing.T) {
	for by, at := range map[string]time.Duration{"4d": 3 * day, "10h": 5 * time.Hour} {
		c := newClub(t)
		c.says("kim", order.Invite, by)
		c.says("ann bob", order.Yes)
		c.wait(at - time.Minute)
		c.told(league.Reminded, "")
		c.wait(time.Minute)
		c.told(league.Reminded, "cat dev")
		c.wait(time.Hour)
		c.told(league.Reminded, "")
	}
}

func TestTheWaitingListIsAskedInOrderAndALateYesCounts(t *testing.T) {
	c := invited(t)
	c.says("ann bob cat", order.Yes)
	c.wait(4 * day)
	c.told(league.Unanswered, "max")
	c.told(league.Offered, "eve")
	c.wait(day - time.Minute)
	c.told(league.Offered, "")
	c.wait(time.Minute)
	c.told(league.Offered, "fay")
	c.says("eve", order.Yes)
	c.told(league.OfferClosed, "fay")
	c.seated("1 Owls, 2 Foxes, 3 Hares, 4 Newts")
}

func TestAfterTheFillTimeBotsMakeUpThree(t *testing.T) {
	c := invited(t)
	c.says("bob", order.Yes)
	c.wait(4 * day)
	c.wait(2*day - time.Minute)
	c.equal("phase", c.Phase, league.Inviting)
	c.wait(time.Minute)
	c.seated("2 Foxes, 3, 4")
}

func TestWithNoTeamTheGameIsCalledOff(t *testing.T) {
	c := invited(t)
	c.wait(4 * day)
	c.wait(2 * day)
	c.told(league.CalledOff, "kim max")
	c.equal("phase", c.Phase, league.Resting)
	c.equal("games", c.Games, 0)
}

func TestAnOutageTakesNoTimeFromTheReplacements(t *testing.T) {
	c := invited(t)
	c.says("ann", order.Yes)
	c.wait(10 * day)
	c.told(league.Offered, "eve fay")
	c.equal("the start", c.Round.StartBy, c.Now.Add(2*day))
}

func TestTimeInTheOutboxMovesTheDeadlineOnce(t *testing.T) {
	c := invited(t)
	c.equal("when Bob's was queued", c.UntimedQuestions()[c.person("bob")], friday)
	c.MakeUpFor(map[*people.Person]time.Duration{c.person("ann"): time.Hour, c.person("bob"): day, c.person("cat"): 0, c.person("dev"): 0})
	c.equal("timers", c.Round, league.Round{RemindAt: friday.Add(4 * day), AnswerBy: friday.Add(5 * day), StartBy: friday.Add(7 * day)})
	c.equal("still to be timed", len(c.UntimedQuestions()), 0)
}

func TestPickingACharacterIsAYesIfItIsFree(t *testing.T) {
	c := invited(t)
	pick := func(name string, character game.Card) error {
		return c.send(name, order.Order{Verb: order.Character, Card: character})
	}
	c.refused(pick("bob", "Doctor Jade"), reason.CharacterTaken)
	c.must(pick("bob", "Chef Saffron"))
	c.refused(pick("cat", "Chef Saffron"), reason.CharacterTaken)
	c.begin("ann")
	public := c.game.Play.PublicView()
	c.equal("characters", []game.Card{public.Player(1).Character, public.Player(2).Character}, []game.Card{"Doctor Jade", "Chef Saffron"})
}

func TestALateExtensionAsksSilentTeamsAgainUnlessTheirPlaceIsTaken(t *testing.T) {
	c := invited(t)
	c.says("ann bob", order.Yes)
	c.wait(4 * day)
	c.says("eve", order.Yes)
	c.wait(time.Hour)
	c.says("kim", order.Extend, "2d")
	c.told(league.Extended, "dev")
	c.told(league.OfferClosed, "fay")
	c.equal("deadline", c.Round.AnswerBy, c.Now.Add(2*day))
	c.refused(c.tries("kim", order.Extend, "until tomorrow"), reason.NotALaterDeadline)
}

func TestTheKeepersAnswersForTeamsComeBeforeAStartInTheSameMail(t *testing.T) {
	c := invited(t)
	c.must(c.send("kim", order.Order{Verb: order.Start}, order.Order{Verb: order.YesFor, Text: "the owls, team 2 and cat@example.org"}))
	c.told(league.AnsweredFor, "amy ann bob cat")
	c.told(league.StartedWithout, "dev")
	c.seated("1 Owls, 2 Foxes, 3 Hares")
}

func TestCancellingTellsOnlyThoseWhoWereAsked(t *testing.T) {
	c := invited(t)
	c.says("bob", order.No)
	c.says("kim", order.Cancel)
	c.told(league.Cancelled, "amy ann bob cat dev eve kim max")
	c.equal("timers", c.Round, league.Round{})
	c.refused(c.tries("kim", order.Start), reason.NobodyInvited)
}

func TestATeamSitsOutOnlyOnceAllOfItHasStopped(t *testing.T) {
	c := invited(t)
	for _, step := range []struct {
		name string
		want league.Reply
	}{{"ann", league.Awaited}, {"amy", league.No}} {
		c.person(step.name).SetStopped(true)
		c.NoteStop(c.person(step.name))
		c.equal("after "+step.name, c.team("ann").Entry.Reply, step.want)
	}
	c.refused(c.tries("kim", order.YesFor, "Owls"), reason.TeamStopped)
	c.person("kim").SetStopped(true)
	c.equal("the keeper has stopped", c.Stopped(c.Member(c.person("kim"))), false)
}

func TestASetStartBoundsTheInvitationAndOpensTheGame(t *testing.T) {
	c, night := newClub(t), friday.Add(3*day+7*time.Hour)
	c.refused(c.Invite(night.Add(time.Minute), night), reason.StartBeforeDeadline)
	c.says("kim", order.Invite, "Sunday at Monday 19:00")
	c.equal("the table is settled by", c.Round.StartBy, night)
	c.refused(c.tries("kim", order.Extend, "1d"), reason.ExtendedPastStart)
	c.says("ann bob cat dev", order.Yes)
	c.equal("the game opens", c.game.OpensAt, night)
}

func TestAfterARestoreTheTeamsHaveAnotherDay(t *testing.T) {
	c := invited(t)
	c.Now = friday.Add(9 * day)
	c.AskAfresh()
	c.equal("deadline", c.Round.AnswerBy, friday.Add(10*day))
}
