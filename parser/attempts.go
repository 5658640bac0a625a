package parser

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"casefile/internal/order"
	"casefile/parser/language"
)

// mostStrange is how many unknown words may follow a verb, for that still to be an attempt at an order.
const mostStrange = 2

func (r *reader) pastLimit() (Problem, bool) {
	pieces := r.orderPieces()
	for _, m := range pieces {
		if m.takesRestOfLine() && utf8.RuneCountInString(m.values.text) > order.MaxTalk {
			return Problem{Reason: TooLong, Verb: m.verb(), Text: excerpt(m.values.text)}, true
		}
	}
	return Problem{Reason: TooMany, Text: excerpt(r.text)}, len(pieces) > MaxOrders
}

// attempts finds each verb whose names are missing, or are none that fit. One that a guess has made something of is only noted.
func (r *reader) attempts(best []candidate) (problems []Problem) {
	tried := map[int]bool{}
	signs := r.tagged(language.Attempts)
	slices.SortStableFunc(signs, func(a, b match) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	for _, m := range signs {
		verb, t := order.Verb(m.Value), r.tokens[m.from]
		start, _ := r.clauseOf(m.from, m.to)
		opens := start == m.from || r.leftOver(start, m.from) == 0 || slices.ContainsFunc(r.tagged(language.Leads), func(lead match) bool { return lead.from <= start && lead.to == m.from })
		if tried[m.from] || t.piece != nil || t.scope != "" || !opens || !r.mayGive(verb) || r.isQuestion(t.sentence) || len(problems) == MaxProposals {
			continue
		}
		tried[m.from] = true
		if problem, found := r.attempt(m, best); found {
			problems = append(problems, problem)
		}
	}
	return problems
}

func (r *reader) attempt(m match, best []candidate) (p Problem, found bool) {
	p = Problem{Reason: Incomplete, Verb: order.Verb(m.Value)}
	p.mended = slices.ContainsFunc(best, func(c candidate) bool { return c.orders.Has(p.Verb) || slices.Contains(c.uses, m.from) })
	var named []value
	var strange []string
	end, mentions := m.to, r.mentions()
	for ; end < r.sentenceOfToken(m.from).to && (strange == nil || r.tokens[end].gap == space); end++ {
		t := r.tokens[end]
		if t.piece != nil && t.piece.isOrder() && t.piece.Strength == language.Firm && t.piece.from == end && len(t.names) == 0 {
			break
		}
		at := slices.IndexFunc(mentions, func(v value) bool { return v.from <= end && end < v.to })
		p.mended = p.mended || slices.ContainsFunc(best, func(c candidate) bool { return slices.Contains(c.args, end) })
		switch {
		case at >= 0 && mentions[at].quality > guessed:
			named = append(named, mentions[at])
		case r.isStrange(end) && t.piece == nil:
			if strange = append(strange, r.typed(end, end+1)); at >= 0 {
				p.Choices = append(p.Choices, mentions[at].text)
			}
		case t.piece == nil && !r.is(language.Links, end) && !r.is(language.Articles, end):
			return p, false
		}
	}
	if p.Text = excerpt(r.typed(m.from, end)); strange != nil {
		p.Reason, p.Word = UnknownName, strings.Join(strange, " ")
		return p, len(strange) <= mostStrange
	}
	if takes := order.RowOf(p.Verb).Form(); p.Verb != order.Suggest && p.Verb != order.Accuse {
		p.Missing = []string{strings.ToLower(strings.TrimSpace(strings.TrimPrefix(takes, string(p.Verb))))}
		return p, r.leftOver(m.to, end) == 0 && named == nil
	}
	for kind, slot := range cardSlots {
		if !slices.ContainsFunc(named, func(v value) bool { return v.slot == slot }) && (slot != language.Room || p.Verb == order.Accuse) {
			p.Missing = append(p.Missing, r.traits.Nouns[kind])
		}
	}
	return p, p.Missing != nil
}

// unclear is the problem of an order in the game's own verb that the mail makes depend on something, or puts off.
func (r *reader) unclear() []Problem {
	for _, m := range r.orderPieces() {
		from, _ := r.clauseOf(m.from, m.to)
		scope := r.tokens[m.body].scope
		if m.Strength == language.Firm && m.values != nil && m.from == m.body && r.leftOver(from, m.from) == 0 && (scope == language.Conditions || scope == language.Delays) {
			return []Problem{{Reason: Unclear, Verb: m.verb(), Text: excerpt(r.typed(r.sentenceOf(m.from, m.to))), Choices: []string{r.ordersOf([]match{m}).String()}}}
		}
	}
	return nil
}
