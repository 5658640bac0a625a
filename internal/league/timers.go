package league

import (
	"time"

	"casefile/internal/people"
	"casefile/internal/when"
)

// Awaited lists the people whose answer the league waits for.
func (l *League) Awaited() (awaited []*people.Person) {
	for _, team := range l.Teams {
		if team.Entry.Reply == Awaited {
			awaited = append(awaited, team.Members...)
		}
	}
	return awaited
}

// Tick runs what was due by asOf, the time up to which the inbox has been read.
func (l *League) Tick(asOf time.Time) {
	deadline := l.Round.AnswerBy
	remind, closed := when.Fire(&l.Round.RemindAt, asOf), when.Fire(&l.Round.AnswerBy, asOf)
	if closed { // however late we are, replacements get their time
		l.Round.StartBy = l.Round.StartBy.Add(l.Now.Sub(deadline))
		l.settleByNight()
	}
	for _, team := range l.Teams {
		silent := team.Number != 0 && team.Entry.Reply == Awaited
		switch {
		case when.Fire(&team.Entry.AnswerBy, asOf), silent && closed:
			team.Entry.Reply = Silent
			l.tell(Happening{Kind: Unanswered, Team: team.Name, Place: team.Entry.Place}, l.Manager)
		case silent && remind:
			l.tell(Happening{Kind: Reminded}, team.Members...)
		}
	}
	l.ready = when.Fire(&l.Round.StartBy, asOf)
	l.fill()
}

// UntimedQuestions returns when each open invitation or offer was queued, by
// its team's first member, unless its delay has been made up for.
func (l *League) UntimedQuestions() map[*people.Person]time.Time {
	queued := map[*people.Person]time.Time{}
	for _, team := range l.Teams {
		if team.Entry.Reply == Awaited && !team.Entry.AskedAt.IsZero() {
			queued[team.Members[0]] = team.Entry.AskedAt
		}
	}
	return queued
}

// MakeUpFor gives back the time that UntimedQuestions spent in our own
// outbox, so that no deadline runs on an unsent letter.
func (l *League) MakeUpFor(delays map[*people.Person]time.Duration) {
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

// AskAfresh is for a league that has been put back to a backup. The teams' answers since
// then are lost, so an open invitation lasts for at least another day, unless the game starts sooner.
func (l *League) AskAfresh() {
	by := l.Now.Add(24 * time.Hour)
	if start := l.SetStart(); !start.IsZero() && start.Before(by) {
		by = start
	}
	if l.Phase == Inviting && l.Round.AnswerBy.Before(by) {
		if !l.Round.AnswerBy.IsZero() {
			l.setDeadline(by)
		} else if l.Round.StartBy.Before(by) {
			l.Round.StartBy = by
		}
	}
	for _, team := range l.Teams {
		if isOffered(team) && team.Entry.AnswerBy.Before(by) {
			team.Entry.AnswerBy = by
		}
	}
}
