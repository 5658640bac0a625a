package main

import (
	"strings"
	"testing"
)

func TestLeagueRosterListsItsChangesAndADryRunSavesNone(t *testing.T) {
	sh := foundLagoon(t, "--manager", "max@example.org")
	sh.reply("max", "drop Foxes")
	exported := sh.call("league", "show", "lagoon", "--csv").prints(`2,"'=SUM(1,2)",Ann,ann@example.org,Doctor Jade,player,`)
	sh.call("league", "roster", "lagoon", scratchFile(t, "now.csv", exported)).prints("The roster is unchanged.")

	old := scratchFile(t, "old.csv", strings.ReplaceAll(lagoonRoster, "sue@", "tom@"))
	const list = "by mail:\n  Foxes is no longer dropped.\nChanges:\n  tom@example.org becomes a subscriber.\n  sue@example.org is no longer a subscriber."
	sh.call("league", "roster", "lagoon", old, "--dry-run", "--keeper", "kim@example.org").prints(list, "nothing was saved")
	if mail, now := sh.serveOnce(), sh.call("league", "show", "lagoon", "--csv").prints(); len(mail) != 0 || now != exported {
		t.Errorf("a dry run sent %q and left\n%s", mail, now)
	}
	sh.call("league", "roster", "lagoon", old).prints(list)
	sh.mails("tom", "subscriber")
}

func TestAnAddressThatIsLeftOutGetsAWarning(t *testing.T) {
	sh, file := newHostShell(t), scratchFile(t, "roster.csv", "Team,Player,Email,Notes\nOwls,Ann,ann@example.org,or zed@example.org\n")
	for _, args := range [][]string{{"league", "new", "bay", "--roster", file}, {"league", "roster", "bay", file}} {
		if got := sh.call(args...); got.code != 0 || !hasEvery(got.stderr, []string{"warning", "line 2", "zed@example.org"}) {
			t.Errorf("got %+v", got)
		}
	}
}
