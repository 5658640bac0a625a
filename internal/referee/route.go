package referee

import (
	"errors"
	"slices"

	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// maxTokenTries bounds the look-ups that one mail can cause.
const maxTokenTries = 50

// route decides whom a mail is from. An order needs both a token and the
// address that the token was sent to, since players forward mail.
func (in inbound) route() error {
	if in.mail.Kind == mailer.Bounce {
		return in.noteBounce()
	}
	pass, err := in.findToken(in.mail.Recipients, in.mail.Subject, in.mail.References)
	if err == nil {
		in.mail.Incoming = in.mail.asReply
		in.mail.record.Sender = in.sender()
	}
	switch tokenless := errors.Is(err, store.ErrNotFound); {
	case in.sender() == "" || table.SameMailbox(in.sender(), in.Address.Email):
		return nil
	case err != nil && !tokenless:
		return err
	case pass.Role != store.InvitationRole && in.asksForGame(!tokenless):
		return in.newGame()
	case tokenless:
		return in.withoutToken()
	}
	in.mail.conclude(store.Ignored)
	if err := in.readUnsubscribe(pass); err != nil || in.mail.Kind == mailer.Automatic {
		return err
	}
	if err := in.recognise(pass); err != nil {
		return err
	}
	return in.routeBy(pass)
}

func (in inbound) routeBy(pass store.Token) error {
	switch pass.Role {
	case store.AddressRole:
		return in.routeAddressReply(pass)
	case store.DigestRole:
		if in.sender() != pass.Address {
			return in.strangerWithDigest(pass)
		}
		return in.routeDigestReply(pass)
	case store.LeagueRole:
		return in.routeToLeague(pass)
	case store.InvitationRole:
		if in.sender() != pass.Address {
			return in.strangerWithInvitation(pass)
		}
		return in.routeToLobby(pass)
	}
	in.mail.record.Game = pass.Game
	t, err := in.table(pass.Game)
	if err != nil {
		return err
	}
	seat, _ := t.Member(in.sender())
	switch {
	case pass.Role == store.HostRole && in.sender() == t.Host:
		return in.listenToHost(t, pass)
	case pass.Role == store.SeatRole && seat != nil && seat.Number == pass.Seat:
		return in.listenToSeat(t, pass)
	case seat != nil: // somebody else's letter, from a person we know
		return in.turnDown(seatRole{in.transaction, t, in.sender()}, table.Answer{Trouble: table.NoToken})
	case in.sender() == t.Host:
		return in.turnDown(hostRole{in.transaction, t}, table.Answer{Trouble: table.NoToken})
	case pass.Role == store.SeatRole:
		return in.strangerAtSeat(t, pass)
	}
	return nil
}

func (in inbound) routeToLeague(pass store.Token) error {
	l, err := in.league(pass.League)
	switch {
	case err != nil:
		return err
	case l.Person(in.sender()) == nil && pass.Address == in.sender():
		return in.listenToLeaver(l, pass)
	case l.Person(in.sender()) == nil:
		return in.strangerInLeague(l, pass.Address)
	case pass.Address != in.sender():
		return in.turnDown(leagueRole{in.transaction, l, in.sender()}, table.Answer{Trouble: table.NoToken})
	}
	return in.listenToLeague(l, pass)
}

// findToken looks in the address, then the subject, then References, where the
// newest id is the last.
func (x *transaction) findToken(recipients []string, subject string, references []string) (store.Token, error) {
	references = slices.Clone(references)
	slices.Reverse(references)
	tries := 0
	for _, place := range slices.Concat(recipients, []string{subject}, references) {
		for _, candidate := range token.Find(place) {
			if tries++; tries > maxTokenTries {
				return store.Token{}, store.ErrNotFound
			}
			if pass, err := x.tx.Token(candidate); !errors.Is(err, store.ErrNotFound) {
				return pass, err
			}
		}
	}
	return store.Token{}, store.ErrNotFound
}

// withoutToken sends a registered address its current letter. Strangers get nothing.
func (in inbound) withoutToken() error {
	if in.mail.Kind == mailer.Automatic {
		return nil
	}
	if asked, err := in.inviteAgain(); asked || err != nil {
		return err
	}
	sender, err := in.likeliestRole()
	if sender == nil {
		return err
	}
	return in.turnDownWithoutToken(sender)
}

// likeliestRole picks the role whose letter the sender most needs, or returns nil.
func (in inbound) likeliestRole() (role, error) {
	id, as, err := in.tx.RunningGameOf(in.sender())
	if errors.Is(err, store.ErrNotFound) {
		names, err := in.tx.LeaguesOf(in.sender())
		if len(names) == 0 {
			return nil, err
		}
		l, err := in.league(names[0])
		if err != nil {
			return nil, err
		}
		return leagueRole{in.transaction, l, in.sender()}, nil
	} else if err != nil {
		return nil, err
	}
	t, err := in.table(id)
	if err != nil {
		return nil, err
	}
	if in.mail.record.Game = id; as == store.HostRole {
		return hostRole{in.transaction, t}, nil
	}
	return seatRole{in.transaction, t, in.sender()}, nil
}
