package main

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"casefile/internal/demo/scripted"
	"casefile/internal/table/rules"
)

func (s *hostShell) addToConfig(lines string) {
	s.t.Helper()
	text, err := os.ReadFile(s.config)
	abortOn(s.t, err)
	abortOn(s.t, os.WriteFile(s.config, append(text, lines...), 0o600))
}

func TestEveryRuleFlagIsAConfigKeyOfTheSameName(t *testing.T) {
	flags := kong.Must(&rules.Choices{}, variantVars(), kong.NoDefaultHelp()).Model.Flags
	for field := range reflect.TypeFor[rules.Choices]().Fields() {
		if flag := flags[field.Index[0]].Name; field.Tag.Get("toml") != strings.ReplaceAll(flag, "-", "_") {
			t.Errorf("--%s has the key %q", flag, field.Tag.Get("toml"))
		}
	}
}

func TestThePaceAndTheRefutationComeFromTheFlagsAndThenTheConfig(t *testing.T) {
	for _, c := range []struct{ games, flags, pace, refutation string }{
		{"", "", "classic", "ask"},
		{"", "--pace brisk", "brisk", "auto"},
		{"", "--pace brisk --refutation ask", "brisk", "ask"},
		{"pace = 'brisk'", "", "brisk", "auto"},
		{"pace = 'brisk'", "--pace classic", "classic", "ask"},
		{"refutation = 'manual'", "--pace brisk", "brisk", "manual"},
	} {
		sh := newHostShell(t)
		sh.addToConfig("[games]\n" + c.games)
		id := sh.newGame(strings.Fields(c.flags)...)
		sh.call("game", "show", id, "--json").printsJSON(`{"pace": "` + c.pace + `", "refutation": "` + c.refutation + `"}`)
		sh.call("game", "show", id).prints("Pace: " + c.pace)
	}
}

func TestALeagueTakesTheConfigsDefaults(t *testing.T) {
	sh := newHostShell(t)
	sh.addToConfig("[games]\npace = 'brisk'\nvariant = 'showcase'")
	sh.call("league", "new", "lagoon", "--roster", scratchFile(t, "roster.csv", lagoonRoster)).prints()
	sh.call("game", "show", sh.startLagoon(), "--json").printsJSON(`{"variant": "showcase", "pace": "brisk", "refutation": "auto"}`)
}

func TestANewInstallationIsBrisk(t *testing.T) {
	sh := &hostShell{t: t, config: filepath.Join(t.TempDir(), "casefile.toml")}
	sh.call("init").prints()
	sh.call("game", "show", sh.newGame(), "--json").printsJSON(`{"pace": "brisk"}`)
}

func TestGamePaceChangesARunningGame(t *testing.T) {
	sh, id := briefedGame(t)
	for _, pace := range []string{"brisk", "classic"} {
		sh.call("game", "pace", id, pace).prints()
		sh.call("game", "show", id, "--json").printsJSON(`{"pace": "` + pace + `"}`)
	}
	sh.call("game", "pace", id, "fast").refuses(wrongCall, `"classic","brisk"`)
}

func TestAPlanIsShownOnlyWithTheSecrets(t *testing.T) {
	sh := newHostShell(t)
	id := sh.newGame("--pace", "brisk")
	sh.reply("bob", "plan move Lounge; suggest Plum, Knife")
	sh.call("game", "show", id, "--secrets", "--json").
		printsJSON(`{"seats": [{"plan": null}, {"plan": ["move Lounge", "suggest Professor Plum, Knife"]}, {"plan": null}]}`)
	sh.call("game", "show", id, "--secrets").prints("Plan of seat 2: move Lounge; suggest Professor Plum, Knife")
	for _, form := range []string{"--json", "--json=false"} {
		if shown := strings.ToLower(sh.call("game", "show", id, form).prints()); strings.Contains(shown, "plan") || strings.Contains(shown, "knife") {
			t.Errorf("without --secrets:\n%s", shown)
		}
	}
}

func TestTheDemosFlagsReachItsLetters(t *testing.T) {
	for flags, phrases := range map[string][]string{
		"": {"You are Miss Scarlet", "When you must show a card, we ask you"},
		"--pace brisk --character plum --notebook odds": {"You are Professor Plum", "== Your next move =="},
	} {
		kept := t.TempDir()
		callCasefile(t, append([]string{"demo", "--seed", "teatime", "--keep", kept}, strings.Fields(flags)...)...).prints("Winner: ")
		names, err := filepath.Glob(filepath.Join(kept, "*-to-ann.eml"))
		abortOn(t, err)
		raw, err := os.ReadFile(names[0])
		abortOn(t, err)
		hasOdds := func(name string) bool {
			raw, err := os.ReadFile(name)
			abortOn(t, err)
			return strings.Contains(string(raw), "%)")
		}
		if slices.ContainsFunc(names, hasOdds) != strings.Contains(flags, "odds") {
			t.Errorf("demo %s: the notebook is not at that level", flags)
		}
		if briefing, err := scripted.Open(raw); err != nil || !hasEvery(briefing.Text, phrases) {
			t.Errorf("demo %s: %v; want %q in:\n%s", flags, err, phrases, briefing.Text)
		}
	}
	callCasefile(t, "demo", "--character", "Watson").refuses(wrongCall, "Miss Scarlet, Colonel Mustard")
}
