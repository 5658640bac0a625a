package parser

import (
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser/language"
)

// question is what a mail's questions about the game ask to be told. One about a single name
// is about that name, unless it supposes something. Any other that has a topic is about the rules.
func (r *reader) question() (asks order.List) {
	for i, s := range r.sentences[:len(r.sentences)-1] {
		if !r.isQuestion(i) {
			continue
		}
		within := func(values []value) []value {
			return slices.DeleteFunc(values, func(v value) bool { return v.from < s.from || v.from >= s.to || v.quality == guessed })
		}
		cards := slices.DeleteFunc(within(r.mentions()), func(v value) bool { return len(r.named(language.Card, v.from)) == 0 })
		var people, topics []value
		for at := s.from; at < s.to; at++ {
			if piece := r.tokens[at].piece; piece == nil || piece.Section != nil && !piece.takesRestOfLine() {
				people, topics = append(people, r.knownNames(language.Seat, at)...), append(topics, r.values(language.Topic, at, false)...)
			}
		}
		people = slices.DeleteFunc(within(people), func(v value) bool { _, isNumber := r.number(v.from); return isNumber })
		aboutOne := len(cards)+len(people) == 1 && !r.has(s.from, s.to, language.Conditions) || topics == nil
		var o order.Order
		switch {
		case aboutOne && len(cards) > 0 && r.mayGive(order.About):
			o = order.Order{Verb: order.About, Card: game.Card(cards[0].text)}
		case aboutOne && len(people) > 0 && r.mayGive(order.About):
			o = order.Order{Verb: order.About, Text: r.knownNames(language.Person, people[0].from)[0].text}
		case topics != nil && r.mayGive(order.Rules) && !slices.ContainsFunc(r.candidates(), func(c candidate) bool { return c.orders.Any(order.Tells) }):
			o = order.Order{Verb: order.Rules, Text: topics[0].text}
		}
		if o.Verb != "" && !slices.Contains(asks, o) && len(asks) < MaxProposals {
			asks = append(asks, o)
		}
	}
	return asks
}

// asksToKnow reports whether a token follows the start of a question that does not ask for something to be done.
func (r *reader) asksToKnow(i int) bool {
	s := r.sentenceOfToken(i)
	return r.isQuestion(r.tokens[i].sentence) && r.has(s.from, min(s.from+3, s.to, i+2), language.QuestionWords) && !r.has(s.from, s.to, language.Permissions, language.Requests)
}
