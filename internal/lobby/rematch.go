package lobby

import (
	"slices"

	"casefile/game"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// NewRematch asks the people of a finished game to play again. Its guests are Unsent.
func NewRematch(t *table.Table, asker *people.Person) (*Invitation, error) {
	public := t.Play.PublicView()
	plan, err := t.RematchPlan()
	if err != nil {
		return nil, err
	} else if !public.Over {
		return nil, reason.Reason{Kind: reason.RematchTooSoon}
	}
	i := &Invitation{ID: token.New(), Kind: Rematch, Phase: Open, About: t.ID, Setup: Setup{Host: t.Host}}
	i.adopt(plan)
	for _, player := range public.Players {
		seat := plan.Seats[slices.IndexFunc(plan.Seats, func(s table.SeatPlan) bool { return s.Number == player.Seat })]
		i.Before = append(i.Before, Place{Seat: seat.Number, Character: seat.Character, Bot: len(seat.Members) == 0})
		if len(seat.Members) == 0 {
			i.Bots++
		}
		for _, member := range t.Seat(seat.Number).Reachable() {
			p, at := &Guest{Member: member.Member, Seat: seat.Number}, len(i.People)
			if p.Unasked = true; p.Person == asker {
				p.Reply, at = Yes, 0
			}
			i.People = slices.Insert(i.People, at, p)
		}
	}
	return i, nil
}

// seatsAgain lists a rematch's seats in their new turn order, in which the seat
// that started last time goes last. A seat that nobody wants is left out,
// unless a bot is needed to make up the number.
func (i *Invitation) seatsAgain() []table.SeatPlan {
	var seats []table.SeatPlan
	spare := len(i.Before) + len(i.Newcomers()) - game.MinSeats
	for _, place := range i.Before {
		seat := table.SeatPlan{Number: place.Seat, Character: place.Character}
		for _, p := range i.People {
			if p.Seat == place.Seat && p.Accepted() {
				seat.Members = append(seat.Members, p.asInvited())
			}
		}
		if seat.Members == nil && !place.Bot && spare > 0 {
			spare--
		} else {
			seats = append(seats, seat)
		}
	}
	if seats[0].Number != i.Before[0].Seat {
		return seats
	}
	turned := slices.Concat(seats[1:], seats[:1])
	if i.Box.Traits().OrderByCharacter { // M1 stands, so the characters change hands
		for at := range turned {
			turned[at].Character = seats[at].Character
		}
	}
	return turned
}

// Newcomers lists the guests who have said yes to a rematch, and were not in the game before it.
func (i *Invitation) Newcomers() (newcomers []mailer.Address) {
	for _, p := range i.Guests() {
		if p.Seat == 0 && p.Accepted() {
			newcomers = append(newcomers, p.asInvited())
		}
	}
	return newcomers
}

// HostsRematch is a game again, with a seat for each of some newcomers. A host seats people without asking them.
func HostsRematch(t *table.Table, newcomers []mailer.Address) (table.Plan, error) {
	plan, err := t.RematchPlan()
	most, taken := maxSeats(plan.Box), len(slices.DeleteFunc(slices.Clone(plan.Seats), isBots))+len(newcomers)
	if err == nil && taken > most {
		err = reason.Reason{Kind: reason.TooManySeats, Case: "rematch", Count: taken, Limit: most}
	}
	plan.Seats = withNewcomers(plan.Seats, newcomers, most)
	return plan, err
}

func isBots(seat table.SeatPlan) bool { return seat.Members == nil }

// withNewcomers gives each a new seat, or a bot's once the table is full.
func withNewcomers(seats []table.SeatPlan, newcomers []mailer.Address, most int) []table.SeatPlan {
	for _, who := range newcomers {
		if at := slices.IndexFunc(seats, isBots); at >= 0 && len(seats) >= most {
			seats[at].Members = []mailer.Address{who}
			continue
		}
		free := game.Seat(1)
		for slices.ContainsFunc(seats, func(s table.SeatPlan) bool { return s.Number == free }) {
			free++
		}
		seats = append(seats, table.SeatPlan{Number: free, Members: []mailer.Address{who}})
	}
	return seats
}
