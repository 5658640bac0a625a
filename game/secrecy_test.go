package game

import (
	"slices"
	"strings"
	"testing"
)

// Two games are played in step. They differ in where two cards lie, which no
// order names, and in all that the other seats do in private.
func TestSeatCannotTellApartGamesThatDifferOnlyInSecrets(t *testing.T) {
	eachGame(t, func(t *testing.T, c *chaos) {
		g := c.game
		viewer, a, b := c.secretPair()
		twin := withCardsSwapped(g, a, b)
		for kind := range c.cards {
			c.cards[kind] = slices.DeleteFunc(c.cards[kind], func(card Card) bool { return card == a || card == b })
		}
		for step := 0; step < stepsInAGame && !g.all.Over; step++ {
			if step%10 == 0 { // a log only grows, so a difference would last
				equal(t, "the seat's view", twin.View(viewer), g.View(viewer))
				equal(t, "the playing host's view", twin.HostView(), g.HostView())
			}
			if g.Waiting().Seat == viewer {
				checkProbes(t, c, twin, viewer)
			}
			if !c.showDifferentCards(t, twin, viewer) {
				act := c.next()
				equal(t, "refusal", act(twin), act(g))
			}
			c.whisper(twin, viewer)
		}
	})
}

// secretPair picks a viewer, a suspect or weapon in the case file, and one of
// the same kind in another seat's hand.
func (c *chaos) secretPair() (viewer Seat, hidden, held Card) {
	for {
		viewer, kind, holder := c.seat(), oneOf(c, Suspect, Weapon), c.game.all.Player(c.seat())
		if held := oneOf(c, holder.Hand...); holder.Seat != viewer && c.game.all.Box.Is(held, kind) {
			return viewer, c.game.all.CaseFile[kind], held
		}
	}
}

func withCardsSwapped(g *Game, a, b Card) *Game {
	swap := func(cards []Card) []Card {
		cards = slices.Clone(cards)
		for i, card := range cards {
			if card == a || card == b {
				cards[i] = either(card == a, b, a)
			}
		}
		return cards
	}
	events := slices.Clone(g.Events())
	for i, event := range events {
		switch fact := event.Fact.(type) {
		case CaseFiled:
			events[i].Fact = CaseFiled{Trio(swap(fact.Cards[:]))}
		case Dealt:
			events[i].Fact = Dealt{fact.Seat, swap(fact.Cards)}
		}
	}
	return Load(g.all.Box, events)
}

// showDifferentCards answers a poll between other seats differently in the two games, if it can.
func (c *chaos) showDifferentCards(t *testing.T, twin *Game, viewer Seat) bool {
	v := c.game.all
	seat := v.Waiting.Seat
	cards := v.Turn.Suggestion.Among(v.Player(seat).Hand)
	if v.Waiting.For != ForRefutation || v.Halt != "" || seat == viewer || v.Turn.Seat == viewer || len(cards) < 2 {
		return false
	}
	equal(t, "refusal", c.game.Play(seat, Order{Verb: Show, Card: cards[0]}), nil)
	equal(t, "refusal", twin.Play(seat, Order{Verb: Show, Card: cards[1]}), nil)
	return true
}

// whisper has the awaited seat do something private, in the twin alone.
func (c *chaos) whisper(twin *Game, viewer Seat) {
	v := twin.all
	seat := v.Waiting.Seat
	if seat == viewer || !c.oneIn(3) {
		return
	}
	twin.Confer(seat, "Bob", "psst")
	switch {
	case v.Waiting.For == ForRefutation && len(v.Turn.Suggestion.Among(v.Player(seat).Hand)) > 0:
		_ = twin.Play(seat, Order{Verb: Pass})
	case v.Waiting.For == ForTurn && v.Halt == "":
		twin.TimeOutAccusation()
	}
}

// checkProbes sends a mail that would be legal or not depending on a verdict, a
// poll or a roll. It is right about one game only, and the other has other dice too.
func checkProbes(t *testing.T, c *chaos, twin *Game, viewer Seat) {
	v, solution := c.game.View(viewer), c.game.all.CaseFile
	accuse, suggest := Order{Verb: Accuse, Cards: solution}, Order{Verb: Suggest, Cards: Trio{solution[Suspect], solution[Weapon]}}
	sense := c.sense(v)
	probe := slices.Concat(sense[:c.IntN(2)], oneOf(c, []Order{accuse}, []Order{suggest}, []Order{suggest, accuse}, []Order{{Verb: Roll}}),
		[]Order{oneOf(c, accuse, suggest, Order{Verb: End}, Order{Verb: Move, Place: Place(solution[Room])}, c.anyOrder(v))})

	first, second := clone(c.game), clone(twin)
	second.emit(Audience{}, Seeded{SeedFromText("other dice")})
	refusal := first.Play(viewer, probe...)
	equal(t, "refusal of a probe", second.Play(viewer, probe...), refusal)
	if refusal != nil {
		equal(t, "the view after a refused probe", second.View(viewer), first.View(viewer))
	}
}

func TestVerdictsAndPollsCannotBeProbedForFree(t *testing.T) {
	for probe, reason := range map[string]Reason{
		"accuse Plum, WEAPON, Library; move Hall":                                AlreadyAnswered,
		"move Hall; suggest Plum, WEAPON; suggest Plum, Knife":                   AfterSuggestion,
		"move Hall; suggest Plum, WEAPON; move Study":                            AfterSuggestion,
		"move Hall; suggest Plum, WEAPON; accuse Plum, Rope":                     NoSuchCard,
		"move Hall; suggest Plum, WEAPON; accuse Plum, WEAPON, Library; passage": AlreadyAnswered,
	} {
		for _, weapon := range []string{"Rope", "Wrench"} {
			besideHall(t, AutoAnswer).refuses(1, strings.ReplaceAll(probe, "WEAPON", weapon), reason)
		}
	}
}
