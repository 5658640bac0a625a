package game

import "slices"

// Play runs one mail's orders for a seat: all of them, or none and a Refusal
// (C14). The only trace of a refusal is the flag on a withheld card (C9).
// speaker names the sender to its team-mates.
func (g *Game) Play(seat Seat, speaker string, orders ...Order) *Refusal {
	if g.all.player(seat) == nil {
		return refuse(NotYourTurn)
	}
	if refusal := g.View(seat).Check(orders...); refusal != nil {
		if refusal.Reason == Withholding && g.all.Turn.withholder != seat {
			g.emit(audited(seat), Withheld{seat})
		}
		return refusal
	}
	p := performance{Game: g, trip: trip{view: g.all, game: g}, seat: seat, speaker: speaker}
	for i, order := range orders {
		p.run(order)
		if p.trip.shortOf != "" {
			g.emit(only(seat), FellShort{Seat: seat, Goal: p.trip.shortOf, Dropped: verbs(orders[i+1:])})
			break
		}
	}
	p.finish()
	return nil
}

func verbs(orders []Order) []Verb {
	var all []Verb
	for _, order := range orders {
		all = append(all, order.Verb)
	}
	return all
}

// performance carries out orders that a rehearsal has passed. What follows
// from them waits for finish, so that talk in the same mail keeps its place.
type performance struct {
	*Game
	trip    trip
	seat    Seat
	speaker string

	suggested bool
	closing   Held  // the accusation and the end that close the mail
	answer    Order // to a poll
}

func (p *performance) run(order Order) {
	switch order.Verb {
	case Say:
		p.emit(everyone(), Said{Seat: p.seat, Text: order.Text})
	case Team:
		p.emit(only(p.seat), Conferred{Seat: p.seat, Speaker: p.speaker, Text: order.Text})
	case Autoshow:
		p.emit(only(p.seat), AutoshowSet{Seat: p.seat, On: order.On})
	case Show, Pass:
		p.answer = order
	case Yes:
		p.closing.Accusation = p.all.Turn.Proposal
	case No:
		p.emit(only(p.seat), Withdrawn{p.seat})
	case Suggest:
		p.suggested = true
		p.suggest(order.Cards)
	case Accuse:
		p.closing.Accusation, p.closing.Unsure = order.Cards, order.Unsure
	case End:
		p.closing.End = true
	default:
		_ = p.all.Box.board.travel(&p.trip, order) // the rehearsal has ruled out a refusal
	}
}

func (p *performance) finish() {
	switch {
	case p.suggested:
		if p.closing != (Held{}) {
			p.closing.Seat = p.seat
			p.emit(only(p.seat), p.closing)
		}
		p.pollAfter(p.seat)
	case p.answer.Verb == Show:
		p.show(p.answer.Card)
	case p.answer.Verb == Pass:
		p.pass()
	case p.closing.Accusation != Trio{}:
		p.accuse(p.closing.Accusation, p.closing.Unsure)
	case p.closing.End, p.trip.moved && p.all.refuseSuggesting() != nil: // C15
		p.endTurn()
	default:
		p.answerIfAble()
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
func (g *Game) accuse(cards Trio, unsure bool) {
	seat := g.all.Turn.Seat
	if unsure {
		g.emit(only(seat), Proposed{Seat: seat, Cards: cards})
		return
	}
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
	g.clear(seat)
	g.endTurn()
}

// clear takes the piece of a seat that went out off the others' way (M10, S7).
func (g *Game) clear(seat Seat) {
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
