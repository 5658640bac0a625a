package lobby

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/table"
	"casefile/mailer"
)

// Advance runs what is due by a time, and returns the game to deal if it is ready.
func (i *Invitation) Advance(asOf time.Time) (plan table.Plan, ready bool) {
	due := !i.Due.IsZero() && !i.Due.After(asOf)
	switch {
	case i.IsDraft() && due:
		i.close(Lapsed)
	case i.Phase != Open || i.Kind == Watch:
	case !i.Starter().Accepted(): // stopped, or forgotten
		i.Cancel()
	case due || !slices.ContainsFunc(i.Guests(), func(p *Guest) bool { return p.Reply == "" }):
		return i.plan(), true
	}
	return plan, false
}

// Began records the game that was dealt. Its briefings are the only letters that its players get.
func (i *Invitation) Began(t *table.Table) {
	i.close(Begun)
	i.Game, i.outcome.Began = t.ID, true
	for _, p := range i.People {
		if seat, _ := t.Member(p.Person); seat != nil {
			p.Reply = Yes // a host's rematch seats them unasked
		} else if p.WroteBack && p.Reply == "" {
			i.tell(p)
		}
	}
}

func (i *Invitation) plan() table.Plan {
	plan := table.Plan{Box: i.Box, Terms: i.Terms, Host: i.Host.Address, Seed: i.Seed,
		Rules: game.Rules{Refutation: i.Refutation, Dice: i.Dice, HostPlays: i.HostPlays}}
	if i.Kind == Rematch {
		plan.Seats, plan.Terms.Starter = i.seatsAgain(), i.Starter().Seat
		plan.Honors = plan.Seats[0].Number
		slices.SortFunc(plan.Seats, func(a, b table.SeatPlan) int { return int(a.Number - b.Number) })
		return plan
	}
	for _, p := range i.People {
		if p.Accepted() {
			plan.Seats = append(plan.Seats, table.SeatPlan{Members: []mailer.Address{{Name: p.Given, Email: p.Address}}})
		}
	}
	plan.Seats = append(plan.Seats, make([]table.SeatPlan, max(i.Bots, game.MinSeats-len(plan.Seats)))...)
	for at := range plan.Seats {
		plan.Seats[at].Number = game.Seat(at + 1)
	}
	plan.Terms.Starter = 1
	return plan
}
