package main

import (
	"errors"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/config"
	"casefile/internal/table"
	"casefile/internal/table/rules"
	"casefile/internal/when"
)

// duration is a flag such as 90s, 36h or 3d.
type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	length, err := when.Duration(string(text))
	*d = duration(length)
	return err
}

// variantVars lets the flags' tags speak of the variants without naming one.
func variantVars() kong.Vars {
	var all, others, dice []string
	for _, variant := range game.Variants() {
		all = append(all, string(variant))
		if variant != game.DefaultVariant {
			others = append(others, string(variant))
		}
		if variant.Traits().Dice {
			dice = append(dice, string(variant))
		}
	}
	return kong.Vars{"languages": strings.Join(catalog.Languages(), ", "), "variants": strings.Join(all, ","), "default_variant": string(game.DefaultVariant),
		"other_variants": strings.Join(others, " or "), "dice_variants": strings.Join(dice, " or ")}
}

const defaultsHelp = "The config's [games] table can change the default of each flag from --variant to --seed.\n\n"

// planGame lays the rule flags over the config's defaults.
func (e *env) planGame(flags rules.Choices) (table.Plan, error) {
	settings, err := config.Load(e.configPath)
	if err != nil {
		return table.Plan{}, err
	}
	plan, err := flags.Plan(settings.Games)
	if err == nil {
		warnOfStandIns(e, plan.Box)
	}
	return plan, asFlagError(err)
}

// asFlagError names a bad choice by its flag.
func asFlagError(err error) error {
	bad, ok := errors.AsType[rules.BadChoice](err)
	switch {
	case !ok:
		return err
	case bad.Key == "theme": // the fault is the file's, not the call's
		return bad.Err
	}
	return wrong("--%s: %w", strings.ReplaceAll(bad.Key, "_", "-"), bad.Err)
}
