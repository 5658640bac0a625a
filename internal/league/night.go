package league

import (
	"cmp"
	"net/url"
	"time"

	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/when"
)

// The keeper's changes to game night, which each calendar follows.

// Reschedule moves the start, or sets one. Its words are read in zone.
func (l *League) Reschedule(words string, zone *time.Location) error {
	if l.Phase == Playing && !l.IsDealt() {
		return reason.Reason{Kind: reason.PlayHasBegun, Name: l.Game}
	} else if err := l.needOpenPlaces(order.Reschedule); err != nil {
		return err
	}
	old := l.Night.At
	start, err := when.Rescheduled(words, old, l.Now.In(zone))
	if err != nil {
		return err
	} else if start.Equal(old) {
		return reason.Reason{Kind: reason.SameStart, At: start}
	}
	if l.moveNight(start); l.Phase == Playing {
		l.Table.StartAt(start)
	} else {
		l.refitRound(old)
	}
	for _, team := range l.Teams {
		if isOffered(team) && team.Entry.AnswerBy.After(start) {
			team.Entry.AnswerBy = start
		}
		if l.Phase == Inviting && team.Entry.Reply != "" && !isIn(team) { // the new time may suit it
			l.tell(Happening{Kind: Rescheduled}, team.Members...)
		}
	}
	l.tellOfStart(table.Rescheduled)
	if l.Manager != l.Keeper && !isIn(l.TeamOf(l.Manager)) {
		l.tell(Happening{Kind: Rescheduled}, l.Manager)
	}
	return nil
}

// moveNight keeps the event's identity, so that a calendar moves it and adds no second one.
func (l *League) moveNight(at time.Time) {
	if l.Night.At.IsZero() {
		l.Night = Night{CalledAt: l.Now, Game: l.Games}
		if l.Phase == Inviting {
			l.Night.Game++
		}
	}
	l.Night.FirstAt, l.Night.At = cmp.Or(l.Night.FirstAt, l.Night.At, at), at
}

// refitRound ends the answers by a start that is now sooner, and gives back the time that the old one had cut short.
func (l *League) refitRound(old time.Time) {
	switch {
	case l.Round.AnswerBy.After(l.Night.At):
		l.setDeadline(l.Night.At)
	case l.Round.StartBy.Equal(old):
		l.Round.StartBy = l.extendsFrom().Add(l.FillTime)
	}
	l.settleByNight()
}

// CheckLink says why some text cannot be a meeting link. An empty one stands for none.
func CheckLink(text string) error {
	if link, err := url.Parse(text); text != "" && (err != nil || link.Host == "" || link.Scheme != "https" && link.Scheme != "http") {
		return reason.Reason{Kind: reason.NotALink, Text: text}
	}
	return nil
}

// SetLink changes the meeting link at any time, and tells those who have the old one for the current game.
func (l *League) SetLink(link string) error {
	if l.Phase == Closed {
		return reason.Reason{Kind: reason.LeagueClosed}
	} else if err := CheckLink(link); err != nil || link == l.Terms.Link {
		return err
	}
	if l.Terms.Link = link; l.Table != nil {
		l.Table.Terms.Link = link
	}
	if l.Phase != Resting {
		l.tellOfStart(table.Relinked)
	}
	return nil
}

// tellOfStart writes to the keeper, and to every team that is in the game or is being asked.
func (l *League) tellOfStart(news table.StartNews) {
	happening := Happening{Kind: HappeningKind(news), Night: l.revisedEvent()}
	l.tell(happening, l.Keeper)
	for _, team := range l.Teams {
		if isIn(team) {
			l.tell(happening, team.Members...)
		}
	}
	if l.Table != nil {
		l.Table.TellOfStart(news)
	}
}

// revisedEvent outranks every copy that has been sent. It is zero if no start is to come.
func (l *League) revisedEvent() Night {
	if l.SetStart().IsZero() {
		return Night{}
	}
	l.Night.Revision++
	return l.Night
}
