package notice

import (
	"maps"
	"slices"

	"casefile/game"
	"casefile/internal/table"
)

// OfTable returns one notice for each person who is due a letter (C13, C16).
// With withoutAnswer, the sender of the mail in hand gets none.
func OfTable(t *table.Table, withoutAnswer bool) []Notice {
	d := dueLetters{views: viewsOf(t), outcome: t.Outcome(),
		routine: !t.Terms.Brisk && !slices.ContainsFunc(t.NewEvents(), isEventful)}
	if a := d.outcome.HostAnswer; a != nil && (a.Empty || withoutAnswer && a.Direct) {
		d.outcome.HostAnswer = nil
	}
	d.answerPlayingHostOnce()
	asHost, asPlayer := d.forHost()
	notices := d.toHost(asHost)
	for _, seat := range t.Seats {
		for _, member := range seat.Members {
			answer, answered := d.outcome.Answers[member.Person]
			if answer.Direct && withoutAnswer || member.Stopped() && !answer.Direct {
				continue
			}
			empty := (!answered || answer.Empty) && !d.isDue(seat, member)
			if empty && (!answer.Direct || member.EmptyAnswers > 0) {
				continue
			}
			notices = append(notices, d.toPlayer(seat, member, asPlayer, empty))
		}
	}
	if t.Ended() {
		notices = WithOneLetterToHost(notices, t)
	}
	for _, member := range d.outcome.Replaced {
		if seat, _ := t.Member(member.Person); seat == nil && !member.Stopped() && !slices.Contains(d.outcome.Withdrawn, member) {
			notices = append(notices, toMember(member.Member, topicOf(t)).add(Replaced{ID: t.ID, Name: t.Terms.Name, Language: t.Terms.Language}))
		}
	}
	return notices
}

// toPlayer is a player's letter. toHost is for a host who plays, and empty marks an answer with nothing in it.
func (d *dueLetters) toPlayer(seat *table.Seat, member *table.Member, toHost Messages, empty bool) Notice {
	n := toMember(member.Member, topicOf(d.Table)).withSeat(d.views, nil).add(d.fromHost(seat))
	if member.Person == d.Host {
		n = n.add(toHost)
	}
	if empty {
		n = n.add(FirstEmptyAnswer{}).marking(&member.EmptyAnswers, 1)
	}
	if answer, answered := d.outcome.Answers[member.Person]; answered {
		n = n.withAnswer(Answer{answer, answer.IsBrief() || answer.OnlyRefuses() && toHost == nil && !member.Stopped() && !d.isDue(seat, member)})
	}
	if member.Stopped() {
		n = n.add(Farewell{})
	}
	return n
}

// dueLetters decides whom one transaction at a table must write to.
type dueLetters struct {
	views
	outcome table.Outcome
	// routine saves building views: pieces and turns have moved on, and no more.
	routine bool
}

// answerPlayingHostOnce moves the answer to a host's action into their seat's
// letter, if the action brings them one anyway.
func (d *dueLetters) answerPlayingHostOnce() {
	seat, member := d.Member(d.Host)
	answer := d.outcome.HostAnswer
	if seat != nil && !member.Stopped() && answer != nil && answer.Played != nil && answer.Question == nil && d.Briefed() && !d.Ended() && d.isDue(seat, member) {
		d.outcome.Answers = maps.Clone(d.outcome.Answers)
		d.outcome.Answers[d.Host], d.outcome.HostAnswer = *answer, nil
	}
}

func (d *dueLetters) toHost(messages Messages) []Notice {
	certain := messages != nil || !d.Briefed() || d.Ended() || d.outcome.HostAnswer != nil || d.outcome.Failures != nil || d.outcome.Alerts != nil
	if !certain && (d.routine || d.Terms.CopiesNightly || !hasUnseenSecrets(d.Table)) {
		return nil
	}
	n := ToHost(d.Table).add(Failures(d.outcome.Failures)).add(messages)
	if d.outcome.HostAnswer != nil {
		n = n.answering(*d.outcome.HostAnswer)
	}
	return []Notice{n}
}

func hasUnseenSecrets(t *table.Table) bool {
	return !t.Terms.Live && slices.ContainsFunc(t.Play.HostView().Log[t.HostSeen:], func(entry game.Entry) bool { return entry.Private })
}

func (d *dueLetters) isDue(seat *table.Seat, member *table.Member) bool {
	_, planNews := d.outcome.Plans[seat.Number]
	switch {
	case member.Seen == 0, d.outcome.Nudged == seat.Number, d.hearsOfStart(seat),
		d.fromHost(seat) != nil, d.hearsAfterwards(seat), planNews && d.of(seat).Player(seat.Number).Control == game.Person:
		return true
	case d.routine && d.Play.Waiting().Seat != seat.Number && !member.UpdatesAll:
		return false
	}
	known := d.of(seat)
	if d.outcome.Reasked && known.Asked() != "" && known.Halt == "" && (!d.Terms.Live || known.Asked() != game.ForTurn) {
		return true
	}
	return member.Person != d.outcome.AnsweredElsewhere && slices.ContainsFunc(known.Log[member.Seen:], func(entry game.Entry) bool {
		ended, endsTurn := entry.Fact.(game.TurnEnded)
		asksForPlan := d.Terms.Brisk && endsTurn && ended.Seat == seat.Number && known.Player(seat.Number).Control == game.Person
		return asksForPlan || concerns(entry.Fact, known) || !d.Terms.Live && (concernsByMail(entry.Fact, known) || member.UpdatesAll && isNews(entry))
	})
}

// hearsOfStart spares the other seats a reminder when there is no start to remind them of.
func (d *dueLetters) hearsOfStart(seat *table.Seat) bool {
	news := d.outcome.StartNews
	return news != "" && (news != table.Recalled || !d.OpensAt.IsZero() || d.Play.Waiting().Seat == seat.Number)
}

// isEventful is false only for facts that concern nobody, and of which the host gets no copy.
func isEventful(event game.Event) bool {
	switch event.Fact.(type) {
	case game.TurnBegan, game.TurnEnded, game.Entered, game.Rolled, game.Moved, game.Suggested, game.Summoned,
		game.Polled, game.Passed, game.Said:
		return false
	}
	return true
}

// concerns reports whether a fact cannot wait for the seat's next letter. While
// a bot has the seat, its evidence waits for the digest.
func concerns(fact game.Fact, known game.SeatView) bool {
	me := known.Player(known.Seat)
	switch fact := fact.(type) {
	case game.Shown:
		return fact.To == me.Seat && me.Control == game.Person
	case game.Accused:
		return fact.Seat == me.Seat
	case game.Disqualified:
		return fact.Seat == me.Seat
	case game.TimedOut:
		return fact.Seat == me.Seat
	case game.HandedOver:
		return fact.Seat == me.Seat
	case game.Extended:
		return fact.Seat == me.Seat
	case game.Paused:
		parked := fact.Why != game.ByHost && !me.Out && me.Control != game.Bot
		return known.Halt != "" && (parked || known.Asked() != "")
	case game.Paced:
		return me.Control == game.Person && !me.Out
	case game.Announced, game.Reinstated, game.PauseLeftOpen, game.Finished:
		return true
	}
	return false
}

// concernsByMail reports whether a fact is worth a letter, except in a live game, whose table sees it happen.
func concernsByMail(fact game.Fact, known game.SeatView) bool {
	switch fact := fact.(type) {
	case game.HostEntered:
		return fact.Seat == known.Seat
	case game.CutShort, game.StoodIn:
		return known.Player(known.Seat).Control != game.Bot
	}
	return false
}

// isNews reports whether an entry is worth a line of the thread.
func isNews(entry game.Entry) bool {
	switch fact := entry.Fact.(type) {
	case game.Opened, game.Seated, game.TurnBegan, game.Polled:
		return false
	case game.TurnEnded:
		return fact.Idle
	}
	return !entry.Private
}
