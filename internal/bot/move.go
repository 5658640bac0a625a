package bot

import (
	"slices"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

// suggester words the suggestion that a bot would make in a room.
type suggester func(room deduce.Cards) game.Order

func (s *seat) place(room deduce.Cards) game.Place { return game.Place(s.deck.Trio(room)[game.Room]) }

// leadsTo returns the room that an option gets the piece into or nearer to, if
// there is an open way. Queueing behind a blocker could jam a lane for ever.
func (s *seat) leadsTo(option game.Option) deduce.Cards {
	if option.Reach == game.Blocked || option.Order == (game.Order{}) {
		return 0
	}
	return s.room(option.To)
}

// mustRoll reports whether the piece has yet to throw the dice before it can walk.
func (s *seat) mustRoll() bool { return s.Rules.Dice > 0 && s.Turn.Roll == 0 }

// follow takes an option that leads to a room, and suggests on arrival if it
// can. A roll goes in a mail of its own, so that the move is chosen knowing it.
func (s *seat) follow(option game.Option, suggestIn suggester) []game.Order {
	switch {
	case s.mustRoll() && option.Order.Verb != game.Sail:
		return []game.Order{{Verb: game.Roll}}
	case option.MaySuggest:
		return []game.Order{option.Order, suggestIn(s.room(option.To))}
	}
	return []game.Order{option.Order}
}

// finishWithoutMoving finishes a turn in which the piece can get no nearer to any room.
func (s *seat) finishWithoutMoving(options []game.Option, suggestIn suggester) []game.Order {
	steps := slices.DeleteFunc(slices.Clone(options), func(o game.Option) bool { return o.Order == game.Order{} })
	switch {
	case s.MaySuggest():
		return []game.Order{suggestIn(s.here())}
	case len(steps) > 0:
		return []game.Order{pick(s.rng, steps).Order}
	}
	return end()
}

// optionsFor asks the rules how a seat could move at the start of a turn, with
// only these pieces on the board.
func (s *seat) optionsFor(turn game.Turn, pieces map[game.Card]game.Place) []game.Option {
	supposed := game.View{Box: s.Box, Seat: turn.Seat, Rules: s.Rules, Pieces: pieces, Turn: turn,
		Waiting: game.Waiting{Seat: turn.Seat, For: game.ForTurn}}
	for _, player := range s.Players {
		if _, placed := pieces[player.Character]; placed {
			supposed.Players = append(supposed.Players, player)
		}
	}
	return supposed.Options()
}
