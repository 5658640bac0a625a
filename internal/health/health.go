// Package health says how an installation stands, for the status command, the
// metrics and the host's digest.
package health

import (
	"errors"
	"time"

	"casefile/internal/reason"
	"casefile/internal/store"
)

// brief is how long the SMTP server may be away before the host should hear of it.
const brief = 15 * time.Minute

// Report is how an installation stands.
type Report struct {
	store.Census
	// Serving is whether a daemon is known to be running.
	Serving bool
	// ReadAt is when the inbox was last read to its end, to the minute.
	ReadAt time.Time
	// Notes is what is failing now, but may yet pass.
	Notes []string
	// Troubles is what needs the host's hand.
	Troubles []error
}

// Err is the troubles as one error, or nil.
func (r Report) Err() error { return errors.Join(r.Troubles...) }

// Site is what the database does not know of an installation.
type Site struct {
	Host string
	// Outage is how long the inbox may go unread.
	Outage  time.Duration
	Serving bool
}

// Check looks, and gives times in now's zone.
func Check(tx *store.Tx, now time.Time, site Site) (Report, error) {
	self, selfErr := tx.Installation()
	reading, readingErr := tx.Trouble(store.Reading)
	sending, sendingErr := tx.Trouble(store.Sending)
	putOff, putOffErr := tx.PutOffSince(now.Add(-time.Hour))
	census, err := tx.Census(now)
	r := Report{Census: census, ReadAt: self.ReadAt, Serving: site.Serving}
	if unread := min(now.Sub(self.ReadAt), now.Sub(self.CreatedAt)); unread > site.Outage {
		why := reading.Why
		if why == "" && site.Serving { // it would have recorded any other cause
			why = reason.Reason{Kind: reason.CannotWrite}.Error()
		}
		r.Troubles = append(r.Troubles, reason.Reason{Kind: reason.InboxUnread, Length: unread.Truncate(time.Minute), Text: why})
	}
	if sending.Paused || sending.Why != "" && now.Sub(sending.Since) > brief {
		r.Troubles = append(r.Troubles, reason.Reason{Kind: reason.OutboxPaused, At: sending.Since.In(now.Location()),
			Count: census.Queued, Text: sending.Why})
	}
	if putOff != nil {
		r.Troubles = append(r.Troubles, reason.Reason{Kind: reason.MailPutOff, Count: len(putOff), Name: putOff[0].To, Text: putOff[0].Trouble})
	}
	refused, refusedErr := refusals(tx, site.Host, now.Location())
	r.Troubles = append(r.Troubles, refused...)
	for _, why := range []string{reading.Why, sending.Why} {
		if why != "" && r.Troubles == nil {
			r.Notes = append(r.Notes, why)
		}
	}
	return r, errors.Join(selfErr, readingErr, sendingErr, putOffErr, refusedErr, err)
}

// refusals finds the trouble that no mail may be able to tell the host of.
func refusals(tx *store.Tx, host string, zone *time.Location) (troubles []error, err error) {
	excused, excusedErr := tx.Excused()
	if excused != nil {
		troubles = append(troubles, reason.Reason{Kind: reason.AccountSuspected, Count: len(excused), Name: excused[0].To, Text: excused[0].Trouble})
	}
	own, err := tx.StandingRefusal(host)
	if err == nil {
		troubles = append(troubles, reason.Reason{Kind: reason.HostUnreachable, Name: host, At: own.At.In(zone), Text: own.Trouble})
	} else if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return troubles, errors.Join(excusedErr, err)
}
