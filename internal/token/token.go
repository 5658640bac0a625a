// Package token makes and finds the secrets that tie a reply to its sender's role.
package token

import (
	"crypto/rand"
	"regexp"
	"strings"
)

// Without vowels, a token cannot spell a word or a card. Without capitals, it
// survives providers that fold an address's case.
const alphabet = "bcdfghjkmnpqrstvwxz23456789"

// Length is the number of characters in a token: 85 bits.
const Length = 18

var (
	pattern   = regexp.MustCompile(`(?i)\b[` + alphabet + `]{18}\b`)
	idPattern = regexp.MustCompile(`\b[` + alphabet + `]{6}\b`)
)

// New returns a fresh token.
func New() string { return random(Length) }

// NewID returns a short name for a game. It is no secret.
func NewID() string { return random(6) }

func random(length int) string {
	const fair = 256 / len(alphabet) * len(alphabet)
	text := make([]byte, 0, length)
	for len(text) < length {
		var b [1]byte
		rand.Read(b[:])
		if int(b[0]) < fair {
			text = append(text, alphabet[int(b[0])%len(alphabet)])
		}
	}
	return string(text)
}

// Find returns the first few words in text that have the shape of a token.
func Find(text string) []string { return pattern.FindAllString(strings.ToLower(text), 4) }

// FindIDs returns the first few words in text that have the shape of a game's name.
func FindIDs(text string) []string { return idPattern.FindAllString(strings.ToLower(text), 20) }

// Scrub hides tokens in text that others will read.
func Scrub(text string) string { return pattern.ReplaceAllString(text, "[token]") }
