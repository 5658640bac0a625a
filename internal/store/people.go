package store

import (
	"errors"
	"time"
)

// Person is what holds for an address across games.
type Person struct {
	Zone     string // "" for the host's
	DigestAt time.Time
}

// Person returns what is known of an address, which may be nothing.
func (t *Tx) Person(address string) (p Person, err error) {
	err = t.one(columns{&p.Zone, instant{&p.DigestAt}}, `SELECT zone, digest_at FROM people WHERE address = ?`, address)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return p, err
}

// SetZone records an address's time zone.
func (t *Tx) SetZone(address, zone string) error {
	return t.exec(`INSERT INTO people (address, zone) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET zone = ?2`, address, zone)
}

// SetDigestAt records when an address was sent a digest.
func (t *Tx) SetDigestAt(address string, at time.Time) error {
	return t.exec(`INSERT INTO people (address, digest_at) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET digest_at = ?2`,
		address, when(at))
}

// DigestReaders lists everyone who plays or hosts a running game, or is in a league.
func (t *Tx) DigestReaders() ([]string, error) {
	return all(t, single[string], `
		SELECT address FROM members JOIN games ON id = game WHERE NOT replaced AND NOT stopped AND `+running+`
		UNION SELECT host FROM games WHERE `+running+`
		UNION SELECT address FROM league_people`)
}

// SetStoppedInEndedGames keeps announcements and rematches from reaching somebody who has sent "stop".
func (t *Tx) SetStoppedInEndedGames(address string, stopped bool) error {
	return t.exec(`UPDATE members SET stopped = ? FROM games WHERE id = game AND address = ? AND NOT `+running, stopped, address)
}
