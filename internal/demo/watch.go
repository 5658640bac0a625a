package demo

import (
	"context"
	"fmt"
	"time"

	"casefile/internal/demo/scripted"
)

// longestSilence is how long a silence means that the game has stalled.
const longestSilence = time.Minute

// Watch has scripted players play the game, and prints its thread as it goes.
func (d Demo) Watch(ctx context.Context) error {
	return d.host(ctx, d.plan("Ann", "Bob", "Cat"), func(ctx context.Context, players *playerMail, report *reporter) error {
		fmt.Fprintf(d.Out, "Case %s: %d scripted players, by mail through IMAP on %s and SMTP on %s.\n"+
			"To take a seat yourself, run the demo with --play.\n\n",
			report.game, seats, players.servers.IMAP().Server, players.servers.SMTP().Server)
		for results := 0; results <= seats; { // each player's, and the host's copy
			letter, err := exchange(ctx, players, report)
			if err != nil {
				return err
			}
			if letter.Closes() {
				results++
			}
		}
		record, err := report.load(ctx)
		if err != nil {
			return err
		}
		return report.conclude(record)
	})
}

// exchange delivers the next letter to its reader, and posts their reply.
func exchange(ctx context.Context, players *playerMail, report *reporter) (scripted.Letter, error) {
	ctx, cancel := context.WithTimeout(ctx, longestSilence)
	defer cancel()
	mail, err := players.next(ctx)
	if err != nil {
		return scripted.Letter{}, err
	}
	letter, err := scripted.Open(mail.Raw)
	if err != nil {
		return letter, err
	}
	if letter.Asks() == "turn" {
		record, err := report.load(ctx)
		if err == nil {
			err = report.tell(record.Play.PublicView())
		}
		if err != nil {
			return letter, err
		}
	}
	if words := scripted.Answer(letter); words != "" {
		return letter, players.send(ctx, letter.Reply(words))
	}
	return letter, nil
}
