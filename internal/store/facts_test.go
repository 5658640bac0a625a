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
	if len(lines) != len(forms) {
		t.Fatalf("%d lines for %d kinds of fact", len(lines), len(forms))
	}
	for i, f := range forms {
		kind, body, _ := strings.Cut(lines[i], " ")
		fact, err := f.decode([]byte(body))
		must(t, err)
		again, err := f.encode(fact)
		must(t, err)
		if f.kind != kind || string(again) != body {
			t.Errorf("%s\nis now stored as\n%s %s", lines[i], f.kind, again)
		}
		for field, value := range reflect.ValueOf(fact).Fields() {
			if value.IsZero() {
				t.Errorf("the line for %s does not set %s", kind, field.Name)
			}
		}
		empty, err := f.encode(reflect.Zero(reflect.TypeOf(fact)).Interface().(game.Fact))
		must(t, err)
		if string(empty) != "{}" {
			t.Errorf("an empty %s is stored as %s", kind, empty)
		}
	}
}
