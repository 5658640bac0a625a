package parser

import (
	"slices"

	"casefile/game"
)

// withWholeTalk offers all of a mail that opens with talk as its message, as when
// a keeper writes an announcement like a letter. Talk that is sure ends with its line.
func (h hearing) withWholeTalk(r *reader, u Understanding) Understanding {
	isMore := func(o game.Order) bool { return !isTalk(o.Verb) }
	if r.tokens[0].talk == nil || r.nextLine(0) == r.last() || len(u.Orders) > 1 || slices.ContainsFunc(u.Orders, isMore) || u.Doubt.Cause == Withdrawn ||
		len(u.Orders) > 0 && len(u.Proposals) > 0 && slices.ContainsFunc(u.Proposals[0], isMore) {
		return u
	}
	whole := h.Understand(Words{Text: oneLine(h.words.Text)}, h.Situation)
	if whole.Certainty != Sure || len(whole.Orders) != 1 || isMore(whole.Orders[0]) {
		return u
	}
	if _, legal := h.check(whole.Orders); !legal {
		return u
	}
	proposals := [][]game.Order{whole.Orders}
	for _, other := range u.Proposals {
		proposals = h.offer(proposals, other)
	}
	u.Certainty, u.Doubt, u.Proposals, u.Illegal, u.Refusal = Guess, Doubt{Cause: LongTalk}, proposals, nil, nil
	return u
}
