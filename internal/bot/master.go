package bot

import (
	"casefile/game"
	"casefile/internal/bot/deduce"
)

// secondChance is the chance of making good a wrong favourite later on, if rivals leave the time.
const secondChance = 0.92

func (s *seat) playMaster() []game.Order {
	left := deduce.All(s.View).Candidates()
	switch {
	case !s.mayAccuse && solved(left):
		return s.playWithoutAccusing(left)
	case !s.mayAccuse:
		// A person will take the seat back, and is best served by plain facts.
		orders, _ := s.investigate(s.uniformBelief(), s.mapRoutes(), nil)
		return orders
	case solved(left), len(s.racing()) == 0, s.mustGuess():
		return s.playByList(left)
	}
	return s.playToWin()
}

// playToWin tries to win before a rival does, even at the risk of a wrong accusation.
func (s *seat) playToWin() []game.Order {
	h := s.readHistory()
	b := s.weightedBelief(h)
	l := rivalTracker{seat: s, routeTable: s.mapRoutes(), history: h, belief: b.thinned(mostGuesses)}
	orders, asked := s.investigate(l.belief, l.routeTable, l.hindrances())
	caseFile, chance := b.favourite()
	if !s.goesOnAfter(orders) && chance >= worthOfWaiting(chance, asked, l.safety()) {
		return s.accuse(caseFile)
	}
	return orders
}

// investigate picks the orders that teach the most, soonest. It also returns
// the suggestion among them, if there is one.
func (s *seat) investigate(b belief, a *routeTable, hindrances map[deduce.Cards]float64) (orders []game.Order, asked *question) {
	options := s.Options()
	if len(options) == 0 && !s.MaySuggest() {
		return end(), nil
	}
	questions := s.questions(b, hindrances)
	suggestIn := func(room deduce.Cards) game.Order {
		q := questions[room]
		asked = &q
		return s.suggest(q.cards)
	}
	p := s.plan(a, questions)
	option, worth := p.choose(options)
	switch {
	case s.MaySuggest() && p.worthNow(s.here()) >= worth:
		orders = []game.Order{suggestIn(s.here())}
	case worth == 0:
		orders = s.finishWithoutMoving(options, suggestIn)
	case option.Order.Verb == game.Enter:
		orders = []game.Order{option.Order}
	default:
		orders = s.follow(option, suggestIn)
	}
	return orders, asked
}

// goesOnAfter reports whether the seat will still be free to accuse after these orders (S9, S11).
func (s *seat) goesOnAfter(orders []game.Order) bool {
	last := orders[len(orders)-1].Verb
	return s.Rules.Dice > 0 && (last == game.Roll || last == game.Enter || last == game.Suggest)
}

// worthOfWaiting is the chance of winning by not accusing yet, when the
// likeliest case file has the chance favourite and the turn's suggestion is asked.
func worthOfWaiting(favourite float64, asked *question, safety float64) float64 {
	later := func(chance, favourite float64) float64 {
		return favourite + (chance-favourite)*secondChance*safety
	}
	if asked == nil {
		return safety * later(1, favourite)
	}
	worth := 0.0
	for answer, chance := range asked.chance {
		waiting := safety * later(chance, asked.favourite[answer])
		if answer == unanswered { // the turn goes on (M9)
			waiting = max(waiting, asked.favourite[answer])
		}
		worth += waiting
	}
	return min(worth, 1-leastDanger/2)
}

// playWithoutAccusing plays on for a seat that knows the answer and may not give it. It
// names cards that others hold, since an unrefuted suggestion would tip them off.
func (s *seat) playWithoutAccusing(solution deduce.Cards) []game.Order {
	decoys := s.deck.All() &^ solution
	for _, kind := range game.Kinds() {
		if cards := s.deck.Kind(kind); decoys&cards&^s.hand != 0 {
			decoys &^= cards & s.hand
		}
	}
	return s.goToNearest(decoys&s.deck.Kind(game.Room), decoys)
}
