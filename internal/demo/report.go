package demo

import (
	"context"
	"fmt"
	"io"
	"slices"

	"casefile/game"
	"casefile/internal/daemon"
	"casefile/internal/store"
)

// reporter prints what everyone at the table knows of a game.
type reporter struct {
	referee *daemon.Daemon
	office  *postOffice
	game    string
	out     io.Writer
	told    int // entries of the public log
}

// load is brief, so it is never cut short: that would turn a quit into a database error.
func (r *reporter) load(ctx context.Context) (*store.Game, error) {
	return store.Get(context.WithoutCancel(ctx), r.referee.Store, func(tx *store.Tx) (*store.Game, error) { return tx.Game(r.game) })
}

// tell prints the thread from where it left off, but not a turn whose line may still grow.
func (r *reporter) tell(view *game.View) error {
	if open := slices.IndexFunc(view.Log, func(e game.Entry) bool { return e.Turn == view.Turn.Number }); !view.Over {
		view.Log = view.Log[:open]
	}
	lines, err := r.referee.Writer.Thread(view, r.told)
	r.told = len(view.Log)
	for _, line := range lines {
		fmt.Fprintln(r.out, line)
	}
	return err
}

// conclude prints the rest of a finished game's thread, and its winner.
func (r *reporter) conclude(record *store.Game) error {
	view := record.Play.PublicView()
	if err := r.tell(view); err != nil {
		return err
	}
	winner := "nobody"
	if view.Winner != 0 {
		name := "a bot"
		if members := record.Seat(view.Winner).Members; len(members) > 0 && view.Player(view.Winner).Control == game.Person {
			name = members[0].Name
		}
		winner = fmt.Sprintf("%s (%s), on turn %d", view.Player(view.Winner).Character, name, view.Turn.Number)
	}
	_, err := fmt.Fprintf(r.out, "\n%s\nWinner: %s.\n", r.office.tally(), winner)
	return err
}
