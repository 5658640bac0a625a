package parser

import (
	"maps"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/parser/language"
)

// vocabulary is a language, and a theme's names in it.
type vocabulary struct {
	language *language.Language
	names    *lexicon
}

func newVocabularies(languages []*language.Language, theme game.Theme) (all []vocabulary) {
	for _, lang := range languages {
		all = append(all, vocabulary{lang, newLexicon(lang, theme)})
	}
	for _, v := range all {
		own := maps.Clone(v.names.spellings)
		for _, other := range all {
			v.names.borrow(other.names, own)
		}
	}
	return all
}

// In is the same parser for a sender whose own language has a code. It ignores one that it does not know.
func (p *Parser) In(code string) *Parser {
	other := *p
	if at := slices.IndexFunc(p.vocabularies, func(v vocabulary) bool { return v.language.Code == code }); at >= 0 {
		other.vocabulary = p.vocabularies[at]
	}
	return &other
}

// telling is a word of a text, given as the languages that have it. Those of the short forms are every language's.
type telling []*language.Language

// tellingWords lists a text's first words, but for those of people's names and of the theme's.
func (p *Parser) tellingWords(text string, people []string) (words []telling) {
	names := wordsOf(strings.Join(people, " "))
	for _, typed := range tokenShape.FindAllString(text, firstWords) {
		word := language.Fold(typed)
		if slices.Contains(names, word) || slices.ContainsFunc(p.vocabularies, func(v vocabulary) bool { return v.names.words[word] }) {
			continue
		}
		words = append(words, slices.DeleteFunc(slices.Clone(p.language.All), func(l *language.Language) bool {
			_, _, elides := l.CutElision(typed)
			return !elides && !l.Knows(l.Word(typed)) && !l.InShortForm(word)
		}))
	}
	return words
}

func (v vocabulary) knows(w telling) bool { return slices.Contains(w, v.language) }

// likeliest ranks the languages by how many of some words each knows. Another must be two ahead of the sender's own, unless that knows none.
func (p *Parser) likeliest(words []telling) (ranked []*Parser) {
	scores := map[*language.Language]int{}
	for _, v := range p.vocabularies {
		ranked = append(ranked, p.In(v.language.Code))
		scores[v.language] = 2 * len(filter(words, v.knows))
	}
	scores[p.language] += 1 + min(scores[p.language], 2)
	slices.SortStableFunc(ranked, func(a, b *Parser) int { return scores[b.language] - scores[a.language] })
	return ranked
}

// Read reads a mail whole, in the language that most of it is in, or else in one that its order is in.
// A mail in the game's own verbs is not checked for legality, since its refusal will say more.
func (p *Parser) Read(words Words, s Situation) Reading {
	sentBefore := linesOf(strings.Join(append([]string{s.Earlier}, s.Latest...), "\n")) // a footer may be in any language
	text := strings.TrimSpace(words.without(slices.Concat(s.Familiar, sentBefore)).Text)
	if text == "" || p.roles.Has(order.Starter) {
		text = words.subject + "\n" + text
	}
	text = text[:min(len(text), MaxText)]
	telltale := p.tellingWords(text, s.Names)
	ranked := p.likeliest(telltale)
	best, u := ranked[0], ranked[0].readWords(words, s)
	isPlay := func(u Reading) bool { return u.Certainty == Sure && !u.IsQuestion }
	for _, other := range ranked[1:] {
		hasMore := slices.ContainsFunc(telltale, func(w telling) bool { return other.knows(w) && (!best.knows(w) || len(telltale) == 1 && !p.knows(w)) })
		if isPlay(u) || u.Doubt.Cause == reason.Withdrawn || !hasMore || !other.hasOwnOrder(text, s) {
			continue
		}
		if second := other.readWords(words, s); isPlay(second) || u.Orders == nil && second.Best() != nil {
			best, u = other, second
		}
	}
	isForeign := func(w telling) bool { return best.knows(w) && !p.knows(w) }
	first := slices.IndexFunc(telltale, isForeign)
	if first >= 0 && (slices.ContainsFunc(telltale[first+1:], isForeign) || first == 0 && u.Best() != nil) { // a lone word elsewhere may be a name
		u.WrittenIn = best.language.Code
	}
	return u
}

// hasOwnOrder reports whether a whole clause of a text is an order in this language's own words, if only those of its time.
func (p *Parser) hasOwnOrder(text string, s Situation) bool {
	r := p.reader(text, s)
	return slices.ContainsFunc(r.orderPieces(), func(m match) bool {
		return m.words > 0 && !m.typos && r.standsAlone(m) && (!m.Borrowed || m.values != nil && (m.values.slot == language.Time || m.values.slot == language.Length))
	})
}
