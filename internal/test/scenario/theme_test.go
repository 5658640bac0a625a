package scenario_test

import (
	"testing"

	"casefile/game"
	"casefile/internal/table"
)

func TestAStoredGameKeepsItsThemesTitleAndStory(t *testing.T) {
	w := mansion(t, "ann, bob, cat", func(plan *table.Plan) {
		theme := plan.Box.Theme()
		theme.Title, theme.Story = "Fog", "It was late.\nToo late."
		var err error
		plan.Box, err = game.NewBox(theme)
		must(t, err)
	})
	w.restart()
	w.reply("host", "resend 2").says("bob", "== Fog ==", "It was late.", "Too late.")
}
