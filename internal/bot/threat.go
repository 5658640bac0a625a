package bot

import (
	"slices"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

const (
	// threatDiscount is how much a threat matters for each turn that it is further off.
	threatDiscount = 0.3
	// leastThreat is added to the rivals' threat, so that trifles are not worth hindering.
	leastThreat = 0.02
	// leastDanger is the risk in any wait, however lost the rivals seem.
	leastDanger = 0.01
)

// outlook is how near one rival is to winning, supposing one deal.
type outlook struct {
	wanted deduce.Cards // rooms
	solved float64      // the chance that it will accuse at once
	aim    float64      // the chance that it names the right suspect and weapon
}

// rivalTracker follows rivals on their way to the case file's room.
type rivalTracker struct {
	*seat
	*pace
	routeTable *routeTable
	history    *history
	belief     belief
}

// threat is a rival's chance of winning soon, discounted by the wait, if it
// sets out by these legs.
func (l rivalTracker) threat(rival game.Seat, legs []leg) float64 {
	threat := 0.0
	for i := range l.belief {
		g := &l.belief[i]
		o := &g.outlooks[rival]
		threat += g.weight * (o.solved + o.aim*l.arrival(legs, o.wanted, g.deal[deduce.CaseFile]))
	}
	return threat
}

// arrival is the discount on a rival's suggestion in the case file's room, if
// it always makes for the nearest room that it wants.
func (l rivalTracker) arrival(legs []leg, wanted, caseFile deduce.Cards) float64 {
	discount := 1.0
	for range lookAhead {
		next := slices.IndexFunc(legs, func(leg leg) bool { return leg.to&wanted != 0 })
		if next < 0 {
			break
		}
		room := legs[next].to
		if discount *= l.discount(legs[next].cost); room&caseFile != 0 {
			return discount
		}
		legs, wanted, discount = l.routeTable[room.First()], wanted&^room, discount*l.perTurn
	}
	return 0
}

// threatAsItStands is a rival's threat from where its piece is now.
func (l rivalTracker) threatAsItStands(rival game.Seat) float64 {
	legs := l.legs(l.optionsFor(game.Turn{Seat: rival}, l.Pieces))
	return l.threat(rival, slices.Insert(legs, 0, leg{to: l.history.arrived[rival]}))
}

// threatIfSummoned is a rival's threat once a suggestion has brought it to a room (C6).
func (l rivalTracker) threatIfSummoned(rival game.Seat, room deduce.Cards) float64 {
	return l.threat(rival, append([]leg{{to: room}}, l.routeTable[room.First()]...))
}

// hindrances gives, for each suspect and room named together, the share of all
// the rivals' threat that the summons would take away.
func (l rivalTracker) hindrances() map[deduce.Cards]float64 {
	l.pace = newPace(l.Rules.Dice, threatDiscount)
	hindrances, total := map[deduce.Cards]float64{}, leastThreat
	for _, rival := range l.racing() {
		now := l.threatAsItStands(rival.Seat)
		total += now
		for room := range (l.deck.Kind(game.Room) &^ l.room(l.Position(rival.Seat))).Each() {
			hindrances[l.deck.Set(rival.Character)|room] = now - l.threatIfSummoned(rival.Seat, room)
		}
	}
	for cards := range hindrances {
		hindrances[cards] /= total
	}
	return hindrances
}

// safety is the chance that no rival wins before this seat's next turn.
func (l rivalTracker) safety() float64 {
	l.pace = newPace(l.Rules.Dice, 0)
	safety := 1 - leastDanger
	for _, rival := range l.racing() {
		safety *= 1 - min(1, l.threatAsItStands(rival.Seat))
	}
	return safety
}

// racing lists the rivals that can still win.
func (s *seat) racing() []game.Player {
	return slices.DeleteFunc(slices.Clone(s.Players), func(p game.Player) bool { return p.Seat == s.Seat || p.Out })
}
