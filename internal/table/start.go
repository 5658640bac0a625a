package table

import (
	"crypto/rand"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/token"
	"casefile/mailer"
)

// Plan is a game that a host asks for.
type Plan struct {
	Box    *game.Box
	Rules  game.Rules
	Terms  Terms
	Seats  []SeatPlan
	Host   string
	League string
	Honors game.Seat
	// OpensAt is its set start, if it has one.
	OpensAt time.Time
	// Seed is text that the host chose to fix the deal, or "" for a random one.
	Seed string
}

// DefaultTerms are those of a host who chooses none.
func DefaultTerms() Terms {
	return Terms{TurnTime: 24 * time.Hour, Grace: 24 * time.Hour,
		BotLevel: string(bot.Notepad), Notebook: FactsNotebook}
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
		return slices.ContainsFunc(seat.Members, func(who mailer.Address) bool { return people.SameMailbox(who.Email, p.Host) })
	})
}

// Start deals a game. Nobody has been told of it, so its first letters are the briefings.
func Start(id string, plan Plan, site Site) (*Table, error) {
	host, err := site.Directory.Enrol(plan.Host)
	if err != nil {
		return nil, err
	}
	record := &Game{ID: id, CreatedAt: site.Now, League: plan.League, Terms: plan.Terms, Host: host, OpensAt: plan.OpensAt}
	record.Page = token.NewAddress()
	record.Terms.WasLive = false // in a rematch
	setup := game.Setup{Rules: plan.Rules, Entrants: plan.entrants(), Honors: plan.Honors, SeedChosen: plan.Seed != ""}
	setup.Rules.HostPlays = plan.HostPlays()
	if setup.SeedChosen {
		setup.Seed = game.SeedFromText(plan.Seed)
	} else {
		rand.Read(setup.Seed[:])
	}
	for _, seat := range plan.Seats {
		record.Seats = append(record.Seats, &Seat{Number: seat.Number, Team: seat.Team})
	}
	if record.Play, err = game.New(plan.Box, setup); err != nil {
		return nil, err
	}
	t := Open(record, site)
	t.newClock()
	for _, seat := range plan.Seats {
		for _, member := range seat.Members {
			if err := t.admit(t.Seat(seat.Number), member); err != nil {
				return nil, err
			}
		}
	}
	for _, seat := range t.Seats {
		t.honourAbsence(seat)
	}
	t.noteQuestion()
	t.Advance()
	return t, nil
}

// RematchPlan is a new game with the same people and rules, and a fresh deal.
func (t *Table) RematchPlan() (Plan, error) {
	public := t.Play.PublicView()
	plan := Plan{Box: public.Box, Rules: public.Rules, Terms: t.Terms, Host: t.Host.Address}
	players := 0
	for _, seat := range t.Seats {
		again := SeatPlan{Number: seat.Number, Character: public.Player(seat.Number).Character}
		for _, member := range seat.Reachable() {
			again.Members = append(again.Members, member.Mailbox())
		}
		players += len(again.Members)
		plan.Seats = append(plan.Seats, again)
	}
	switch {
	case t.League != "":
		return plan, reason.Reason{Kind: reason.RematchInLeague, Name: t.League}
	case t.Rematch != "":
		return plan, reason.Reason{Kind: reason.RematchedAlready, Name: t.Rematch}
	case players == 0:
		return plan, reason.Reason{Kind: reason.EveryoneLeft}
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
