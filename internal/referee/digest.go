package referee

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/health"
	"casefile/internal/league"
	"casefile/internal/lobby"
	"casefile/internal/notice"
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
	watchers, watchersErr := store.Get(ctx, r.Store, (*store.Tx).Watchers)
	if err := errors.Join(err, watchersErr); err != nil {
		return err
	}
	readers = slices.Compact(slices.Sorted(slices.Values(slices.Concat(readers, watchers, []string{r.HostAddress}))))
	var errs []error
	for _, address := range readers {
		err := safely(func() error { return r.transact(ctx, func(x *transaction) error { return x.digest(address) }) })
		if store.Unavailable(err) {
			return err
		} else if err != nil {
			errs = append(errs, fmt.Errorf("the digest for %s: %w", address, err))
		}
	}
	return errors.Join(errs...)
}

func (x *transaction) digest(address string) error {
	person, err := x.tx.Person(address)
	if err != nil || x.now.Sub(person.DigestAt).Abs() < oneNight {
		return err
	}
	hosted, err := x.tx.RunningGamesHostedBy(address)
	summary, summaryErr := x.summaryFor(address, hosted, person.DigestAt)
	failures, failuresErr := x.failuresFor(address, hosted, person.DigestAt)
	if err := errors.Join(err, summaryErr, failuresErr, x.loadAllOf(address)); err != nil {
		return err
	}
	n := notice.To(mailer.Address{Email: address}).With(summary).With(failures)
	for _, t := range x.tables {
		n = n.WithNewsOf(t, x.now)
	}
	var parts []store.DigestPart
	addPart := func(token string, awaited bool) {
		parts = append(parts, store.DigestPart{Token: store.Token{Token: token}, Awaited: awaited})
	}
	for _, l := range x.leagues {
		before := len(n.Sections())
		if n, err = x.withLeague(n, l); err != nil {
			return err
		} else if len(n.Sections()) > before {
			addPart(l.Person(address).Token, l.Phase == league.Inviting)
		}
	}
	n, watched, err := x.withWatched(n)
	if err != nil {
		return err
	}
	for _, token := range watched {
		addPart(token, false)
	}
	for _, seat := range notice.All[notice.Seat](n) {
		addPart(seat.Token, seat.Asks() != "")
	}
	for _, g := range hosted {
		if addPart(g.HostToken, false); !g.CopiesNightly {
			continue
		}
		t, err := x.table(g.ID)
		if err != nil {
			return err
		}
		n = n.WithCopies(t)
	}
	if len(parts)+len(summary.Troubles)+len(summary.SetAside)+len(failures)+summary.TurnedAway == 0 {
		x.discard()
		return nil
	}
	notice.MarkTold(n) // now, or its news would also be due in a letter
	x.digests = append(x.digests, n)
	return errors.Join(x.tx.SaveDigest(summary.Token, address, parts), x.tx.SetDigestAt(address, x.now))
}

// withLeague adds a league's open invitation, or the thread of the game that it is playing.
func (x *transaction) withLeague(n notice.Notice, l *league.League) (notice.Notice, error) {
	if l.Phase != league.Playing {
		return n.WithInvitation(l), nil
	}
	t, err := x.table(l.Game)
	if err != nil {
		return n, err
	}
	return n.WithThread(l, t), nil
}

// withWatched adds the games that the reader watches, and returns their tokens for those that have news (T6).
func (x *transaction) withWatched(n notice.Notice) (with notice.Notice, tokens []string, err error) {
	open, err := x.loadInvitations(x.tx.OpenInvitationsOf(n.Reader().Email))
	for _, i := range open {
		if i.Kind != lobby.Watch || slices.ContainsFunc(notice.All[notice.Thread](n), func(t notice.Thread) bool { return t.ID == i.About }) {
			continue
		}
		before := len(n.Sections())
		if n = n.WithWatched(i, x.loadedTable(i.About)); len(n.Sections()) > before {
			tokens = append(tokens, i.Watcher().Token)
		}
	}
	return n, tokens, err
}

// summaryFor lists a host's games, and tells the installation's own host what is
// wrong with it. All of it is public, since a host may be playing (C13).
func (x *transaction) summaryFor(address string, hosted []store.Summary, since time.Time) (notice.Digest, error) {
	summary := notice.Digest{Token: token.New()}
	for _, g := range hosted {
		summary.Hosted = append(summary.Hosted, notice.Hosted{ID: g.ID, Paused: g.State == game.StatePaused,
			Waiting: g.Waiting, Awaited: g.Awaited, Due: g.Due, Late: g.Late, HostPlays: g.HostPlays})
	}
	if address != x.HostAddress {
		return summary, nil
	}
	report, healthErr := health.Check(x.tx, x.now, health.Site{Host: x.HostAddress, Outage: x.Outage, Serving: x.Serving != nil && x.Serving()})
	summary.Troubles = report.Troubles
	aside, err := x.tx.SetAsideMail()
	for _, mail := range aside {
		if mail.Arrived.After(since) {
			summary.SetAside = append(summary.SetAside, table.Failure{Address: mail.Sender, Trouble: mail.Detail})
		}
	}
	var countErr error
	summary.TurnedAway, countErr = x.tx.TakeTurnedAway()
	return summary, errors.Join(healthErr, err, countErr)
}

// failuresFor lists the addresses that a host's letters have failed to reach.
func (x *transaction) failuresFor(address string, hosted []store.Summary, since time.Time) (failures notice.Failures, err error) {
	if address != x.HostAddress && len(hosted) == 0 {
		return nil, nil
	}
	failed, err := x.tx.FailedSince(since)
	for _, sent := range failed {
		theirs := address == x.HostAddress || slices.ContainsFunc(hosted, func(g store.Summary) bool { return g.ID == sent.Game })
		listed := slices.ContainsFunc(failures, func(f table.Failure) bool { return f.Address == sent.To })
		if theirs && !listed && sent.To != address {
			failures = append(failures, table.Failure{Address: sent.To, Trouble: sent.Trouble})
		}
	}
	return failures, err
}
