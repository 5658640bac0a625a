package scenario_test

import (
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/table"
)

// startNamed returns the id of a new game, in which it is ann's turn.
func (w *world) startNamed(name string) string {
	w.t.Helper()
	w.start(game.Mansion, "ann, bob, cat", terms(func(terms *table.Terms) { terms.Name = name }))
	return w.id
}

// hostsDigest pauses a further game, since a host's digest comes only when one is held up.
func (w *world) hostsDigest() bag {
	w.t.Helper()
	latest := w.id
	w.start(game.Mansion, "dev, eve, fay")
	w.do(order.Order{Verb: order.Pause})
	w.id = latest
	return w.digest()
}

func TestLettersCallAGameByItsName(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	called := `"Sunday Sleuths" (` + w.startNamed("Sunday Sleuths") + ")"
	w.mail.says("host", called)
	w.hostsDigest().says("ann", called+" is waiting").says("host", called+", turn 1")
}

func TestAReplyToADigestNamesItsGame(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	short, long := w.startNamed("Sunday"), w.startNamed("Sunday Sleuths")
	w.startNamed("Library")
	digests := w.hostsDigest()
	w.id = long
	w.send(digests.last("ann").Reply("sunday sleuths: move Lounge"))
	w.expectAt(1, "Lounge")

	w.send(digests.last("host").Reply("pause Library")).proposes("host", "pause")
	w.id = short
	w.unchanged(func() bag { return w.send(digests.last("ann").Reply("move toward Library")) }).says("ann", "Sunday", "Library")

	w.startNamed("Later")
	w.send(digests.last("ann").Reply("Later: move Lounge")).onlyTo("ann")
	if w.id = short; w.truth().Position(1) == "Lounge" {
		t.Error("an order for a game that the digest did not cover was played in another")
	}
}

func TestANameMeansTheOneRunningGameThatHasIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	first, second := w.startNamed("Sunday"), w.startNamed("Sunday")
	digest := w.hostsDigest().last("host")
	w.unchanged(func() bag { return w.send(digest.Reply("Sunday: pause")) }).onlyTo("host").says("host", first, second)
	w.do(order.Order{Verb: order.Abort})
	w.id = first
	w.send(digest.Reply("Sunday: announce Good evening"))
	w.reply("ann", "log").says("ann", "Good evening")
}
