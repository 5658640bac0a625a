package main

import (
	"fmt"
	"net"

	"casefile/internal/daemon"
	"casefile/internal/web"
)

type boardCommand struct {
	gameArg
	Port uint16 `help:"The port on loopback. The default is any that is free." placeholder:"N"`
}

func (c boardCommand) Run(e *env) error {
	return e.withDaemon(func(d *daemon.Daemon) error {
		release, err := d.HoldForBoard()
		if err != nil {
			return err
		}
		defer release()
		record, err := c.load(e, d)
		if err != nil {
			return err
		}
		listener, err := new(net.ListenConfig).Listen(e.ctx, "tcp", fmt.Sprint("127.0.0.1:", c.Port))
		if err != nil {
			return err
		}
		if !d.Running() && record.EndedAt.IsZero() {
			fmt.Fprintln(e.stderr, "casefile: `casefile serve` is not running. Start it too, or the teams will get no mail, and so no evidence.")
		}
		board := web.NewBoard(d.Runner, record)
		e.printf("Board: http://%[1]s%[2]s\nConsole: http://%[1]s%[3]s\n", listener.Addr(), board.PagePath, board.ConsolePath)
		return web.Serve(e.ctx, listener, board)
	})
}
