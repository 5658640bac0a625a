package main

import (
	"log/slog"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/demo"
	"casefile/internal/table"
)

type demoCommand struct {
	Variant   game.Variant `help:"The rules: ${enum}." enum:"${variants}" default:"${default_variant}"`
	Pace      *string      `help:"classic or brisk. The default is classic, or brisk with --play." enum:"classic,brisk" placeholder:"P"`
	Notebook  string       `help:"What the notebook in a letter works out: ${enum}." enum:"facts,deduce,odds" default:"deduce"`
	Language  string       `help:"The language of the letters, such as es." default:"en" placeholder:"L"`
	Character string       `help:"The first seat's character, which is yours with --play." placeholder:"NAME"`
	Seed      string       `help:"Fix the deal, and so the whole game." placeholder:"TEXT"`
	Play      bool         `help:"Take a seat against two bots, at an inbox page in your browser."`
	Keep      string       `help:"Save every mail in this folder, as .eml." placeholder:"DIR"`
}

func (demoCommand) Help() string {
	return examples("casefile demo --seed teatime --keep mail", "casefile demo --play --character Plum")
}

func (c demoCommand) Run(e *env) error {
	box, err := game.StandardBox(c.Variant)
	if err != nil {
		return err
	}
	if err := catalog.CheckLanguage(c.Language); err != nil {
		return wrong("--language: %w", err)
	}
	d := demo.Demo{Box: box, Language: c.Language, Brisk: c.Play, Notebook: c.Notebook, Seed: c.Seed, Keep: c.Keep,
		Out: e.stdout, Now: e.now, Log: e.logger(slog.LevelWarn)}
	if c.Pace != nil {
		d.Brisk = *c.Pace == table.Brisk
	}
	if c.Character != "" {
		if d.Character, err = box.Theme().Character(c.Character); err != nil {
			return wrong("--character: %w", err)
		}
	}
	if c.Play {
		return d.Play(e.ctx)
	}
	return d.Watch(e.ctx)
}
