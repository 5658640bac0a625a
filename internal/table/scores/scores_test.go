package scores

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"casefile/mailer"
)

// The values are the worked examples in the README of openskill.py, another implementation of the method.
func TestTheRatingMatchesPublishedValues(t *testing.T) {
	for _, c := range []struct {
		ranks []int
		want  [][2]float64 // mean and standard deviation
	}{
		{[]int{4, 1, 3, 2}, [][2]float64{{20.96265504062538, 8.083731307186588}, {27.795084971874736, 8.263160757613477},
			{24.68943500312503, 8.083731307186588}, {26.552824984374855, 8.179213704945203}}},
		{[]int{2, 4, 2, 1}, [][2]float64{{24.68943500312503, 8.179213704945203}, {22.826045021875203, 8.179213704945203},
			{24.68943500312503, 8.179213704945203}, {27.795084971874736, 8.263160757613477}}},
	} {
		var sides []side
		for _, rank := range c.ranks {
			sides = append(sides, side{newcomer(), rank})
		}
		for i, want := range c.want {
			if got := rated(sides, i); math.Abs(got.mean-want[0]) > 1e-9 || math.Abs(math.Sqrt(got.variance)-want[1]) > 1e-9 {
				t.Errorf("ranks %v, side %d: %v ± %v, want %v", c.ranks, i, got.mean, math.Sqrt(got.variance), want)
			}
		}
	}
}

// result reads seats such as "ann amy*, bob, ". A star marks the winner, and two a bot that won for them.
func result(text string) (r Result) {
	for names := range strings.SplitSeq(text, ",") {
		seat := Seat{Won: strings.Contains(names, "*"), ByBot: strings.Contains(names, "**")}
		for name := range strings.FieldsSeq(strings.TrimRight(names, "*")) {
			seat.People = append(seat.People, mailer.Address{Email: name + "@example.org"})
		}
		r = append(r, seat)
	}
	return r
}

func summary(lines []Line) string {
	var parts []string
	for _, l := range lines {
		parts = append(parts, fmt.Sprintf("%s %d/%d %d", l.Name, l.Won, l.Played, l.Rating))
	}
	return strings.Join(parts, ", ")
}

func TestWhoCounts(t *testing.T) {
	// Of four newcomers the winner gains 60 × 2.795, as published, and the others share the loss.
	for text, want := range map[string]string{
		"ann*, bob, cat, dev": "ann 1/1 1668, bob 0/1 1444, cat 0/1 1444, dev 0/1 1444",
		"ann amy*, bob, , ":   "amy 1/1 1668, ann 1/1 1668, bob 0/1 1444",
		"ann, bob, , *":       "ann 0/1 1444, bob 0/1 1444",
		"ann**, bob, cat":     "ann 0/1 1444, bob 0/1 1444, cat 0/1 1444",
		"ann, bob, cat":       "ann 0/1 1500, bob 0/1 1500, cat 0/1 1500",
	} {
		if got := summary(Tally([]Result{result(text)})); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestAWinOverStrongerPlayersIsWorthMore(t *testing.T) {
	history := slices.Repeat([]Result{result("ann*, bob, cat")}, 5)
	lines := Tally(append(history, result("dev*, ann, "), result("eve*, bob, ")))
	rating := func(name string) int {
		return lines[slices.IndexFunc(lines, func(l Line) bool { return l.Name == name })].Rating
	}
	if rating("dev") <= rating("eve") {
		t.Error(summary(lines))
	}
}

func TestAPersonSeesOnlyThoseTheyPlayedWithByTheNamesTheyKnew(t *testing.T) {
	shared, elsewhere := result("ann*, bob, cat"), result("bob*, dev, ")
	shared[2].People[0].Name, elsewhere[0].People[0].Name = "cat@example.org", "Bunny"
	var got []string
	for _, l := range Around("ann@example.org", []Result{shared, elsewhere}) {
		got = append(got, fmt.Sprint(l.Name, l.Played))
	}
	if want := []string{"ann1", "bob2", "cat1"}; !slices.Equal(got, want) {
		t.Errorf("Ann sees %v, want %v", got, want)
	}
}
