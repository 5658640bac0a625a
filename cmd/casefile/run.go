package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"strings"

	"casefile/internal/config"
	"casefile/internal/daemon"
)

type initCommand struct {
	Provider string `help:"A preset: gmail, workspace, fastmail, icloud, yahoo, microsoft365, outlook or other. The default goes by the address." placeholder:"NAME"`
	Address  string `help:"The mailbox that casefile will use." placeholder:"ADDR"`
	Host     string `help:"Your own address, for audit copies and alerts." placeholder:"ADDR"`
}

func (c initCommand) Run(e *env) error {
	text, err := config.Starter(c).Text()
	if err != nil {
		return wrong("%w", err)
	}
	if err := config.Create(e.configPath, text); err != nil {
		return err
	}
	next := "fill in the two passwords, and run `casefile check`"
	if strings.Contains(text, "\n[oauth2]") {
		next = "fill in oauth2.client_id, and run `casefile login` and then `casefile check`"
	}
	e.printf("Wrote %s. Look over its addresses and servers, %s.\n", e.configPath, next)
	return nil
}

type serveCommand struct {
	Once bool `help:"Read the inbox, run what is due, send what can be sent, and exit."`
}

// softMemoryLimit makes the collector hurry while the largest mails are read, so that serve fits in 256 MB.
const softMemoryLimit = 150 << 20

func (c serveCommand) Run(e *env, settings config.Config) error {
	if os.Getenv("GOMEMLIMIT") == "" {
		defer debug.SetMemoryLimit(debug.SetMemoryLimit(softMemoryLimit))
	}
	if c.Once {
		return e.withDaemon(func(d *daemon.Daemon) error { return d.Once(e.ctx) })
	}
	d, err := daemon.OpenWhenFree(e.ctx, settings, e.now, e.logger(slog.LevelInfo))
	if err == nil {
		err = errors.Join(d.Serve(e.ctx), d.Close())
	}
	if errors.Is(err, context.Canceled) { // stopped while it waited
		return nil
	}
	return err
}

type digestCommand struct{}

func (digestCommand) Help() string {
	return examples("0 21 * * * casefile digest --config /etc/casefile.toml")
}

func (digestCommand) Run(e *env) error {
	return e.withDaemon(func(d *daemon.Daemon) error { return d.SendDigests(e.ctx) })
}

// version is set by the linker in a release: -X main.version=v1.2.3.
var version string

type versionCommand struct{}

func (versionCommand) Run(e *env) error {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		build = &debug.BuildInfo{}
	}
	_, err := fmt.Fprintln(e.stdout, "casefile", cmp.Or(version, build.Main.Version, "(devel)"), build.GoVersion)
	return err
}
