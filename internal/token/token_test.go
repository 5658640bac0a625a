package token_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"casefile/internal/token"
)

const (
	first  = "bcdfghjkmnpqrstvwx"
	second = "z23456789z23456789"
)

func TestNewTokensDifferAndCanBeFoundButSpellNothing(t *testing.T) {
	shape, seen := regexp.MustCompile(`^[^aeiouyA-Z01l\W_]{18}$`), map[string]bool{}
	for range 1000 {
		fresh := token.New()
		if !shape.MatchString(fresh) || len(fresh) != token.Length || seen[fresh] || !slices.Equal(token.Find(fresh), []string{fresh}) {
			t.Fatalf("a new token is %q", fresh)
		}
		seen[fresh] = true
	}
}

func TestANewTokenEndsWithALetterAndAnOldOneNeedNot(t *testing.T) {
	endings := map[byte]bool{}
	for range 2000 {
		endings[token.New()[token.Length-1]] = true
	}
	if got := string(slices.Sorted(maps.Keys(endings))); got != "bcdfghjkmnpqrstvwxz" {
		t.Errorf("new tokens end with %q", got)
	}
	if found := token.Find("clue+" + second + "@example.org"); !slices.Equal(found, []string{second}) {
		t.Errorf("of a token that ends with a digit, found %q", found)
	}
}

func TestEveryCharacterIsEquallyLikelyBeforeTheLast(t *testing.T) {
	const tokens, characters = 60_000, 27
	counts := map[rune]int{}
	for range tokens {
		for _, character := range token.New()[:token.Length-1] {
			counts[character]++
		}
	}
	if len(counts) != characters {
		t.Fatalf("tokens use %d characters, want %d", len(counts), characters)
	}
	// This allows eight standard deviations. A plain byte modulo 27 is off by more than 5%.
	const even = tokens * (token.Length - 1) / characters
	for character, count := range counts {
		if count < even*96/100 || count > even*104/100 {
			t.Errorf("%c came %d times, want about %d", character, count, even)
		}
	}
}

func TestAGamesIDIsNeverTakenForAToken(t *testing.T) {
	if id := token.NewID(); len(id) != 6 || token.Find(id) != nil || token.Scrub(id) != id {
		t.Errorf("a new id is %q", id)
	}
}

func TestFindAndScrub(t *testing.T) {
	for _, c := range []struct {
		name, text, scrubbed string
		found                []string
	}{
		{"a plus address", "clue+" + first + "@example.org", "clue+[token]@example.org", []string{first}},
		{"a subject", "Re: [casefile k7m2qx] Your move [" + first + "]", "Re: [casefile k7m2qx] Your move [[token]]", []string{first}},
		{"references", "<" + second + "@x> <" + first + "@x>", "<[token]@x> <[token]@x>", []string{second, first}},
		{"folded to capitals", "CLUE+" + strings.ToUpper(first), "CLUE+[token]", []string{first}},
		{"many", strings.Repeat(first+" ", 9), strings.Repeat("[token] ", 9), slices.Repeat([]string{first}, 4)},
		{"too short", first[1:], first[1:], nil},
		{"too long", first + "b", first + "b", nil},
		{"a Message-ID of ours", "<m" + first + "@x>", "<m" + first + "@x>", nil},
		{"a word of that length", "characteristically", "characteristically", nil},
		{"nothing", "", "", nil},
	} {
		if found, scrubbed := token.Find(c.text), token.Scrub(c.text); !slices.Equal(found, c.found) || scrubbed != c.scrubbed {
			t.Errorf("%s: found %q and left %q, want %q and %q", c.name, found, scrubbed, c.found, c.scrubbed)
		}
	}
}
