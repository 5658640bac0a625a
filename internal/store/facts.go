package store

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/table"
)

// forms has every kind of fact. Stored names follow from the Go names, which
// game has released and so cannot change: game.TurnBegan is "turn-began", and
// the field HandSize is "hand_size". testdata/facts.txt shows them all.
var forms = convert(table.Facts(), formOf)

// form converts one kind of fact to and from its stored JSON.
type form struct {
	kind string
	// stored is fact with JSON tags. Types that differ only in tags convert to each other.
	fact, stored reflect.Type
}

func formOf(sample game.Fact) form {
	fact := reflect.TypeOf(sample)
	fields := slices.Collect(fact.Fields())
	for i, field := range fields {
		fields[i].Tag = reflect.StructTag(fmt.Sprintf(`json:"%s,omitzero"`, lowerWords(field.Name, "_")))
	}
	return form{kind: lowerWords(fact.Name(), "-"), fact: fact, stored: reflect.StructOf(fields)}
}

var innerCapital = regexp.MustCompile(`\B[A-Z]`)

func lowerWords(goName, separator string) string {
	return strings.ToLower(innerCapital.ReplaceAllString(goName, separator+"$0"))
}

func (f form) encode(fact game.Fact) ([]byte, error) {
	return json.Marshal(reflect.ValueOf(fact).Convert(f.stored).Interface())
}

func (f form) decode(body []byte) (game.Fact, error) {
	stored := reflect.New(f.stored)
	err := json.Unmarshal(body, stored.Interface())
	return stored.Elem().Convert(f.fact).Interface().(game.Fact), err
}
