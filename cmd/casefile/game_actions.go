package main

import (
	"strconv"

	"casefile/game"
	"casefile/internal/daemon"
)

type gameArg struct {
	ID string `arg:"" help:"The game's id."`
}

type seatArg struct {
	gameArg
	Seat string `arg:"" help:"A seat's number or its character."`
}

// do carries out a host's action on the seat.
func (a seatArg) do(e *env, order game.Order) error {
	return e.withDaemon(func(d *daemon.Daemon) error {
		record, err := a.load(e, d)
		if err != nil {
			return err
		}
		if number, err := strconv.Atoi(a.Seat); err == nil {
			order.Seat = game.Seat(number)
		} else if order.Card, err = record.Play.PublicView().Box.Theme().Character(a.Seat); err != nil {
			return wrong("%w", err)
		}
		return d.Do(e.ctx, record.ID, order)
	})
}

type gameDisqualifyCommand struct{ seatArg }

func (gameDisqualifyCommand) Help() string { return examples("casefile game disqualify k7m2qx 3") }

func (c gameDisqualifyCommand) Run(e *env) error { return c.do(e, game.Order{Verb: game.Disqualify}) }
