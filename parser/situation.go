package parser

import (
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/parser/language"
)

// Situation is what a mail is read against. Its zero value is a turn in no
// particular game, where the piece is in no room and every card is secret.
type Situation struct {
	// View is the sender's own seat's view, if they have one. It must be no other.
	// If it is Ahead, what the sender says they will do next turn is a plan.
	View *game.View
	// Asks is the question that a player answers, where there is no View.
	Asks game.Question
	// Judge says why orders could not be carried out. Without one, the View judges.
	Judge func(order.List) error
	// MayAccuse, if set, reports whether the seat has grounds to accuse with three names.
	MayAccuse func(game.Trio) bool

	// Proposed says that the mail replies to a letter that asks for a yes or a no.
	Proposed bool
	// Final says that what is proposed cannot be taken back, so that only a plain yes will do.
	Final bool
	// Standing is the proposal that waits for the sender, or else their plan.
	Standing order.List
	// Earlier is the mail that led to that proposal, and Latest their last two, newest first. Each is as Words.All gave it.
	Earlier string
	Latest  []string
	// Familiar is the Signature of their earlier mail.
	Familiar []string
	// Offered is the chat that the letter offers to pass on. A reply may then name only whom it is for.
	Offered string
	// Draft says that the letter asks who will play, so that a bare list of addresses invites them.
	Draft bool

	// Names are the people and teams that the sender may greet, sign as or name.
	Names []string
	// Sender is their own name at the table.
	Sender string
	// Seats gives the seat of each of them. A name that two seats share has seat 0.
	Seats map[string]game.Seat
	// League, if set, tells teams from people.
	League *League

	// Public is the game that the sender hosts, against which the orders that they enter for a seat are read.
	Public     game.PublicView
	seeksEntry bool
}

// League is what the mail of a league's people is read against.
type League struct {
	Teams  []Team
	People []Person
	// Resting says that the league is between games, when its manager is asked who stays.
	Resting bool
	// Invited is the sender's own team, if it has an invitation or an offer to answer.
	Invited string
}

// Team is a team of record, or with no Number a waiting one.
type Team struct {
	Name   string
	Number game.Seat
}

// Person is somebody in a league. A subscriber may have no Team.
type Person struct{ Name, Address, Team string }

func (r *reader) isInvited() bool {
	return r.roles.Has(order.Guest) || r.roles.Has(order.Invitee) && (r.League == nil || r.League.Invited != "")
}

// awaitsYesOrNo reports whether the letter asked for one.
func (r *reader) awaitsYesOrNo() bool { return r.Proposed || r.isInvited() }

func (r *reader) holds(when language.Condition) bool {
	switch when {
	case language.Asked:
		return r.Proposed
	case language.Invited:
		return r.isInvited() || r.roles.Has(order.Invitee) && !r.Proposed
	case language.Offered:
		return r.Offered != ""
	case language.Draft:
		return r.Draft
	case language.Ahead:
		return r.View != nil && r.View.Ahead
	case language.Over:
		return r.View != nil && r.View.Over || r.View == nil && r.roles.Has(order.Host)
	case language.Boulevard, language.House:
		return r.traits.Boulevard == (when == language.Boulevard)
	case language.Resting, language.Inviting:
		return (r.League != nil && r.League.Resting) == (when == language.Resting)
	}
	return true
}

func (r *reader) mayGive(verb order.Verb) bool {
	return order.RowOf(verb).Roles.Has(r.roles) || verb == language.Plan && r.roles.Has(order.Player) || isAnswer(verb) && r.roles != 0
}

// applies reports whether a wording that starts at a token can be an order of this sender's, now.
// Everyday words answer only the question that was asked.
func (r *reader) applies(section *language.Section, strength language.Strength, at int) bool {
	verb, polled := section.Forms[0].Verb, r.asked == game.ForRefutation && at < r.planFrom
	switch row := order.RowOf(verb); {
	case !r.holds(section.When) || !r.mayGive(verb) && section.When != language.Offered, verb == order.For && !r.seeksEntry:
		return false
	case verb == order.No && polled:
		return r.awaitsYesOrNo()
	case strength == language.Firm, polled && strength == language.Loose && travels(order.Order{Verb: verb}): // so that "I'll head to the Hall" shows no card
		return true
	case row.Is(order.OfPoll):
		return polled
	case row.Is(order.OfTurn):
		return !polled && (r.asked != "" || at >= r.planFrom)
	}
	return true
}

func isAnswer(verb order.Verb) bool { return verb == order.Yes || verb == order.No }

// isSecret reports whether the sender holds a card or has been shown it, in a game that still runs.
func (r *reader) isSecret(card game.Card) bool {
	v := r.View
	return v == nil || !v.Over && (slices.Contains(v.Player(v.Seat).Hand, card) || slices.ContainsFunc(v.Log, func(e game.Entry) bool {
		shown, isShown := e.Fact.(game.Shown)
		return isShown && shown.Card == card
	}))
}

// judge says why orders may not be played now. A polled seat's plan is for a turn that its View does not show.
func (r *reader) judge(orders order.List) error {
	polled := r.asked == game.ForRefutation
	if r.Judge != nil {
		return r.Judge(orders)
	} else if polled && orders.IsPlanned() {
		orders = orders.Except(order.OfTurn)
	}
	if r.View != nil && orders.Plays() != nil {
		if refusal := r.View.Check(orders.Plays()...); refusal != nil {
			return refusal
		}
	} else if orders.Any(order.OfPoll) && !polled || orders.Any(order.OfTurn) && polled {
		return reason.Reason{Kind: reason.NothingAsked}
	}
	return nil
}
