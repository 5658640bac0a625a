// Casefile hosts Clue-style deduction games by e-mail.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"casefile/internal/config"
	"casefile/internal/work"
)

type commands struct {
	Config string `help:"The config file." default:"casefile.toml" env:"CASEFILE_CONFIG" placeholder:"FILE"`

	Demo      demoCommand      `cmd:"" help:"Play a whole game through embedded mail servers. Needs no config."`
	Init      initCommand      `cmd:"" help:"Write a commented config." example:"--address clue@example.org --host you@example.org"`
	Login     loginCommand     `cmd:"" help:"Sign in to the mailbox with OAuth2." example:"--config /etc/casefile.toml"`
	Check     checkCommand     `cmd:"" help:"Try the config, both logins and a mail to itself, and say how to mend what fails." example:"--wait 2m"`
	Serve     serveCommand     `cmd:"" help:"Read replies, referee the games and send the letters." example:"--config /etc/casefile.toml"`
	Game      gameCommands     `cmd:"" help:"Start, inspect and steer games." example:"list"`
	Board     boardCommand     `cmd:"" help:"Serve a game's live page, and the host's console, on this machine." example:"k7m2xq"`
	League    leagueCommands   `cmd:"" help:"Run a league of teams, game after game." example:"show lagoon"`
	Record    recordCommand    `cmd:"" help:"List everybody's games, wins and rating." example:"--csv"`
	Digest    digestCommand    `cmd:"" help:"Send the nightly digests. For cron."`
	Templates templatesCommand `cmd:"" help:"Write out the wording of the letters, to change it. Needs no config." example:"wording"`
	Theme     themeCommands    `cmd:"" help:"Try out a theme. Needs no config." example:"preview observatory.toml"`
	Status    statusCommand    `cmd:"" help:"Show how the installation stands. Exits 1 if it needs your hand." example:"--json"`
	Outbox    outboxCommands   `cmd:"" help:"List the mail that has not gone, or try it again."`
	Trace     traceCommand     `cmd:"" help:"List the mail to and from an address, and what became of each." example:"ann@example.org"`
	Backup    backupCommand    `cmd:"" help:"Copy the database, even while the daemon runs." example:"casefile-$(date +%F).db"`
	Restore   restoreCommand   `cmd:"" help:"Put a backup in the database's place." example:"casefile-2027-01-31.db"`
	Forget    forgetCommand    `cmd:"" help:"Erase a person from finished games." example:"ann@example.org"`
	Parse     parseCommand     `cmd:"" help:"Show what the host would read in a mail. Needs no config." example:"--json reply.eml"`
	Verify    verifyCommand    `cmd:"" help:"Recompute a finished game's deal from its result mail. Needs no config." example:"result.eml"`
	Simulate  simulateCommand  `cmd:"" help:"Play bot games in memory, and print how often the master wins. Needs no config." example:"--games 200 --against deducer"`
	Version   versionCommand   `cmd:"" help:"Print the version."`
}

// Help is shown under the usage line.
func (commands) Help() string { return examples("casefile demo", "casefile game new --help") }

func examples(lines ...string) string { return "Example:\n\n\t" + strings.Join(lines, "\n\t") }

// addExamples shows each command that has no Help method with the arguments in its example tag.
func addExamples(k *kong.Kong) error {
	return kong.Visit(k.Model, func(node kong.Visitable, next kong.Next) error {
		if command, ok := node.(*kong.Node); ok && command.Detail == "" {
			command.Detail = examples(strings.TrimSpace(command.FullPath() + " " + command.Tag.Get("example")))
		}
		return next(nil)
	})
}

// Exit codes.
const (
	failed    = 1
	wrongCall = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	code := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	var cli commands
	helped := false
	parser := kong.Must(&cli, kong.Name("casefile"), kong.Description("Host Clue-style deduction games by e-mail."),
		kong.Writers(stdout, stderr), kong.Exit(func(int) { helped = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), variantVars(), kong.PostBuild(addExamples),
		kong.BindToProvider(func() (config.Config, error) { return config.Load(cli.Config) }))
	call, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err != nil {
		command := "casefile"
		if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context.Selected() != nil {
			command += " " + parse.Context.Selected().Path()
		}
		fmt.Fprintf(stderr, "casefile: %v\nFor the usage and an example, run: %s --help\n", err, command)
		return wrongCall
	}
	err = call.Run(&env{ctx: ctx, configPath: cli.Config, stdout: stdout, stderr: stderr, now: time.Now})
	if err == nil {
		return 0
	}
	fmt.Fprintf(stderr, "casefile: %v\n", err)
	if _, ok := errors.AsType[work.Refused](err); ok {
		return wrongCall
	}
	return failed
}
