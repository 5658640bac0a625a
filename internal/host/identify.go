package host

import (
	"errors"
	"slices"

	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// maxTokenTries bounds the look-ups that one mail can cause.
const maxTokenTries = 50

// route decides whom a mail is from. An order needs both a token and the
// address that the token was sent to, since players forward mail.
func (d *desk) route(a *arrival) error {
	if a.Kind == mailer.Bounce {
		return d.noteBounce(a)
	}
	if a.From.Email == "" || table.SameMailbox(a.From.Email, d.Address.Email) {
		return nil
	}
	pass, err := d.findToken(a)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return d.withoutToken(a)
	case err != nil:
		return err
	}
	a.record.Game = pass.Game
	a.conclude(store.Ignored)
	if a.Kind == mailer.Automatic {
		return nil
	}
	t, err := d.table(pass.Game)
	if err != nil {
		return err
	}
	seat, _ := t.Member(a.From.Email)
	switch {
	case pass.Role == store.HostRole && a.From.Email == t.Host,
		pass.Role == store.SeatRole && seat != nil && seat.Number == pass.Seat:
		return d.hear(a, t, pass)
	case seat != nil, a.From.Email == t.Host: // somebody else's letter, from a person we know
		return d.sendCurrent(a, t, seat == nil)
	case pass.Role == store.SeatRole && d.vouchedFor(a) && t.ShouldAsk(pass.Seat, a.From.Email):
		return d.knock(a, t, pass)
	}
	return nil
}

// findToken looks in the address, then the subject, then References, where the
// newest id is the last.
func (d *desk) findToken(a *arrival) (store.Token, error) {
	references := slices.Clone(a.References)
	slices.Reverse(references)
	tries := 0
	for _, place := range slices.Concat(a.Recipients, []string{a.Subject}, references) {
		for _, candidate := range token.Find(place) {
			if tries++; tries > maxTokenTries {
				return store.Token{}, store.ErrNotFound
			}
			if pass, err := d.tx.Token(candidate); !errors.Is(err, store.ErrNotFound) {
				return pass, err
			}
		}
	}
	return store.Token{}, store.ErrNotFound
}

func (d *desk) vouchedFor(a *arrival) bool { return d.AuthServer == "" || a.Authenticated(d.AuthServer) }

// withoutToken sends a registered address its current letter. Strangers get nothing.
func (d *desk) withoutToken(a *arrival) error {
	if a.Kind == mailer.Automatic {
		return nil
	}
	id, role, err := d.tx.RunningGameOf(a.From.Email)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	t, err := d.table(id)
	if err != nil {
		return err
	}
	a.record.Game = id
	return d.sendCurrent(a, t, role == store.HostRole)
}

func (d *desk) sendCurrent(a *arrival, t *table.Table, asHost bool) error {
	return d.turnDown(a, t, asHost, letter.Answer{Trouble: letter.NoToken})
}

// turnDown answers a mail that was not read for orders.
func (d *desk) turnDown(a *arrival, t *table.Table, asHost bool, answer letter.Answer) (err error) {
	answer.Direct, answer.InReplyTo = true, a.MessageID
	if asHost {
		t.TellHost(answer)
	} else {
		t.Tell(a.From.Email, answer)
	}
	a.conclude(store.Answered)
	d.allowance, err = d.draw(withoutOrders(), a.From.Email)
	return err
}

func (d *desk) knock(a *arrival, t *table.Table, pass store.Token) error {
	members := t.Seat(pass.Seat).Members
	if len(members) == 0 {
		return nil
	}
	left, err := d.draw(knocks(), members[0].Address)
	if left != usedUp {
		t.Knock(pass.Seat, a.From.Email)
	}
	return err
}
