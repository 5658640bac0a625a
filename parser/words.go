package parser

import (
	"regexp"
	"slices"
	"strings"

	"casefile/parser/internal/ownwords"
)

// Words is a reply's own words, with what was set aside to find them.
type Words struct {
	Text string // as OwnWords gives it

	subject                          string // unless it is a reply's
	signature, boilerplate, doubtful string
	belowRule                        string // the end of Text
}

// OwnWords is a reply's own words: its text less quotations, signatures, and
// echoes of the letters in sent. For a reply too long to search, it is a note that Read refuses.
func OwnWords(plain, html string, sent []string) string {
	return ownwords.DropEchoes(ownwords.Extract(plain, html).Words, sent)
}

var (
	subjectTag = regexp.MustCompile(`\[[^\]]*\]`)
	replyLabel = regexp.MustCompile(`^\pL{1,4} ?(\[\d+\])?[:：]`) // "Re:", "AW:", "回复："
)

// FindWords is OwnWords for Understand, which must also weigh what was left out.
func FindWords(subject, plain, html string, sent []string) Words {
	reply := ownwords.Extract(plain, html)
	words := Words{Text: ownwords.DropEchoes(reply.Words, sent), signature: reply.Signature,
		boilerplate: reply.Boilerplate, doubtful: ownwords.DropEchoes(reply.Doubtful, sent), belowRule: reply.BelowRule}
	if subject = strings.TrimSpace(subjectTag.ReplaceAllString(excerpt(subject), "")); !replyLabel.MatchString(subject) {
		words.subject = subject
	}
	return words
}

// withoutFooter sets aside what stands below a typed rule, if the orders are above it and it names nothing.
func (h hearing) withoutFooter() Words {
	words, footer := h.words, h.words.belowRule
	above, found := strings.CutSuffix(words.Text, footer)
	if !found || footer == "" || len(footer) > longestAside || h.strictly(above).Orders == nil && !h.Proposed || strings.TrimSpace(above) == "" {
		return words
	}
	if evidence := h.reader(footer).gatherEvidence(); len(evidence.clues)+len(evidence.denied) > 0 || h.strictly(footer).Orders != nil {
		return words
	}
	words.Text, words.doubtful = strings.TrimSpace(above), strings.TrimSpace(footer+"\n\n"+words.doubtful)
	return words
}

// Limits on set-aside text: how much is searched or remembered, and how much
// may be a postscript to orders that were read.
const (
	longestAside      = 4000
	mostAsides        = 20
	longestPostscript = 300
)

// weighAsides counts set-aside text as left over, unless it is a signature or is familiar (R1).
// Beside an answer to a proposal only a change of mind counts, or nobody could confirm their first mail.
func (h hearing) weighAsides(left *leftovers, isAnswer bool) {
	pardoned := isAnswer && h.Proposed
	for _, text := range paragraphs(h.words.signature) {
		if h.mayBeOwnWords(text) {
			left.note(telling, SetAside, text)
		}
	}
	for _, text := range paragraphs(h.words.boilerplate) {
		if left.remember(text); !pardoned && !h.isFamiliar(text) {
			left.note(harmless, SetAside, text)
		}
	}
	for _, text := range paragraphs(h.words.doubtful) {
		if h.mayBeOwnWords(text) {
			left.note(telling, SetAside, text)
		} else if left.remember(text); !pardoned && !h.isFamiliar(text) {
			r := h.reader(text)
			left.note(r.weightOf(0, r.last()), SetAside, text)
		}
	}
}

// paragraphs parts set-aside text. What lies past the limit stays in the last, which is then too long to trust.
func paragraphs(text string) []string {
	if text == "" {
		return nil
	}
	return strings.SplitN(text, "\n\n", mostAsides)
}

func (h hearing) isFamiliar(text string) bool { return slices.Contains(h.Familiar, oneLine(text)) }

// mayBeOwnWords reports whether set-aside text gives an order or takes one back. Habit excuses neither.
func (h hearing) mayBeOwnWords(text string) bool {
	if len(text) > longestAside {
		return true
	}
	r := h.reader(text)
	if len(text) <= longestPostscript && r.hasSecondThoughts() {
		return true
	}
	return slices.ContainsFunc(r.sentences(), func(s sentence) bool {
		return !s.has(chat) && slices.ContainsFunc(s.clauses, func(c clause) bool { return c.kind == anOrder && isPlay(c.order.Verb) })
	})
}

// hasSecondThoughts looks for "scratch that", or for a line like "Cancel", "Not that" or "or the Study".
func (r *reader) hasSecondThoughts() bool {
	for i := range r.last() {
		if !r.opensLine(i) {
			continue
		}
		end := r.nextLine(i)
		amends := corrections.length(r, i)+riders.length(r, i) > 0 || r.word(i) == "not"
		if r.isMisgiving(i) || amends && (end-i <= 3 || r.tone(i, end).any(ofGame)) {
			return true
		}
	}
	return r.tone(0, r.last()).any(retraction)
}

// asideToGuessFrom is the set-aside text that may be the sender's own.
func (h hearing) asideToGuessFrom(hasOrders bool) string {
	var own []string
	for _, text := range slices.Concat(paragraphs(h.words.doubtful), paragraphs(h.words.signature)) {
		if len(text) <= longestAside && h.mayBeOwnWords(text) {
			own = append(own, text)
		}
	}
	text := strings.Join(own, "\n\n")
	if hasOrders && len(text) > longestPostscript || len(text) > longestAside {
		return ""
	}
	return text
}
