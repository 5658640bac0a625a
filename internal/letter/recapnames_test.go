package letter_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"casefile/internal/letter"
)

func TestTheChartNamesThePlayersThatItCanSpell(t *testing.T) {
	t.Parallel()
	contents := write(dragOn(10)[1]).contents
	chart := func(settings letter.Settings) []byte {
		return must(newWriter(settings).WriteContents(contents, noon)).Pictures[0].PNG
	}
	nameless := chart(override(t, "en/mine.toml", "word.aside = '{what}'"))
	if bytes.Equal(chart(letter.Settings{}), nameless) {
		t.Error("the chart names no player")
	}
	for i := range contents.Case.Teams {
		contents.Case.Teams[i].Members = []string{"Ann", "李明"}
	}
	if !bytes.Equal(chart(letter.Settings{}), nameless) {
		t.Error("the chart has part of a name that it cannot spell")
	}
}

func TestASeatThatWasSureIsToldIfItHadNoTurnToAccuse(t *testing.T) {
	t.Parallel()
	const noTurn = "But the game ended before its next turn."
	notices := dragOn(200)
	s := write(notices[len(notices)-1])
	story, view := s.contents.Case.Recap, s.contents.Case.View
	trail := story.Trail(view.Seat)
	if story.Trail(view.Winner).LastTurn != story.Turns || !strings.Contains(s.Text, "had all the clues") || strings.Contains(s.Text, noTurn) {
		t.Fatalf("a seat that had its turns reads\n%s", s.Text)
	}
	trail.Steps = slices.Clone(trail.Steps)
	trail.Steps[len(trail.Steps)-1].Turn = story.Turns
	if text := rewrite(s.contents).Text; !strings.Contains(text, noTurn) {
		t.Errorf("a seat that was sure only on the winner's turn reads\n%s", text)
	}
}

func TestTheNotebooksKeyNamesThePlayers(t *testing.T) {
	s := find(t, func(s sent) bool {
		return isLaterTurn(s) && s.contents.Case.View.Player(2).Character == "Colonel Mustard" && s.contents.Case.View.Seat != 2
	})
	if text := show(s.HTML).text; !strings.Contains(strings.ReplaceAll(text, "\u00a0", " "), "Mu is Colonel Mustard (bob)") {
		t.Errorf("the letter is\n%s", text)
	}
}
