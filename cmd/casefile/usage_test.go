package main

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func commandsUnder(node *kong.Node) []*kong.Node {
	nodes := []*kong.Node{node}
	for _, child := range node.Children {
		nodes = append(nodes, commandsUnder(child)...)
	}
	return nodes
}

var (
	// An example ends where the shell takes over.
	exampleCall = regexp.MustCompile(`\bcasefile ((?:[^\n>|&;#$'\\]|'[^']*'|\\\n)*)`)
	shellWord   = regexp.MustCompile(`'([^']*)'|([^\s'\\]+)`)
)

func TestEveryCommandHasHelpWithExamplesThatParse(t *testing.T) {
	for _, command := range commandsUnder(kong.Must(&commands{}, variantVars()).Model.Node) {
		path := strings.Fields(command.Path())
		t.Run(strings.Join(append([]string{"casefile"}, path...), " "), func(t *testing.T) {
			help := callCasefile(t, slices.Concat(path, []string{"--help"})...).prints("Usage: casefile", "--config", "Example:")
			_, text, _ := strings.Cut(help, "Example:")
			text, _, _ = strings.Cut(strings.TrimSpace(text), "\n\n")
			showsCommand := false
			for _, example := range exampleCall.FindAllStringSubmatch(text, -1) {
				var args []string
				for _, word := range shellWord.FindAllStringSubmatch(example[1], -1) {
					args = append(args, word[1]+word[2])
				}
				if slices.Contains(args, "--help") {
					continue
				}
				call, err := kong.Must(&commands{}, variantVars()).Parse(args)
				if err != nil {
					t.Fatalf("the example %q is a wrong call: %v", example[0], err)
				}
				showsCommand = showsCommand || strings.HasPrefix(call.Selected().Path(), command.Path())
			}
			if !showsCommand {
				t.Errorf("no example shows this command:\n%s", help)
			}
			for _, flag := range command.Flags {
				if flag.Help == "" && !flag.Hidden {
					t.Errorf("--%s has no help", flag.Name)
				}
			}
		})
	}
}

func TestAWrongCallExitsTwoAndPointsToTheHelp(t *testing.T) {
	for call, phrases := range map[string][]string{
		"":                                     {`expected one of "`, "casefile --help"},
		"gam list":                             {`did you mean "game"?`},
		"game":                                 {`"new"`, "casefile game --help"},
		"game show":                            {"<id>", "casefile game show --help"},
		"game list --jsno":                     {`did you mean "--json"?`},
		"game new":                             {"--player", "casefile game new --help"},
		"game extend k7m2qx soon":              {"90s, 36h or 3d"},
		"league new lagoon":                    {"--roster"},
		"league invite lagoon":                 {"--by"},
		"league standings lagoon --json --csv": {"can't be used together"},
		"parse --variant castle reply.eml":     {`"mansion","showcase"`},
	} {
		callCasefile(t, strings.Fields(call)...).refuses(wrongCall, phrases...)
	}
}

func TestTheConfigIsTheFlagsOrTheEnvironmentsOrTheFolders(t *testing.T) {
	first, second := newHostShell(t), newHostShell(t)
	firstGame, secondGame := first.newGame(), second.newGame()

	t.Setenv("CASEFILE_CONFIG", "")
	abortOn(t, os.Unsetenv("CASEFILE_CONFIG"))
	t.Chdir(t.TempDir())
	callCasefile(t, "game", "list").refuses(failed, "no config at casefile.toml", "casefile init")
	t.Chdir(filepath.Dir(first.config))
	callCasefile(t, "game", "list").prints(firstGame)

	t.Setenv("CASEFILE_CONFIG", second.config)
	callCasefile(t, "game", "list").prints(secondGame)
	callCasefile(t, "--config", first.config, "game", "list").prints(firstGame)
	callCasefile(t, "game", "list", "--config", first.config).prints(firstGame)
}

func TestAnUnknownConfigKeyIsNamedWithItsLine(t *testing.T) {
	config := scratchFile(t, "casefile.toml", "host = 'host@example.org'\nmailbox = 'clue@example.org'\n")
	callCasefile(t, "game", "list", "--config", config).refuses(failed, config, "line 2", "mailbox")
}

func TestInitWritesAPrivateConfigAndNeverOverwritesIt(t *testing.T) {
	config := filepath.Join(t.TempDir(), "casefile.toml")
	callCasefile(t, "init", "--config", config, "--address", "nonsense").refuses(wrongCall, "--address")
	callCasefile(t, "init", "--config", config, "--address", "clue@example.org", "--host", "host@example.org").prints(config)
	callCasefile(t, "init", "--config", config).refuses(failed, "is there already")
	callCasefile(t, "game", "list", "--json", "--config", config).printsJSON(`[]`)
	for _, name := range []string{"casefile.toml", "casefile.db"} {
		info, err := os.Stat(filepath.Join(filepath.Dir(config), name))
		abortOn(t, err)
		if info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
}

func TestVersionNeedsNoConfig(t *testing.T) {
	callCasefile(t, "version", "--config", "absent.toml").prints("casefile ", runtime.Version())
}
