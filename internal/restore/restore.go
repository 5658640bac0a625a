// Package restore puts a database back to a backup. Of the mail that has come since,
// only "stop" and "back" are carried out, since any other order may have been taken
// back in a letter that is lost. Then each person gets one letter about how things stand.
package restore

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/conversation"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/store"
	"casefile/internal/work"
	"casefile/parser"
)

const (
	// lostTokensLast is how long after a restore a reply to a letter that it undid is taken for one.
	lostTokensLast = 14 * 24 * time.Hour
	// firstWords is how many characters of a mail the letter quotes, and mostQuoted of how many mails.
	firstWords, mostQuoted = 60, 30
	// maybeStop marks a stop that was not sure, and so counts once a yes follows it.
	maybeStop = "stop?"
	// bareStop marks a sure one. In reply to a proposal it was only asked about, so a no or a move takes it back.
	bareStop = "bare stop"
)

// Mark readies a copy of a backup to take the place of a database, which may be lost or damaged.
func Mark(ctx context.Context, fresh, replaced string, now time.Time) error {
	var since store.Replaced
	// Without it, the mailbox is all that tells of a stop. The command says that it could not be read.
	_ = store.ReadCopy(ctx, replaced, func(tx *store.Tx) (err error) { since, err = tx.Replaced(); return err })
	s, err := store.Open(ctx, fresh, now, nil)
	if err != nil {
		return err
	}
	return errors.Join(s.Update(ctx, func(tx *store.Tx) error { return mark(tx, since, now) }), s.Close())
}

func mark(tx *store.Tx, since store.Replaced, now time.Time) error {
	for address, stops := range since.Stops {
		p, err := tx.PersonAt(address)
		if p != nil && (!p.HasStopped || stops > p.Stops) {
			err = tx.AddUnplayed(p, store.Unplayed{Verb: string(order.Stop)})
		}
		if err != nil {
			return err
		}
	}
	earlier, err := tx.Restore()
	if earlier.Untold != nil { // the backup is of a database that had itself just been restored
		since.Ended = append(since.Ended, earlier.Untold.Revealed...)
		since.Retired = append(since.Retired, earlier.Untold.Exposed...)
	}
	untold := &store.Untold{Revealed: since.Ended, Exposed: since.Retired}
	return errors.Join(err, tx.CarryOver(since), tx.SaveRestore(store.Restore{At: now, Untold: untold}))
}

// MayHaveUndone reports whether a mail that arrived at some time may answer a letter which a restore has undone.
func MayHaveUndone(r store.Restore, arrived time.Time) bool {
	return r.Untold != nil || !r.At.IsZero() && arrived.Before(r.At.Add(lostTokensLast))
}

// Note keeps what matters of a mail that has come since the backup. It reports
// whether that is about a stop, which counts only if the mail is proven to be a reply.
func Note(u *work.Unit, p *people.Person, mail conversation.Mail, subject string, proven bool) (aboutStop bool, err error) {
	earlier, earlierErr := u.Tx.UnplayedOf(p)
	familiar, err := u.Tx.Signatures(p)
	box, boxErr := boxOf(u, p)
	err = errors.Join(err, boxErr)
	reading := u.Parser(box, order.Player).In(p.Language).Read(mail.Words, parser.Situation{Names: []string{mail.Name}, Familiar: familiar})
	words := []rune(strings.Join(strings.Fields(cmp.Or(mail.Words.Text, subject, "…")), " "))
	if len(words) > firstWords {
		words = append(words[:firstWords], '…')
	}
	noted, sure := store.Unplayed{Words: string(words)}, reading.Certainty == parser.Sure
	if at := slices.IndexFunc(mail.Letter.Topics, question.Topic.IsGame); at >= 0 {
		noted.Game = mail.Letter.Topics[at].ID
	}
	follows := func(verb string) bool { return len(earlier) > 0 && earlier[len(earlier)-1].Verb == verb }
	has := func(verb string) bool {
		return slices.ContainsFunc(earlier, func(mail store.Unplayed) bool { return mail.Verb == verb })
	}
	if proven && len(mail.Others) > 0 {
		err = errors.Join(err, noteExposed(u.Tx, mail.Letter.Text))
	}
	switch {
	case !proven:
	case sure && reading.Orders.Is(order.Stop):
		noted.Verb, noted.Words = bareStop, ""
	case sure && reading.Orders.Is(order.Yes) && (follows(maybeStop) || follows(bareStop)):
		noted.Verb, noted.Words = string(order.Stop), ""
	case has(bareStop) && !has(string(order.Stop)) && !reading.Orders.Has(order.Back) && playsOn(reading):
		err, aboutStop = errors.Join(err, u.Tx.TakeBackUnplayed(p, bareStop)), true
	case sure && reading.Orders.Is(order.Back):
		noted.Verb, noted.Words = string(order.Back), ""
	case sure && reading.Orders.Has(order.Back):
		noted.Verb = string(order.Back)
	case reading.Best().Is(order.Stop):
		noted.Verb = maybeStop
	}
	if noted.Verb == "" && len(earlier) > 2*mostQuoted { // anybody could fill the table otherwise
		return aboutStop, errors.Join(earlierErr, err)
	}
	return aboutStop || noted.Verb != "" || p.HasStopped, errors.Join(earlierErr, err, u.Tx.AddUnplayed(p, noted))
}

// boxOf gives the names that a person's move could have. The letter that they answered may not be in the backup.
func boxOf(u *work.Unit, p *people.Person) (*game.Box, error) {
	ids, err := u.Tx.RunningGamesKnownTo(p)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	g, err := u.Tx.Game(ids[0])
	if err != nil {
		return nil, err
	}
	return g.Play.PublicView().Box, nil
}

// playsOn reports whether a mail is a no, or an attempt at a move. It may have been read with another game's names.
func playsOn(reading parser.Reading) bool {
	return reading.Orders.Has(order.No) || reading.Orders.Any(order.OfTurn|order.OfPoll) ||
		slices.ContainsFunc(reading.Problems, func(p parser.Problem) bool { return order.RowOf(p.Verb).Is(order.OfTurn | order.OfPoll) })
}

// noteExposed does not ask who the others were, since everybody is about to get a fresh token.
func noteExposed(tx *store.Tx, token string) error {
	restored, err := tx.Restore()
	if err != nil || token == "" {
		return err
	}
	restored.Untold.Exposed = append(restored.Untold.Exposed, token)
	return tx.SaveRestore(restored)
}
