package letter

import (
	"cmp"
	"math"
	"slices"

	"casefile/game"
	"casefile/internal/bot/deduce"
	"casefile/internal/catalog"
	"casefile/internal/order"
	"casefile/internal/table"
)

// AsksTooMuch reports whether the reader has asked for a notebook that works out more than the game allows.
func (p *page) AsksTooMuch() bool {
	levels := []string{table.FactsNotebook, table.DeduceNotebook, table.OddsNotebook}
	return slices.Index(levels, p.Answer.NotebookLevel()) > slices.Index(levels, p.Case.Notebook)
}

// level is how much the notebook works out: what the reader has asked for, if the game allows that.
func (p *page) level() string {
	if p.AsksTooMuch() {
		return p.Case.Notebook
	}
	return cmp.Or(p.Answer.NotebookLevel(), p.Case.Notebook)
}

// notebook is what the reader knows, at that level.
func (p *page) notebook() *deduce.Notebook {
	if p.notes == nil {
		if p.level() == table.FactsNotebook {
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

// Solution is the case file, if the reader's notebook leaves only one and they can still use it.
func (p *page) Solution() *game.Trio {
	if p.Case == nil || p.View.Seat == 0 || p.View.Over || p.Me.Out || p.Me.Control == game.Bot || p.Case.Plan.Has(order.Accuse) {
		return nil
	}
	var cards game.Trio
	for _, kind := range game.Kinds() {
		open := p.open(kind)
		if len(open) != 1 {
			return nil
		}
		cards[kind] = open[0]
	}
	return &cards
}

// Accusation names the Solution, now or as a plan. It is nil if neither can be sent.
func (p *page) Accusation() order.List {
	accusation := game.Order{Verb: game.Accuse, Cards: *p.Solution()}
	if (p.Asks() == game.ForTurn || p.Case.Live) && p.View.Check(accusation) == nil {
		return order.FromPlay(accusation)
	} else if p.Asks() == "" && p.NextMover() != nil {
		return order.FromPlay(accusation).Planned(true)
	}
	return nil
}

// kindOfCard is the cards of one kind.
type kindOfCard struct {
	Heading catalog.Words
	All     []game.Card
	// Open is those that could still be in the case file, with their odds if the notebook gives any.
	Open catalog.List
}

// Kinds sorts the cards by kind.
func (p *page) Kinds() (kinds []kindOfCard) {
	for _, kind := range game.Kinds() {
		kinds = append(kinds, kindOfCard{p.heading(kind), p.box.Cards(kind), catalog.ListOf(catalog.Commas, p.open(kind), func(card game.Card) catalog.Words {
			if odds := p.odds(card); odds != "" {
				return p.T("word.aside", "what", card, "note", odds)
			}
			return p.Words(card)
		})})
	}
	return kinds
}

func (p *page) heading(kind game.Kind) catalog.Words {
	return p.wording.catalog.Form(p.Kind(int(kind)), "heading")
}

// odds words the chance that an open card is in the case file, if the game gives odds. It never rounds a doubt away.
func (p *page) odds(card game.Card) catalog.Words {
	if p.level() != table.OddsNotebook {
		return ""
	}
	if p.chance == nil {
		p.chance = deduce.Odds(p.View)
	}
	switch percent := int(math.Round(100 * p.chance[card])); {
	case p.notebook().InCaseFile(card) == deduce.Yes:
		return p.T("odds.percent", "count", 100)
	case percent < 1:
		return p.T("odds.tiny")
	case percent > 99:
		return p.T("odds.huge")
	default:
		return p.T("odds.percent", "count", percent)
	}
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
