package game

import (
	"fmt"
	"slices"
)

// suggest names the cards in the room where the piece stands, and summons the suspect (C5, C6).
func (g *Game) suggest(cards Trio) {
	room := g.all.here()
	cards[Room] = Card(room)
	g.emit(everyone(), Suggested{Seat: g.all.Turn.Seat, Cards: cards})
	if from := g.all.Pieces[cards[Suspect]]; from != room {
		g.emit(everyone(), Summoned{Piece: cards[Suspect], From: from, To: room})
	}
}

// pollAfter takes the poll to the next seat in turn order (C7).
func (g *Game) pollAfter(seat Seat) {
	next := g.all.after(seat)[0].Seat
	if next == g.all.Turn.Seat {
		g.emit(everyone(), Unrefuted{next})
		g.closePoll()
		return
	}
	g.emit(everyone(), Polled{next})
	g.answerIfAble()
}

// answerIfAble answers for the polled seat, unless it must be asked (C8).
func (g *Game) answerIfAble() {
	if g.all.Waiting.For != ForRefutation || g.all.Halt != "" {
		return
	}
	player := g.all.Player(g.all.Waiting.Seat)
	holds := len(g.all.Turn.Suggestion.Among(player.Hand)) > 0
	if g.all.ShowsFor(player.Seat) || g.all.Rules.Refutation != ManualAnswer && !holds {
		g.answerFor(player)
	}
}

// ShowsFor reports whether a seat's cards are shown without asking it. Only that seat's own view can tell.
func (v *View) ShowsFor(seat Seat) bool {
	player := v.Player(seat)
	onlyBotsLeft := !slices.ContainsFunc(v.Players, func(p Player) bool { return !p.Out && p.Control != Bot })
	return player.Autoshow || player.Disqualified || player.Control != Person || onlyBotsLeft ||
		v.Rules.Refutation == AutoAnswer && !player.AsksToShow
}

// answerFor shows the card that the seat has put first. Failing that it gives
// away the least: a card that the suggester has seen before, or else a drawn one,
// since a fixed order would leak.
func (g *Game) answerFor(player Player) {
	cards := g.all.Turn.Suggestion.Among(player.Hand)
	if len(cards) == 0 {
		g.pass()
		return
	}
	if first := slices.IndexFunc(player.ShowFirst, func(card Card) bool { return slices.Contains(cards, card) }); first >= 0 {
		g.show(player.ShowFirst[first])
		return
	}
	if seen := g.all.ShownBefore(player.Seat, cards); len(seen) > 0 {
		cards = seen
	}
	g.show(cards[g.all.Seed.draw(fmt.Sprintf("show%d", player.Seat), g.all.Turn.Number, len(cards))])
}

// ShownBefore returns those of cards that seat is known to have shown already
// to the seat whose turn it is.
func (v *View) ShownBefore(seat Seat, cards []Card) []Card {
	return slices.DeleteFunc(slices.Clone(cards), func(card Card) bool {
		return !slices.ContainsFunc(v.Log, func(entry Entry) bool {
			shown, ok := entry.Fact.(Shown)
			return ok && shown == Shown{Seat: seat, To: v.Turn.Seat, Card: card}
		})
	})
}

func (g *Game) pass() {
	seat := g.all.Waiting.Seat
	g.emit(everyone(), Passed{seat})
	g.pollAfter(seat)
}

func (g *Game) show(card Card) {
	seat, suggester := g.all.Waiting.Seat, g.all.Turn.Seat
	g.emit(everyone(), Disproved{Seat: seat, Suggester: suggester})
	g.emit(audited(seat, suggester), Shown{Seat: seat, To: suggester, Card: card})
	g.closePoll()
}

// closePoll runs the held orders: an accusation only if nobody disproved, and
// an end only if somebody did (C14).
func (g *Game) closePoll() {
	turn := g.all.Turn
	accuses := turn.held.Accusation != Trio{}
	disproved := turn.Disprover != 0
	if accuses && !disproved {
		g.accuse(turn.held.Accusation)
		return
	}
	if accuses {
		g.emit(only(turn.Seat), Skipped{Seat: turn.Seat, Verb: Accuse})
	}
	switch {
	case disproved && (turn.held.End || g.all.Box.traits.DisproofEndsTurn):
		g.endTurn()
	case turn.held.End:
		g.emit(only(turn.Seat), Skipped{Seat: turn.Seat, Verb: End})
	}
}

// DropHeldAccusation takes back an accusation that waits for the answer to a seat's suggestion, and returns it. It is zero if there is none.
func (g *Game) DropHeldAccusation(seat Seat) Trio {
	held := g.all.Turn.held
	if held.Seat != seat || held.Accusation == (Trio{}) || g.all.Waiting.For != ForRefutation {
		return Trio{}
	}
	g.emit(only(seat), Held{Seat: seat, End: held.End})
	return held.Accusation
}
