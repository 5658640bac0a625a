package parser

import (
	"strings"

	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/parser/internal/ownwords"
)

// Reason is why something could not be read.
type Reason string

// The reasons.
const (
	UnknownName Reason = "unknown-name" // Word names nothing; Choices may hold near names
	Incomplete  Reason = "incomplete"   // Missing says what
	Unclear     Reason = "unclear"      // hedged, conditional, corrected, or with words left over
	TooMany     Reason = "too-many-orders"
	TooLong     Reason = "too-long"
)

// Problem is an attempt at an order that cannot be read for certain.
type Problem struct {
	Reason  Reason     `json:"reason"`
	Text    string     `json:"text"`              // the sentence as typed, clipped to one short line
	Verb    order.Verb `json:"verb,omitempty"`    // if known
	Word    string     `json:"word,omitempty"`    // the word not understood, if any
	Missing []string   `json:"missing,omitempty"` // such as "weapon" or "place"
	Choices []string   `json:"choices,omitempty"` // canonical orders or names that it might have meant

	// mended says that a guess has made an order of it all the same.
	mended bool
}

// Err is the problem as an error, whose text names the cause in one sentence.
func (p Problem) Err() error {
	why := reason.Reason{Kind: reason.Unclear, Text: p.Text, Name: string(p.Verb)}
	for _, choice := range p.Choices {
		why.Items = append(why.Items, excerpt(choice))
	}
	switch {
	case p.Reason == UnknownName:
		why.Kind, why.Name = reason.UnknownName, p.Word
	case p.Reason == Incomplete:
		why.Kind, why.Items = reason.Incomplete, p.Missing
	case p.Reason == TooMany:
		why.Kind, why.Limit = reason.TooManyOrders, MaxOrders
	case p.Reason == TooLong && p.Verb != "":
		why.Kind, why.Limit = reason.TalkTooLong, order.MaxTalk
	case p.Reason == TooLong:
		why.Kind, why.Limit, why.Count = reason.MailTooLong, MaxText/1000, ownwords.MaxLines
	}
	return why
}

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
