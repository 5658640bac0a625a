package store

import (
	"errors"
	"time"
)

// AddressRequest asks whether the person at Address also has Other: to move
// there or, in a League, to add it to their team (T10, L9).
type AddressRequest struct {
	Address, Other, League string
	AskedAt                time.Time
	// Each party's letters have a token of their own. Token is that of Address,
	// and HostToken is "" until the host or the keeper has been asked.
	Token, OtherToken, HostToken string
	// Answered is the yes of Other, and Confirmed that of Address or the host.
	Answered, Confirmed bool
	Open                bool
}

func (t *Tx) addressRequest(where string, args ...any) (r AddressRequest, err error) {
	err = t.one(columns{&r.Token, &r.OtherToken, &r.HostToken, &r.Address, &r.Other, &r.League, instant{&r.AskedAt}, &r.Answered, &r.Confirmed, &r.Open},
		`SELECT token, other_token, host_token, address, other, league, asked_at, answered, confirmed, open
		 FROM address_requests WHERE `+where+` ORDER BY open DESC, asked_at DESC`, args...)
	return r, err
}

// AddressRequest looks a request up by any of its tokens.
func (t *Tx) AddressRequest(token string) (AddressRequest, error) {
	return t.addressRequest(`? IN (token, other_token, host_token)`, token)
}

// AddressRequestLike returns the latest request about the same addresses and league.
func (t *Tx) AddressRequestLike(r AddressRequest) (AddressRequest, error) {
	return t.addressRequest(`address = ? AND other = ? AND league = ?`, r.Address, r.Other, r.League)
}

// SaveAddressRequest stores a new request, or what has changed in one.
func (t *Tx) SaveAddressRequest(r AddressRequest) error {
	return t.exec(`INSERT OR REPLACE INTO address_requests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		r.Token, r.OtherToken, r.HostToken, r.Address, r.Other, r.League, when(r.AskedAt), r.Answered, r.Confirmed, r.Open)
}

// SaveAddressToken records whom one of a request's tokens was sent to.
func (t *Tx) SaveAddressToken(token, address string) error {
	return t.saveToken(Token{Token: token, Role: AddressRole, Address: address})
}

// CloseMoves closes every request to move a person.
func (t *Tx) CloseMoves(address string) error {
	return t.exec(`UPDATE address_requests SET open = false WHERE address = ? AND league = ''`, address)
}

// addressRequestLasts is how long a letter about an address stays fresh.
const addressRequestLasts = 7 * 24 * time.Hour

// DropAddressRequests deletes those that have lapsed.
func (t *Tx) DropAddressRequests(now time.Time) error {
	return t.exec(`DELETE FROM address_requests WHERE asked_at < ?`, when(now.Add(-addressRequestLasts)))
}

// IsBouncing reports whether the latest letter to an address that was tried has failed, or been put off.
func (t *Tx) IsBouncing(address string) (bouncing bool, err error) {
	err = t.one(columns{&bouncing}, `SELECT state <> 'sent' FROM outbox
		WHERE recipient = ? AND (state IN ('sent', 'failed') OR state = 'queued' AND attempts > 0) ORDER BY id DESC LIMIT 1`, address)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return bouncing, err
}

// RunningGamesKnownTo lists the running games that an address hosts, or has or had a seat in.
func (t *Tx) RunningGamesKnownTo(address string) ([]string, error) {
	return all(t, single[string], `SELECT id FROM games
		WHERE (host = ?1 OR id IN (SELECT game FROM members WHERE address = ?1)) AND `+running+` ORDER BY rowid`, address)
}

// MovePerson gives one address's rows to another. A table that holds addresses
// needs a line here, unless it is saved from a running game, a league or an
// invitation, which have a Move of their own. Past mail keeps the address that it had.
func (t *Tx) MovePerson(from, to string) error {
	return t.execAll([]string{
		`INSERT INTO people (address, zone, name, digest_at) SELECT ?2, zone, name, digest_at FROM people WHERE address = ?1
		 ON CONFLICT DO UPDATE SET zone = coalesce(nullif(excluded.zone, ''), zone), name = coalesce(nullif(excluded.name, ''), name)`,
		`DELETE FROM people WHERE address = ?1`,
		`UPDATE games SET host = ?2 WHERE host = ?1`,
		// The record is worked out from these. Where both addresses played, the new one's row stands.
		`DELETE FROM members WHERE address = ?2 AND replaced
		 AND game IN (SELECT id FROM members JOIN games ON id = game WHERE address = ?1 AND NOT ` + running + `)`,
		`UPDATE OR IGNORE members SET address = ?2 WHERE address = ?1 AND game IN (SELECT id FROM games WHERE NOT ` + running + `)`,
		`UPDATE tokens SET address = ?2 WHERE address = ?1 AND role <> '` + string(AddressRole) + `'`,
		`UPDATE proposals SET address = ?2 WHERE address = ?1`,
		`UPDATE OR REPLACE familiar SET address = ?2 WHERE address = ?1`,
		`UPDATE address_requests SET open = false WHERE address = ?1`,
	}, from, to)
}

// HasStopped reports whether an address has sent "stop" in a game or a league that it is in.
func (t *Tx) HasStopped(address string) (stopped bool, err error) {
	err = t.one(columns{&stopped}, `SELECT EXISTS (SELECT 1 FROM members JOIN games ON id = game
			WHERE address = ?1 AND stopped AND NOT replaced AND `+running+`)
		OR EXISTS (SELECT 1 FROM league_people JOIN leagues ON name = league, json_each(body, '$.people') AS person
			WHERE address = ?1 AND person.value ->> 'address' = ?1 AND person.value ->> 'stopped')`, address)
	return stopped, err
}

// InvitationsOf lists all that an address is in, open or not.
func (t *Tx) InvitationsOf(address string) ([]string, error) {
	return all(t, single[string], `SELECT DISTINCT invitation FROM invited WHERE address = ? ORDER BY 1`, address)
}
