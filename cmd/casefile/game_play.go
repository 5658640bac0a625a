package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/daemon"
	"casefile/internal/order"
	"casefile/internal/role"
	"casefile/internal/table"
	"casefile/parser"
)

type gamePlayCommand struct {
	seatArg
	Orders []string `arg:"" help:"The orders, as the seat would mail them."`
}

func (c gamePlayCommand) Run(e *env) error {
	return e.withDaemon(func(d *daemon.Daemon) error {
		record, err := c.load(e, d)
		if err != nil {
			return err
		}
		before := record.Play.PublicView()
		seat, err := seatNamed(before.Untyped(), c.Seat)
		if err != nil {
			return wrong("%w", err)
		}
		if err := c.enter(e, d, record, seat); err != nil {
			if _, byRules := errors.AsType[*game.Refusal](err); byRules {
				sentence, wordingErr := d.Writer.Explain(err, before, catalog.Default)
				return cmp.Or(wordingErr, errors.New(sentence))
			}
			return err
		}
		if record, err = c.load(e, d); err != nil {
			return err
		}
		after := record.Play.PublicView()
		thread, err := d.Writer.Thread(after.Untyped(), len(before.Log))
		for _, line := range thread {
			e.printf("%s\n", line)
		}
		if !after.Over {
			e.printf("Waiting for: %s\n", waitingOf(after.Waiting))
		}
		return err
	})
}

// enter plays only what is read for sure, since a command cannot ask.
func (c gamePlayCommand) enter(e *env, d *daemon.Daemon, record *table.Game, seat game.Seat) error {
	if err := record.RefuseEntry(seat); err != nil {
		return err
	}
	public, text := record.Play.PublicView(), strings.Join(c.Orders, " ")
	read := d.Parser(public.Box, order.Player).In(record.Terms.Language).Read(parser.Words{Text: text}, parser.Situation{View: public.As(seat).Untyped()})
	switch {
	case read.Certainty == parser.Sure:
		return role.Enter(e.ctx, d.Runner, record.ID, role.Entry{Seat: seat, Orders: read.Orders, Seen: len(public.Log)})
	case read.Certainty == parser.Guess:
		return wrong("nothing was played; if you mean %q, give just that", read.Best())
	case read.Why != nil:
		return fmt.Errorf("%s: %w", read.Illegal, read.Why)
	case len(read.Problems) > 0:
		return wrong("%w", read.Problems[0].Err())
	}
	return wrong("there is no order in %q", text)
}
