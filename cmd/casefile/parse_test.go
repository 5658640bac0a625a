package main

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"casefile/internal/test/corpus"
)

const personalHeaders = "From: Ann <ann@example.org>\r\nTo: clue@example.org\r\nSubject: Re: Your move\r\n" +
	"Content-Type: text/plain; charset=utf-8\r\n"

func parseText(t *testing.T, raw string, flags ...string) transcript {
	t.Helper()
	return callCasefile(t, append([]string{"parse", scratchFile(t, "mail.eml", raw)}, flags...)...)
}

func TestParsePrintsKindTextOrdersAndProblems(t *testing.T) {
	const quote = "\r\n\r\nOn Friday, Casefile <clue@example.org> wrote:\r\n> To go there, send: move Kitchen\r\n"
	for name, c := range map[string]struct{ raw, want string }{
		"a reply above its quote": {personalHeaders + "\r\nGo to the library and suggest plum with the rope" + quote,
			`{"kind": "orders", "text": "Go to the library and suggest plum with the rope",
			  "orders": ["move Library", "suggest Professor Plum, Rope"], "problems": []}`},
		"nothing but a quote": {personalHeaders + quote, `{"kind": "orders", "text": "", "orders": [], "problems": []}`},
		"chat":                {personalHeaders + "\r\nWhat a lovely house!", `{"kind": "orders", "orders": [], "problems": []}`},
		"HTML alone": {strings.Replace(personalHeaders, "plain", "html", 1) + "\r\n<p>show <b>Knife</b></p><blockquote>pass</blockquote>",
			`{"kind": "orders", "orders": ["show Knife"]}`},
		"an out-of-office": {personalHeaders + "Auto-Submitted: auto-replied\r\n\r\nend", `{"kind": "auto", "orders": []}`},
		"a list's mail":    {personalHeaders + "List-Id: <team.example.org>\r\n\r\nend", `{"kind": "auto", "orders": []}`},
		"a bounce": {"From: MAILER-DAEMON@example.org\r\nSubject: Undelivered Mail\r\n" +
			"Content-Type: multipart/report; report-type=delivery-status; boundary=b\r\n\r\n--b\r\n\r\npass\r\n" +
			"--b\r\nContent-Type: message/delivery-status\r\n\r\nFinal-Recipient: rfc822; ann@example.org\r\nAction: failed\r\nStatus: 5.1.1\r\n--b--\r\n",
			`{"kind": "bounce", "orders": []}`},
	} {
		t.Run(name, func(t *testing.T) { parseText(t, c.raw, "--json").printsJSON(c.want) })
	}
}

func TestParseReportsAnUnreadableOrderAndStillSucceeds(t *testing.T) {
	got := printedAs[parsed](parseText(t, personalHeaders+"\r\naccuse Plum", "--json"))
	if len(got.Orders) != 0 || len(got.Problems) != 1 {
		t.Errorf("half an accusation is read as %+v", got)
	}
}

func TestParseSaysHowSureItIsAndWhatItProposes(t *testing.T) {
	for _, c := range []struct{ body, asks, want string }{
		{"move Hall", "turn", `{"reading": "sure", "orders": ["move Hall"], "proposal": []}`},
		{"move Hall. Snow everywhere!", "turn", `{"reading": "guess", "orders": ["move Hall"], "proposal": ["move Hall"]}`},
		{"ballroom", "turn", `{"reading": "sure", "orders": ["move Ballroom"], "proposal": []}`},
		{"ballroom", "refute", `{"reading": "sure", "orders": ["show Ballroom"], "proposal": []}`},
		{"ballroom for a change", "turn", `{"reading": "guess", "orders": [], "proposal": ["move Ballroom"]}`},
		{"who showed me Green?", "turn", `{"orders": [], "answers": ["about Mr. Green"]}`},
		{"What a lovely house!", "turn", `{"reading": "none", "orders": [], "proposal": []}`},
	} {
		parseText(t, personalHeaders+"\r\n"+c.body, "--json", "--asks", c.asks).printsJSON(c.want)
	}
	parseText(t, personalHeaders+"\r\nballroom for a change").prints("reading: guess\n", "proposal: move Ballroom\n")
}

func TestParseKnowsTheVariantsOwnOrders(t *testing.T) {
	parseText(t, personalHeaders+"\r\nsail to japan, then suggest jade with the mask", "--json", "--variant", "showcase").
		printsJSON(`{"orders": ["sail Japan", "suggest Doctor Jade, Mask"], "problems": []}`)
}

func TestParseWithoutJSONSendsNoEscapeCodeToTheTerminal(t *testing.T) {
	printed := parseText(t, personalHeaders+"\r\nend\r\nWell \x1b[2Jplayed").prints("kind: orders\n", "text: end\n", "order: end\n")
	if strings.Contains(printed, "\x1b") {
		t.Errorf("printed %q", printed)
	}
}

func TestParseAndVerifyFailOnWhatIsNoMail(t *testing.T) {
	for _, command := range []string{"parse", "verify"} {
		callCasefile(t, command, scratchFile(t, "note.txt", "move Library\n")).refuses(failed, "note.txt", "not a mail")
		callCasefile(t, command, "absent.eml").refuses(failed, "absent.eml")
	}
	callCasefile(t, "verify", scratchFile(t, "reply.eml", personalHeaders+"\r\nend")).refuses(failed, "does not check out")
}

func TestParseOnTheSharedMail(t *testing.T) {
	for _, folder := range []string{"replies", "public"} {
		t.Run(folder, func(t *testing.T) {
			var expected map[string]struct {
				Kind   string
				Orders []string
				Has    []string `json:"text_has"`
				Lacks  []string `json:"text_lacks"`
			}
			abortOn(t, json.Unmarshal(corpus.Read(t, folder, "expected.json"), &expected))
			for name, want := range expected {
				if folder == "replies" { // the host's words, which every reply quotes
					want.Lacks = []string{"Your cards:", "accuse Green, Lounge, Revolver"}
				}
				got := printedAs[parsed](callCasefile(t, "parse", "--json", corpus.Path(t, folder, name)))
				leaks := slices.ContainsFunc(want.Lacks, func(phrase string) bool { return strings.Contains(got.Text, phrase) })
				if string(got.Kind) != want.Kind || !slices.Equal(got.Orders, want.Orders) || !hasEvery(got.Text, want.Has) || leaks {
					t.Errorf("%s is read as %+v, want %+v", name, got, want)
				}
			}
			t.Logf("parsed %d mails", len(expected))
		})
	}
}

func TestParseOnTheSharedPhrasings(t *testing.T) {
	for line := range strings.Lines(string(corpus.Read(t, "phrasings.tsv"))) {
		typed, want, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		got := printedAs[parsed](parseText(t, personalHeaders+"\r\n"+typed+"\r\n", "--json"))
		if orders := cmp.Or(strings.Join(got.Orders, " | "), "-"); orders != want {
			t.Errorf("%q gives %q, want %q", typed, orders, want)
		}
	}
}
