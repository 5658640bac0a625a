package game

import "slices"

// Play runs one mail's orders for a seat: all of them, or none and a Refusal
// (C14). The only trace of a refusal is the flag on a withheld card (C9).
func (g *Game) Play(seat Seat, orders ...Order) *Refusal {
	if g.all.player(seat) == nil {
		return refuse(NotYourTurn)
	}
	if refusal := g.View(seat).Check(orders...); refusal != nil {
		if refusal.Reason == Withholding && g.all.Turn.withholder != seat {
			g.emit(audited(seat), Withheld{seat})
		}
		return refusal
	}
	e := execution{Game: g, trip: trip{view: g.all, game: g}, seat: seat}
	for i, order := range orders {
		e.run(order)
		if e.trip.shortOf != "" {
			g.emit(only(seat), FellShort{Seat: seat, Goal: e.trip.shortOf, Dropped: verbs(orders[i+1:])})
			break
		}
	}
	e.finish()
	return nil
}

func verbs(orders []Order) []Verb {
	var all []Verb
	for _, order := range orders {
		all = append(all, order.Verb)
	}
	return all
}

// execution carries out orders that a dry run has passed. What follows from them waits for finish.
type execution struct {
	*Game
	trip trip
	seat Seat

	suggested bool
	closing   Held  // the accusation and the end that close the mail
	answer    Order // to a poll
}

func (e *execution) run(order Order) {
	switch order.Verb {
	case Show, Pass:
		e.answer = order
	case Suggest:
		e.suggested = true
		e.suggest(order.Cards)
	case Accuse:
		e.closing.Accusation = order.Cards
	case End:
		e.closing.End = true
	default:
		_ = e.all.Box.board.travel(&e.trip, order) // the dry run has ruled out a refusal
	}
}

func (e *execution) finish() {
	switch {
	case e.suggested:
		if e.closing != (Held{}) {
			e.closing.Seat = e.seat
			e.emit(only(e.seat), e.closing)
		}
		e.pollAfter(e.seat)
	case e.answer.Verb == Show:
		e.show(e.answer.Card)
	case e.answer.Verb == Pass:
		e.pass()
	case e.closing.Accusation != Trio{}:
		e.accuse(e.closing.Accusation)
	case e.closing.End, e.trip.moved && e.all.refuseSuggesting() != nil: // C15
		e.endTurn()
	}
}

func (g *Game) endTurn() {
	turn := g.all.Turn
	idle := !turn.Moved && !turn.Suggested() && !g.all.Player(turn.Seat).Out
	g.emit(everyone(), TurnEnded{Seat: turn.Seat, Idle: idle})
	for _, player := range append(g.all.after(turn.Seat), g.all.Player(turn.Seat)) {
		if !player.Out {
			g.emit(everyone(), TurnBegan{player.Seat})
			return
		}
	}
	g.conclude(0)
}

// accuse judges the accusation of the seat whose turn it is (C10-C12).
func (g *Game) accuse(cards Trio) {
	seat := g.all.Turn.Seat
	accused := Accused{Seat: seat, Cards: cards, Right: cards == g.all.CaseFile}
	if g.all.Box.traits.NamesRefuter {
		others := g.all.after(seat)
		if i := slices.IndexFunc(others, func(p Player) bool { return len(cards.Among(p.Hand)) > 0 }); i >= 0 {
			accused.RefutedBy = others[i].Seat
		}
	}
	g.emit(everyone(), accused)
	if accused.Right {
		g.conclude(seat)
		return
	}
	g.clearPiece(seat)
	g.endTurn()
}

// clearPiece takes the piece of a seat that went out off the others' way (M10, S7).
func (g *Game) clearPiece(seat Seat) {
	from := g.all.Position(seat)
	if to := g.all.Box.board.retreat(from); to != from {
		g.emit(everyone(), Cleared{Piece: g.all.Player(seat).Character, From: from, To: to})
	}
}

func (g *Game) conclude(winner Seat) {
	g.emit(everyone(), Finished{Winner: winner, CaseFile: g.all.CaseFile, Seed: g.all.Seed})
	for _, player := range g.all.Players {
		g.emit(everyone(), Revealed{Seat: player.Seat, Cards: player.Hand})
	}
}
