package notice

import (
	"slices"

	"casefile/internal/league"
	"casefile/internal/table"
)

// WithNewsOf is WithSeat for a digest: it adds nothing unless the game has news
// for the reader, or waits for them (C16).
func (n Notice) WithNewsOf(t *table.Table) Notice {
	_, member := t.Member(n.to.Email)
	if member == nil || member.Stopped {
		return n
	}
	with := n.WithSeat(t)
	seats := All[Seat](with)
	if s := seats[len(seats)-1]; s.Asks() == "" && !slices.ContainsFunc(s.View.Log[s.Seen:], isNews) {
		return n
	}
	with.to.Name = member.Name
	return with
}

// WithInvitation adds a league if it waits for the reader's answer.
func (n Notice) WithInvitation(l *league.League) Notice {
	if person := l.Person(n.to.Email); person != nil && !person.Stopped {
		if shown := leagueFor(l, person); shown.AwaitsReader() {
			return n.add(shown)
		}
	}
	return n
}

// WithThread gives a league's subscriber what is new in the public thread of its game (L7).
func (n Notice) WithThread(l *league.League, t *table.Table) Notice {
	person := l.Person(n.to.Email)
	if seat, _ := t.Member(n.to.Email); seat != nil || person == nil || person.Stopped || !person.Subscriber {
		return n
	}
	thread := threadOf(t, person.Seen)
	if !slices.ContainsFunc(thread.View.Log[person.Seen:], isNews) {
		return n
	}
	return n.add(thread).marking(&person.Seen, len(thread.View.Log))
}

// WithTrouble says why the reader's reply to a digest could not be passed on.
func (n Notice) WithTrouble(inReplyTo string, trouble table.Trouble, why error) Notice {
	return n.add(Answer{table.Answer{Direct: true, InReplyTo: inReplyTo, Trouble: trouble, Why: why}})
}
