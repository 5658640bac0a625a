package acceptance_test

import (
	"strings"
	"syscall"
	"testing"
)

func (in *installation) awaitServing() {
	in.t.Helper()
	in.until("the daemon is serving", func() bool { return strings.Contains(in.daemonLog(), "msg=serving") })
}

func TestARunningDaemonSendsWhatACommandQueues(t *testing.T) {
	in := install(t, tlsIdling)
	players := in.readers("Ann", "Bob", "Cat")
	in.serve()
	in.awaitServing()
	id := in.newGame(players)
	for _, p := range players {
		p.await("the briefing", about(id), saying("You hold: "))
	}
	in.casefile("game", "announce", id, "Tea is at four.")
	for _, p := range players {
		p.await("the announcement", saying(`The host announces: "Tea is at four."`))
	}
}

func TestServeOnceReadsAnswersAndExits(t *testing.T) {
	in := install(t, startTLSIdling)
	players := in.readers("Ann", "Bob", "Cat")
	in.newGame(players)
	in.casefile("serve", "--once")
	players[0].reply(players[0].await("her turn", isQuestion), "move Lounge")
	in.until("the reply is in the daemon's mailbox", func() bool {
		mails, err := in.rig.Mailbox(in.address("clue"))
		must(t, err)
		return len(mails) == 1
	})
	in.casefile("serve", "--once")
	players[1].await("his turn", isQuestion, saying("Miss Scarlet (Ann) moved to the Lounge"))
}

func TestDigestPrintsNothingAndMailsOnceANight(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*installation){
		"with a daemon":    (*installation).serve,
		"without a daemon": func(in *installation) { in.casefile("serve", "--once") },
	} {
		t.Run(name, func(t *testing.T) {
			in := install(t, tlsIdling)
			players := in.readers("Ann", "Bob", "Cat")
			in.newGame(players)
			start(in)
			in.expectEveryLetterToArrive()
			for range 2 {
				if got := in.try("digest"); got != (outcome{}) {
					t.Errorf("digest: %+v, want silence and success", got)
				}
			}
			in.expectEveryLetterToArrive()
			// Only Ann is awaited, and the others have no news.
			for p, want := range map[*person]int{in.host: 0, players[0]: 1, players[1]: 0, players[2]: 0} {
				if got := len(p.find(withHeader("X-Casefile-Digest", "yes"))); got != want {
					t.Errorf("%s got %d digests, want %d", p.name, got, want)
				}
			}
		})
	}
}

func TestABounceAndARefusalReachTheHostAndHoldUpNobody(t *testing.T) {
	in := install(t, startTLSIdling)
	cat := in.person("Cat")
	id := in.newGame([]*person{cat}, "--player", "gone@example.org", "--player", "nobody@example.org")
	in.serve()
	cat.await("the briefing", about(id))
	for address, why := range map[string]string{"gone@example.org": "mailbox is gone", "nobody@example.org": "no such user"} {
		alert := in.host.await("an alert about "+address, about(id), saying("- To "+address+": "))
		expectPhrases(t, "the alert", alert.Text, why)
	}
}

func TestSIGTERMExitsZeroAndLosesNothing(t *testing.T) {
	in := install(t, tlsPolling)
	tables := in.talkativeGames(1)
	for stops := 0; !allFinished(tables); stops++ {
		in.serve()
		in.awaitLetters(1+stops%12, tables)
		if code := in.signal(syscall.SIGTERM); code != 0 {
			t.Fatalf("the daemon exited with code %d:\n%s", code, in.daemonLog())
		}
	}
	in.serve()
	in.expectNothingLostOrRepeated(tables)
}
