package letter

import (
	"cmp"
	"math"
	"slices"

	"casefile/game"
	"casefile/internal/bot/deduce"
	"casefile/internal/table"
)

// notebook is what the reader knows, at the game's level.
func (p *page) notebook() *deduce.Notebook {
	if p.notes == nil {
		if p.Case.Notebook == table.FactsNotebook {
			p.notes = deduce.Facts(p.View)
		} else {
			p.notes = deduce.All(p.View)
		}
	}
	return p.notes
}

func (p *page) cardsWhere(cards []game.Card, fits func(game.Card) bool) []game.Card {
	return slices.DeleteFunc(cards, func(card game.Card) bool { return !fits(card) })
}

// open lists the cards of a kind that could still be in the case file.
func (p *page) open(kind game.Kind) []game.Card {
	return p.cardsWhere(p.View.Box.Cards(kind), func(card game.Card) bool { return p.notebook().InCaseFile(card) != deduce.No })
}

// kindOfCard is the cards of one kind.
type kindOfCard struct {
	Kind      game.Kind
	Plural    string
	All, Held []game.Card
}

// Kinds sorts the cards by kind.
func (p *page) Kinds() ([]kindOfCard, error) {
	var kinds []kindOfCard
	for _, kind := range game.Kinds() {
		plural, err := p.Part([...]string{"suspects", "weapons", "rooms"}[kind])
		if err != nil {
			return nil, err
		}
		held := p.cardsWhere(p.View.Box.Cards(kind), func(card game.Card) bool { return slices.Contains(p.Me.Hand, card) })
		kinds = append(kinds, kindOfCard{Kind: kind, Plural: plural, All: p.View.Box.Cards(kind), Held: held})
	}
	return kinds, nil
}

type candidate struct {
	Card game.Card
	Odds string // "" unless the notebook gives odds
}

// Candidates is, by kind, the cards that could still be in the case file.
func (p *page) Candidates() (kinds [3][]candidate, err error) {
	for _, kind := range game.Kinds() {
		for _, card := range p.open(kind) {
			odds, oddsErr := p.odds(card)
			kinds[kind], err = append(kinds[kind], candidate{card, odds}), cmp.Or(err, oddsErr)
		}
	}
	return kinds, err
}

// odds words the chance that an open card is in the case file, if the game gives odds.
func (p *page) odds(card game.Card) (string, error) {
	if p.Case.Notebook != table.OddsNotebook {
		return "", nil
	}
	if p.chance == nil {
		p.chance = deduce.Odds(p.View)
	}
	return p.wording.phrase("phrase/odds", oddsFacts{int(math.Round(100 * p.chance[card])), p.notebook().InCaseFile(card) == deduce.Yes})
}

type oddsFacts struct {
	Percent int
	Certain bool
}

type rival struct {
	Seat game.Seat
	// Lacks holds only cards whose place is still unknown.
	Holds, Lacks []game.Card
}

// Rivals is what the notebook knows of each other hand.
func (p *page) Rivals() []rival {
	notes := p.notebook()
	placed := func(card game.Card) bool {
		return notes.InCaseFile(card) == deduce.Yes ||
			slices.ContainsFunc(p.View.Players, func(q game.Player) bool { return notes.Holds(q.Seat, card) == deduce.Yes })
	}
	var rivals []rival
	for _, player := range p.View.Players {
		r := rival{Seat: player.Seat,
			Holds: p.cardsWhere(p.View.Box.Deck(), func(c game.Card) bool { return notes.Holds(player.Seat, c) == deduce.Yes }),
			Lacks: p.cardsWhere(p.View.Box.Deck(), func(c game.Card) bool { return notes.Holds(player.Seat, c) == deduce.No && !placed(c) })}
		if player.Seat != p.View.Seat && len(r.Holds)+len(r.Lacks) > 0 {
			rivals = append(rivals, r)
		}
	}
	return rivals
}
