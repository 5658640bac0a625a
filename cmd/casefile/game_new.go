package main

import (
	"fmt"
	"strings"

	"casefile/game"
	"casefile/internal/daemon"
	"casefile/internal/people"
	"casefile/internal/table"
	"casefile/internal/table/rules"
	"casefile/mailer"
)

type gameCommands struct {
	New        gameNewCommand      `cmd:"" help:"Start a game at once, and print its id."`
	List       gameListCommand     `cmd:"" help:"List the games." example:"--json"`
	Show       gameShowCommand     `cmd:"" help:"Show how a game stands." example:"k7m2qx --secrets --json"`
	Log        gameLogCommand      `cmd:"" help:"Print a game's thread." example:"k7m2qx"`
	Pause      gameVerbCommand     `cmd:"" help:"Stop a game and its clocks." example:"k7m2qx"`
	Resume     gameVerbCommand     `cmd:"" help:"Go on with a paused or parked game." example:"k7m2qx"`
	Abort      gameVerbCommand     `cmd:"" help:"End a game with no winner." example:"k7m2qx"`
	Extend     gameExtendCommand   `cmd:"" help:"Give the awaited seat more time." example:"k7m2qx 2d"`
	Pace       gamePaceCommand     `cmd:"" help:"Change the pace of a running game." example:"k7m2qx brisk"`
	Play       gamePlayCommand     `cmd:"" help:"Enter a seat's turn orders, and print what the table sees of them." example:"k7m2qx 2 'move Hall; suggest Plum, Rope'"`
	Skip       gameVerbCommand     `cmd:"" help:"End the awaited turn, as a timeout would." example:"k7m2qx"`
	StandIn    gameStandInCommand  `cmd:"" help:"Let a bot play a seat for a while." example:"k7m2qx 3 2d"`
	Reinstate  seatVerbCommand     `cmd:"" help:"Put a seat that is out back in the game." example:"k7m2qx 3"`
	Replace    gameReplaceCommand  `cmd:"" help:"Give a seat to other people, or to a bot." example:"k7m2qx 3 'Eve <eve@example.org>'"`
	Disqualify seatVerbCommand     `cmd:"" help:"Put a seat out, and have it answered for." example:"k7m2qx 3"`
	Allow      gameAllowCommand    `cmd:"" help:"Add an address to a seat." example:"k7m2qx 3 cat@example.net"`
	Announce   gameAnnounceCommand `cmd:"" help:"Speak to the table." example:"k7m2qx 'We break for the holidays on Friday.'"`
	Resend     seatVerbCommand     `cmd:"" help:"Send a seat its briefing and its current letter again." example:"k7m2qx Plum"`
	Watch      gameWatchCommand    `cmd:"" help:"Invite somebody to watch a game." example:"k7m2qx 'Gran <gran@example.org>'"`
	Rematch    gameRematchCommand  `cmd:"" help:"Start a new game with the same people and rules, and print its id." example:"k7m2qx"`
}

type gameNewCommand struct {
	Player    []string `help:"One seat: 'ann@example.org' or 'Ann <ann@example.org>', with commas between team members. A game has 3 to 6 seats." required:"" sep:"none" placeholder:"ADDR"`
	Character []string `help:"The seats' characters, in the order of --player. The default is the order of the cards." placeholder:"NAME"`
	Bots      int      `help:"How many more seats bots take." placeholder:"N"`
	Name      string   `help:"A name for the game, which its subjects show." placeholder:"TEXT"`
	rules.Choices
	JSON bool `help:"Print JSON."`
}

func (gameNewCommand) Help() string {
	return defaultsHelp + examples(`casefile game new --player 'Ann <ann@example.org>' --player bob@example.org \`,
		`    --player 'cat@example.org, dev@example.org'`)
}

func (c gameNewCommand) Run(e *env) error {
	plan, err := e.planGame(c.Choices)
	if err != nil {
		return err
	}
	plan.Terms.Name = strings.TrimSpace(c.Name)
	if err := people.CheckGameName(plan.Terms.Name); err != nil {
		return wrong("--name: %w", err)
	}
	if plan.Seats, err = c.seats(plan.Box.Theme()); err != nil {
		return err
	}
	return e.withDaemon(func(d *daemon.Daemon) error {
		id, err := d.NewGame(e.ctx, plan)
		if err != nil {
			return err
		}
		if plan.Host = d.Lobby.Host; plan.HostPlays() {
			warnPlayingHost(e, d)
		}
		return printID(e, id, c.JSON)
	})
}

func warnPlayingHost(e *env, d *daemon.Daemon) {
	fmt.Fprintf(e.stderr, "casefile: warning: the mailbox %s, its Sent folder and the database hold every player's secrets. "+
		"Since the host is playing, stay out of them until the game is over.\n", d.Address.Email)
}

func printID(e *env, id string, asJSON bool) error {
	if asJSON {
		return printJSON(e, struct {
			ID string `json:"id"`
		}{id})
	}
	e.printf("%s\n", id)
	return nil
}

func (c gameNewCommand) seats(theme game.Theme) ([]table.SeatPlan, error) {
	if n := len(c.Player) + c.Bots; c.Bots < 0 || n < game.MinSeats || n > game.MaxSeats {
		return nil, wrong("a game needs %d to %d seats, not %d: give --player once for each, and --bots for the rest",
			game.MinSeats, game.MaxSeats, n)
	}
	seats := make([]table.SeatPlan, len(c.Player)+c.Bots)
	for i := range seats {
		seats[i].Number = game.Seat(i + 1)
	}
	if len(c.Character) > len(seats) {
		return nil, wrong("--character names %d characters for %d seats", len(c.Character), len(seats))
	}
	var err error
	for i, list := range c.Player {
		if seats[i].Members, err = mailer.ParseAddresses(list); err != nil {
			return nil, wrong("--player: %w", err)
		}
	}
	for i, name := range c.Character {
		if seats[i].Character, err = theme.Character(name); err != nil {
			return nil, wrong("--character: %w", err)
		}
	}
	return seats, nil
}
