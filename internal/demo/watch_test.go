package demo_test

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo"
	"casefile/internal/table"
	"casefile/mailer"
)

func newDemo(t *testing.T, variant game.Variant, pace string, out io.Writer) demo.Demo {
	t.Helper()
	box, err := game.StandardBox(variant)
	if err != nil {
		t.Fatal(err)
	}
	return demo.Demo{Box: box, Brisk: pace == table.Brisk, Seed: "teatime", Keep: t.TempDir(), Out: out, Now: time.Now, Log: slog.New(slog.DiscardHandler)}
}

// watch returns the lines that a demo prints, and the folder of its mail.
func watch(t *testing.T, variant game.Variant, pace string) (lines []string, kept string) {
	t.Helper()
	var out strings.Builder
	d := newDemo(t, variant, pace, &out)
	if err := d.Watch(t.Context()); err != nil {
		t.Fatalf("%v, after:\n%s", err, &out)
	}
	return strings.Split(strings.TrimSpace(out.String()), "\n"), d.Keep
}

func thread(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.HasPrefix(line, "Turn ") })
}

func keptMail(t *testing.T, folder, pattern string) []mailer.Incoming {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(folder, pattern))
	if err != nil {
		t.Fatal(err)
	}
	var mails []mailer.Incoming
	for _, name := range names {
		raw, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		mail, err := mailer.Read(raw)
		if err != nil || mail.Plain == "" {
			t.Fatalf("%s has the text %q: %v", name, mail.Plain, err)
		}
		mails = append(mails, mail)
	}
	return mails
}

func TestScriptedPlayersReachAWinner(t *testing.T) {
	for _, c := range []struct {
		variant game.Variant
		pace    string
	}{{game.Mansion, table.Classic}, {game.Showcase, table.Classic}, {game.Mansion, table.Brisk}, {game.Showcase, table.Brisk}} {
		t.Run(string(c.variant)+"/"+c.pace, func(t *testing.T) {
			t.Parallel()
			lines, kept := watch(t, c.variant, c.pace)
			planned := slices.ContainsFunc(keptMail(t, kept, "*-from-*.eml"), func(m mailer.Incoming) bool { return strings.Contains(m.Plain, "== Your next move ==") })
			if planned != (c.pace == table.Brisk) {
				t.Errorf("plans were sent: %t", planned)
			}
			turns := thread(lines)
			for i, line := range turns {
				if !strings.HasPrefix(line, fmt.Sprintf("Turn %d: ", i+1)) {
					t.Fatalf("line %d of the thread is %q", i+1, line)
				}
			}
			if last := lines[len(lines)-1]; !strings.HasPrefix(last, "Winner: ") || !strings.HasSuffix(last, fmt.Sprintf("on turn %d.", len(turns))) {
				t.Errorf("after %d turns, the last line is %q", len(turns), last)
			}
			if tally, saved := lines[len(lines)-2], len(keptMail(t, kept, "*.eml")); !strings.Contains(tally, fmt.Sprintf(" %d mails", saved)) {
				t.Errorf("%d mails were saved, but it said %q", saved, tally)
			}
			if again, _ := watch(t, c.variant, c.pace); !slices.Equal(thread(again), turns) {
				t.Errorf("one seed gave two threads:\n%q\n%q", turns, thread(again))
			}
		})
	}
}
