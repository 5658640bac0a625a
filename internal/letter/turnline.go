package letter

import (
	"fmt"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/catalog"
)

// turnLine tells one turn, and names each player in it once. What one player does in a row
// is one sentence, and so are passes in a row.
type turnLine struct {
	*page
	turn      int
	sentences []catalog.Words
	named     []game.Seat
	entered   bool // by the host, in whole or in part

	// The sentence that may still grow has an actor and their deeds, or else passers.
	actor   game.Seat
	subject catalog.Noun
	again   bool
	deeds   []catalog.Value
	passers []game.Seat
	arrived bool // the actor's last deed was a move
}

// add tells a fact as a deed, if it is one. next is the fact after it, or nil.
func (l *turnLine) add(fact, next game.Fact) {
	switch f := fact.(type) {
	case game.TurnEnded:
		if f.Idle {
			l.did(f.Seat, "deed.idle")
		}
	case game.HostEntered:
		l.entered = true
	case game.Entered:
		l.did(f.Seat, "deed.entered", "place", f.Entrance)
	case game.Rolled:
		l.did(f.Seat, "deed.rolled", "dice", strings.Trim(strings.ReplaceAll(fmt.Sprint(f.Dice), " ", "+"), "[]"))
	case game.Moved:
		l.did(f.Seat, "deed."+string(f.Way), "place", f.To)
		l.arrived = true
	case game.Suggested:
		id := "deed.suggested"
		if l.arrived {
			id = "deed.suggested-there"
		}
		l.did(f.Seat, id, "suspect", f.Cards[game.Suspect], "weapon", f.Cards[game.Weapon], "place", f.Cards[game.Room])
	case game.Passed:
		l.passed(f.Seat)
	case game.Disproved:
		if _, seen := next.(game.Shown); !seen {
			l.did(f.Seat, "deed.disproved")
		}
	case game.Shown:
		l.showed(f)
	case game.Unrefuted: // which says that all have passed
		l.passers = nil
	case game.Withheld:
		l.did(f.Seat, "deed.withheld")
	case game.Accused:
		l.did(f.Seat, "deed.accused", "cards", f.Cards)
	case game.TimedOut:
		l.did(f.Seat, "deed.timed-out")
	case game.Cleared:
		l.did(l.View.SeatOf(f.Piece), "deed.cleared", "place", f.To)
	}
}

func (l *turnLine) passed(seat game.Seat) {
	if seat == l.actor {
		l.did(seat, "deed.passed")
		return
	}
	if l.passers == nil {
		l.endSentence()
	}
	l.passers = append(l.passers, seat)
}

func (l *turnLine) showed(f game.Shown) {
	switch {
	case f.To == l.View.Seat:
		l.did(f.Seat, "deed.showed-reader", "card", f.Card)
	case slices.Contains(l.named, f.To):
		l.did(f.Seat, "deed.showed", "card", f.Card)
	default:
		l.did(f.Seat, "deed.showed-to", "card", f.Card, "to", l.Short(f.To))
	}
}

// did adds a deed, which is told who did it so that its verb can agree.
func (l *turnLine) did(seat game.Seat, id string, facts ...any) {
	if seat != l.actor {
		l.endSentence()
		l.actor, l.again = seat, slices.Contains(l.named, seat)
		switch {
		case l.named == nil:
			l.subject = l.Who(seat)
		case !l.again || seat == l.View.Seat:
			l.subject = l.Short(seat)
		case l.hasTeams():
			l.subject = catalog.Noun{Name: string(l.T("player.same-team"))}
		default:
			l.subject = catalog.Noun{Name: string(l.T("player.same"))}
		}
		l.named = append(l.named, seat)
	}
	l.deeds, l.arrived = append(l.deeds, l.T(id, append(facts, "who", l.Short(seat))...)), false
}

// say adds a whole sentence.
func (l *turnLine) say(sentence catalog.Words) {
	l.endSentence()
	l.sentences = append(l.sentences, sentence)
}

func (l *turnLine) endSentence() {
	id := "deed.sentence"
	if l.again {
		id = "deed.later"
	}
	if l.deeds != nil {
		l.sentences = append(l.sentences, l.T(id, "who", l.subject, "deeds", catalog.List{Values: l.deeds, Joiner: catalog.And}))
	} else if l.passers != nil {
		l.sentences = append(l.sentences, l.Passes(l.passers))
	}
	l.actor, l.deeds, l.passers, l.arrived = 0, nil, nil, false
}

// words is the whole line, or "" if the turn has nothing to tell.
func (l *turnLine) words() (line catalog.Words) {
	if l.endSentence(); l.sentences == nil {
		return ""
	}
	if l.entered {
		l.say(l.T("news.host-entered"))
	}
	line = l.T("news.turn", "turn", l.turn)
	for _, sentence := range l.sentences {
		line += " " + sentence
	}
	return line
}

// Passes says that some seats passed.
func (p *page) Passes(seats []game.Seat) catalog.Words {
	if len(seats) == 1 {
		return p.T("deed.sentence", "who", p.Short(seats[0]), "deeds", p.T("deed.passed", "who", p.Short(seats[0])))
	}
	names := catalog.ListOf(catalog.And, seats, func(seat game.Seat) catalog.Value {
		if seat == seats[0] {
			return p.Short(seat)
		}
		return p.wording.catalog.Form(p.Short(seat), "whom")
	})
	who := seats[max(slices.Index(seats, p.View.Seat), 0)] // the reader, if they are among them
	return p.T("deed.several-passed", "names", names, "who", p.Short(who))
}
