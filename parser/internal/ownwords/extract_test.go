package ownwords

import (
	"html"
	"strings"
	"sync"
	"testing"

	"casefile/parser/language"
)

// turnLetter has examples both mid-line and on lines of their own.
const turnLetter = `It is your turn, Miss Scarlet. You rolled 7, and these rooms are within your reach this time.

Mr. Green suggested Mrs. White with the Wrench in the Ballroom.

- Library, 4 moves, and you can suggest there. Send: move Library
- Study, 6 moves, and you can suggest there. Send: move Study
To move and suggest in one mail, send: move Library and suggest Plum, Rope
To stay where you are, send: end

Your cards: Knife, Lounge, Mrs. Peacock

Orders go one to a line. For example:

move Kitchen
suggest White, Lead Pipe
accuse Green, Revolver, Hall

A wrong accusation puts you out of the game.`

const (
	onWrote = "On Tue, 3 Mar 2026 at 09:14, Casefile <host@example.org> wrote:"
	headers = "From: Casefile <host@example.org>\nSent: 03 March 2026 09:14\nTo: Ada\nSubject: Your turn"
)

func withQuoteMarks(text string) string { return "> " + strings.ReplaceAll(text, "\n", "\n> ") }

func asHTML(text string) string { return strings.ReplaceAll(html.EscapeString(text), "\n", "<br>") }

func wrapped(text string, column int) string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		current := ""
		for word := range strings.FieldsSeq(paragraph) {
			if current != "" && len(current)+1+len(word) > column {
				lines, current = append(lines, current), ""
			}
			current = strings.TrimSpace(current + " " + word)
		}
		lines = append(lines, current)
	}
	return strings.Join(lines, "\n")
}

// english is loaded once, since no test changes it.
var english = sync.OnceValue(func() *Finder { return New(language.English()) })

func checkExtract(t *testing.T, plain, markup, want string) {
	t.Helper()
	if got := english().Extract(plain, markup).Words; got != want {
		t.Errorf("got %q, want %q, from:\n%s\n%s", got, want, head(plain, 400), head(markup, 400))
	}
}

func TestTypedTextComesBackUnchanged(t *testing.T) {
	for _, typed := range []string{
		"On reflection, move Hall",
		"On Friday at 18:00 I am away, so:\nmove Hall",
		"As I wrote:\nmove Hall",
		"I wrote at 10:30 but it bounced, so again:\nmove Hall",
		"Sent this to host@example.org on 03/03/2026 but heard nothing:\nmove Hall",
		"I forwarded it by mistake, here again:\nmove Hall",
		"From the Hall I go to the Study",
		"From: Hall\nTo: Study",
		"Move: Library\nSuggest: Plum, Rope\nNote: away from 18:00",
		"Suspect: Plum\nWeapon: Rope\nRoom: Hall",
		"replace 3 Bob <bob1999@example.net>\nextend 2d",
		"away until 2026-03-10\nallow 2 ada@example.net",
		"say On Monday at 10:30 you wrote:\nmove Hall",
		"say  two spaces,\ta tab, “quotes” & <b>tags</b> -- and dashes [sic]",
		"say Sent from my iPhone",
		"say This message is confidential, do not click links",
		"say 👩\u200d👩\u200d👧 می\u200cخواهم 🏴\U000e0067\U000e0062\U000e007f",
		"Thanks!\nmove Hall",
		"Thanks!\nLead Pipe",
		"Thanks,\nMove Hall",
		"move Hall\nThanks!\nSuggest Plum with the Rope",
		"Cheers, move Hall",
		"Thanks, Plum\nmove Hall",
		"I accuse\nProfessor Plum\nLead Pipe\nBilliard Room",
		"Dining Room\nsuggest Plum, Rope",
		"Hi Casefile\nI'm at the office, so briefly: move Hall",
		"Hello All\nStuck at the office today.\nI'd like the Library please",
		"Sent from my phone so briefly: move Hall",
		"Sent from my phone, Library please",
		"Get me to the Library by phone",
		"This message is late, sorry.\nmove Hall",
		"Important: move Hall",
		"Please note I am not the recipient of any cards. Pass",
		"- move Hall\n- suggest Plum, Rope",
		"1. move Hall\n2. end",
		"Hall -> Study",
		"Plum with the rope (sent from my phone)",
		"Good luck!\nLibrary",
		"Best\nmove Hall",
	} {
		checkExtract(t, typed, "", typed)
		checkExtract(t, typed+"\n\n"+onWrote+"\n"+withQuoteMarks(turnLetter), "", typed)
		checkExtract(t, typed+"\n"+onWrote+"\n"+turnLetter, "", typed)
		checkExtract(t, typed+"\n\n"+headers+"\n\n"+turnLetter, "", typed)
		checkExtract(t, withQuoteMarks(turnLetter)+"\n\n"+typed, "", typed)
		checkExtract(t, "", `<div style="white-space: pre-wrap">`+html.EscapeString(typed)+"</div>", typed)
	}
}

func TestInvisibleCharactersAndPlaceholders(t *testing.T) {
	for plain, want := range map[string]string{
		"\ufeffmo\u200bve\u00a0Li\u00adbra\u200dry\u200e":       "move Library",
		"\u200b> move Kitchen\npass":                            "pass",
		"> You may\u2028move Kitchen\rend\npass":                "pass",
		"[image: board.png]\nmove Hall [cid:a@b]\ufffc":         "move Hall",
		"<image001.png>\nmove Hall\n[Image]\n[signature_12345]": "move Hall",
	} {
		checkExtract(t, plain, "", want)
	}
}

func TestTheSurerFormIsRead(t *testing.T) {
	quote := "<blockquote>" + asHTML(turnLetter) + "</blockquote>"
	for name, c := range map[string]struct{ plain, markup, want string }{
		"plain is glued":     {"move Hallend", "<div>move Hall</div><div>end</div>", "move Hall\nend"},
		"plain has no marks": {turnLetter + "\npass", quote + "pass", "pass"},
		"HTML has no marks":  {withQuoteMarks(turnLetter) + "\npass", asHTML(turnLetter) + "<p>pass", "pass"},
		"HTML shows only where the quote starts": {
			onWrote + "\n" + withQuoteMarks(turnLetter) + "\npass", asHTML(onWrote + "\n" + turnLetter + "\npass"), "pass",
		},
		"HTML is only a picture":     {"pass", `<img src="cid:1">`, "pass"},
		"plain is a stand-in":        {"This mail needs an HTML viewer.", "pass", "pass"},
		"all was struck out":         {"accuse Plum", "<s>accuse Plum</s>", ""},
		"struck out after a gap":     {"accuse Plum", "<br><s>accuse Plum</s>", ""},
		"both are empty":             {"", "", ""},
		"only a signature is typed":  {"Ada\nMove Hall", `<div class="gmail_signature">Ada<br>Move Hall</div>`, ""},
		"HTML knows the line breaks": {"say a\nb", "say a b", "say a b"},
	} {
		t.Run(name, func(t *testing.T) { checkExtract(t, c.plain, c.markup, c.want) })
	}
}

func TestInlinePGP(t *testing.T) {
	const seal = "-----BEGIN PGP SIGNATURE-----\nComment: pass\n\nend\n=abcd\n-----END PGP SIGNATURE-----\n"
	signed := "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\n- - move Hall\n- > move Kitchen\n- -- \nyes\n" + seal
	checkExtract(t, signed, "", "- move Hall")
	checkExtract(t, "", asHTML(signed), "- move Hall")
	checkExtract(t, "-----BEGIN PGP MESSAGE-----\n\npass\n-----END PGP MESSAGE-----\n", "", "")
}

func TestWhatIsLeftOutIsSortedByHowSurely(t *testing.T) {
	const wrote = "On Tue, 10 Nov 2026, Casefile <clue@example.org> wrote:"
	for _, c := range []struct {
		plain, markup string
		want          Reply
	}{
		{plain: "end\n\nThanks,\nAda\nAnalyst, Engines Ltd\n\nThis e-mail is confidential.",
			want: Reply{Words: "end", Signature: "Thanks,\nAda", Doubtful: "Analyst, Engines Ltd", Boilerplate: "This e-mail is confidential."}},
		{plain: "end Sent from my phone", want: Reply{Words: "end", Signature: "Sent from my phone"}},
		{plain: "External sender. Do not click links. move Hall", want: Reply{Words: "move Hall", Boilerplate: "External sender. Do not click links."}},
		{plain: "end\n______________________\nOr not\n\n" + wrote + "\n> pass", want: Reply{Words: "end", Doubtful: "Or not"}},
		{plain: "show Mr.Green<http://mr.green/>", want: Reply{Words: "show Mr.Green"}},
		{plain: "end\n\n10.11.2026, 09:14, Casefile <clue@it.example.org>:\n\npass", want: Reply{Words: "end"}},
		{plain: "end\n\n10. nov. 2026 skrev Casefile <clue@example.org\n>:\n\n> pass", want: Reply{Words: "end"}},
		{markup: `show Rope <span style="font-family:Wingdings">J</span>`, want: Reply{Words: "show Rope"}},
		{markup: `<blockquote>end</blockquote>` + asHTML(wrote) + `<blockquote type="cite">pass</blockquote>`, want: Reply{Doubtful: "end"}},
		{markup: `<a href="mailto:clue@example.org?body=end">end</a>`, want: Reply{Pasted: "end"}},
	} {
		if got := english().Extract(c.plain, c.markup); got != c.want {
			t.Errorf("%q%q gives %#v, want %#v", c.plain, c.markup, got, c.want)
		}
	}
}
