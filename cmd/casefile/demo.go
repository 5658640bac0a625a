package main

import (
	"log/slog"

	"casefile/game"
	"casefile/internal/demo"
)

type demoCommand struct {
	Variant game.Variant `help:"The rules: ${enum}." enum:"${variants}" default:"${default_variant}"`
	Seed    string       `help:"Fix the deal, and so the whole game." placeholder:"TEXT"`
	Play    bool         `help:"Take a seat against two bots, at an inbox page in your browser."`
	Keep    string       `help:"Save every mail in this folder, as .eml." placeholder:"DIR"`
}

func (demoCommand) Help() string {
	return examples("casefile demo --seed teatime --keep mail", "casefile demo --play")
}

func (c demoCommand) Run(e *env) error {
	box, err := game.StandardBox(c.Variant)
	if err != nil {
		return err
	}
	d := demo.Demo{Box: box, Seed: c.Seed, Keep: c.Keep, Out: e.stdout, Now: e.now, Log: e.logger(slog.LevelWarn)}
	if c.Play {
		return d.Play(e.ctx)
	}
	return d.Watch(e.ctx)
}
