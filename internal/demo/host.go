package demo

import (
	"context"
	"slices"
	"strings"

	"casefile/internal/catalog"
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
	tells := catalog.BuiltIn(letter.Header.Get("Content-Language")).Say("order.tell", catalog.Facts{"what": catalog.Number(personSeat)})
	if !slices.ContainsFunc(letter.Buttons(), func(words string) bool { return strings.HasPrefix(words, string(tells)) }) {
		return nil
	}
	tell := order.Order{Verb: order.Tell, Seat: personSeat, Text: hostsAnswer}
	return changeGame(ctx, referee, letter.Game(), func(t *table.Table) error { return t.Do(order.Typed{Order: tell}) })
}
