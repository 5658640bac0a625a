package parser

import (
	"slices"
	"strings"

	"casefile/game"
)

// match is a name as found in the text.
type match struct {
	names     []name // more than one if the words fit several
	length    int    // in tokens; 0 for no match
	corrected bool
}

func (m match) class() class { return m.names[0].class }

// nameAt finds the longest name that is spelt rightly at i.
func (r *reader) nameAt(i int) match {
	var best match
	key := ""
	for n := 1; i+n <= r.last() && (n == 1 || r.gap(i+n-1) < newline); n++ {
		if key += r.word(i + n - 1); !r.names.prefixes[key] {
			break
		}
		// "ball room" is the Ballroom, but "us a" is not the USA.
		if s := r.names.spellings[key]; s != nil && (n <= s.words || len(key) > 5) {
			best = match{names: s.names, length: n}
		}
	}
	if best.length == 0 {
		return r.squareAt(i)
	}
	return best
}

// squareAt reads "H7", and "H 7" or "H-7".
func (r *reader) squareAt(i int) match {
	word, length := r.word(i), 1
	if len(word) == 1 && r.gap(i+1) == space && (word != "a" && word != "i" || r.gap(i+2) > space) {
		word, length = word+r.word(i+1), 2
	}
	if len(word) < 2 || len(word) > 3 || word[0] < 'a' || word[0] > 'z' || !isNumber(word[1:]) {
		return match{}
	}
	return match{names: []name{{full: strings.ToUpper(word), class: square}}, length: length}
}

// nameOrTypoAt is nameAt, but mends small slips too. It is for where an order expects a name.
func (r *reader) nameOrTypoAt(i int) match {
	exact := r.nameAt(i)
	for length := 3; length > exact.length; length-- {
		key, whole := r.joined(i, length)
		if !whole || length == 1 && (everydayWords.has(key) || notNames.has(key) || r.isPossessive(i)) {
			continue
		}
		if names := r.names.nearest(key, length, false); len(names) > 0 {
			return match{names: names, length: length, corrected: true}
		}
	}
	return exact
}

// joined runs some words together, if only spaces part them.
func (r *reader) joined(i, length int) (string, bool) {
	key := r.word(i)
	for n := 1; n < length; n++ {
		if r.gap(i+n) != space || fillers.length(r, i+n) > 0 && r.word(i+n) != "room" {
			return "", false
		}
		key += r.word(i + n)
	}
	return key, len(key) > 2
}

// ownerAt finds a name with "'s" on its last word.
func (r *reader) ownerAt(i int) match {
	for length := 1; length <= longestName && i+length <= r.last(); length++ {
		key, _ := r.joined(i, length)
		if s := r.names.spellings[strings.TrimSuffix(key, "s")]; s != nil && r.isPossessive(i+length-1) {
			return match{names: s.names, length: length}
		}
	}
	return match{}
}

func (r *reader) isPossessive(i int) bool {
	return strings.ContainsFunc(r.typed(i, i+1), isApostrophe)
}

// nearest finds the names fewest slips away from a run of words. Few people
// get a first letter wrong, so that is allowed only in a long word, or when
// the result is a hint and will not be played.
func (l *lexicon) nearest(key string, words int, hint bool) []name {
	var names []name
	least := len(key)
	for _, s := range l.inOrder {
		if words > 1 && s.words != words {
			continue
		}
		allowed := typoAllowance(len(s.key))
		if len(key) > len(s.key)+2 {
			continue
		}
		switch {
		case hint || key[0] == s.key[0] || sameLetters(key, s.key):
		case len(s.key) >= 7 && words == 1:
			allowed = 1
		default:
			continue
		}
		slips := distance(key, s.key, allowed)
		if slips > allowed && allowed > 0 && undoubled(key) == undoubled(s.key) { // the wrong letters doubled
			slips = 1
		}
		if slips > allowed || slips > least {
			continue
		}
		if slips < least {
			names, least = nil, slips
		}
		for _, n := range s.names {
			if !slices.Contains(names, n) {
				names = append(names, n)
			}
		}
	}
	return names
}

func fullNames(names []name) []string {
	var full []string
	for _, n := range names {
		full = append(full, n.full)
	}
	return full
}

// kindWord is what the variant calls a kind of card.
func (p *Parser) kindWord(kind game.Kind) string { return p.traits.Nouns[kind] }
