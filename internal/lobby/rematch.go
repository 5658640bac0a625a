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
	spare := len(i.Before) - game.MinSeats
	for _, place := range i.Before {
		seat := table.SeatPlan{Number: place.Seat, Character: place.Character}
		for _, p := range i.People {
			if p.Seat == place.Seat && p.Accepted() {
				seat.Members = append(seat.Members, mailer.Address{Name: p.Given, Email: p.Address})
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
