package scenario_test

import (
	"strings"
	"testing"
	"time"

	"casefile/game"
)

const rain = "It has rained here since Tuesday"

func TestChatWithNoTokenIsThankedAndNotQuoted(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unchanged(func() bag { return w.send(freshMail("ann", "Hello", rain)) }).onlyTo("ann").asks("ann", "turn").
		says("ann", "Thank you for your mail", "write them again in a reply").neverSays("ann", "not played", rain, "to the table")
	w.unchanged(func() bag { return w.send(freshMail("ann", "Hello", "move Lounge")) }).says("ann", "not played")
}

func TestChatInALeagueGoesToTheKeeperOrTheTable(t *testing.T) {
	w := lagoon(t, 3)
	invitation := w.reply("kim", "invite by 3d").last("bob")
	offer := w.reply("bob", rain).onlyTo("bob").asks("bob", "rsvp").says("bob", "Kim, who runs the league", "do not answer this with yes or no").
		subjectStarts("bob", "Will you play game 1?").neverSays("bob", "Shall we pass").last("bob")
	w.reply("bob", "to the keeper").onlyTo("bob", "kim").asks("bob", "rsvp").says("bob", "passed your words on to Kim").
		subjectStarts("kim", "A private message").says("kim", `Bob says: "`+rain+`"`)
	w.send(offer.Reply("to the keeper")).onlyTo("bob").says("bob", "we no longer have the words")
	w.reply("kim", rain).onlyTo("kim").neverSays("kim", "to the keeper")
	w.reply("sue", rain)
	w.reply("sue", "yes").onlyTo("sue", "kim").says("kim", "Sue says")

	w.reply("cat", rain)
	w.reply("cat", "yes").noneFor("kim").says("cat", "You are in")
	w.accept("ann", "bob")
	w.reply("kim", "start")
	w.send(invitation.Reply(rain)).onlyTo("bob").says("bob", "send: to the table")
	w.reply("bob", "to the table")
	w.reply("cat", "status").says("cat", `says: "`+rain+`"`)
}

func TestTalkOfSeveralLinesIsOfferedWholeUnlessItTellsASecret(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("bob", "host Sorry to trouble you.\n\n"+rain).onlyTo("bob").says("bob", "joined them")
	w.reply("bob", "yes").says("host", "Sorry to trouble you. "+rain)
	w.reply("bob", "say Hello all.\n\nI hold the "+string(w.truth().Player(2).Hand[0])).neverSays("bob", "joined them", "Hello all. I hold")
}

func TestAGuestsChatGoesToTheStarter(t *testing.T) {
	w := lobbyWorld(t)
	w.inviteBobAndCat()
	w.reply("bob", rain).onlyTo("bob").asks("bob", "rsvp").says("bob", "Ann, who invited you").neverSays("bob", "did not understand")
	w.reply("bob", "to the starter").onlyTo("bob", "ann").asks("bob", "rsvp").
		subjectStarts("ann", "A private message").says("ann", `Bob says: "`+rain+`"`)
	w.reply("ann", rain).onlyTo("ann").neverSays("ann", "to the starter")
	w.reply("bob", rain)
	w.reply("bob", "yes").onlyTo("bob").says("bob", "you have a seat")
	w.reply("bob", rain).says("bob", "do not answer this with yes or no").neverSays("bob", "Shall we pass") // a no would give the seat up
}

func TestAGuestCannotPoseAsTheHost(t *testing.T) {
	w := lobbyWorld(t)
	reply := w.inviteBobAndCat().last("cat").Reply("yes")
	reply.From = "The host <" + address("cat") + ">"
	w.send(reply)
	w.reply("bob", "yes").says("bob", "Mrs. White: cat,")
}

func TestTheShowcasesReasonsSayTeam(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.start(game.Showcase, "ann, bob, ")
	w.reply("host", "tell 3 Hello").says("host", "team 3 has no address")
	w.reply("host", "allow 1 "+address("bob")).says("host", "already plays in team 2")
}

func TestStatusSaysThatABotHasAResignedSeat(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("bob", "resign")
	w.reply("ann", "status").says("ann", "cards. Now played by a bot")
}

func TestTheRecordIsRationed(t *testing.T) {
	w := atNoon(t)
	w.start(game.Mansion, "ann, bob, cat")
	for range 5 {
		w.reply("bob", "record").says("bob", "You have not played")
	}
	w.reply("bob", "record").says("bob", "ask again tomorrow").neverSays("bob", "You have not played")
	w.wait(24 * time.Hour)
	w.reply("bob", "record").says("bob", "You have not played")
}

func TestAWinByAPlanIsTheTeamsThoughAStandInPlaysIt(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 1d")
	w.accept("ann", "bob", "cat")
	w.reply("kim", "start")
	w.league()
	w.reply("bob", "plan "+w.solution())
	w.reply("bob", "away 2d").asks("bob", "confirm")
	w.reply("bob", "yes")
	w.reply("ann", w.blunder()).says("sue", "Foxes solved it", "Foxes: played 1, won 1")
}

func TestAMoveBelowTalkIsNeverFoldedIntoIt(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "say Good luck all\nmove Lounge and suggest Plum").neverSays("ann", "joined them")
	w.reply("ann", "say Good luck all\nLounge, I suppose").neverSays("ann", "joined them")
	w.reply("ann", "yes").asks("bob", "turn").says("bob", `"Good luck all"`)
	_, offer, _ := strings.Cut(w.reply("bob", "say Thank you\nmove Study").last("bob").Text, "send this instead: ")
	offer, _, _ = strings.Cut(offer, "\n")
	w.reply("bob", offer).asks("cat", "turn").says("cat", `"Thank you"`)
}

func TestAWrongAccusationAndARecordHeadTheirOwnLetters(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", w.blunder()).subjectStarts("ann", "Your accusation was wrong").says("ann", "you have no more turns")
	w.reply("bob", w.solution())
	w.reply("cat", "record").subjectStarts("cat", "Your record").says("cat", "You: played 1").neverSays("cat", "Check the deal")
}
