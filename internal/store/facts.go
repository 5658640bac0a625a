package store

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"casefile/game"
)

// forms has every kind of fact. Stored names follow from the Go names, which
// game has released and so cannot change: game.TurnBegan is "turn-began", and
// the field HandSize is "hand_size". testdata/facts.txt shows them all.
var forms = convert([]game.Fact{
	game.Seeded{}, game.Opened{}, game.Seated{}, game.CaseFiled{}, game.Dealt{}, game.TurnBegan{},
	game.TurnEnded{}, game.Entered{}, game.Rolled{}, game.Moved{}, game.FellShort{}, game.Suggested{},
	game.Summoned{}, game.Held{}, game.Skipped{}, game.Polled{}, game.Passed{}, game.Withheld{}, game.Disproved{},
	game.Shown{}, game.Unrefuted{}, game.AutoshowSet{}, game.Proposed{}, game.Withdrawn{}, game.Accused{},
	game.Disqualified{}, game.Cleared{}, game.Said{}, game.Conferred{}, game.Announced{}, game.TimedOut{},
	game.Extended{}, game.HandedOver{}, game.Joined{}, game.Paused{}, game.Resumed{}, game.Aborted{},
	game.Finished{}, game.Revealed{},
}, formOf)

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
	fact := reflect.New(f.fact)
	// The two types have one layout, so this fills fact in place, which is quicker than converting.
	err := json.Unmarshal(body, reflect.NewAt(f.stored, fact.UnsafePointer()).Interface())
	return fact.Elem().Interface().(game.Fact), err
}
