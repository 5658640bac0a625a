package parser

import (
	"slices"
	"strings"
)

var soundAlikes = strings.NewReplacer("kn", "n", "wr", "r", "wh", "w", "ph", "f", "tch", "x", "ch", "x", "sh", "x",
	"gh", "", "mb", "m", "ce", "se", "ci", "si", "c", "k", "q", "k", "x", "ks", "z", "s", "dg", "j", "ge", "je")

// sound is a word's first sound and its other consonants, so that "kichin" and "Kitchen" have the same.
func sound(word string) string {
	var kept []byte
	for i, c := range []byte(soundAlikes.Replace(word)) {
		switch vowel := strings.IndexByte("aeiouy", c) >= 0; {
		case i == 0 && vowel:
			kept = append(kept, 'a')
		case i == 0 || !vowel && c != 'h' && c != 'w':
			kept = append(kept, c)
		}
	}
	return string(slices.Compact(kept))
}

// resembling finds the names that some words, run together, sound like, start or nearly spell.
// It is for guesses only: "plumb", "nife", "conserv", "hallway".
func (l *lexicon) resembling(key string, words int) []name {
	heard := sound(key)
	var names []name
	for _, s := range l.inOrder {
		alike := heard == s.sound && len(heard) >= 2*words-1 && len(heard) >= 2 ||
			len(s.sound) >= 4+words && heard != "" && heard[0] == s.sound[0] && distance(heard, s.sound, 1) == 1
		alike = alike || words == 1 && strings.HasPrefix(s.key, key)
		if words == 1 && s.words == 1 {
			alike = alike || len(s.key) >= 4 && strings.HasPrefix(key, s.key) && len(key) <= len(s.key)+3 ||
				len(s.key) >= 4 && key[0] == s.key[0] && distance(key, s.key, 2) <= min(2, len(s.key)/3)
		}
		for _, n := range s.names {
			if alike && !slices.Contains(names, n) {
				names = append(names, n)
			}
		}
	}
	return names
}

// anyNameAt finds a name however it is spelt, and says how surely.
func (r *reader) anyNameAt(i int, isCue bool) (match, int) {
	exact := r.nameAt(i)
	if exact.length == 0 && (isCue || r.isSmallWord(i)) {
		return match{}, 0
	}
	if m := r.nameOrTypoAt(i); m.corrected {
		return m, mended
	}
	if exact.length > 0 {
		return exact, exactly
	}
	if i == 0 || r.startsClause(i) || fillers.length(r, i-1) > 0 || titles.has(r.word(i-1)) || r.followsCueOrName(i) {
		if m := r.ownerAt(i); m.length > 0 {
			return m, faintly
		}
		for length := 3; length > 0; length-- {
			if key, whole := r.joined(i, length); whole && i+length <= r.last() && (length == 1 || r.nameAt(i+length-1).length == 0) {
				if names := r.names.resembling(key, length); len(names) > 0 {
					return match{names: names, length: length, corrected: true}, faintly
				}
			}
		}
	}
	return match{}, 0
}

func (r *reader) isSmallWord(i int) bool {
	word := r.word(i)
	return word == sealed || notNames.has(word) || danglers.has(word) || connectors.has(word) || conjunctions.has(word) ||
		titles.has(word) && fillers.length(r, i+1) == 0 && !r.startsClause(i+1) || fillers.length(r, i) == 1 || r.mannersLength(i) == 1 || subjects.length(r, i) == 1 || strings.Contains(word, "@")
}

func (r *reader) followsCueOrName(i int) bool {
	verb, _ := r.cueAt(i - 1)
	return verb != "" || r.word(i-1) == "and" || r.nameOrTypoAt(i-1).length > 0 || r.last() <= 5
}
