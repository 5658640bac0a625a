package mailer

import (
	"regexp"
	"strings"
)

var (
	// A provider's own notices of its sending limit and its blocks, which may have no status or a misleading one.
	ownLimitNotice = regexp.MustCompile(`reached a limit for sending mail|submission ?quota|answer/22839\b`)
	ownBlockNotice = regexp.MustCompile(`answer/69585\b|message blocked`)
	// These say that the address or its domain is not there, unless the server means one of ours.
	notThere = regexp.MustCompile(`nxdomain|unroute?able|\b(no|null) mx\b|no relevant answers|non-?existent ?domain|` +
		`\b(unknown|invalid|no such) (user|recipient|mailbox|domain|host)|` +
		`\b(user|recipient|domain|host) (is )?(unknown|not found)|` +
		`\b(user|recipient|mailbox|account|address|domain)( +\S+){0,5} +(not found|(does|did) ?n.t exist|(was|could) ?n.t (be )?found)`)
	aboutOurNames   = regexp.MustCompile(`\b(sender|sending|your (domain|host|address)|client|helo|ehlo|reverse|rdns|ptr|spf|dkim|dmarc)\b`)
	aboutReputation = regexp.MustCompile(`^5\.7\.|\b(block|blacklist|spam|reputation|rdns|spf|dkim|dmarc)`)
	triedLongEnough = regexp.MustCompile(`^[45]\.4\.7\b|expired|retry time|too long|giv(en|ing) up|gave up`)
	temporaryCode   = regexp.MustCompile(`^(4\.|\S* 4\d\d\b)`)
)

// bounceFault says what to do about the mail that a bounce returns. It goes by the words before
// the status: Gmail has given 4.0.0 to a domain that does not exist, and Microsoft gives
// 5.2.2, which means a full mailbox, to the sender's own quota.
func bounceFault(reason, notice string) Fault {
	text := serversWords(reason)
	whole := text + " " + strings.ToLower(cleanLine(notice))
	theirs := (recipientCode.MatchString(text) || strings.HasPrefix(text, "4.2.")) && !sendersLimit.MatchString(text)
	switch {
	case receivingTooFast.MatchString(text):
		return Deferred
	case !theirs && blamesAccount(text), ownLimitNotice.MatchString(whole):
		return AccountTrouble
	case notThere.MatchString(text) && !aboutOurNames.MatchString(text), triedLongEnough.MatchString(text), strings.HasPrefix(text, "5.1."):
		return Rejected
	case forNow.MatchString(text), temporaryCode.MatchString(text):
		return Deferred
	case aboutRecipient.MatchString(text) && !strings.HasPrefix(text, "5.7."):
		return Rejected
	case aboutReputation.MatchString(text), ownBlockNotice.MatchString(whole):
		return AccountTrouble
	}
	return Rejected
}
