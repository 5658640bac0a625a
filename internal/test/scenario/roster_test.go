package scenario_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"casefile/internal/league"
	"casefile/internal/league/roster"
)

// exported is the league's roster as CSV, with text replaced in it.
func (w *world) exported(pairs ...string) string {
	w.t.Helper()
	var text strings.Builder
	must(w.t, w.league().Roster().WriteCSV(&text))
	return strings.NewReplacer(pairs...).Replace(text.String())
}

// load returns the changes that a roster makes, with "!" before each that undoes work done by mail.
func (w *world) load(text string) (lines []string, err error) {
	w.t.Helper()
	path := filepath.Join(w.t.TempDir(), "roster.csv")
	must(w.t, os.WriteFile(path, []byte(text), 0o600))
	people, err := roster.Read(path, w.league().Box.Theme())
	must(w.t, err)
	err = w.ChangeLeague(w.t.Context(), "lagoon", func(l *league.League) error {
		changes, err := l.LoadRoster(people)
		for _, c := range changes {
			lines = append(lines, map[bool]string{true: "!"}[c.Undoes]+strings.ReplaceAll(c.Text, "@example.org", ""))
		}
		return err
	})
	return lines, err
}

func (w *world) loads(text string, want ...string) bag {
	w.t.Helper()
	if got, err := w.load(text); err != nil || !slices.Equal(got, want) {
		w.t.Fatalf("got %v and\n%s\nwant\n%s", err, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	return w.run()
}

func (w *world) reloadsUnchanged() {
	w.t.Helper()
	before, err := json.Marshal(w.league().Teams)
	must(w.t, err)
	w.loads(w.exported()).onlyTo()
	if after, _ := json.Marshal(w.league().Teams); string(after) != string(before) {
		w.t.Errorf("the teams were\n%s\nand are\n%s", before, after)
	}
}

func (w *world) expectStandings(want string) {
	w.t.Helper()
	var got []string
	for _, s := range w.league().Record {
		got = append(got, fmt.Sprintf("%s %d/%d", s.Team, s.Won, s.Played))
	}
	if strings.Join(got, ", ") != want {
		w.t.Errorf("the record is %q, want %s", got, want)
	}
}

func TestARosterSaysWhatItUndoesOfADrop(t *testing.T) {
	for _, released := range []bool{false, true} {
		t.Run(fmt.Sprint("released=", released), func(t *testing.T) {
			w := lagoon(t, 6)
			old := w.exported()
			w.reply("kim", "invite by 1d")
			w.reply("dev", "no")
			w.accept("ann", "bob", "cat", "eve", "fay", "wes")
			w.reply("ann", w.solution())
			w.reply("max", "drop Newts")
			w.reloadsUnchanged()
			w.loads(old, "!Newts is no longer dropped.")
			w.reply("max", "drop Newts")
			w.reply("kim", "invite by 1d")
			w.reply("kim", "cancel")
			w.reloadsUnchanged()
			if released { // of which only the record tells who has left
				must(t, w.ChangeLeague(t.Context(), "lagoon", func(l *league.League) error {
					l.Listed, l.Record = nil, append(l.Record, league.Standing{Team: "Newts", Played: 1})
					return nil
				}))
			}
			w.loads(old, "!Newts comes back to place 4, with dev.", "!Otters moves from place 4 to the waiting list.",
				"Otters plays any character, and not Doctor Jade.")
			w.loads(old)
		})
	}
}

func TestARosterSaysWhatItUndoesOfAddSubscribeAndRemove(t *testing.T) {
	w := lagoon(t, 3)
	old := w.exported("cat@", "kat@")
	w.reply("max", "add Foxes yan@example.org\nadd Stoats una@example.org\nremove amy@example.org\nremove sue@example.org\n"+
		"subscribe tom@example.org\nsubscribe bob@example.org")
	w.reloadsUnchanged()
	w.loads(old, "!amy joins Owls.", "!yan leaves Foxes.", "kat joins Hares.", "cat leaves Hares.",
		"!Stoats leaves the waiting list, with una.", "!sue becomes a subscriber.", "!tom is no longer a subscriber.")
	w.loads(strings.ReplaceAll(old, "kat@", "cat@"), "cat joins Hares.", "kat leaves Hares.")
}

func TestARenamedTeamKeepsItsRecord(t *testing.T) {
	w := lagoon(t, 3)
	w.quickGame("ann", "bob", "cat")
	w.loads(w.exported("Owls", "Foxes", "Foxes", "Owls"),
		"Owls is renamed Foxes, and keeps its record.", "Foxes is renamed Owls, and keeps its record.")
	w.expectStandings("Foxes 1/1, Owls 0/1, Hares 0/1")

	w.loads(w.exported("Foxes", "The Foxes")+"1,,,ada@example.org\n", "Foxes is renamed The Foxes, and keeps its record.", "ada joins The Foxes.")
	w.loads(w.exported("Hares", "Stoats", "cat@", "una@", "Owls", "Hares"), "Owls is renamed Hares, and keeps its record.",
		"Stoats is new in place 3, with una.", "Hares leaves place 3, with cat.", "The record of an earlier Hares stays apart, as Hares (earlier).")
	w.expectStandings("The Foxes 1/1, Hares 0/1, Hares (earlier) 0/1")
	var past []string
	for _, seat := range w.record().Seats {
		past = append(past, seat.Team)
	}
	if want := []string{"The Foxes", "Hares", "Hares (earlier)"}; !slices.Equal(past, want) || w.league().Past[0].Team != want[0] {
		t.Errorf("the past game has %q, and was won by %q", past, w.league().Past[0].Team)
	}
}

func TestForgetErasesATeamRenamedAfterAPersonAndWhereTheyWereListed(t *testing.T) {
	w := lagoon(t, 3)
	w.quickGame("ann", "bob", "cat")
	w.loads(w.exported("Foxes", "Bob"), "Foxes is renamed Bob, and keeps its record.")
	w.reply("max", "remove bob@example.org")
	listed := len(w.league().Listed)
	_, err := w.Store.Forget(t.Context(), address("bob"))
	must(t, err)
	w.expectStandings("Owls 1/1, somebody 0/1, Hares 0/1")
	if got := len(w.league().Listed); got != listed-1 {
		t.Errorf("%d of %d addresses are still listed", got, listed)
	}
}

func TestARosterLoadsDuringAnInvitation(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 1d")
	w.reply("fay", "no")
	w.accept("ann", "bob", "wes")
	w.reloadsUnchanged()
	w.loads(w.exported("1,Owls", "2,Owls", "2,Foxes", "1,Foxes", "Hares", "Stoats", "cat@", "una@", "dev@", "dan@", "Moles", "Mice", "fay@", "fig@"),
		"Foxes moves from place 2 to place 1.", "Owls moves from place 1 to place 2.", "Stoats is new in place 3, with una.",
		"dan joins Newts.", "dev leaves Newts.", "Mice is new in place 6, with fig.", "Hares leaves place 3, with cat.", "Moles leaves place 6, with fay.",
		"Stoats is invited to game 1.", "Mice sits game 1 out, as Otters has taken place 6.").
		onlyTo("una", "dan", "cat", "dev").asks("una", "rsvp").asks("dan", "rsvp").says("cat", "no longer in game 1 with Hares")
	w.accept("una", "dan", "eve")
	w.expectSeats("1 Foxes Coral, 2 Owls Azure, 3 Stoats Saffron, 4 Newts Jade, 5 Wrens Onyx, 6 Otters Russet")
}

func TestOnlyTheSeatsOfARunningGameAreLocked(t *testing.T) {
	w := lagoon(t, 4)
	w.reply("kim", "invite by 1d")
	w.accept("ann", "bob", "wes")
	w.reply("kim", "start")
	w.reloadsUnchanged()
	for _, edit := range [][]string{{"Owls", "Larks"}, {"amy@", "ada@"}, {"2,Foxes", "6,Foxes"}, {"Otters", "Larks", "wes@", "una@"}} {
		if _, err := w.load(w.exported(edit...)); err == nil || !strings.Contains(err.Error(), "which is playing game "+w.id) {
			t.Errorf("%s: got %v", edit, err)
		}
	}
	w.loads(w.exported("Hares", "Stoats", "sue@", "tom@"),
		"Hares is renamed Stoats, and keeps its record.", "tom becomes a subscriber.", "sue is no longer a subscriber.").onlyTo("tom")
	w.reply("ann", w.solution()).says("wes", "Otters").says("tom", "Owls")
	w.expectStandings("Owls 1/1, Foxes 0/1, Otters 0/1")
}

func TestATeamNamedAfterAPersonFollowsTheirNameAndOutlivesThem(t *testing.T) {
	for _, mate := range []string{"", ", Zebedee <zeb@example.org>"} {
		t.Run(mate, func(t *testing.T) {
			w := lagoon(t, 3, func(plan *league.Plan) { plan.Roster.Waiting = nil })
			w.reply("max", "add waiting list Yolanda <yol@example.org>"+mate)
			w.reply("kim", "invite by 1d")
			w.accept("ann", "bob", "yol")
			w.reply("kim", "start")
			w.league()
			w.reply("yol", "call me Yoyo")
			w.reply("ann", w.solution()).neverSays("max", "Yolanda")
			w.expectStandings("Owls 1/1, Foxes 0/1, Yoyo 0/1")
			w.reply("max", "remove yol@example.org")
			_, err := w.Store.Forget(t.Context(), address("yol"))
			must(t, err)
			heir := map[bool]string{true: "somebody", false: "Zebedee"}[mate == ""]
			w.expectStandings("Owls 1/1, Foxes 0/1, " + heir + " 0/1")
			if got := w.record().Seat(4).Team; got != heir {
				t.Errorf("the past game has %q", got)
			}
		})
	}
}

func TestForgetTakesAnybodyOutOfAClosedLeague(t *testing.T) {
	w := lagoon(t, 3)
	w.quickGame("ann", "bob", "cat")
	must(t, w.ChangeLeague(t.Context(), "lagoon", (*league.League).Close))
	w.run()
	for _, person := range []string{"kim", "max", "bob"} {
		forgotten, err := w.Store.Forget(t.Context(), address(person))
		must(t, err)
		file, err := os.ReadFile(w.config.Database)
		if must(t, err); forgotten.Leagues != nil || strings.Contains(string(file), address(person)) {
			t.Errorf("%s is still in the database: %+v", person, forgotten)
		}
	}
	w.reply("ann", "standings").onlyTo("ann").says("ann", "won by Owls")
}
