package scenario_test

import (
	"strings"
	"testing"
	"time"

	ics "github.com/arran4/golang-ical"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/order"
)

// dealt is a league whose six teams have their cards, after an invitation such as "2d at 5d".
func dealt(t *testing.T, invitation string, changes ...func(*league.Plan)) *world {
	t.Helper()
	w := lagoon(t, 6, changes...)
	w.reply("kim", "invite by "+invitation)
	w.accept(captains...)
	return w
}

func nobodyWaits(plan *league.Plan) { plan.Roster.Waiting = nil }

func (w *world) hand(seat game.Seat) (cards []string) {
	for _, card := range w.truth().Player(seat).Hand {
		cards = append(cards, string(card))
	}
	return cards
}

func (w *world) expectSeat(person string, want game.Seat) {
	w.t.Helper()
	if got := w.seatOf(person); got != want {
		w.t.Fatalf("%s has seat %d, want %d; the latest letter says:\n%s", person, got, want, w.mail.last(person).Text)
	}
}

func TestANoAfterTheDealOpensAVacancyAndTheReplacementGetsThatHand(t *testing.T) {
	w := dealt(t, "2d at 5d")
	hand := w.hand(1)
	sent := w.reply("amy", "no").onlyTo("ann", "amy", "wes", "max", "kim").says("ann", "Your team has withdrawn from game 1").
		says("max", "Place 1 is vacant: Owls said no", "ask TEAM").says("wes", "A place has opened in game 1").asks("wes", "rsvp").neverSays("wes", hand...)
	if sent.event("ann", ics.MethodCancel).Id() != sent.event("wes", ics.MethodPublish).Id() {
		t.Error("the two calendars have different events")
	}
	w.restart()
	w.reply("wes", "yes").onlyTo("wes", "max", "kim").says("wes", "How to play").says("wes", hand...).says("max", "taken by Otters")
	w.reply("ann", "yes").says("ann", "a replacement has taken your place")
	w.wait(5*day).asks("wes", "turn").noneFor("ann").noneFor("amy")
	w.reply("bob", "log").says("bob", "withdrew").neverSays("bob", "The host replaced")
	w.reply("wes", w.solution()).says("sue", "won by Otters", "Otters: played 1, won 1", "Owls: played 0")
}

func TestATeamCanWithdrawInReplyToAnyLetter(t *testing.T) {
	w := lagoon(t, 6)
	invitations := w.reply("kim", "invite by 2d at 5d")
	briefings := w.accept(captains...)
	w.reply("bob", "say Hello")
	digests := w.digest()
	w.send(invitations.last("bob").Reply("no"))
	w.send(briefings.last("cat").Reply("Sorry, we can't make it after all."))
	w.send(digests.last("dev").Reply("no"))
	w.reply("eve", "standings")
	w.reply("eve", "We have to pull out")
	w.pressInCalendar("fay", "DECLINED", invitations.last("fay").Header.Get("References"), "inline")
	for _, person := range captains[1:] {
		w.expectSeat(person, 0)
	}
}

func TestANoThatAnswersAQuestionGivesUpNoSeat(t *testing.T) {
	w := dealt(t, "2d at 5d")
	briefing := w.mail.last("bob")
	proposal := w.reply("bob", "I think I have had enough").says("bob", "resign").last("bob")
	w.reply("bob", "no").onlyTo("bob")
	w.send(proposal.Reply("no")).onlyTo("bob")
	w.reply("bob", "I think I have had enough")
	w.send(briefing.Reply("no")).onlyTo("bob")
	offer := w.reply("bob", "What a lovely board that is").last("bob")
	w.reply("bob", "no").onlyTo("bob")
	w.send(offer.Reply("no")).onlyTo("bob")
	w.reply("bob", "no\n"+w.blunder()).onlyTo("bob")
	w.expectSeat("bob", 2)
}

func TestWordsThatMayOnlyEndATurnAreAskedAboutFirst(t *testing.T) {
	w := dealt(t, "2d")
	w.reply("ann", "I'll pass").says("ann", "will not play")
	w.expectSeat("ann", 1)
	w.reply("ann", "yes").says("amy", "has withdrawn")
}

func TestATeamThatWithdrewIsSentNothingMoreOfTheGame(t *testing.T) {
	w := dealt(t, "2d at 5d")
	briefing, hand := w.mail.last("bob"), w.hand(2)
	w.reply("bob", w.solution())
	w.reply("bob", "no\nsay Sorry, all").says("bob", "has withdrawn").neverSays("bob", hand...)
	if seat := w.record().Seat(2); seat.Plan != nil {
		t.Errorf("its plan stands: %v", seat.Plan)
	}
	w.reply("wes", "yes")
	w.reply("kim", "reschedule 4d").noneFor("bob")
	w.reply("kim", "remind").noneFor("bob")
	w.wait(4 * day).noneFor("bob")
	for _, words := range []string{"status", "notebook", "log", "back", "roll"} {
		w.unchanged(func() bag { return w.send(briefing.Reply(words)) }).neverSays("bob", hand...)
	}
	w.digest().noneFor("bob")
	w.playOut(func(sent bag) {
		if !w.truth().Over {
			sent.noneFor("bob")
		}
	})
}

func TestNobodyWhoHasSeenOneHandGetsAnother(t *testing.T) {
	w := dealt(t, "2d at 5d")
	w.reply("bob", "no")
	w.reply("wes", "yes")
	w.reply("wes", "no").asks("zoe", "rsvp")
	w.reply("zoe", "yes")
	w.reply("cat", "no").noneFor("wes").noneFor("bob")
	w.reply("wes", "yes").says("wes", "has seen other cards")
	w.reply("bob", "yes").says("bob", "a replacement has taken your place")
	w.reply("max", "ask Otters").onlyTo("max").says("max", "has seen other cards")
	w.reply("kim", "yes for Otters").onlyTo("kim").says("kim", "has seen other cards")
	w.reply("max", "ask kim@example.org").onlyTo("max").says("max", "has seen other cards")
	w.reply("max", "remove bob@example.org")
	w.reply("max", "ask bob+again@example.org").onlyTo("max").says("max", "has seen other cards")
	w.reply("max", "ask Yan <yan@example.org>")
	w.reply("yan", "yes").says("yan", w.hand(3)...)
}

func TestATeamGetsItsOwnHandBackWhileThePlaceIsVacant(t *testing.T) {
	w := dealt(t, "2d at 5d")
	off := w.reply("bob", "no").event("bob", ics.MethodCancel)
	expectFollows(t, off, w.reply("bob", "yes").says("bob", w.hand(2)...).says("wes", "no longer open").event("bob", ics.MethodPublish))
	w.expectSeat("bob", 2)
}

func TestABotPlaysTheHandThatNoTeamTakes(t *testing.T) {
	w := dealt(t, "2d at 5d")
	w.reply("kim", "no for Owls").says("ann", "has withdrawn")
	w.wait(day).says("max", "Otters did not answer").asks("zoe", "rsvp")
	w.reply("zoe", "no")
	w.wait(4*day).asks("bob", "turn")
	if seat := w.truth().Player(1); seat.Control != game.Bot {
		t.Errorf("seat 1 is %+v", seat)
	}
	w.reply("wes", "yes").says("wes", "places are settled")
	w.reply("bob", w.solution()).says("sue", "Owls: played 0")
}

func TestTheFirstMoveSettlesThePlaces(t *testing.T) {
	w := dealt(t, "2d")
	w.reply("cat", "no").asks("wes", "rsvp")
	w.reply("ann", w.blunder()).says("wes", "no longer open")
	w.reply("dev", "no").onlyTo("dev")
	w.expectSeat("dev", 4)
}

func TestWithNoSetStartTheFirstMoveWaitsForAReplacement(t *testing.T) {
	w := dealt(t, "2d")
	w.reply("ann", "no")
	w.wait(time.Hour).onlyTo()
	w.reply("wes", "yes").asks("wes", "turn").says("bob", "Play has begun")
	w.reply("wes", "no")
	w.wait(2*day).asks("bob", "turn")
}

func TestAGameThatEveryTeamHasLeftIsCalledOff(t *testing.T) {
	w := dealt(t, "2d at 5d", nobodyWaits)
	for _, person := range captains {
		w.reply(person, "no")
	}
	w.wait(5*day).onlyTo("kim", "max").says("max", "called off")
}

func TestAResultGoesToTheTeamThatPlayed(t *testing.T) {
	for replacement, want := range map[string]string{"wes@example.org": "Otters", "Yan <yan@example.org>": "Yan", "amy@example.org": "Owls"} {
		t.Run(want, func(t *testing.T) {
			w := dealt(t, "2d")
			w.do(order.Order{Verb: order.Replace, Seat: 1, Text: replacement})
			sent := w.reply(w.awaited(), w.solution()).says("sue", "won by "+want, want+": played 1, won 1")
			if strings.Contains(sent.last("sue").Text, "Owls: played 0") == (want == "Owls") {
				t.Errorf("the Owls' record is wrong:\n%s", sent.last("sue").Text)
			}
			w.restart()
			w.reply("sue", "standings").says("sue", "won by "+want)
		})
	}
}

func TestTheManagerGivesADroppedTeamsPlaceToAnyWaitingTeam(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("max", "keep Voles").says("max", "has no place to keep")
	w.reply("max", "drop Foxes")
	w.reply("max", "keep Voles").onlyTo("max", "zoe").says("zoe", "place 2").says("max", "to have place 2")
	w.reply("max", "keep Foxes").says("zoe", "still on the waiting list")
	w.reply("max", "drop Foxes")
	w.reply("max", "Give the Hares' place to the Voles").says("zoe", "place 3")
	w.reply("kim", "invite by 2d").says("zoe", "You are team 3").says("wes", "You would be team 2")
}

func TestTheManagersChoiceComesBeforeTheTeamThatStoodIn(t *testing.T) {
	w := dealt(t, "2d")
	w.reply("bob", "no")
	w.reply("wes", "yes")
	w.reply("ann", w.solution())
	w.reply("max", "drop Foxes\nkeep Voles")
	w.reply("kim", "invite by 2d").says("zoe", "You are team 2").noneFor("wes")
}

func TestARestoreRemembersWhoHasSeenAHand(t *testing.T) {
	w := dealt(t, "2d at 5d")
	backup := w.backUp()
	w.reply("bob", "no")
	w.reply("wes", "yes")
	w.expectSeat("wes", 2)
	w.restore(backup)
	w.run()
	w.reply("cat", "no").noneFor("wes").asks("zoe", "rsvp")
}
