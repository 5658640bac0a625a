package game

// trip is the movement in one mail. The same code moves the piece in a
// dry run and in the game; only the game has dice.
type trip struct {
	view *View
	game *Game // nil in a dry run

	moved     bool
	rolledNow bool  // the sender had not seen the roll (S9)
	shortOf   Place // the roll did not reach this goal (S9)
	onTheWay  bool  // a "move toward" stopped before its goal (M7)
}

func (t *trip) emit(fact Fact) {
	if t.game == nil {
		fact.apply(t.view)
		return
	}
	t.game.emit(everyone(), fact)
}

func (t *trip) move(way Way, cost int, route []Place) {
	v := t.view
	t.moved = true
	t.emit(Moved{Seat: v.Turn.Seat, From: v.here(), To: route[len(route)-1], Way: way, Cost: cost, Route: route})
}

// roll throws the dice. A dry run's roll has no faces.
func (t *trip) roll() {
	rolled := Rolled{Seat: t.view.Turn.Seat}
	if t.game != nil {
		rolled.Dice = t.view.Seed.Roll(t.view.Turn.Number, t.view.Rules.Dice)
	}
	t.rolledNow = true
	t.emit(rolled)
}
