package notice

import (
	"slices"
	"time"

	"casefile/internal/league"
	"casefile/internal/table"
)

// askedLately is how long a brisk game's question stays out of the digest (P6).
const askedLately = 12 * time.Hour

// WithNewsOf is WithSeat for a digest: it adds nothing unless the game has news
// that the reader wants, or waits for them (C16, P7).
func (n Notice) WithNewsOf(t *table.Table, now time.Time) Notice {
	_, member := t.Member(n.to.Email)
	if member == nil || member.Stopped {
		return n
	}
	worthSending := false
	with := n.withSeat(viewsOf(t), func(s *Seat) {
		sent := t.Clock.Due.Add(-t.Clock.Wait)
		s.Planning, s.AskedLately = false, t.Terms.Brisk && (t.Clock.Due.IsZero() || now.Sub(sent) < askedLately)
		worthSending = s.Asks() != "" || !member.TurnsOnly && slices.ContainsFunc(s.View.Log[s.Seen:], isNews)
	})
	if !worthSending {
		return n
	}
	with.to.Name = member.Name
	return with
}

// WithCopies gives a game's host the audit copies that have been gathered for their digest (P7).
func (n Notice) WithCopies(t *table.Table) Notice {
	if n.to.Email == t.Host && hasUnseenSecrets(t) {
		copies := ToHost(t)
		n.sections, n.marks = slices.Concat(n.sections, copies.sections), slices.Concat(n.marks, copies.marks)
	}
	return n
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
