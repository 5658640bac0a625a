package demo

import (
	"context"
	"fmt"
	"time"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/order"
	"casefile/internal/table"
	"casefile/internal/work"
	"casefile/mailer"
)

const (
	// personSeat is the seat of the person at the page.
	personSeat game.Seat = 1
	// lookEvery is how often the rivals look at the game. They have to look, since a plan brings no letter.
	lookEvery = 100 * time.Millisecond
)

// startWithRivals deals a game whose bots can take their time. The daemon's own bots play the instant that
// a turn ends, which leaves no moment for a plan. So these are seated as people, and playRivals moves for them.
func startWithRivals(u *work.Unit, plan table.Plan) (*table.Table, error) {
	for i := 1; i < len(plan.Seats); i++ {
		plan.Seats[i].Members = []mailer.Address{{Name: "a bot", Email: fmt.Sprintf("bot%d@%s", i, domain)}}
	}
	t, err := u.Start(plan)
	if err != nil {
		return nil, err
	}
	for _, seat := range t.Seats {
		if rival := seat.Members[0]; seat.Number != personSeat {
			rival.HasStopped, rival.Stops = true, 1 // or its letters would put its cards in the Keep folder
		}
	}
	return t, nil
}

// playRivals plays the rivals' turns whenever they have waited enough, until ctx ends.
func playRivals(ctx context.Context, report *reporter) error {
	var wait patience
	for looks := time.Tick(lookEvery); ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-looks:
		}
		record, err := report.load(ctx)
		if err == nil && awaitedRival(record) != nil && wait.isOver(record, report.referee.Now()) {
			err = changeGame(ctx, report.referee, report.game, playRound)
		}
		if err != nil {
			return err
		}
	}
}

// awaitedRival is the rival that can play now, or nil.
func awaitedRival(record *table.Game) *table.Seat {
	if public := record.Play.PublicView(); public.State() == game.StatePlaying && public.Waiting.Seat != personSeat {
		return record.Seat(public.Waiting.Seat)
	}
	return nil
}

// playRound plays for the rivals until the person is asked for a turn, or has had a planned one.
func playRound(t *table.Table) error {
	for seat := awaitedRival(t.Game); seat != nil && t.Outcome().Plans[personSeat].Played == nil; seat = awaitedRival(t.Game) {
		turn := bot.Turn(t.Play.View(seat.Number), bot.Level(t.Terms.BotLevel), t.Play.Whim(seat.Number), true)
		// The table plays an awaited seat's plan at once. The wait keeps the turn open, in case the bot then wants to accuse.
		seat.Plan = append(order.FromPlay(turn...), order.Order{Verb: order.Wait})
		seat.NudgedAt = time.Time{} // so that the next nudge works too
		if t.Advance(); t.Outcome().Plans[seat.Number].Refusal != nil {
			return fmt.Errorf("a bot's turn was refused: %w", t.Outcome().Plans[seat.Number].Refusal)
		}
	}
	return nil
}
