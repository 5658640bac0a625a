package main

import (
	"casefile/game"
	"casefile/internal/daemon"
	"casefile/internal/table"
	"casefile/mailer"
)

type gameCommands struct {
	New        gameNewCommand        `cmd:"" help:"Start a game at once, and print its id."`
	List       gameListCommand       `cmd:"" help:"List the games."`
	Show       gameShowCommand       `cmd:"" help:"Show how a game stands."`
	Log        gameLogCommand        `cmd:"" help:"Print a game's thread."`
	Disqualify gameDisqualifyCommand `cmd:"" help:"Put a seat out, and have it answered for."`
}

func (gameCommands) Help() string { return examples("casefile game list") }

// ruleFlags are the choices that hold for a whole game.
type ruleFlags struct {
	Variant    game.Variant    `help:"The rules: ${enum}." enum:"mansion,showcase" default:"mansion"`
	Refutation game.Refutation `help:"Who answers a suggestion: ask (the first holder), auto (the host) or manual (each seat)." enum:"ask,auto,manual" default:"ask"`
	Updates    string          `help:"When players get the news: digest (with their next mail) or all (as it happens)." enum:"digest,all" default:"digest"`
	Dice       int             `help:"How many dice a showcase game rolls: 1 or 2." placeholder:"N"`
	HostPlays  bool            `help:"Hold the host's copies back until the game is over. Implied if the host's address has a seat."`
	Seed       string          `help:"Fix the deal and the rolls. The briefing then says so." placeholder:"TEXT"`
}

func (f ruleFlags) plan() (table.Plan, error) {
	box, err := game.StandardBox(f.Variant)
	return table.Plan{Box: box, Rules: game.Rules{Refutation: f.Refutation, Dice: f.Dice, HostPlays: f.HostPlays},
		UpdatesAll: f.Updates == "all", Seed: f.Seed}, err
}

type gameNewCommand struct {
	Player    []string `help:"One seat: 'ann@example.org' or 'Ann <ann@example.org>', with commas between team members. Give it 3 to 6 times." required:"" sep:"none" placeholder:"ADDR"`
	Character []string `help:"The seats' characters, in the order of --player. The default is the order of the cards." placeholder:"NAME"`
	ruleFlags
	JSON bool `help:"Print JSON."`
}

func (gameNewCommand) Help() string {
	return examples(`casefile game new --player 'Ann <ann@example.org>' --player bob@example.org \`,
		`    --player 'cat@example.org, dev@example.org'`)
}

func (c gameNewCommand) Run(e *env) error {
	plan, err := c.plan()
	if err != nil {
		return err
	}
	if plan.Seats, err = c.seats(plan.Box.Theme()); err != nil {
		return err
	}
	return e.withDaemon(func(d *daemon.Daemon) error {
		id, err := d.NewGame(e.ctx, plan)
		if err != nil {
			return err
		}
		if c.JSON {
			return printJSON(e, struct {
				ID string `json:"id"`
			}{id})
		}
		e.printf("%s\n", id)
		return nil
	})
}

func (c gameNewCommand) seats(theme game.Theme) ([]table.SeatPlan, error) {
	seats := make([]table.SeatPlan, len(c.Player))
	if len(seats) < game.MinSeats || len(seats) > game.MaxSeats {
		return nil, wrong("a game needs %d to %d seats, not %d: give --player once for each", game.MinSeats, game.MaxSeats, len(seats))
	}
	if len(c.Character) > len(seats) {
		return nil, wrong("--character names %d characters for %d seats", len(c.Character), len(seats))
	}
	var err error
	for i, list := range c.Player {
		if seats[i].Members, err = mailer.ParseAddresses(list); err != nil {
			return nil, wrong("--player: %w", err)
		}
		seats[i].Number = game.Seat(i + 1)
	}
	for i, name := range c.Character {
		if seats[i].Character, err = theme.Character(name); err != nil {
			return nil, wrong("--character: %w", err)
		}
	}
	return seats, nil
}
