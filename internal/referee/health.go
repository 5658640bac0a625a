package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"casefile/internal/store"
	"casefile/internal/when"
)

// brief is how long the SMTP server may be away before the host should hear of it.
const brief = 15 * time.Minute

// Health is how an installation stands.
type Health struct {
	store.Census
	// ReadAt is when the inbox was last read to its end, to the minute.
	ReadAt time.Time
	// Notes is what is failing now, but may yet pass.
	Notes []string
	// Troubles is what needs the host's hand, in sentences.
	Troubles []string
}

// Err is the troubles as an error, or nil.
func (h Health) Err() error {
	if h.Troubles == nil {
		return nil
	}
	return errors.New(strings.Join(h.Troubles, "\n"))
}

// Health looks.
func (r *Referee) Health(ctx context.Context) (Health, error) {
	return store.Get(ctx, r.Store, r.health)
}

func (r *Referee) health(tx *store.Tx) (Health, error) {
	now := r.Now()
	self, selfErr := tx.Installation()
	reading, readingErr := tx.Trouble(store.Reading)
	sending, sendingErr := tx.Trouble(store.Sending)
	census, err := tx.Census(now)
	health := Health{Census: census, ReadAt: self.ReadAt}
	if unread := now.Sub(later(self.ReadAt, self.CreatedAt)); unread > r.Outage {
		why := reading.Why
		if why == "" {
			why = "`casefile serve` does not seem to be running"
		}
		health.Troubles = append(health.Troubles, fmt.Sprintf("The mailbox has not been read for %s, so no game can move: %s.",
			when.Span(unread.Truncate(time.Minute)), why))
	}
	if sending.Paused || sending.Why != "" && now.Sub(sending.Since) > brief {
		health.Troubles = append(health.Troubles, fmt.Sprintf("The outbox has been paused since %s, with %d waiting: %s.",
			when.Stamp(sending.Since.In(r.Zone)), census.Queued, sending.Why))
	}
	putOff, putOffErr := tx.PutOffSince(now.Add(-time.Hour))
	if putOff != nil {
		health.Troubles = append(health.Troubles, fmt.Sprintf("Mail has been put off for over an hour (%d in all), first to %s: %s.",
			len(putOff), putOff[0].To, cmp.Or(putOff[0].Trouble, "the provider's quota")))
	}
	for _, why := range []string{reading.Why, sending.Why} {
		if why != "" && health.Troubles == nil {
			health.Notes = append(health.Notes, why)
		}
	}
	return health, errors.Join(selfErr, readingErr, sendingErr, putOffErr, err)
}

// CannotRead records why the inbox could not be read, for Health to say.
func (r *Referee) CannotRead(ctx context.Context, why error) {
	// If even this fails, the log already has the first error.
	_ = r.Store.Update(ctx, func(tx *store.Tx) error {
		return tx.SetTrouble(store.Reading, store.Trouble{Why: why.Error(), Since: r.Now()})
	})
}
