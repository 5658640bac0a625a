package parser

import (
	"slices"
	"strings"
)

var everydayWords = wordSet("everyday words")

// typoAllowance is how many slips a name of this many bytes can take and still be known.
func typoAllowance(length int) int {
	switch {
	case length <= 3:
		return 0
	case length <= 7:
		return 1
	}
	return 2
}

// distance counts the letters added, dropped, changed or swapped between two
// words. Past limit it gives limit+1.
func distance(a, b string, limit int) int {
	if len(a)-len(b) > limit || len(b)-len(a) > limit {
		return limit + 1
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case a == "" || b == "":
		return len(a) + len(b)
	case limit == 0:
		return 1
	}
	rest := min(distance(a[1:], b[1:], limit-1), distance(a[1:], b, limit-1), distance(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, distance(a[2:], b[2:], limit-1))
	}
	return 1 + rest
}

func undoubled(word string) string { return string(slices.Compact([]byte(word))) }

func sameLetters(a, b string) bool { return strings.Trim(a, b) == "" && strings.Trim(b, a) == "" }
