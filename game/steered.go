package game

// Steered says that the next Paused, Resumed or Extended is the
// doing of the seat that started the game, and not of the host (T3).
type Steered struct {
	Seat Seat
	Verb Verb
	By   string // an extension, in words
}

func (Steered) apply(*View) {}

// Steer is called just before the Pause, Resume or Extend that it tells of.
func (g *Game) Steer(steered Steered) { g.emit(everyone(), steered) }
