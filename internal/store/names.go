package store

import "errors"

// ChosenName returns the name that a person has asked to be called by, or "".
func (t *Tx) ChosenName(address string) (name string, err error) {
	err = t.one(columns{&name}, `SELECT name FROM people WHERE address = ?`, address)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return name, err
}

// SetChosenName records the name that a person has asked to be called by.
func (t *Tx) SetChosenName(address, name string) error {
	return t.exec(`INSERT INTO people (address, name) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET name = ?2`, address, name)
}
