package parser

import (
	"slices"
	"strings"

	"casefile/game"
)

// irrevocable are the orders that are never played by a hold running out (R4).
var irrevocable = []game.Verb{game.Accuse, game.Resign, game.Stop, game.Say, game.Team, game.Announce,
	game.Abort, game.Replace, game.Disqualify, game.ToHost, game.Tell, game.Cancel, game.Remove,
	game.NewAddress, game.Watcher, game.InvitePeople, game.Add, game.Subscribe} // these last write to somebody new

// mayBeHeld reports whether there is one reading, which can be taken back. A yes to an accusation cannot.
// Only the caller knows what a yes to a proposal would play.
func (h hearing) mayBeHeld(u Understanding) bool {
	return len(u.Proposals) == 1 && u.Illegal == nil && find(u.Proposals[0], irrevocable...) < 0 &&
		(h.serves(Host) || find(u.Proposals[0], game.Rematch) < 0) &&
		(h.asked() != game.ForConfirmation || find(u.Proposals[0], game.Yes) < 0)
}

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
func (h hearing) safeguard(r *reader, sentences []sentence, orders []game.Order) (Doubt, []candidate) {
	for _, s := range sentences {
		for _, c := range s.clauses {
			var doubt Doubt
			switch {
			case c.is(game.Accuse):
				doubt = h.doubtAccusation(r, c, orders)
			case c.kind == order && isTalk(c.order.Verb):
				doubt = h.doubtTalk(r, c)
			case c.is(irrevocable...) && c.order.Text == "" && (r.laughs() || sighs.within(r, s.from, s.to)):
				doubt = Doubt{LeftOver, excerpt(r.typed(s.from, s.to))}
			}
			if doubt != (Doubt{}) {
				return doubt, h.withAlternatives(orders)
			}
		}
	}
	if bySea, to := h.byBoat(orders); to != "" {
		return Doubt{WastedTurn, string(to)}, []candidate{{orders: bySea}, {orders: []game.Order{{Verb: game.Toward, Place: to}}}}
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
func (h hearing) doubtAccusation(r *reader, c clause, orders []game.Order) Doubt {
	short := r.word(c.from) == string(game.Accuse)
	for i := c.from + 1; i < c.to; i++ {
		if m := r.nameAt(i); m.length > 0 {
			i += m.length - 1
			continue
		}
		if m := r.nameOrTypoAt(i); c.order.Unsure && m.corrected && fillers.length(r, i) == 0 && i > c.body {
			return Doubt{MendedName, excerpt(r.typed(i, i+m.length))}
		}
		short = false
	}
	room := c.order.Cards[game.Room]
	wavers := waverings.within(r, c.from, min(c.to+1, r.last())) || r.opensQuote(c.from) || strings.Contains(r.tokens[c.to].trailing(), "..")
	switch {
	case c.order.Unsure, !short && wavers, r.laughs(), r.plan.isWordy() && r.plan.covers(c.from):
		return Doubt{Cause: LooseAccusation}
	case !short && h.visits(orders, game.Place(room)):
		return Doubt{MaybeSuggestion, string(room)}
	}
	return Doubt{}
}

// visits reports whether the piece is in a room, or moves to it in this mail.
func (h hearing) visits(orders []game.Order, room game.Place) bool {
	return h.position() == room || slices.ContainsFunc(orders, func(o game.Order) bool {
		return o.Place == room ||
			o.Verb == game.Passage && h.View != nil && h.View.Check(game.Order{Verb: game.Passage, Place: room}) == nil
	})
}

// doubtTalk applies R5, and spots talk whose words are not all meant to be passed on.
func (h hearing) doubtTalk(r *reader, c clause) Doubt {
	typed := r.text[r.tokens[c.body].from:]
	if strings.HasPrefix(strings.ToLower(typed), string(c.order.Verb)+":") {
		return Doubt{}
	}
	talk := h.asTalk(c.order.Text)
	if card := h.secretIn(talk); card != "" && (c.is(game.Say) || c.is(game.ToHost) && (h.View == nil || h.View.Rules.HostPlays)) {
		return Doubt{SecretInTalk, string(card)}
	}
	shortForm := r.gap(c.body) > space && strings.HasPrefix(typed, "say ")
	private := !c.subject && (secrecy.length(talk, 0) > 0 || !shortForm && (secrecy.within(talk, 0, talk.last()) || notTalk.length(talk, 0) > 0))
	toOne := talk.word(0) == "to" && strings.Contains(c.order.Text, ":") // "to Tom: …"
	hints := holdings.within(talk, 0, talk.last()) && !talk.tone(0, talk.last()).any(namesThing|namesSuspect)
	switch {
	case c.is(game.ToHost, game.Tell):
	case h.message(c.order.Text) != c.order.Text:
		return Doubt{Cause: Reworded}
	case c.is(game.Say) && (private || toOne || hints || whispers.within(talk, 0, talk.last())):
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
func (h hearing) withAlternatives(orders []game.Order) []candidate {
	if bySea, to := h.byBoat(orders); to != "" {
		orders = bySea
	}
	all := []candidate{{orders: orders}}
	if at := find(orders, game.Accuse); at >= 0 && find(orders, game.Suggest) < 0 {
		cards := orders[at].Cards
		suggestion := game.Order{Verb: game.Suggest, Cards: cards}
		here := slices.Concat(orders[:at], []game.Order{suggestion}, orders[at+1:])
		all = append(all, candidate{orders: here})
		if find(orders, travelVerbs...) < 0 {
			there := slices.Insert(slices.Clone(here), at, game.Order{Verb: game.Move, Place: game.Place(cards[game.Room])})
			all = append(all, candidate{orders: there, fallback: true})
		}
	} else if at := slices.IndexFunc(orders, func(o game.Order) bool { return isTalk(o.Verb) && !isPersonal(o.Verb) && h.message(o.Text) != o.Text }); at >= 0 {
		trimmed := slices.Clone(orders)
		trimmed[at].Text = h.message(orders[at].Text)
		return append([]candidate{{orders: trimmed}}, all...)
	} else if at := find(orders, game.Say); at >= 0 {
		return h.readingsOfTalk(orders, at)
	}
	return all
}

// readingsOfTalk offers talk to the table or to the team, and "say it was Plum with the Rope" as a suggestion.
func (h hearing) readingsOfTalk(orders []game.Order, at int) []candidate {
	with := func(o game.Order) []game.Order { return slices.Concat(orders[:at], []game.Order{o}, orders[at+1:]) }
	text := orders[at].Text
	talk := h.asTalk(text)
	all := []candidate{
		{orders: orders, behind: 1 + bonus(secrecy.within(talk, 0, talk.last()), 1)},
		{orders: with(game.Order{Verb: game.Team, Text: text}), behind: 1},
	}
	if read := h.Read(string(game.Suggest) + " " + text).Orders; len(read) == 1 && read[0].Verb == game.Suggest {
		all = append(all, candidate{orders: with(read[0]), behind: bonus(find(orders, travelVerbs...) < 0, tie)})
	}
	return all
}

// byBoat turns a walk that no roll could finish into the boat that goes there (R8).
func (h hearing) byBoat(orders []game.Order) (bySea []game.Order, to game.Place) {
	at := find(orders, game.Move)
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
	bySea[at].Verb = game.Sail
	return slices.DeleteFunc(bySea, func(o game.Order) bool { return o.Verb == game.Roll }), to
}

// forThisQuestion finds what a lone word means to the question that was asked:
// "no" in a poll is a pass, and to "pass this turn" is to end it.
func (h hearing) forThisQuestion(r *reader, orders []game.Order) []candidate {
	if len(orders) != 1 {
		return nil
	}
	polled := h.asked() == game.ForRefutation && !h.Proposed
	switch verb := orders[0].Verb; {
	case polled && verb == game.No:
		return []candidate{{orders: []game.Order{{Verb: game.Pass}}}}
	case polled && verb == game.Yes && h.View != nil:
		return h.everyShow(nil)
	case h.asked() != game.ForRefutation && verb == game.Show && r.word(r.last()-1) == "first":
		return []candidate{{orders: []game.Order{{Verb: game.ShowFirst, Text: string(orders[0].Card)}}}}
	case h.asked() == game.ForTurn && verb == game.Pass && slices.ContainsFunc(r.tokens, func(t token) bool { return skips.has(t.word) }):
		return []candidate{{orders: []game.Order{{Verb: game.End}}}}
	}
	return nil
}
