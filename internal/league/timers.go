package league

import "time"

// Awaited lists the addresses whose answer the league waits for.
func (l *League) Awaited() []string {
	var addresses []string
	for _, team := range l.Teams {
		if team.Entry.Reply == Awaited {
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
		l.settleByNight()
	}
	for _, team := range l.Teams {
		silent := team.Number != 0 && team.Entry.Reply == Awaited
		switch {
		case fired(&team.Entry.AnswerBy), silent && closed:
			team.Entry.Reply = Silent
			l.tell(Happening{Kind: Unanswered, Team: team.Name, Place: team.Entry.Place}, l.Manager)
		case silent && remind:
			l.tell(Happening{Kind: Reminded}, team.Members...)
		}
	}
	l.ready = fired(&l.Round.StartBy)
	l.fill()
}

// UntimedQuestions returns when each open invitation or offer was queued, by the
// address of its team's first member, unless its delay has been made up for.
func (l *League) UntimedQuestions() map[string]time.Time {
	queued := map[string]time.Time{}
	for _, team := range l.Teams {
		if team.Entry.Reply == Awaited && !team.Entry.AskedAt.IsZero() {
			queued[team.Members[0]] = team.Entry.AskedAt
		}
	}
	return queued
}

// MakeUpFor gives back the time that UntimedQuestions spent in our own
// outbox, so that no deadline runs on an unsent letter.
func (l *League) MakeUpFor(delays map[string]time.Duration) {
	var invitations, longest time.Duration
	for _, team := range l.Teams {
		entry := &team.Entry
		delay, untimed := delays[team.Members[0]]
		if !untimed {
			continue
		}
		entry.AskedAt, longest = time.Time{}, max(longest, delay)
		if putOff(&entry.AnswerBy, delay); team.Number != 0 {
			invitations = max(invitations, delay)
		}
	}
	putOff(&l.Round.RemindAt, invitations)
	putOff(&l.Round.AnswerBy, invitations)
	putOff(&l.Round.StartBy, longest)
	l.settleByNight()
}

func putOff(timer *time.Time, by time.Duration) {
	if !timer.IsZero() {
		*timer = timer.Add(by)
	}
}
