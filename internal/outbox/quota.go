package outbox

import (
	"errors"
	"slices"
	"time"

	"casefile/internal/store"
)

const (
	// mostCarried is how many earlier letters to its reader one letter may take along.
	mostCarried = 10
	// flood is how many letters in a day make even a lone source leave the spare part.
	flood = 100
)

// quota shares a limit among the sources of mail. Half of the day's is reserved,
// in equal parts, for the live sources. A tenth is spare, for games yet to start
// and sources that are not live. Any source may use the rest.
type quota struct {
	limit, left int
	unused      map[store.Source]int // of each live source's part
	reserved    int                  // the sum of those
	usage       map[store.Source]store.Usage
}

func spare(limit int) int        { return limit / 10 }
func mostReserved(limit int) int { return limit/2 + spare(limit) }

func (o *Outbox) readQuota(tx *store.Tx, left int) (*quota, error) {
	span := 24 * time.Hour
	if o.DailyLimit == 0 { // only whose turn it is matters
		span = 10 * time.Minute
	}
	usage, usageErr := tx.UsageSince(o.Now().Add(-span))
	live, err := tx.LiveSources()
	q := &quota{limit: o.DailyLimit, left: left, unused: map[store.Source]int{}, usage: map[store.Source]store.Usage{}}
	for _, u := range usage {
		q.usage[u.Source] = u
	}
	for _, source := range live {
		part := max(q.limit/2/len(live), 1)
		q.unused[source] = max(part-q.usage[source].Sent, 0)
		q.reserved += q.unused[source]
	}
	return q, errors.Join(usageErr, err)
}

// allows reports whether a source may send one more letter.
func (q *quota) allows(source store.Source) bool {
	sent, others := q.usage[source].Sent, len(q.unused)
	unused, live := q.unused[source]
	if live {
		others--
	} else {
		unused = (spare(q.limit)+1)/2 - sent
	}
	if unused > 0 || others == 0 && sent < flood {
		return q.left > 0
	}
	return q.left > min(q.reserved, q.limit/2)+spare(q.limit)
}

func (q *quota) spend(source store.Source) {
	if q.unused[source] > 0 {
		q.unused[source]--
		q.reserved--
	}
	u := q.usage[source]
	u.Sent++
	q.usage[source] = u
	q.left--
}

// share picks about so many of the due letters, which are in order for each
// reader. Sources take turns, starting with the one that has waited longest.
// A letter takes its reader's earlier ones along, but for those of a source that
// has used its share: or a flood would hold up every game of its players and host.
func (q *quota) share(due []store.Letter, most int) (picked []store.Letter) {
	var turns []store.Source
	bySource, byReader, gone := map[store.Source][]*store.Letter{}, map[string][]*store.Letter{}, map[*store.Letter]bool{}
	for i := range due {
		l := &due[i]
		if bySource[l.Source()] == nil {
			turns = append(turns, l.Source())
		}
		bySource[l.Source()], byReader[l.To] = append(bySource[l.Source()], l), append(byReader[l.To], l)
	}
	slices.SortStableFunc(turns, func(a, b store.Source) int { return q.usage[a].LastSent.Compare(q.usage[b].LastSent) })
	cannotGo := func(l *store.Letter) bool { return gone[l] || !q.allows(l.Source()) }
	// withEarlier is a letter with those that it takes along, or empty if they are too many.
	withEarlier := func(l *store.Letter) []*store.Letter {
		for len(byReader[l.To]) > 0 && cannotGo(byReader[l.To][0]) {
			byReader[l.To] = byReader[l.To][1:]
		}
		next := byReader[l.To][:min(len(byReader[l.To]), mostCarried+1)]
		return next[:slices.Index(next, l)+1]
	}
	for ; len(turns) > 0 && len(picked) < most; turns = turns[1:] {
		source := turns[0]
		i := slices.IndexFunc(bySource[source], func(l *store.Letter) bool { return !cannotGo(l) && len(withEarlier(l)) > 0 })
		if i < 0 {
			continue
		}
		for _, l := range withEarlier(bySource[source][i]) {
			if !cannotGo(l) {
				q.spend(l.Source())
				gone[l], picked = true, append(picked, *l)
			}
		}
		turns = append(turns, source)
	}
	return picked
}
