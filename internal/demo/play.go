package demo

import (
	"context"
	"errors"
	"fmt"

	"casefile/internal/demo/webmail"
	"casefile/internal/work"
)

// What the page says above a letter.
const (
	welcome     = "You are playing two bots, by real mail. Press a button in the letter, or type an order, then Send."
	aboutPlans  = "The bots wait a little for your plan: your next turn, sent ahead. To skip it, send “nudge”."
	aboutVerify = "The game is over. To check the deal, press Save mail on the result, and run “casefile verify” on that file."
)

// Play seats a person against bots, at an inbox page whose address it prints.
// It serves the page until ctx ends or they quit, so that the result can be read.
func (d Demo) Play(ctx context.Context) error {
	plan := d.plan("Detective")
	plan.Rules.HostPlays = true // or the host's copies would put the solution in the Keep folder
	start := (*work.Unit).Start
	if d.Brisk {
		start = startWithRivals
	}
	err := d.host(ctx, plan, start, func(ctx context.Context, players *playerMail, report *reporter) error {
		inbox, err := webmail.Listen(ctx, welcome, players.send)
		if err != nil {
			return err
		}
		fmt.Fprintf(d.Out, "Your inbox is at %s\nOpen it in a browser to play. Press Ctrl-C to stop.\n\n", inbox.URL())
		return together(ctx, report.referee.Serve, inbox.Serve,
			func(ctx context.Context) error { return playRivals(ctx, report) },
			func(ctx context.Context) error { return deliver(ctx, players, inbox, report) })
	})
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil // Ctrl-C is how it is meant to end
	}
	return err
}

// deliver carries letters to the inbox and to the host, and reports the game when it ends.
func deliver(ctx context.Context, players *playerMail, inbox *webmail.Server, report *reporter) error {
	for concluded := false; ; {
		mail, err := players.next(ctx)
		if err != nil {
			return err
		}
		letter, openErr := webmail.Open(mail.Raw)
		// The game is asked, not the letter: a player who has sent "stop" gets no result.
		record, err := report.load(ctx)
		if err := errors.Join(openErr, err); err != nil {
			return err
		}
		over := record.Play.PublicView().Over
		switch {
		case mail.To == hostAddress:
			err = answerAsHost(ctx, report.referee, letter)
		case over && letter.Game() == record.ID:
			inbox.Deliver(letter, aboutVerify)
		case letter.Asks() == "plan":
			inbox.Deliver(letter, aboutPlans)
		default:
			inbox.Deliver(letter, "")
		}
		if err == nil && over && !concluded {
			concluded, err = true, report.conclude(record)
		}
		if err != nil {
			return err
		}
	}
}
