package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"casefile/game"
	"casefile/internal/daemon"
	"casefile/internal/order"
	"casefile/internal/role"
	"casefile/mailer"
)

type gameArg struct {
	ID string `arg:"" help:"The game's id, or its name if only one running game has it."`
}

// do carries out a host's action. seat is a number or a character, or "".
func (a gameArg) do(e *env, seat string, o order.Order) error {
	_, err := a.doFor(e, seat, o)
	return err
}

func (a gameArg) doFor(e *env, seat string, o order.Order) (id string, err error) {
	err = e.withDaemon(func(d *daemon.Daemon) error {
		record, err := a.load(e, d)
		if err != nil {
			return err
		}
		if seat != "" {
			if o.Seat, err = seatNamed(record.Play.PublicView().Untyped(), seat); err != nil {
				return wrong("%w", err)
			}
		}
		id, err = role.Command(e.ctx, d.Runner, record.ID, o)
		return err
	})
	return id, err
}

func seatNamed(view *game.View, name string) (game.Seat, error) {
	if number, err := strconv.Atoi(name); err == nil {
		if view.Player(game.Seat(number)).Seat == 0 {
			return 0, fmt.Errorf("there is no seat %d", number)
		}
		return game.Seat(number), nil
	}
	character, err := view.Box.Theme().Character(name)
	if err == nil && view.SeatOf(character) == 0 {
		err = fmt.Errorf("nobody plays %s", character)
	}
	return view.SeatOf(character), err
}

type seatArg struct {
	gameArg
	Seat string `arg:"" help:"A seat's number or its character."`
}

// gameVerbCommand gives the order that the command is named after.
type gameVerbCommand struct{ gameArg }

func (c gameVerbCommand) Run(e *env, call *kong.Context) error {
	return c.do(e, "", order.Order{Verb: order.Verb(call.Selected().Name)})
}

// seatVerbCommand does the same for one seat.
type seatVerbCommand struct{ seatArg }

func (c seatVerbCommand) Run(e *env, call *kong.Context) error {
	return c.do(e, c.Seat, order.Order{Verb: order.Verb(call.Selected().Name)})
}

type gameExtendCommand struct {
	gameArg
	By duration `arg:"" help:"How much more time, such as 36h or 3d."`
}

func (c gameExtendCommand) Run(e *env) error {
	return c.do(e, "", order.Order{Verb: order.Extend, Text: time.Duration(c.By).String()})
}

type gamePaceCommand struct {
	gameArg
	Pace string `arg:"" help:"The new pace: ${enum}." enum:"classic,brisk,live"`
}

func (c gamePaceCommand) Run(e *env) error {
	return c.do(e, "", order.Order{Verb: order.Pace, Text: c.Pace})
}

type gameStandInCommand struct {
	seatArg
	For duration `arg:"" help:"For how long, such as 2h or 3d."`
}

func (c gameStandInCommand) Run(e *env) error {
	return c.do(e, c.Seat, order.Order{Verb: order.StandIn, Text: time.Duration(c.For).String()})
}

type gameReplaceCommand struct {
	seatArg
	With string `arg:"" name:"addr" help:"The new player, with commas between team members, or the word bot."`
}

func (c gameReplaceCommand) Run(e *env) error {
	if _, err := mailer.ParseAddresses(c.With); err != nil && !strings.EqualFold(c.With, "bot") {
		return wrong("%w", err)
	}
	return c.do(e, c.Seat, order.Order{Verb: order.Replace, Text: c.With})
}

type gameAllowCommand struct {
	seatArg
	Addr string `arg:"" help:"The address to add."`
}

func (c gameAllowCommand) Run(e *env) error {
	if _, err := mailer.ParseAddresses(c.Addr); err != nil {
		return wrong("%w", err)
	}
	return c.do(e, c.Seat, order.Order{Verb: order.Allow, Text: c.Addr})
}

type gameWatchCommand struct {
	gameArg
	Addr string `arg:"" help:"The address to invite. It gets one letter, and the nightly news once it answers yes."`
}

func (c gameWatchCommand) Run(e *env) error {
	if _, err := mailer.ParseAddresses(c.Addr); err != nil {
		return wrong("%w", err)
	}
	return c.do(e, "", order.Order{Verb: order.Watcher, Text: c.Addr})
}

type gameAnnounceCommand struct {
	gameArg
	Text []string `arg:"" help:"What to say."`
}

func (c gameAnnounceCommand) Run(e *env) error {
	return c.do(e, "", order.Order{Verb: order.Announce, Text: strings.Join(c.Text, " ")})
}

type gameRematchCommand struct {
	gameArg
	JSON bool `help:"Print JSON."`
}

func (c gameRematchCommand) Run(e *env) error {
	id, err := c.doFor(e, "", order.Order{Verb: order.Rematch})
	if err != nil {
		return err
	}
	return printID(e, id, c.JSON)
}
