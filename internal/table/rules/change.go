package rules

import "casefile/internal/table"

// Change alters a plan by the choices that were made, and by no default. Its error is a BadChoice.
func (c Choices) Change(plan table.Plan) (table.Plan, error) {
	variant := plan.Box.Theme().Variant
	newBox := c.Theme != nil || or(c.Variant, variant) != variant
	chosen, err := c.Plan(Choices{Variant: &variant})
	if err != nil {
		return plan, err
	}
	if newBox {
		plan.Box = chosen.Box
	}
	terms, rules := &plan.Terms, &plan.Rules
	usualPolls := rules.Refutation == terms.UsualRefutation()
	take(c.Pace != nil, &terms.Brisk, chosen.Terms.Brisk)
	take(c.Pace != nil, &terms.Live, chosen.Terms.Live)
	take(c.Language != nil, &terms.Language, chosen.Terms.Language)
	take(c.BotLevel != nil, &terms.BotLevel, chosen.Terms.BotLevel)
	take(c.Notebook != nil, &terms.Notebook, chosen.Terms.Notebook)
	take(c.Updates != nil, &terms.UpdatesAll, chosen.Terms.UpdatesAll)
	take(c.Copies != nil, &terms.CopiesNightly, chosen.Terms.CopiesNightly)
	take(c.TurnTime != nil, &terms.TurnTime, chosen.Terms.TurnTime)
	take(c.Grace != nil, &terms.Grace, chosen.Terms.Grace)
	take(c.Refutation != nil || c.Pace != nil && usualPolls, &rules.Refutation, chosen.Rules.Refutation)
	take(c.Dice != nil || !plan.Box.Traits().Dice, &rules.Dice, chosen.Rules.Dice)
	take(c.HostPlays != nil, &rules.HostPlays, chosen.Rules.HostPlays)
	take(c.Seed != nil, &plan.Seed, chosen.Seed)
	return plan, nil
}

func take[T any](given bool, into *T, value T) {
	if given {
		*into = value
	}
}
