package demo

import (
	"context"
	"fmt"

	"casefile/internal/daemon"
	"casefile/internal/demo/webmail"
	"casefile/internal/order"
	"casefile/internal/table"
)

const hostsAnswer = "This is the demo, so no person is hosting, and this answer is automatic. " +
	"In a real game your words go to whoever runs casefile, who can answer you like this. " +
	"If you are stuck, send help or status. To host a game yourself, run casefile init."

// answerAsHost writes back to a person who has written to the host, since nobody else would.
// Only a letter with their message in it offers the host a button that tells their seat.
func answerAsHost(ctx context.Context, referee *daemon.Daemon, letter *webmail.Mail) error {
	for _, words := range letter.Buttons() {
		tell := order.Order{Verb: order.Tell, Text: hostsAnswer}
		if _, err := fmt.Sscanf(words, "tell %d", &tell.Seat); err == nil {
			return changeGame(ctx, referee, letter.Game(), func(t *table.Table) error { return t.Do(order.Typed{Order: tell}) })
		}
	}
	return nil
}
