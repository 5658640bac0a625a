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
		if slices.ContainsFunc(i.People, i.Plays) {
			return i.plan(), true
		}
		i.Cancel()
		i.tell(i.Starter())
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
		plan.Seats, plan.Terms.Starter = withNewcomers(i.seatsAgain(), i.Newcomers(), maxSeats(i.Box)), i.Starter().Seat
		plan.Honors = plan.Seats[0].Number
		slices.SortFunc(plan.Seats, func(a, b table.SeatPlan) int { return int(a.Number - b.Number) })
		return plan
	}
	for _, p := range i.People {
		if i.Plays(p) {
			plan.Seats = append(plan.Seats, table.SeatPlan{Members: []mailer.Address{p.asInvited()}})
		}
	}
	plan.Seats = append(plan.Seats, make([]table.SeatPlan, max(i.Bots, game.MinSeats-len(plan.Seats)))...)
	for at := range plan.Seats {
		plan.Seats[at].Number = game.Seat(at + 1)
	}
	if !i.NotPlaying {
		plan.Terms.Starter, plan.Seats[0].Character = 1, i.Character
	}
	return plan
}

func (g *Guest) asInvited() mailer.Address { return mailer.Address{Name: g.Given, Email: g.Address} }
