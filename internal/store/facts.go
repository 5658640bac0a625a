package store

import (
	"encoding/json"
	"fmt"
	"reflect"
	"sync"

	"casefile/game"
)

var factsByKind = sync.OnceValue(game.Facts)

func encodeFact(fact game.Fact) (kind, body string, err error) {
	for kind, sample := range factsByKind() {
		if reflect.TypeOf(sample) == reflect.TypeOf(fact) {
			text, err := json.Marshal(fact)
			return kind, string(text), err
		}
	}
	return "", "", fmt.Errorf("%T has no stored name", fact)
}

func decodeFact(kind, body string) (game.Fact, error) {
	sample, known := factsByKind()[kind]
	if !known {
		return nil, fmt.Errorf("its kind, %q, is unknown", kind)
	}
	fact := reflect.New(reflect.TypeOf(sample))
	err := json.Unmarshal([]byte(body), fact.Interface())
	return fact.Elem().Interface().(game.Fact), err
}
