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
	if withoutAnswer {
		t.hostAnswer = nil
	}
	teams := t.teams()
	notices := t.hostNotice(teams)
	for _, seat := range t.Seats {
		view := t.Play.View(seat.Number)
		for _, member := range seat.Members {
			answer, answered := t.answers[member.Address]
			notice := letter.Notice{To: addressOf(member), Token: seat.Token, Answer: answer,
				Case: &letter.Case{ID: t.ID, View: view, Seen: member.Seen, Teams: teams, UpdatesAll: member.UpdatesAll}}
			if t.knock != nil && t.knock.Seat == seat.Number {
				notice.Knock, notice.Token = t.knock.Address, t.knock.Token
			} else if answer.Direct && withoutAnswer || !answered && !t.isDue(view, member) {
				continue
			}
			member.Seen = len(view.Log)
			notices = append(notices, notice)
		}
	}
	return notices
}

func (t *Table) isDue(view *game.View, member *store.Member) bool {
	if member.Seen == 0 || t.reasked && view.Asked() != "" {
		return true
	}
	return slices.ContainsFunc(view.Log[member.Seen:], func(entry game.Entry) bool {
		return concerns(entry.Fact, view.Seat) || member.UpdatesAll && isNews(entry)
	})
}

// concerns reports whether a fact cannot wait for the seat's next letter.
func concerns(fact game.Fact, seat game.Seat) bool {
	switch fact := fact.(type) {
	case game.Shown:
		return fact.To == seat
	case game.Accused:
		return fact.Seat == seat
	case game.Disqualified:
		return fact.Seat == seat
	case game.Finished:
		return true
	}
	return false
}

func isNews(entry game.Entry) bool {
	switch fact := entry.Fact.(type) {
	case game.TurnBegan, game.Polled:
		return false
	case game.TurnEnded:
		return fact.Idle
	}
	return !entry.Private
}

func (t *Table) hostNotice(teams []letter.Team) []letter.Notice {
	view := t.Play.HostView()
	ended := view.Over && !t.wasOver
	if ended && view.Rules.HostPlays {
		t.HostSeen = 0 // everything held back comes now
	}
	private := slices.ContainsFunc(view.Log[t.HostSeen:], func(entry game.Entry) bool { return entry.Private })
	if t.HostSeen > 0 && !private && !ended && t.hostAnswer == nil && t.failures == nil {
		return nil
	}
	notice := letter.Notice{To: mailer.Address{Email: t.Host}, Token: t.HostToken, Failures: t.failures,
		Case: &letter.Case{ID: t.ID, View: view, Seen: t.HostSeen, Teams: teams}}
	if t.hostAnswer != nil {
		notice.Answer = *t.hostAnswer
	}
	t.HostSeen = len(view.Log)
	return []letter.Notice{notice}
}

func (t *Table) teams() []letter.Team {
	teams := make([]letter.Team, len(t.Seats))
	for i, seat := range t.Seats {
		teams[i].Seat = seat.Number
		for _, member := range seat.Members {
			teams[i].Members = append(teams[i].Members, nameOf(member))
		}
	}
	return teams
}
