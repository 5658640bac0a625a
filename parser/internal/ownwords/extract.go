// Package ownwords finds what a person typed in a reply, apart from the mail
// that they quote, their signature and whatever their software added.
//
// Where a line could be either theirs or ours it is left out: a lost order can
// be sent again, but a quoted example that is played cannot be taken back.
package ownwords

import (
	"regexp"
	"slices"
	"strings"

	"casefile/internal/htmltext"
)

// TooLong stands in for words that run past the limits. Their start is not
// returned, since the rest might take it back.
const TooLong = "[too long to read]"

// Reply is a mail's body less what it quotes. Its texts keep the sender's line breaks.
type Reply struct {
	Words       string // what the sender typed, or TooLong
	Signature   string // known by a mark, or as a sign-off with a name
	Boilerplate string // banners and disclaimers, known by their words
	// Doubtful was left out on a hunch, and may be the sender's after all: a name
	// block, text below a typed rule, an indented passage.
	Doubtful string
	// Pasted is Words with the labels of our buttons left in, if it has any. With no Words, it is
	// what the mail quotes, since some programs put all that a button writes in a quotation.
	Pasted string
}

// Extract sorts a body's lines by who wrote them. plain and html are the body in
// each form, "" if absent: UTF-8 with LF line ends, and format=flowed already unwrapped.
func (f *Finder) Extract(plain, html string) Reply {
	markup := f.htmlLines(htmltext.Lines(html))
	lines, found := f.markQuotes(markup)
	// HTML wins a tie, since only it knows real breaks and struck-out text.
	if found != markedQuoting {
		fromPlain, foundInPlain := f.markQuotes(f.plainLines(plain))
		if foundInPlain > found || found == noQuoting && !showsText(markup) && (showsText(fromPlain) || !isCutShort(markup)) {
			lines = f.unwrap(fromPlain)
		}
	}
	if isCutShort(lines) {
		return Reply{Words: TooLong}
	}
	f.markSignatures(lines)
	r := Reply{Words: f.join(lines, typed), Signature: f.join(lines, signature),
		Boilerplate: f.join(lines, boilerplate), Doubtful: f.join(lines, doubtful)}
	if labelled := f.withButtons(html); labelled != "" && labelled != r.Words {
		r.Pasted = labelled
	} else if r.Words == "" && !slices.ContainsFunc(lines, func(l line) bool { return l.origin == added }) {
		r.Pasted = f.join(lines, quoted)
	}
	return r
}

// join gathers the text of one origin, and leaves a blank line wherever something came between.
func (f *Finder) join(lines []line, from origin) string {
	var words strings.Builder
	gap := false
	for _, l := range lines {
		text := l.textFrom(from)
		if text == "" || isRule(text) {
			gap = true
			continue
		}
		if words.Len() > 0 {
			words.WriteByte('\n')
			if gap {
				words.WriteByte('\n')
			}
		}
		words.WriteString(f.withoutLinkTargets(text))
		gap = false
	}
	return words.String()
}

// linkTarget is how plain text shows a link, which a client makes even of "Mr.Green".
var linkTarget = regexp.MustCompile(`(\S)<(https?://|tel:|mailto:)[^\s<>]*>`)

func (f *Finder) withoutLinkTargets(text string) string {
	if !strings.Contains(text, "<") || f.isTalk(text) {
		return text
	}
	return linkTarget.ReplaceAllString(text, "$1")
}
