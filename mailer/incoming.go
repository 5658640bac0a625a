package mailer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Limits on one mail, well above what people send.
const (
	MaxSize = 35 << 20 // bytes, as the server holds it
	MaxText = 8 << 20  // bytes of body text, plain and HTML together

	maxDepth       = 20
	maxParts       = 1000
	maxHeaderBytes = 512 << 10 // of the mail and all its parts together
)

// Why Read could not read a mail. Test with errors.Is.
var (
	ErrNotMail    = errors.New("this is not a mail: it does not start with mail headers")
	ErrTooLarge   = fmt.Errorf("the mail is larger than %d MB", MaxSize>>20)
	ErrTooComplex = errors.New("the mail is too complex")
	ErrEncrypted  = errors.New("the mail is encrypted")
	ErrDamaged    = errors.New("the mail's text is damaged or cut short")
	ErrWinmail    = errors.New("the mail's only text is inside winmail.dat: send it again as plain text or HTML, not as Rich Text")
)

var (
	errTooDeep       = fmt.Errorf("%w: its parts are nested more than %d deep", ErrTooComplex, maxDepth)
	errTooManyParts  = fmt.Errorf("%w: it has more than %d parts", ErrTooComplex, maxParts)
	errTooMuchHeader = fmt.Errorf("%w: it has more than %d KB of headers", ErrTooComplex, maxHeaderBytes>>10)
	errTooMuchText   = fmt.Errorf("%w: it has more than %d MB of text", ErrTooComplex, MaxText>>20)
)

// Kind says who or what wrote a mail.
type Kind string

// The kinds of mail. Only Personal mail should be acted on or answered.
const (
	Personal  Kind = "orders"
	Automatic Kind = "auto"
	Bounce    Kind = "bounce"
)

// Incoming is a mail that has been read. Message ids are bare, without brackets.
type Incoming struct {
	Kind Kind
	// From is zero unless there is exactly one From field with one address.
	From Address
	// Recipients are the addresses in To, Cc, Delivered-To, X-Original-To and
	// Envelope-To, in that order and in lower case.
	Recipients         []string
	Subject, MessageID string
	// References are the ids in References, oldest first, then in In-Reply-To.
	References []string
	// Plain and HTML are each the whole body, or "" if the mail lacks that form:
	// valid UTF-8 with LF line ends, format=flowed unwrapped, no attachments.
	Plain, HTML string
	// Report is set for a Bounce.
	Report Report

	authenticationResults []resultsField // topmost first
	addressees            []string       // the To and Cc fields
	likeliestFrom         Address
	relayed               bool
}

// AsReply is the mail as read by a caller who has other proof that it answers
// one of theirs, such as a secret in it. From is the likeliest address in a
// faulty field, and the marks of a mailing list or a group's alias do not make
// it Automatic. Any other mark of a machine still does.
func (m Incoming) AsReply() Incoming {
	m.From = cmp.Or(m.From, m.likeliestFrom)
	if m.relayed {
		m.Kind = Personal
	}
	return m
}

// Read reads one mail. On error the result has no text, but still holds the
// Kind and whatever the header says, so that the sender can be told.
func Read(raw []byte) (Incoming, error) {
	var r treeReader
	h, body, err := r.readHeader(skipPreamble(raw))
	m := envelope(h)
	switch {
	case len(raw) > MaxSize:
		err = ErrTooLarge
	case err == nil && !h.isMail():
		err = ErrNotMail
	}
	root := &part{header: h}
	if err == nil {
		err = r.readTree(root, body, 0)
	}
	if err == nil {
		m.Plain, m.HTML, err = bodyText(root)
	}
	m.Kind = kindOf(m, root)
	if m.Kind == Personal && hasListHeader(h) {
		m.Kind, m.relayed = Automatic, !isFaultInText(err)
	}
	if m.Kind == Bounce {
		m.Report = readReport(m, root)
	}
	if m.Kind != Personal && isFaultInText(err) {
		return m, nil // nobody acts on a machine's text
	}
	return m, err
}

func isFaultInText(err error) bool {
	return errors.Is(err, ErrDamaged) || errors.Is(err, ErrEncrypted) || errors.Is(err, ErrWinmail)
}

// skipPreamble drops a byte order mark and blank lines before the header.
func skipPreamble(raw []byte) []byte {
	return bytes.TrimLeft(bytes.TrimPrefix(raw, []byte("\ufeff")), "\r\n")
}

func envelope(h header) Incoming {
	m := Incoming{
		Subject:               decodeField(h.Get("Subject")),
		References:            distinct(scanIDs(slices.Concat(h.Values("References"), h.Values("In-Reply-To"))...)),
		authenticationResults: resultsFields(h),
		addressees:            slices.Concat(h.Values("To"), h.Values("Cc")),
	}
	m.From, m.likeliestFrom = readFrom(h.Values("From"))
	if ids := scanIDs(h.Get("Message-Id")); len(ids) > 0 {
		m.MessageID = ids[0]
	}
	for _, field := range []string{"To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To"} {
		for _, value := range h.Values(field) {
			m.Recipients = append(m.Recipients, scanEmails(value)...)
		}
	}
	m.Recipients = distinct(m.Recipients)
	return m
}

// distinct keeps the first of each value, in order.
func distinct(values []string) []string {
	seen := make(map[string]bool, len(values))
	return slices.DeleteFunc(values, func(v string) bool {
		repeated := seen[v]
		seen[v] = true
		return repeated
	})
}
