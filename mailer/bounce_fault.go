package mailer

import (
	"regexp"
	"strings"
)

var (
	// Gmail's own notices, which may have no status at all.
	ownProvidersNotice = regexp.MustCompile(`reached a limit for sending mail|answer/(69585|22839)\b|message blocked`)
	aboutReputation    = regexp.MustCompile(`^5\.7\.|\b(block|blacklist|spam|reputation|rdns|spf|dkim|dmarc)`)
	triedLongEnough    = regexp.MustCompile(`^[45]\.4\.7\b|expired|retry time|too long|giv(en|ing) up|gave up`)
	temporaryCode      = regexp.MustCompile(`^(4\.|\S* 4\d\d\b)`)
)

// bounceFault says what to do about the mail that a bounce returns.
func bounceFault(r Report, notice string) Fault {
	text := serversWords(r.Status + " " + r.Diagnostic)
	theirs := recipientCode.MatchString(text) || strings.HasPrefix(text, "4.2.")
	switch {
	case !theirs && blamesAccount(text):
		return AccountTrouble
	case triedLongEnough.MatchString(text), strings.HasPrefix(text, "5.1."):
		return Rejected
	case forNow.MatchString(text), temporaryCode.MatchString(text):
		return Deferred
	case aboutRecipient.MatchString(text) && !strings.HasPrefix(text, "5.7."):
		return Rejected
	case aboutReputation.MatchString(text), ownProvidersNotice.MatchString(text + " " + strings.ToLower(notice)):
		return AccountTrouble
	}
	return Rejected
}
