package acceptance_test

import (
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"casefile/internal/test/server"
)

// ordeal is the size of a crash test.
type ordeal struct {
	games   int // at once
	kills   int // at least
	outages int // of each server
}

func TestGamesSurviveKillsAndOutages(t *testing.T) {
	size := ordeal{games: 3, kills: 25, outages: 1}
	if os.Getenv("CASEFILE_LONG") == "1" {
		size = ordeal{games: 20, kills: 200, outages: 4}
	}
	in := install(t, tlsPolling)
	dice := rand.New(rand.NewPCG(1, 2))

	var tables, planners []table
	var kills, outages int
	killsBetweenOutages := size.kills / (2*size.outages + 1)
	in.serve()
	for kills < size.kills || !allFinished(tables) {
		if allFinished(tables) {
			tables, planners = append(tables, in.talkativeGames(size.games)...), append(planners, in.plannersGame())
		}
		// Most kills wait for letters, so they fall amid the work on any machine. The rest hit the start.
		if letters := dice.IntN(8); letters > 0 {
			in.awaitLetters(letters, tables)
		}
		time.Sleep(time.Duration(dice.Int64N(int64(40 * time.Millisecond))))
		if kills++; kills%killsBetweenOutages == 0 && outages < 2*size.outages {
			in.killDuringOutage([]*server.Server{in.rig.IMAP, in.rig.SMTP}[outages%2], dice)
			outages++
		} else {
			in.kill()
			in.serve()
		}
	}
	for _, game := range planners {
		in.expectPlansPlayedOnce(game)
	}
	in.expectNothingLostOrRepeated(tables)

	var replies, doubles int
	for _, p := range in.people {
		replies, doubles = replies+len(p.sent), doubles+len(p.doubles)
	}
	t.Logf("%d games, %d kills, %d outages of each server: %d replies, %d letters, and %d identical doubles",
		len(tables)+len(planners), kills, outages/2, replies, in.letters, doubles)
}

// killDuringOutage takes a server from under one daemon, kills that one, and
// has the next find the server's return by itself. The players write on meanwhile.
func (in *installation) killDuringOutage(failing *server.Server, dice *rand.Rand) {
	in.t.Helper()
	playOn := func() {
		end := time.Now().Add(time.Duration(dice.Int64N(int64(time.Second))))
		in.until("the outage has gone on", func() bool { return time.Now().After(end) })
	}
	failing.Stop()
	playOn()
	in.kill()
	in.serve()
	in.awaitServing()
	playOn()
	failing.Start()
	in.awaitAnswers()
}
