package table

import (
	"errors"

	"casefile/game"
	"casefile/internal/store"
	"casefile/internal/token"
	"casefile/mailer"
)

// ShouldAsk reports whether a seat should be asked about an unknown address
// that wrote with its token. It is asked once, and only if it could say yes.
func (t *Table) ShouldAsk(number game.Seat, address string) bool {
	for _, knock := range t.Knocks {
		if knock.Seat == number && knock.Address == address && (!knock.Open || knock.SeatToken == t.Seat(number).Token) {
			return false
		}
	}
	return !t.wasOver && t.formerSeat(address) == nil && t.refuseAddress(t.Seat(number), mailer.Address{Email: address}) == nil
}

// Knock asks a seat whether to allow an address.
func (t *Table) Knock(number game.Seat, address string) {
	t.knock = &store.Knock{Token: token.New(), Seat: number, Address: address, SeatToken: t.Seat(number).Token, Open: true}
	t.Knocks = append(t.Knocks, t.knock)
}

func (t *Table) knockByToken(text string) *store.Knock {
	for _, knock := range t.Knocks {
		if knock.Token == text {
			return knock
		}
	}
	return nil
}

// knockMeant returns the address that an "allow" is about: that of the letter
// replied to, or else the only one waiting.
func (t *Table) knockMeant(seat *store.Seat, about *store.Knock, current bool) (*store.Knock, error) {
	if about == nil {
		for _, knock := range t.Knocks {
			if knock.Seat != seat.Number || !knock.Open {
				continue
			}
			if !current || about != nil && about.Address != knock.Address {
				return nil, errors.New("to allow an address, reply to the letter that asked about it")
			}
			about = knock
		}
	}
	if about == nil || !about.Open {
		return nil, errors.New("no address is waiting to be allowed")
	}
	return about, t.refuseAddress(seat, mailer.Address{Email: about.Address})
}

func (t *Table) answerKnock(seat *store.Seat, about *store.Knock, welcome bool) Effect {
	for _, knock := range t.Knocks {
		if knock.Seat == about.Seat && knock.Address == about.Address {
			knock.Open = false
		}
	}
	if !welcome || t.join(seat, []mailer.Address{{Email: about.Address}}) != nil {
		return Aside
	}
	return Progress
}
