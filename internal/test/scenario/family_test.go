package scenario_test

import (
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/table"
	"casefile/internal/test/corpus"
)

// Each row of the corpus's family.tsv has what was being answered, the reply, and what must come of it.
func TestTheRepliesOfATrialFamilyGame(t *testing.T) {
	for line := range strings.Lines(string(corpus.Read(t, "family.tsv"))) {
		row := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		asked, words, want := row[0], strings.ReplaceAll(row[1], `\n`, "\n"), row[2]
		t.Run(row[1], func(t *testing.T) {
			switch first, _, _ := strings.Cut(asked, " "); first {
			case "invitation":
				w := lobbyWorld(t)
				w.inviteBobAndCat()
				w.reply("bob", words)
				w.reply("cat", "yes").says("bob", "You are")
				w.expectGames(1)
			case "proposal":
				w := mansion(t, "ann, bob, cat")
				w.toLounge()
				w.unsure("ann", "Dining Room I suppose")
				w.reply("ann", words)
				w.expectAt(1, "Dining Room")
			case "turn":
				checkTurn(t, words, want)
			case "a":
				w := mansion(t, "ann, bob, cat")
				w.reply("ann", "move Lounge")
				w.reply("ann", "plan suggest Mustard, Rope")
				w.unsure("ann", words).asks("ann", "confirm").says("ann", "suggest Mrs. Peacock, Rope")
			case "any":
				checkQuestion(t, words, strings.Split(want, " || "))
			case "the":
				mansion(t, "host, beth, cat").unsure("host", words).neverSays("host", `We read it as "end"`)
			default:
				t.Fatalf("no test knows how to set up %q", asked)
			}
		})
	}
}

// checkTurn first walks Ann to a room from which the order is legal.
func checkTurn(t *testing.T, words, want string) {
	w := mansion(t, "ann, bob, cat", refutation(game.AutoAnswer), func(plan *table.Plan) { plan.Terms.Brisk = true })
	w.toLounge()
	if strings.HasSuffix(want, "unless it is read as the Lounge") { // as a salon is, in three languages
		w.reply("ann", words).says("ann", "suggest Mrs. Peacock, Revolver")
		w.expectAt(1, "Lounge")
		return
	} else if strings.HasPrefix(want, "not played") {
		w.unsure("ann", words)
		return
	}
	if room, moves := strings.CutPrefix(strings.Split(want, " | ")[0], "move "); moves {
		from := map[string]string{"Ballroom": "Kitchen", "Lounge": "Hall", "Study": "Hall", "Library": "Hall"}[room]
		for range 4 {
			if w.truth().Position(1) != game.Place(from) {
				w.reply("ann", string(order.Toward)+" "+from+"\nend")
				w.reply("bob", "end")
				w.reply("cat", "end")
			}
		}
	}
	w.reply("ann", words).says("ann", `We read your mail as "`+strings.ReplaceAll(want, " | ", `" and "`)+`".`)
}

// checkQuestion expects the letter that one of some short forms would get.
func checkQuestion(t *testing.T, words string, forms []string) {
	w := mansion(t, "ann, bob, cat", refutation(game.AutoAnswer))
	w.toLounge()
	w.reply("ann", "suggest Green, Rope")
	w.reply("cat", "status") // which brings the news, so that later answers are alike
	got := w.unsure("cat", words).last("cat").Text
	for _, form := range forms {
		if strings.Contains(got, `"`+form+`"`) || got == w.reply("cat", form).last("cat").Text {
			return
		}
	}
	t.Errorf("it is not the answer to %q:\n%s", forms, got)
}
