package referee

import (
	"cmp"
	"time"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

// hostRole is the host of a game.
type hostRole struct {
	x *transaction
	t *table.Table
}

func (r hostRole) game() string                         { return r.t.ID }
func (r hostRole) answer(answer table.Answer)           { r.t.TellHost(answer) }
func (r hostRole) stopped() bool                        { return false }
func (r hostRole) freshness(table.Mail) table.Freshness { return table.Fresh }
func (r hostRole) hold() (hold, left time.Duration)     { return r.t.Terms.Hold, noDeadline }

func (r hostRole) pass() store.Token {
	return store.Token{Token: r.t.HostToken, Role: store.HostRole, Game: r.t.ID}
}

func (r hostRole) reader(s *parser.Situation) *parser.Parser {
	s.Names, s.Seats = append(s.Names, namesAt(r.t)...), seatsByName(r.t)
	return r.x.parsers.of(r.t.Play.PublicView().Box, parser.Host)
}

func (r hostRole) check(mail table.Mail) error {
	spare, err := r.x.tx.Game(r.t.ID)
	if err != nil {
		return err
	}
	return cmp.Or(refuseHostsMail(mail), table.Open(spare, r.x.Address.Email, r.x.now).Try(mail.Local()))
}

func refuseHostsMail(mail table.Mail) error {
	switch {
	case mail.Has(game.Rematch) && len(mail.Local()) > 1:
		return reason.Reason{Kind: reason.RematchNotAlone}
	case mail.Has(game.Yes, game.No):
		return reason.Reason{Kind: reason.NothingAsked}
	}
	return nil
}

func (r hostRole) obey(mail table.Mail) (table.Effect, bool, error) {
	answered, why := r.doAll(mail)
	if store.Unavailable(why) {
		return table.Nothing, false, why
	} else if why != nil {
		r.x.discard()
		unchanged, err := r.x.table(r.t.ID)
		if err == nil {
			unchanged.TellHost(mail.Impossible(why))
		}
		return table.Nothing, false, err
	}
	answer := mail.Answer()
	answer.Played = mail.Actions()
	answered.TellHost(answer)
	return effectOf(answer), !answer.Refused(), nil
}

// doAll carries out a host's mail, and returns the game whose letter answers it.
func (r hostRole) doAll(mail table.Mail) (answered *table.Table, err error) {
	answered, err = r.t, refuseHostsMail(mail)
	for _, order := range mail.Local() {
		if err == nil {
			answered, err = r.x.do(r.t, order)
		}
	}
	return answered, err
}
