package store

import (
	"encoding/json"
	"fmt"
	"sync"

	"casefile/game"
)

type storedTheme struct {
	Variant   game.Variant `json:"variant"`
	Suspects  []storedName `json:"suspects"`
	Weapons   []storedName `json:"weapons"`
	Rooms     []storedName `json:"rooms"`
	Entrances []storedName `json:"entrances,omitempty"`
	Board     string       `json:"board"`
	Title     string       `json:"title,omitempty"`
	Story     string       `json:"story,omitempty"`
	// These two are by a language's code.
	Languages map[string]map[string]storedName `json:"languages,omitempty"`
	Tellings  map[string]storedTelling         `json:"tellings,omitempty"`
}

type storedTelling struct {
	Title string `json:"title,omitempty"`
	Story string `json:"story,omitempty"`
}

type storedName struct {
	Full    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
}

func convert[From, To any](from []From, each func(From) To) (to []To) {
	for _, item := range from {
		to = append(to, each(item))
	}
	return to
}

func convertValues[From, To any](from map[string]From, each func(From) To) map[string]To {
	if from == nil {
		return nil
	}
	to := make(map[string]To, len(from))
	for key, value := range from {
		to[key] = each(value)
	}
	return to
}

// themeID stores a theme, once however many games use it.
func (t *Tx) themeID(theme game.Theme) (id int64, err error) {
	stored := func(name game.Name) storedName { return storedName(name) }
	body, err := json.Marshal(storedTheme{Variant: theme.Variant, Board: theme.Board, Title: theme.Title, Story: theme.Story,
		Suspects: convert(theme.Suspects, stored), Weapons: convert(theme.Weapons, stored),
		Rooms: convert(theme.Rooms, stored), Entrances: convert(theme.Entrances, stored),
		Languages: convertValues(theme.Languages, func(names map[string]game.Name) map[string]storedName { return convertValues(names, stored) }),
		Tellings:  convertValues(theme.Tellings, func(told game.Telling) storedTelling { return storedTelling(told) })})
	if err != nil {
		return 0, err
	}
	if err := t.exec(`INSERT OR IGNORE INTO themes (body) VALUES (?)`, string(body)); err != nil {
		return 0, err
	}
	err = t.one(columns{&id}, `SELECT id FROM themes WHERE body = ?`, string(body))
	return id, err
}

// boxCache saves reading a board for every mail. Its key is the theme's text,
// since a rolled-back transaction frees its ids for other themes.
type boxCache struct{ byBody sync.Map }

func (c *boxCache) box(body string) (*game.Box, error) {
	if box, ok := c.byBody.Load(body); ok {
		return box.(*game.Box), nil
	}
	var theme storedTheme
	if err := json.Unmarshal([]byte(body), &theme); err != nil {
		return nil, fmt.Errorf("read a stored theme: %w", err)
	}
	name := func(stored storedName) game.Name { return game.Name(stored) }
	box, err := game.NewBox(game.Theme{Variant: theme.Variant, Board: theme.Board, Title: theme.Title, Story: theme.Story,
		Suspects: convert(theme.Suspects, name), Weapons: convert(theme.Weapons, name),
		Rooms: convert(theme.Rooms, name), Entrances: convert(theme.Entrances, name),
		Languages: convertValues(theme.Languages, func(names map[string]storedName) map[string]game.Name { return convertValues(names, name) }),
		Tellings:  convertValues(theme.Tellings, func(told storedTelling) game.Telling { return game.Telling(told) })})
	if err != nil {
		return nil, fmt.Errorf("read a stored theme: %w", err)
	}
	c.byBody.Store(body, box)
	return box, nil
}
