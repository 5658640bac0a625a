package acceptance_test

import (
	"context"
	"math/rand/v2"
	"os"
	"os/exec"
	"testing"
	"time"

	"casefile/internal/test/mailrig"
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
	rig := startOwnRig(t)
	t.Parallel()
	in := installOn(t, rig.Rig, tlsPolling)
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
			in.killDuringOutage(rig, []string{"imap", "smtp"}[outages%2], dice)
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
func (in *installation) killDuringOutage(rig ownRig, server string, dice *rand.Rand) {
	in.t.Helper()
	playOn := func() {
		end := time.Now().Add(time.Duration(dice.Int64N(int64(time.Second))))
		in.until("the outage has gone on", func() bool { return time.Now().After(end) })
	}
	rig.do("stop", server)
	playOn()
	in.kill()
	in.serve()
	in.awaitServing()
	playOn()
	rig.do("start", server)
	in.awaitAnswers()
}

// ownRig is servers that no other test uses, so they can be stopped.
type ownRig struct {
	mailrig.Rig
	t           *testing.T
	script, dir string
}

func startOwnRig(t *testing.T) ownRig {
	t.Helper()
	rig := ownRig{t: t, script: os.Getenv("CASEFILE_MAILRIG_SCRIPT")}
	if rig.script == "" {
		skipUnlessRequired(t, "CASEFILE_REQUIRE_MAILRIG", "CASEFILE_MAILRIG_SCRIPT names no script to start Dovecot and Postfix")
	}
	var err error
	rig.dir, err = os.MkdirTemp("", "rig") // t.TempDir is too long a path, and closed to the servers' users
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(rig.dir) })
	must(t, os.Chmod(rig.dir, 0o755))
	rig.do("up")
	t.Cleanup(func() { rig.do("down") })
	// No other test runs before this one turns parallel, so none sees the change.
	defer os.Setenv("CASEFILE_MAILRIG", os.Getenv("CASEFILE_MAILRIG"))
	must(t, os.Setenv("CASEFILE_MAILRIG", rig.dir))
	rig.Rig = mailrig.FromEnv(t)
	return rig
}

func (r ownRig) do(action string, server ...string) {
	r.t.Helper()
	// Not the test's context, which has ended by the time that the rig is taken down.
	script := exec.CommandContext(context.Background(), r.script, append([]string{action, r.dir}, server...)...)
	if out, err := script.CombinedOutput(); err != nil {
		r.t.Fatalf("%s: %v\n%s", script, err, out)
	}
}
