// Package proof writes the lines of a result mail that let a player check the
// deal, and checks them. Their wording is a format, so it is not a template.
package proof

import (
	"fmt"
	"strings"

	"casefile/game"
)

// The label that each line starts with.
const (
	caseFileLabel = "Case file"
	handLabel     = "Hand %d"
	seedLabel     = "Seed"
	hashLabel     = "Seed's hash"
	rollsLabel    = "Rolls by turn"
)

func deckLabel(kind game.Kind) string {
	return [...]string{"First pile", "Second pile", "Third pile"}[kind]
}

// Proof is the lines of a finished game, in groups that a letter can place.
type Proof struct {
	CaseFile string
	Hands    []string // in turn order
	Method   []string // the seed, its hash, the piles and any rolls
}

// Of writes the proof of a finished game.
func Of(v *game.View) Proof {
	seed, _ := v.Seed.MarshalText()
	p := Proof{
		CaseFile: caseFileLabel + ": " + join(v.CaseFile[:], ", "),
		Method:   []string{seedLabel + ": " + string(seed), hashLabel + ": " + v.SeedHash},
	}
	byTeam := false // or a hand's number would be taken for its team's
	for i, player := range v.Players {
		byTeam = byTeam || int(player.Seat) != i+1 && !v.Box.Traits().OrderByCharacter
	}
	for i, player := range v.Players {
		label := fmt.Sprintf(handLabel+" (%s)", i+1, player.Character)
		if byTeam {
			label = fmt.Sprintf("Team %d (%s, dealt %s)", player.Seat, player.Character, [...]string{"1st", "2nd", "3rd", "4th", "5th", "6th"}[i])
		}
		p.Hands = append(p.Hands, label+": "+join(player.Hand, ", "))
	}
	for _, kind := range game.Kinds() {
		p.Method = append(p.Method, deckLabel(kind)+": "+join(v.Box.Cards(kind), ", "))
	}
	var rolls []string
	for _, entry := range v.Log {
		if rolled, ok := entry.Fact.(game.Rolled); ok {
			rolls = append(rolls, roll(entry.Turn, rolled.Dice))
		}
	}
	if rolls != nil {
		p.Method = append(p.Method, rollsLabel+": "+strings.Join(rolls, ", "))
	}
	return p
}

func roll(turn int, dice []int) string { return fmt.Sprintf("%d=%s", turn, join(dice, "+")) }

func join[T game.Card | int](items []T, separator string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = fmt.Sprint(item)
	}
	return strings.Join(texts, separator)
}
