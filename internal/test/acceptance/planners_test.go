package acceptance_test

import (
	"fmt"
	"regexp"
	"slices"

	"casefile/internal/demo/scripted"
)

// plannedRounds is fewer than would park a game in which nobody suggests.
const plannedRounds = 9

// plannersGame starts a brisk game in which each turn is sent ahead. Nobody suggests, so no plan lapses.
func (in *installation) plannersGame() table {
	in.t.Helper()
	n := len(in.people)
	players := in.readers(fmt.Sprint("Dan", n), fmt.Sprint("Eve", n), fmt.Sprint("Fay", n))
	for seat, p := range players {
		p.brisk = true
		p.habit = func(letter scripted.Letter) {
			if round := len(p.sent); round < plannedRounds && (letter.Asks() == "plan" || round == 0) {
				words, _ := plannedTurn(seat, round)
				p.reply(letter, words)
			}
		}
	}
	return table{in.newGame(players, "--pace", "brisk"), players}
}

// plannedTurn gives an order, and how the thread tells it. Neighbouring rounds differ, so a plan played twice would show.
func plannedTurn(seat, round int) (words, deed string) {
	switch {
	case round%2 == 1:
		return "end", "did not move"
	case round == 0:
		return []string{"move Lounge", "move Lounge", "move toward Kitchen; end"}[seat], "moved"
	case seat == 2 && round == 2:
		return "move Kitchen; end", "moved"
	}
	return "passage; end", "took the secret passage"
}

func (in *installation) expectPlansPlayedOnce(planners table) {
	in.t.Helper()
	last := planners.players[len(planners.players)-1]
	in.until("the plans have been played", func() bool { return len(last.find(withHeader("X-Casefile-Asks", "plan"))) > plannedRounds })
	state, thread := in.show(planners.id), in.thread(planners.id)
	for seat, p := range planners.players {
		var want []string
		for round := range plannedRounds {
			_, deed := plannedTurn(seat, round)
			want = append(want, deed)
		}
		done := submatches(regexp.QuoteMeta(state.Seats[seat].Character)+` (moved|took the secret passage|did not move|ran out)`, thread)
		if !slices.Equal(done, want) {
			in.t.Errorf("%s planned %q, but the thread has %q", p.name, want, done)
		}
	}
}
