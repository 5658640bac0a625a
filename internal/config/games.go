package config

import (
	"errors"
	"fmt"

	"casefile/internal/table/rules"
	"casefile/internal/textfile"
)

// checkGames tries the [games] table on a game with no flags. text is the whole config.
func checkGames(games rules.Choices, dir, text string) (rules.Choices, error) {
	if games.Theme != nil {
		games.Theme = new(resolve(dir, *games.Theme))
	}
	_, err := rules.Choices{}.Plan(games)
	if bad, ok := errors.AsType[rules.BadChoice](err); ok {
		err = fmt.Errorf("line %d: games.%w", textfile.LineOf(text, "games", bad.Key), bad)
	}
	return games, err
}
