package outbox

import (
	"errors"
	"slices"
	"time"

	"casefile/internal/store"
)

// mostCarried is how many earlier letters to its reader one letter may take along.
const mostCarried = 10

// quota shares a limit among the sources of mail. Half of the day's is reserved,
// in equal parts, for the games in play and the leagues. A tenth is spare, for
// games yet to start and mail of no game. Any source may use the rest.
type quota struct {
	left     int // of the day's limit
	part     int // what is reserved for each live source
	reserved int // the sum of the parts that are still unused
	limit    int
	usage    map[store.Source]store.Usage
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
	q := &quota{left: left, limit: o.DailyLimit, part: max(o.DailyLimit/2/max(live, 1), 1), usage: map[store.Source]store.Usage{}}
	q.reserved = live * q.part
	for _, u := range usage {
		if q.usage[u.Source] = u; u.Live {
			q.reserved -= min(u.Sent, q.part)
		}
	}
	return q, errors.Join(usageErr, err)
}

// allows reports whether a source may send a letter, and so many earlier ones with it.
func (q *quota) allows(source store.Source, carried int) bool {
	u, count := q.usage[source], carried+1
	unused, forOthers := spare(q.limit)/2-u.Sent, q.reserved
	if u.Live {
		unused = q.part - u.Sent
		forOthers -= max(unused, 0)
	}
	afterOthers := q.left - count - min(forOthers, q.limit/2)
	switch {
	case carried > mostCarried:
		return false
	case count > unused:
		return afterOthers >= spare(q.limit)
	case carried > 0: // they may be a flood's, and must not use a third source's part
		return afterOthers >= 0
	}
	return q.left > 0
}

func (q *quota) spend(source store.Source) {
	u := q.usage[source]
	if u.Live && u.Sent < q.part {
		q.reserved--
	}
	u.Sent++
	q.usage[source] = u
	q.left--
}

// share picks about so many of the due letters, which are in order for each
// reader. Sources take turns, starting with the one that has waited longest.
func (q *quota) share(due []store.Letter, most int) (picked []store.Letter) {
	type place struct {
		reader string
		index  int // among that reader's letters
	}
	var turns []store.Source
	letters, waiting, gone := map[string][]store.Letter{}, map[store.Source][]place{}, map[string]int{}
	for _, l := range due {
		if waiting[l.Source()] == nil {
			turns = append(turns, l.Source())
		}
		waiting[l.Source()] = append(waiting[l.Source()], place{l.To, len(letters[l.To])})
		letters[l.To] = append(letters[l.To], l)
	}
	slices.SortStableFunc(turns, func(a, b store.Source) int { return q.usage[a].LastSent.Compare(q.usage[b].LastSent) })
	for ; len(turns) > 0 && len(picked) < most; turns = turns[1:] {
		source := turns[0]
		i := slices.IndexFunc(waiting[source], func(p place) bool {
			return p.index >= gone[p.reader] && q.allows(source, p.index-gone[p.reader])
		})
		if i < 0 {
			continue
		}
		next := waiting[source][i]
		for _, l := range letters[next.reader][gone[next.reader] : next.index+1] {
			q.spend(l.Source())
			picked = append(picked, l)
		}
		gone[next.reader], waiting[source], turns = next.index+1, waiting[source][i+1:], append(turns, source)
	}
	return picked
}
