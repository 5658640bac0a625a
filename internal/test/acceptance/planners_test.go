package acceptance_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"casefile/internal/demo/scripted"
)

// plannedRounds is fewer than would park a game in which nobody suggests.
const plannedRounds = 9

// plannersGame starts a brisk game in which each turn is sent as soon as the last has been played.
// Nobody suggests, so no plan lapses. The host plays in the first such game.
func (in *installation) plannersGame() table {
	in.t.Helper()
	n := len(in.people)
	players := in.readers(fmt.Sprint("Dan", n), fmt.Sprint("Eve", n), fmt.Sprint("Fay", n))
	if !in.host.brisk {
		players[0] = in.host
	}
	isUnacknowledged := func(p *person) bool { return len(p.sent) == 0 || p.find(answering(p.sent[0])) == nil }
	for _, p := range players {
		p.brisk = true
		p.habit = func(scripted.Letter) {
			// The first turn waits for the others' plans, so some are played from store on any machine.
			if !slices.ContainsFunc(players[1:], isUnacknowledged) {
				players[0].sendNextTurn(0)
			}
			for seat := 1; seat < len(players); seat++ {
				players[seat].sendNextTurn(seat)
			}
		}
	}
	return table{in.newGame(players, "--pace", "brisk"), players}
}

func (p *person) sendNextTurn(seat int) {
	if round := len(p.sent); round < plannedRounds {
		letters := p.find(asksAfter(round, seat))
		if p == p.in.host && round == 0 && letters != nil { // any letter will do
			letters = p.find(about(letters[0].Game()), withHeader("X-Casefile-Asks", "nothing"))
		}
		if letters != nil {
			words, _ := plannedTurn(seat, round)
			p.reply(letters[0], words)
		}
	}
}

// asksAfter picks a letter that ends so many of a seat's turns. It asks for a plan or,
// if the others' plans were played straight after, for the next turn itself.
func asksAfter(rounds, seat int) filter {
	news := fmt.Sprintf("- Turn %d: You ", (rounds-1)*3+seat+1)
	return func(l scripted.Letter) bool {
		return (l.Asks() == "plan" || l.Asks() == "turn") && (rounds == 0 || strings.Contains(l.Text, news))
	}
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
	for seat, p := range planners.players {
		p.await("word of the last planned turn", asksAfter(plannedRounds, seat))
	}
	for _, p := range planners.players[1:] {
		p.await("word that a plan was played", saying("We played your plan"))
	}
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
