package parser

import (
	"fmt"
	"strings"

	"casefile/game"
	"casefile/parser/internal/ownwords"
)

// Reason is why something could not be read.
type Reason string

// The reasons.
const (
	UnknownName Reason = "unknown-name" // Word names nothing; Choices may hold near names
	Ambiguous   Reason = "ambiguous"    // Choices holds the readings
	Incomplete  Reason = "incomplete"   // Missing says what
	Unclear     Reason = "unclear"      // hedged, conditional, corrected, or with words left over
	TooMany     Reason = "too-many-orders"
	TooLong     Reason = "too-long"
)

// Problem is an attempt at an order that cannot be read for certain.
type Problem struct {
	Reason  Reason    `json:"reason"`
	Text    string    `json:"text"`              // the sentence as typed, clipped to one short line
	Verb    game.Verb `json:"verb,omitempty"`    // if known
	Word    string    `json:"word,omitempty"`    // the word not understood, if any
	Missing []string  `json:"missing,omitempty"` // such as "weapon" or "place"
	Choices []string  `json:"choices,omitempty"` // canonical orders or names that it might have meant
}

// String names the cause in one sentence, fit for a letter.
func (p Problem) String() string {
	text := quote(p.Text)
	switch p.Reason {
	case UnknownName:
		return fmt.Sprintf("In %s, %s is not a name that fits%s", text, quote(p.Word), p.offer("did you mean %s?"))
	case Ambiguous:
		return fmt.Sprintf("%s needs a clearer answer%s", text, p.offer("did you mean %s?"))
	case Incomplete:
		return fmt.Sprintf("%s names no %s.", text, strings.Join(p.Missing, " and no "))
	case TooMany:
		return fmt.Sprintf("One mail can hold at most %d orders, and this one has more.", MaxOrders)
	case TooLong:
		if p.Verb != "" {
			return fmt.Sprintf("%s is too long: %s takes at most %d characters.", text, quote(string(p.Verb)), MaxTalk)
		}
		return fmt.Sprintf("This mail is too long to read: keep your own words under %d kB and %d lines.",
			MaxText/1000, ownwords.MaxLines)
	}
	if p.Verb == game.Say && p.Word == string(game.Team) {
		return fmt.Sprintf(`In %s, everyone would read the words after "team": put "team" on a line of its own.`, text)
	}
	if p.Verb == game.Resign || p.Verb == game.Stop {
		return fmt.Sprintf("%s counts only as the one order in a mail, on a line of its own.", quote(string(p.Verb)))
	}
	return fmt.Sprintf("%s leaves some doubt about what you want%s", text,
		p.offer("if it is %s, send that on a line of its own."))
}

// offer ends a sentence, with the choices if there are any.
func (p Problem) offer(format string) string {
	if len(p.Choices) == 0 {
		return "."
	}
	quoted := make([]string, len(p.Choices))
	for i, choice := range p.Choices {
		quoted[i] = quote(excerpt(choice))
	}
	return ": " + fmt.Sprintf(format, strings.Join(quoted, " or "))
}

func quote(text string) string { return `"` + text + `"` }

const excerptLength = 120

// excerpt clips text to one short line.
func excerpt(text string) string {
	const enoughBytes = 8 * excerptLength
	line := []rune(oneLine(printable(text[:min(len(text), enoughBytes)])))
	if len(line) > excerptLength {
		return string(line[:excerptLength-1]) + "…"
	}
	return string(line)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
