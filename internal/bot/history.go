package bot

import (
	"maps"
	"slices"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

// history is the thread, as it bears on what rivals know and want.
type history struct {
	polls   []poll
	walks   [game.MaxSeats + 1][]walk
	arrived deduce.Deal // the room in which each seat may yet suggest
}

// poll is a suggestion and its outcome.
type poll struct {
	by, disprover game.Seat
	named         deduce.Cards
	shown         deduce.Cards // if this seat saw it
	unrefuted     bool
	// namedLater are the suspects and weapons in its suggester's later suggestions.
	namedLater deduce.Cards
	// lacks is what each seat had passed on by the end of this poll.
	lacks deduce.Deal
}

// walk is a rival's choice of room.
type walk struct {
	polls   int          // how many came before it
	goals   deduce.Cards // it was making for one of these
	shunned deduce.Cards // rooms that were nearer
	tied    deduce.Cards // other rooms that were as near
}

func (s *seat) readHistory() *history {
	r := historyReader{seat: s, pieces: map[game.Card]game.Place{}}
	for _, entry := range s.Log {
		r.readPoll(entry.Fact)
		r.readMove(entry.Fact)
	}
	var later deduce.Deal
	for i := range slices.Backward(r.polls) {
		p := &r.polls[i]
		p.namedLater = later[p.by]
		later[p.by] |= p.named &^ s.deck.Kind(game.Room)
	}
	return &r.history
}

type historyReader struct {
	*seat
	history
	lacks  deduce.Deal
	pieces map[game.Card]game.Place // those that have moved
	turn   game.Turn
}

func (r *historyReader) readPoll(fact game.Fact) {
	last := len(r.polls) - 1
	switch fact := fact.(type) {
	case game.Suggested:
		r.polls = append(r.polls, poll{by: fact.Seat, named: r.deck.Set(fact.Cards[:]...), lacks: r.lacks})
	case game.Passed:
		r.lacks[fact.Seat] |= r.polls[last].named
		r.polls[last].lacks = r.lacks
	case game.Disproved:
		r.polls[last].disprover = fact.Seat
	case game.Shown:
		r.polls[last].shown = r.deck.Set(fact.Card)
	case game.Unrefuted:
		r.polls[last].unrefuted = true
	}
}

func (r *historyReader) readMove(fact game.Fact) {
	switch fact := fact.(type) {
	case game.TurnBegan:
		r.turn = game.Turn{Seat: fact.Seat}
	case game.Entered:
		r.turn.Entrance = fact.Entrance
	case game.Suggested:
		if !r.turn.Moved {
			r.note(walk{polls: len(r.polls) - 1, goals: r.arrived[fact.Seat]})
		}
		r.arrived[fact.Seat] = 0
	case game.Moved:
		if fact.Seat != r.Seat && !r.turn.Moved {
			r.note(r.explain(fact))
		}
		r.turn.Moved = true
		r.put(r.Player(fact.Seat).Character, fact.To)
	case game.Summoned:
		r.put(fact.Piece, fact.To)
	case game.Cleared:
		r.put(fact.Piece, fact.To)
	}
}

func (r *historyReader) put(piece game.Card, to game.Place) {
	r.pieces[piece], r.arrived[r.SeatOf(piece)] = to, r.room(to)
}

func (r *historyReader) note(w walk) {
	if w.goals != 0 {
		r.walks[r.turn.Seat] = append(r.walks[r.turn.Seat], w)
	}
}

// explain compares a move with the options that its seat had.
func (r *historyReader) explain(move game.Moved) walk {
	pieces := maps.Clone(r.pieces)
	pieces[r.Player(move.Seat).Character] = move.From
	options := slices.DeleteFunc(r.optionsFor(r.turn, pieces), func(o game.Option) bool { return r.leadsTo(o) == 0 })
	w := walk{polls: len(r.polls)}
	nearestGoal := 0
	for _, option := range slices.Backward(options) {
		onTheWay := move.Way != game.ByBoat && move.Cost+r.Box.Distance(move.To, option.To) <= option.Cost
		if onTheWay || option.To == move.To {
			w.goals, nearestGoal = w.goals|r.leadsTo(option), option.Cost
		}
	}
	if room := r.room(move.To); room != 0 && (r.Rules.Dice > 0 || move.Cost < game.MovesPerTurn) {
		w.goals = room // it could have gone on
	}
	for _, option := range options {
		if option.Cost < nearestGoal {
			w.shunned |= r.leadsTo(option)
		} else if option.Cost == nearestGoal {
			w.tied |= r.leadsTo(option) &^ w.goals
		}
	}
	w.shunned |= r.arrived[move.Seat]
	return w
}
