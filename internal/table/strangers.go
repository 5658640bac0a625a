package table

import (
	"slices"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/token"
	"casefile/mailer"
)

// CouldAllow reports whether anybody could admit an unknown address that wrote
// with a seat's token, and has not said no to it.
func (t *Table) CouldAllow(number game.Seat, address string) bool {
	if about := t.StrangerAt(number, address); about != nil && !about.Open {
		return false
	}
	_, replaced := t.otherSeatOf(address, nil)
	return !t.wasOver && replaced == nil && t.refuseAddress(t.Seat(number), mailer.Address{Email: address}) == nil
}

// StrangerAt returns a question about an address, or nil: the one that has the seat's current token, if any has.
func (t *Table) StrangerAt(number game.Seat, address string) (about *Stranger) {
	for _, stranger := range t.Strangers {
		if stranger.Seat == number && stranger.Address == address && (about == nil || stranger.SeatToken == t.Seat(number).Token) {
			about = stranger
		}
	}
	return about
}

func (t *Table) addStranger(number game.Seat, address string) *Stranger {
	about := &Stranger{Token: token.New(), Seat: number, Address: address, SeatToken: t.Seat(number).Token, Open: true}
	t.Strangers = append(t.Strangers, about)
	return about
}

// AskAbout asks a seat whether to allow an address.
func (t *Table) AskAbout(number game.Seat, address string) {
	t.outcome.Stranger = t.addStranger(number, address)
}

// AskHostAbout asks the host whether to allow an address. A host who is asked at their own seat is not asked twice.
func (t *Table) AskHostAbout(number game.Seat, address string) *Stranger {
	about := t.StrangerAt(number, address)
	if about == nil {
		about = t.addStranger(number, address)
	}
	if t.outcome.HostStranger = about; slices.Contains(t.Addresses(number), t.Host) {
		t.outcome.Stranger = nil
	}
	return about
}

// askHostInstead is for a member whose mail has failed, and may have held such a question.
func (t *Table) askHostInstead(member string) {
	seat, _ := t.Member(member)
	for _, stranger := range t.Strangers {
		if seat != nil && stranger.Seat == seat.Number && stranger.Open && t.CouldAllow(seat.Number, stranger.Address) {
			t.outcome.HostStranger = stranger
		}
	}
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
	t.stopAsking(seat, about.Address)
	if !welcome || t.join(seat, []mailer.Address{{Email: about.Address}}) != nil {
		return Aside
	}
	return Progress
}

func (t *Table) stopAsking(seat *Seat, address string) {
	for _, stranger := range t.Strangers {
		if stranger.Seat == seat.Number && stranger.Address == address {
			stranger.Open = false
		}
	}
}
