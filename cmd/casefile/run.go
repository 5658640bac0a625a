package main

import (
	"cmp"
	"log/slog"
	"runtime/debug"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/internal/demo"
)

type demoCommand struct {
	Variant game.Variant `help:"The rules: ${enum}." enum:"mansion,showcase" default:"mansion"`
	Seed    string       `help:"Fix the deal, and so the whole game." placeholder:"TEXT"`
	Keep    string       `help:"Save every mail in this folder, as .eml." placeholder:"DIR"`
}

func (demoCommand) Help() string { return examples("casefile demo --seed teatime --keep mail") }

func (c demoCommand) Run(e *env) error {
	box, err := game.StandardBox(c.Variant)
	if err != nil {
		return err
	}
	d := demo.Demo{Box: box, Seed: c.Seed, Keep: c.Keep, Out: e.stdout, Now: e.now, Log: e.logger(slog.LevelWarn)}
	return d.Run(e.ctx)
}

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
