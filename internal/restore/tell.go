package restore

import (
	"context"
	"errors"
	"slices"

	"casefile/game"
	"casefile/internal/conversation"
	"casefile/internal/league"
	"casefile/internal/lobby"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/role"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/work"
)

// Finish ends a restore, if one is under way, now that the mailbox has been read to its end.
// Each step is a transaction of its own, so that one broken game silences no other.
func Finish(ctx context.Context, r *work.Runner) error {
	restored, err := store.Get(ctx, r.Store, (*store.Tx).Restore)
	if restored.Untold == nil {
		return err
	}
	quietly := func(step func(*work.Unit) error) {
		if err != nil {
			return
		}
		if err = r.Transact(ctx, func(u *work.Unit) error { u.Quiet = true; return step(u) }); err != nil && !store.Unavailable(err) {
			r.Log.Error("could not tell of the restore", "error", err)
			err = nil
		}
	}
	var games []store.Summary
	var everyone []people.ID
	quietly(func(u *work.Unit) error {
		var errs [3]error
		errs[0] = u.Tx.DropWhatWaits()
		for _, token := range restored.Untold.Exposed {
			errs[0] = errors.Join(errs[0], u.Tx.RetireToken(token))
		}
		games, errs[1] = u.Tx.Games()
		everyone, errs[2] = u.Tx.PeopleToTell()
		return errors.Join(errs[:]...)
	})
	revealed := slices.DeleteFunc(slices.Clone(restored.Untold.Revealed), func(id string) bool {
		return !slices.ContainsFunc(games, func(g store.Summary) bool { return g.ID == id && g.Waiting.Seat != 0 })
	})
	for _, g := range games {
		if g.Waiting.Seat != 0 {
			quietly(func(u *work.Unit) error { return putBack(u, g.ID, slices.Contains(revealed, g.ID)) })
		}
	}
	quietly(renewInvitations)
	for _, id := range everyone {
		quietly(func(u *work.Unit) error { return stopOrBack(u, id) })
	}
	for _, id := range everyone {
		quietly(func(u *work.Unit) error { return tell(u, id, revealed) })
	}
	quietly(func(u *work.Unit) error { return u.Tx.SaveRestore(store.Restore{At: restored.At}) })
	return err
}

// putBack gives a game's open question its whole time again. One whose solution is known waits for its host.
func putBack(u *work.Unit, id string, revealed bool) error {
	t, err := u.Table(id)
	if err != nil {
		return err
	}
	if revealed && t.Play.PublicView().Halt != game.ByHost {
		err = t.Do(order.Typed{Order: order.Order{Verb: order.Pause}})
	}
	t.AskAfresh()
	return err
}

// renewInvitations gives each that is open its whole time again, since its answers may be lost.
func renewInvitations(u *work.Unit) error {
	open, err := u.Tx.OpenInvitations()
	for _, i := range open {
		i.Due = u.At.Add(lobby.AnswerTime)
	}
	names, namesErr := u.Tx.LeagueNames()
	leagues, leaguesErr := store.LoadEach(names, namesErr, u.League)
	for _, l := range leagues {
		l.AskAfresh()
	}
	u.Invitations = open
	return errors.Join(err, leaguesErr)
}

// stopOrBack carries out the later of the two, if a person has sent either.
func stopOrBack(u *work.Unit, id people.ID) error {
	p, err := u.Tx.Person(id)
	if err != nil {
		return err
	}
	mails, err := u.Tx.UnplayedOf(p)
	for _, mail := range slices.Backward(mails) {
		s := conversation.DigestReader(u, p, question.Token{})
		switch order.Verb(mail.Verb) {
		case order.Stop, bareStop:
			return s.Stop()
		case order.Back:
			if mail.Game != "" {
				there, err := role.For(u, p, question.Topic{Role: question.Seat, ID: mail.Game}, nil)
				s.Roles = append(s.Roles, there.Roles...)
				return errors.Join(err, s.Back())
			}
			return s.Back()
		}
	}
	return err
}

// tell writes one person's letter, about all that they are in.
func tell(u *work.Unit, id people.ID, revealed []string) error {
	p, err := u.Tx.Person(id)
	if err != nil {
		return err
	}
	mails, mailsErr := u.Tx.UnplayedOf(p)
	var lost notice.Unplayed
	for _, mail := range mails {
		if mail.Words != "" && len(lost) < mostQuoted {
			lost = append(lost, mail.Words)
		}
	}
	parts, err := partsFor(u, p, lost != nil)
	if err := errors.Join(mailsErr, err, u.Tx.MarkTold(p)); err != nil {
		return err
	}
	var n notice.Notice
	switch {
	case len(parts) == 0 && (lost == nil || p.HasStopped || p.Barred):
		return nil
	case len(parts) == 0:
		n = notice.ToPerson(p, notice.Personal{}, table.Answer{})
	case len(parts) == 1:
		n = parts[0].WithStatus()
	default:
		n = notice.To(p).With(notice.Digest{})
		for _, part := range parts {
			n = n.Joined(part)
		}
		for _, t := range u.Tables {
			if slices.Contains(t.Awaited(), p) && t.Play.PublicView().Halt == "" && t.OpensAt.IsZero() {
				t.StartClock()
			}
		}
	}
	note := notice.PutBack
	if slices.ContainsFunc(parts, func(part notice.Notice) bool { return slices.Contains(revealed, part.Game()) }) {
		note = notice.SolutionKnown
	}
	u.Post(n.With(note).With(lost))
	return nil
}

// partsFor lists a notice for each game, league and invitation that a person must hear of. A league
// that is playing has its game's letters, and one that asks nothing of them matters only if they wrote.
func partsFor(u *work.Unit, p *people.Person, wrote bool) (parts []notice.Notice, err error) {
	ids, err := u.Tx.GamesToRetell(p)
	tables, tablesErr := store.LoadEach(ids, err, u.Table)
	places, err := u.PlacesOf(p)
	for _, t := range tables {
		if _, member := t.Member(p); member != nil && !member.Stopped() {
			parts = append(parts, notice.ToSeat(t, member))
		} else if t.Host == p {
			parts = append(parts, notice.ToHost(t))
		}
	}
	for _, l := range places.Leagues {
		asked := l.Phase != league.Playing && l.IsOfficer(p) || l.IsInvited(p)
		if !l.Stopped(l.Member(p)) && (asked || wrote && len(parts) == 0) {
			parts = append(parts, notice.OfMember(l, l.Member(p)))
		}
	}
	for _, i := range places.Invitations {
		g := i.Guest(p)
		asked := i.Kind != lobby.Watch && i.Phase == lobby.Open && g.Reply != lobby.No && !g.Unreachable
		if !g.Stopped() && (asked || wrote && g.Invited) {
			parts = append(parts, notice.OfGuest(i, g))
		}
	}
	return parts, errors.Join(tablesErr, err)
}
