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
	if t.asked.For == game.ForRefutation {
		seat.Pacing.Recent = newest(append(seat.Pacing.Recent, seat.Token))
	} else if len(seat.Earlier.Tokens) < maxEarlier {
		seat.Earlier.Tokens = append(seat.Earlier.Tokens, seat.Token)
	}
	seat.Token = token.New()
}

// outdateLetters gives a seat a new token, since its letters so far show a position that has gone.
func outdateLetters(seat *Seat) {
	pacing := &seat.Pacing
	pacing.Outdated, pacing.Recent = newest(slices.Concat(pacing.Outdated, pacing.Recent, []string{seat.Token})), nil
	seat.Token = token.New()
}

// newest keeps more tokens than one round can make.
func newest(tokens []string) []string { return tokens[max(len(tokens)-3*game.MaxSeats, 0):] }

// Freshness is whether a mail's token is good for its orders.
type Freshness int

// The degrees of freshness.
const (
	Fresh Freshness = iota
	// Overtaken is a turn's order in reply to an earlier letter of that turn,
	// after a team-mate or a plan has played part of it. It must be confirmed (R6).
	Overtaken
	// Outdated is a plan from a letter that no longer shows how things stand. It must be confirmed (P1, P2).
	Outdated
	// OutOfTurn is a turn's order that has come early at the classic pace. It is proposed as a plan (P3).
	OutOfTurn
	// Settled is an answer to a question that is no longer open.
	Settled
)

// Freshness judges the token of a member's mail.
func (t *Table) Freshness(mail Mail) Freshness {
	seat, _ := t.Member(mail.From)
	sent := t.seatToken(mail.Token)
	recent, outdated := slices.Contains(seat.Pacing.Recent, sent), slices.Contains(seat.Pacing.Outdated, sent)
	onlyTurn := mail.IsForTurn() && !mail.Has(game.Yes, game.No, game.Show, game.Pass)
	mayPlan, early := t.takesAsPlan(mail), t.IsBetweenTurns(seat)
	switch {
	case t.wasOver, !mail.AnswersQuestion() && (!mail.Has(game.Autoshow) || outdated):
		return Fresh
	case onlyTurn && early && !mayPlan && (sent == seat.Token || recent || outdated):
		return OutOfTurn
	case sent == seat.Token:
		return Fresh
	case !onlyTurn:
		return Settled
	case early || t.isAtStartOfTurn(seat):
		return planFreshness(mayPlan, early, recent, outdated)
	case seat.Earlier.Turn != t.Play.Waiting().Turn || !slices.Contains(seat.Earlier.Tokens, sent):
		return Settled
	case seat.Earlier.Sender != mail.From:
		return Overtaken
	}
	return Fresh
}

// planFreshness judges a turn's order that has an old token, before any of that turn has been played.
func planFreshness(mayPlan, early, recent, outdated bool) Freshness {
	switch {
	case mayPlan && recent, !mayPlan && outdated: // a classic turn letter is never outdated
		return Fresh
	case mayPlan && (early || outdated):
		return Outdated
	}
	return Settled
}

// seatToken is the seat's own token that a letter's counts as.
func (t *Table) seatToken(sent string) string {
	if about := t.strangerByToken(sent); about != nil {
		return about.SeatToken
	}
	return sent
}
