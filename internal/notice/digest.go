package notice

import (
	"slices"
	"time"

	"casefile/internal/league"
	"casefile/internal/question"
	"casefile/internal/table"
)

// askedLately is how long a brisk game's question stays out of the digest.
const askedLately = 12 * time.Hour

// WithNewsOf is WithSeat for a digest: it adds nothing unless the game has news
// that the reader wants, or waits for them (C16).
func (n Notice) WithNewsOf(t *table.Table, now time.Time) Notice {
	_, member := t.Member(n.person)
	if member == nil || member.Stopped() {
		return n
	}
	worthSending := false
	with := n.withSeat(viewsOf(t), func(s *Seat) {
		sent := t.Clock.Due.Add(-t.Clock.Wait)
		s.Planning, s.Unasked = false, t.Terms.Live || t.Terms.Brisk && (t.Clock.Due.IsZero() || now.Sub(sent) < askedLately)
		worthSending = s.Asks() != "" || !member.TurnsOnly && slices.ContainsFunc(s.View.Log[s.Seen:], isNews)
	})
	if !worthSending {
		return n
	}
	with.to.Name = member.Mailbox().Name
	return with
}

// WithCopies gives a game's host the audit copies that have been gathered for their digest.
func (n Notice) WithCopies(t *table.Table) Notice {
	if n.person == t.Host && hasUnseenSecrets(t) {
		return n.Joined(ToHost(t))
	}
	return n
}

// WithInvitation adds a league if it waits for the reader's answer.
func (n Notice) WithInvitation(l *league.League) Notice {
	if person := l.Member(n.person); person != nil && !l.Stopped(person) {
		if shown := leagueFor(l, person); shown.AwaitsReader() {
			return n.add(shown)
		}
	}
	return n
}

// WithThread gives a league's subscriber what is new in the public thread of its game.
func (n Notice) WithThread(l *league.League, t *table.Table) Notice {
	person := l.Member(n.person)
	if seat, _ := t.Member(n.person); seat != nil || person == nil || l.Stopped(person) || !person.Subscriber {
		return n
	}
	thread := threadOf(t, person.Seen)
	if !slices.ContainsFunc(thread.View.Log[person.Seen:], isNews) {
		return n
	}
	return n.add(thread).Covering(l.Topic()).marking(&person.Seen, len(thread.View.Log))
}

// Covering lets a reply be about something that the letter shows little of. It gives no role that its reader lacks.
func (n Notice) Covering(topic question.Topic) Notice { return n.add(covers(topic)) }

type covers question.Topic

func (covers) section()                           {}
func (c covers) topics() ([]question.Topic, bool) { return []question.Topic{question.Topic(c)}, true }
