package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/order"
)

const annsNew = "ann@new.example"

func TestAPersonMovesOnceBothAddressesHaveSaidYes(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "timezone Asia/Tokyo")
	old := w.mail.last("ann")
	w.reply("ann", "address "+annsNew).onlyTo("ann", annsNew).asks("ann", "confirm").asks(annsNew, "confirm")
	w.reply("ann", "yes").onlyTo("ann").says("ann", "a yes from "+annsNew)
	w.reply("ann", "Thanks!").onlyTo("ann").says("ann", "a yes from "+annsNew)
	w.reply(annsNew, "I am away from my desk.").onlyTo(annsNew).says(annsNew, "no clear answer")
	for _, letter := range w.mail.letters[annsNew] {
		for _, secret := range []string{tokenOf(old), w.id, "Knife", "ann@example.org"} {
			if strings.Contains(letter.Subject+letter.Text, secret) {
				t.Fatalf("%q went to an address that had not answered:\n%s", secret, letter.Text)
			}
		}
	}
	w.reply(annsNew, "yes").onlyTo("ann", annsNew).says("ann", "has been changed").
		says(annsNew, "has been changed", "Knife, Candlestick, Wrench", "JST").asks(annsNew, "turn")
	w.restart()
	w.unchanged(func() bag { return w.send(old.Reply("end")) }).onlyTo()
	w.reply(annsNew, "end").onlyTo(annsNew, "bob")
	w.reply("host", "allow 2 ann@example.org").says("host", "has been sent its secrets")
}

func TestAForgedOrderMovesNobody(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	stolen := w.mail.last("ann")
	w.send(stolen.Reply("address thief@else.example"))
	w.reply("thief@else.example", "yes").onlyTo("thief@else.example", "host")
	w.send(stolen.Reply("yes"))
	w.replyAs("ann@example.org", "thief@else.example", "yes").onlyTo()
	w.reply("thief@else.example", "yes").onlyTo("thief@else.example")
	w.send(w.mail.letters["ann"][1].Reply("no")).says("ann", "dropped the request")
	w.reply("host", "yes").onlyTo("host").says("host", "needs no answer now")
	w.mail.neverSays("thief@else.example", "Knife")
}

func TestTheHostConfirmsForAnAddressThatIsGone(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.replyAs(annsNew, "ann", "address "+annsNew).onlyTo("ann", annsNew)
	w.reply(annsNew, "yes").onlyTo(annsNew, "host").says("host", "ann@example.org", annsNew)
	w.reply("host", "yes").onlyTo("host", "ann", annsNew).asks(annsNew, "turn")
}

func TestARequestLapsesAfterAWeek(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("sue", "address "+annsNew)
	w.reply("sue", "yes")
	w.wait(8 * day)
	w.reply(annsNew, "yes").onlyTo(annsNew).says(annsNew, "more than a week old")
}

func TestAMoveIsRefusedWhereASeatWouldBe(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("host", "replace 3 dev@example.org")
	for o, why := range map[string]string{
		"address bob+2@example.org":    "shares a mailbox with seat 2",
		"address cat@example.org":      "played in seat 3",
		"address host@example.org":     "is the host",
		"address casefile@example.org": "casefile's own mailbox",
		"address ann@example.org":      "your address already",
		"address " + annsNew + "\nend": "the only order",
	} {
		w.unchanged(func() bag { return w.reply("ann", o) }).toPlayers().onlyTo("ann").says("ann", why)
	}
	w.reply("host", "address bob@example.org").onlyTo("host").says("host", "seat 2")

	w.reply("ann", "address "+annsNew)
	question := w.mail.last(annsNew)
	w.reply("ann", "yes")
	w.reply("host", "allow 2 "+annsNew)
	w.send(question.Reply("yes")).onlyTo(annsNew).says(annsNew, "No address has been changed", "seat 2")
}

func TestAMoveCountsAsAnInvitation(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	briefing := w.mail.last("ann")
	w.reply("ann", "address zed@else.example")
	w.reply("zed@else.example", "stop").onlyTo("zed@else.example")
	w.send(briefing.Reply("address zed+2@else.example")).onlyTo("ann")
	for i := range 18 {
		to := fmt.Sprintf("ann%d@new.example", i)
		w.send(briefing.Reply("address "+to)).onlyTo("ann", to)
	}
	w.send(briefing.Reply("address "+annsNew)).onlyTo("ann").says("ann", "20 invitations a day")
	w.reply("ann0@new.example", "yes").onlyTo("ann0@new.example").says("ann0@new.example", "has been settled")
}

func (w *world) move(person, to string) bag {
	w.t.Helper()
	w.reply(person, "address "+address(to))
	w.reply(person, "yes")
	return w.reply(to, "yes")
}

func TestAMoveReachesEveryGameAndLeague(t *testing.T) {
	w := lagoon(t, 3)
	w.start(game.Mansion, "ann, dev, eve")
	w.reply("ann", w.solution())
	ended := w.id
	w.start(game.Mansion, "fay, ann, gus")
	w.reply("kim", "invite by 3d")
	w.move("ann", annsNew).onlyTo("ann", annsNew, annsNew).asks(annsNew, "rsvp")
	if seat := w.seatOf(annsNew); seat != 2 {
		t.Errorf("the new address has seat %+v", seat)
	}
	if w.id = ended; w.record().Seat(1).Members[0].Address != annsNew {
		t.Error("the finished game stayed with the old address")
	}
	w.reply(annsNew, "yes")
	w.expectRSVP(0, league.Yes)

	w.reply(annsNew, "address bob@example.org").says(annsNew, "Foxes")
	w.move("kim", "kim@new.example")
	w.accept("bob")
	w.reply("kim@new.example", "start")
	if w.league(); w.record().Host.Address != "kim@new.example" {
		t.Errorf("the league's game is hosted by %s", w.record().Host.Address)
	}
}

func TestAPersonMayMoveToAnAddressOfTheirOwnSeatAndBack(t *testing.T) {
	w := mansion(t, "ann "+annsNew+", bob, cat")
	w.move("ann", annsNew)
	w.move(annsNew, "ann")
	w.reply("ann", "end").onlyTo("ann", "bob")
	w.reply("bob", w.solution())
	w.move("ann", annsNew)
	if w.seatOf(annsNew) == 0 {
		t.Error("the finished game is not in the new address's record")
	}
}

func TestAGuestAndAWatcherHaveSpellingsAndMoveToo(t *testing.T) {
	w := lobbyWorld(t)
	w.inviteBobAndCat()
	w.replyAs("cat+x@example.org", "cat", "yes")
	w.reply("bob", "address cat+2@example.org").onlyTo("bob").says("bob", "an invitation of its own")
	w.move("bob", "bob@new.example").onlyTo("bob", "bob@new.example").asks("bob@new.example", "rsvp")
	w.reply("bob@new.example", "yes")
	w.expectGames(1)
	w.expectPlayers("ann,bob@new.example,cat")

	w.reply("ann", "watcher gran@example.org")
	w.reply("gran", "yes")
	w.move("gran", "gran@new.example").onlyTo("gran", "gran@new.example")
	w.do(order.Order{Verb: order.Abort}).onlyTo("ann", "bob@new.example", "cat", "gran@new.example", "host")
}

func TestANameAndARecordMoveToo(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "call me Granny")
	w.reply("ann", w.solution())
	w.move("ann", annsNew)
	w.start(game.Mansion, annsNew+", bob, cat").says("bob", "Granny")
	w.reply(annsNew, "record").says(annsNew, "You: played 1, won 1")
	w.reply("bob", "record").says("bob", "Granny: played 1, won 1").neverSays("bob", "Ann: played")
}
