package referee

import (
	"slices"
	"time"

	"casefile/internal/notice"
	"casefile/internal/store"
	"casefile/internal/when"
)

// notices lists who is to be told what, starting with the sender of the mail in
// hand, who is the one that is waiting.
func (x *transaction) notices() []notice.Notice {
	notices, withoutAnswer := x.digests, x.allowance == usedUp
	if withoutAnswer {
		notices = nil
	}
	for _, t := range x.tables {
		notices = append(notices, notice.OfTable(t, withoutAnswer)...)
	}
	for _, l := range x.leagues {
		notices = notice.Merge(notices, notice.OfLeague(l, withoutAnswer))
	}
	notices = x.withInvitations(notices, withoutAnswer)
	notices = notice.FoldAddressNews(notices)
	if i := slices.IndexFunc(notices, notice.Notice.Answers); i > 0 {
		notices = slices.Concat(notices[i:i+1], notices[:i], notices[i+1:])
	}
	return notices
}

// localTime is the transaction's time in a person's own zone.
func (x *transaction) localTime(address string) (time.Time, error) {
	person, err := x.tx.Person(address)
	if err != nil || person.Zone == "" {
		return x.now, err
	}
	if zone, err := when.Zone(person.Zone); err == nil {
		return x.now.In(zone), nil
	}
	return x.now, nil
}

// post adds what only the database knows of a notice's reader, and has it written.
func (x *transaction) post(letters *letterQueue, n notice.Notice) error {
	if x.allowance == lastOne && n.Answers() {
		n = n.With(notice.LastAnswer{})
	}
	entry := outboxEntry(n)
	if entry.Game == "" { // one tap on Unsubscribe must not give up a seat elsewhere
		if games, err := x.tx.RunningGamesOf(n.Reader().Email); err != nil {
			return err
		} else if len(games) > 0 {
			n = n.With(notice.Seated{})
		}
	}
	n, err := x.withRecord(n)
	if err != nil {
		return err
	}
	if entry.QueuedAt, err = x.localTime(n.Reader().Email); err != nil {
		return err
	}
	return letters.add(n, entry)
}

// outboxEntry is what the outbox must know of a notice. A digest is about no one
// game or league, and starts no clock.
func outboxEntry(n notice.Notice) store.Letter {
	entry := store.Letter{Asks: n.Asks() != notice.Nothing}
	for _, section := range n.Sections() {
		switch s := section.(type) {
		case notice.Digest:
			return entry
		case notice.Seat:
			entry.Game, entry.Clock, entry.Reminder = s.ID, s.Clock, s.Reminder
		case notice.HostCopy:
			entry.Game = s.ID
		case notice.Proposal:
			if s.Hold > 0 {
				entry.Proposal = s.Token
			}
		case notice.League:
			entry.League = s.Name
		}
	}
	return entry
}
