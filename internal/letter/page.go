package letter

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/bot/deduce"
	"casefile/internal/letter/proof"
	"casefile/internal/order"
	"casefile/internal/when"
)

// page is what the templates are given. Its exported fields and methods, in
// this file and its neighbours, are their vocabulary.
type page struct {
	contents
	View    *game.View
	Me      game.Player
	wording *wording
	now     time.Time
	room    *newsRoom
	// subjects are whom this sentence of a line of news is about, and whom the one before was.
	subjects struct{ now, before game.Seat }

	// These are worked out on first use.
	ways   []game.Option
	notes  *deduce.Notebook
	chance map[game.Card]float64
	ahead  *page
	asides *page
	parts  map[string]*page // by case

	blockers map[game.Place][]game.Seat
	// later is the entries of the log after the one that is being told.
	later []game.Entry
}

func newPage(w *wording, c contents, now time.Time) *page {
	p := &page{contents: c, wording: w, now: now, room: newNewsRoom(c), parts: map[string]*page{}, blockers: map[game.Place][]game.Seat{}}
	if c.Case != nil {
		p.View = c.Case.View
		p.Me = p.View.Player(p.View.Seat)
	}
	return p
}

// Notice is the whole letter, whose Asks may be for any of its games and leagues.
func (p *page) Notice() contents { return p.contents }

// For is the page of one of the games in a digest or a report.
func (p *page) For(c *gameCase) *page {
	if part := p.parts[c.ID]; part == nil || part.Case != c {
		p.parts[c.ID] = newPage(p.wording, contents{Case: c}, p.now)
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

// When words a time in the reader's zone.
func (p *page) When(at time.Time) string { return when.Stamp(at.In(p.now.Location())) }

// Now is when the letter is written, in the reader's zone.
func (p *page) Now() time.Time { return p.now }

// Asks is what the game awaits from the reader.
func (p *page) Asks() game.Question {
	if p.Case == nil || p.Farewell {
		return ""
	}
	return p.Case.Asks()
}

// Planning reports whether the letter asks for the reader's next turn (P3).
func (p *page) Planning() bool { return p.Case != nil && p.Case.Planning && !p.Farewell }

// Ahead is the page as though the reader's turn had come, if they are Planning.
func (p *page) Ahead() *page {
	if p.ahead == nil && p.Planning() {
		c := *p.Case
		c.View = c.ahead
		p.ahead = newPage(p.wording, contents{Case: &c}, p.now)
	}
	return p.ahead
}

// Briefing reports whether this is the reader's first letter of the game.
func (p *page) Briefing() bool { return p.Case.Seen == 0 }

// Audit reports whether this is a host's letter with secrets in it (C13).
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

// Withheld is the passes to flag for the host (C9).
func (p *page) Withheld() []game.Withheld { return facts[game.Withheld](p.View.Log[p.Case.Seen:]) }

// Proof is the lines that `casefile verify` reads.
func (p *page) Proof() proof.Proof { return proof.Of(p.View) }

// Help is the sentence for each of the reader's orders that has some traits, or with "other" none of the rest.
func (p *page) Help(group string) (text string, err error) {
	groups := map[string]order.Trait{"turn": order.OfTurn, "poll": order.OfPoll, "talk": order.Talks, "personal": order.Personal}
	for _, row := range order.Rows(p.roles()) {
		fits := row.Is(groups[group]) || group == "other" && !row.Is(order.OfTurn|order.OfPoll|order.Talks|order.Personal)
		if name := "help/" + string(row.Verb); fits && err == nil && p.wording.text.Lookup(name) != nil {
			var line string
			line, err = p.wording.render(name, p)
			text += line + "\n"
		}
	}
	return text, err
}

// roles are those whose orders the letter's help lists. A league's officers have theirs in every letter.
func (p *page) roles() order.Role {
	switch {
	case p.Case == nil:
		return order.Member
	case p.View.Seat == 0:
		return order.Host
	}
	return order.Player
}

// Unplayed is the characters that have no seat.
func (p *page) Unplayed() []game.Card {
	return slices.DeleteFunc(p.View.Box.Cards(game.Suspect), func(c game.Card) bool { return p.View.SeatOf(c) != 0 })
}

// Part renders the variant's own version of a template, such as "mansion/turn".
func (p *page) Part(name string) (string, error) {
	return p.wording.render(string(p.View.Box.Theme().Variant)+"/"+name, p)
}

// Reason is the sentence for the answer's refusal.
func (p *page) Reason() (string, error) { return p.ReasonFor(p.Answer.Refusal) }

// ReasonFor is the sentence for any refusal.
func (p *page) ReasonFor(refusal *game.Refusal) (string, error) {
	return p.wording.sentence("reason/"+string(refusal.Reason), refusalPage{p, refusal})
}

type refusalPage struct {
	*page
	R *game.Refusal
}
