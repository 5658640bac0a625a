package main

import (
	"cmp"
	"runtime/debug"

	"casefile/internal/config"
	"casefile/internal/daemon"
)

type initCommand struct {
	Provider string `help:"A preset: gmail, fastmail, icloud or other. The default goes by the address." placeholder:"NAME"`
	Address  string `help:"The mailbox that casefile will use." placeholder:"ADDR"`
	Host     string `help:"Your own address, for audit copies and alerts." placeholder:"ADDR"`
}

func (initCommand) Help() string {
	return examples("casefile init --address clue@example.org --host you@example.org")
}

func (c initCommand) Run(e *env) error {
	text, err := config.Starter(c).Text()
	if err != nil {
		return wrong("%w", err)
	}
	if err := config.Create(e.configPath, text); err != nil {
		return err
	}
	e.printf("Wrote %s. Check its addresses and servers, and fill in the two passwords.\n", e.configPath)
	return nil
}

type serveCommand struct {
	Once bool `help:"Read the inbox, run what is due, send what can be sent, and exit."`
}

func (serveCommand) Help() string { return examples("casefile serve --config /etc/casefile.toml") }

func (c serveCommand) Run(e *env) error {
	return e.withDaemon(func(d *daemon.Daemon) error {
		if c.Once {
			return d.Once(e.ctx)
		}
		return d.Serve(e.ctx)
	})
}

type digestCommand struct{}

func (digestCommand) Help() string {
	return examples("0 21 * * * casefile digest --config /etc/casefile.toml")
}

func (digestCommand) Run(e *env) error {
	return e.withDaemon(func(d *daemon.Daemon) error { return d.SendDigests(e.ctx) })
}

type versionCommand struct{}

func (versionCommand) Help() string { return examples("casefile version") }

func (versionCommand) Run(e *env) error {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		build = &debug.BuildInfo{}
	}
	e.printf("casefile %s %s\n", cmp.Or(build.Main.Version, "(devel)"), build.GoVersion)
	return nil
}
