package letter

import (
	"slices"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/bot/deduce"
	"casefile/internal/catalog"
	"casefile/internal/letter/draw"
	"casefile/internal/letter/proof"
	"casefile/internal/table"
)

// page is what the shapes are given. Its exported fields and methods, in
// this file and its neighbours, are their vocabulary.
type page struct {
	contents
	speaker
	View *game.View
	Me   game.Player
	now  time.Time
	room *newsRoom

	// These are worked out on first use.
	ways   []game.Option
	notes  *deduce.Notebook
	chance map[game.Card]float64
	ahead  *page
	asides *page
	parts  map[string]*page // by case

	// later is the entries of the log after the one that is being told.
	later []game.Entry
}

func newPage(w *wording, c contents, now time.Time) *page {
	p := &page{contents: c, now: now, room: newNewsRoom(c), parts: map[string]*page{}}
	var box *game.Box
	switch {
	case c.Case != nil:
		p.View, box = c.Case.View, c.Case.View.Box
		p.Me = p.View.Player(p.View.Seat)
	case c.League != nil:
		box = c.League.Box
	case c.Invitation != nil:
		box = c.Invitation.Box
	}
	p.speaker = newSpeaker(w, box, now)
	return p
}

// Notice is the whole letter, whose Asks may be for any of its games and leagues.
func (p *page) Notice() contents { return p.contents }

// For is the page of one of the games in a digest or a report.
func (p *page) For(c *gameCase) *page {
	if part := p.parts[c.ID]; part == nil || part.Case != c {
		p.parts[c.ID] = newPage(p.wording, contents{Case: c, web: p.web}, p.now)
		p.parts[c.ID].room = p.room
	}
	return p.parts[c.ID]
}

// part finds the page of a game that a template has named, or nil.
func (p *page) part(id string) *page {
	if p.Case != nil && p.Case.ID == id {
		return p
	}
	return p.parts[id]
}

// Now is when the letter is written, in the reader's zone.
func (p *page) Now() time.Time { return p.now }

// Asks is what the game awaits from the reader.
func (p *page) Asks() game.Question {
	if p.Case == nil || p.Farewell {
		return ""
	}
	return p.Case.Asks()
}

// Planning reports whether the letter asks for the reader's next turn.
func (p *page) Planning() bool { return p.Case != nil && p.Case.Planning && !p.Farewell }

// Briefing reports whether this is the reader's first letter of the game.
func (p *page) Briefing() bool { return p.Case.Seen == 0 }

// Audit reports whether this is a host's letter with secrets in it.
func (p *page) Audit() bool {
	if p.Digest != nil {
		return slices.ContainsFunc(p.Digest.Cases, func(c *gameCase) bool { return p.For(c).Audit() })
	}
	return p.kind() == "host" && slices.ContainsFunc(p.told(), func(e game.Entry) bool {
		_, finished := e.Fact.(game.Finished)
		return e.Private || finished
	})
}

// TimedOut reports whether the letter tells the reader that their time ran out.
func (p *page) TimedOut() bool {
	return slices.ContainsFunc(facts[game.TimedOut](p.View.Log[p.Case.Seen:]), func(t game.TimedOut) bool {
		return t.Seat == p.View.Seat
	})
}

// AccusedWrongly reports whether the letter tells the reader that their accusation was wrong.
func (p *page) AccusedWrongly() bool {
	return slices.ContainsFunc(facts[game.Accused](p.View.Log[p.Case.Seen:]), func(a game.Accused) bool {
		return a.Seat == p.View.Seat && !a.Right
	})
}

// Announced reports whether the letter brings word from the host.
func (p *page) Announced() bool { return facts[game.Announced](p.View.Log[p.Case.Seen:]) != nil }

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

// NewEvidence is the cards shown to the reader since their last letter.
func (p *page) NewEvidence() []game.Shown {
	var once []game.Shown
	for _, shown := range facts[game.Shown](p.View.Log[p.Case.Seen:]) {
		if shown.To == p.View.Seat && !slices.Contains(once, shown) {
			once = append(once, shown)
		}
	}
	return once
}

// Withheld is the passes to flag for the host.
func (p *page) Withheld() []game.Withheld { return facts[game.Withheld](p.View.Log[p.Case.Seen:]) }

// Proof is the lines that `casefile verify` reads.
func (p *page) Proof() proof.Proof { return proof.Of(p.View, p.wording.catalog.Language) }

// IsFirstEvidence reports whether no earlier letter has brought the reader a card, so that this one should say what that means.
func (p *page) IsFirstEvidence() bool {
	return !slices.ContainsFunc(facts[game.Shown](p.View.Log[:p.Case.Seen]), func(s game.Shown) bool { return s.To == p.View.Seat })
}

// IsFirstPoll reports whether the reader has yet to show a card.
func (p *page) IsFirstPoll() bool {
	return !slices.ContainsFunc(facts[game.Shown](p.View.Log), func(s game.Shown) bool { return s.Seat == p.View.Seat })
}

// IsAboutSeveral reports whether a reply must say which game or league it is for.
func (p *page) IsAboutSeveral() bool {
	return p.Digest != nil && len(p.Digest.Cases)+len(p.Digest.Leagues)+len(p.Digest.Hosted) > 1
}

// PausedItself reports whether the game is paused, and not by anybody's order.
func (p *page) PausedItself() bool { return p.View.Halt != "" && p.View.Halt != game.ByHost }

// PausedByStarter reports whether the game's latest pause was the starter's, and not the host's.
func (p *page) PausedByStarter() bool { return table.PausedByStarter(p.View.Log) }

// PauseIsOpen reports whether any player may end it.
func (p *page) PauseIsOpen() bool {
	for _, entry := range slices.Backward(p.View.Log) {
		switch entry.Fact.(type) {
		case game.Paused:
			return false
		case game.PauseLeftOpen:
			return true
		}
	}
	return false
}

// Unplayed is the characters that have no seat.
func (p *page) Unplayed() []game.Card {
	return slices.DeleteFunc(p.View.Box.Cards(game.Suspect), func(c game.Card) bool { return p.View.SeatOf(c) != 0 })
}

// Theme is the game's, in the reader's language.
func (p *page) Theme() game.Theme { return catalog.ThemeIn(p.wording.catalog.Language, p.theme) }

// Story is the paragraphs of the theme's own opening.
func (p *page) Story() (paragraphs []catalog.Words) {
	for line := range strings.Lines(p.Theme().Story) {
		paragraphs = append(paragraphs, p.Words(line))
	}
	return paragraphs
}

// Themed reports whether the game has other suspects than its variant's own.
func (p *page) Themed() (bool, error) {
	standard, err := game.StandardTheme(p.box.Theme().Variant)
	return err == nil && standard.Suspects[0].Full != p.box.Theme().Suspects[0].Full, err
}

// Printable is what a drawing can show of a name, which may be nothing.
func (*page) Printable(name string) string { return draw.Printable(name) }

// StandIns lists the theme's names that the drawings spell otherwise.
func (p *page) StandIns() []draw.StandIn { return draw.StandIns(p.Theme()) }
