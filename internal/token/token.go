// Package token makes and finds the secrets that tie a reply to its sender's role.
package token

import (
	"crypto/rand"
	"math/big"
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
	text := make([]byte, length)
	for i := range text {
		letter, _ := rand.Int(rand.Reader, big.NewInt(int64(len(alphabet)))) // that reader cannot fail
		text[i] = alphabet[letter.Int64()]
	}
	return string(text)
}

// Find returns the first few words in text that have the shape of a token.
func Find(text string) []string { return pattern.FindAllString(strings.ToLower(text), 4) }

// FindIDs returns the first few words in text that have the shape of a game's name.
func FindIDs(text string) []string { return idPattern.FindAllString(strings.ToLower(text), 20) }

// Scrub hides tokens in text that others will read.
func Scrub(text string) string { return pattern.ReplaceAllString(text, "[token]") }
