package parser_test

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser"
)

// everyReply is the rows of all our tables.
func everyReply(tb testing.TB) []reply {
	tb.Helper()
	var rows []reply
	tables := replyTables(tb)
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		rows = append(rows, tables[name]...)
	}
	for _, row := range everyPhrasing(tb) {
		rows = append(rows, reply{parser: row.parser, text: row.text})
	}
	return rows
}

func TestR1UnknownWordsNeverLeaveAMailSure(t *testing.T) {
	// A signature is a sign-off or a dash, and a name, at the end.
	signature := regexp.MustCompile(`(?i)(^|[\n.!?][ ,)]*)((thanks|thank you|cheers|regards|love|ta|good luck|best|best wishes|yours sincerely)\W*|[-~] ?)` +
		`((?-i:[^\P{L}\p{Ll}])\pL*\W*)+$`)
	chance, tried := rand.New(rand.NewPCG(7, 8)), 0
	for _, row := range everyReply(t) {
		row.text = pick(chance, "", "", "Hi,\n", "Hello all. ", "Dear ") + row.text + pick(chance, "", "", "\nThanks", ", thanks", "\n\nCheers,")
		u := row.understand()
		// Talk, team names and the names beside addresses are free text.
		if u.Certainty != parser.Sure || strings.Contains(row.text, "Sent from") || slices.ContainsFunc(u.Orders, func(o order.Order) bool {
			return slices.Contains([]order.Verb{order.Say, order.Team, order.Announce, order.Ask, order.Keep, order.Drop}, o.Verb) || strings.Contains(o.Text, "<")
		}) {
			continue
		}
		for at := range len(row.text) + 1 {
			if at > 0 && at < len(row.text) && row.text[at] != ' ' && row.text[at] != '\n' {
				continue
			}
			unknown := pick(chance, "zorblax", "Zorblax", "QUUX", "nicht", "Abbrechen", "marmalade", "取消", "zorb quux", "Zorb Quux", "17zq")
			parts := []string{" ", " ", ", ", ". ", "\n", "\n\n"}
			changed := row
			changed.text = strings.TrimSpace(row.text[:at] + pick(chance, parts...) + unknown + pick(chance, parts...) + row.text[at:])
			if signed := signature.FindString(changed.text); strings.Contains(signed, unknown) {
				continue
			}
			if tried++; changed.understand().Certainty == parser.Sure {
				t.Errorf("%q is still sure", changed.text)
			}
		}
	}
	if tried < 1000 {
		t.Errorf("only %d mails were tried", tried)
	}
}

// checkUnderstanding tests what holds of every text in every situation.
func checkUnderstanding(t *testing.T, p *parser.Parser, text string, s parser.Situation) parser.Reading {
	t.Helper()
	u := p.Read(parser.Words{Text: text}, s)
	proposes := u.Certainty == parser.Likely || u.Certainty == parser.Guess
	if proposes != (len(u.Proposals) > 0) || len(u.Proposals) > parser.MaxProposals || proposes && u.Doubt.Cause == "" ||
		u.Certainty == parser.Sure && (len(u.Orders) == 0 || len(u.Problems) > 0 || u.Doubt != parser.Doubt{}) || !isOneCleanLine(u.Doubt.Words) {
		t.Errorf("%q gives %+v", text, u)
	}
	irrevocable := []order.Verb{order.Accuse, order.Resign, order.Stop, order.Say, order.Team, order.Announce, order.Abort, order.Replace, order.Disqualify}
	for _, proposal := range u.Proposals {
		for i, o := range proposal {
			mail := inContext(proposal, i)
			again := p.Read(parser.Words{Text: shortForm(mail)}, parser.Situation{Proposed: true})
			if !slices.Equal(wordings(again.Orders), wordings(mail)) || !isOneCleanLine(o.String()) {
				t.Errorf("%q proposes %q, which reads as %q", text, o, wordings(again.Orders))
			}
			if u.Certainty == parser.Likely && slices.Contains(irrevocable, o.Verb) || o.Verb == order.Accuse && !o.Unsure {
				t.Errorf("%q would let %q be played without a yes", text, o)
			}
		}
	}
	return u
}

// Games are played on by their own proposals, so that the texts meet every kind of position.
func TestR2NoProposalIsIllegal(t *testing.T) {
	chance, rows := rand.New(rand.NewPCG(9, 10)), everyReply(t)
	for _, variant := range variants {
		p, proposed, asked := parser.New(standardTheme(t, variant), order.Player), 0, map[game.Question]bool{}
		g := newGame(t, variant, chance)
		for range 4000 {
			if g.PublicView().Over {
				g = newGame(t, variant, chance)
			}
			seat := pick(chance, g.Waiting().Seat, g.Waiting().Seat, g.Waiting().Seat, 1)
			view := g.View(seat)
			view.Ahead = view.Asked() == game.ForTurn && chance.IntN(4) == 0
			text := renamed(chance, view.Box, pick(chance, rows...).text)
			u := checkUnderstanding(t, p, text, parser.Situation{View: view})
			asked[view.Asked()] = true
			var play order.List
			for _, proposal := range u.Proposals {
				proposed++
				play = slices.DeleteFunc(slices.Clone(forNow(view, proposal)), func(o order.Order) bool {
					refusal := view.Check(o)
					return refusal != nil && refusal.Reason == game.NotAnOrder && !slices.Contains([]order.Verb{order.Passage, order.Sail, order.Roll, order.Enter}, o.Verb)
				})
				if refusal := view.Check(play...); refusal != nil {
					t.Errorf("%q proposes %q: %v", text, wordings(proposal), refusal)
				}
			}
			if len(play) > 0 {
				_ = g.Play(seat, "", play...) // checked above
			}
		}
		if proposed < 200 || len(asked) < 4 {
			t.Errorf("%s: only %d proposals, to the questions %v", variant, proposed, asked)
		}
	}
}

// forNow leaves out a plan for a turn that the view does not show.
func forNow(view *game.View, orders order.List) order.List {
	at := slices.IndexFunc(orders, func(o order.Order) bool { return o.Planned })
	if at < 0 || view.Ahead ||
		view.Asked() == game.ForTurn && !slices.ContainsFunc(orders[:at], func(o order.Order) bool { return slices.Contains(turnVerbs, o.Verb) }) {
		return orders
	}
	return orders[:at]
}

func newGame(t *testing.T, variant game.Variant, chance *rand.Rand) *game.Game {
	t.Helper()
	box, err := game.StandardBox(variant)
	if err != nil {
		t.Fatal(err)
	}
	setup := game.Setup{Rules: game.Rules{Refutation: game.ManualAnswer}, Seed: game.Seed{byte(chance.Uint32())}}
	for i, character := range box.Cards(game.Suspect)[:3] {
		setup.Entrants = append(setup.Entrants, game.Entrant{Seat: game.Seat(i + 1), Character: character})
	}
	g, err := game.New(box, setup)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

var commonNames = [...]*regexp.Regexp{
	game.Suspect: regexp.MustCompile(`(?i)plum|green|mustard`),
	game.Weapon:  regexp.MustCompile(`(?i)rope|knife`),
	game.Room:    regexp.MustCompile(`(?i)hall|library|kitchen|study`),
}

// renamed puts cards of the box in the place of the names that the tables use most.
func renamed(chance *rand.Rand, box *game.Box, text string) string {
	for kind, names := range commonNames {
		text = names.ReplaceAllString(text, string(pick(chance, box.Cards(game.Kind(kind))...)))
	}
	return text
}
