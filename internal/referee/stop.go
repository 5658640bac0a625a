package referee

import (
	"errors"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/table"
)

// Only this file obeys "stop" (D4), since it holds for a person everywhere. Each
// game and league is then told, and sees to the seat or the place that is left.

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
// It returns the effect on the game in which they wrote as a player.
func (x *transaction) stopOrRestart(sender role, mail table.Mail) (effect table.Effect, err error) {
	stop := mail.Has(game.Stop)
	if !stop && !mail.Has(game.Back) {
		return table.Nothing, nil
	}
	if stop {
		x.cause.refusable = false
		err = x.tx.DropUnsent(mail.From)
	} else {
		err = x.tx.ForgetUntoldStop(mail.From)
	}
	if err := errors.Join(err, x.bar(mail.From, stop), x.tx.SetStoppedInEndedGames(mail.From, stop), x.loadAllOf(mail.From)); err != nil {
		return table.Nothing, err
	}
	for _, t := range x.tables {
		if seat, _ := t.Member(mail.From); seat == nil {
			continue
		}
		here := t.SetStopped(mail.From, stop)
		if r, seated := sender.(seatRole); seated && r.t == t {
			effect = here
		}
	}
	for _, l := range x.leagues {
		if l.Person(mail.From) != nil && !l.IsOfficer(mail.From) {
			l.SetStopped(mail.From, stop)
		}
	}
	return effect, nil
}
