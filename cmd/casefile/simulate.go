package main

import (
	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/bot/simulate"
)

type simulateCommand struct {
	Games   int          `help:"How many games to play." required:"" placeholder:"N" json:"games"`
	Players int          `help:"Seats at the table, the master's included: 3 to 6." default:"4" json:"players"`
	Variant game.Variant `help:"The rules: ${enum}." enum:"${variants}" default:"${default_variant}" json:"variant"`
	Against bot.Level    `help:"The other seats' level: ${enum}." enum:"notepad,deducer,master" default:"notepad" json:"against"`
	Seed    string       `help:"Any text. The same seed plays the same games." default:"casefile" json:"seed"`
	JSON    bool         `help:"Print JSON." json:"-"`
}

type simulationJSON struct {
	simulateCommand
	Wins             int        `json:"wins"`
	WinRate          float64    `json:"win_rate"`
	Interval         [2]float64 `json:"interval_95"`
	WrongAccusations int        `json:"wrong_accusations"`
	MeanTurns        float64    `json:"mean_turns"`
}

func (c simulateCommand) Run(e *env) error {
	if c.Games < 1 {
		return wrong("--games must be at least 1, not %d", c.Games)
	}
	if c.Players < game.MinSeats || c.Players > game.MaxSeats {
		return wrong("--players must be %d to %d, not %d", game.MinSeats, game.MaxSeats, c.Players)
	}
	box, err := game.StandardBox(c.Variant)
	if err != nil {
		return err
	}
	result, err := simulate.Trial{Box: box, Games: c.Games, Players: c.Players, Against: c.Against, Seed: c.Seed}.Run(e.ctx)
	if err != nil {
		return err
	}
	low, high := result.Interval()
	if c.JSON {
		return printJSON(e, simulationJSON{simulateCommand: c, Wins: result.Wins, WinRate: result.WinRate(), Interval: [2]float64{low, high},
			WrongAccusations: result.WrongAccusations, MeanTurns: result.MeanTurns()})
	}
	e.printf("One master against %d %s bots, %s rules, seed %q.\n\n", c.Players-1, c.Against, c.Variant, c.Seed)
	e.printf("games              %d\n", result.Games)
	e.printf("wins               %d\n", result.Wins)
	e.printf("win_rate           %.3f (par is %.3f)\n", result.WinRate(), 1/float64(c.Players))
	e.printf("interval_95        %.3f to %.3f\n", low, high)
	e.printf("wrong_accusations  %d\n", result.WrongAccusations)
	e.printf("mean_turns         %.1f\n", result.MeanTurns())
	return nil
}
