package referee

import (
	"strings"

	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/trace"
	"casefile/mailer"
)

// mostOfHeader is how many bytes of a subject or a Message-ID are kept.
const mostOfHeader = 300

// account completes what the trace keeps of a mail. One that led to no exchange is told why.
func (in inbound) account() error {
	a, record := in.mail, &in.mail.record
	cut := func(text string) string { return strings.ToValidUTF8(text[:min(len(text), mostOfHeader)], "") }
	if record.Trace.Subject, record.Trace.MessageID = cut(a.Subject), cut(a.MessageID); record.Trace.Outcome != "" {
		return nil
	}
	letter, letterErr := firstValid(in.Tx, tokensIn(a.Recipients, a.Subject, a.References))
	restored, err := in.Tx.Restore()
	if letterErr != nil {
		return letterErr
	}
	for _, topic := range letter.Topics {
		if record.Game == "" && topic.IsGame() { // its subject may repeat that of the letter
			record.Game = topic.ID
		}
	}
	why := reason.Reason{Kind: reason.NotTheReader}
	switch {
	case record.Outcome == store.Bounced || a.Kind != mailer.Personal:
		why.Kind = reason.FromAMachine
	case restored.Untold != nil:
		why.Kind = reason.BeforeRestore
	case a.overRation:
		why.Kind = reason.TooManyLetters
	case letter.Retired:
		why.Kind = reason.RetiredToken
	case letter.Text == "":
		why = reason.Reason{Kind: reason.NotPlayed, Case: "no-token"}
	}
	record.Trace.Outcome, record.Trace.Why, record.Trace.Unread = trace.Ignored, why.Error(), true
	return err
}
