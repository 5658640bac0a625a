package parser

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
)

// League is what the mail of a league's keeper or manager is read against.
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

func (p *Parser) isOfficer() bool { return p.serves(order.Keeper) || p.serves(order.Manager) }

// league is the situation's. Without one, any of the Names may be a team.
func (h hearing) league() League {
	if h.League != nil {
		return *h.League
	}
	var l League
	for _, name := range h.Names {
		l.Teams = append(l.Teams, Team{Name: name})
	}
	return l
}

// personAt finds somebody by their address. A stranger has nothing else.
func (l League) personAt(address string) Person {
	if i := slices.IndexFunc(l.People, func(p Person) bool { return strings.EqualFold(p.Address, address) }); i >= 0 {
		return l.People[i]
	}
	return Person{Address: address}
}

func (l League) hasTeamMates(who Person) bool {
	return who.Team != "" && slices.ContainsFunc(l.People, func(p Person) bool { return p.Team == who.Team && p != who })
}

// teamOrPerson offers both readings of a drop that names a team by one of its several members.
func (h hearing) teamOrPerson(orders order.List) (Doubt, []candidate) {
	var doubt Doubt
	var wholeTeams, onlyPeople order.List
	for _, o := range orders {
		if o.Verb != order.Drop || !strings.Contains(o.Text, "@") || !h.knowsArgument(o) {
			wholeTeams, onlyPeople = append(wholeTeams, o), append(onlyPeople, o)
			continue
		}
		for _, named := range order.SplitTeams(o.Text) {
			team := order.Order{Verb: order.Drop, Text: named}
			person := team
			if who := h.league().personAt(address.FindString(named)); h.league().hasTeamMates(who) {
				team.Text, person = who.Team, order.Order{Verb: order.Remove, Text: who.Address}
				doubt = Doubt{MaybeOnePerson, who.Address}
			}
			if onlyPeople = append(onlyPeople, person); !slices.Contains(wholeTeams, team) {
				wholeTeams = append(wholeTeams, team)
			}
		}
	}
	return doubt, []candidate{{orders: wholeTeams}, {orders: onlyPeople}}
}
