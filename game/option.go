package game

// Reach says whether a piece can get somewhere this turn.
type Reach string

// The degrees of reach.
const (
	InReach  Reach = "in-reach"
	WithLuck Reach = "with-luck" // on a good enough roll
	TooFar   Reach = "too-far"
	Blocked  Reach = "blocked"
)

// Option is one way for the viewer to move.
type Option struct {
	// Order takes the piece there, or as near as it can get. It is zero if
	// the piece can get no nearer.
	Order Order
	To    Place
	Reach Reach
	Cost  int
	Way   Way
	// MaySuggest reports whether a suggestion can follow in the same turn.
	MaySuggest bool
}

// Options lists the viewer's ways to move now, cheapest first. A paused game has none.
func (v *View) Options() []Option {
	if !v.mayPlay() || v.Turn.Suggested() || v.Turn.walked {
		return nil
	}
	return v.Box.board.options(v)
}

// MaySuggest reports whether the viewer may suggest now, where it stands.
func (v *View) MaySuggest() bool { return v.mayPlay() && v.refuseSuggesting() == nil }

func (v *View) mayPlay() bool { return v.Asked() == ForTurn && v.Halt == "" }
