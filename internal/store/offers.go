package store

import (
	"errors"

	"casefile/internal/table"
)

// An offer to pass some chat on (T5) is a row of proposals that is never open,
// so its token stands for another, and nothing else treats it as waiting.

// SaveOffer stores an offer, and withdraws the address's earlier ones in that game, league or invitation.
func (t *Tx) SaveOffer(address, gameID string, chat table.Chat) error {
	return errors.Join(
		t.exec(`UPDATE proposals SET body = '{"chat":""}' FROM tokens
			WHERE tokens.token = stands_for AND proposals.address = ? AND (game = ? OR stands_for = ?) AND body ->> 'chat' <> ''`,
			address, gameID, chat.StandsFor),
		t.exec(`INSERT INTO proposals (token, stands_for, address, open, body, accuses, hold, defers)
			VALUES (?, ?, ?, false, json_object('chat', ?), false, 0, false)`, chat.Token, chat.StandsFor, address, chat.Words))
}

// Offered reports whether a token is an offer's. If that was made to the address and still stands, it gives the words.
func (t *Tx) Offered(token, address string) (words string, isOffer bool, err error) {
	if token == "" {
		return "", false, nil
	}
	err = t.one(columns{&words}, `SELECT iif(address = ?, body ->> 'chat', '') FROM proposals
		WHERE token = ? AND body ->> 'chat' NOT NULL`, address, token)
	if errors.Is(err, ErrNotFound) {
		return "", false, nil
	}
	return words, err == nil, err
}

// CloseOffer erases an offer's words, so that they are passed on only once.
func (t *Tx) CloseOffer(token string) error {
	return t.exec(`UPDATE proposals SET body = '{"chat":""}' WHERE token = ?`, token)
}
