package main

import (
	"cmp"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"casefile/game"
	"casefile/internal/config/theme"
	"casefile/internal/table"
	"casefile/internal/when"
)

// duration is a flag such as 90s, 36h or 3d.
type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	length, err := when.Duration(string(text))
	*d = duration(length)
	return err
}

// holdTime is a duration that may also be zero.
type holdTime duration

func (h *holdTime) UnmarshalText(text []byte) error {
	if length, err := time.ParseDuration(string(text)); err == nil && length == 0 {
		*h = 0
		return nil
	}
	return (*duration)(h).UnmarshalText(text)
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
	return kong.Vars{"variants": strings.Join(all, ","), "default_variant": string(game.DefaultVariant),
		"other_variants": strings.Join(others, " or "), "dice_variants": strings.Join(dice, " or ")}
}

// ruleFlags are the choices that hold for a whole game, or for each of a league's.
type ruleFlags struct {
	Variant    game.Variant    `help:"The rules: ${default_variant} (the default) or ${other_variants}." placeholder:"V"`
	Theme      string          `help:"A file of other names, and perhaps another board." placeholder:"FILE.toml"`
	Refutation game.Refutation `help:"Who answers a suggestion: ask (the first holder), auto (the host) or manual (each seat)." enum:"ask,auto,manual" default:"ask"`
	BotLevel   string          `help:"How well bots play: ${enum}." enum:"notepad,deducer,master" default:"notepad"`
	Notebook   string          `help:"What the notebook in a letter works out: ${enum}." enum:"facts,deduce,odds" default:"facts"`
	Updates    string          `help:"When players get the news: digest (with their next mail) or all (as it happens)." enum:"digest,all" default:"digest"`
	TurnTime   duration        `help:"How long a player has before the reminder. The default is 24h." placeholder:"D"`
	Grace      duration        `help:"How long they have after it. The default is 24h." placeholder:"D"`
	Hold       *holdTime       `help:"How long an order that is likely, but not sure, waits for its sender to stop it. The default is 30m; 0s plays it at once." placeholder:"D"`
	Dice       *int            `help:"How many dice a ${dice_variants} game rolls: 1 or 2." placeholder:"N"`
	HostPlays  bool            `help:"Hold the host's copies back until the game is over. Implied if the host's address has a seat."`
	Seed       string          `help:"Fix the deal and the rolls. The briefing then says so." placeholder:"TEXT"`
}

func (f ruleFlags) plan() (table.Plan, error) {
	usual := table.DefaultTerms()
	plan := table.Plan{Rules: game.Rules{Refutation: f.Refutation, HostPlays: f.HostPlays}, Seed: f.Seed,
		Terms: table.Terms{BotLevel: f.BotLevel, Notebook: f.Notebook, UpdatesAll: f.Updates == "all",
			TurnTime: cmp.Or(time.Duration(f.TurnTime), usual.TurnTime), Grace: cmp.Or(time.Duration(f.Grace), usual.Grace), Hold: usual.Hold}}
	if f.Hold != nil {
		plan.Terms.Hold = time.Duration(*f.Hold)
	}
	if f.Dice != nil {
		if plan.Rules.Dice = *f.Dice; *f.Dice == 0 {
			return plan, wrong("--dice is 1 or 2, not 0")
		}
	}
	var err error
	if plan.Box, err = game.StandardBox(cmp.Or(f.Variant, game.DefaultVariant)); err != nil {
		return plan, wrong("--variant: %w", err)
	}
	if f.Theme != "" {
		plan.Box, err = theme.Load(f.Theme, f.Variant)
	}
	return plan, err
}
