package undone

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/table"
)

// Settings are compared as they are stored, so that a new one is listed unless it is left out here.
// Only their names are given: a seed is a secret.

func leagueSettings(before, after *league.State) ([]string, error) {
	changed, leagueErr := changedFields(*before, *after,
		"terms", "keeper", "manager", "people", "teams", "listed", "phase", // which are compared apart
		"rounds", "game", "games", "opener", "record", "night") // which follow from play
	terms, termsErr := changedFields(before.Terms, after.Terms)
	theme, err := changedFields(before.Box.Theme(), after.Box.Theme())
	if changed = append(changed, terms...); theme != nil {
		changed = append(changed, "theme")
	}
	return settingsLine(changed), errors.Join(leagueErr, termsErr, err)
}

func settingsLine(changed []string) []string {
	if changed == nil {
		return nil
	}
	slices.Sort(changed)
	return []string{"settings changed: " + strings.NewReplacer("_ns", "", "_", " ").Replace(strings.Join(changed, ", "))}
}

type record interface {
	table.Terms | league.State | game.Theme
}

func changedFields[R record](before, after R, except ...string) (changed []string, err error) {
	was, wasErr := fieldsOf(before)
	now, err := fieldsOf(after)
	either := map[string]json.RawMessage{}
	maps.Copy(either, was)
	maps.Copy(either, now)
	for name := range either {
		if !bytes.Equal(was[name], now[name]) && !slices.Contains(except, name) {
			changed = append(changed, name)
		}
	}
	return changed, errors.Join(wasErr, err)
}

func fieldsOf[R record](r R) (fields map[string]json.RawMessage, err error) {
	stored, err := json.Marshal(r)
	if err == nil {
		err = json.Unmarshal(stored, &fields)
	}
	return fields, err
}
