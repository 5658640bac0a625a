package game

// Applying a fact never judges it, so a corrected rule cannot break a stored game.

func (f Seeded) apply(v *View) { v.Seed = f.Seed }

func (f Opened) apply(v *View) {
	v.Rules = Rules{Refutation: f.Refutation, Dice: f.Dice, HostPlays: f.HostPlays}
	v.SeedHash, v.SeedChosen = f.SeedHash, f.SeedChosen
}

func (f Seated) apply(v *View) {
	v.Players = append(v.Players, Player{Seat: f.Seat, Character: f.Character, HandSize: f.HandSize,
		Control: either(f.Bot, Bot, Person)})
}

func (f CaseFiled) apply(v *View) { v.CaseFile = f.Cards }

func (f Dealt) apply(v *View) { v.player(f.Seat).Hand = f.Cards }

func (f TurnBegan) apply(v *View) {
	v.Turn = Turn{Number: v.Turn.Number + 1, Seat: f.Seat}
	v.await(f.Seat, ForTurn)
}

func (f TurnEnded) apply(v *View) {
	player := v.player(f.Seat)
	player.lastTurn = v.Turn.Number
	if !v.Turn.Suggested() {
		player.quiet++
	}
}

func (f Entered) apply(v *View) { v.Turn.Entrance = f.Entrance }

func (f Rolled) apply(v *View) {
	v.Turn.rolled = true
	v.Turn.Roll = 0
	for _, die := range f.Dice {
		v.Turn.Roll += die
	}
	v.LastRoll = v.Turn.Roll
}

func (f Moved) apply(v *View) {
	v.place(v.player(f.Seat).Character, f.To)
	v.Turn.Spent += f.Cost
	v.Turn.left = f.From
	v.Turn.Moved = true
	v.Turn.walked = v.Turn.walked || f.Way != ByPassage
}

func (FellShort) apply(*View) {}

func (f Suggested) apply(v *View) {
	v.Turn.Suggestion = f.Cards
	v.player(f.Seat).arrived = 0
	v.restartQuietRounds()
}

func (f Summoned) apply(v *View) { v.place(f.Piece, f.To) }

func (f Held) apply(v *View) { v.Turn.held = f }

func (Skipped) apply(*View) {}

func (f Polled) apply(v *View) { v.await(f.Seat, ForRefutation) }

func (Passed) apply(*View) {}

func (f Withheld) apply(v *View) { v.Turn.withholder = f.Seat }

func (f Disproved) apply(v *View) {
	v.Turn.Disprover = f.Seat
	v.await(f.Suggester, ForTurn)
}

func (Shown) apply(*View) {}

func (f Unrefuted) apply(v *View) { v.await(f.Seat, ForTurn) }

func (f AutoshowSet) apply(v *View) {
	v.player(f.Seat).Autoshow, v.player(f.Seat).AsksToShow = f.On, !f.On
}

func (f ShowOrderSet) apply(v *View) { v.player(f.Seat).ShowFirst = f.Cards }

func (f Paced) apply(v *View) { v.Rules.Refutation = f.Refutation }

func (Proposed) apply(*View) {}

func (Withdrawn) apply(*View) {}

func (f Accused) apply(v *View) { v.player(f.Seat).Out = !f.Right }

func (f Disqualified) apply(v *View) {
	player := v.player(f.Seat)
	player.Out, player.Disqualified = true, true
}

func (f Reinstated) apply(v *View) {
	player := v.player(f.Seat)
	player.Out, player.Disqualified = false, false
}

func (HostEntered) apply(*View) {}

func (CutShort) apply(*View) {}

func (StoodIn) apply(*View) {}

func (f Cleared) apply(v *View) { v.place(f.Piece, f.To) }

func (Said) apply(*View) {}

func (Conferred) apply(*View) {}

func (Announced) apply(*View) {}

func (TimedOut) apply(*View) {}

func (Extended) apply(*View) {}

func (f HandedOver) apply(v *View) { v.player(f.Seat).Control = f.To }

func (Joined) apply(*View) {}

func (Steered) apply(*View) {}

func (PauseLeftOpen) apply(*View) {}

func (AskedToWatch) apply(*View) {}

func (Watching) apply(*View) {}

func (f Paused) apply(v *View) { v.Halt = f.Why }

func (Resumed) apply(v *View) {
	if v.GoingNowhere() { // whoever's pause this was, or the game would park again at once
		v.restartQuietRounds()
	}
	v.Halt = ""
}

func (Aborted) apply(v *View) { v.aborted = true }

func (f Finished) apply(v *View) {
	v.Over, v.Winner, v.CaseFile, v.Seed = true, f.Winner, f.CaseFile, f.Seed
	v.Waiting, v.Halt = Waiting{}, ""
}

func (f Revealed) apply(v *View) { v.player(f.Seat).Hand = f.Cards }

func (v *View) await(seat Seat, question Question) {
	v.Waiting = Waiting{Seat: seat, For: question, Turn: v.Turn.Number}
}

func (v *View) restartQuietRounds() {
	for i := range v.Players {
		v.Players[i].quiet = 0
	}
}

// place moves a piece, and notes the arrival that may earn a suggestion.
func (v *View) place(piece Card, to Place) {
	v.Pieces[piece] = to
	if player := v.player(v.SeatOf(piece)); player != nil {
		player.arrived = v.Turn.Number
	}
}
