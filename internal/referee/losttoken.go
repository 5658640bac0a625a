package referee

import (
	"errors"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
	"casefile/parser"
)

// A reply to a letter that a restore has undone has a token that the database never knew.

// lostTokensLast is how long after a restore a reply to a letter that it undid is taken for one.
const lostTokensLast = 14 * 24 * time.Hour

// hasLostToken reports whether a mail seems to answer a letter that a restore has undone.
func (in inbound) hasLostToken(back store.PutBack) (bool, error) {
	a := in.mail
	hasToken := func(place string) bool { return token.Find(place) != nil }
	readable := a.fault == nil
	if back.At.IsZero() || a.Kind == mailer.Bounce || !readable || !in.vouchedFor() ||
		!slices.ContainsFunc(slices.Concat(a.Recipients, []string{a.Subject}, a.References), hasToken) {
		return false, nil
	}
	_, err := in.findToken(a.Recipients, a.Subject, a.References)
	if errors.Is(err, store.ErrNotFound) {
		return true, nil
	}
	return false, err
}

// withLostToken takes only a stop or a back, which ask for nothing but mail to a registered address, or none.
func (in inbound) withLostToken(back store.PutBack) error {
	asWritten := in.mail.Incoming
	sender, err := in.senderOfLostToken()
	if err != nil {
		return err
	} else if sender == nil || in.mail.Kind == mailer.Automatic {
		if barred, err := in.barAgain(); barred || err != nil {
			return err
		}
		in.mail.Incoming = asWritten
		return in.route()
	}
	in.mail.conclude(store.Ignored)
	in.mail.record.Sender = in.sender()
	said, err := in.stopOrBack(sender)
	recent := in.mail.delivery.Arrived.Before(back.At.Add(lostTokensLast))
	switch {
	case err != nil:
		return err
	case said.Has(game.Stop) && recent && !sender.stopped(), said.Has(game.Back) && sender.stopped():
		in.mail.aboutStop = true
		effect, err := in.obey(sender, said, nil)
		return errors.Join(err, in.account(effect, true))
	case !recent:
		return in.route()
	}
	return in.turnDown(sender, table.Answer{Trouble: table.Impossible, Why: reason.Reason{Kind: reason.UndoneLetter}})
}

// barAgain takes the stop of somebody who is in no game or league, in reply to an invitation that has been undone.
func (in inbound) barAgain() (bool, error) {
	if !in.cause.reread || in.mail.Kind != mailer.Personal || in.sender() == "" {
		return false, nil
	}
	if word, err := in.soleWord(); word != game.Stop || err != nil {
		return false, err
	}
	in.mail.conclude(store.Played)
	in.mail.aboutStop = true
	return true, errors.Join(in.bar(in.sender(), true), in.tx.DropUnsent(in.sender()))
}

// senderOfLostToken reads the mail as route would have read it with its token, and gives nil for a stranger.
func (in inbound) senderOfLostToken() (role, error) {
	in.mail.Incoming = in.mail.asReply
	known, err := in.tx.Addressees()
	if err != nil {
		return nil, err
	}
	known = slices.DeleteFunc(known, func(address string) bool { return !table.SameMailbox(address, in.sender()) })
	if len(known) == 1 {
		in.mail.From.Email = known[0]
	}
	for _, lost := range token.Find(in.mail.Subject) {
		if err := in.readUnsubscribe(store.Token{Token: lost, Address: in.sender()}); err != nil {
			return nil, err
		}
	}
	return in.anyRole()
}

// anyRole is likeliestRole, or else the seat of somebody who has stopped.
func (in inbound) anyRole() (role, error) {
	if sender, err := in.likeliestRole(); sender != nil || err != nil {
		return sender, err
	}
	ids, err := in.tx.RunningGamesOf(in.sender())
	if len(ids) == 0 {
		return nil, err
	}
	t, err := in.table(ids[0])
	if err != nil {
		return nil, err
	}
	return seatRole{in.transaction, t, in.sender()}, nil
}

// stopOrBack is the mail with that order alone, or with none. An unsure stop counts once a yes follows it.
func (in inbound) stopOrBack(sender role) (table.Mail, error) {
	earlier, earlierErr := in.tx.LatestWords(in.sender())
	pass := sender.pass()
	h, err := in.hear(pass, sender)
	if err := errors.Join(earlierErr, err); err != nil || h.Certainty != parser.Sure {
		return h.mail, err
	}
	if h.best().Has(game.Yes) {
		before := heard{sender: sender, mail: h.mail}
		if err := in.understand(&before, parser.Words{Text: earlier}, nil); err != nil || before.best().Has(game.Stop) {
			return h.mail.With(game.Order{Verb: game.Stop}), err
		}
	}
	for _, verb := range []game.Verb{game.Stop, game.Back} {
		if h.best().Has(verb) {
			return h.mail.With(game.Order{Verb: verb}), nil
		}
	}
	return h.mail, nil
}
