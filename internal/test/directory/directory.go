// Package directory keeps people in memory, for tests that have no database.
package directory

import (
	"fmt"

	"casefile/internal/people"
)

// People is a people.Directory. Its keys are the addresses.
type People map[string]*people.Person

// Enrol never fails.
func (d People) Enrol(address string) (*people.Person, error) { return d.At(address), nil }

// At returns the person at an address, and makes a record if there is none.
func (d People) At(address string) *people.Person {
	if d[address] == nil {
		d[address] = &people.Person{ID: people.ID(fmt.Sprint("person", len(d)+1)), Address: address}
	}
	return d[address]
}
