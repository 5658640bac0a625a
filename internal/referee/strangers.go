package referee

import (
	"errors"
	"fmt"
	"slices"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/lobby"
	"casefile/internal/notice"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/parser"
)

// A stranger is an unknown address that holds a valid token. It is never played
// or answered, but put to the token's owner or, if they cannot answer, to the host (T10).

func hostsKnocks() ration { return ration{"knock-to-host", 1} } // for each question

// strangerAtSeat asks the seat first, and the host if it cannot be asked or the stranger writes again.
func (in inbound) strangerAtSeat(t *table.Table, pass store.Token) error {
	stranger, members := in.sender(), t.Reachable(pass.Seat)
	if !in.vouchedFor() || !t.CouldAllow(pass.Seat, stranger) {
		return nil
	}
	if len(members) == 1 {
		if moving, err := in.strangerMoves(members[0]); moving || err != nil {
			return err
		}
	}
	about := t.StrangerAt(pass.Seat, stranger)
	listening, err := in.anyGetsMail(members)
	if err != nil {
		return err
	}
	if listening && (about == nil || about.SeatToken != t.Seat(pass.Seat).Token) {
		left, err := in.spend(strangers(), members[0])
		if left != usedUp {
			t.AskAbout(pass.Seat, stranger)
		}
		if err != nil || left != usedUp && about == nil {
			return err
		}
	}
	return in.askHostAbout(t, pass.Seat, about)
}

// askHostAbout does so once a day for a stranger, and for only so many at a seat.
func (in inbound) askHostAbout(t *table.Table, seat game.Seat, about *table.Stranger) error {
	if about != nil {
		if left, err := in.spend(hostsKnocks(), about.Token); left == usedUp || err != nil {
			return err
		}
	}
	left, err := in.spend(strangers(), fmt.Sprint(t.ID, " ", seat))
	if left == usedUp || err != nil {
		return err
	}
	if asked := t.AskHostAbout(seat, in.sender()); about == nil {
		_, err = in.spend(hostsKnocks(), asked.Token)
	}
	return err
}

func (x *transaction) anyGetsMail(addresses []string) (bool, error) {
	for _, address := range addresses {
		if bouncing, err := x.tx.IsBouncing(address); !bouncing || err != nil {
			return err == nil, err
		}
	}
	return false, nil
}

// strangerInLeague does as in a game, with the keeper for the host (L9).
func (in inbound) strangerInLeague(l *league.League, member string) error {
	if l.Person(member) == nil || !in.vouchedFor() {
		return nil
	}
	if moving, err := in.strangerMoves(member); moving || err != nil {
		return err
	}
	if l.TeamName(member) == "" { // there is no team to add it to
		return in.tellOfStranger(leagueRole{in.transaction, l, member}, member)
	}
	if why := l.RefuseTeamMate(member, in.sender()); why != nil {
		return unlessReason(why)
	}
	r, isNew, err := in.addressRequestFor(member, in.sender(), l.Name)
	if err != nil || !r.Open || r.HostToken != "" {
		return err
	}
	listening, err := in.anyGetsMail([]string{member})
	if err != nil {
		return err
	}
	step, reader, readersToken := notice.AskMember, member, r.Token
	if !isNew || !listening || l.Person(member).Stopped {
		r.HostToken = token.New()
		step, reader, readersToken = notice.AskKeeper, l.Keeper, r.HostToken
	}
	if left, err := in.spend(ration{"knocks-" + string(step), strangers().perDay}, member); left == usedUp || err != nil {
		return err
	}
	return errors.Join(in.tx.SaveAddressRequest(r), in.writeAbout(r, reader, notice.Addressing{Step: step, Token: readersToken}, table.Answer{}))
}

// strangerWithInvitation goes to the owner's seat if the game has begun. Before that there
// is no seat to add it to, so the owner is told, and may move to that address.
func (in inbound) strangerWithInvitation(pass store.Token) error {
	found, err := in.lobbyRoleOf(pass.Address, pass)
	owner, invited := found.(lobbyRole)
	if !invited || !in.vouchedFor() {
		return err
	}
	if owner.i.Game != "" {
		t, err := in.table(owner.i.Game)
		if err != nil {
			return err
		}
		if seat, _ := t.Member(owner.from); seat != nil {
			return in.routeBy(seatRole{in.transaction, t, owner.from}.pass())
		}
	}
	if owner.i.Phase != lobby.Open && !owner.i.IsDraft() {
		return nil
	}
	if moving, err := in.strangerMoves(owner.from); moving || err != nil {
		return err
	}
	return in.tellOfStranger(owner, owner.from)
}

// tellOfStranger says where a reply came from, to the owner of the letter that it answered.
func (in inbound) tellOfStranger(owner answerer, address string) error {
	left, err := in.spend(strangers(), address)
	if left != usedUp {
		tell(owner, table.Answer{Trouble: table.Impossible, Why: reason.Reason{Kind: reason.FromElsewhere, Name: in.sender()}})
	}
	return err
}

// strangerWithDigest takes a digest's token for that of the seat or the league that it most likely answers.
func (in inbound) strangerWithDigest(pass store.Token) error {
	if known, err := in.likeliestRole(); known != nil || err != nil {
		return errors.Join(err, in.withoutToken())
	}
	parts, err := in.tx.DigestParts(pass.Token)
	parts = slices.DeleteFunc(parts, func(p store.DigestPart) bool { return p.Role != store.SeatRole && p.Role != store.LeagueRole })
	if err != nil || len(parts) == 0 {
		return err
	}
	return in.routeBy(parts[max(0, slices.IndexFunc(parts, func(p store.DigestPart) bool { return p.Awaited }))].Token)
}

// strangerMoves starts a move for somebody who writes "address" from the new
// one, as they must if the old one is gone. It still takes the old one's yes, or the host's.
func (in inbound) strangerMoves(owner string) (bool, error) {
	if _, refused := in.refuseUnread(); refused {
		return false, nil
	}
	understood, err := in.understandAlone(parser.Situation{})
	if err != nil || understood.Certainty != parser.Sure || len(understood.Orders) != 1 || understood.Orders[0].Verb != game.NewAddress {
		return false, err
	}
	to, why := in.checkMove(owner, understood.Orders[0].Text)
	if why != nil || to != in.sender() {
		return false, unlessReason(why)
	}
	if left, err := in.spend(strangers(), owner); left == usedUp || err != nil {
		return false, err
	}
	why = in.openMove(owner, to, table.Answer{})
	return why == nil, unlessReason(why)
}

// unlessReason keeps only an error that is a failure of ours.
func unlessReason(err error) error {
	if _, isReason := errors.AsType[reason.Reason](err); isReason {
		return nil
	}
	return err
}
