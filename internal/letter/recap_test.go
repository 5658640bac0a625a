package letter_test

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/letter/proof"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/table"
)

// dragOn plays a showcase game in which nobody accuses until the given turn, and returns its last notices.
func dragOn(turns int) []notice.Notice {
	plan := planOf(game.Showcase, "long", 3)
	plan.Rules.Refutation = game.AutoAnswer
	c, _ := start("k7m2pq", plan)
	play := c.record.Play
	for play.Waiting().Turn < turns {
		seat := play.Waiting().Seat
		if refusal := play.Play(seat, bot.Turn(play.View(seat), bot.Notepad, play.Whim(seat), false)...); refusal != nil {
			panic(refusal.Reason)
		}
	}
	return c.step(func(t *table.Table) {
		receive(t, play.Waiting().Seat, order.Order{Verb: order.Accuse, Cards: play.AuditView().CaseFile})
	})
}

func TestALongGamesRecapIsMadeOnceAndKeepsToTheLimits(t *testing.T) {
	t.Parallel()
	notices := dragOn(1500)
	first := write(notices[0])
	story := first.contents.Case.Recap
	if len(notices) != 4 || len(story.Inquiries) < 500 {
		t.Fatalf("%d letters, of %d suggestions", len(notices), len(story.Inquiries))
	}
	for _, n := range notices {
		s := write(n)
		if s.contents.Case.Recap != story || len(s.Pictures) != 1 || !bytes.Equal(s.Pictures[0].PNG, first.Pictures[0].PNG) {
			t.Fatalf("%s has a recap or a chart of its own", s.To.Email)
		}
		if len(s.Text) > 45_000 || len(s.HTML) > 70_000 || len(must(s.Render())) > 1_600_000 {
			t.Errorf("%s gets %d bytes of text and %d of HTML", s.To.Email, len(s.Text), len(s.HTML))
		}
		_, listed, _ := strings.Cut(s.Text, "== Every suggestion ==")
		listed, _, _ = strings.Cut(listed, "\n== ")
		file := s.Attachments[0]
		if told := strings.Count(string(file.Data)+listed, " suggested "); told != len(story.Inquiries) || !strings.Contains(listed, file.Name) {
			t.Errorf("%s and the body tell %d suggestions of %d", file.Name, told, len(story.Inquiries))
		}
		for _, text := range []string{s.Text, show(s.HTML).text} {
			if _, err := proof.Verify(text); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestTheRecapLeadsWithTheCrimeAndEndsWithTheProof(t *testing.T) {
	t.Parallel()
	s := write(dragOn(30)[1])
	must(png.Decode(bytes.NewReader(s.Pictures[0].PNG)))
	sections := strings.Split(s.Text, "\n== ")
	if culprit := s.contents.Case.View.CaseFile[game.Suspect]; !strings.Contains(sections[1], "It was "+string(culprit)+" with ") ||
		!strings.Contains(sections[len(sections)-1], "Seed's hash") || strings.Contains(s.Text, "solutions") || strings.Contains(s.Text, " clue:") {
		t.Errorf("the letter is\n%s", s.Text)
	}
}
