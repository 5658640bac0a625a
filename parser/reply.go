package parser

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"casefile/game"
	"casefile/internal/order"
)

// asReply gives a mail the meaning that it has as the answer to its letter's own question.
func (h hearing) asReply(u Reading) Reading {
	if talk, named := h.asOfferTaken(u); named {
		return talk
	}
	if words := strings.Fields(h.words.Text); h.Draft && !u.Best().Has(order.InvitePeople) && len(words) > 0 && strings.Contains(words[0], "@") {
		if list := h.instead(string(order.InvitePeople)+" "+h.words.Text, false); list.Certainty == Sure {
			return list
		}
	}
	if h.Final && u.Certainty == Guess && u.Best().Is(order.Yes) && h.isYesAboveFooter() {
		return Reading{Certainty: Sure, Orders: u.Best(), SetAside: u.SetAside}
	}
	if h.League != nil && h.League.Resting && h.serves(order.Manager) && !h.Proposed && u.Best().Is(order.Yes) { // to "does each team stay?"
		return Reading{Certainty: Guess, Doubt: Doubt{Cause: Reworded}, Proposals: []order.List{{{Verb: order.Keep, Text: "everyone"}}}}
	}
	if lenient := h; h.Final && u.Certainty != Sure {
		lenient.Final = false
		u.FaintYes = lenient.understand().Orders.Is(order.Yes)
	}
	if h.Proposed && h.isInvited() && u.Best().Has(order.Yes, order.No) {
		uninvited := h
		uninvited.Parser, uninvited.Legal = h.For(order.Somebody), nil
		u.AnswersInvitation = !uninvited.understand().Orders.Has(order.Yes, order.No)
	}
	return u
}

// instead reads other words from the same sender, whatever may be played.
func (h hearing) instead(text string, proposed bool) Reading {
	h.words, h.Proposed, h.Legal = Words{Text: text}, proposed, nil
	return h.understand()
}

// isAnsweredAmidChat reports whether a yes or a no with only harmless chat beside it settles the question.
func (h hearing) isAnsweredAmidChat(u Reading) bool {
	return (h.Proposed || h.isInvited()) && len(u.Proposals) == 1 && slices.Equal(u.Proposals[0], u.Orders) &&
		(u.Orders.Is(order.No) || u.Orders.Is(order.Yes) && !h.Final) && u.Orders[0].Text == ""
}

// isYesAboveFooter reports whether a yes has only harmless lines below it, which also ended the
// mail that gave the orders. They would otherwise keep their owner from ever confirming.
func (h hearing) isYesAboveFooter() bool {
	now, before := strings.Split(h.words.Text, "\n"), strings.Split(h.Earlier, "\n")
	for len(now) > 1 && len(before) > 1 && now[len(now)-1] == before[len(before)-1] {
		now, before = now[:len(now)-1], before[:len(before)-1]
	}
	above, lenient := h, h
	above.words.Text, lenient.Final = strings.Join(now, "\n"), false
	bare, whole := above.understand(), lenient.understand()
	return bare.Certainty == Sure && bare.Orders.Is(order.Yes) && whole.Certainty == Sure
}

var audienceWords = regexp.MustCompile(`(?i)\b(?:(?:send|pass|give|tell) (?:it |that |this )?(?:on )?)?(?:(?:only |just )?(?:to|for) )?` +
	`(?:the |my |our )?(?:(?:seat|team) ([1-9])|(table|everyone|everybody|all the players|all players)|(team)|(host|keeper|starter))\b(?: only\b)?`)

// asOfferTaken reads a mail that names one audience as talk with the offered words. It
// must be a yes with "yes" in the audience's place, so a greeting, a name or a doubt counts as usual.
func (h hearing) asOfferTaken(u Reading) (talk Reading, named bool) {
	if h.Offered == "" || u.Certainty == Sure && !u.Orders.Is(order.Yes) && !slices.ContainsFunc(u.Orders, isCourtesy) {
		return u, false
	}
	found := audienceWords.FindAllStringSubmatch(h.words.Text, 2)
	if len(found) != 1 {
		return u, false
	}
	h.Final = false
	rest := audienceWords.ReplaceAllString(h.words.Text, "yes")
	if yes := h.instead(rest, true); yes.Certainty != Sure || !yes.Orders.Is(order.Yes) {
		return u, false
	}
	o := order.Order{Verb: order.ToHost, Text: h.Offered}
	switch match := found[0]; {
	case match[1] != "":
		seat, _ := strconv.Atoi(match[1]) // one digit
		o.Verb, o.Seat = order.Tell, game.Seat(seat)
	case match[2] != "":
		o.Verb = order.Say
	case match[3] != "":
		o.Verb = order.Team
	}
	// The words are judged as though they had been typed after the verb, so that a secret in them is asked about.
	typed := h.instead(o.String(), false)
	talk = Reading{Certainty: Guess, Orders: order.List{o}, Proposals: []order.List{{o}}, TakesOffer: true}
	switch {
	case typed.Doubt.Cause == SecretInTalk:
		talk.Doubt = typed.Doubt
	case typed.Certainty == Sure || o.Verb != order.Say || !h.serves(order.Player):
		talk.Certainty, talk.Proposals = Sure, nil
	}
	return talk, true
}

// isCourtesy spots "host please", which the strict reader takes for the message "please".
func isCourtesy(o order.Order) bool {
	return o.Is(order.Talks) && slices.Contains([]string{"please", "only", "thanks"}, strings.ToLower(strings.Trim(o.Text, " ,.!")))
}

// namingTeams gives a keeper's "yes TEAM" and "no TEAM" verbs of their own, so that neither is taken for the keeper's own answer.
func namingTeams(orders order.List) order.List {
	orders = slices.Clone(orders)
	for i, o := range orders {
		if o.Verb == order.Yes && o.Text != "" {
			orders[i].Verb = order.YesFor
		} else if o.Verb == order.No && o.Text != "" {
			orders[i].Verb = order.NoFor
		}
	}
	return orders
}
