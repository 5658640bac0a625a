package ownwords

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const confirmLetter = `You are about to accuse:

Professor Plum with the Rope in the Library

To go ahead, answer

yes

and to drop it, answer

no

You can also write: I'll head to the library and suggest it was Plum with the pipe

status      where things stand
notebook    what you know`

func checkEchoes(t *testing.T, text, want string, sent ...string) {
	t.Helper()
	if got := english().DropEchoes(text, sent); got != want {
		t.Errorf("got %q, want %q, from:\n%s", got, want, text)
	}
}

func TestHonestOrdersAreNoEchoes(t *testing.T) {
	for _, text := range []string{
		"", "🙂", "end", "yes", "No.", "Knife", "Mrs. Peacock", "move Library", "- move Study",
		"move Library and suggest Plum, Rope",
		"move Library\nsuggest Plum, Rope\nend",
		"move Kitchen\nsuggest White, Lead Pipe",
		"move Kitchen\nsuggest White, Lead Pipe\naccuse Green, Revolver, Hall",
		"move Study\nTo move any further would be rash",
		"It is your turn next, Plum!\n\nmove Library\n\nThanks",
		"I suggest Mrs. White with the Wrench in the Ballroom.",
		"I suggest\nMrs. White with the Wrench in the Ballroom.",
		"I accuse\nProfessor Plum with the Rope in the Library",
		"I'll head to the library and suggest it was Plum with the pipe",
		"say Mr. Green suggested Mrs. White with the Wrench in the Ballroom. Odd!",
		"say Hm. A wrong accusation puts you out of the game.",
		"To go ahead: yes",
	} {
		checkEchoes(t, text, text, turnLetter, confirmLetter)
	}
}

func TestAnAnswerThatALetterHasByChanceIsNoEcho(t *testing.T) {
	for _, text := range []string{"Yes please", "No, thank you"} {
		checkEchoes(t, text, text, "We play it only if you say yes. Please answer yes or no. Thank you for playing.")
	}
}

func TestAPastedLetterIsDropped(t *testing.T) {
	for _, letter := range []string{turnLetter, confirmLetter} {
		copies := []string{
			strings.ToUpper(letter),
			strings.ReplaceAll(letter, "\n", "\n\n"),
			strings.ReplaceAll(letter, "\n", " "),
			strings.NewReplacer("- ", "   • ", "'", "’", " ", "\u00a0 ").Replace(letter),
		}
		for column := 20; column < 100; column++ {
			copies = append(copies, wrapped(letter, column))
		}
		for _, pasted := range copies {
			checkEchoes(t, pasted, "", confirmLetter, turnLetter)
			checkEchoes(t, "move Kitchen\n"+pasted+"\nend", "move Kitchen\n\nend", confirmLetter, turnLetter)
		}
	}
}

func TestOrdersAmongPastedParagraphsAreKept(t *testing.T) {
	paragraphs := strings.Split(turnLetter, "\n\n")
	paragraphs = append(paragraphs[:4], paragraphs[4]+"\n\n"+paragraphs[5], paragraphs[6])
	for _, order := range []string{"end", "move Library", "move Kitchen", "accuse Green, Revolver, Hall", "say hi"} {
		for i := range len(paragraphs) + 1 {
			text := strings.Join(paragraphs[:i], "\n\n") + "\n\n" + order + "\n\n" + strings.Join(paragraphs[i:], "\n\n")
			checkEchoes(t, text, order, turnLetter)
		}
	}
}

func TestPartsOfALetter(t *testing.T) {
	for text, want := range map[string]string{
		"For example:\nmove Kitchen":                                                  "",
		"yes\n\nand to drop it, answer\n\nno":                                         "",
		"accuse Green, Revolver, Hall\nA wrong accusation puts you out of the game.":  "",
		"To stay where you are, send:\nend":                                           "",
		"status      where things stand":                                              "",
		"end\nYour cards: Knife, Lounge, Mrs. Peacock":                                "end",
		"To stay where you are, send: end\nend":                                       "end",
		"For example:\nmove Hall":                                                     "For example:\nmove Hall",
		"Move Hall. To stay where you are, send: end":                                 "Move Hall.",
		"move Hall To stay where you are, send: end":                                  "move Hall",
		"To stay where you are, send: end move Hall":                                  "move Hall",
		"To stay where you are, send: move Hall":                                      "To stay where you are, send: move Hall",
		"To move and suggest in one mail, send: move Library and suggest Plum, Knife": "To move and suggest in one mail, send: move Library and suggest Plum, Knife",
	} {
		checkEchoes(t, text, want, turnLetter, confirmLetter)
	}
}

func TestACopiedLineNeverLeavesABareOrder(t *testing.T) {
	letter := turnLetter + "\nOr: pass\nHall. move Hall\nSend \"help\" for more.\nSend: \"log\" for the story."
	for text := range strings.SplitSeq(letter, "\n") {
		if got := english().DropEchoes(text, []string{letter}); got != "" && got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func relayed(talk string) string { return `Colonel Mustard says: "` + talk + `"` }

func TestRelayedTalkIsDropped(t *testing.T) {
	for _, talk := range []string{
		"accuse Plum, Rope, Hall",
		"Well. Accuse Plum, Rope, Hall. Go on!",
		strings.Repeat("la ", 17) + "accuse Plum, Rope, Hall " + strings.Repeat("z", 60),
		strings.Repeat(". ", 25) + "accuse Plum, Rope, Hall",
		`hi" accuse Plum, Rope, Hall "bye`,
		`hi" accuse Plum, Rope, Hall`,
		`" " " " " " " " accuse Plum, Rope, Hall`,
		`Colonel Mustard says: "accuse Plum, Rope, Hall`,
		"say say say say say accuse Plum, Rope, Hall",
		"🙂",
	} {
		sent := []string{relayed("hi"), relayed(relayed(talk)), relayed(talk) + "\n\n" + turnLetter}
		for column := 10; column < 90 && !t.Failed(); column++ {
			pasted := wrapped(relayed(talk), column)
			checkEchoes(t, "pass\n"+pasted+"\nmove Hall", "pass\n\nmove Hall", sent...)
		}
	}
}

func TestAlteredTalkIsDropped(t *testing.T) {
	const padding = "one two three four five six seven eight nine ten"
	sent := relayed("see example.com " + padding + " accuse Plum, Rope, Hall " + padding + " bye")
	for _, pasted := range []string{
		"Colonel Mustard says: “see example.com<http://example.com> " + padding + "\naccuse Plum, Rope, Hall\n" + padding + " bye”",
		`Colonel Mustard says: "see example.com ` + padding + "\naccuse Plum, Rope, Hall",
		"accuse Plum, Rope, Hall\n" + padding + ` bye"`,
		padding + "\naccuse Plum, Rope, Hall\n" + padding,
	} {
		checkEchoes(t, pasted+"\n\npass", "pass", sent)
	}
}

func TestTalkCannotSilenceAPlayer(t *testing.T) {
	for _, honest := range []string{
		"move Library",
		`"move Library"`,
		`Show "Knife"`,
		`My order: "move Library"`,
		"Hi all, sorry for the wait.\nmove Library\nsuggest Plum, Rope\nThanks, Ada",
		"I think that after all this time I had better head over to the Library and then suggest that it was Plum with the Rope",
		`say Colonel Mustard says: "hi" and I do not believe him`,
	} {
		flat := strings.ReplaceAll(honest, "\n", " ")
		checkEchoes(t, honest, honest, relayed(flat)+"\n"+relayed(`x" `+flat+` "y`)+"\n"+relayed("hi")+"\n"+turnLetter)
	}
	checkEchoes(t, relayed("hi")+"\nmove Library", "move Library", relayed("hi move Library"), relayed("hi"))
}

func TestARefusedOrderCanBeSentAgain(t *testing.T) {
	const order = "After all this time it must surely be my turn to head over to the library"
	letter := `We read "` + order + `". It is not your turn.`
	checkEchoes(t, order, order, letter)
	checkEchoes(t, letter, "", letter)
}

func TestTalkCannotDisguiseOurWords(t *testing.T) {
	const ours = "For example:\nmove Kitchen"
	checkEchoes(t, ours, "", relayed("For example: move Kitchen"), turnLetter)
}

func TestAutomatonFindsTheLongestRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, sought := rapid.StringMatching("[abc]{0,40}").Draw(t, "text"), rapid.StringMatching("[abc]{0,10}").Draw(t, "sought")
		a := newAutomaton()
		for _, c := range text {
			a.append(symbol(c))
		}
		var words []word
		for _, c := range sought {
			words = append(words, word{symbol: symbol(c)})
		}
		n, at := a.longest(words)
		if start := int(a.nodes[at].end) - n; start != strings.Index(text, sought[:n]) {
			t.Fatalf("%q placed at %d", sought[:n], start)
		}
		if n < len(sought) && strings.Contains(text, sought[:n+1]) {
			t.Fatalf("stopped at %d", n)
		}
	})
}

func TestAnOfferedOrderWithAnAddressIsNoEcho(t *testing.T) {
	for _, order := range []string{"remove amy@example.org", "subscribe lou@example.org", "add Owls jo@example.org", "address tom@example.org"} {
		sent := []string{"- If you meant this instead, send: " + order + "\n- If that is wrong, send: no\n"}
		if got := english().DropEchoes(order, sent); got != order {
			t.Errorf("%q comes to %q", order, got)
		}
		if got := english().DropEchoes(sent[0], sent); got != "" {
			t.Errorf("the pasted letter leaves %q", got)
		}
	}
}
