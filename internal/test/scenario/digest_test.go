package scenario_test

import (
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/table"
)

func slow(plan *table.Plan) { plan.Terms.TurnTime = 30 * day }

func TestC16TheDigestBringsWhatIsUnseenOrAwaited(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat, nobody", slow)
	w.reply("ann", "move Lounge")
	digests := w.digest().onlyTo("bob", "cat", "host").
		asks("bob", "turn").says("bob", "Please answer by", "Send: move Dining Room").neverSays("bob", "moved to the Lounge").
		asks("cat", "nothing").says("cat", "Miss Scarlet (Ann) moved to the Lounge").
		says("host", "Case "+w.id+", turn 2: waiting for seat 2 (bob@example.org)", "To nobody@example.org")
	if letter := digests.last("cat"); letter.Header.Get("X-Casefile-Digest") != "yes" || letter.Game() != w.id {
		t.Errorf("wrong headers: %v", letter.Header)
	}
	w.digest().onlyTo()
	w.wait(3 * time.Hour)
	w.digest().onlyTo()
	w.wait(21 * time.Hour)
	w.digest().onlyTo("bob")
	w.reply("bob", "end").neverSays("cat", "moved to the Lounge")
}

func TestTheHostsDigestSaysWhoIsLate(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.wait(day)
	w.digest().says("host", "(ann@example.org). They are late.")
	w.reply("host", "pause")
	w.expectState(game.StatePaused)
}

func TestAHostGetsNoDigestWithNothingInIt(t *testing.T) {
	w := mansion(t, "ann, bob, cat", slow)
	w.digest().onlyTo("ann")
	w.reply("host", "pause")
	w.wait(day)
	w.digest().says("host", "turn 1: paused")
}

func TestNoGamesMeansNoDigest(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", w.solution())
	w.digest().onlyTo()
}

func TestAReplyToADigestReachesTheOnlyGameThatWaits(t *testing.T) {
	w := mansion(t, "bob, cat, ann", slow)
	w.reply("bob", "move Lounge")
	quiet := w.id
	w.start(game.Mansion, "ann, dev, eve", slow)
	digest := w.digest().says("ann", "Case "+quiet, "Case "+w.id).last("ann")
	w.send(digest.Reply("say hello")).onlyTo("ann").says("ann", "cannot tell which game", quiet, w.id)
	w.send(digest.Reply("move Lounge")).asks("dev", "turn")
	w.reply("dev", "end")
	w.reply("eve", "end")
	w.unchanged(func() bag { return w.send(digest.Reply("end")) }).says("ann", "earlier letter")
}

func TestAReplyToADigestThatCouldMeanTwoGamesIsAskedWhich(t *testing.T) {
	w := mansion(t, "ann, bob, cat", slow)
	first := w.id
	w.start(game.Mansion, "ann, dev, eve", slow)
	digest := w.digest().onlyTo("ann").last("ann")
	w.send(digest.Reply(first+": end\n"+w.id+": move Lounge")).onlyTo("ann").says("ann", "cannot tell which game")
	w.send(digest.Reply("move Lounge")).onlyTo("ann").says("ann", first, w.id)
	w.reply("ann", w.id+"\nmove Lounge").onlyTo("ann", "dev")
	w.send(digest.Reply("case "+first+": end")).onlyTo("ann", "bob")

	forged := digest.Reply(first + " status")
	forged.From = "thief@else.example"
	w.unchanged(func() bag { return w.send(forged) }).onlyTo("ann").says("ann", "thief@else.example", "allow")
}

func TestADigestLeavesSendingToARunningDaemon(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	stop := w.serve()
	defer stop()
	must(t, w.SendDigests(t.Context()))
	w.next()
	stop()
	w.run().onlyTo()
}

func TestAReplyThatNamesAGameOutsideTheDigestIsPlayedNowhere(t *testing.T) {
	w := mansion(t, "bob, ann, cat", slow)
	quiet := w.id
	w.start(game.Mansion, "ann bob, dev, eve", slow)
	digest := w.digest().neverSays("ann", quiet).last("ann")
	for _, words := range []string{quiet + "\nend", "case " + quiet + "\nteam We hold the Rope"} {
		w.unchanged(func() bag { return w.send(digest.Reply(words)) }).onlyTo("ann").says("ann", "cannot tell which game")
	}
}

func TestAHostsReplyToADigestCannotReachALaterGame(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.wait(day)
	digest := w.digest().last("host")
	w.reply("ann", w.solution())
	w.start(game.Mansion, "ann, bob, cat")
	w.unchanged(func() bag { return w.send(digest.Reply("abort")) }).onlyTo("host").says("host", "the game is over")
}
