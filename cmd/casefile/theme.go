package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/letter/draw"
	"casefile/internal/theme"
)

type themeCommands struct {
	Preview themePreviewCommand `cmd:"" help:"Check a theme, write its board as a picture, and print the picture's name." example:"observatory.toml --out board.png"`
}

type themePreviewCommand struct {
	File    string       `arg:"" help:"The theme."`
	Out     string       `help:"Where to write the picture. The default is the theme's name with .png, in the current folder." placeholder:"FILE.png"`
	Variant game.Variant `help:"The variant, if the theme names none: ${default_variant} unless you say ${other_variants}." placeholder:"NAME"`
}

func (c themePreviewCommand) Run(e *env) error {
	out := cmp.Or(c.Out, strings.TrimSuffix(filepath.Base(c.File), filepath.Ext(c.File))+".png")
	if !strings.EqualFold(filepath.Ext(out), ".png") {
		return wrong("--out: the picture is a PNG, so its name must end in .png, unlike %q", out)
	}
	if _, err := game.StandardTheme(cmp.Or(c.Variant, game.DefaultVariant)); err != nil {
		return wrong("--variant: %w", err)
	}
	box, err := theme.Load(c.File, c.Variant)
	if err != nil {
		return err
	}
	warnOfStandIns(e, box)
	picture, err := letter.Preview(box)
	if err != nil {
		return err
	}
	if err := os.WriteFile(out, picture.PNG, 0o666); err != nil { //nolint:gosec // it holds no secret
		return err
	}
	e.printf("%s\n", out)
	return nil
}

func warnOfStandIns(e *env, box *game.Box) {
	for _, s := range draw.StandIns(box.Theme()) {
		fmt.Fprintf(e.stderr, "casefile: warning: %s\n", s.Warning())
	}
}
