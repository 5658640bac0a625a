package demo

import (
	"context"
	"fmt"
	"io"
	"slices"

	"casefile/game"
	"casefile/internal/daemon"
	"casefile/internal/notice"
	"casefile/internal/store"
	"casefile/internal/table"
)

// reporter prints what everyone at the table knows of a game.
type reporter struct {
	referee *daemon.Daemon
	players *playerMail
	game    string
	out     io.Writer
	told    int // entries of the public log
}

// load is brief, so it is never cut short: that would turn a quit into a database error.
func (r *reporter) load(ctx context.Context) (*table.Game, error) {
	return store.Get(context.WithoutCancel(ctx), r.referee.Store, func(tx *store.Tx) (*table.Game, error) { return tx.Game(r.game) })
}

// tell prints the thread from where it left off, but not a turn whose line may still grow.
func (r *reporter) tell(record *table.Game) error {
	thread := record.Play.PublicView().Untyped()
	if open := slices.IndexFunc(thread.Log, func(e game.Entry) bool { return e.Turn == thread.Turn.Number }); !thread.Over {
		thread.Log = thread.Log[:open]
	}
	lines, err := r.referee.Writer.Thread(thread, r.told, notice.TeamsOf(record)...)
	r.told = len(thread.Log)
	for _, line := range lines {
		fmt.Fprintln(r.out, line)
	}
	return err
}

// conclude prints the rest of a finished game's thread, and its winner.
func (r *reporter) conclude(record *table.Game) error {
	public := record.Play.PublicView()
	if err := r.tell(record); err != nil {
		return err
	}
	winner := "nobody"
	if public.Winner != 0 {
		name := "a bot"
		if members := record.Seat(public.Winner).Members; len(members) > 0 && public.Player(public.Winner).Control == game.Person {
			name = members[0].Name()
		}
		winner = fmt.Sprintf("%s (%s), on turn %d", public.Player(public.Winner).Character, name, public.Turn.Number)
	}
	_, err := fmt.Fprintf(r.out, "\n%s\nWinner: %s.\n", r.players.tally(), winner)
	return err
}
