package game

import (
	"slices"
	"testing"
)

func TestRandomGamesKeepTheirInvariants(t *testing.T) {
	eachGame(t, func(t *testing.T, c *chaos) {
		g := c.game
		for step := 0; step < stepsInAGame && !g.all.Over; step++ {
			if c.hostsMoment() {
				_ = c.hostAction()(g)
			} else {
				checkMail(t, c)
			}
			checkOptions(t, g)
			checkWayForward(t, g)
		}
		sameGame(t, "the replayed game", clone(g), g)
		checkCards(t, g)
		checkRoutes(t, g)
		checkEndsWhenSolved(t, g)
	})
}

// checkMail plays a random mail, and sometimes what its refusal offers instead.
func checkMail(t *testing.T, c *chaos) {
	g := c.game
	seat, orders := c.mail()
	v, before := g.View(seat), len(g.Events())
	predicted := v.Check(orders...)
	if c.oneIn(10) {
		equal(t, "the view after Check", v, g.View(seat))
	}
	refusal := g.Play(seat, orders...)
	equal(t, "Play against Check", refusal, predicted)
	if refusal == nil {
		return
	}
	left := g.Events()[before:]
	if flagged := refusal.Reason == Withholding && len(left) == 1 && left[0].Fact == (Withheld{seat}); !flagged {
		equal(t, "what the refusal left", left, []Event{})
		if c.oneIn(5) {
			sameGame(t, "the game after a refusal", g, clone(g))
		}
	}
	if again := either(c.oneIn(2), g, clone(g)).Play(seat, refusal.Instead...); again != nil {
		t.Fatalf("%v is offered instead of %v, but: %v", refusal.Instead, orders, again)
	}
}

func checkOptions(t *testing.T, g *Game) {
	v := g.View(g.Waiting().Seat)
	suggest := Order{Verb: Suggest, Cards: Trio{v.Box.cards[Suspect][0], v.Box.cards[Weapon][0]}}
	equal(t, "MaySuggest against Check", v.MaySuggest(), v.Check(suggest) == nil)
	for _, option := range v.Options() {
		if option.Order == (Order{}) {
			continue
		}
		if refusal := v.Check(option.Order); refusal != nil {
			t.Fatalf("%+v is offered, but: %v", option, refusal)
		}
		if option.Reach != InReach || option.To == "" || option.Order.Verb == Enter {
			continue
		}
		trial := clone(g)
		equal(t, "refusal of "+option.Order.String(), trial.Play(v.Seat, option.Order), nil)
		equal(t, "place after "+option.Order.String(), trial.all.Position(v.Seat), option.To)
		equal(t, "a suggestion can follow "+option.Order.String(), v.Check(option.Order, suggest) == nil, option.MaySuggest)
		equal(t, "the turn waits after "+option.Order.String(), trial.Waiting() == g.Waiting(), option.MaySuggest)
	}
}

// checkWayForward asserts that the awaited seat can answer without having to accuse.
func checkWayForward(t *testing.T, g *Game) {
	waiting := g.Waiting()
	equal(t, "nobody is awaited", waiting == Waiting{}, g.all.Over)
	if g.all.State() != StatePlaying {
		return
	}
	v := g.View(waiting.Seat)
	player := v.Player(v.Seat)
	equal(t, "the question as its seat sees it", v.Asked(), waiting.For)
	if waiting.For != ForTurn && player.Control != Person || waiting.For != ForRefutation && player.Out {
		t.Fatalf("%+v is asked for %s", player, waiting.For)
	}
	answers := []Order{{Verb: End}, {Verb: Pass}}
	for _, card := range player.Hand {
		answers = append(answers, Order{Verb: Show, Card: card})
	}
	for _, option := range v.Options() {
		answers = append(answers, option.Order)
	}
	if !slices.ContainsFunc(answers, func(o Order) bool { return v.Check(o) == nil }) {
		t.Fatalf("no answer to %+v in %+v", waiting, v.Turn)
	}
}

func checkCards(t *testing.T, g *Game) {
	v := g.AuditView()
	cards := slices.Clone(v.CaseFile[:])
	for _, player := range v.Players {
		equal(t, "hand size", len(player.Hand), player.HandSize)
		cards = append(cards, player.Hand...)
	}
	equal(t, "the cards in play", slices.Sorted(slices.Values(cards)), slices.Sorted(slices.Values(v.Box.Deck())))

	var named Trio
	for _, entry := range v.Log {
		switch fact := entry.Fact.(type) {
		case Suggested:
			named = fact.Cards
		case Passed:
			equal(t, "cards passed over", named.Among(v.Player(fact.Seat).Hand), nil)
		case Shown:
			equal(t, "the card shown is named and held", slices.Contains(named.Among(v.Player(fact.Seat).Hand), fact.Card), true)
		}
	}
}

// checkEndsWhenSolved asserts that timeouts alone bring round a turn, on which the solution wins.
func checkEndsWhenSolved(t *testing.T, g *Game) {
	_ = g.Resume()
	for i, turn := 0, g.all.Turn.Number; i < MaxSeats+2 && g.all.Turn.Number == turn; i++ {
		g.TimeOut()
	}
	if seat := g.Waiting().Seat; seat != 0 {
		equal(t, "refusal", g.Play(seat, Order{Verb: Accuse, Cards: g.all.CaseFile}), nil)
		equal(t, "winner", g.PublicView().Winner, seat)
	}
}

// sameGame compares the truth and every view, which one game has kept up and the other builds afresh.
func sameGame(t *testing.T, what string, got, want *Game) {
	t.Helper()
	equal(t, what, got.all, want.all)
	equal(t, what+", in public", got.PublicView(), want.PublicView())
	equal(t, what+", for the host", got.AuditView(), want.AuditView())
	for _, player := range want.all.Players {
		equal(t, what+", for a seat", got.View(player.Seat), want.View(player.Seat))
	}
}
