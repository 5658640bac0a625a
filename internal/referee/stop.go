package referee

import (
	"errors"

	"casefile/game"
	"casefile/internal/notice/reason"
	"casefile/internal/table"
)

// This file is all that "stop" does (D4). It holds for a person in every game
// and league, which only keep the flag.

// isSilenced reports whether a mail is ignored, since its sender has stopped and is not back.
func isSilenced(sender role, mail table.Mail) bool { return sender.stopped() && !mail.Has(game.Back) }

// tell answers a sender, unless they have stopped.
func tell(sender answerer, answer table.Answer) {
	if !sender.stopped() {
		sender.answer(answer)
	}
}

// refuseStop keeps a league's officers from stopping its mail.
func refuseStop(sender role, mail table.Mail) error {
	if r, inLeague := sender.(leagueRole); inLeague && mail.Has(game.Stop) && r.l.IsOfficer(mail.From) {
		return reason.Reason{Kind: reason.OfficerCannotStop}
	}
	return nil
}

// stopOrRestart carries out a stop, or the back that undoes it, wherever the sender is.
func (x *transaction) stopOrRestart(mail table.Mail) (effect table.Effect, err error) {
	stop := mail.Has(game.Stop)
	if !stop && !mail.Has(game.Back) {
		return table.Nothing, nil
	}
	if stop {
		err = x.tx.DropUnsent(mail.From)
	}
	if err := errors.Join(err, x.tx.SetStoppedInEndedGames(mail.From, stop), x.loadAllOf(mail.From)); err != nil {
		return table.Nothing, err
	}
	for _, t := range x.tables {
		if seat, _ := t.Member(mail.From); seat != nil {
			effect = max(effect, t.SetStopped(mail.From, stop))
		}
	}
	for _, l := range x.leagues {
		if l.Person(mail.From) != nil && !l.IsOfficer(mail.From) {
			l.SetStopped(mail.From, stop)
		}
	}
	return effect, nil
}

// loadAllOf loads the running games and the leagues that an address is in.
func (x *transaction) loadAllOf(address string) error {
	ids, gamesErr := x.tx.RunningGamesOf(address)
	names, leaguesErr := x.tx.LeaguesOf(address)
	errs := []error{gamesErr, leaguesErr}
	for _, id := range ids {
		_, err := x.table(id)
		errs = append(errs, err)
	}
	for _, name := range names {
		_, err := x.league(name)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
