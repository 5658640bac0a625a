package referee

import (
	"math"
	"time"

	"casefile/internal/lobby"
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
	// pass is the token that the sender's next letter will carry, and what it is for.
	pass() store.Token
	// game is the one whose letters a reply may echo.
	game() string
	// reader adds what the role knows to the situation, and gives the parser for it.
	reader(*parser.Situation) *parser.Parser
	freshness(table.Mail) table.Freshness
	// hold is the time to stop a likely reading, and how long the open question has left.
	hold() (hold, left time.Duration)
	// check says why obey would refuse a mail, apart from the rules of play. It changes nothing.
	check(table.Mail) error
	// obey carries out all of a mail's orders or none (C14), and answers it.
	obey(table.Mail) (effect table.Effect, taken bool, err error)
}

// noDeadline is the time left to a role whose answers nothing waits for.
const noDeadline = time.Duration(math.MaxInt64)

// roleOf is the role in which an address writes with a token, or nil if it no longer has it.
func (x *transaction) roleOf(address string, pass store.Token) (role, error) {
	if pass.Role == store.InvitationRole {
		return x.lobbyRoleOf(address, pass)
	}
	if pass.Role == store.LeagueRole {
		l, err := x.league(pass.League)
		if err != nil || l.Person(address) == nil {
			return nil, err
		}
		return leagueRole{x, l, address}, nil
	}
	t, err := x.table(pass.Game)
	if err != nil {
		return nil, err
	}
	if seat, _ := t.Member(address); pass.Role == store.SeatRole && seat != nil && seat.Number == pass.Seat {
		return seatRole{x, t, address}, nil
	} else if pass.Role == store.HostRole && address == t.Host {
		return hostRole{x, t}, nil
	}
	return nil, nil
}

// asksYesOrNo reports whether a sender's ordinary letter asks for a yes or a no.
func asksYesOrNo(sender role) bool {
	switch r := sender.(type) {
	case leagueRole:
		return r.l.IsInvited(r.from)
	case lobbyRole:
		return r.i.Phase == lobby.Open && r.person() != r.i.Starter()
	}
	return isConfirming(sender)
}

func effectOf(answer table.Answer) table.Effect {
	if len(answer.Played) > 0 {
		return table.Progress
	}
	return table.Nothing
}
