package scenario_test

import (
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/table"
)

func (b bag) subjectStarts(person, start string) bag {
	b.t.Helper()
	if subject := b.last(person).Subject; !strings.HasPrefix(subject, start) {
		b.t.Fatalf("the subject for %s is %q, want it to start %q", person, subject, start)
	}
	return b
}

func TestAGamesNameFollowsWhatIsWanted(t *testing.T) {
	w := mansion(t, "ann, bob, cat", func(plan *table.Plan) { plan.Terms.Name = "Sunday <b>Sleuths</b>" })
	w.mail.subjectStarts("ann", "Your briefing, and the first move - Sunday <b>Sleuths</b> [casefile "+w.id+"] [")
	w.reply("ann", "end").subjectStarts("bob", "Your move, turn 2 - Sunday")
}

func TestNewsSaysWhoPlaysACharacter(t *testing.T) {
	w := mansion(t, "ann, bob bea, ", refutation(game.AutoAnswer))
	w.toLounge()
	w.reply("ann", "suggest Scarlet, Rope; end")
	w.reply("bob", "log").says("bob", "Miss Scarlet (Ann) moved to", "Miss Scarlet (Ann) suggested Miss Scarlet with the Rope", "Mrs. White (a bot)")
	w.reply("ann", "status").says("ann", "We are waiting for Colonel Mustard (Bob and Bea) to play.")
}

func TestTheShowcaseNamesTeams(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.start(game.Showcase, "ann, yan zoe, cat", func(plan *table.Plan) { plan.Seats[0].Team, plan.Seats[1].Team = "Night Owls", "Yan" }).
		says("cat", "Team 1, Admiral Azure: Ann of Night Owls,", "Team 2, Baroness Coral: Yan and Zoe,").neverSays("cat", "Seat 2")
	w.reply("ann", "enter Outpost")
	w.reply("cat", "status").says("cat", "Admiral Azure (team 1, Night Owls) took the entrance Outpost and rolled")
}

func TestCallMeHoldsInRunningAndLaterGames(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	first := w.mail.last("bob")
	w.start(game.Mansion, "ann, dev, eve")
	w.reply("ann", "call me Granny Zoë").onlyTo("ann").says("ann", "From now on we call you Granny Zoë")
	w.send(first.Reply("status")).says("bob", "waiting for Miss Scarlet (Granny Zoë)")
	w.reply("host", "call me Pat").onlyTo("host").says("host", "we call you Pat")
	w.restart()
	w.start(game.Mansion, "fay, ann, host").says("fay", "Colonel Mustard: Granny Zoë,", "Mrs. White: Pat,")
}

func TestANameCannotPoseAsAnythingElse(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for _, name := range []string{"The host", "Ｈｏｓｔ", "casefile", "You", "resign", "Abort", "move Hall", "Never Mind", "Just Kidding", "Mrs. White",
		"Tom) is out. (Bob", `Tom says: "hi"`, "<b>Tom</b>", "tom@example.org", "bcdfghjkmnpqrstvwx", strings.Repeat("a", 41)} {
		w.unchanged(func() bag { return w.reply("ann", "call me "+name) })
		if got := w.record().Seat(1).Members[0].Name(); got != "Ann" {
			t.Errorf("%q made her %q", name, got)
			w.reply("ann", "call me Ann")
		}
	}
	for _, name := range []string{"Will", "May", "Rose", "Ann Hall", "Peter Green", "Mary-Jo O'Neil", "Tom Jr", "李明", "Nguyễn Thị Hồng"} {
		w.reply("bob", "call me "+name)
		if got := w.record().Seat(2).Members[0].Name(); got != name {
			t.Errorf("%q made him %q:\n%s", name, got, w.mail.last("bob").Text)
		}
	}
}

func TestAFirstReplyGivesAFitNameToSomebodyWithNone(t *testing.T) {
	w := mansion(t, "ann, bob, cat", func(plan *table.Plan) { plan.Seats[0].Members[0].Name, plan.Seats[1].Members[0].Name = "", "" })
	for _, from := range [][2]string{{"ann", "Annie Lee"}, {"ann", "Later Name"}, {"bob", "The Host"}, {"cat", "Catherine"}} {
		reply := w.mail.last(from[0]).Reply("status")
		reply.From = from[1] + " <" + reply.From + ">"
		w.send(reply)
	}
	w.mail.says("cat", "Miss Scarlet (Annie Lee)", "Colonel Mustard (bob)", "Mrs. White (Cat)")
}

const love = "Love to the children"

func TestChatIsNoErrorAndTheTurnCanStillBePlayed(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unchanged(func() bag { return w.reply("ann", love) }).onlyTo("ann").asks("ann", "turn").
		subjectStarts("ann", "Shall we pass your words on? About your mail").
		says("ann", `You wrote: "`+love+`"`, "send: to the table", "send: to the host").neverSays("ann", "not played", "to my team")
	w.reply("ann", "end")
	w.expectTurn(2)
	w.mail.neverSays("bob", love)
}

func TestChatGoesToWhomItsSenderPicks(t *testing.T) {
	for reply, reader := range map[string]string{"to the table": "bob", "Table": "bob", "Yes, to everyone please\n\nAnn": "bob",
		"to my team": "amy", "team": "amy", "to the host": "host", "host": "host", "host please": "host", "no thanks": ""} {
		t.Run(reply, func(t *testing.T) {
			w := mansion(t, "ann amy, bob, cat")
			offer := w.reply("ann", love).last("ann")
			w.send(offer.Reply(reply)).neverSays("ann", "not played")
			w.send(offer.Reply("to the table")).onlyTo("ann").says("ann", "we no longer have the words")
			w.reply("bob", "status")
			if reader != "" {
				w.mail.says(reader, `: "`+love+`"`)
			}
			if reader != "bob" {
				w.mail.neverSays("bob", love).neverSays("cat", love)
			}
			if reader == "host" {
				w.mail.neverSays("amy", love)
			}
		})
	}
}

func TestADoubtfulPickOrASecretWaitsForYes(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	quietly := func(words string) bag { return w.unchanged(func() bag { return w.reply("ann", words) }).onlyTo("ann") }
	quietly(love)
	quietly("not to the table")
	quietly(love + " again")
	quietly("yes").asks("ann", "confirm")
	quietly("no")

	w.reply("ann", "accuse "+strings.TrimPrefix(w.blunder(), "accuse ")) // out, so that no card reads as a move
	card := string(w.truth().Player(1).Hand[0])
	quietly("My aunt painted a lovely picture of "+card+" last summer").says("ann", "send: to the table")
	quietly("to the table").asks("ann", "confirm").says("ann", "It names "+card)
	w.unchanged(func() bag { return w.wait(time.Hour) })
	w.reply("ann", "yes")
	w.reply("bob", "log").says("bob", "My aunt painted")
}

func TestAnOfferIsOnlyForItsOwnWordsAndSender(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat")
	first := w.reply("ann", love).last("ann")
	fromMate := first.Reply("to the table")
	fromMate.From = address("amy")
	w.unchanged(func() bag { return w.send(fromMate) })
	w.reply("ann", "What lovely weather")
	w.unchanged(func() bag { return w.send(first.Reply("to the table")) }).says("ann", "we no longer have the words")
}

func TestHostAndTellArePrivate(t *testing.T) {
	w := mansion(t, "ann, bob bea, cat")
	w.reply("bob", "host I am lost").onlyTo("bob", "host").says("bob", "passed your message on to the host").
		subjectStarts("host", "A private message").says("host", `Colonel Mustard (Bob and Bea) says: "I am lost"`, "tell 2 TEXT")
	w.reply("host", "tell 2 Wait for your turn").onlyTo("host", "bob", "bea").says("bob", `The host says: "Wait for your turn"`)
	w.reply("host", "tell Ann Over to you").onlyTo("host", "ann").asks("ann", "turn").says("ann", "Over to you")
	w.reply("host", love).onlyTo("host").says("host", "send: to the table", "send: to seat 3")
	w.reply("host", "to seat 3").onlyTo("host", "cat").says("cat", love)
	w.reply("cat", "log")
	w.mail.neverSays("cat", "I am lost", "Wait for your turn").neverSays("bea", "I am lost")
}

func TestAHostWhoPlaysGetsOneMailAndNoSecretUnasked(t *testing.T) {
	w := mansion(t, "ann, host, cat")
	w.reply("ann", "host Why have I got "+string(w.truth().Player(1).Hand[0])).onlyTo("ann").asks("ann", "confirm").says("ann", "The host is also a player")
	w.reply("ann", "no")
	w.reply("ann", "host All yours\nend").onlyTo("ann", "host").asks("host", "turn").says("host", `says: "All yours"`)
	w.reply("host", "host Hello me").onlyTo("host").says("host", "you are the host")
	w.reply("cat", "host Hello").onlyTo("cat", "host")
	w.reply("host", "tell 3 Hello yourself").onlyTo("cat", "host").says("cat", "Hello yourself")
}

func TestMessagesToTheHostAreRationed(t *testing.T) {
	w := atNoon(t)
	w.start(game.Mansion, "ann, bob, cat")
	for sent := 0; w.reply("bob", "host Hello").letters["host"] != nil; sent++ {
		if sent == 100 {
			t.Fatal("the host has had 100 messages in a day")
		}
	}
	w.wait(24 * time.Hour)
	w.reply("bob", "host Hello").onlyTo("bob", "host")
}

func TestTalkStaysOpenForAWeek(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.wait(time.Hour)
	w.reply("ann", w.solution())
	w.wait(7*24*time.Hour - time.Minute)
	w.restart()
	words := "Well done, and I had " + string(w.truth().Player(2).Hand[0])
	w.reply("bob", "say "+words).onlyTo("ann", "bob", "cat").subjectStarts("ann", "A message after the game").
		says("ann", `Colonel Mustard (Bob) says: "`+words).neverSays("ann", "== The solution ==").neverSays("bob", "not played")
	w.reply("ann", love).onlyTo("ann")
	w.reply("ann", "to the table").says("cat", love)
	w.wait(2 * time.Minute)
	w.unchanged(func() bag { return w.reply("cat", "say Sorry to be late") }).onlyTo("cat").
		subjectStarts("cat", "Thank you for writing").says("cat", "ended more than a week ago").neverSays("cat", "not played")
	w.reply("cat", love).onlyTo("cat").neverSays("cat", "not played", "to the table")
}
