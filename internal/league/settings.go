package league

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/table"
)

// GamePlan is the box, the rules, the terms and any seed of the league's games.
func (l *State) GamePlan() table.Plan {
	return table.Plan{Box: l.Box, Rules: game.Rules{Refutation: l.Refutation, Dice: l.Dice, HostPlays: l.HostPlays},
		Terms: l.Terms, Seed: l.Seed}
}

// SetGames changes how the games from the next one on are played.
func (l *League) SetGames(plan table.Plan) error {
	switch l.Phase {
	case Closed:
		return reason.Reason{Kind: reason.LeagueClosed}
	case Playing:
		return reason.Reason{Kind: reason.BetweenGamesOnly, Name: l.Game}
	}
	rules, err := plan.Box.CheckRules(plan.Rules)
	if err != nil {
		return err
	}
	cast := plan.Box.Cards(game.Suspect)
	successors := recast(l.Box.Cards(game.Suspect), cast)
	for _, team := range l.Teams {
		if place := max(team.Number, team.Entry.Place); int(place) > len(cast) && (team.Number != 0 || l.Phase == Inviting) {
			return reason.Reason{Kind: reason.TooManyTeams, Seat: place, Limit: len(cast)}
		} else if int(place) > len(cast) { // a past replacement has no such place to inherit
			team.Entry, team.Kept = Entry{}, false
		}
		team.Character, team.Entry.Character = successors[team.Character], successors[team.Entry.Character]
	}
	if err := l.SetLink(plan.Terms.Link); err != nil {
		return err
	}
	l.Box, l.Terms, l.Seed = plan.Box, plan.Terms, plan.Seed
	l.Refutation, l.Dice, l.HostPlays = rules.Refutation, rules.Dice, rules.HostPlays
	l.fill()
	return nil
}

// SetFillTime also holds for an open invitation, until its answers have closed.
func (l *League) SetFillTime(fillTime time.Duration) {
	if l.FillTime = fillTime; !l.Round.AnswerBy.IsZero() {
		l.Round.StartBy = l.Round.AnswerBy.Add(fillTime)
		l.settleByNight()
	}
}

// recast gives each old character a new one: itself if it is still there, else the one
// in its position, else the first that is free. One that is left over gets none.
func recast(old, cast []game.Card) map[game.Card]game.Card {
	successors, free := map[game.Card]game.Card{}, slices.Clone(cast)
	give := func(character, successor game.Card) {
		if at := slices.Index(free, successor); at >= 0 && successors[character] == "" {
			successors[character], free = successor, slices.Delete(free, at, at+1)
		}
	}
	for _, character := range old {
		give(character, character)
	}
	for i := range min(len(old), len(cast)) {
		give(old[i], cast[i])
	}
	for _, character := range old {
		if len(free) > 0 {
			give(character, free[0])
		}
	}
	return successors
}
