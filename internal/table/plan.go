package table

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/token"
	"casefile/mailer"
)

// Plan is a game that a host asks for.
type Plan struct {
	Box    *game.Box
	Rules  game.Rules
	Terms  store.Terms
	Seats  []SeatPlan
	Host   string
	League string
	Honors game.Seat
	// Seed is text that the host chose to fix the deal, or "" for a random one.
	Seed string
}

// DefaultTerms are those of a host who chooses none.
func DefaultTerms() store.Terms {
	return store.Terms{TurnTime: 24 * time.Hour, Grace: 24 * time.Hour, BotLevel: string(bot.Notepad), Notebook: letter.FactsNotebook}
}

// SeatPlan is one seat of a Plan. With no members it is a bot's.
type SeatPlan struct {
	Number    game.Seat
	Team      string
	Members   []mailer.Address
	Character game.Card // "" for the first one free
}

// HostPlays reports whether the host said so, or has a seat (C13).
func (p Plan) HostPlays() bool {
	return p.Rules.HostPlays || slices.ContainsFunc(p.Seats, func(seat SeatPlan) bool {
		return slices.ContainsFunc(seat.Members, func(who mailer.Address) bool { return SameMailbox(who.Email, p.Host) })
	})
}

// Start deals a game. Its notices are the briefings.
func Start(id string, plan Plan, own string, now time.Time) (*Table, error) {
	record := &store.Game{ID: id, CreatedAt: now, League: plan.League, Terms: plan.Terms, Host: plan.Host, HostToken: token.New()}
	setup := game.Setup{Rules: plan.Rules, Entrants: plan.entrants(), Honors: plan.Honors, SeedChosen: plan.Seed != ""}
	setup.Rules.HostPlays = plan.HostPlays()
	if setup.SeedChosen {
		setup.Seed = game.SeedFromText(plan.Seed)
	} else {
		rand.Read(setup.Seed[:])
	}
	for _, seat := range plan.Seats {
		record.Seats = append(record.Seats, &store.Seat{Number: seat.Number, Team: seat.Team, Token: token.New()})
	}
	var err error
	if record.Play, err = game.New(plan.Box, setup); err != nil {
		return nil, err
	}
	t := Open(record, own, now)
	t.newClock()
	for _, seat := range plan.Seats {
		for _, member := range seat.Members {
			if err := t.admit(t.Seat(seat.Number), member); err != nil {
				return nil, err
			}
		}
	}
	t.advance()
	return t, nil
}

// RematchPlan is a new game with the same people and rules, and a fresh deal.
func (t *Table) RematchPlan() (Plan, error) {
	view := t.Play.PublicView()
	plan := Plan{Box: view.Box, Rules: view.Rules, Terms: t.Terms, Host: t.Host}
	people := 0
	for _, seat := range t.Seats {
		again := SeatPlan{Number: seat.Number, Character: view.Player(seat.Number).Character}
		for _, member := range reachable(seat) {
			again.Members = append(again.Members, addressOf(member))
		}
		people += len(again.Members)
		plan.Seats = append(plan.Seats, again)
	}
	switch {
	case t.League != "":
		return plan, fmt.Errorf("this game is part of the league %s, whose next game starts with an invitation", t.League)
	case t.Rematch != "":
		return plan, fmt.Errorf("this game has had its rematch, which is game %s", t.Rematch)
	case people == 0:
		return plan, errors.New("everyone has left this game")
	}
	return plan, nil
}

func (p Plan) entrants() []game.Entrant {
	free := slices.DeleteFunc(p.Box.Cards(game.Suspect), func(character game.Card) bool {
		return slices.ContainsFunc(p.Seats, func(seat SeatPlan) bool { return seat.Character == character })
	})
	entrants := make([]game.Entrant, len(p.Seats))
	for i, seat := range p.Seats {
		entrants[i] = game.Entrant{Seat: seat.Number, Character: seat.Character, Bot: len(seat.Members) == 0}
		if seat.Character == "" && len(free) > 0 {
			entrants[i].Character, free = free[0], free[1:]
		}
	}
	return entrants
}
