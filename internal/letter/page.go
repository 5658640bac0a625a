package letter

import (
	"slices"

	"casefile/game"
	"casefile/internal/proof"
)

// page is what the templates are given. Its exported fields and methods, in
// this file and its neighbours, are their vocabulary.
type page struct {
	Notice
	View   *game.View
	Me     game.Player
	writer *Writer
}

func newPage(w *Writer, notice Notice) *page {
	view := notice.Case.View
	return &page{Notice: notice, View: view, Me: view.Player(view.Seat), writer: w}
}

// Asks is what the game awaits from the reader.
func (p *page) Asks() game.Question { return p.View.Asked() }

// Briefing reports whether this is the reader's first letter of the game.
func (p *page) Briefing() bool { return p.Case.Seen == 0 }

// Audit reports whether this is a host's letter with secrets in it (C13).
func (p *page) Audit() bool {
	return p.View.Seat == 0 && slices.ContainsFunc(p.told(), func(e game.Entry) bool {
		_, finished := e.Fact.(game.Finished)
		return e.Private || finished
	})
}

// told is the part of the log that this letter tells.
func (p *page) told() []game.Entry {
	if p.Answer.Log {
		return p.View.Log
	}
	return p.View.Log[p.Case.Seen:]
}

func facts[F game.Fact](entries []game.Entry) []F {
	var found []F
	for _, entry := range entries {
		if fact, ok := entry.Fact.(F); ok {
			found = append(found, fact)
		}
	}
	return found
}

func (p *page) shownToMe(entries []game.Entry) []game.Shown {
	return slices.DeleteFunc(facts[game.Shown](entries), func(s game.Shown) bool { return s.To != p.View.Seat })
}

// NewEvidence is the cards shown to the reader since their last letter.
func (p *page) NewEvidence() []game.Shown { return p.shownToMe(p.View.Log[p.Case.Seen:]) }

// Evidence is every card shown to the reader, once each.
func (p *page) Evidence() []game.Shown {
	var once []game.Shown
	for _, shown := range p.shownToMe(p.View.Log) {
		if !slices.Contains(once, shown) {
			once = append(once, shown)
		}
	}
	return once
}

// Withheld is the passes to flag for the host (C9).
func (p *page) Withheld() []game.Withheld { return facts[game.Withheld](p.View.Log[p.Case.Seen:]) }

// Proof is the lines that `casefile verify` reads.
func (p *page) Proof() proof.Proof { return proof.Of(p.View) }

// Unplayed is the characters that have no seat.
func (p *page) Unplayed() []game.Card {
	return slices.DeleteFunc(p.View.Box.Cards(game.Suspect), func(c game.Card) bool { return p.View.SeatOf(c) != 0 })
}

// kindOfCard is the cards of one kind.
type kindOfCard struct {
	Plural            string
	All, Held, Unseen []game.Card
}

// Kinds sorts the cards by kind and by what the reader has seen.
func (p *page) Kinds() ([]kindOfCard, error) {
	var kinds []kindOfCard
	for _, kind := range game.Kinds() {
		k := kindOfCard{Plural: "Suspects", All: p.View.Box.Cards(kind), Unseen: p.unseen(kind)}
		k.Held = slices.DeleteFunc(slices.Clone(k.All), func(c game.Card) bool { return !slices.Contains(p.Me.Hand, c) })
		if kind != game.Suspect {
			var err error
			if k.Plural, err = p.Part([...]string{game.Weapon: "weapons", game.Room: "rooms"}[kind]); err != nil {
				return nil, err
			}
		}
		kinds = append(kinds, k)
	}
	return kinds, nil
}

func (p *page) unseen(kind game.Kind) []game.Card {
	shown := p.shownToMe(p.View.Log)
	return slices.DeleteFunc(p.View.Box.Cards(kind), func(card game.Card) bool {
		return slices.Contains(p.Me.Hand, card) || slices.ContainsFunc(shown, func(s game.Shown) bool { return s.Card == card })
	})
}

// Part renders the variant's own version of a template, such as "mansion/turn".
func (p *page) Part(name string) (string, error) {
	return p.writer.render(string(p.View.Box.Theme().Variant)+"/"+name, p)
}

// Reason is the sentence for the answer's refusal.
func (p *page) Reason() (string, error) {
	return p.writer.sentence("reason/"+string(p.Answer.Refusal.Reason), struct {
		*page
		R *game.Refusal
	}{p, p.Answer.Refusal})
}
