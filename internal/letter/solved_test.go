package letter_test

import (
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/table"
)

// suggestTheSolution has the first seat suggest the case file's room and weapon, with a suspect, and returns its next letter.
func suggestTheSolution(t *testing.T, notebook string, suspect func(*game.View) game.Card) (club, sent) {
	for seed := 'a'; ; seed++ {
		plan := planOf(game.Mansion, string(seed), 3)
		plan.Rules.Refutation, plan.Terms.Notebook = game.AutoAnswer, notebook
		c, _ := start("k7m2pq", plan)
		truth := c.record.Play.AuditView()
		if truth.CaseFile[game.Room] != "Lounge" || suspect(truth) == "" {
			continue
		}
		c.send(1, order.Order{Verb: order.Move, Place: "Lounge"})
		c.send(2, order.Order{Verb: order.End})
		c.send(3, order.Order{Verb: order.End})
		notices := c.send(1, order.Order{Verb: order.Suggest, Cards: game.Trio{suspect(truth), truth.CaseFile[game.Weapon]}})
		at := slices.IndexFunc(notices, func(n notice.Notice) bool { return n.Reader().Name == "ann" })
		if at < 0 {
			t.Fatal("Ann got no letter")
		}
		return c, write(notices[at])
	}
}

func TestASolvedCaseSaysSoWithTheAccusationAsItsFirstButton(t *testing.T) {
	for _, notebook := range []string{table.FactsNotebook, table.DeduceNotebook, table.OddsNotebook} {
		c, s := suggestTheSolution(t, notebook, func(truth *game.View) game.Card { return truth.CaseFile[game.Suspect] })
		cards := c.record.Play.AuditView().CaseFile
		want := order.Order{Verb: order.Accuse, Cards: cards}.String()
		if !strings.HasPrefix(s.Text, "You have solved the case!") || bodies(s.HTML)[0] != want {
			t.Errorf("%s: the buttons are %q in\n%s", notebook, bodies(s.HTML), s.Text)
		}
		for _, card := range cards {
			if strings.Contains(s.Subject+s.Text[:200]+show(s.HTML).text[:200], string(card)) {
				t.Errorf("%s: a preview names %s", notebook, card)
			}
		}
	}
}

func TestABluffThatNobodyDisprovesProvesOnlyItsOtherCards(t *testing.T) {
	c, s := suggestTheSolution(t, table.FactsNotebook, func(truth *game.View) game.Card {
		if own := truth.Player(1).Hand[0]; truth.Box.Is(own, game.Suspect) {
			return own
		}
		return ""
	})
	expectPhrases(t, s.Text, "- Weapons: "+string(c.record.Play.AuditView().CaseFile[game.Weapon])+"\n- Rooms: Lounge\n")
	if strings.Contains(s.Text, "solved") || slices.ContainsFunc(bodies(s.HTML), func(body string) bool { return strings.Contains(body, "accuse") }) {
		t.Errorf("the buttons are %q in\n%s", bodies(s.HTML), s.Text)
	}
}
