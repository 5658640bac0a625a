package parser

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/internal/when"
	"casefile/parser/language"
)

// guard finds why orders, however plainly given, have a second reading. It lists the readings, best first.
func (r *reader) guard(orders order.List) (doubt Doubt, readings []order.List) {
	readings = []order.List{orders}
	for at, o := range orders {
		instead := func(other order.Order) order.List {
			other.Planned = o.Planned
			return slices.Concat(orders[:at], order.List{other}, orders[at+1:])
		}
		switch secret := r.secretIn(o); {
		case secret.Cause != "" && o.Verb == order.Say:
			return secret, []order.List{orders, instead(order.Order{Verb: order.Team, Text: o.Text})}
		case secret.Cause != "":
			return secret, []order.List{orders}
		case o.Verb == order.Accuse && !orders.Has(order.Suggest):
			readings = []order.List{orders, instead(order.Order{Verb: order.Suggest, Cards: o.Cards})}
		case o.Verb == order.Suggest && r.mayAccuse(orders, at) != nil:
			return Doubt{Cause: reason.MaybeAccusation}, []order.List{orders, r.mayAccuse(orders, at)}
		case o.Verb == order.Move && r.needsBoat(o.Place):
			return Doubt{reason.WastedTurn, string(o.Place)}, []order.List{instead(order.Order{Verb: order.Sail, Place: o.Place}).Without(order.Roll).Planned(orders.IsPlanned()),
				order.List{{Verb: order.Toward, Place: o.Place}}.Planned(orders.IsPlanned())}
		case o.Verb == order.Drop && r.sharedTeam(o.Text) != "":
			return Doubt{reason.MaybeOnePerson, o.Text}, []order.List{instead(order.Order{Verb: order.Drop, Text: r.sharedTeam(o.Text)}), instead(order.Order{Verb: order.Remove, Text: o.Text})}
		case o.Verb == order.Invite || o.Verb == order.Extend || o.Verb == order.Reschedule:
			if hour, evening, morning := when.Readings(o.Text); hour != "" {
				return Doubt{reason.MorningOrEvening, hour}, []order.List{instead(order.Order{Verb: o.Verb, Text: evening}), instead(order.Order{Verb: o.Verb, Text: morning})}
			}
		case o.Verb == order.No && r.View != nil && !r.awaitsYesOrNo() && // it would give up a seat, and "I'll pass" may only end a turn
			slices.ContainsFunc(r.pieces, func(m match) bool { return m.verb() == order.No && m.Strength < language.Firm }):
			return Doubt{Cause: reason.Reworded}, []order.List{orders}
		case o.Verb == order.Yes && len(orders) == 1 && !r.Proposed && r.holds(language.Resting) && r.mayGive(order.Keep): // to "does each team stay?", and it would undo any drop
			return Doubt{Cause: reason.Reworded}, []order.List{{{Verb: order.Keep, Text: order.Everyone}}}
		}
	}
	return Doubt{}, readings
}

// mayAccuse is the accusation that three names with no verb of their own may be, if the seat has grounds for it.
func (r *reader) mayAccuse(orders order.List, suggestion int) order.List {
	cards := orders[suggestion].Cards
	if move := find(orders, order.Move); move >= 0 && cards[game.Room] == "" {
		cards[game.Room] = game.Card(orders[move].Place)
	}
	hasVerb := slices.ContainsFunc(r.orderPieces(), func(m match) bool { return m.Strength == language.Firm || m.verb() == order.Move && m.words > 0 })
	if hasVerb || r.MayAccuse == nil || cards[game.Room] == "" || !r.MayAccuse(cards) {
		return nil
	}
	return order.List{{Verb: order.Accuse, Cards: cards}}.Planned(orders.IsPlanned())
}

// needsBoat reports whether no roll can reach a place, and a boat can.
func (r *reader) needsBoat(to game.Place) bool {
	if r.View == nil || !r.traits.Boulevard {
		return false
	}
	ways := filter(r.View.Options(), func(o game.Option) bool { return o.To == to })
	return slices.ContainsFunc(ways, func(o game.Option) bool { return o.Way == game.ByBoat }) &&
		all(ways, func(o game.Option) bool {
			return o.Way == game.ByBoat || o.Reach != game.InReach && o.Reach != game.WithLuck
		})
}

// sharedTeam is the team that the owner of an address has with somebody else, or "".
func (r *reader) sharedTeam(address string) string {
	owner := r.person(func(p Person) bool { return strings.EqualFold(p.Address, address) })
	return r.person(func(p Person) bool { return p != owner && p.Team == owner.Team }).Team
}
