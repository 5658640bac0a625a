package parser

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
)

var (
	holdings  = phrases("holdings")
	waverings = phrases("waverings")
	sighs     = phrases("sighs")
	whispers  = phrases("whispers")
	secrecy   = phrases("secrecy")
	notTalk   = phrases("not talk")
	skips     = wordSet("words for a turn")
)

// safeguard finds why orders that were read without doubt must still wait for a yes, and what to offer.
func (h hearing) safeguard(r *reader, sentences []sentence, orders order.List) (Doubt, []candidate) {
	for _, s := range sentences {
		for _, c := range s.clauses {
			var doubt Doubt
			switch {
			case c.is(order.Accuse):
				doubt = h.doubtAccusation(r, c, orders)
			case c.kind == anOrder && isTalk(c.order.Verb):
				doubt = h.doubtTalk(r, c)
			case c.kind == anOrder && c.order.Is(order.Final) && c.order.Text == "" && (r.laughs() || sighs.within(r, s.from, s.to)):
				doubt = Doubt{LeftOver, excerpt(r.typed(s.from, s.to))}
			}
			if doubt != (Doubt{}) {
				return doubt, h.withAlternatives(orders)
			}
		}
	}
	if bySea, to := h.byBoat(orders); to != "" {
		return Doubt{WastedTurn, string(to)}, []candidate{{orders: bySea}, {orders: order.List{{Verb: order.Toward, Place: to}}}}
	}
	if doubt, both := h.teamOrPerson(orders); doubt != (Doubt{}) {
		return doubt, both
	}
	if meant := h.forThisQuestion(r, orders); meant != nil {
		return Doubt{Cause: Reworded}, meant
	}
	return Doubt{}, nil
}

// doubtAccusation applies R4.
func (h hearing) doubtAccusation(r *reader, c clause, orders order.List) Doubt {
	short := r.word(c.from) == string(order.Accuse)
	for i := c.from + 1; i < c.to; i++ {
		if m := r.nameAt(i); m.length > 0 {
			i += m.length - 1
			continue
		}
		if m := r.nameOrTypoAt(i); c.unsure && m.corrected && fillers.length(r, i) == 0 && i > c.body {
			return Doubt{MendedName, excerpt(r.typed(i, i+m.length))}
		}
		short = false
	}
	room := c.order.Cards[game.Room]
	wavers := waverings.within(r, c.from, min(c.to+1, r.last())) || r.opensQuote(c.from) || strings.Contains(r.tokens[c.to].trailing(), "..")
	switch {
	case c.unsure, !short && wavers, r.laughs(), r.plan.isWordy() && r.plan.covers(c.from):
		return Doubt{Cause: LooseAccusation}
	case !short && h.visits(orders, game.Place(room)):
		return Doubt{MaybeSuggestion, string(room)}
	}
	return Doubt{}
}

// visits reports whether the piece is in a room, or moves to it in this mail.
func (h hearing) visits(orders order.List, room game.Place) bool {
	return h.position() == room || slices.ContainsFunc(orders, func(o order.Order) bool {
		return o.Place == room ||
			o.Verb == order.Passage && h.View != nil && h.View.Check(game.Order{Verb: order.Passage, Place: room}) == nil
	})
}

// doubtTalk applies R5, and spots talk whose words are not all meant to be passed on.
func (h hearing) doubtTalk(r *reader, c clause) Doubt {
	typed := r.text[r.tokens[c.body].from:]
	if strings.HasPrefix(strings.ToLower(typed), string(c.order.Verb)+":") {
		return Doubt{}
	}
	talk := h.asTalk(c.order.Text)
	if card := h.secretIn(talk); card != "" && (c.is(order.Say) || c.is(order.ToHost) && (h.View == nil || h.View.Rules.HostPlays)) {
		return Doubt{SecretInTalk, string(card)}
	}
	shortForm := r.gap(c.body) > space && strings.HasPrefix(typed, "say ")
	private := !c.subject && (secrecy.length(talk, 0) > 0 || !shortForm && (secrecy.within(talk, 0, talk.last()) || notTalk.length(talk, 0) > 0))
	toOne := talk.word(0) == "to" && strings.Contains(c.order.Text, ":") // "to Tom: …"
	hints := holdings.within(talk, 0, talk.last()) && !talk.tone(0, talk.last()).any(namesThing|namesSuspect)
	switch {
	case c.is(order.ToHost, order.Tell):
	case h.message(c.order.Text) != c.order.Text:
		return Doubt{Cause: Reworded}
	case c.is(order.Say) && (private || toOne || hints || whispers.within(talk, 0, talk.last())):
		return Doubt{PrivateTalk, excerpt(c.order.Text)}
	}
	return Doubt{}
}

// secretIn finds a secret card in talk, even misspelt or with an "s" on it.
func (h hearing) secretIn(talk *reader) game.Card {
	talk.mendGaps()
	for i := range talk.last() {
		names := slices.Concat(talk.nameAt(i).names, talk.nameOrTypoAt(i).names)
		if s := talk.names.spellings[strings.TrimSuffix(talk.word(i), "s")]; s != nil {
			names = append(names, s.names...)
		}
		for _, n := range names {
			if n.class <= room && h.isSecret(game.Card(n.full)) {
				return game.Card(n.full)
			}
		}
	}
	return ""
}

// withAlternatives offers, beside some orders, the suggestion that their accusation
// may be, or the team as the place for their talk.
func (h hearing) withAlternatives(orders order.List) []candidate {
	if bySea, to := h.byBoat(orders); to != "" {
		orders = bySea
	}
	all := []candidate{{orders: orders}}
	if at := find(orders, order.Accuse); at >= 0 && find(orders, order.Suggest) < 0 {
		cards := orders[at].Cards
		suggestion := order.Order{Verb: order.Suggest, Cards: cards}
		here := slices.Concat(orders[:at], order.List{suggestion}, orders[at+1:])
		all = append(all, candidate{orders: here})
		if find(orders, travelVerbs...) < 0 {
			there := slices.Insert(slices.Clone(here), at, order.Order{Verb: order.Move, Place: game.Place(cards[game.Room])})
			all = append(all, candidate{orders: there, fallback: true})
		}
	} else if at := slices.IndexFunc(orders, func(o order.Order) bool { return isTalk(o.Verb) && !isPersonal(o.Verb) && h.message(o.Text) != o.Text }); at >= 0 {
		trimmed := slices.Clone(orders)
		trimmed[at].Text = h.message(orders[at].Text)
		return append([]candidate{{orders: trimmed}}, all...)
	} else if at := find(orders, order.Say); at >= 0 {
		return h.readingsOfTalk(orders, at)
	}
	return all
}

// readingsOfTalk offers talk to the table or to the team, and "say it was Plum with the Rope" as a suggestion.
func (h hearing) readingsOfTalk(orders order.List, at int) []candidate {
	with := func(o order.Order) order.List { return slices.Concat(orders[:at], order.List{o}, orders[at+1:]) }
	text := orders[at].Text
	talk := h.asTalk(text)
	all := []candidate{
		{orders: orders, behind: 1 + bonus(secrecy.within(talk, 0, talk.last()), 1)},
		{orders: with(order.Order{Verb: order.Team, Text: text}), behind: 1},
	}
	if read := h.strictly(string(order.Suggest) + " " + text).Orders; len(read) == 1 && read[0].Verb == order.Suggest {
		all = append(all, candidate{orders: with(read[0]), behind: bonus(find(orders, travelVerbs...) < 0, tie)})
	}
	return all
}

// byBoat turns a walk that no roll could finish into the boat that goes there (R8).
func (h hearing) byBoat(orders order.List) (bySea order.List, to game.Place) {
	at := find(orders, order.Move)
	if at < 0 || at >= h.laterFrom(orders) || h.View == nil || !h.traits.Boulevard {
		return nil, ""
	}
	to = orders[at].Place
	boat := false
	for _, option := range h.View.Options() {
		switch {
		case option.To != to:
		case option.Way == game.ByBoat:
			boat = true
		case option.Reach == game.InReach || option.Reach == game.WithLuck:
			return nil, ""
		}
	}
	if !boat {
		return nil, ""
	}
	bySea = slices.Clone(orders)
	bySea[at].Verb = order.Sail
	return slices.DeleteFunc(bySea, func(o order.Order) bool { return o.Verb == order.Roll }), to
}

// forThisQuestion finds what a lone word means to the question that was asked:
// "no" in a poll is a pass, and to "pass this turn" is to end it.
func (h hearing) forThisQuestion(r *reader, orders order.List) []candidate {
	if len(orders) != 1 {
		return nil
	}
	polled := h.asked() == game.ForRefutation && !h.Proposed
	switch verb := orders[0].Verb; {
	case verb == order.Yes && orders[0].Text == "" && !h.Proposed && h.serves(order.Manager) && h.league().Resting: // it would undo any drop
		return []candidate{{orders: order.List{{Verb: order.Keep, Text: everyone}}}}
	case polled && verb == order.No:
		return []candidate{{orders: order.List{{Verb: order.Pass}}}}
	case polled && verb == order.Yes && h.View != nil:
		return h.everyShow(nil)
	case h.asked() != game.ForRefutation && verb == order.Show && r.word(r.last()-1) == "first":
		return []candidate{{orders: order.List{{Verb: order.ShowFirst, Text: string(orders[0].Card)}}}}
	case h.asked() == game.ForTurn && verb == order.Pass && slices.ContainsFunc(r.tokens, func(t token) bool { return skips.has(t.word) }):
		return []candidate{{orders: order.List{{Verb: order.End}}}}
	}
	return nil
}
