package table

import (
	"slices"

	"casefile/game"
	"casefile/internal/token"
)

// maxEarlier is more letters than any turn needs.
const maxEarlier = 10

// renewToken gives the asked seat a new token, and keeps the old one for the rest of its own turn.
func (t *Table) renewToken(seat *Seat) {
	if seat.Earlier.Turn != t.asked.Turn {
		seat.Earlier = EarlierLetters{Turn: t.asked.Turn}
	}
	if t.asked.For != game.ForRefutation && len(seat.Earlier.Tokens) < maxEarlier {
		seat.Earlier.Tokens = append(seat.Earlier.Tokens, seat.Token)
	}
	seat.Token = token.New()
}

// Freshness is whether a mail's token is good for its orders.
type Freshness int

// The degrees of freshness.
const (
	Fresh Freshness = iota
	// Overtaken is a turn's order in reply to an earlier letter of that turn,
	// after a team-mate has played part of it. It must be confirmed (R6).
	Overtaken
	// Settled is an answer to a question that is no longer open.
	Settled
)

// Freshness judges the token of a member's mail.
func (t *Table) Freshness(mail Mail) Freshness {
	seat, _ := t.Member(mail.From)
	sameTurn := seat.Earlier.Turn == t.Play.Waiting().Turn && slices.Contains(seat.Earlier.Tokens, mail.Token)
	switch {
	case t.wasOver || t.isCurrent(seat, mail.Token) || !mail.AnswersQuestion() && !mail.Has(game.Autoshow):
		return Fresh
	case !sameTurn || mail.Has(game.Yes, game.No): // those are about one letter's accusation
		return Settled
	case seat.Earlier.Sender != mail.From:
		return Overtaken
	}
	return Fresh
}

func (t *Table) isCurrent(seat *Seat, token string) bool {
	about := t.strangerByToken(token)
	return token == seat.Token || about != nil && about.SeatToken == seat.Token
}
