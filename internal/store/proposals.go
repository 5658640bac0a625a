package store

import (
	"cmp"
	"errors"
	"time"

	"casefile/game"
	"casefile/internal/table"
)

// proposalBody is the part of a proposal that is stored as JSON.
type proposalBody struct {
	Orders    []storedOrder `json:"orders,omitempty"`
	MessageID string        `json:"message_id,omitempty"`
	SetAside  []string      `json:"set_aside,omitempty"`
}

// SaveProposal stores a new proposal, or what has changed in one. The token that it stands for must be stored.
func (t *Tx) SaveProposal(p table.Proposal) error {
	var body proposalBody
	if p.Open {
		body = proposalBody{convert(p.Orders, func(o game.Order) storedOrder { return storedOrder(o) }), p.MessageID, p.SetAside}
	}
	return t.exec(`INSERT INTO proposals VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, NULL, NULL)
		ON CONFLICT DO UPDATE SET (open, body, hold) = (?4, ?5, ?7)`,
		p.Token, p.StandsFor, p.Address, p.Open, document[proposalBody]{&body}, p.Accuses(), span{&p.Hold}, p.Defers)
}

func (t *Tx) proposal(where string, args ...any) (p table.Proposal, err error) {
	var body proposalBody
	err = t.one(columns{&p.Token, &p.StandsFor, &p.Address, &p.Open, document[proposalBody]{&body}, span{&p.Hold}, &p.Defers},
		`SELECT proposals.token, stands_for, proposals.address, open, body, hold, defers
		 FROM proposals JOIN tokens ON tokens.token = stands_for WHERE `+where, args...)
	p.Orders = convert(body.Orders, func(o storedOrder) game.Order { return game.Order(o) })
	p.MessageID, p.SetAside = body.MessageID, body.SetAside
	return p, err
}

// Proposal looks a proposal up by its own token.
func (t *Tx) Proposal(token string) (table.Proposal, error) {
	return t.proposal(`proposals.token = ?`, token)
}

// OpenProposal returns the one that is open for an address, in the role and the game or league of a token.
func (t *Tx) OpenProposal(address string, as Token) (table.Proposal, error) {
	return t.proposal(`proposals.address = ? AND open AND role = ? AND coalesce(game, league, stands_for) = ?`,
		address, as.Role, cmp.Or(as.Game, as.League, as.Token))
}

// StopHolds makes all of an address's held proposals wait for a yes, and returns their tokens.
func (t *Tx) StopHolds(address string) ([]string, error) {
	return all(t, single[string], `UPDATE proposals SET hold = 0 WHERE address = ? AND open AND hold > 0 RETURNING token`, address)
}

// startHold starts the hold of the proposal in a letter (R3).
func (t *Tx) startHold(letter int64, at time.Time) error {
	return t.exec(`UPDATE proposals SET due_at = ? + hold WHERE letter = ? AND due_at IS NULL`, when(at), letter)
}

// Deferral reports whether the question of a token has had its first hold, and
// when that ends, once its letter has been sent.
func (t *Tx) Deferral(token string) (had bool, until time.Time, err error) {
	err = t.one(columns{&had, instant{&until}}, `SELECT count(*) > 0, max(due_at) FROM proposals WHERE stands_for = ? AND defers`, token)
	return had, until, err
}

// accusing is whether an accusation is proposed to the seat that a row of games waits for.
const accusing = `EXISTS (SELECT 1 FROM seats JOIN proposals ON stands_for = seats.token
	WHERE seats.game = games.id AND seat = waiting_seat AND open AND accuses)`

// Accusing reports whether an accusation is proposed to the seat that a game waits for.
func (t *Tx) Accusing(id string) (proposed bool, err error) {
	err = t.one(columns{&proposed}, `SELECT `+accusing+` FROM games WHERE id = ?`, id)
	return proposed, err
}

// mostFamiliar is how many texts are kept for an address.
const mostFamiliar = 40

// Familiar returns the set-aside texts of an address's mail that was played (R1).
func (t *Tx) Familiar(address string) ([]string, error) {
	return all(t, single[string], `SELECT text FROM familiar WHERE address = ?`, address)
}

// AddFamiliar keeps such texts, and drops the oldest.
func (t *Tx) AddFamiliar(address string, texts []string, at time.Time) error {
	if len(texts) == 0 {
		return nil
	}
	var errs []error
	for _, text := range texts {
		errs = append(errs, t.exec(`INSERT OR REPLACE INTO familiar VALUES (?, ?, ?)`, address, text, when(at)))
	}
	return errors.Join(append(errs, t.exec(`DELETE FROM familiar WHERE address = ?1 AND text NOT IN
		(SELECT text FROM familiar WHERE address = ?1 ORDER BY seen_at DESC LIMIT ?2)`, address, mostFamiliar))...)
}
