package store

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"casefile/game"
)

// The file has each kind of fact as the release stored it, with every field set.
func TestEveryFactKeepsItsStoredNames(t *testing.T) {
	stored, err := os.ReadFile("testdata/facts.txt")
	must(t, err)
	lines := strings.Split(strings.TrimSpace(string(stored)), "\n")
	if len(lines) != len(game.Facts()) {
		t.Fatalf("%d lines for %d kinds of fact", len(lines), len(game.Facts()))
	}
	for _, line := range lines {
		kind, body, _ := strings.Cut(line, " ")
		fact, err := decodeFact(kind, body)
		must(t, err)
		kindAgain, again, err := encodeFact(fact)
		must(t, err)
		if kindAgain != kind || again != body {
			t.Errorf("%s\nis now stored as\n%s %s", line, kindAgain, again)
		}
		for field, value := range reflect.ValueOf(fact).Fields() {
			if value.IsZero() {
				t.Errorf("the line for %s does not set %s", kind, field.Name)
			}
		}
		_, empty, err := encodeFact(reflect.Zero(reflect.TypeOf(fact)).Interface().(game.Fact))
		must(t, err)
		if empty != "{}" {
			t.Errorf("an empty %s is stored as %s", kind, empty)
		}
	}
}
