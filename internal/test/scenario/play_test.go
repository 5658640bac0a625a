package scenario_test

import (
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/letter/proof"
	"casefile/internal/order"
	"casefile/internal/table"
	"casefile/internal/token"
)

// Most tests here seat three with the seed "tests", and rely on this deal.
func TestC2EachHandGoesToItsOwnSeat(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.mail.onlyTo("ann", "bob", "cat", "host").asks("ann", "turn").asks("bob", "nothing").
		says("ann", "You hold: Mr. Green, Knife, Candlestick, Wrench, Kitchen, Billiard Room.\n",
			"Colonel Mustard: Bob, 6 cards", "chosen by hand", game.SeedFromText("tests").Hash()).
		says("bob", "You hold: Colonel Mustard, Mrs. Peacock, Rope, Lead Pipe, Lounge, Dining Room.\n").
		says("cat", "You hold: Mrs. White, Professor Plum, Hall, Ballroom, Library, Study.\n").
		says("host", "The case file holds Miss Scarlet with the Revolver in the Conservatory.")
}

func TestATurnLetterGivesTheRoomsTheirCostsAndTheWords(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.toLounge()
	w.mail.says("ann", "- Turn 2: Colonel Mustard (Bob) did not move.", "You are Miss Scarlet, in the Lounge.", "To suggest here, send: suggest ",
		"- Conservatory: 3 moves, by secret passage. Send: move Conservatory and suggest ",
		"- Dining Room: 4 moves. Send: move Dining Room and suggest ",
		"- Ballroom: 7 moves, by secret passage. Suggest next turn. Send: move Ballroom\n")
	if strings.Contains(w.mail.last("ann").Text, "Study: ") {
		t.Errorf("a far room is in the turn's letter:\n%s", w.mail.last("ann").Text)
	}
	w.unchanged(func() bag { return w.reply("ann", "options") }).asks("ann", "turn").
		says("ann", "- Study: 12 moves. That is too far for one turn. Send: move toward Study", "Every pair in the Lounge", "- Mr. Green with: Knife, ")
	w.reply("bob", "what are my options?").says("bob", "Send: plan move Lounge")
}

func TestC3TheFirstValidOrderBindsTheTeam(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat")
	late := w.mail.asks("ann", "turn").asks("amy", "turn").last("ann").Reply("end")
	w.reply("ann", "move Kitchen").onlyTo("ann")
	w.reply("amy", "move Lounge").onlyTo("ann", "amy", "bob").says("ann", `We read Amy's mail as "move Lounge"`)
	w.reply("bob", "end")
	w.reply("cat", "end")
	w.unchanged(func() bag { return w.send(late) }).onlyTo("ann").asks("ann", "turn").says("ann", "Perhaps a team-mate answered first")
}

func TestC3AnAddressHoldsOneSeat(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for seats, want := range map[string]string{
		"ann, bob, cat ann":     "ann@example.org already plays in seat 1",
		"ann, bob, casefile+me": "casefile's own mailbox",
		"ann, bob":              "3 to 6 seats",
	} {
		if _, err := w.NewGame(t.Context(), planFor(t, game.Mansion, seats)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", seats, err, want)
		}
	}
	w.run().onlyTo()
}

func TestC4TeamTalkStaysInTheTeam(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat")
	w.reply("ann", "team I fancy the Colonel\nsay Good evening, all").onlyTo("ann", "amy").
		says("amy", `Ann says, only to your team: "I fancy the Colonel"`)
	w.reply("amy", "end").says("bob", `Miss Scarlet (Ann and Amy) says: "Good evening, all"`)
	w.reply("host", "log")
	w.mail.neverSays("bob", "fancy").neverSays("host", "fancy")
}

func TestC8AskAsksTheHolderEvenOfOneCard(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.toLounge()
	w.reply("ann", "suggest Plum, Knife").onlyTo("ann", "bob").asks("ann", "nothing").asks("bob", "refute").
		says("bob", "send: show Lounge")
	w.reply("bob", "show lounge").onlyTo("ann", "bob", "host").asks("bob", "turn").
		says("ann", "Colonel Mustard (Bob) showed you the Lounge").
		says("host", "Bob showed the Lounge")
	w.reply("ann", "notebook").says("ann", "Colonel Mustard (Bob) holds Lounge")
	w.reply("bob", "end").says("cat", "Bob disproved it.").neverSays("cat", "showed")
}

func TestC8AutoAndAutoshowAnswerAtOnce(t *testing.T) {
	for _, mode := range []game.Refutation{game.AutoAnswer, game.AskHolder, game.ManualAnswer} {
		t.Run(string(mode), func(t *testing.T) {
			w := mansion(t, "ann, bob, cat", refutation(mode))
			if mode != game.AutoAnswer {
				w.reply("bob", "autoshow on").onlyTo("bob")
			}
			w.toLounge()
			w.reply("ann", "suggest Plum, Knife").onlyTo("ann", "bob", "host").
				says("ann", "showed you the Lounge").asks("bob", "turn").says("bob", "You showed the Lounge.")
		})
	}
}

func TestC8ManualGivesHoldersAndOthersTheSameSubject(t *testing.T) {
	w := mansion(t, "ann, bob, cat", refutation(game.ManualAnswer))
	for _, words := range []string{"end", "move Dining Room", "end", "end"} {
		w.reply(w.awaited(), words)
	}
	w.reply("bob", "suggest Green, Knife").asks("cat", "refute").says("cat", "send: pass")
	subject := token.Scrub(w.mail.last("cat").Subject)
	w.reply("cat", "pass").onlyTo("cat", "ann").says("ann", "send: show Mr. Green", "send: show Knife")
	if got := token.Scrub(w.mail.last("ann").Subject); got != subject {
		t.Errorf("the holder's subject is %q, and the other's %q", got, subject)
	}
}

func TestC9AWithheldCardIsFlaggedAndTheHostMayDisqualify(t *testing.T) {
	w := mansion(t, "ann, bob, cat", refutation(game.ManualAnswer))
	w.toLounge()
	w.reply("ann", "suggest Plum, Knife")
	w.reply("bob", "pass").onlyTo("bob", "host").asks("bob", "refute").says("bob", "you must show one").
		says("host", "A player did not show a card", "disqualify 2")
	w.reply("host", "disqualify Mustard").onlyTo("host")
	w.reply("host", "yes").onlyTo("host", "ann", "bob", "cat").
		says("ann", "showed you the Lounge", "The host disqualified Colonel Mustard (Bob)").asks("cat", "turn")
	w.mail.neverSays("ann", "tried to pass").neverSays("cat", "tried to pass")
}

func TestC10ADoubtfulAccusationIsConfirmedInPrivate(t *testing.T) {
	w := mansion(t, "ann, bob, cat", func(plan *table.Plan) { plan.Terms.UpdatesAll = true })
	w.reply("ann", "accuse Mustrad, Rope, Hall").onlyTo("ann").asks("ann", "confirm").
		says("ann", "accuse Colonel Mustard, Rope, Hall")
	w.reply("ann", "no").onlyTo("ann").asks("ann", "turn")
	w.reply("ann", "accuse Scarlet, Revolver, Conservatry").asks("ann", "confirm")
	w.reply("ann", "yes").says("ann", "you solved it")
}

func TestC11TheResultTellsEveryoneAllAndCanBeVerified(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	result := w.reply("ann", w.solution()).onlyTo("ann", "bob", "cat", "host")
	for _, person := range []string{"ann", "bob", "cat", "host"} {
		result.asks(person, "nothing").says(person, "Case file: Miss Scarlet, Revolver, Conservatory",
			"named all three on turn 1", "(Mrs. White): Mrs. White, Professor Plum, Hall, Ballroom, Library, Study")
		_, err := proof.Verify(result.last(person).Text)
		must(t, err)
	}
	w.unchanged(func() bag { return w.reply("bob", "move Hall") }).onlyTo("bob").says("bob", "The game is over")
}

func TestC12AWrongAccuserIsOutAndSeesNoCaseFile(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "accuse Plum, Rope, Hall").onlyTo("ann", "bob").says("ann", "You are out").neverSays("ann", "Conservatory")
	w.unchanged(func() bag { return w.reply("ann", "move Lounge") }).says("ann", "have no more turns")
	w.reply("bob", w.blunder())
	w.reply("cat", w.blunder()).says("ann", "nobody solved it", "Case file: Miss Scarlet")
}

func TestC14AMailWithOneBadOrderPlaysNone(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	question := w.mail.last("ann")
	for words, want := range map[string][]string{
		"say hello\nmove Kitchen":                    {"21 moves away, and you have 9", "nearest that you can get is R9", "move toward Kitchen"},
		"move Lounge and suggest Plum with the Rope": {"you would have 1 left", "You could send this instead: move Lounge"},
		"move Lounge and suggest Plum":               {"weapon", "send all of it again"},
		"move A1":                                    {"not a room or a square"},
		"passage":                                    {"no secret passage on square Q1"},
		"pass":                                       {`the word is "end"`},
		"roll":                                       {"there are no dice"},
		"":                                           {"We found no order"},
	} {
		answer := w.unchanged(func() bag { return w.send(question.Reply(words)) }).toPlayers().onlyTo("ann").asks("ann", "turn").
			says("ann", want...).says("ann", "It is still your turn").last("ann")
		if !strings.HasPrefix(answer.Subject, "Not played. Your move, turn 1 [") {
			t.Errorf("%q: the refusal's subject is %q", words, answer.Subject)
		}
	}
	w.send(question.Reply("MOVE LOUNGE"))
	w.expectTurn(2)
}

func TestC16NewsWaitsForTheNextLetterUnlessAskedFor(t *testing.T) {
	w := mansion(t, "ann, bob, cat, dev")
	w.reply("dev", "updates all").onlyTo("dev")
	w.reply("ann", "move Lounge").onlyTo("ann", "bob", "dev").says("dev", "moved to the Lounge")
	w.reply("bob", "end").onlyTo("bob", "cat", "dev").neverSays("dev", "moved to the Lounge").
		says("cat", "moved to the Lounge", "Colonel Mustard (Bob) did not move")
}

func TestStatusLogHelpAndNotebookChangeNothing(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.toLounge()
	for words, want := range map[string]string{
		"status":   "- Seat 1, Miss Scarlet (Ann): in the Lounge, with 6 cards",
		"log":      "- Turn 1: Miss Scarlet (Ann) moved to the Lounge.",
		"help":     "move toward PLACE",
		"notebook": "- Weapons: Knife, Candlestick, Revolver, Wrench",
	} {
		w.unchanged(func() bag { return w.reply("bob", words) }).onlyTo("bob").says("bob", want)
	}
}

// TestEveryLetterOfAGameKeepsTheMailRules checks the promises that hold for all
// mail, over whole games played from the letters alone.
func TestEveryLetterOfAGameKeepsTheMailRules(t *testing.T) {
	for variant, mode := range map[game.Variant]game.Refutation{game.Mansion: game.AskHolder, game.Showcase: game.ManualAnswer} {
		t.Run(string(variant), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.start(variant, "ann amy, bob, cat", refutation(mode))
			w.playOut(func(fresh bag) {
				for person, letters := range fresh.letters {
					if len(letters) > 1 {
						t.Fatalf("one mail brought %s %d letters", person, len(letters))
					}
				}
			})
			if w.truth().Winner == 0 {
				t.Fatal("nobody won")
			}
			owners := map[string]string{}
			for person, letters := range w.mail.letters {
				for _, letter := range letters {
					checkHeaders(t, w, person, letter, owners)
					checkPreview(t, w.truth().Box, letter)
				}
			}
			checkAudit(t, w)
			checkLogs(t, w, owners)
		})
	}
}

func checkHeaders(t *testing.T, w *world, person string, letter scripted.Letter, owners map[string]string) {
	t.Helper()
	h := letter.Header
	tokens := slices.Concat(token.Find(h.Get("Reply-To")), token.Find(letter.Subject), token.Find(h.Get("References")))
	if len(tokens) != 3 || len(slices.Compact(tokens)) != 1 {
		t.Fatalf("want one token in three places, got %q", tokens)
	}
	seat := strings.Replace(person, "amy", "ann", 1)
	if owner, seen := owners[tokens[0]]; seen && owner != seat {
		t.Fatalf("%s was sent %s's token", person, owner)
	}
	owners[tokens[0]] = seat
	to, err := mail.ParseAddressList(h.Get("To"))
	if err != nil || len(to) != 1 || h.Get("Cc") != "" || letter.Game() != w.id || !strings.Contains(letter.Subject, w.id) ||
		!strings.HasPrefix(h.Get("Auto-Submitted"), "auto-") || (h.Get("X-Casefile-Audit") == "yes") != (person == "host") {
		t.Fatalf("wrong headers for %s: %v", person, h)
	}
	if first := w.mail.letters[person][0]; strings.Fields(h.Get("References"))[0] != strings.Fields(first.Header.Get("References"))[0] {
		t.Fatalf("%s's letters do not share a first reference", person)
	}
}

func checkPreview(t *testing.T, box *game.Box, letter scripted.Letter) {
	t.Helper()
	preview := strings.ToLower(letter.Subject + " " + letter.Text[:200])
	for _, card := range box.Deck() {
		if strings.Contains(preview, strings.ToLower(string(card))) {
			t.Fatalf("an inbox would preview %s: %s", card, preview)
		}
	}
}

func checkLogs(t *testing.T, w *world, tokens map[string]string) {
	t.Helper()
	var secrets []string
	for _, card := range w.truth().Box.Deck() {
		secrets = append(secrets, string(card))
	}
	for token := range tokens {
		secrets = append(secrets, token)
	}
	logs := w.logs.String()
	if i := slices.IndexFunc(secrets, func(s string) bool { return strings.Contains(logs, s) }); i >= 0 || logs == "" {
		t.Fatalf("the log is empty or has secret %d:\n%s", i, logs)
	}
}

func TestHelpMentionsEveryOrderOfItsReader(t *testing.T) {
	t.Parallel()
	help := map[order.Role]string{}
	for _, variant := range []game.Variant{game.Mansion, game.Showcase} {
		w := newWorld(t)
		w.start(variant, "ann amy, bob, cat", brisk)
		help[order.Player] += w.reply("ann", "help").last("ann").Text
		help[order.Host] += w.reply("host", "help").last("host").Text
	}
	// These answer a question, whose letter says how, or the reader has just used them.
	asked := []order.Verb{order.Yes, order.No, order.Character, order.Allow, order.Help}
	for role, text := range help {
		for _, row := range order.Rows(role) {
			hostsOwn := role == order.Host && slices.Contains([]order.Verb{order.Stop, order.Back}, row.Verb) // a host cannot stop
			if !slices.Contains(asked, row.Verb) && !hostsOwn && !regexp.MustCompile(`(: |")`+string(row.Verb)+`\b`).MatchString(unbroken(text)) {
				t.Errorf("the help for role %d lacks %q", role, row.Verb)
			}
		}
	}
}
