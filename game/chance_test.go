package game

import (
	"strings"
	"testing"
)

// The expected values are the output of the Python program in docs/results.md.
func TestWorkedExampleOfFairness(t *testing.T) {
	seed := SeedFromText("example")
	text, err := seed.MarshalText()
	must(t, err)
	equal(t, "seed", string(text), "50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c")

	tb := dealt(t, Showcase, 3, Setup{Seed: seed, Rules: Rules{Dice: 2}})
	v := tb.AuditView()
	equal(t, "hash", v.SeedHash, "f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737")
	equal(t, "case file", v.CaseFile, Trio{"Ranger Russet", "Crown", "Italy"})
	for i, hand := range []string{
		"American Adventure, China, Admiral Azure, Chef Saffron, Mexico, Hourglass, Germany",
		"Maestro Onyx, United Kingdom, Morocco, Mask, Canada, Lantern, Doctor Jade",
		"Scroll, Japan, France, Norway, Compass, Baroness Coral",
	} {
		equal(t, "hand", v.Players[i].Hand, v.Box.sorted(cardsIn(v.Box, hand)))
	}
	for i, dice := range [][]int{{2, 4}, {4, 1}, {1, 2}, {1, 5}, {4, 4}, {2, 1}, {3, 3}, {4, 6}} {
		equal(t, "two dice", seed.Roll(i+1, 2), dice)
		equal(t, "one die", seed.Roll(i+1, 1), dice[:1])
	}
	tb.plays(1, "end")
	tb.plays(2, "enter Outpost")
	saw(t, tb.PublicView(), Rolled{2, []int{4, 1}})
}

func TestSeedIsReadFromHex(t *testing.T) {
	var seed Seed
	must(t, seed.UnmarshalText([]byte("ff"+strings.Repeat("00", 31))))
	equal(t, "seed", seed, Seed{0xff})
	for _, bad := range []string{"", "ff", strings.Repeat("zz", 32), strings.Repeat("00", 33)} {
		failsWith(t, seed.UnmarshalText([]byte(bad)), "64 hexadecimal digits")
	}
}

func TestWhimsDifferBySeatAndTurnAndFromTheSeed(t *testing.T) {
	seed := SeedFromText("example")
	tb := dealt(t, Mansion, 3, Setup{Seed: seed})
	distinct := map[Seed]bool{seed: true, tb.Whim(1): true, tb.Whim(2): true}
	tb.plays(1, "end")
	distinct[tb.Whim(1)] = true
	equal(t, "distinct seeds", len(distinct), 4)
}
