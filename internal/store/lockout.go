package store

import "time"

// Lockout is what one run of `serve --once` leaves the next about refused logins.
type Lockout struct {
	// Why has the refusal of each side that is locked out.
	Why      map[Side]string `json:"why,omitempty"`
	Refusals int             `json:"refusals,omitempty"`
	At       time.Time       `json:"at,omitzero"` // of the latest
	// Files tells when the passwords' files were written.
	Files string `json:"files,omitempty"`
}

// Lockout reads it.
func (t *Tx) Lockout() (l Lockout, err error) {
	err = t.one(columns{document[Lockout]{&l}}, `SELECT lockout FROM installation`)
	return l, err
}

// SetLockout writes it.
func (t *Tx) SetLockout(l Lockout) error {
	return t.exec(`UPDATE installation SET lockout = ?`, document[Lockout]{&l})
}
