package parser

import (
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser/language"
)

// candidate is some orders that a part of the mail points to.
type candidate struct {
	orders order.List
	score  int
	// at is the token at which it starts, and uses all those that it accounts for. args are those of its arguments.
	at         int
	uses, args []int
	// piece is set if a pattern gave it, and not a cue.
	piece *match
	// companion marks a room that is a move only if a suggestion goes with it, and aside what must be the mail's only order.
	companion, aside bool
	// guesses says that one of its names is only a guess.
	guesses bool
}

// What a candidate's score is made of. Each word left over beside it takes some away.
const (
	perQuality = 2 // of each name
	forCue     = 4
	forNearCue = 2 // right before its arguments
	forLoose   = 7
	forFirm    = 8
	forPoll    = 4 // since any card is then likely to be the answer
	// tie is how far behind the best a reading may be, and still be offered.
	tie = 2
	// These bound the work.
	mostCandidates, mostValues, mostReadings = 12, 3, 6
)

func span(from, to int) (tokens []int) {
	for i := from; i < to; i++ {
		tokens = append(tokens, i)
	}
	return tokens
}

// noise counts the words from one token up to another that are left over, and that a candidate does not use. A strange one counts twice.
func (r *reader) noise(c candidate, from, to int) (count int) {
	for i := from; i < min(to, r.last()); i++ {
		if r.tokens[i].piece == nil && !slices.Contains(c.uses, i) && !r.is(language.Articles, i) && len(r.tokens[i].names) == 0 {
			if count++; r.isStrange(i) {
				count++
			}
		}
	}
	return count
}

// weigh scores a candidate. sign is the score of its pattern or cue, and 0 if it has only names.
func (r *reader) weigh(c candidate, section *language.Section, values []*capture, sign int) candidate {
	names := 0
	for _, v := range values {
		if !v.unwanted {
			c.args, c.score, names = append(c.args, span(v.from, v.to)...), c.score+perQuality*int(v.quality), names+1
			c.guesses = c.guesses || v.quality == guessed
		}
	}
	c.uses = slices.Concat(c.uses, c.args)
	c.at, c.orders, c.score = slices.Min(c.uses), r.build(section, values), c.score+sign
	about := c.args
	if len(about) == 0 {
		about = c.uses
	}
	first, last := slices.Min(about), slices.Max(about)
	from, to := r.clauseOf(first, last+1)
	near := r.noise(c, from, to)
	from, to = r.sentenceOf(first, last+1)
	far := r.noise(c, from, to) - near
	switch {
	case names > 0 && c.orders.Any(order.OfPoll):
		c.score += forPoll - near/2
	case names == 0:
		if c.score -= near/3 + far/8; c.orders.Any(order.OfPoll) {
			c.score += forPoll / 2
		}
	case names == 1 && c.piece == nil || sign == 0 && names == 1:
		if c.score -= near + far/3; sign == 0 {
			c.score -= near / 2
		}
		if before := max(first-1, 0); sign < forCue+forNearCue-1 && near > 2 && r.tokens[first].gap == space && r.isStrange(before) && len(r.tokens[before].names) == 0 { // "the airport lounge"
			c.score -= forCue
		}
	case sign == 0:
		c.score -= near / 2
	case !section.Bare && c.piece == nil:
		c.score += perQuality * names
	}
	if sign < forLoose && r.isHeading(first) { // "The Old Library, Rope Walk"
		c.score -= forLoose
	}
	namesOther := slices.ContainsFunc(span(from, to), func(i int) bool {
		return r.tokens[i].piece == nil && len(r.knownNames(language.Seat, i)) > 0 && r.isStrange(i)
	})
	endsAnothers := namesOther && c.piece == nil && c.orders.Is(order.End) // "end Beth's turn"
	if endsAnothers || !c.orders.Has(order.Suggest) && c.orders.Except(order.Tells|order.Talks) != nil && r.asksToKnow(first) {
		return candidate{}
	}
	if c.score -= (last - first) / 8; c.score <= 0 && c.orders.Is(order.Move) && r.tokens[first].names[0].quality > guessed {
		c.score, c.companion = 1, true
	}
	return c
}

func (r *reader) sentenceOfToken(i int) sentence { return r.sentences[r.tokens[i].sentence] }

// candidates lists what the pieces, the cues and the names point to, best first.
func (r *reader) candidates() (all []candidate) {
	for _, m := range r.orderPieces() {
		if r.isLive(m) && r.mayBeMeant(m) {
			sign := map[language.Strength]int{language.Loose: forLoose, language.Firm: forFirm}[m.Strength]
			if !r.hasVerb(m) {
				sign = 0
			}
			all = append(all, r.weigh(candidate{piece: &m, uses: span(m.from, m.to), aside: m.values == nil && !r.standsAlone(m) && !travels(order.Order{Verb: m.verb()})}, m.Section, m.captures(), sign))
		}
	}
	cues := filter(r.matches, func(m match) bool { return m.Section != nil && m.Strength == language.Cue })
	cues = filter(cues, func(m match) bool {
		piece, scope := r.tokens[m.from].piece, r.tokens[m.from].scope
		claimed := piece != nil && piece.to >= m.to && piece.Section != m.Section && (piece.Section == nil && piece.to-piece.from > 1 || piece.takesRestOfLine() || piece.Strength == language.Firm && (piece.values != nil || r.standsAlone(*piece)))
		return !claimed && (scope == "" || scope == language.Negations && r.has(m.from, m.to, language.Negations) || order.RowOf(m.verb()).Is(order.Tells) && scope != passed)
	})
	for _, section := range r.language.Sections {
		if own := filter(cues, func(m match) bool { return m.Section == section }); own != nil || section.Bare {
			all = append(all, r.fill(section, own, section.Forms[0].Parts, nil)...)
		}
	}
	all = slices.DeleteFunc(all, func(c candidate) bool { return c.score <= 0 })
	slices.SortStableFunc(all, func(a, b candidate) int { return b.score - a.score })
	return all
}

// mayBeMeant reports whether a piece with no argument has enough to it. Nobody is let in on a guess.
func (r *reader) mayBeMeant(m match) bool {
	switch verb := m.verb(); {
	case isAnswer(verb):
		return r.awaitsYesOrNo() && r.standsAlone(m) && !r.isOverruled(m)
	case verb == order.Wait:
		return r.isPlainWait(m)
	}
	return m.values != nil || m.verb() != order.Allow && (r.standsAlone(m) || m.words > 1)
}

// hasVerb reports whether a piece has a word of its own, and not only names and what joins them.
func (r *reader) hasVerb(m match) bool {
	return m.Strength == language.Firm || m.words > 0 && (m.values == nil || slices.ContainsFunc(span(m.from, m.captures()[0].from), func(i int) bool {
		return len(r.tokens[i].names) == 0 && !r.is(language.Links, i) && r.language.Knows(r.tokens[i].word)
	}))
}

// fill makes a candidate of each way to fill a form's slots from anywhere in the mail.
func (r *reader) fill(section *language.Section, cues []match, parts []language.Part, values []*capture) (all []candidate) {
	switch {
	case len(parts) == 0:
		return r.withBestCue(section, cues, values)
	case parts[0].Slot == "" || parts[0].Optional:
		return r.fill(section, cues, parts[1:], values)
	}
	found := r.arguments(parts[0].Slot.Kind())
	for _, v := range found[max(len(found)-mostValues, 0):] { // the later are likelier to be the order
		if !slices.ContainsFunc(values, func(c *capture) bool { return c.from < v.to && v.from < c.to }) {
			all = append(all, r.fill(section, cues, parts[1:], append(slices.Clip(values), &capture{value: v, key: parts[0].Slot}))...)
		}
	}
	return all
}

// isOnlyTalkedOf reports whether a token's scope does not rule it out: "Green has shifty eyes, so I suggest him".
func (r *reader) isOnlyTalkedOf(i int) bool {
	return slices.Contains([]language.Class{language.Reports, language.Past, language.Conditions}, r.tokens[i].scope)
}

// arguments lists the values for a slot that no scope rules out.
func (r *reader) arguments(slot language.Slot) (found []value) {
	mentions := r.mentions()
	for i := 0; i < r.last(); i++ {
		values := slices.DeleteFunc(slices.Clone(r.values(slot, i, true)), func(v value) bool {
			isName := slices.Contains(r.tokens[v.from].names, v)
			return v.from > i || r.tokens[i].scope != "" && (!isName || !r.isOnlyTalkedOf(i)) || isName && !slices.Contains(mentions, v) || v.slot == language.Zone && v.quality < exact
		})
		if len(values) > 0 {
			end := slices.MaxFunc(values, func(a, b value) int { return a.to - b.to }).to
			found = append(found, slices.DeleteFunc(values, func(v value) bool { return v.to < end })...)
			i = end - 1
		}
	}
	return found
}

func (r *reader) withBestCue(section *language.Section, cues []match, values []*capture) (best []candidate) {
	talkedOf := slices.ContainsFunc(values, func(v *capture) bool { return r.tokens[v.from].scope != "" })
	if talkedOf && len(values) < 2 { // one name is too little to go on
		return nil
	}
	if section.Bare && !talkedOf && r.applies(section, language.Cue, values[0].from) {
		best = append(best, r.weigh(candidate{}, section, values, 0))
	}
	for _, cue := range cues {
		sign := forCue
		if len(values) == 0 { // a longer one is likelier to be meant
			sign += min(cue.words-1, 2)
		} else {
			first := slices.MinFunc(values, func(a, b *capture) int { return a.from - b.from }).from
			if r.tokens[first].sentence != r.tokens[cue.from].sentence {
				sign -= 2
			} else if cue.from <= first {
				sign += max(forNearCue-max(first-cue.to, 0)/3, 0)
			}
		}
		if talkedOf {
			sign = 2 // which leaves 1, the least that is still a cue
		}
		if section.Bare { // its names say more than its cue, which a rarer order's outweighs
			sign--
		}
		if c := r.weigh(candidate{uses: span(cue.from, cue.to), aside: len(values) == 0 && !travels(order.Order{Verb: cue.verb()})}, section, values, sign); best == nil || c.score > best[0].score {
			best = []candidate{c}
		}
	}
	return best
}

// clashes reports whether a mail cannot mean both of two candidates. Only patterns can give two moves, or a suggestion and an accusation.
func clashes(a, b candidate) bool {
	if slices.ContainsFunc(a.args, func(i int) bool { return slices.Contains(b.uses, i) }) || slices.ContainsFunc(b.args, func(i int) bool { return slices.Contains(a.uses, i) }) {
		return true
	}
	x, y := a.orders[0], b.orders[0]
	if a.piece != nil && b.piece != nil && !a.aside && !b.aside {
		return areRivals(x, y)
	}
	isSetOff := func(o order.Order) bool { return o.Verb == order.Enter || o.Verb == order.Roll }
	return areRivals(x, y) || x == y || a.aside || b.aside || travels(x) && travels(y) && !isSetOff(x) && !isSetOff(y) ||
		x.Cards[game.Suspect] != "" && y.Cards[game.Suspect] != "" || slices.ContainsFunc(a.uses, func(i int) bool { return slices.Contains(b.uses, i) })
}

// score ranks the sets of candidates that can go together. It returns the best set, and the readings that tie with it.
func (r *reader) score() (best []candidate, readings []order.List) {
	type choice struct {
		members []candidate
		score   int
	}
	choices, planFrom := []choice{{}}, r.planStart()
	all := r.candidates()
	for _, c := range all[:min(len(all), mostCandidates)] {
		for _, so := range choices {
			if len(c.orders) > 0 && !slices.ContainsFunc(so.members, func(m candidate) bool {
				return clashes(m, c) && (m.at >= planFrom == (c.at >= planFrom) || m.at == c.at)
			}) {
				choices = append(choices, choice{append(slices.Clip(so.members), c), so.score + c.score})
			}
		}
	}
	choices = slices.DeleteFunc(choices, func(c choice) bool {
		return slices.ContainsFunc(c.members, func(m candidate) bool {
			return m.companion && !slices.ContainsFunc(c.members, func(other candidate) bool { return other.orders.Has(order.Suggest) })
		})
	})
	slices.SortStableFunc(choices, func(a, b choice) int { return b.score - a.score })
	for _, c := range choices[:min(len(choices), mostReadings)] {
		isPartOfBest := len(c.members) < len(choices[0].members)
		ties := c.score >= choices[0].score-tie || r.has(0, r.last(), language.Alternatives) // "move Hall or Study"
		if orders := r.readingOf(c.members); orders != nil && ties && !isPartOfBest && !slices.ContainsFunc(readings, func(other order.List) bool { return slices.Equal(other, orders) }) {
			readings = append(readings, orders)
		}
	}
	return choices[0].members, readings
}

// readingOf puts candidates in the order of the mail, but for a move, which comes before its suggestion.
func (r *reader) readingOf(members []candidate) order.List {
	var all []placed
	for _, c := range members {
		for _, o := range c.orders {
			all = append(all, placed{o, c.at, o.Verb == order.End && (c.piece == nil || c.piece.Strength < language.Firm)})
		}
	}
	slices.SortStableFunc(all, func(a, b placed) int { return a.at - b.at })
	suggestion := slices.IndexFunc(all, func(p placed) bool { return p.Verb == order.Suggest })
	for i := suggestion + 1; suggestion >= 0 && i < len(all); i++ {
		if p := all[i]; travels(p.Order) && all[suggestion].at >= r.planStart() == (p.at >= r.planStart()) {
			all = slices.Insert(slices.Delete(all, i, i+1), suggestion, p)
			suggestion++
		}
	}
	return r.arrange(all)
}

// changedStanding is the standing plan or proposal, with the names that a mail which only corrects has put in it.
func (r *reader) changedStanding() order.List {
	if len(r.signs(language.Corrections, language.Negations)) == 0 {
		return nil
	}
	changed := slices.Clone(r.Standing)
	for _, v := range r.mentions() {
		for i, o := range changed {
			kind := slices.Index(cardSlots, v.slot)
			switch {
			case r.tokens[v.from].scope != "" || v.quality == guessed:
			case kind >= 0 && o.Cards[kind] != "":
				changed[i].Cards[kind] = game.Card(v.text)
			case o.Place != "" && (v.slot == language.Room || v.slot == language.Place):
				changed[i].Place = game.Place(v.text)
			case o.Verb == order.Show && kind >= 0:
				changed[i].Card = game.Card(v.text)
			}
		}
	}
	if slices.Equal(changed, r.Standing) {
		return nil
	}
	return changed
}
