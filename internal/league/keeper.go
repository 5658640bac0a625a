package league

import (
	"time"

	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/internal/table"
)

// The keeper's orders about an invitation and about the league as a whole.

// needInvitation refuses an order that makes sense only while the teams are being asked.
func (l *League) needInvitation(verb order.Verb) error {
	switch {
	case l.Phase == Resting:
		return reason.Reason{Kind: reason.NobodyInvited}
	case l.Phase == Closed:
		return reason.Reason{Kind: reason.LeagueClosed}
	case l.Phase == Playing && verb == order.Start && l.Opening().IsZero():
		return reason.Reason{Kind: reason.StartedAlready, Name: l.Game}
	case l.Phase == Playing:
		return reason.Reason{Kind: reason.InvitationOver, Name: l.Game, Case: string(verb)}
	}
	return nil
}

// needOpenPlaces is needInvitation for an order that still makes sense after the deal, until the first move.
func (l *League) needOpenPlaces(verb order.Verb) error {
	if l.IsDealt() {
		return nil
	}
	return l.needInvitation(verb)
}

// SetStart is the start that the invitation gave, while it is still to come. Otherwise it is zero.
func (l *League) SetStart() time.Time {
	if l.Night.At.After(l.Now) {
		return l.Night.At
	}
	return time.Time{}
}

// Opening is the set start or, for a game that waits for a replacement, the end of that wait. It is zero if neither is to come.
func (l *League) Opening() time.Time {
	if l.Table != nil && l.Table.OpensAt.After(l.Now) {
		return l.Table.OpensAt
	}
	return l.SetStart()
}

// Announce sends the keeper's words to everyone in the league.
func (l *League) Announce(text string) error {
	if l.Phase == Closed {
		return reason.Reason{Kind: reason.LeagueClosed}
	}
	l.tellEveryone(Happening{Kind: Announced, By: l.officer(l.Keeper), Text: text})
	return nil
}

// Extend gives more time to answer, from now if the deadline has passed. Teams that
// let it pass are asked again, unless their place is taken. A refusal gives its times in zone.
func (l *League) Extend(by time.Duration, zone *time.Location) error {
	if err := l.needInvitation(order.Extend); err != nil {
		return err
	}
	deadline := l.extendsFrom().Add(by)
	if at := l.Night.At; !at.IsZero() && at.Before(deadline) {
		return reason.Reason{Kind: reason.ExtendedPastStart, At: at.In(zone), Until: deadline.In(zone)}
	}
	l.setDeadline(deadline)
	for _, team := range l.Teams {
		entry := &team.Entry
		if team.Number != 0 && entry.Reply == Silent && l.holder(team.Number) == nil {
			entry.Reply = Awaited
		}
		if team.Number != 0 && entry.Reply == Awaited {
			l.tell(Happening{Kind: Extended}, team.Members...)
		}
	}
	l.fill()
	return nil
}

func (l *League) extendsFrom() time.Time {
	if l.Round.AnswerBy.After(l.Now) {
		return l.Round.AnswerBy
	}
	return l.Now
}

// extendAsAsked takes a length of time, or a new deadline.
func (l *League) extendAsAsked(o order.Typed) error {
	deadline := o.Until
	if deadline.IsZero() {
		return l.Extend(o.Length, o.Zone)
	}
	if start := l.SetStart(); start.In(o.Zone).Format(time.DateOnly) == deadline.Format(time.DateOnly) && start.Before(deadline) {
		deadline = start.In(o.Zone) // as in an invitation, a day's end yields to a start on that day
	}
	from := l.extendsFrom()
	if !deadline.After(from) {
		return reason.Reason{Kind: reason.NotALaterDeadline, At: from.In(o.Zone), Until: deadline}
	}
	return l.Extend(deadline.Sub(from), o.Zone)
}

// Remind writes again to the teams that are being asked. After the deal, it also reminds the seated teams of the start, or else the first of its move.
func (l *League) Remind() error {
	if err := l.needOpenPlaces(order.Remind); err != nil {
		return err
	}
	if l.Phase == Playing {
		l.Table.TellOfStart(table.Recalled)
	} else if l.Awaited() == nil {
		return reason.Reason{Kind: reason.NobodyToRemind}
	}
	l.tell(Happening{Kind: Reminded}, l.Awaited()...)
	return nil
}

// Cancel withdraws the invitation, and tells every team that has had it.
func (l *League) Cancel() error {
	if err := l.needInvitation(order.Cancel); err != nil {
		return err
	}
	l.callOff(Happening{Kind: Cancelled, By: l.officer(l.Keeper)}, func(team *Team) bool { return team.Entry.Reply != "" })
	for _, team := range l.Teams { // nobody has played in another's place
		team.Entry = Entry{}
	}
	return nil
}

// Close ends the league, with any open invitation. Its people can still ask for the record.
func (l *League) Close() error {
	switch l.Phase {
	case Closed:
		return reason.Reason{Kind: reason.LeagueClosed}
	case Playing:
		return reason.Reason{Kind: reason.BetweenGamesOnly, Name: l.Game}
	case Inviting:
		if err := l.Cancel(); err != nil {
			return err
		}
	}
	l.Phase = Closed
	l.tellEveryone(Happening{Kind: LeagueClosed})
	return nil
}

// answerFor records an answer that one or more teams gave the keeper by other means.
func (l *League) answerFor(o order.Typed) error {
	if err := l.needOpenPlaces(o.Verb); err != nil {
		return err
	}
	teams, err := l.teamsNamed(o)
	for _, team := range teams {
		if err := l.answerForOne(team, o.Verb == order.NoFor); err != nil {
			return err
		}
	}
	return err
}

// answerForOne tells the team too, so that it can put a slip right.
func (l *League) answerForOne(team *Team, no bool) (err error) {
	before := team.Entry.Reply
	switch {
	case no:
		l.decline(team)
	case before == Yes:
	case len(l.reachable(team)) == 0:
		return reason.Reason{Kind: reason.TeamStopped, Name: team.Name}
	case l.Heir(team) != nil:
		return reason.Reason{Kind: reason.HasPlace, Name: l.Heir(team).Name, Seat: team.Number}
	case team.Number == 0 && len(l.Vacancies()) == 0:
		return reason.Reason{Kind: reason.NoVacancy}
	default:
		err = l.accept(team, "")
	}
	if team.Entry.Reply != before {
		news := Happening{Kind: AnsweredFor, Team: team.Name, By: l.officer(l.Keeper), Off: no}
		if !no { // a waiting team may not have had the event
			news.Night = l.Night
		}
		l.tell(news, team.Members...)
	}
	return err
}
