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

// telling is a word that may tell which language a text is in.
type telling struct {
	typed string
	// isName says that some language has it in a name, and opens that it starts a clause.
	isName, opens bool
}

// tellingWords lists a text's first words, but for people's names.
func (p *Parser) tellingWords(text string, people []string) (words []telling) {
	end, names := 0, wordsOf(strings.Join(people, " "))
	for _, at := range tokenShape.FindAllStringIndex(text, firstWords) {
		typed := text[at[0]:at[1]]
		if word := language.Fold(typed); !slices.Contains(names, word) {
			isName := slices.ContainsFunc(p.vocabularies, func(v vocabulary) bool { return v.names.words[word] })
			words = append(words, telling{typed, isName, end == 0 || text[end:at[0]] != " "})
		}
		end = at[1]
	}
	return words
}

// knows reports whether a word is the language's own, or that of a short form.
func (v vocabulary) knows(w telling) bool {
	_, _, isElided := v.language.CutElision(w.typed)
	word := v.language.Word(w.typed)
	return !w.isName && (v.language.Knows(word) || v.language.InShortForm(word) || isElided)
}

// likeliest ranks the languages by how many of some words each knows. Another must be two ahead of the sender's own, unless
// that knows none. Names settle a tie.
func (p *Parser) likeliest(words []telling) (ranked []*Parser) {
	const perWord = 4 * firstWords
	scores := map[*language.Language]int{}
	for _, v := range p.vocabularies {
		known, names := 0, 0
		for _, w := range words {
			if v.knows(w) {
				known++
			} else if word := language.Fold(w.typed); w.isName && (v.names.words[word] || v.names.everyday[word]) {
				names++
			}
		}
		if scores[v.language] = perWord*known + 2*names; v == p.vocabulary {
			scores[v.language] += 1 + min(known, 1)*perWord*3/2
		}
		ranked = append(ranked, p.In(v.language.Code))
	}
	slices.SortStableFunc(ranked, func(a, b *Parser) int { return scores[b.language] - scores[a.language] })
	return ranked
}

// Read reads a mail whole, in the language that most of it is in, or else in one that its order is in.
// A mail in the game's own verbs is not checked for legality, since its refusal will say more.
func (p *Parser) Read(words Words, s Situation) Reading {
	text := strings.TrimSpace(words.without(s.Familiar).Text)
	if text == "" || p.roles.Has(order.Starter) {
		text = words.subject + "\n" + text
	}
	text = text[:min(len(text), MaxText)]
	telltale := p.tellingWords(text, s.Names)
	ranked := p.likeliest(telltale)
	best, u := ranked[0], ranked[0].readWords(words, s)
	for _, other := range ranked[1:] {
		isPlay := func(u Reading) bool { return u.Certainty == Sure && !u.IsQuestion }
		if isPlay(u) || u.Doubt.Cause == reason.Withdrawn || !slices.ContainsFunc(telltale, func(w telling) bool {
			return w.opens && other.knows(w) && (!best.knows(w) || !p.knows(w))
		}) || !other.hasOwnOrder(text, s) {
			continue
		}
		if second := other.readWords(words, s); isPlay(second) || u.Orders == nil && second.Best() != nil {
			best, u = other, second
		}
	}
	foreign := slices.DeleteFunc(slices.Clone(telltale), func(w telling) bool { return !best.knows(w) || p.knows(w) })
	if len(foreign) > 1 || len(foreign) == 1 && foreign[0] == telltale[0] && u.Best() != nil { // a lone word elsewhere may be a name
		u.WrittenIn = best.language.Code
	}
	return u
}

// hasOwnOrder reports whether a whole clause of a text is an order in this language's own words.
func (p *Parser) hasOwnOrder(text string, s Situation) bool {
	r := p.reader(text, s)
	return slices.ContainsFunc(r.orderPieces(), func(m match) bool { return !m.Borrowed && m.words > 0 && r.standsAlone(m) })
}
