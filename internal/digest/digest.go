// Package digest writes the nightly letter that gives a person the news of all their games.
package digest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/health"
	"casefile/internal/lobby"
	"casefile/internal/notice"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/work"
)

// oneNight is the least time between two digests to one person.
const oneNight = 12 * time.Hour

// batchesALeague is how many transactions the digests of one league's people take. Mail is answered between them.
const batchesALeague = 20

// Nightly queues the digests that fell due at a time, unless that has been
// done. A night that passed while no daemon ran is made up for when one starts.
func Nightly(ctx context.Context, r *work.Runner, due time.Time) error {
	self, err := store.Get(ctx, r.Store, (*store.Tx).Installation)
	if err != nil || !self.DigestedAt.Before(due) {
		return err
	}
	if err = Queue(ctx, r); store.Unavailable(err) {
		return err
	}
	return errors.Join(err, r.Transact(ctx, func(u *work.Unit) error { return u.Tx.SetDigestedAt(due) }))
}

// Queue queues tonight's digests (C16). A few people's are a transaction of their
// own, so a run that is cut short can simply be run again.
func Queue(ctx context.Context, r *work.Runner) error {
	readers, readersErr := store.Get(ctx, r.Store, (*store.Tx).DigestReaders)
	restored, err := store.Get(ctx, r.Store, (*store.Tx).Restore)
	if err := errors.Join(readersErr, err); err != nil || restored.Untold != nil { // the mail since the backup may hold a stop
		return err
	}
	var errs []error
	for readers = slices.Compact(slices.Sorted(slices.Values(append(readers, r.Lobby.Host)))); len(readers) > 0; {
		var batch []string
		err := r.Transact(ctx, func(u *work.Unit) error { return writeBatch(u, readers, &batch) })
		if err != nil && !store.Unavailable(err) {
			err = writeSingly(ctx, r, readers[:max(len(batch), 1)])
		}
		if store.Unavailable(err) {
			return err
		}
		readers, errs = readers[max(len(batch), 1):], append(errs, err)
	}
	return errors.Join(errs...)
}

// writeBatch writes to the first few readers, and lists them in batch even if it fails. A league is loaded
// and saved whole, so the larger it is, the more readers share that cost.
func writeBatch(u *work.Unit, readers []string, batch *[]string) error {
	u.Quiet = true
	wroteAny := false
	for _, address := range readers {
		*batch = append(*batch, address)
		wrote, err := write(u, address)
		if err != nil {
			return err
		}
		members := 0
		for _, l := range u.Leagues {
			members += len(l.People)
		}
		if wroteAny = wroteAny || wrote; len(*batch)*batchesALeague >= members {
			break
		}
	}
	if !wroteAny {
		u.Discard()
	}
	return nil
}

// writeSingly finds the digest that broke a batch, and spares the others.
func writeSingly(ctx context.Context, r *work.Runner, readers []string) error {
	var errs []error
	for _, address := range readers {
		err := r.Transact(ctx, func(u *work.Unit) error { return writeBatch(u, []string{address}, new([]string)) })
		if store.Unavailable(err) {
			return err
		} else if err != nil {
			errs = append(errs, fmt.Errorf("the digest for %s: %w", address, err))
		}
	}
	return errors.Join(errs...)
}

// write reports whether there was anything to tell.
func write(u *work.Unit, address string) (bool, error) {
	p, err := u.Tx.Enrol(address)
	if err != nil || u.At.Sub(p.DigestAt) < oneNight {
		return false, err
	}
	hosted, hostedErr := u.Tx.RunningGamesHostedBy(p)
	summary, summaryErr := summaryFor(u, p, hosted)
	failures, failuresErr := failuresFor(u, p, hosted)
	places, err := u.PlacesOf(p)
	if err := errors.Join(hostedErr, summaryErr, failuresErr, err); err != nil {
		return false, err
	}
	n, newsErr := withNews(u, notice.To(p).With(summary).With(failures), places)
	hasNews := len(n.Token().Topics) > 1 // besides the digest's own
	n, err = withHosted(u, n, hosted, places)
	if err := errors.Join(newsErr, err); err != nil {
		return false, err
	}
	// The list of the games that somebody hosts is news only if one is held up.
	hasNews = hasNews || slices.ContainsFunc(summary.Hosted, func(g notice.Hosted) bool { return g.Late || g.Paused })
	if !hasNews && len(notice.All[notice.HostCopy](n))+len(summary.Troubles)+len(summary.SetAside)+len(failures)+summary.TurnedAway == 0 {
		return false, nil
	}
	p.DigestAt = u.At
	u.Post(n)
	return true, nil
}

// withNews adds the reader's games, their leagues' invitations, and the thread of each game that they follow.
func withNews(u *work.Unit, n notice.Notice, places work.Places) (notice.Notice, error) {
	for _, t := range slices.SortedStableFunc(slices.Values(places.Tables), func(a, b *table.Table) int { return a.CreatedAt.Compare(b.CreatedAt) }) {
		n = n.WithNewsOf(t, u.At)
	}
	for _, l := range places.Leagues {
		if n = n.WithInvitation(l); l.Table != nil {
			n = n.WithThread(l, l.Table)
		}
	}
	for _, i := range places.Invitations {
		if i.Kind != lobby.Watch || slices.ContainsFunc(notice.All[notice.Thread](n), func(t notice.Thread) bool { return t.ID == i.About }) {
			continue
		}
		t, err := u.Table(i.About)
		if err != nil {
			return n, err
		}
		n = n.WithWatched(i, t)
	}
	return n, nil
}

// withHosted lets a reply be about each game that the reader hosts, and adds the copies that have been gathered.
func withHosted(u *work.Unit, n notice.Notice, hosted []store.Summary, places work.Places) (notice.Notice, error) {
	for _, g := range hosted {
		if at := slices.IndexFunc(places.Tables, func(t *table.Table) bool { return t.ID == g.ID }); at >= 0 {
			seat, _ := places.Tables[at].Member(n.Person())
			n = n.Covering(places.Tables[at].Topic(question.Seat, seat.Number))
		}
		if n = n.Covering(question.Topic{Role: question.Host, ID: g.ID, Seen: g.Events}); !g.CopiesNightly {
			continue
		}
		t, err := u.Table(g.ID)
		if err != nil {
			return n, err
		}
		n = n.WithCopies(t)
	}
	return n, nil
}

// summaryFor lists a host's games, and tells the installation's own host what is
// wrong with it. All of it is public, since a host may be playing (C13).
func summaryFor(u *work.Unit, p *people.Person, hosted []store.Summary) (notice.Digest, error) {
	summary := notice.Digest{}
	for _, g := range hosted {
		summary.Hosted = append(summary.Hosted, notice.Hosted{ID: g.ID, Name: g.Name, Paused: g.State == game.StatePaused,
			Waiting: g.Waiting, Awaited: g.Awaited, Due: g.Due, OpensAt: g.OpensAt, Late: g.Late, HostPlays: g.HostPlays, Live: g.Live})
	}
	if p.Address != u.Lobby.Host {
		return summary, nil
	}
	report, healthErr := health.Check(u.Tx, u.At, health.Site{Host: u.Lobby.Host, Outage: u.Outage, Serving: u.Serving != nil && u.Serving()})
	summary.Troubles = report.Troubles
	aside, err := u.Tx.SetAsideMail()
	for _, mail := range aside {
		if mail.Arrived.After(p.DigestAt) {
			summary.SetAside = append(summary.SetAside, table.Failure{Address: mail.Sender, Trouble: mail.Detail})
		}
	}
	var countErr error
	summary.TurnedAway, countErr = u.Tx.TakeTurnedAway()
	return summary, errors.Join(healthErr, err, countErr)
}

// failuresFor lists the addresses that a host's letters have failed to reach.
func failuresFor(u *work.Unit, p *people.Person, hosted []store.Summary) (failures notice.Failures, err error) {
	if p.Address != u.Lobby.Host && len(hosted) == 0 {
		return nil, nil
	}
	failed, err := u.Tx.FailedSince(p.DigestAt)
	for _, sent := range failed {
		theirs := p.Address == u.Lobby.Host || slices.ContainsFunc(hosted, func(g store.Summary) bool { return g.ID == sent.Game })
		listed := slices.ContainsFunc(failures, func(f table.Failure) bool { return f.Address == sent.To })
		if theirs && !listed && sent.To != p.Address {
			failures = append(failures, table.Failure{Address: sent.To, Trouble: sent.Trouble})
		}
	}
	return failures, err
}
