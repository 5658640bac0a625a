package ration

import (
	"errors"
	"slices"

	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/table"
)

// One mail counts as so many urgent letters. A loop of two soon ends, and a large league's keeper still has several mails.
const leastUrgent, mostUrgent = 5, 25

// ErrOver undoes the transaction of a mail whose letters may not be sent and cannot wait.
var ErrOver = errors.New("its sender has caused too many letters today")

// Cause is the mail that has brought some work about. It is zero for a deadline, a bounce or a command.
type Cause struct {
	Sender string
	// Answer is the policy for the sender's own letter.
	Answer Policy
	// Steering is the first order of a league's officer. Each has its own count, since one
	// day may need them all, while a responder sends the same one each time.
	Steering order.Verb
	// Turn is the game whose turn or poll the mail is about. Such a mail is never refused, and nor is an Exempt one.
	Turn   *table.Table
	Exempt bool
	// Current, if set, gives the sender's letter as things stand, to carry a note.
	Current func() notice.Notice
}

// Letters charges a sender for what their mail causes to be sent, unless it has moved a game on, and returns
// what may go. Past the limit, news keeps for its readers' next letters, and a turn's letters until tomorrow.
// Any other mail is refused whole, so that nothing is half done. due lists the letters, with or without the sender's answer.
func (l Ledger) Letters(c Cause, tables []*table.Table, due func(withoutAnswer bool) []notice.Notice) ([]notice.Notice, error) {
	notices := due(false)
	if c.Sender == "" || c.Answer != TurnedAway && slices.ContainsFunc(tables, (*table.Table).MovedOn) {
		return notices, nil
	}
	// A question that waits for its letter to start a clock may be in the answer, so that is rationed with the rest.
	reasked, answers := slices.ContainsFunc(tables, func(t *table.Table) bool { return t.Outcome().Reasked }), 2
	if c.Answer != "" && !reasked {
		var err error
		if answers, err = l.Charge(c.Answer, c.Sender, 1); err != nil {
			return nil, err
		} else if answers == 0 {
			notices = due(true)
		} else if answers == 1 && c.Answer != TurnedAway { // that refusal has its own warning
			notices = toAnswers(notices, notice.LastAnswer{})
		}
	}
	others := slices.DeleteFunc(slices.Clone(notices), notice.Notice.Answers)
	switch urgent := reasked || slices.ContainsFunc(others, notice.Notice.IsUrgent); {
	case urgent && c.Turn != nil:
		return l.turn(c, notices)
	case urgent:
		left, err := l.Charge(Urgent, c.Sender+" "+string(c.Steering), min(max(len(others), leastUrgent), mostUrgent))
		if err == nil && left == 0 && !c.Exempt {
			err = ErrOver
		}
		return notices, err
	case len(others) == 0:
		return notices, nil
	case c.Answer != Repeats || answers > 1:
		if left, err := l.Charge(News, c.Sender, len(others)); left > 0 || err != nil {
			return notices, err
		}
	}
	answer, _, err := l.noting(notice.HeldBack, c, notices)
	return answer, err
}

// turn holds a game's letters once it has gone round in circles for long enough. The turn has been played.
func (l Ledger) turn(c Cause, notices []notice.Notice) ([]notice.Notice, error) {
	if allowed, err := l.Allows(IdleTurns, c.Sender); allowed || err != nil {
		return notices, err
	}
	c.Turn.TellAt = l.Midnight()
	kept, first, err := l.noting(notice.TurnHeld, c, notices)
	if !first {
		kept = nil
	}
	for _, n := range notices {
		hasMessage := slices.ContainsFunc(notice.All[notice.Messages](n), func(m notice.Messages) bool { return len(m) > 0 })
		if !n.Answers() && (hasMessage || n.Game() != c.Turn.ID) { // no later letter would bring these
			kept = append(kept, n)
		}
	}
	return kept, err
}

// noting keeps only the sender's answer, with a note. The first time in a day, it writes one if there is none.
func (l Ledger) noting(note notice.Note, c Cause, notices []notice.Notice) (answers []notice.Notice, first bool, err error) {
	first, err = l.Allows(Notes, c.Sender+" "+string(note))
	answers = slices.DeleteFunc(slices.Clone(notices), func(n notice.Notice) bool { return !n.Answers() })
	if len(answers) == 0 && first && c.Current != nil {
		return []notice.Notice{c.Current().With(note)}, first, err
	}
	return toAnswers(answers, note), first, err
}

func toAnswers(notices []notice.Notice, remark notice.Remark) []notice.Notice {
	for i, n := range notices {
		if n.Answers() {
			notices[i] = n.With(remark)
		}
	}
	return notices
}
