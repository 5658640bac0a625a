package demo

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"casefile/internal/demo/scripted"
	"casefile/internal/work"
)

// mostWaves is many times what a game takes.
const mostWaves = 2000

// Watch has scripted players play the game, and prints its thread as it goes.
func (d Demo) Watch(ctx context.Context) error {
	return d.host(ctx, d.plan("Ann", "Bob", "Cat"), (*work.Unit).Start, func(ctx context.Context, players *playerMail, report *reporter) error {
		fmt.Fprintf(d.Out, "Case %s: %d scripted players, by mail through IMAP on %s and SMTP on %s.\n"+
			"To take a seat yourself, run the demo with --play.\n\n",
			report.game, seats, players.servers.IMAP().Server, players.servers.SMTP().Server)
		// The daemon and the players take turns, so that one seed gives one game even when several players write at once.
		for range mostWaves {
			if err := report.referee.Once(ctx); err != nil {
				return err
			}
			letters, mailErr := players.collect()
			record, err := report.load(ctx)
			if err := errors.Join(mailErr, err); err != nil {
				return err
			}
			if record.Play.PublicView().Over {
				return report.conclude(record)
			}
			if err := errors.Join(report.tell(record), answerAll(ctx, players, letters)); err != nil {
				return err
			}
		}
		return errors.New("the game does not end")
	})
}

// answerAll replies for each player whose latest letter asks for something.
// Plans go first, so that they are in before the turn that sets them off.
func answerAll(ctx context.Context, players *playerMail, letters []scripted.Letter) error {
	var plans, others []scripted.Reply
	for i, letter := range letters {
		if slices.ContainsFunc(letters[i+1:], func(later scripted.Letter) bool { return later.To == letter.To }) {
			continue
		}
		switch words := scripted.Answer(letter); {
		case words == "":
		case letter.Asks() == "plan":
			plans = append(plans, letter.Reply(words))
		default:
			others = append(others, letter.Reply(words))
		}
	}
	if plans == nil && others == nil {
		return errors.New("the game has stalled: no letter asks for anything")
	}
	for _, reply := range slices.Concat(plans, others) {
		if err := players.send(ctx, reply); err != nil {
			return err
		}
	}
	return nil
}
