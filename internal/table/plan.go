package table

import (
	"crypto/rand"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/store"
	"casefile/internal/token"
	"casefile/mailer"
)

// Limits on a seat, well above what people use.
const (
	maxMembers    = 20
	maxNameLength = 80
)

// Plan is a game that a host asks for.
type Plan struct {
	Box        *game.Box
	Rules      game.Rules
	Seats      []SeatPlan
	Host       string
	UpdatesAll bool
	// Seed is text that the host chose to fix the deal, or "" for a random one.
	Seed string
}

// SeatPlan is one seat of a Plan.
type SeatPlan struct {
	Number    game.Seat
	Members   []mailer.Address
	Character game.Card // "" for the first one free
}

// Start deals a game. Its notices are the briefings.
func Start(id string, plan Plan, own string, now time.Time) (*Table, error) {
	record := &store.Game{ID: id, CreatedAt: now, Host: plan.Host, HostToken: token.New()}
	setup := game.Setup{Rules: plan.Rules, Entrants: plan.entrants(), SeedChosen: plan.Seed != ""}
	if setup.SeedChosen {
		setup.Seed = game.SeedFromText(plan.Seed)
	} else {
		rand.Read(setup.Seed[:])
	}
	for _, seat := range plan.Seats {
		record.Seats = append(record.Seats, &store.Seat{Number: seat.Number, Token: token.New()})
		for _, member := range seat.Members {
			setup.Rules.HostPlays = setup.Rules.HostPlays || SameMailbox(member.Email, plan.Host)
		}
	}
	var err error
	if record.Play, err = game.New(plan.Box, setup); err != nil {
		return nil, err
	}
	t := Open(record, own)
	t.reasked = true
	for _, seat := range plan.Seats {
		for _, member := range seat.Members {
			if err := t.admit(t.Seat(seat.Number), member, plan.UpdatesAll); err != nil {
				return nil, err
			}
		}
	}
	return t, nil
}

func (p Plan) entrants() []game.Entrant {
	free := slices.DeleteFunc(p.Box.Cards(game.Suspect), func(character game.Card) bool {
		return slices.ContainsFunc(p.Seats, func(seat SeatPlan) bool { return seat.Character == character })
	})
	entrants := make([]game.Entrant, len(p.Seats))
	for i, seat := range p.Seats {
		entrants[i] = game.Entrant{Seat: seat.Number, Character: seat.Character}
		if seat.Character == "" && len(free) > 0 {
			entrants[i].Character, free = free[0], free[1:]
		}
	}
	return entrants
}

// admit adds an address to a seat. Its first letter will be the briefing.
func (t *Table) admit(seat *store.Seat, who mailer.Address, updatesAll bool) error {
	if err := t.refuseAddress(seat, who); err != nil {
		return err
	}
	seat.Members = append(seat.Members, &store.Member{Address: who.Email, Name: who.Name, UpdatesAll: updatesAll})
	return nil
}

// refuseAddress says why an address cannot join a seat (C3, C13).
func (t *Table) refuseAddress(seat *store.Seat, who mailer.Address) error {
	taken, _ := t.Member(who.Email)
	switch {
	case SameMailbox(who.Email, t.own):
		return fmt.Errorf("%s is casefile's own mailbox, so it cannot play", who.Email)
	case taken != nil:
		return fmt.Errorf("%s already has seat %d, and an address holds one seat a game", who.Email, taken.Number)
	case SameMailbox(who.Email, t.Host) && !t.Play.PublicView().Rules.HostPlays:
		return fmt.Errorf("%s is the host, who has been sent this game's secrets", who.Email)
	case len(seat.Members) == maxMembers:
		return fmt.Errorf("seat %d already has %d addresses, which is the most", seat.Number, maxMembers)
	case utf8.RuneCountInString(who.Name) > maxNameLength:
		return fmt.Errorf("the name for %s is longer than %d characters", who.Email, maxNameLength)
	}
	return nil
}
