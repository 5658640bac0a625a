package parser

import (
	"slices"
	"strings"

	"casefile/parser/internal/vocabulary"
)

// words is a set of folded words.
type words map[string]struct{}

func wordSet(title string) words {
	set := words{}
	for _, word := range vocabulary.List(title) {
		set[word] = struct{}{}
	}
	return set
}

func (w words) has(word string) bool {
	_, found := w[word]
	return found
}

// slot is one position in a phrase.
type slot struct {
	choices  []string
	optional bool
}

// phrase is a run of words with no punctuation between them.
type phrase []slot

// parsePhrase reads a pattern such as "end|finish [my|our] turn". The first slot cannot be optional.
func parsePhrase(pattern string) phrase {
	var p phrase
	for _, field := range strings.Fields(pattern) {
		p = append(p, slot{choices: strings.Split(strings.Trim(field, "[]"), "|"), optional: field[0] == '['})
	}
	return p
}

// length is how many tokens the phrase covers at i, or 0.
func (p phrase) length(r *reader, i int) int {
	n := 0
	for _, slot := range p {
		if (n == 0 || r.gap(i+n) == space || r.gap(i+n) == wrap) && slices.Contains(slot.choices, r.word(i+n)) {
			n++
		} else if !slot.optional {
			return 0
		}
	}
	return n
}

// phrasebook holds phrases by their first word.
type phrasebook map[string][]phrase

func phrases(title string) phrasebook { return newPhrasebook(vocabulary.List(title)) }

func newPhrasebook(patterns []string) phrasebook {
	book := phrasebook{}
	for _, pattern := range patterns {
		p := parsePhrase(pattern)
		for _, first := range p[0].choices {
			book[first] = append(book[first], p)
		}
	}
	return book
}

// length is how many tokens the longest of the phrases covers at i, or 0.
func (b phrasebook) length(r *reader, i int) int {
	longest := 0
	for _, p := range b[r.word(i)] {
		longest = max(longest, p.length(r, i))
	}
	return longest
}

// within reports whether any of the phrases starts in a range of tokens.
func (b phrasebook) within(r *reader, from, to int) bool {
	for i := from; i < to; i++ {
		if b.length(r, i) > 0 {
			return true
		}
	}
	return false
}

// foldedPhrases makes a phrasebook of texts that are written as typed.
func foldedPhrases(texts []string) phrasebook {
	patterns := make([]string, len(texts))
	for i, text := range texts {
		patterns[i] = strings.Join(foldedWords(text), " ")
	}
	return newPhrasebook(patterns)
}

func foldedWords(text string) []string {
	var all []string
	for _, t := range scan(text) {
		if t.word != "" {
			all = append(all, t.word)
		}
	}
	return all
}
