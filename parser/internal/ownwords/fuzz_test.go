package ownwords

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const canary = "qzcanary"

func FuzzExtract(f *testing.F) {
	f.Add("move Hall\n\nThanks,\nAda Quill\nShow Manager\n\n"+onWrote, "Hello. Send: end")
	f.Add("-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA1\n\n- -- \n"+headers, `hi" accuse "Plum`)
	f.Add(`<div class="gmail_signature">a<br></div><pre>b</pre><s>c</s><hr>`, "<b>&amp;</b>")
	f.Add(wrapped(withQuoteMarks(turnLetter), 70), turnLetter)
	f.Add(relayed("move Hall")+"\nFor example:\nend", relayed("move Hall")+"\nFor example: end")
	f.Fuzz(func(t *testing.T, a, b string) {
		whole := strings.ToLower(strings.Join(slices.Collect(wordsOf(withoutInvisiblesByLine(a+b))), ""))
		if !utf8.ValidString(a) || !utf8.ValidString(b) || strings.Contains(whole, canary) {
			return
		}
		checkQuotedCanary(t, a, b)
		checkEchoProperties(t, a, b)
	})
}

func checkQuotedCanary(t *testing.T, a, b string) {
	oneLine := strings.ReplaceAll(b, "\n", " ")
	for layout, got := range map[string]string{
		"behind a quote mark": english().Extract(a+"\n> "+oneLine+canary+"\n"+b, "").Words,
		"in a blockquote":     english().Extract("", a+`"'>--></style></script><blockquote>`+asHTML(b)+canary+"</blockquote>"+b).Words,
		"forwarded":           english().Extract(a+"\n\n\n--- Forwarded message ---\n"+b+"\n"+canary, "").Words,
	} {
		if strings.Contains(got, canary) || !utf8.ValidString(got) {
			t.Errorf("%s: got %q", layout, got)
		}
	}
	if got := english().Extract(withQuoteMarks(a), "<blockquote>"+asHTML(b)).Words; got != "" {
		t.Errorf("a mail that is all quotation gave %q", got)
	}
}

func checkEchoProperties(t *testing.T, a, b string) {
	rest := slices.Collect(wordsOf(a))
	for word := range wordsOf(english().DropEchoes(a, []string{b, turnLetter})) {
		i := slices.Index(rest, word)
		if i < 0 {
			t.Fatalf("%q is invented or out of order", word)
		}
		rest = rest[i+1:]
	}

	talk := relayed(withoutInvisibles(strings.Join(strings.Fields(b), " ")) + " " + canary)
	sent := []string{talk + "\n" + turnLetter}
	if got := english().DropEchoes(wrapped(talk, 20+len(a)%60), sent); strings.Contains(got, canary) {
		t.Errorf("relayed talk came back as %q", got)
	}
	const honest = "move Library\nsuggest Plum, Rope"
	if got := english().DropEchoes(honest, sent); got != honest {
		t.Errorf("talk turned an honest order into %q", got)
	}
}
