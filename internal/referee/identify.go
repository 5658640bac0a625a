package referee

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
	a.conclude(store.Ignored)
	if a.Kind == mailer.Automatic {
		return nil
	}
	if pass.Role == store.DigestRole {
		return d.routeDigestReply(a, pass)
	}
	return d.routeBy(a, pass)
}

func (d *desk) routeBy(a *arrival, pass store.Token) error {
	if pass.Role == store.LeagueRole {
		return d.routeToLeague(a, pass)
	}
	a.record.Game = pass.Game
	t, err := d.table(pass.Game)
	if err != nil {
		return err
	}
	seat, _ := t.Member(a.From.Email)
	switch {
	case pass.Role == store.HostRole && a.From.Email == t.Host:
		return d.hearHostOrKeeper(a, t)
	case pass.Role == store.SeatRole && seat != nil && seat.Number == pass.Seat:
		return d.hearSeat(a, t, pass)
	case seat != nil: // somebody else's letter, from a person we know
		return d.turnDown(a, seatTeller(t, a), letter.Answer{Trouble: letter.NoToken})
	case a.From.Email == t.Host:
		return d.turnDown(a, t.TellHost, letter.Answer{Trouble: letter.NoToken})
	case pass.Role == store.SeatRole && d.vouchedFor(a) && t.ShouldAsk(pass.Seat, a.From.Email):
		return d.knock(a, t, pass)
	}
	return nil
}

func (d *desk) routeToLeague(a *arrival, pass store.Token) error {
	l, err := d.league(pass.League)
	switch {
	case err != nil || l.Person(a.From.Email) == nil:
		return err
	case pass.Address != a.From.Email:
		return d.turnDown(a, leagueTeller(l, a), letter.Answer{Trouble: letter.NoToken})
	}
	return d.hearLeagueOrGame(a, l, pass)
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

func (d *desk) vouchedFor(a *arrival) bool {
	return d.AuthServer == "" || a.Authenticated(d.AuthServer)
}

// withoutToken sends a registered address its current letter. Strangers get nothing.
func (d *desk) withoutToken(a *arrival) error {
	if a.Kind == mailer.Automatic {
		return nil
	}
	tell, err := d.currentLetter(a)
	if tell == nil {
		return err
	}
	return d.turnDown(a, tell, letter.Answer{Trouble: letter.NoToken})
}

// currentLetter picks the letter that the sender most needs, or returns nil.
func (d *desk) currentLetter(a *arrival) (teller, error) {
	id, role, err := d.tx.RunningGameOf(a.From.Email)
	if errors.Is(err, store.ErrNotFound) {
		names, err := d.tx.LeaguesOf(a.From.Email)
		if len(names) == 0 {
			return nil, err
		}
		l, err := d.league(names[0])
		if err != nil {
			return nil, err
		}
		return leagueTeller(l, a), nil
	} else if err != nil {
		return nil, err
	}
	t, err := d.table(id)
	if err != nil {
		return nil, err
	}
	if a.record.Game = id; role == store.HostRole {
		return t.TellHost, nil
	}
	return seatTeller(t, a), nil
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
