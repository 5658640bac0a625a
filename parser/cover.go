package parser

import (
	"regexp"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser/language"
)

// The costs by which covers of a text are compared. A word that is left over outweighs all the rest.
const (
	leftOverCost = 1000
	pieceCost    = 10
	// openWordCost is for each word that a slot would take whatever it was.
	openWordCost = 12
)

// cost prefers few pieces, and among those the ones that assume least.
func (m match) cost() int {
	cost := pieceCost
	switch {
	case m.Section == nil, m.when() == language.Asked, m.when() == language.Invited:
	case m.words == 0:
		cost += 3
	default:
		cost += 3 - int(m.Strength)
	}
	if m.typos {
		cost += 2
	}
	for c := m.values; c != nil; c = c.earlier {
		switch cost += c.cost; c.slot {
		case language.Text:
			cost += max(4-3*m.words, -9) // "say to everyone: hello" is not all talk
		case language.Title:
			cost += openWordCost * (c.to - c.from)
		}
	}
	return cost
}

var initials = regexp.MustCompile(`^(\p{Lu}\.? ?)?\p{Lu}$`)

// signsLetter reports whether a lone name is the last line of a mail that opens with a greeting, follows a dash, or is only initials.
// Elsewhere, one unknown word with a capital may be another language's "no".
func (r *reader) signsLetter(m match) bool {
	isLetter := r.has(0, min(3, m.from), language.Greetings) || strings.ContainsAny(r.tokens[m.from].before, "-–—~") && !strings.ContainsAny(r.tokens[0].before, "-–—")
	return m.to == r.last() && r.startsLine(m.from) && !strings.ContainsAny(r.after(m.to-1), "!?") &&
		(isLetter && r.isStrange(m.from) && r.after(m.to-1) == "" || initials.MatchString(r.typed(m.from, m.to)) && r.after(m.to-1) == ".")
}

// mayCover reports whether a match accounts for its words where it stands.
func (r *reader) mayCover(m match) bool {
	switch {
	case m.Section != nil:
		return m.Strength > language.Cue
	case m.Class == language.SmallTalk: // not in "Nice move to the Hall"
		return r.tokens[m.to].gap > space || r.is(language.Courtesies, m.to)
	case m.Class == language.Signatures:
		return r.signsLetter(m)
	}
	return slices.Contains([]language.Class{language.Courtesies, language.Greetings, language.SignOffs, language.Laughs}, m.Class)
}

// costHere favours what answers the letter's question.
func (r *reader) costHere(m match) int {
	switch cost := m.cost(); {
	case m.takesRestOfLine() && r.tokens[m.from].gap < stop: // "go to the Hall and say it was Plum with the Rope"
		return cost + pieceCost
	case travels(order.Order{Verb: m.verb()}) && r.asked == game.ForRefutation && m.from < r.planFrom: // "I pick the Hall" shows it
		return cost + pieceCost/2
	case m.when() == language.Offered: // "host please" is no talk
		return cost - pieceCost
	case isAnswer(m.verb()) && r.awaitsYesOrNo(): // and not a courtesy
		return cost - 1
	default:
		return cost
	}
}

// cover picks the pieces that leave the fewest words over.
func (r *reader) cover() {
	costs, chosen := make([]int, len(r.tokens)), make([]*match, len(r.tokens))
	next := len(r.matches) - 1
	for i := r.last() - 1; i >= 0; i-- {
		costs[i] = costs[i+1] + leftOverCost
		for ; next >= 0 && r.matches[next].from == i; next-- {
			m := &r.matches[next]
			if cost := costs[m.to] + r.costHere(*m); r.mayCover(*m) && cost <= costs[i] {
				costs[i], chosen[i] = cost, m
			}
		}
	}
	for i := 0; i < r.last(); i++ {
		if m := chosen[i]; m != nil {
			r.pieces = append(r.pieces, *m)
			for ; i < m.to; i++ {
				r.tokens[i].piece = m
			}
			i--
		}
	}
}

// orderPieces lists the pieces that give orders.
func (r *reader) orderPieces() []match { return filter(r.pieces, match.isOrder) }

// leftOver counts the words from one token up to another that no piece covers.
func (r *reader) leftOver(from, to int) (count int) {
	for _, t := range r.tokens[from:min(to, r.last())] {
		if t.piece == nil {
			count++
		}
	}
	return count
}

// clauseOf widens some tokens to whole clauses.
func (r *reader) clauseOf(from, to int) (int, int) {
	for from > 0 && r.tokens[from-1].clause == r.tokens[from].clause {
		from--
	}
	for to < r.last() && r.tokens[to].clause == r.tokens[to-1].clause {
		to++
	}
	return from, to
}

// sentenceOf widens some tokens to whole sentences.
func (r *reader) sentenceOf(from, to int) (int, int) {
	return r.sentences[r.tokens[from].sentence].from, r.sentences[r.tokens[to-1].sentence].to
}

// standsAlone reports whether nothing is left over in a piece's clause or, if it is only names, in its sentence.
func (r *reader) standsAlone(m match) bool {
	if m.words == 0 {
		return r.leftOver(r.sentenceOf(m.from, m.to)) == 0
	}
	return r.leftOver(r.clauseOf(m.from, m.to)) == 0
}

// isAsked reports whether a piece is in a question, other than a request. What only asks to be told may be.
func (r *reader) isAsked(m match) bool {
	if m.takesRestOfLine() || order.RowOf(m.verb()).Is(order.Tells) {
		return false
	}
	from, to := r.sentenceOf(m.from, m.to)
	asks := slices.ContainsFunc(r.sentences[r.tokens[from].sentence:r.tokens[to-1].sentence+1], func(s sentence) bool { return s.asks })
	return (asks || r.has(from, to, language.Inversions) || r.has(from, m.body, language.Permissions)) && !r.has(from, to, language.Requests)
}

// has reports whether words of any of some classes lie among some tokens.
func (r *reader) has(from, to int, classes ...language.Class) bool {
	first, _ := slices.BinarySearchFunc(r.matches, from, func(m match, from int) int { return m.from - from })
	for _, m := range r.matches[first:] {
		if m.from >= to {
			break
		} else if m.Section == nil && m.to <= to && slices.Contains(classes, m.Class) {
			return true
		}
	}
	return false
}

// given is the orders of every piece.
func (r *reader) given() order.List { return r.ordersOf(r.orderPieces()) }

// matched is the orders of the pieces that stand alone, and that nothing denies or takes back.
func (r *reader) matched() order.List {
	if r.isWithdrawn() {
		return nil
	}
	return r.ordersOf(slices.DeleteFunc(r.orderPieces(), func(m match) bool {
		return !r.standsAlone(m) || m.verb() == order.Allow && r.leftOver(0, r.last()) > 0 || !r.isLive(m) || r.isAsked(m)
	}))
}

func (r *reader) isAllFirm() bool {
	return !slices.ContainsFunc(r.orderPieces(), func(m match) bool { return m.Strength < language.Firm })
}
