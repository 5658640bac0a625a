package proof_test

import (
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/letter/proof"
)

// example is the worked example of docs/results.md, whose values come from its Python program.
const example = `Case file: Ranger Russet, Crown, Italy
Hand 1 (Admiral Azure): Admiral Azure, Chef Saffron, Hourglass, Mexico, China, Germany, American Adventure
Hand 2 (Baroness Coral): Doctor Jade, Maestro Onyx, Lantern, Mask, Morocco, United Kingdom, Canada
Hand 3 (Chef Saffron): Baroness Coral, Compass, Scroll, Norway, Japan, France
Seed: ` + exampleSeed + `
Seed's hash: ` + exampleHash + `
First pile: Admiral Azure, Baroness Coral, Chef Saffron, Doctor Jade, Maestro Onyx, Ranger Russet
Second pile: Compass, Crown, Hourglass, Lantern, Mask, Scroll
Third pile: Mexico, Norway, China, Germany, Italy, American Adventure, Japan, Morocco, France, United Kingdom, Canada
Rolls by turn: 1=2+4, 3=1+2`

const (
	exampleSeed = "50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c"
	exampleHash = "f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func standardTheme(t *testing.T, variant game.Variant) game.Theme {
	t.Helper()
	theme, err := game.StandardTheme(variant)
	must(t, err)
	return theme
}

func deal(t *testing.T, theme game.Theme, seats int, setup game.Setup) *game.Game {
	t.Helper()
	box, err := game.NewBox(theme)
	must(t, err)
	for i, character := range box.Cards(game.Suspect)[:seats] {
		setup.Entrants = append(setup.Entrants, game.Entrant{Seat: game.Seat(i + 1), Character: character})
	}
	setup.Seed = game.SeedFromText("example")
	g, err := game.New(box, setup)
	must(t, err)
	return g
}

// finish ends a game and returns the lines of its proof.
func finish(t *testing.T, g *game.Game) string {
	t.Helper()
	must(t, g.Abort())
	p := proof.Of(g.PublicView().Untyped(), "en")
	return strings.Join(slices.Concat([]string{p.CaseFile}, p.Hands, p.Method), "\n")
}

func accepts(t *testing.T, text string, want proof.Verified) {
	t.Helper()
	want.SeedHash = exampleHash
	if got, err := proof.Verify(text); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v, from:\n%s", got, err, want, text)
	}
}

func rejects(t *testing.T, text, words string) {
	t.Helper()
	if _, err := proof.Verify(text); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want one saying %q, from:\n%s", err, words, text)
	}
}

func TestProofOfTheWorkedExample(t *testing.T) {
	g := deal(t, standardTheme(t, game.Showcase), 3, game.Setup{Rules: game.Rules{Dice: 2}})
	enter := []game.Order{{Verb: game.Enter, Place: "Outpost"}}
	for seat, orders := range [][]game.Order{enter, nil, enter} {
		if refusal := g.Play(game.Seat(seat+1), orders...); refusal != nil {
			t.Fatal(refusal)
		}
		g.TimeOut()
	}
	if got := finish(t, g); got != example {
		t.Errorf("got:\n%s\nwant:\n%s", got, example)
	}
}

func TestVerifyAcceptsRealProofs(t *testing.T) {
	for _, variant := range []game.Variant{game.Mansion, game.Showcase} {
		for seats := game.MinSeats; seats <= game.MaxSeats; seats++ {
			accepts(t, finish(t, deal(t, standardTheme(t, variant), seats, game.Setup{Honors: 2})), proof.Verified{Hands: seats})
		}
	}
	theme := standardTheme(t, game.Mansion)
	theme.Suspects[0].Full = "Señora Roja (retired)"
	accepts(t, finish(t, deal(t, theme, 3, game.Setup{})), proof.Verified{Hands: 3, Themed: true})
}

func TestVerifyReadsListedAndForwardedLines(t *testing.T) {
	for _, newline := range []string{"\n", "\r\n", "\n- ", " \r\n> > - "} {
		accepts(t, strings.ReplaceAll("Dear Ann,\n"+example+"\nThank you.", "\n", newline), proof.Verified{Hands: 3, Rolls: 2})
	}
}

func TestVerifyRejectsAnyChangedCard(t *testing.T) {
	box, err := game.StandardBox(game.Showcase)
	must(t, err)
	deck := box.Deck()
	for _, line := range strings.Split(example, "\n") {
		label, list, _ := strings.Cut(line, ": ")
		for i, card := range deck {
			if other := deck[(i+1)%len(deck)]; strings.Contains(list, string(card)) {
				changed := strings.Replace(list, string(card), string(other), 1)
				rejects(t, strings.Replace(example, line, label+": "+changed, 1), "")
			}
		}
	}
}

func TestVerifyRejectsAnyMissingLineButTheRolls(t *testing.T) {
	lines := strings.Split(example, "\n")
	for i := range len(lines) - 1 {
		rejects(t, strings.Join(slices.Delete(slices.Clone(lines), i, i+1), "\n"), "")
	}
	rejects(t, "", "not a whole result mail")
}

func TestVerifySaysWhatDiffers(t *testing.T) {
	other := game.SeedFromText("another")
	otherHex, err := other.MarshalText()
	must(t, err)
	for _, c := range []struct {
		words   string
		changes []string
	}{
		{"Case file: the seed gives Ranger Russet, Crown, Italy", []string{"Crown, Italy", "Crown, Japan", "Norway, Japan", "Norway, Italy"}},
		{"Hand 1: the seed gives", []string{"Hand 1", "Hand 2", "Hand 2", "Hand 1"}},
		{"Hand 3: the seed gives", []string{"Japan, France", "Japan"}},
		{"Hand 4: the seed gives", []string{"Seed: ", "Hand 4 (Doctor Jade): Mask\nSeed: "}},
		{"gives the roll 3=1+2, but the mail says 3=1+6", []string{"3=1+2", "3=1+6"}},
		{"gives the roll 2=4+1", []string{"3=1+2", "2=1+2"}},
		{"is not a turn and its roll", []string{"3=1+2", "soon"}},
		{"the seed's hash is", []string{exampleSeed, string(otherHex)}},
		{"the seed's hash is", []string{exampleHash, other.Hash()}},
		{"the seed gives", []string{exampleSeed, string(otherHex), exampleHash, other.Hash()}},
		{"64 hexadecimal digits", []string{exampleSeed, "50d8"}},
		{"two \"Case file\" lines", []string{"Seed: ", "Case file: Doctor Jade, Mask, Japan\nSeed: "}},
		{"a card twice", []string{"Compass, Crown", "Compass, Compass"}},
		// Swapping two names throughout gives a deal that fits the seed.
		{"not in the showcase variant's order", []string{"Crown", "Mask", "Mask", "Crown"}},
	} {
		rejects(t, strings.NewReplacer(c.changes...).Replace(example), c.words)
	}
}
