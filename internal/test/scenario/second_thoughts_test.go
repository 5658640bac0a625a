package scenario_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/digest"
	"casefile/internal/league"
	"casefile/internal/league/roster"
	"casefile/internal/order"
	"casefile/internal/table"
	"casefile/mailer"
)

// These are about mail that comes by a side door: to a digest, from another address, out of order, or across a restore.

// inTwoGames gives Ann two games, and her digest of both. The world's game is the first, Sunday Sleuths.
func inTwoGames(t *testing.T, first, second string, changes ...func(*table.Plan)) (*world, scripted.Letter) {
	t.Helper()
	called := func(name string) func(*table.Plan) { return func(p *table.Plan) { p.Terms.Name = name } }
	w := mansion(t, first, append(changes, slow, called("Sunday Sleuths"))...)
	id := w.id
	w.reply("cat", "say Hello")
	w.wait(time.Minute)
	w.start(game.Mansion, second, append(changes, slow, called("Office Party"))...)
	w.reply("eve", "say Hello")
	w.wait(13 * time.Hour)
	w.id = id
	return w, w.digest().last("ann")
}

func withHeader(reply scripted.Reply, field, value string) scripted.Reply {
	reply.Extra += field + ": " + value + "\r\n"
	return reply
}

func (w *world) expectBobOut(want bool) {
	const seat = 2
	w.t.Helper()
	if got := w.truth().Player(seat).Out; got != want {
		w.t.Fatalf("seat %d is out: %t", seat, got)
	}
}

func TestAYesConfirmsAPersonsOwnOrderToADigestOfSeveralGames(t *testing.T) {
	for words, done := range map[string]func(*world) bool{
		"Could you please stop these mails?":  func(w *world) bool { return w.person("ann").HasStopped },
		"away 3 days\nGoing to see my sister": func(w *world) bool { return w.truth().Player(1).Control == game.StandIn },
		"call me Annie\nblah blah":            func(w *world) bool { return w.person("ann").Chosen == "Annie" },
	} {
		for answer, want := range map[string]bool{"yes": true, "no": false} {
			t.Run(words+" "+answer, func(t *testing.T) {
				w, nightly := inTwoGames(t, "ann, bob, cat", "dev, ann, eve")
				w.send(nightly.Reply(words)).asks("ann", "confirm")
				if w.reply("ann", answer).last("ann"); done(w) != want {
					t.Errorf("carried out: %t", !want)
				}
			})
		}
	}
}

func TestStopToADigestStopsSomebodyWhoIsNoLongerInItsGames(t *testing.T) {
	w := mansion(t, "ann, bob, cat", slow)
	nightly := w.digest().last("ann")
	w.do(order.Order{Verb: order.Replace, Seat: 1, Text: "eve@example.org"})
	w.send(nightly.Reply("Hello?")).onlyTo()
	if w.send(nightly.Reply("stop")).onlyTo("ann"); !w.person("ann").HasStopped {
		t.Error("Ann has not stopped")
	}
}

func TestAGamesNameInEverydayWordsAnswersWhichGame(t *testing.T) {
	for name, c := range map[string]struct {
		answers []string
		moves   bool
	}{
		"signed":          {[]string{"Sunday Sleuths\n\nAnn"}, true},
		"polite":          {[]string{"Sunday Sleuths please"}, true},
		"in a sentence":   {[]string{"The Sunday Sleuths one", "yes"}, true},
		"at the next try": {[]string{"the first one", "Sunday Sleuths", "yes"}, true},
		"with a doubt":    {[]string{"Sunday Sleuths, but let me ask Grandpa"}, false},
		"taken back":      {[]string{"Sunday Sleuths\nNever mind, forget it"}, false},
		"new orders":      {[]string{"Sunday Sleuths\nstatus"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			w, nightly := inTwoGames(t, "ann, bob, cat", "ann, dev, eve")
			w.send(nightly.Reply("move Lounge")).onlyTo("ann")
			for _, words := range c.answers {
				w.expectTurn(1)
				w.reply("ann", words).last("ann")
			}
			if w.expectTurn(map[bool]game.Seat{false: 1, true: 2}[c.moves]); c.moves {
				w.expectAt(1, "Lounge")
			}
		})
	}
}

func TestNamingTheGameDoesNotVouchForAMailThatFailedDMARC(t *testing.T) {
	w, nightly := inTwoGames(t, "ann, bob, cat", "ann, dev, eve")
	w.send(withHeader(nightly.Reply("move Lounge"), "Authentication-Results", "mx.example.org; dmarc=fail header.from=example.org"))
	w.unchanged(func() bag { return w.reply("ann", "Sunday Sleuths") }).asks("ann", "confirm")
}

func TestATeamMateInOneGameIsAnOutsiderToADigestOfTwo(t *testing.T) {
	w, nightly := inTwoGames(t, "ann amy, bob, cat", "amy, ann, eve")
	w.send(withHeader(nightly.Reply("Sunday Sleuths\nstatus"), "Cc", "amy@example.org")).says("ann", "amy@example.org")
	w.unchanged(func() bag { return w.send(nightly.Reply("move Lounge")) })
}

func TestSecondThoughtsByAnyDoorSuspendAPlannedAccusation(t *testing.T) {
	for name, c := range map[string]struct {
		write  func(*world) bag
		stands bool
	}{
		"a fresh mail in another spelling": {write: func(w *world) bag { return w.send(fresh("bob", "undo")) }},
		"a reply from work":                {write: func(w *world) bag { return w.replyAs("bob@work.example", "bob+clue", "undo") }},
		"a stranger's mail":                {func(w *world) bag { return w.send(fresh("bob@work.example", "undo")) }, true},
	} {
		t.Run(name, func(t *testing.T) {
			w := mansion(t, "ann, bob+clue, cat", brisk)
			w.reply("bob+clue", w.blunder())
			c.write(w).noneFor("bob").noneFor("bob@work.example")
			if w.reply("ann", "end"); !c.stands {
				w.expectBobOut(false)
				w.mail.asks("bob+clue", "confirm")
				w.reply("bob+clue", "yes")
			}
			w.expectBobOut(true)
		})
	}
}

func TestAnUndoThatFitsTwoGamesSuspendsAPlannedAccusation(t *testing.T) {
	w, nightly := inTwoGames(t, "bob, ann, cat", "dev, ann, eve", brisk)
	w.send(w.mail.letters["ann"][0].Reply(w.blunder()))
	w.expectPlan(2, w.blunder())
	w.send(nightly.Reply("undo"))
	w.reply("bob", "end")
	w.expectBobOut(false)
}

func TestAnAccusationThatALaterMailHasOvertakenIsAskedAbout(t *testing.T) {
	for name, later := range map[string]func(*world) scripted.Reply{
		"with no token": func(*world) scripted.Reply { return fresh("bob", "undo") },
		"in chat":       func(w *world) scripted.Reply { return w.mail.last("bob").Reply("No! Ignore my last mail") },
		"a team-mate's": func(w *world) scripted.Reply { return w.mail.last("bea").Reply("Wait, Bob!") },
	} {
		t.Run(name, func(t *testing.T) {
			w := mansion(t, "ann, bob bea, cat", brisk)
			delayed := withHeader(w.mail.last("bob").Reply(w.blunder()), "Date", w.now.Format(time.RFC1123Z))
			w.wait(10 * time.Minute)
			w.send(later(w))
			asked := w.send(delayed).asks("bob", "confirm").last("bob")
			w.reply("ann", "end")
			w.expectBobOut(false)
			w.send(asked.Reply("yes"))
			w.expectBobOut(true)
		})
	}
}

func TestWhoeverWroteBackByAnyLetterIsNotLeftOutOfARematchInSilence(t *testing.T) {
	w := mansion(t, "ann, bob, cat, dev")
	w.reply("ann", w.solution())
	recap := w.mail.last("bob")
	w.reply("ann", "rematch")
	w.send(recap.Reply("What fun, I'd love another go"))
	w.send(fresh("cat", "Lovely idea, see you there"))
	w.reply("ann", "start").proposes("ann", "start").says("ann", "Bob", "Cat")
	w.reply("ann", "yes").onlyTo("ann", "bob", "cat", "host")
}

func TestAStarterMayAnswerAboutTheirPauseInOtherWords(t *testing.T) {
	for _, answers := range [][]string{{"pause"}, {"Still on holiday", "no"}} {
		t.Run(answers[0], func(t *testing.T) {
			w := lobbyWorld(t)
			w.startByMail()
			w.reply("ann", "pause")
			w.wait(7 * day)
			for _, words := range answers {
				w.mail.asks("ann", "confirm")
				w.reply("ann", words).onlyTo("ann")
			}
			for range 2 {
				w.wait(7*day).onlyTo("ann").asks("ann", "confirm")
			}
		})
	}
}

func TestARestoreCarriesOutNoStopThatWasTakenBack(t *testing.T) {
	for _, words := range []string{"no", "move Lounge"} {
		for name, mishap := range map[string]func(string) error{"readable": intact, "lost": os.Remove} {
			t.Run(words+" "+name, func(t *testing.T) {
				w := mansion(t, "ann, bob, cat")
				backup := w.backUp()
				w.reply("ann", "maybe the lounge I guess")
				w.reply("ann", "stop").proposes("ann", "stop")
				w.reply("ann", words)
				w.restore(backup, mishap)
				w.run().asks("ann", "turn")
				w.expectControl(1, game.Person)
			})
		}
	}
}

func TestARestoreBringsNoRetiredTokenBack(t *testing.T) {
	for name, c := range map[string]struct {
		mishap func(string) error
		moved  bool
	}{"lost": {os.Remove, false}, "mail moved": {intact, true}} {
		t.Run(name, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat")
			backup, turn := w.backUp(), w.mail.last("ann")
			if w.send(withHeader(turn.Reply("say Hello"), "Cc", "bob@example.org")); c.moved {
				w.inbox = nil
			}
			w.restore(backup, c.mishap)
			w.run()
			w.unchanged(func() bag { return w.send(turn.Reply("move Lounge")) })
			w.reply("ann", "move Lounge")
			w.expectAt(1, "Lounge")
		})
	}
}

func TestAClockThatRanAYearSlowCutsNoWaitShort(t *testing.T) {
	w := mansion(t, "ann, bob, cat", slow)
	w.reply("bob", "away 10d")
	right, due, back := w.now, w.record().Clock.Due, w.person("bob").AwayUntil
	w.now = right.AddDate(-1, 0, 0)
	w.run()
	w.wait(5 * time.Minute)
	w.now = right.Add(5 * time.Minute)
	w.run().onlyTo()
	if got, gotBack := w.record().Clock.Due, w.person("bob").AwayUntil; !got.Equal(due) || !gotBack.Equal(back) {
		t.Errorf("the turn is due at %v and Bob at %v, want %v and %v", got, gotBack, due, back)
	}
	w.expectControl(2, game.StandIn)
	w.wait(10 * day)
	w.expectControl(2, game.Person)
}

func TestDowntimeLongAfterAFastClockMovesNoDeadline(t *testing.T) {
	w := mansion(t, "ann, bob, cat", slow)
	w.wait(2 * time.Hour)
	w.wait(-time.Hour)
	w.reply("ann", "end")
	due := w.record().Clock.Due
	for range 3 {
		w.wait(30 * time.Minute)
	}
	if w.wait(day); !w.record().Clock.Due.Equal(due) {
		t.Errorf("the turn is due at %v, and was at %v", w.record().Clock.Due, due)
	}
}

// followedBy is a league whose game is under way, with so many subscribers.
func followedBy(tb testing.TB, subscribers int) *world {
	w := newWorld(tb)
	plan := league.Plan{Name: "Lagoon", Games: planFor(tb, game.Showcase, ""), FillTime: day, Keeper: addresses("kim")[0], Manager: addresses("max")[0]}
	plan.Games.Terms.TurnTime = 3000 * day
	for i, captain := range captains {
		plan.Roster.Teams = append(plan.Roster.Teams, roster.Team{Number: game.Seat(i + 1), Name: "Team " + captain, Members: addresses(captain)})
	}
	for i := range subscribers {
		plan.Roster.Subscribers = append(plan.Roster.Subscribers, mailer.Address{Email: address(fmt.Sprint("sub", i))})
	}
	orPanic(w.NewLeague(tb.Context(), plan))
	w.run()
	w.reply("kim", "invite by 3d")
	w.accept(captains...)
	return w
}

func TestEachOfManySubscribersGetsTheNewsOnce(t *testing.T) {
	t.Parallel()
	const subscribers = 45
	w := followedBy(t, subscribers)
	w.reply("ann", "say Xylophone")
	night := w.digest()
	w.wait(day)
	next := w.digest()
	for i := range subscribers {
		name := fmt.Sprint("sub", i)
		if next.noneFor(name); len(night.says(name, "Xylophone").letters[name]) != 1 {
			t.Errorf("%s got several digests", name)
		}
	}
}

// BenchmarkDigests reports how many times as long a night takes with ten times the subscribers.
func BenchmarkDigests(b *testing.B) {
	worlds, spent := []*world{followedBy(b, 200), followedBy(b, 2000)}, [2]time.Duration{}
	for night := range b.N {
		for i, w := range worlds {
			w.reply("ann", fmt.Sprint("say Night ", night))
			w.wait(day)
			began := time.Now()
			must(b, digest.Queue(b.Context(), w.Runner))
			spent[i] += time.Since(began)
			w.run().last("sub199")
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(spent[0].Seconds()/float64(b.N), "s/200")
	b.ReportMetric(spent[1].Seconds()/float64(b.N), "s/2000")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
}
