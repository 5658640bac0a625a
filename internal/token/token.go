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
const (
	letters  = "bcdfghjkmnpqrstvwxz"
	alphabet = letters + "23456789"
)

// Length is the number of characters in a token: 85 bits.
const Length = 18

var (
	pattern   = regexp.MustCompile(`(?i)\b[` + alphabet + `]{18}\b`)
	idPattern = regexp.MustCompile(`\b[` + alphabet + `]{6}\b`)
)

// New returns a fresh token. It ends with a letter, since SpamAssassin gives points
// to a Reply-To whose mailbox ends with a digit. Older tokens may end with either.
func New() string { return random(alphabet, Length-1) + random(letters, 1) }

// NewID returns a short name for a game. It is no secret.
func NewID() string { return random(alphabet, 6) }

// NewAddress returns the part of a web address that cannot be guessed: 152 bits.
func NewAddress() string { return random(alphabet, 32) }

func random(characters string, length int) string {
	text := make([]byte, length)
	for i := range text {
		chosen, _ := rand.Int(rand.Reader, big.NewInt(int64(len(characters)))) // that reader cannot fail
		text[i] = characters[chosen.Int64()]
	}
	return string(text)
}

// Find returns the first few words in text that have the shape of a token.
func Find(text string) []string { return pattern.FindAllString(strings.ToLower(text), 4) }

// FindIDs returns the first few words in text that have the shape of a game's name.
func FindIDs(text string) []string { return idPattern.FindAllString(strings.ToLower(text), 20) }

// Scrub hides tokens in text that others will read.
func Scrub(text string) string { return pattern.ReplaceAllString(text, "[token]") }
