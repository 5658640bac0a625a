package game

func (Steered) apply(*View) {}

// Steer tells the table that the Pause, Resume or Extend which follows is a seat's doing. It changes no play.
func (g *Game) Steer(steered Steered) { g.emit(everyone(), steered) }
