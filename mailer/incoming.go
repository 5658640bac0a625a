package mailer

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"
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

// The kinds of mail. Automatic mail and bounces should never be acted on or answered.
const (
	Personal Kind = "orders"
	// Listed mail has no mark of a machine but those of a mailing list or a group's
	// alias. Take it for a person's only with other proof, such as a secret in it.
	Listed    Kind = "listed"
	Automatic Kind = "auto"
	Bounce    Kind = "bounce"
)

// Incoming is a mail that has been read. Message ids are bare, without brackets.
type Incoming struct {
	Kind Kind
	// From is the likeliest sender, or zero if the mail names none or several.
	From Address
	// FaultyFrom says that From had to be salvaged from a faulty field. Believe it
	// only with other proof, such as a secret in the mail.
	FaultyFrom bool
	// Addressees are the people in To and Cc who could be read, each once.
	Addressees []Address
	// BadAddressee names the first in To or Cc that no letter could be sent to.
	BadAddressee error
	// DeliveredTo are the addresses in Delivered-To, X-Original-To and Envelope-To, in lower case.
	DeliveredTo []string
	// Recipients are all that looks like an address in To and Cc, in lower case, and then DeliveredTo.
	Recipients         []string
	Subject, MessageID string
	// Date is by the sender's clock, and zero if it is missing or unreadable.
	Date time.Time
	// References are the ids in References, oldest first, then in In-Reply-To.
	References []string
	// Plain and HTML are each the whole body, or "" if the mail lacks that form:
	// valid UTF-8 with LF line ends, format=flowed unwrapped, no attachments.
	Plain, HTML string
	// Attendance is set for a calendar's reply that accepts or declines an event.
	Attendance Attendance
	// Report is set for a Bounce.
	Report Report
	// AuthServer is the id in the topmost Authentication-Results field, if there is one.
	AuthServer string
	// FailedDMARC is whether that field says dmarc=fail.
	FailedDMARC bool

	authenticationResults []resultsField // topmost first
	markedInternal        bool           // Exchange says that it comes from inside the organization
}

// Read reads one mail. On error the result has no text, but still holds the
// Kind and whatever the header says, so that the sender can be told.
func Read(raw []byte) (Incoming, error) {
	r := treeReader{headerRoom: maxHeaderBytes}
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
		err = r.readBody(root, bytes.NewReader(body), 0)
	}
	if err == nil {
		m.Plain, m.HTML, err = bodyText(root)
	}
	m.Kind, m.Attendance = kindOf(m, root), attendanceOf(root)
	if m.Kind == Bounce {
		m.Report = readReport(m, root, body)
	}
	if m.Kind != Personal && isFaultInText(err) {
		if m.Kind == Listed { // or it could be taken for a person's empty mail
			m.Kind = Automatic
		}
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
		DeliveredTo:           distinct(h.emails("Delivered-To", "X-Original-To", "Envelope-To")),
		Subject:               decodeField(h.Get("Subject")),
		Date:                  h.date(),
		References:            distinct(scanIDs(slices.Concat(h.Values("References"), h.Values("In-Reply-To"))...)),
		authenticationResults: resultsFields(h),
		markedInternal:        isMarkedInternal(h),
	}
	m.From, m.FaultyFrom = readFrom(h.Values("From"))
	m.Addressees, m.BadAddressee = readAddressees(slices.Concat(h.Values("To"), h.Values("Cc")))
	m.Recipients = distinct(append(h.emails("To", "Cc"), m.DeliveredTo...))
	if ids := scanIDs(h.Get("Message-Id")); len(ids) > 0 {
		m.MessageID = ids[0]
	}
	if len(m.authenticationResults) > 0 {
		id, clauses, _ := splitResults(m.authenticationResults[0].value)
		m.AuthServer, m.FailedDMARC = id, hasResult(clauses, "dmarc=fail")
	}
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
