// Package proof writes the lines of a result mail that let a player check the
// deal, and checks them. Their wording is a format, so a host cannot change it.
package proof

import (
	"fmt"
	"strings"

	"casefile/game"
	"casefile/internal/catalog"
)

// labels words the start of each line, in one language.
type labels struct{ *catalog.Catalog }

func (l labels) of(name string) string { return string(l.Say("proof."+name, nil)) }

func (l labels) hand(number int) string {
	return string(l.Say("proof.hand", catalog.Facts{"number": catalog.Number(number)}))
}

func (l labels) teamsHand(team, character catalog.Words, dealt int) string {
	return string(l.Say("proof.teams-hand", catalog.Facts{"team": team, "character": character, "place": catalog.Words(l.of(fmt.Sprint("dealt-", dealt)))}))
}

func (l labels) pile(kind game.Kind) string { return l.of(fmt.Sprint("pile-", int(kind)+1)) }

// names is some of a box's cards, as the language calls them.
func (l labels) names(box *game.Box, cards ...game.Card) (names []game.Card) {
	theme := box.Theme()
	for _, card := range cards {
		names = append(names, game.Card(l.Word(l.Noun(&theme, string(card), ""))))
	}
	return names
}

// Proof is the lines of a finished game, in groups that a letter can place.
type Proof struct {
	CaseFile string
	Hands    []string // in turn order
	Method   []string // the seed, its hash, the piles and any rolls
}

// Of writes the proof of a finished game, in a language.
func Of(v *game.View, language string) Proof {
	l := labels{catalog.BuiltIn(language)}
	line := func(label string, cards []game.Card) string {
		return label + ": " + join(l.names(v.Box, cards...), ", ")
	}
	seed, _ := v.Seed.MarshalText()
	p := Proof{
		CaseFile: line(l.of("case-file"), v.CaseFile[:]),
		Method:   []string{l.of("seed") + ": " + string(seed), l.of("seeds-hash") + ": " + v.SeedHash},
	}
	byTeam := false // or a hand's number would be taken for its team's
	for i, player := range v.Players {
		byTeam = byTeam || int(player.Seat) != i+1 && !v.Box.Traits().OrderByCharacter
	}
	for i, player := range v.Players {
		character := catalog.Words(l.names(v.Box, player.Character)[0])
		label := fmt.Sprintf("%s (%s)", l.hand(i+1), character)
		if byTeam {
			label = l.teamsHand(l.Word(catalog.Number(player.Seat)), character, i+1)
		}
		p.Hands = append(p.Hands, line(label, player.Hand))
	}
	for _, kind := range game.Kinds() {
		p.Method = append(p.Method, line(l.pile(kind), v.Box.Cards(kind)))
	}
	var rolls []string
	for _, entry := range v.Log {
		if rolled, ok := entry.Fact.(game.Rolled); ok {
			rolls = append(rolls, roll(entry.Turn, rolled.Dice))
		}
	}
	if rolls != nil {
		p.Method = append(p.Method, l.of("rolls")+": "+strings.Join(rolls, ", "))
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
