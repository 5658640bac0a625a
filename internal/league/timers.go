package league

import (
	"time"

	"casefile/internal/letter"
	"casefile/internal/store"
)

// Awaited lists the addresses whose answer the league waits for.
func (l *League) Awaited() []string {
	var addresses []string
	for _, team := range l.Teams {
		if team.Entry.Reply == store.Awaited {
			addresses = append(addresses, team.Members...)
		}
	}
	return addresses
}

// Tick runs what was due by asOf, the time up to which the inbox has been read.
func (l *League) Tick(asOf time.Time) {
	fired := func(at *time.Time) bool {
		if at.IsZero() || at.After(asOf) {
			return false
		}
		*at = time.Time{}
		return true
	}
	deadline := l.Round.AnswerBy
	remind, closed := fired(&l.Round.RemindAt), fired(&l.Round.AnswerBy)
	if closed { // however late we are, replacements get their time
		l.Round.StartBy = l.Round.StartBy.Add(l.now.Sub(deadline))
	}
	for _, team := range l.Teams {
		silent := team.Number != 0 && team.Entry.Reply == store.Awaited
		switch {
		case fired(&team.Entry.AnswerBy), silent && closed:
			team.Entry.Reply = store.Silent
			l.tell(letter.Happening{Kind: letter.Unanswered, Team: team.Name, Place: team.Entry.Place}, l.Manager)
		case silent && remind:
			l.tell(letter.Happening{Kind: letter.Reminded}, team.Members...)
		}
	}
	l.kickoff = fired(&l.Round.StartBy)
	l.fill()
}

// MakeUpFor gives back the time that invitations and offers spent in our own
// outbox, so that no deadline runs on an unsent letter.
func (l *League) MakeUpFor(sendingDelay func(address string, queued time.Time) (time.Duration, error)) error {
	var invitations, longest time.Duration
	for _, team := range l.Teams {
		entry := &team.Entry
		if entry.Reply != store.Awaited || entry.AskedAt.IsZero() {
			continue
		}
		delay, err := sendingDelay(team.Members[0], entry.AskedAt)
		if err != nil {
			return err
		}
		entry.AskedAt, longest = time.Time{}, max(longest, delay)
		if putOff(&entry.AnswerBy, delay); team.Number != 0 {
			invitations = max(invitations, delay)
		}
	}
	putOff(&l.Round.RemindAt, invitations)
	putOff(&l.Round.AnswerBy, invitations)
	putOff(&l.Round.StartBy, longest)
	return nil
}

func putOff(timer *time.Time, by time.Duration) {
	if !timer.IsZero() {
		*timer = timer.Add(by)
	}
}
