package draw

import (
	"fmt"
	"slices"
	"strconv"

	"casefile/game"
)

// scene is all that a picture may show of a View. No hand or shown card is in it.
type scene struct {
	showcase     bool
	turn, status string
	pieces       []piece
	lastMove     []game.Moved // a passage and the walk after it are two
	mover        game.Card
	reach        map[game.Place]reach
	dice         []int
	suggestion   suggestion
}

// reach is a place that the viewer can move to now.
type reach struct {
	cost string // "" if there is nothing to count
	// sure is false if the piece would be too slow to suggest, or needs luck.
	sure bool
}

// suggestion is the latest one, and what came of it (S13).
type suggestion struct {
	by      string
	cards   game.Trio
	outcome string
}

func newScene(v *game.View, font *typeface) scene {
	s := scene{showcase: v.Box.Theme().Variant == game.Showcase, turn: fmt.Sprintf("TURN %d", v.Turn.Number),
		status: status(v), pieces: newPieces(v, font), reach: map[game.Place]reach{}}
	team := func(seat game.Seat) string { return fmt.Sprintf("team %d, %s", seat, v.Player(seat).Character) }
	moveTurn := 0
	for _, entry := range v.Log {
		if entry.Private {
			continue
		}
		switch fact := entry.Fact.(type) {
		case game.Moved:
			if entry.Turn != moveTurn {
				s.lastMove, moveTurn = nil, entry.Turn
			}
			s.lastMove, s.mover = append(s.lastMove, fact), v.Player(fact.Seat).Character
		case game.Rolled:
			s.dice = fact.Dice
		case game.Suggested:
			s.suggestion = suggestion{by: team(fact.Seat), cards: fact.Cards, outcome: "Not answered yet"}
		case game.Disproved:
			s.suggestion.outcome = "Disproved by " + team(fact.Seat)
		case game.Unrefuted:
			s.suggestion.outcome = "Nobody disproved it"
		}
	}
	if v.State() == game.StatePlaying {
		for _, option := range v.Options() {
			s.offer(option)
		}
	}
	return s
}

func (s scene) offer(o game.Option) {
	switch {
	case o.To == "" || o.Reach != game.InReach && o.Reach != game.WithLuck:
	case o.Way == game.ByBoat:
		s.reach[o.To] = reach{cost: "sail", sure: true}
	case s.reach[o.To].sure: // the boat is the better way
	case o.Cost == 0:
		s.reach[o.To] = reach{sure: true}
	default:
		s.reach[o.To] = reach{cost: strconv.Itoa(o.Cost), sure: o.Reach == game.InReach && (o.MaySuggest || s.showcase)}
	}
}

func status(v *game.View) string {
	switch state := v.State(); {
	case state == game.StateAborted:
		return "Called off"
	case state == game.StateFinished && v.Winner == 0:
		return "The case is unsolved"
	case state == game.StateFinished:
		return "Solved by " + string(v.Player(v.Winner).Character)
	case state == game.StatePaused:
		return "Paused"
	case v.Turn.Seat == v.Seat && v.Seat != 0:
		return "Your turn"
	}
	return string(v.Player(v.Turn.Seat).Character) + " to play"
}

func (s scene) piecesAt(place game.Place) []piece {
	return slices.DeleteFunc(slices.Clone(s.pieces), func(p piece) bool { return p.at != place })
}

// floor is the tint of a place: its usual one, unless it is in reach.
func (s scene) floor(place game.Place, usual tint) tint {
	if _, ok := s.reach[place]; ok {
		return highlight
	}
	return usual
}
