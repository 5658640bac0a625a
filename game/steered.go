package game

func (Steered) apply(*View) {}

// Steer is called just before the Pause, Resume or Extend that it tells of.
func (g *Game) Steer(steered Steered) { g.emit(everyone(), steered) }
