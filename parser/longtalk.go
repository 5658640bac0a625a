package parser

import (
	"slices"

	"casefile/internal/order"
)

// withWholeTalk offers all of a mail that opens with talk as its message, as when
// a keeper writes an announcement like a letter. Talk that is sure ends with its line.
func (h hearing) withWholeTalk(r *reader, u Reading) Reading {
	if r.tokens[0].talk == nil || r.nextLine(0) == r.last() || len(u.Orders) > 1 || hasMoreThanTalk(u.Orders) || u.Doubt.Cause == Withdrawn {
		return u
	}
	whole := h.instead(oneLine(h.words.Text), h.Proposed)
	if whole.Certainty != Sure || len(whole.Orders) != 1 || hasMoreThanTalk(whole.Orders) {
		return u
	}
	// An announcement is often about orders, but a player's other lines may be their move.
	if _, legal := h.check(whole.Orders); !legal || whole.Orders[0].Verb != order.Announce && u.mayBeMoreThanTalk() {
		return u
	}
	proposals := []order.List{whole.Orders}
	for _, other := range u.Proposals {
		proposals = h.offer(proposals, other)
	}
	u.Certainty, u.Doubt, u.Proposals, u.Illegal, u.Refusal = Guess, Doubt{Cause: LongTalk}, proposals, nil, nil
	return u
}

func hasMoreThanTalk(orders order.List) bool {
	return slices.ContainsFunc(orders, func(o order.Order) bool { return !isTalk(o.Verb) })
}

func (u Reading) mayBeMoreThanTalk() bool {
	return hasMoreThanTalk(u.Illegal) || slices.ContainsFunc(u.Proposals, hasMoreThanTalk) ||
		slices.ContainsFunc(u.Problems, func(p Problem) bool { return !isTalk(p.Verb) })
}
