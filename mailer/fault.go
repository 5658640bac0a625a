package mailer

import (
	"errors"
	"fmt"
	"net/textproto"
	"regexp"
	"strings"
)

// A Fault says what to do about an error from Dial or Send.
type Fault string

const (
	// Transient is trouble with the connection: dial again and retry.
	Transient Fault = "transient"
	// Deferred is a refusal of this mail for now: retry it later, and go on with
	// the others.
	Deferred Fault = "deferred"
	// Unclear is a refusal of this mail that may be about our account. Treating it
	// as Deferred neither loses the mail nor holds up the rest.
	Unclear Fault = "unclear"
	// Rejected is a permanent refusal of this recipient or this mail.
	Rejected Fault = "rejected"
	// AccountTrouble is a refusal of our login, sender address or quota: keep
	// all mail and wait.
	AccountTrouble Fault = "account trouble"
)

// FaultOf classifies an error from Dial or Send. Any other error is Transient.
func FaultOf(err error) Fault {
	if e, ok := errors.AsType[faultError](err); ok {
		return e.fault
	}
	if errors.Is(err, ErrLogin) {
		return AccountTrouble
	}
	return Transient
}

type faultError struct {
	fault Fault
	cause error
}

func (e faultError) Error() string { return e.cause.Error() }
func (e faultError) Unwrap() error { return e.cause }

// A Stage is a point in the conversation with a server. Test with errors.Is whether a failure came there.
type Stage string

// The stages. An error is at AtGreeting only if the server never greeted us.
const (
	AtGreeting  Stage = "greeting"
	AtStartTLS  Stage = "STARTTLS"
	atHello     Stage = "session"
	atLogin     Stage = "login"
	atSender    Stage = "sender"
	atRecipient Stage = "recipient"
	atContent   Stage = "mail"
)

func (at Stage) Error() string { return string(at) }

func (at Stage) failed(cause error) error { return fmt.Errorf("%w: %w", at, cause) }

// maxReplyBytes is as much of a server's refusal as is weighed.
const maxReplyBytes = 500

// failure gives err, if any, its Fault.
func (s *Sender) failure(at Stage, err error) error {
	if err == nil {
		return nil
	}
	reply, ok := errors.AsType[*textproto.Error](err)
	if !ok {
		return at.failed(err)
	}
	text := shortLine(reply.Msg, maxReplyBytes)
	if at == AtGreeting { // it has greeted us, if only with a refusal
		at = atHello
	}
	fault := classify(at, reply.Code, serversWords(text), s.loggedIn)
	return faultError{fault, fmt.Errorf("%w refused: %d %s", at, reply.Code, text)}
}

var (
	// Replies echo addresses, whose letters must not be taken for the server's words.
	echoedAddress = regexp.MustCompile(`\S+@\S+`)

	accountCode  = regexp.MustCompile(`^5\.(1\.90|4\.5|7\.(30|57|60|23[2-6]|70[58]|750))\b`)
	sendersLimit = regexp.MustCompile(`(sending|submission|relay|sender) ?(rate )?(quota|limit)|submission\.exception:\w*quota`)
	aboutAccount = regexp.MustCompile(`^[45]\.7\.(0|8|9|14|139)\b.*(limit|quota|auth|sender|login|password)|` +
		accountCode.String() + `|` + sendersLimit.String() + `|outbound sender|` +
		`(daily|hourly) ?(rate )?(quota|limit)|throttling|sendasdenied|outboundspam|` +
		`sender (address )?(rejected|denied|refused|not allowed|is not allowed|verify failed)|client host rejected|` +
		`authentication (is )?required|not authenticated|too (many|much) (messages|mail)`)
	// One recipient's limits and filters are put in the same words as ours.
	aboutEither = regexp.MustCompile(`recipient|mailbox|receiving|throttling|too (many|much)`)
	// Microsoft and Gmail refuse with a 5xx when one mailbox gets too much in an hour.
	receivingTooFast = regexp.MustCompile(`\b5\.2\.12[12]\b|receive limit|receiving mail (at a rate|too quickly)`)
	// These codes are meant for the sender's address, but some servers use them for the recipient's.
	senderCode     = regexp.MustCompile(`^5\.1\.[78]\b`)
	forNow         = regexp.MustCompile(`(try|retry)( it)?( again)? (later|in \d)|temporar|gr[ae]ylist|for now`)
	recipientCode  = regexp.MustCompile(`^5\.(1\.(1|2|3|6|10)|2\.[12])\b`)
	aboutRecipient = regexp.MustCompile(recipientCode.String() + `|` +
		`(unknown|invalid|no such|bad) (user|recipient|mailbox|address)|` +
		`(user|recipient|mailbox|domain|address) (is )?(unknown|not found|unavailable|disabled|does not exist)`)
	perhapsAboutAccount = regexp.MustCompile(`\b(auth|log ?in|sender|sending|account|client|your?\b|ip\b|limit|quota|exceed|` +
		`too many|block|blacklist|spam|reputation|suspend|rdns|spf|dkim|dmarc)`)
	aboutDestination = regexp.MustCompile(`relay|recipient address rejected`)
	aboutContent     = regexp.MustCompile(`^5\.(3\.4|2\.3|6\.\d+)\b|too (big|large)|size (limit|exceeds)|\b(spam|virus)\b`)
)

func serversWords(text string) string {
	return echoedAddress.ReplaceAllString(strings.ToLower(text), "")
}

func blamesAccount(text string) bool {
	return aboutAccount.MatchString(text) || senderCode.MatchString(text) && !aboutRecipient.MatchString(text)
}

func classify(at Stage, code int, text string, loggedIn bool) Fault {
	permanent, putOff := code >= 500, Deferred
	if permanent && !forNow.MatchString(text) {
		putOff = Unclear
	}
	switch {
	case receivingTooFast.MatchString(text):
		return Deferred
	case at == atRecipient && strings.HasPrefix(text, "4.2.") && !sendersLimit.MatchString(text): // their mailbox, even if it says "too many messages"
		return putOff
	case at == atRecipient && blamesAccount(text) && aboutEither.MatchString(text) && !accountCode.MatchString(text) && code != 530:
		return Unclear // if it is ours, the next recipients will show that
	case blamesAccount(text), code == 530, code == 535:
		return AccountTrouble
	case code < 400, code == 421, code == 432 && at != atLogin: // Microsoft: too many connections
		return Transient
	case at == atLogin:
		return AccountTrouble
	case at == atHello, at == AtStartTLS, at == atSender:
		if permanent {
			return AccountTrouble
		}
		return Transient
	case !permanent, forNow.MatchString(text) && !strings.HasPrefix(text, "5.1."):
		return Deferred
	case at == atContent && code == 554 && strings.HasPrefix(text, "5.2.2"):
		return AccountTrouble // Microsoft: our own mailbox is full
	// After DATA the recipient has been accepted, and Yahoo's "mailbox unavailable" means ours.
	case recipientCode.MatchString(text),
		at == atRecipient && aboutRecipient.MatchString(text) && !strings.HasPrefix(text, "5.7."),
		at == atContent && (code == 552 || aboutContent.MatchString(text)):
		return Rejected
	case at == atRecipient && !mayBeAboutUs(text, loggedIn):
		return Rejected
	}
	return putOff
}

// mayBeAboutUs weighs an unclear refusal of a recipient. "Relay access denied"
// is about their domain only if the server knows who we are, and a bare 5.7.1
// is how iCloud refuses mail over its quota.
func mayBeAboutUs(text string, loggedIn bool) bool {
	switch {
	case perhapsAboutAccount.MatchString(text):
		return true
	case aboutDestination.MatchString(text):
		return !loggedIn
	}
	return strings.HasPrefix(text, "5.7.")
}
