package people

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"casefile/internal/reason"
	"casefile/internal/token"
)

// maxChosenName keeps a line of news short.
const maxChosenName = 40

// CheckName says why a person cannot choose a name, by its spelling alone.
func CheckName(name string) error {
	first, _ := utf8.DecodeRuneInString(name)
	if !unicode.IsLetter(first) || utf8.RuneCountInString(name) > maxChosenName || token.Find(name) != nil ||
		strings.ContainsFunc(name, func(r rune) bool { return !isOfName(r) }) {
		return reason.Reason{Kind: reason.BadName, Limit: maxChosenName}
	}
	// These are the words by which letters speak of anyone but a player.
	others := []string{"host", "casefile", "bot", "keeper", "manager", "nobody", "somebody", "everyone", "everybody"}
	folded := norm.NFKC.String(strings.Map(withoutJoiners, name))
	words := strings.FieldsFunc(strings.ToLower(folded), func(r rune) bool { return !unicode.IsLetter(r) })
	if slices.Equal(words, []string{"you"}) || slices.ContainsFunc(words, func(word string) bool { return slices.Contains(others, word) }) {
		return reason.Reason{Kind: reason.MisleadingName, Name: name}
	}
	return nil
}

func isOfName(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit, unicode.Join_Control) || strings.ContainsRune(" -'’.&・", r)
}

func withoutJoiners(r rune) rune {
	if unicode.Is(unicode.Join_Control, r) {
		return -1
	}
	return r
}
