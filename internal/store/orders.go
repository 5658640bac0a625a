package store

import (
	"database/sql/driver"

	"casefile/game"
)

type storedOrder struct {
	Verb    game.Verb  `json:"verb"`
	Place   game.Place `json:"place,omitempty"`
	Cards   game.Trio  `json:"cards,omitzero"`
	Card    game.Card  `json:"card,omitempty"`
	Seat    game.Seat  `json:"seat,omitempty"`
	Text    string     `json:"text,omitempty"`
	On      bool       `json:"on,omitempty"`
	Unsure  bool       `json:"unsure,omitempty"`
	Planned bool       `json:"planned,omitempty"`
}

// orderList stores orders as JSON.
type orderList struct{ orders *[]game.Order }

func (l orderList) Value() (driver.Value, error) {
	stored := convert(*l.orders, func(o game.Order) storedOrder { return storedOrder(o) })
	return document[[]storedOrder]{&stored}.Value()
}

func (l orderList) Scan(value any) error {
	var stored []storedOrder
	err := document[[]storedOrder]{&stored}.Scan(value)
	if len(stored) > 0 {
		*l.orders = convert(stored, func(o storedOrder) game.Order { return game.Order(o) })
	}
	return err
}
