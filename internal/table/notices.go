package table

import (
	"slices"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/mailer"
)

// Notices returns one notice for each person who is due a letter (C13, C16),
// and marks what they carry as seen. Call it once, before saving the game.
// With withoutAnswer, the sender of the mail in hand gets none.
func (t *Table) Notices(withoutAnswer bool) []letter.Notice {
	if withoutAnswer && t.hostAnswer != nil && t.hostAnswer.Direct {
		t.hostAnswer = nil
	}
	t.answerPlayingHostOnce()
	notices := t.hostNotice()
	for _, seat := range t.Seats {
		if t.isUntouched(seat) {
			continue
		}
		view := t.Play.View(seat.Number)
		for _, member := range seat.Members {
			answer, answered := t.answers[member.Address]
			knocked := t.knock != nil && t.knock.Seat == seat.Number
			switch {
			case answer.Direct && withoutAnswer, member.Stopped && !answer.Direct:
				continue
			case !answered && !knocked && !t.isDue(view, member):
				continue
			}
			notice := letter.Notice{To: addressOf(member), Token: seat.Token, Answer: answer,
				Case: t.caseFor(view, seat, member), Farewell: member.Stopped}
			if knocked {
				notice.Knock, notice.Token = t.knock.Address, t.knock.Token
			}
			// A reminder may be dropped unsent, so its news must come again.
			if notice.Case.Reminder = t.reminding && view.Asked() != ""; !notice.Case.Reminder {
				member.Seen = len(view.Log)
			}
			notices = append(notices, notice)
		}
	}
	return notices
}

// isUntouched saves building the view of a seat that can be due no letter: it
// is not asked or answered, and all that has just happened is routine.
func (t *Table) isUntouched(seat *store.Seat) bool {
	return t.knock == nil && t.asked.Seat != seat.Number && t.onlyRoutine() &&
		!slices.ContainsFunc(seat.Members, func(m *store.Member) bool {
			_, answered := t.answers[m.Address]
			return answered || m.Seen == 0 || m.UpdatesAll
		})
}

// onlyRoutine reports whether this transaction has done no more than move pieces and turns on.
func (t *Table) onlyRoutine() bool {
	return !slices.ContainsFunc(t.Play.Events()[t.loaded:], func(event game.Event) bool {
		switch event.Fact.(type) {
		case game.TurnBegan, game.TurnEnded, game.Entered, game.Rolled, game.Moved, game.Suggested, game.Summoned,
			game.Polled, game.Passed, game.Said:
			return false
		}
		return true
	})
}

// answerPlayingHostOnce moves the answer to a host's action into their seat's
// letter, if the action brings them one anyway.
func (t *Table) answerPlayingHostOnce() {
	seat, member := t.Member(t.Host)
	if seat != nil && !member.Stopped && t.hostAnswer != nil && t.hostAnswer.Played != nil && t.HostSeen > 0 &&
		!t.Ended() && t.isDue(t.Play.View(seat.Number), member) {
		t.answers[t.Host], t.hostAnswer = *t.hostAnswer, nil
	}
}

// Digest returns a member's part of tonight's digest, or nil if nothing is new
// and nothing awaited, and marks it as seen.
func (t *Table) Digest(address string) *letter.Case {
	seat, member := t.Member(address)
	view := t.Play.View(seat.Number)
	c := t.caseFor(view, seat, member)
	if member.Stopped || c.Asks() == "" && !slices.ContainsFunc(view.Log[member.Seen:], IsNews) {
		return nil
	}
	member.Seen = len(view.Log)
	return c
}

// Case is the game as a view shows it, to someone who has seen so many entries.
func (t *Table) Case(view *game.View, seen int) *letter.Case {
	c := &letter.Case{ID: t.ID, League: t.League, Link: t.Terms.Link, View: view, Seen: seen,
		Notebook: t.Terms.Notebook, TurnTime: t.Terms.TurnTime, Grace: t.Terms.Grace}
	for _, seat := range t.Seats {
		team := letter.Team{Seat: seat.Number, Name: seat.Team}
		for _, member := range seat.Members {
			team.Members = append(team.Members, nameOf(member))
		}
		c.Teams = append(c.Teams, team)
	}
	return c
}

func (t *Table) caseFor(view *game.View, seat *store.Seat, member *store.Member) *letter.Case {
	c := t.Case(view, member.Seen)
	c.UpdatesAll, c.AwayUntil = member.UpdatesAll, seat.AwayUntil
	// Only the awaited seat learns the deadline: a private question restarts it.
	if c.Asks() != "" {
		c.Due, c.Late, c.Clock = t.due(), t.Clock.Reminded, t.Clock.Serial
	}
	return c
}

func (t *Table) isDue(view *game.View, member *store.Member) bool {
	if member.Seen == 0 || t.reasked && view.Asked() != "" && view.Halt == "" {
		return true
	}
	return member.Address != t.answeredElsewhere && slices.ContainsFunc(view.Log[member.Seen:], func(entry game.Entry) bool {
		return concerns(entry.Fact, view) || member.UpdatesAll && IsNews(entry)
	})
}

// concerns reports whether a fact cannot wait for the seat's next letter. While
// a bot has the seat, its evidence waits for the digest.
func concerns(fact game.Fact, view *game.View) bool {
	me := view.Player(view.Seat)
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
		return view.Halt != "" && (parked || view.Asked() != "")
	case game.Announced, game.Finished:
		return true
	}
	return false
}

// IsNews reports whether an entry is worth a line of the thread.
func IsNews(entry game.Entry) bool {
	switch fact := entry.Fact.(type) {
	case game.Opened, game.Seated, game.TurnBegan, game.Polled:
		return false
	case game.TurnEnded:
		return fact.Idle
	}
	return !entry.Private
}

func (t *Table) hostNotice() []letter.Notice {
	if t.HostSeen > 0 && t.hostAnswer == nil && t.failures == nil && t.onlyRoutine() {
		return nil
	}
	view := t.Play.HostView()
	if t.Ended() && view.Rules.HostPlays {
		t.HostSeen = 0 // everything held back comes now
	}
	private := slices.ContainsFunc(view.Log[t.HostSeen:], func(entry game.Entry) bool { return entry.Private })
	if t.HostSeen > 0 && !private && !t.Ended() && t.hostAnswer == nil && t.failures == nil {
		return nil
	}
	notice := letter.Notice{To: mailer.Address{Email: t.Host}, Token: t.HostToken, Failures: t.failures,
		Case: t.Case(view, t.HostSeen)}
	if t.hostAnswer != nil {
		notice.Answer = *t.hostAnswer
	}
	t.HostSeen = len(view.Log)
	return []letter.Notice{notice}
}
