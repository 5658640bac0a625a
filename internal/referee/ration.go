package referee

import (
	"errors"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/notice"
	"casefile/internal/table"
)

// ration is a daily limit on one kind of letter that one address causes. Some
// auto-responders mark nothing, and only this stops a loop with them. Each kind
// has its own count, so that junk or talk cannot use up what a player needs.
type ration struct {
	kind   string
	perDay int
}

// Answers to the sender.
func withoutOrders() ration { return ration{"no-orders", 10} }
func withOrders() ration    { return ration{"orders", 40} }
func forAsides() ration     { return ration{"asides", 40} }
func forRepeats() ration    { return ration{"repeats", 5} }
func invitedAgain() ration  { return ration{"invited-again", 1} }
func turnedAway() ration    { return ration{"turned-away", 3} }

func notes(note notice.Note) ration { return ration{string(note), 1} }

// Letters to anyone.
func news() ration          { return ration{"news", 30} }
func idleTurns() ration     { return ration{"idle-turns", 10} } // mails, whatever their letters
func strangers() ration     { return ration{"knocks", 5} }
func failureAlerts() ration { return ration{"failure", 1} } // for each failing address and game

// urgent has a count for each of a league officer's orders, since one day may
// need them all, while a responder sends the same one each time.
func urgent(steering game.Verb) ration { return ration{"urgent" + string(steering), 100} }

// One mail counts as so many urgent letters. A loop of two soon ends, and a large league's keeper still has several mails.
const leastUrgent, mostUrgent = 5, 25

// errOverRation undoes the transaction of a mail whose letters may not be sent and cannot wait.
var errOverRation = errors.New("its sender has caused too many letters today")

// cause is who has brought a transaction about. It is zero for a deadline, a bounce or a command.
type cause struct {
	sender string
	role   role // nil unless orders were carried out
	// steering is the first order in the mail of a league's keeper or manager.
	steering game.Verb
	// turn marks a seat's mail that is about its turn, and so is never refused.
	turn bool
	// repeat marks the same talk, or the same order that could not be played, as in the mail before.
	repeat bool
	// refusable is false for a stop, and for an order that its sender has been promised will be played.
	refusable bool
	// reread marks mail that is being read again after a restore, and has been counted once.
	reread bool
	// note, if set, leads every letter.
	note notice.Note
}

type allowance int

const (
	plenty allowance = iota
	lastOne
	usedUp
)

// spend uses one of the day's ration, and says how much that leaves.
func (x *transaction) spend(r ration, address string) (allowance, error) {
	return x.spendMany(r, address, 1)
}

// spendMany allows the whole count if anything is left.
func (x *transaction) spendMany(r ration, address string, count int) (allowance, error) {
	used, err := x.tx.UseRation(address, r.kind, x.now.Format(time.DateOnly), count)
	switch {
	case used-count >= r.perDay:
		return usedUp, err
	case used >= r.perDay:
		return lastOne, err
	}
	return plenty, err
}

func (x *transaction) movedOn() bool { return slices.ContainsFunc(x.tables, (*table.Table).MovedOn) }

// asksAfresh reports whether a game waits for a letter to start its clock.
func (x *transaction) asksAfresh() bool {
	return slices.ContainsFunc(x.tables, func(t *table.Table) bool { return t.Outcome().Reasked })
}

// toSend is the notices that become letters. Every letter passes through here.
func (x *transaction) toSend() ([]notice.Notice, error) {
	notices, err := x.unlessPutBack(x.notices())
	if err != nil {
		return nil, err
	}
	for i, n := range notices {
		if x.cause.note != "" {
			notices[i] = n.With(x.cause.note)
		}
	}
	return x.ration(notices)
}

// ration charges a sender for what they cause to be sent, besides their own answer,
// unless they have moved a game on. Past the limit, news keeps for its readers' next letters,
// and a turn's letters until tomorrow. Any other mail is refused whole, so nothing is half done.
func (x *transaction) ration(notices []notice.Notice) ([]notice.Notice, error) {
	if x.cause.sender == "" || x.cause.reread || x.movedOn() {
		return notices, nil
	}
	others := slices.DeleteFunc(slices.Clone(notices), notice.Notice.Answers)
	if x.asksAfresh() || slices.ContainsFunc(others, notice.Notice.IsUrgent) {
		if r, seated := x.cause.role.(seatRole); seated && x.cause.turn && !isConfirming(r) {
			return x.rationTurn(r.t, notices)
		}
		left, err := x.spendMany(urgent(x.cause.steering), x.cause.sender, min(max(len(others), leastUrgent), mostUrgent))
		if err == nil && left == usedUp && x.cause.refusable {
			err = errOverRation
		}
		return notices, err
	}
	if len(others) == 0 {
		return notices, nil
	}
	if !x.cause.repeat || x.allowance == plenty {
		if left, err := x.spendMany(news(), x.cause.sender, len(others)); left != usedUp || err != nil {
			return notices, err
		}
	}
	left, err := x.spend(notes(notice.HeldBack), x.cause.sender)
	return x.answerWith(notice.HeldBack, notices, left != usedUp), err
}

// rationTurn holds a game's letters once it has gone round in circles for long enough. The turn has been played.
func (x *transaction) rationTurn(t *table.Table, notices []notice.Notice) ([]notice.Notice, error) {
	if left, err := x.spend(idleTurns(), x.cause.sender); left != usedUp || err != nil {
		return notices, err
	}
	year, month, day := x.now.Date()
	t.TellLater(time.Date(year, month, day+1, 0, 0, 0, 0, x.now.Location()))
	left, err := x.spend(notes(notice.TurnHeld), x.cause.sender)
	var kept []notice.Notice
	if left != usedUp {
		kept = x.answerWith(notice.TurnHeld, notices, true)
	}
	for _, n := range notices {
		hasMessage := slices.ContainsFunc(notice.All[notice.Messages](n), func(m notice.Messages) bool { return len(m) > 0 })
		if !n.Answers() && (hasMessage || outboxEntry(n).Game != t.ID) { // no later letter would bring these
			kept = append(kept, n)
		}
	}
	return kept, err
}

// answerWith keeps only the sender's answer, with a note. With always, it writes one if there is none.
func (x *transaction) answerWith(note notice.Note, notices []notice.Notice, always bool) []notice.Notice {
	answers := slices.DeleteFunc(slices.Clone(notices), func(n notice.Notice) bool { return !n.Answers() })
	if len(answers) == 0 && always {
		switch r := x.cause.role.(type) {
		case seatRole:
			if _, member := r.t.Member(r.from); member != nil && !member.Stopped {
				answers = append(answers, notice.To(member.Mailbox()).WithSeat(r.t))
			}
		case hostRole:
			answers = append(answers, notice.ToHost(r.t))
		}
	}
	for i, n := range answers {
		answers[i] = n.With(note)
	}
	return answers
}
