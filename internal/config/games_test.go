package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/table"
	"casefile/internal/table/rules"
)

func planWith(t *testing.T, games string, flags rules.Choices) table.Plan {
	t.Helper()
	plan, err := flags.Plan(load(t, atEnd(games)).Games)
	check(t, err)
	return plan
}

func TestWithNoGamesTableAGameIsClassic(t *testing.T) {
	if plan := planWith(t, "", rules.Choices{}); plan.Terms != table.DefaultTerms() || plan.Rules != (game.Rules{Refutation: game.AskHolder}) {
		t.Errorf("got %+v", plan)
	}
}

func TestTheGamesTableSetsEveryRuleAndAFlagWins(t *testing.T) {
	const games = `[games]
variant = "showcase"
pace = "brisk"
refutation = "manual"
bot_level = "master"
notebook = "odds"
updates = "all"
copies = "nightly"
turn_time = "3d"
grace = "2h"
dice = 2
host_plays = true
seed = "tea"`
	want := table.Terms{TurnTime: 72 * time.Hour, Grace: 2 * time.Hour, BotLevel: "master", Notebook: "odds", UpdatesAll: true, Brisk: true, CopiesNightly: true}
	plan := planWith(t, games, rules.Choices{})
	if plan.Terms != want || plan.Rules != (game.Rules{Refutation: game.ManualAnswer, Dice: 2, HostPlays: true}) || plan.Seed != "tea" ||
		plan.Box.Theme().Variant != game.Showcase {
		t.Errorf("got %+v", plan)
	}
	plan = planWith(t, games, rules.Choices{Variant: new(game.Mansion), Pace: new("classic"), HostPlays: new(false), Seed: new("")})
	want.Brisk = false
	if plan.Terms != want || plan.Rules != (game.Rules{Refutation: game.ManualAnswer}) || plan.Seed != "" || plan.Box.Theme().Variant != game.Mansion {
		t.Errorf("with flags, got %+v", plan)
	}
}

func TestADefaultThemeIsFoundBesideTheConfig(t *testing.T) {
	path := write(t, atEnd("[games]\ntheme = \"ours.toml\""))
	check(t, os.WriteFile(filepath.Join(filepath.Dir(path), "ours.toml"), []byte(`weapons = ["Spoon", "Fork", "Ladle", "Whisk", "Sieve", "Grater"]`), 0o600))
	c, err := config.Load(path)
	check(t, err)
	for first, flags := range map[game.Card]rules.Choices{"Spoon": {}, "Knife": {Theme: new("")}} {
		plan, err := flags.Plan(c.Games)
		if check(t, err); plan.Box.Cards(game.Weapon)[0] != first {
			t.Errorf("got %v, want %s first", plan.Box.Cards(game.Weapon), first)
		}
	}
}

func TestAFaultInTheGamesTableNamesItsLine(t *testing.T) {
	inGames := func(line string) string { return atEnd("[games]\nseed = \"\"\"\npace = 1\"\"\"\n" + line) }
	for text, want := range map[string]string{
		inGames(`pase = "brisk"`):            `line 12: unknown key "games.pase"`,
		inGames(`turn-time = "1h"`):          `line 12: unknown key "games.turn-time"`,
		inGames(`bots = 2`):                  `line 12: unknown key "games.bots"`,
		inGames(`pace = "fast"`):             `line 12: games.pace: choose classic, brisk or live, not "fast"`,
		inGames(`Bot_Level = ""`):            `line 12: games.bot_level: choose notepad, deducer or master`,
		inGames(`variant = "castle"`):        `line 12: games.variant: `,
		inGames(`grace = "0s"`):              `line 12: games.grace: `,
		inGames(`turn_time = 24`):            `line 12: turn_time must be text`,
		inGames(`dice = 3`):                  `line 12: games.dice: give 1 or 2, not 3`,
		inGames(`dice = "2"`):                `line 12: dice must be a whole number`,
		inGames(`host_plays = "yes"`):        `line 12: host_plays must be true or false`,
		inGames(`theme = "absent.toml"`):     `line 12: games.theme: `,
		atTop("\ngames.copies = 'never'"):    `line 2: games.copies: `,
		atTop("\ngames = { grace = 'ever'}"): `line 2: games.grace: `,
	} {
		if _, err := config.Load(write(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheHoldIsRefusedWithWhatToDo(t *testing.T) {
	for _, value := range []string{`"30m"`, `"0s"`, `""`} {
		_, err := config.Load(write(t, atEnd("[games]\nhold = "+value)))
		if err == nil || !strings.Contains(err.Error(), "line 10: games.hold: ") || !strings.Contains(err.Error(), "delete") {
			t.Errorf("hold = %s gives %v", value, err)
		}
	}
	if _, err := (rules.Choices{Hold: new("30m")}).Plan(rules.Choices{}); err == nil || !strings.Contains(err.Error(), "delete") {
		t.Errorf("the flag gives %v", err)
	}
}
