package people

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"casefile/internal/reason"
	"casefile/internal/token"
)

// maxGameName leaves room in a subject for the tag and the token.
const maxGameName = 60

// CheckGameName says why a game cannot have a name. With "" it has none.
// Square brackets are kept for a subject's tag and token.
func CheckGameName(name string) error {
	if utf8.RuneCountInString(name) > maxGameName || !utf8.ValidString(name) || token.Find(name) != nil ||
		strings.ContainsFunc(name, func(r rune) bool { return r == '[' || r == ']' || isInvisible(r) }) {
		return reason.Reason{Kind: reason.BadGameName, Limit: maxGameName}
	}
	return nil
}

// isInvisible spares the two joiners, which Persian, Hindi and emoji need.
func isInvisible(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) }
