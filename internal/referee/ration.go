package referee

import (
	"errors"
	"slices"
	"time"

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
func turnedAway() ration    { return ration{"turned-away", 3} }
func heldBackNotes() ration { return ration{"held-back", 1} }

// Letters to anyone.
func news() ration          { return ration{"news", 30} }
func urgent() ration        { return ration{"urgent", 100} }
func strangers() ration     { return ration{"knocks", 5} }
func failureAlerts() ration { return ration{"failure", 1} } // for each failing address and game

// One mail counts as so many urgent letters. A loop of two soon ends, and a large league's keeper still has several mails.
const leastUrgent, mostUrgent = 5, 25

// errOverRation undoes the transaction of a mail whose letters may not be sent and cannot wait.
var errOverRation = errors.New("its sender has caused too many letters today")

// cause is who has brought a transaction about. It is zero for a deadline, a bounce or a command.
type cause struct {
	sender string
	role   role // nil unless orders were carried out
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
// unless they have moved a game on. Past the limit, news keeps for its readers' next
// letters, and a mail that needs more than that is refused whole. So nothing is half done.
func (x *transaction) ration(notices []notice.Notice) ([]notice.Notice, error) {
	if x.cause.sender == "" || x.cause.reread || x.movedOn() {
		return notices, nil
	}
	others := slices.DeleteFunc(slices.Clone(notices), notice.Notice.Answers)
	if x.asksAfresh() || slices.ContainsFunc(others, notice.Notice.IsUrgent) {
		left, err := x.spendMany(urgent(), x.cause.sender, min(max(len(others), leastUrgent), mostUrgent))
		if err == nil && left == usedUp && x.cause.refusable {
			err = errOverRation
		}
		return notices, err
	}
	if len(others) == 0 {
		return notices, nil
	}
	if left, err := x.spendMany(news(), x.cause.sender, len(others)); left != usedUp || err != nil {
		return notices, err
	}
	return x.sayHeldBack(slices.DeleteFunc(notices, func(n notice.Notice) bool { return !n.Answers() }))
}

// sayHeldBack says in a sender's answer that their news has to wait. The first time,
// it writes to them even if the mail would have had no answer.
func (x *transaction) sayHeldBack(answers []notice.Notice) ([]notice.Notice, error) {
	left, err := x.spend(heldBackNotes(), x.cause.sender)
	if len(answers) == 0 && left != usedUp {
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
		answers[i] = n.With(notice.HeldBack)
	}
	return answers, err
}
