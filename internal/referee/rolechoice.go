package referee

import (
	"casefile/internal/league"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

// listenToSeat sends a host who plays their other letter, if they gave a host's order in reply to this one.
// In a league's game it also takes the league's orders (L9).
func (in inbound) listenToSeat(t *table.Table, pass store.Token) error {
	seat, host := seatRole{in.transaction, t, in.sender()}, hostRole{in.transaction, t}
	if _, refused := in.refuseUnread(); !refused && in.sender() == t.Host {
		if h, err := in.hear(pass, seat, host); err != nil {
			return err
		} else if h.sender == role(host) && (h.Certainty == parser.Sure || h.Certainty == parser.Likely) {
			return in.turnDown(host, table.Answer{Trouble: table.Impossible, Why: reason.Reason{Kind: reason.PlayersLetter}})
		}
	}
	if t.League != "" {
		l, err := in.league(t.League)
		if err != nil {
			return err
		}
		if member := (leagueRole{in.transaction, l, in.sender()}); l.Person(in.sender()) != nil {
			if h, err := in.hear(pass, seat, member); err != nil {
				return err
			} else if h.sender == role(member) && h.isForLeague() {
				return in.listen(pass, seat, member)
			}
		}
	}
	return in.listen(pass, seat)
}

// listenToHost lets a keeper give a league's order in reply to an audit copy.
func (in inbound) listenToHost(t *table.Table, pass store.Token) error {
	roles := []role{hostRole{in.transaction, t}}
	if t.League != "" {
		l, err := in.league(t.League)
		if err != nil {
			return err
		}
		if l.Keeper == in.sender() {
			roles = append(roles, leagueRole{in.transaction, l, in.sender()})
		}
	}
	return in.listen(pass, roles...)
}

// listenToLeague lets a player give a game's order in reply to a league's
// letter. Its token counts as an old one of the seat's.
func (in inbound) listenToLeague(l *league.League, pass store.Token) error {
	roles := []role{leagueRole{in.transaction, l, in.sender()}}
	if l.Game != "" {
		t, err := in.table(l.Game)
		if err != nil {
			return err
		}
		if seat, _ := t.Member(in.sender()); seat != nil {
			roles = append(roles, seatRole{in.transaction, t, in.sender()})
		}
	}
	return in.listen(pass, roles...)
}

// listenToLeaver hears somebody who has left the league, if they still have a seat in its game.
func (in inbound) listenToLeaver(l *league.League, pass store.Token) error {
	if l.Phase != league.Playing {
		return nil
	}
	t, err := in.table(l.Game)
	if err != nil {
		return err
	}
	if seat, _ := t.Member(in.sender()); seat == nil {
		return nil
	}
	return in.listen(pass, seatRole{in.transaction, t, in.sender()})
}
