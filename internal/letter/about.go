package letter

import (
	"cmp"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/bot/deduce"
	"casefile/internal/catalog"
	"casefile/internal/order"
)

// mostRecalled is how many of a player's suggestions an answer about them gives.
const mostRecalled = 3

// aboutCard is what the reader knows of one card.
type aboutCard struct {
	*page
	Card game.Card
	// Holder is the seat that is known to have it. Lacking lists those known not to, if nobody is.
	Holder  game.Seat
	Lacking []game.Seat
	// ShownOn is the turn on which the Holder first showed it to the reader, or 0.
	ShownOn int
	// Solves says that it must be in the case file, and Open that it may be.
	Solves, Open bool
	Odds         catalog.Words
	// WaysThere is how the reader could get there, if it is a room.
	WaysThere []wayPage
}

// AboutCard gathers them.
func (p *page) AboutCard(card game.Card) aboutCard {
	notes, turn := p.notebook(), 0
	facts := aboutCard{page: p, Card: card, Solves: notes.InCaseFile(card) == deduce.Yes, Open: notes.InCaseFile(card) != deduce.No}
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
	if mover := p.NextMover(); mover != nil {
		facts.WaysThere = mover.waysWhere(func(o game.Option) bool { return o.To == game.Place(card) })
	}
	if facts.Open && !facts.Solves {
		facts.Odds = p.odds(card)
	}
	return facts
}

// aboutPlayer is what the reader knows of one seat.
type aboutPlayer struct {
	*page
	game.Player
	Known    rival
	Recalled []recalled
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
	facts, turn, theirs := &aboutPlayer{page: p, Player: p.View.Player(seat)}, 0, false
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
				facts.Recalled = append(facts.Recalled, recalled{Turn: turn, Cards: fact.Cards})
			}
		case game.Disproved:
			if theirs {
				facts.Recalled[len(facts.Recalled)-1].By = fact.Seat
			}
		case game.Unrefuted:
			if theirs {
				facts.Recalled[len(facts.Recalled)-1].Unrefuted = true
			}
		}
	}
	facts.Recalled = facts.Recalled[max(len(facts.Recalled)-mostRecalled, 0):]
	return facts
}

// Rule is the explanation of one topic, or else the list of topics.
func (p *page) Rule(topic string) (catalog.Words, error) {
	if !p.wording.has("rules/" + topic) {
		topic = "topics"
	}
	return p.wording.render("rules/"+topic, p)
}

// Help is a line for each of the reader's orders that has some traits, or with "other" none of the rest.
func (p *page) Help(group string) (text catalog.Words, err error) {
	groups := map[string]order.Trait{"turn": order.OfTurn, "poll": order.OfPoll, "talk": order.Talks, "personal": order.Personal}
	for _, row := range order.Rows(p.roles()) {
		name := strings.ReplaceAll(string(row.Verb), " ", "-")
		switch fits := row.Is(groups[group]) || group == "other" && !row.Is(order.OfTurn|order.OfPoll|order.Talks|order.Personal); {
		case fits && p.wording.has("help/"+name):
			line, lineErr := p.wording.render("help/"+name, p)
			text, err = text+line+"\n", cmp.Or(err, lineErr)
		case fits && p.wording.catalog.Has("help."+name):
			text += "- " + p.T("help."+name, "weapon", p.Weapon(), "room", p.Room()) + "\n"
		}
	}
	return text, err
}

// roles are those whose orders the letter's help lists. A league's officers have theirs in every letter.
func (p *page) roles() order.Role {
	switch {
	case p.Case == nil:
		return order.Member
	case p.View.Seat == 0:
		return order.Host
	}
	return order.Player
}
