package demo

import (
	"context"
	"errors"
	"fmt"

	"casefile/internal/demo/webmail"
)

const welcome = "You are playing two bots, by real mail. Press a button under “Your move” or “Your next move” " +
	"in the letter, or type an order, then Send."

// Play seats a person against bots, at an inbox page whose address it prints.
// It serves the page until ctx ends or they quit, so that the result can be read.
func (d Demo) Play(ctx context.Context) error {
	plan := d.plan("Detective")
	plan.Rules.HostPlays = true // or the host's copies would put the solution in the Keep folder
	err := d.host(ctx, plan, func(ctx context.Context, players *playerMail, report *reporter) error {
		inbox, err := webmail.Listen(ctx, welcome, players.send)
		if err != nil {
			return err
		}
		fmt.Fprintf(d.Out, "Your inbox is at %s\nOpen it in a browser to play. Press Ctrl-C to stop.\n\n", inbox.URL())
		return together(ctx, report.referee.Serve, func(ctx context.Context) error {
			return together(ctx, inbox.Serve, func(ctx context.Context) error { return deliver(ctx, players, inbox, report) })
		})
	})
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil // Ctrl-C is how it is meant to end
	}
	return err
}

// deliver carries the player's letters to the inbox, and reports the game when it ends.
func deliver(ctx context.Context, players *playerMail, inbox *webmail.Server, report *reporter) error {
	for concluded := false; ; {
		mail, err := players.next(ctx)
		if err != nil {
			return err
		}
		if mail.To != hostAddress {
			if err := inbox.Deliver(mail.Raw); err != nil {
				return err
			}
		}
		if concluded {
			continue
		}
		// The game is asked, not the letter: a player who has sent "stop" gets no result.
		record, err := report.load(ctx)
		if err != nil {
			return err
		}
		if concluded = record.Play.PublicView().Over; concluded {
			if err := report.conclude(record); err != nil {
				return err
			}
		}
	}
}
