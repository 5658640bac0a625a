package parser

import (
	"cmp"
	"slices"
	"strings"

	"casefile/internal/order"
	"casefile/internal/reason"
)

// readEntry reads a host's mail that opens with "for SEAT". The rest is read as that seat's own
// mail would be, but against the public view, so that no reading can turn on a secret.
func (p *Parser) readEntry(words Words, s Situation) (u Reading, isEntry bool) {
	if !p.roles.Has(order.Host) {
		return u, false
	}
	r := p.reader(words.Text, Situation{Names: s.Names, Seats: s.Seats, seeksEntry: true})
	pieces := r.orderPieces()
	if len(pieces) == 0 || pieces[0].verb() != order.For || r.leftOver(0, pieces[0].from) > 0 {
		return u, false
	}
	pieces = slices.DeleteFunc(pieces, func(m match) bool { return m.verb() != order.For })
	opening := r.ordersOf(pieces)
	words.Text = r.text
	for _, m := range slices.Backward(pieces) {
		words.Text = words.Text[:r.tokens[m.from].from] + strings.TrimLeft(words.Text[r.tokens[m.to-1].to:], " \t\n:;,.-–—")
	}
	entered := func(orders order.List) order.List {
		if orders == nil {
			return nil
		}
		return slices.Concat(opening, orders)
	}
	seated := Situation{Names: s.Names, Familiar: s.Familiar}
	if s.Judge != nil {
		seated.Judge = func(orders order.List) error { return s.Judge(entered(orders)) }
	}
	if s.Public.Untyped() != nil {
		if seat := cmp.Or(opening[0].Seat, s.Public.SeatOf(opening[0].Card)); seat == s.Public.Waiting.Seat {
			seated.View = s.Public.As(seat).Untyped()
		}
	}
	u = p.For(order.Player).Read(words, seated)
	if strings.TrimSpace(words.Text) == "" && s.Offered == "" || u.Best().Except(order.OfTurn|order.Tells) != nil { // or a "stop" or a "yes" would pass for the host's own
		return Reading{Certainty: None, Illegal: opening, Why: reason.Reason{Kind: reason.OnlyTurnOrders}}, true
	}
	u.Orders, u.Illegal = entered(u.Orders), entered(u.Illegal)
	for i, orders := range u.Proposals {
		u.Proposals[i] = entered(orders)
	}
	return u, !u.IsChat()
}
