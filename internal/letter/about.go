package letter

import (
	"slices"

	"casefile/game"
	"casefile/internal/bot/deduce"
	"casefile/internal/order"
)

// mostRecalled is how many of a player's suggestions an answer about them gives.
const mostRecalled = 3

// aboutCard is what the reader knows of one card.
type aboutCard struct {
	Card game.Card
	// Holder is the seat that is known to have it. Lacking lists those known not to, if nobody is.
	Holder  game.Seat
	Lacking []game.Seat
	// ShownOn is the turn on which the Holder first showed it to the reader, or 0.
	ShownOn int
	// Solves says that it must be in the case file, and Open that it may be.
	Solves, Open bool
	Odds         string
	// Ways is how the reader could get there, if it is a room.
	Ways []game.Option
	// From is the reader's page on their turn, for what is in the way.
	From *page
}

// AboutCard gathers them.
func (p *page) AboutCard(card game.Card) (facts aboutCard, err error) {
	notes, turn := p.notebook(), 0
	facts = aboutCard{Card: card, Solves: notes.InCaseFile(card) == deduce.Yes, Open: notes.InCaseFile(card) != deduce.No, From: p}
	for _, player := range p.View.Players {
		if holds := notes.Holds(player.Seat, card); holds == deduce.Yes {
			facts.Holder = player.Seat
		} else if holds == deduce.No && player.Seat != p.View.Seat {
			facts.Lacking = append(facts.Lacking, player.Seat)
		}
	}
	for _, entry := range p.View.Log {
		if _, begins := entry.Fact.(game.TurnBegan); begins {
			turn++
		} else if shown, isShown := entry.Fact.(game.Shown); isShown && shown.Card == card && shown.To == p.View.Seat && facts.ShownOn == 0 {
			facts.ShownOn = turn
		}
	}
	if p.Asks() != game.ForTurn && !p.View.Over && !p.Me.Out {
		next := *p.Case
		next.View = p.Case.own.NextTurn().Untyped()
		facts.From = newPage(p.wording, contents{Case: &next}, p.now)
	}
	facts.Ways = facts.From.options(func(o game.Option) bool { return o.To == game.Place(card) })
	if facts.Open && !facts.Solves {
		facts.Odds, err = p.odds(card)
	}
	return facts, err
}

// aboutPlayer is what the reader knows of one seat.
type aboutPlayer struct {
	game.Player
	Known       rival
	Suggestions []recalled
}

// recalled is a suggestion, and who disproved it, if anybody did.
type recalled struct {
	Turn      int
	Cards     game.Trio
	By        game.Seat
	Unrefuted bool
}

// AboutPlayer gathers them for the seat that a question names, by its character, its team or one of its people. It gives nil if there is none.
func (p *page) AboutPlayer(o order.Order) *aboutPlayer {
	seat := p.View.SeatOf(o.Card)
	for _, team := range p.Case.Teams {
		if o.Text != "" && (team.Name == o.Text || slices.Contains(team.Members, o.Text)) {
			seat = team.Seat
		}
	}
	if seat == 0 {
		return nil
	}
	facts, turn, theirs := &aboutPlayer{Player: p.View.Player(seat)}, 0, false
	for _, known := range p.Rivals() {
		if known.Seat == seat {
			facts.Known = known
		}
	}
	for _, entry := range p.View.Log {
		switch fact := entry.Fact.(type) {
		case game.TurnBegan:
			turn++
		case game.Suggested:
			if theirs = fact.Seat == seat; theirs {
				facts.Suggestions = append(facts.Suggestions, recalled{Turn: turn, Cards: fact.Cards})
			}
		case game.Disproved:
			if theirs {
				facts.Suggestions[len(facts.Suggestions)-1].By = fact.Seat
			}
		case game.Unrefuted:
			if theirs {
				facts.Suggestions[len(facts.Suggestions)-1].Unrefuted = true
			}
		}
	}
	facts.Suggestions = facts.Suggestions[max(len(facts.Suggestions)-mostRecalled, 0):]
	return facts
}

// Rule is the explanation of one topic, or else the list of topics.
func (p *page) Rule(topic string) (string, error) {
	if p.wording.text.Lookup("rules/"+topic) == nil {
		topic = "topics"
	}
	return p.wording.render("rules/"+topic, p)
}
