package game

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
)

// Seed is the secret that all of a game's chance comes from. docs/results.md
// shows players how to redo every draw.
type Seed [32]byte

// SeedFromText makes the seed that a host chose by hand.
func SeedFromText(text string) Seed { return sha256.Sum256([]byte(text)) }

// Hash is what the briefing commits the host to: the SHA-256 of the seed, in hex.
func (s Seed) Hash() string { return fmt.Sprintf("%x", sha256.Sum256(s[:])) }

// MarshalText gives the seed in hex.
func (s Seed) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, s[:]), nil }

// UnmarshalText reads a seed from hex.
func (s *Seed) UnmarshalText(text []byte) error {
	raw, err := hex.DecodeString(string(text))
	if err != nil || len(raw) != len(s) {
		return errors.New("a seed is 64 hexadecimal digits")
	}
	copy(s[:], raw)
	return nil
}

// draw picks a number below n. Each use has its own stream and position, so a
// private draw never shifts a public one.
func (s Seed) draw(stream string, position, n int) int {
	sum := s.derive(stream, position)
	return int(binary.BigEndian.Uint64(sum[:]) % uint64(n))
}

func (s Seed) derive(stream string, position int) Seed {
	mac := hmac.New(sha256.New, s[:])
	mac.Write(fmt.Appendf(nil, "%s:%d", stream, position))
	return Seed(mac.Sum(nil))
}

// Deal draws the case file from a deck given kind by kind, and deals the rest
// into hands, in turn order (C1, C2).
func (s Seed) Deal(deck [3][]Card, seats int) (caseFile Trio, hands [][]Card) {
	var rest []Card
	for kind, cards := range deck {
		hidden := s.draw("case", kind, len(cards))
		caseFile[kind] = cards[hidden]
		rest = append(append(rest, cards[:hidden]...), cards[hidden+1:]...)
	}
	hands = make([][]Card, seats)
	for i := 0; len(rest) > 0; i++ {
		pick := s.draw("deal", i, len(rest))
		hands[i%seats] = append(hands[i%seats], rest[pick])
		rest = append(rest[:pick], rest[pick+1:]...)
	}
	return caseFile, hands
}

// Roll returns the dice of a turn (S5).
func (s Seed) Roll(turn, dice int) []int {
	faces := make([]int, dice)
	for die := range faces {
		faces[die] = 1 + s.draw(fmt.Sprintf("die%d", die+1), turn, 6)
	}
	return faces
}
