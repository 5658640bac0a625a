package referee

import (
	"slices"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/notice/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

// answerer sends a mail's sender their current letter, with an answer.
type answerer interface {
	answer(table.Answer)
	stopped() bool
}

// role is a capacity in which a known sender writes.
type role interface {
	answerer
	// game is the one whose letters a reply may echo.
	game() string
	read(words string) parser.Reading
	// obey carries out all of a mail's orders or none (C14), and answers it.
	obey(table.Mail) (effect table.Effect, taken bool, err error)
}

// seatRole is a member of a seat, who wrote with a token.
type seatRole struct {
	in    inbound
	t     *table.Table
	token string
}

func (r seatRole) game() string               { return r.t.ID }
func (r seatRole) answer(answer table.Answer) { r.t.Tell(r.in.sender(), answer) }

func (r seatRole) stopped() bool {
	_, member := r.t.Member(r.in.sender())
	return member.Stopped
}

func (r seatRole) read(words string) parser.Reading {
	return r.in.parsers.of(r.t.Play.PublicView().Box, parser.Player).Read(words)
}

func (r seatRole) obey(mail table.Mail) (table.Effect, bool, error) {
	if host := (hostRole{r.in, r.t}); mail.From == r.t.Host && isEmpty(mail.Reading) && !isEmpty(host.read(*r.in.mail.words)) {
		host.answer(table.Answer{Direct: true, InReplyTo: mail.MessageID, Trouble: table.NoToken}) // the wrong letter for that
		return table.Nothing, false, nil
	}
	mail.Token = r.token
	effect, taken := r.t.Receive(mail)
	return effect, taken, nil
}

// hostRole is the host of a game.
type hostRole struct {
	in inbound
	t  *table.Table
}

func (r hostRole) game() string               { return r.t.ID }
func (r hostRole) answer(answer table.Answer) { r.t.TellHost(answer) }
func (r hostRole) stopped() bool              { return false }

func (r hostRole) read(words string) parser.Reading {
	return r.in.parsers.of(r.t.Play.PublicView().Box, parser.Host).Read(words)
}

func (r hostRole) obey(mail table.Mail) (table.Effect, bool, error) {
	answered, why := r.doAll(mail)
	if store.Unavailable(why) {
		return table.Nothing, false, why
	} else if why != nil {
		r.in.discard()
		unchanged, err := r.in.table(r.t.ID)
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
	if mail.Has(game.Rematch) && len(mail.Local()) > 1 {
		return nil, reason.Reason{Kind: reason.RematchNotAlone}
	}
	answered = r.t
	for _, order := range mail.Local() {
		if answered, err = r.in.do(r.t, order); err != nil {
			return nil, err
		}
	}
	return answered, nil
}

func effectOf(answer table.Answer) table.Effect {
	if len(answer.Played) > 0 {
		return table.Progress
	}
	return table.Nothing
}

// leagueRole is anyone in a league, who wrote with a token.
type leagueRole struct {
	in    inbound
	l     *league.League
	token string
}

func (r leagueRole) game() string               { return r.l.Game }
func (r leagueRole) answer(answer table.Answer) { r.l.Answer(r.in.sender(), answer) }
func (r leagueRole) stopped() bool              { return r.l.Person(r.in.sender()).Stopped }

// read takes each of the parts that the sender has in the league.
func (r leagueRole) read(words string) parser.Reading {
	var all parser.Reading
	for _, part := range r.l.Roles(r.in.sender()) {
		reading := r.in.parsers.of(r.l.Box, part).Read(words)
		all.Problems = append(all.Problems, reading.Problems...)
		for _, order := range reading.Orders {
			if !slices.Contains(all.Orders, order) {
				all.Orders = append(all.Orders, order)
			}
		}
	}
	if len(all.Problems) > 0 {
		all.Orders = nil
	}
	return r.l.WithoutAssent(r.in.sender(), all)
}

func (r leagueRole) obey(mail table.Mail) (table.Effect, bool, error) {
	answer := mail.Answer()
	if r.token != r.l.Person(mail.From).Token && mail.Has(game.Yes, game.No, game.Character) { // about an earlier game
		answer.Trouble = table.Stale
		r.answer(answer)
		return table.Nothing, false, nil
	}
	if why := r.l.Obey(mail); why != nil {
		r.in.discard()
		unchanged, err := r.in.league(r.l.Name)
		if err == nil {
			unchanged.Answer(mail.From, mail.Impossible(why))
		}
		return table.Nothing, false, err
	}
	answer.Played = mail.Actions()
	r.answer(answer)
	if mail.Has(game.Invite, game.Start) {
		return table.Progress, true, nil
	}
	return min(effectOf(answer), table.Aside), !answer.Refused(), nil // a second yes changes nothing
}
