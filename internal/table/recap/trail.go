package recap

import (
	"slices"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

// Trail is how far one seat's evidence could have taken it.
type Trail struct {
	Seat game.Seat
	// Steps are the deal, as turn 0, and each turn that left fewer solutions.
	Steps []Step
	// Fixed is, by kind, the turn that left only one card: 0 for the deal, or -1 for none.
	Fixed [3]int
	// Open is, by kind, the cards that could still have been in the case file at the end.
	Open [3][]game.Card
	// Out is the turn on which the seat went out, or 0.
	Out int
	// LastTurn is the seat's own last turn, or 0.
	LastTurn int

	leftOnAccusing int
}

// Step is how many solutions were left at the end of a turn.
type Step struct{ Turn, Left int }

func trailOf(v *game.View, solutions int) *Trail {
	falls, left := deduce.Narrowing(v)
	t := &Trail{Seat: v.Seat, Steps: []Step{{0, solutions}}, Fixed: deduce.Fixed(v), leftOnAccusing: solutions}
	exit := -1
	for i, entry := range v.Log {
		if entry.Fact == game.Fact(game.Reinstated{Seat: v.Seat}) {
			exit = -1
		} else if exit < 0 && endsPlayOf(v.Seat, entry.Fact) {
			exit = i
		}
	}
	if v.Player(v.Seat).Out {
		t.Out = v.Log[exit].Turn
	}
	for _, entry := range v.Log {
		if began, ok := entry.Fact.(game.TurnBegan); ok && began.Seat == v.Seat {
			t.LastTurn = entry.Turn
		}
	}
	for _, fall := range falls {
		step := Step{v.Log[fall.Entry].Turn, fall.Left}
		t.Steps = append(slices.DeleteFunc(t.Steps, func(s Step) bool { return s.Turn == step.Turn }), step)
		if fall.Entry < exit {
			t.leftOnAccusing = fall.Left
		}
	}
	deck := deduce.NewDeck(v.Box)
	for _, kind := range game.Kinds() {
		t.Open[kind] = slices.DeleteFunc(v.Box.Cards(kind), func(card game.Card) bool { return deck.Set(card)&left == 0 })
	}
	return t
}

func endsPlayOf(seat game.Seat, fact game.Fact) bool {
	accused, accuses := fact.(game.Accused)
	return accuses && accused.Seat == seat || fact == game.Fact(game.Disqualified{Seat: seat})
}

// Last is the final step.
func (t *Trail) Last() Step { return t.Steps[len(t.Steps)-1] }

// WasSure reports whether only one solution was left, as of the Last step.
func (t *Trail) WasSure() bool { return t.Last().Left == 1 }

// SureTooLate reports whether that came only once the seat was out.
func (t *Trail) SureTooLate() bool {
	return t.WasSure() && t.Out != 0 && t.Out <= t.Last().Turn && t.leftOnAccusing > 1
}
