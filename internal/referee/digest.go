package referee

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// oneNight is the least time between two digests to one person.
const oneNight = 12 * time.Hour

// Digest queues tonight's digests (C16). Each person's is a transaction of its
// own, so a run that is cut short can simply be run again.
func (r *Referee) Digest(ctx context.Context) error {
	readers, err := store.Get(ctx, r.Store, (*store.Tx).DigestReaders)
	if err != nil {
		return err
	}
	if !slices.Contains(readers, r.HostAddress) {
		readers = append(readers, r.HostAddress)
	}
	var errs []error
	for _, address := range readers {
		err := safely(func() error { return r.transact(ctx, func(d *desk) error { return d.digest(address) }) })
		if store.Unavailable(err) {
			return err
		} else if err != nil {
			errs = append(errs, fmt.Errorf("the digest for %s: %w", address, err))
		}
	}
	return errors.Join(errs...)
}

// draft is one person's digest being put together.
type draft struct {
	letter.Notice
	parts []store.DigestPart
}

func (d *desk) digest(address string) error {
	person, err := d.tx.Person(address)
	if err != nil || d.now.Sub(person.DigestAt).Abs() < oneNight {
		return err
	}
	dr := &draft{Notice: letter.Notice{To: mailer.Address{Email: address}, Token: token.New(), Digest: &letter.Digest{}}}
	if err := errors.Join(d.addGames(dr), d.addLeagues(dr), d.addHosted(dr, person.DigestAt), d.addHealth(dr, person.DigestAt)); err != nil {
		return err
	}
	if g := dr.Digest; len(dr.parts)+len(g.Troubles)+len(g.SetAside)+len(dr.Failures) == 0 {
		d.discard()
		return nil
	}
	d.digests = append(d.digests, dr.Notice)
	return errors.Join(d.tx.SaveDigest(dr.Token, address, dr.parts), d.tx.SetDigestAt(address, d.now))
}

func (d *desk) addGames(dr *draft) error {
	ids, err := d.tx.RunningGamesOf(dr.To.Email)
	for _, id := range ids {
		t, err := d.table(id)
		if err != nil {
			return err
		}
		if c := t.Digest(dr.To.Email); c != nil {
			seat, member := t.Member(dr.To.Email)
			dr.To.Name = member.Name
			dr.Digest.Cases = append(dr.Digest.Cases, c)
			dr.add(seat.Token, c.Asks() != "")
		}
	}
	return err
}

func (dr *draft) add(token string, awaited bool) {
	dr.parts = append(dr.parts, store.DigestPart{Token: store.Token{Token: token}, Awaited: awaited})
}

func (d *desk) addLeagues(dr *draft) error {
	names, err := d.tx.LeaguesOf(dr.To.Email)
	for _, name := range names {
		l, err := d.league(name)
		if err != nil {
			return err
		}
		person, shown := l.Person(dr.To.Email), l.LetterFor(dr.To.Email)
		switch {
		case person.Stopped:
		case shown.AwaitsReader():
			dr.Digest.Leagues = append(dr.Digest.Leagues, shown)
			dr.add(person.Token, true)
		case person.Subscriber && l.Phase == store.Playing:
			if err := d.addThread(dr, l, person); err != nil {
				return err
			}
		}
	}
	return err
}

// addThread gives a subscriber the public thread of the league's game (L7).
func (d *desk) addThread(dr *draft, l *league.League, person *store.LeaguePerson) error {
	t, err := d.table(l.Game)
	if err != nil {
		return err
	}
	view := t.Play.PublicView()
	if seat, _ := t.Member(person.Address); seat == nil && slices.ContainsFunc(view.Log[person.Seen:], table.IsNews) {
		dr.Digest.Cases = append(dr.Digest.Cases, t.Case(view, person.Seen))
		dr.add(person.Token, false)
		person.Seen = len(view.Log)
	}
	return nil
}

// addHosted lists a host's games and failed mail. It says nothing that is not
// public, since the host may be playing (C13).
func (d *desk) addHosted(dr *draft, since time.Time) error {
	games, err := d.tx.RunningGamesHostedBy(dr.To.Email)
	if err != nil {
		return err
	}
	for _, g := range games {
		dr.add(g.HostToken, false)
		dr.Digest.Hosted = append(dr.Digest.Hosted, letter.Hosted{ID: g.ID, Paused: g.State == game.StatePaused,
			Waiting: g.Waiting, Awaited: g.Awaited, Due: g.Due, Late: g.Late, HostPlays: g.HostPlays})
	}
	if dr.To.Email != d.HostAddress && len(games) == 0 {
		return nil
	}
	failed, err := d.tx.FailedSince(since)
	for _, sent := range failed {
		theirs := dr.To.Email == d.HostAddress || slices.ContainsFunc(games, func(g store.Summary) bool { return g.ID == sent.Game })
		listed := slices.ContainsFunc(dr.Failures, func(f letter.Failure) bool { return f.Address == sent.To })
		if theirs && !listed && sent.To != dr.To.Email {
			dr.Failures = append(dr.Failures, letter.Failure{Address: sent.To, Trouble: sent.Trouble})
		}
	}
	return err
}

// addHealth tells the installation's own host what is wrong with it.
func (d *desk) addHealth(dr *draft, since time.Time) error {
	if dr.To.Email != d.HostAddress {
		return nil
	}
	health, healthErr := d.health(d.tx)
	dr.Digest.Troubles = health.Troubles
	aside, err := d.tx.SetAsideMail()
	for _, mail := range aside {
		if mail.Arrived.After(since) {
			dr.Digest.SetAside = append(dr.Digest.SetAside, letter.Failure{Address: mail.Sender, Trouble: mail.Detail})
		}
	}
	return errors.Join(healthErr, err)
}
