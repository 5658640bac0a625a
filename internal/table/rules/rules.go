// Package rules lists the choices that hold for a whole game. One struct is both
// the flags of `game new` and `league new`, and the config's [games] table.
package rules

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/table"
	"casefile/internal/theme"
	"casefile/internal/when"
)

// Choices are what a host has chosen. A nil field is left open.
type Choices struct {
	Variant    *game.Variant    `toml:"variant" help:"The rules: ${default_variant} (the default) or ${other_variants}." placeholder:"V"`
	Theme      *string          `toml:"theme" help:"A file of other names, and perhaps another board." placeholder:"FILE.toml"`
	Pace       *string          `toml:"pace" help:"classic (the default) asks one seat at a time; brisk asks every seat for its next turn ahead; live is for one evening, with no deadlines and no turn letters." enum:"classic,brisk,live" placeholder:"P"`
	Refutation *game.Refutation `toml:"refutation" help:"Who answers a suggestion: ask (the first holder), auto (the host) or manual (each seat). The default is ask, or auto at the brisk and live paces." enum:"ask,auto,manual" placeholder:"R"`
	BotLevel   *string          `toml:"bot_level" help:"How well bots play: notepad (the default), deducer or master." enum:"notepad,deducer,master" placeholder:"L"`
	Notebook   *string          `toml:"notebook" help:"What the notebook in a letter works out: facts (the default), deduce or odds." enum:"facts,deduce,odds" placeholder:"L"`
	Updates    *string          `toml:"updates" help:"When players get the news: digest (with their next mail, the default) or all (as it happens)." enum:"digest,all" placeholder:"U"`
	Copies     *string          `toml:"copies" help:"When the host gets the audit copies: each (as it happens, the default) or nightly (in the digest)." enum:"each,nightly" placeholder:"C"`
	TurnTime   *string          `toml:"turn_time" help:"How long a player has before the reminder. The default is 24h." placeholder:"D"`
	Grace      *string          `toml:"grace" help:"How long they have after it. The default is 24h." placeholder:"D"`
	Language   *string          `toml:"language" help:"The language for those who have chosen none: ${languages}. The default is the config's." placeholder:"L"`
	// Hold is refused by name, so that its error says what to do.
	Hold      *string `toml:"hold" hidden:""`
	Dice      *int    `toml:"dice" help:"How many dice a ${dice_variants} game rolls: 1 or 2." placeholder:"N"`
	HostPlays *bool   `toml:"host_plays" help:"Hold the host's copies back until the game is over. Implied if the host's address has a seat."`
	Seed      *string `toml:"seed" help:"Fix the deal and the rolls. The briefing then says so." placeholder:"TEXT"`
}

// BadChoice is a value that its key cannot have.
type BadChoice struct {
	Key string
	Err error
}

func (b BadChoice) Error() string { return b.Key + ": " + b.Err.Error() }

// Plan is a game with no seats yet. What c leaves open is taken from defaults.
// Its error is a BadChoice.
func (c Choices) Plan(defaults Choices) (plan table.Plan, err error) {
	all := c.over(defaults)
	if err := all.checkWords(); err != nil {
		return plan, err
	}
	if plan.Terms, err = all.terms(); err != nil {
		return plan, err
	}
	if plan.Box, err = all.box(); err != nil {
		return plan, err
	}
	plan.Seed = or(all.Seed, "")
	plan.Rules = game.Rules{Refutation: or(all.Refutation, plan.Terms.UsualRefutation()), HostPlays: or(all.HostPlays, false)}
	if dice := or(all.Dice, 1); dice != 1 && dice != 2 {
		return plan, BadChoice{"dice", fmt.Errorf("give 1 or 2, not %d", dice)}
	}
	if c.Dice != nil || plan.Box.Traits().Dice { // a default must not rule out the variants that have no dice
		plan.Rules.Dice = or(all.Dice, 0)
	}
	return plan, nil
}

func (c Choices) over(defaults Choices) Choices {
	for field, value := range reflect.ValueOf(&c).Elem().Fields() {
		if value.IsNil() {
			value.Set(reflect.ValueOf(defaults).FieldByIndex(field.Index))
		}
	}
	return c
}

// checkWords holds each choice to the words in its enum tag.
func (c Choices) checkWords() error {
	for field, value := range reflect.ValueOf(c).Fields() {
		enum, limited := field.Tag.Lookup("enum")
		if !limited || value.IsNil() {
			continue
		}
		if words, word := strings.Split(enum, ","), value.Elem().String(); !slices.Contains(words, word) {
			last := len(words) - 1
			return BadChoice{field.Tag.Get("toml"), fmt.Errorf("choose %s or %s, not %q", strings.Join(words[:last], ", "), words[last], word)}
		}
	}
	return nil
}

func (c Choices) terms() (table.Terms, error) {
	t := table.DefaultTerms()
	t.BotLevel, t.Notebook = or(c.BotLevel, t.BotLevel), or(c.Notebook, t.Notebook)
	t.Brisk, t.UpdatesAll, t.CopiesNightly = or(c.Pace, "") == table.Brisk, or(c.Updates, "") == "all", or(c.Copies, "") == "nightly"
	t.Live = or(c.Pace, "") == table.Live
	if t.Language = or(c.Language, ""); c.Language != nil {
		if err := catalog.CheckLanguage(t.Language); err != nil {
			return t, BadChoice{"language", err}
		}
	}
	return t, cmp.Or(read(&t.TurnTime, "turn_time", c.TurnTime, when.Duration),
		read(&t.Grace, "grace", c.Grace, when.Duration), read(new(time.Duration), "hold", c.Hold, noLongerKnown))
}

func read(into *time.Duration, key string, text *string, parse func(string) (time.Duration, error)) (err error) {
	if text == nil {
		return nil
	}
	if *into, err = parse(*text); err != nil {
		return BadChoice{key, err}
	}
	return nil
}

func noLongerKnown(string) (time.Duration, error) {
	return 0, errors.New("there is no hold any more, since nothing unsure is played without a yes; delete this setting")
}

func (c Choices) box() (*game.Box, error) {
	variant := or(c.Variant, "")
	box, err := game.StandardBox(cmp.Or(variant, game.DefaultVariant))
	if err != nil {
		return nil, BadChoice{"variant", err}
	}
	if path := or(c.Theme, ""); path != "" {
		if box, err = theme.Load(path, variant); err != nil {
			return nil, BadChoice{"theme", err}
		}
	}
	return box, nil
}

func or[T any](chosen *T, usual T) T {
	if chosen == nil {
		return usual
	}
	return *chosen
}
