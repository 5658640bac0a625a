package language

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/unicode/norm"
)

var ligatures = strings.NewReplacer("ß", "ss", "œ", "oe", "æ", "ae", "'", "", "’", "")

// Fold is a word as patterns have it: in lower case, with no accent, ligature or apostrophe.
func Fold(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII || r == '\'' }) { // most words, and far quicker
		return strings.ToLower(word)
	}
	return ligatures.Replace(strings.ToLower(WithoutAccents(norm.NFKD.String(word))))
}

// WithoutAccents keeps capitals and all else.
func WithoutAccents(text string) string {
	return norm.NFC.String(runes.Remove(runes.In(unicode.Mn)).String(norm.NFD.String(text)))
}

// WithoutUmlauts is a text as it is typed on a keyboard that has none: "Kueche".
func WithoutUmlauts(text string) string {
	return strings.ReplaceAll(norm.NFD.String(text), "\u0308", "e")
}

// Word is a typed word as this language's patterns have it.
func (l *Language) Word(typed string) string {
	word := l.fold(typed)
	if l.known[word] {
		return word
	}
	return cmp.Or(l.respelt[word], word)
}

// accented is the title of the list of words that would be others without their accents: "acusó" is not "acuso".
const accented = "words that keep their accent"

func (l *Language) fold(typed string) string {
	word, lower := Fold(typed), strings.ToLower(typed)
	if word != lower && slices.Contains(l.List(accented), norm.NFC.String(lower)) {
		return norm.NFC.String(lower)
	}
	return word
}

// learn notes a word of a pattern.
func (l *Language) learn(written string) *Node {
	word := l.fold(written)
	if l.known[word] = true; word != written {
		l.respelt[l.fold(WithoutUmlauts(written))] = word
	}
	return &Node{Kind: Word, Word: word}
}

// CutElision parts a word such as the "l" of "l'étude" from the one that it leans on.
func (l *Language) CutElision(typed string) (elided, rest string, found bool) {
	at := strings.IndexAny(typed, "'’")
	if at < 0 || !slices.Contains(l.List("elisions"), Fold(typed[:at])) {
		return "", typed, false
	}
	return typed[:at], strings.TrimLeft(typed[at:], "'’"), true
}

// word is the pattern for one written word. One with an elision is two, unless its apostrophe has been left out.
func (l *Language) word(written string) *Node {
	elided, rest, found := l.CutElision(written)
	if !found || rest == "" {
		return l.learn(written)
	}
	apart := &Node{Kind: Sequence, Parts: []*Node{l.learn(elided), l.word(rest)}}
	if len(Fold(written)) < 3 { // "l'a" is not "la"
		return apart
	}
	return choice([]*Node{apart, l.learn(written)})
}
