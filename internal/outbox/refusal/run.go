package refusal

import (
	"errors"
	"strings"
	"time"

	"casefile/internal/store"
)

const (
	// several is how many good addresses must be refused for our account to be suspected.
	several = 2
	// shortExcuse outlasts a day's quota. Refusals that are no further apart make a run.
	shortExcuse = 26 * time.Hour
	// longExcuse holds while no mail at all is getting through.
	longExcuse = 14 * 24 * time.Hour
)

// run is the latest refusals, and what they say of our account.
type run struct {
	now    time.Time
	others []store.Refusal
	// suspect is set if they hit several addresses that have answered us, or whose refusals blame us.
	suspect bool
	// nothingArrives is set if no letter has arrived since they began, and dead addresses are no likely cause.
	nothingArrives bool
}

// joinRun adds a refusal to the run, and dates it from the first of its address's.
func joinRun(tx *store.Tx, latest *store.Refusal, e Event) (r run, err error) {
	recent, recentErr := tx.RefusalsSince(e.At.Add(-shortExcuse))
	delivery, err := e.lastDelivery(tx, latest.To)
	if err := errors.Join(recentErr, err); err != nil {
		return r, err
	}
	if r.now = e.At; latest.Since.IsZero() {
		latest.Since = e.At
	}
	refused := map[string]bool{latest.To: true}
	for _, other := range recent {
		// One that has gone again may yet bounce again.
		unsettled := other.Excused && (other.Queued || other.At.After(delivery))
		if other.ID == latest.ID || !other.Failed && !unsettled && (!other.Queued || other.PutOffFor < passing) {
			continue
		}
		r.others, refused[other.To] = append(r.others, other), true
		if other.To == latest.To && other.Since.Before(latest.Since) {
			latest.Since = other.Since
		}
	}
	plainlyTheirs := !e.ForNow && !e.MayBeOurs
	enough := len(refused) > several || len(refused) == several && !plainlyTheirs
	r.nothingArrives = enough && delivery.Before(latest.Since.Add(passing))
	if plainlyTheirs || e.MayBeOurs || latest.PutOffFor >= passing {
		r.suspect, err = r.hitsSeveral(tx, latest.To, e.MayBeOurs)
	}
	return r, err
}

// lastDelivery is when a letter last showed that our account could have reached an address.
func (e Event) lastDelivery(tx *store.Tx, address string) (time.Time, error) {
	_, domain, _ := strings.Cut(e.Own, "@")
	switch {
	case !e.MayBeOurs:
		return tx.LastDelivery("", "")
	case strings.HasSuffix(address, "@"+domain):
		return tx.LastDelivery(e.Host, "")
	}
	return tx.LastDelivery(e.Host, domain)
}

// hitsSeveral counts the addresses that are known to be good, or have been excused.
func (r run) hitsSeveral(tx *store.Tx, latest string, mayBeOurs bool) (bool, error) {
	excused := map[string]bool{latest: mayBeOurs}
	for _, other := range r.others {
		ranOut := other.At.Sub(other.Since) >= shortExcuse
		excused[other.To] = excused[other.To] || other.Excused || ranOut && r.nothingArrives
	}
	count := 0
	for address, counts := range excused {
		good, err := tx.KnownGood(address, r.now.Add(-shortExcuse))
		if counts || good {
			count++
		}
		if count == several || err != nil {
			return err == nil, err
		}
	}
	return false, nil
}

// excuses reports whether a refused letter is to be kept, whatever was said.
func (r run) excuses(letter store.Refusal, mayBeOurs bool) bool {
	limit := shortExcuse
	if r.nothingArrives {
		limit = longExcuse
	}
	return (mayBeOurs || letter.Excused || r.suspect) && r.now.Sub(letter.Since) < limit
}

// takeBackFailures queues again the letters that failed before our account was suspected.
func (r run) takeBackFailures(tx *store.Tx) error {
	for _, other := range r.others {
		if !r.suspect || !other.Failed || !r.excuses(other, false) {
			continue
		}
		other.Excused = true
		err := tx.KeepLetter(other.ID, nextTry(other, r.now))
		if err == nil {
			err = tx.SaveRefusal(other)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return nil
}
