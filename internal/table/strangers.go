package table

import (
	"casefile/game"
	"casefile/internal/notice/reason"
	"casefile/internal/token"
	"casefile/mailer"
)

// ShouldAsk reports whether a seat should be asked about an unknown address
// that wrote with its token. It is asked once, and only if it could say yes.
func (t *Table) ShouldAsk(number game.Seat, address string) bool {
	for _, stranger := range t.Strangers {
		if stranger.Seat == number && stranger.Address == address && (!stranger.Open || stranger.SeatToken == t.Seat(number).Token) {
			return false
		}
	}
	_, replaced := t.otherSeatOf(address, nil)
	return !t.wasOver && replaced == nil && t.refuseAddress(t.Seat(number), mailer.Address{Email: address}) == nil
}

// AskAbout asks a seat whether to allow an address.
func (t *Table) AskAbout(number game.Seat, address string) {
	t.outcome.Stranger = &Stranger{Token: token.New(), Seat: number, Address: address, SeatToken: t.Seat(number).Token, Open: true}
	t.Strangers = append(t.Strangers, t.outcome.Stranger)
}

// AsksAboutStranger reports whether a token is that of such a question, still open.
func (t *Table) AsksAboutStranger(token string) bool {
	about := t.strangerByToken(token)
	return about != nil && about.Open
}

func (t *Table) strangerByToken(text string) *Stranger {
	for _, stranger := range t.Strangers {
		if stranger.Token == text {
			return stranger
		}
	}
	return nil
}

// strangerMeant returns the address that an "allow" is about: that of the letter
// replied to, or else the only one waiting.
func (t *Table) strangerMeant(seat *Seat, about *Stranger, current bool) (*Stranger, error) {
	if about == nil {
		for _, stranger := range t.Strangers {
			if stranger.Seat != seat.Number || !stranger.Open {
				continue
			}
			if !current || about != nil && about.Address != stranger.Address {
				return nil, reason.Reason{Kind: reason.AllowWhichAddress}
			}
			about = stranger
		}
	}
	if about == nil || !about.Open {
		return nil, reason.Reason{Kind: reason.NobodyToAllow}
	}
	return about, t.refuseAddress(seat, mailer.Address{Email: about.Address})
}

func (t *Table) answerAbout(seat *Seat, about *Stranger, welcome bool) Effect {
	for _, stranger := range t.Strangers {
		if stranger.Seat == about.Seat && stranger.Address == about.Address {
			stranger.Open = false
		}
	}
	if !welcome || t.join(seat, []mailer.Address{{Email: about.Address}}) != nil {
		return Aside
	}
	return Progress
}
