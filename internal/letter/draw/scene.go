package draw

import (
	"slices"
	"strconv"

	"casefile/game"
)

// scene is all that a picture may show of a View. No hand or shown card is in it.
type scene struct {
	BoardFacts
	words     Words
	font      *typeface
	pieces    []piece
	lastMove  []game.Moved // a passage and the walk after it are two
	reach     map[game.Place]reach
	dice      []int
	suggested [3]string
}

// reach is a place that the viewer can move to now.
type reach struct {
	cost string // "" if there is nothing to count
	// sure is false if the piece would be too slow to suggest, or needs luck.
	sure bool
	boat bool
}

func newScene(v *game.View, teams []Team, words Words, names labels, font *typeface) scene {
	seated := func(seat game.Seat) PieceFacts { return pieceFacts(v, v.Player(seat).Character, names) }
	s := scene{words: words, font: font, pieces: newPieces(v, names, font), reach: map[game.Place]reach{},
		BoardFacts: BoardFacts{Traits: v.Box.Traits(), Turn: v.Turn.Number, State: v.State(), Ahead: v.Ahead, ToPlay: seated(v.Turn.Seat), Winner: seated(v.Winner)}}
	for i, p := range s.pieces {
		s.pieces[i].playedBy(teamAt(teams, p.Seat), font)
	}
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
			s.lastMove = append(s.lastMove, fact)
			s.Mover, s.From, s.To = seated(fact.Seat), game.Place(names.fact(game.Card(s.lastMove[0].From))), game.Place(names.fact(game.Card(fact.To)))
		case game.Rolled:
			s.dice = fact.Dice
		case game.Suggested:
			s.Suggester, s.Disprover, s.Unrefuted = seated(fact.Seat), PieceFacts{}, false
			for kind, card := range fact.Cards {
				s.suggested[kind] = names.card(card)
			}
		case game.Disproved:
			s.Disprover = seated(fact.Seat)
		case game.Unrefuted:
			s.Unrefuted = true
		}
	}
	if s.State == game.StatePlaying {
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
		s.reach[o.To] = reach{cost: s.font.at(costType).cut(s.caption("boat-tag"), longestTag), sure: true, boat: true}
	case s.reach[o.To].sure: // the boat is the better way
	case o.Cost == 0:
		s.reach[o.To] = reach{sure: true}
	default:
		s.reach[o.To] = reach{cost: strconv.Itoa(o.Cost), sure: o.Reach == game.InReach && (o.MaySuggest || s.Traits.Dice)}
	}
}

func (s scene) caption(name string) string { return s.captionOf(name, s.BoardFacts) }

// captionOf returns printable text.
func (s scene) captionOf(name string, facts any) string {
	return s.font.printable(s.words.Say("caption/"+name, facts))
}

func (s scene) piecesAt(place game.Place) []piece {
	return slices.DeleteFunc(slices.Clone(s.pieces), func(p piece) bool { return p.at != place })
}
