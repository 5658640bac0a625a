package store

import (
	"errors"

	"casefile/game"
)

// Role is the capacity in which a token's holder writes.
type Role string

// The roles.
const (
	SeatRole       Role = "seat"
	HostRole       Role = "host"
	LeagueRole     Role = "league" // whatever the address is in that league
	DigestRole     Role = "digest"
	AddressRole    Role = "address"    // a party to an AddressRequest
	InvitationRole Role = "invitation" // a starter, a guest or a watcher
)

// Token says what a reply that carries it is about.
type Token struct {
	Token   string
	Role    Role
	Game    string
	Seat    game.Seat
	League  string
	Address string // of any that belongs to one person
	// Proposal is the token that was looked up, if that was a proposal's.
	Proposal string
}

const tokenColumns = `tokens.token, role, coalesce(game, ''), seat, coalesce(league, ''), address`

func (t *Token) columns() columns {
	return columns{&t.Token, &t.Role, &t.Game, &t.Seat, &t.League, &t.Address}
}

func (t *Tx) saveToken(token Token) error {
	return t.exec(`INSERT OR IGNORE INTO tokens VALUES (?, ?, nullif(?, ''), ?, nullif(?, ''), ?)`,
		token.Token, token.Role, token.Game, token.Seat, token.League, token.Address)
}

// Token looks a token up. A proposal's gives the one that it stands for.
func (t *Tx) Token(text string) (token Token, err error) {
	err = t.one(append(token.columns(), &token.Proposal), `SELECT `+tokenColumns+`, iif(token = ?1, '', ?1) FROM tokens
		WHERE token = coalesce((SELECT stands_for FROM proposals WHERE token = ?1), ?1)`, text)
	return token, err
}

// DigestPart is one thing that a reply to a digest may be about.
type DigestPart struct {
	Token
	Awaited bool
}

// SaveDigest records what a digest's token stands for.
func (t *Tx) SaveDigest(token, address string, parts []DigestPart) error {
	errs := []error{t.saveToken(Token{Token: token, Role: DigestRole, Address: address})}
	for _, part := range parts {
		errs = append(errs, t.exec(`INSERT INTO digest_parts VALUES (?, ?, ?)`, token, part.Token.Token, part.Awaited))
	}
	return errors.Join(errs...)
}

// DigestParts returns what a digest's token stands for.
func (t *Tx) DigestParts(token string) ([]DigestPart, error) {
	return all(t, func(p *DigestPart) columns { return append(p.columns(), &p.Awaited) },
		`SELECT `+tokenColumns+`, awaited FROM digest_parts JOIN tokens USING (token)
		 WHERE digest = ? ORDER BY game, league`, token)
}
