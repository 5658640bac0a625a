package mailer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"mime"
	netmail "net/mail"
	"regexp"
	"strings"
	"time"

	"github.com/wneessen/go-mail"
)

// maxValueBytes keeps a header value with no space to fold at within SMTP's line length.
const maxValueBytes = 900

// A Header is an extra field of an Outgoing mail.
type Header struct{ Name, Value string }

// An Attachment is a file sent with an Outgoing mail.
type Attachment struct {
	Name, MediaType string
	Data            []byte
}

// A Picture is shown by an Outgoing mail's HTML, as "cid:" and its ID.
type Picture struct {
	ID, Name string
	PNG      []byte
}

// An Outgoing mail goes to one person. Message ids are bare, without brackets.
type Outgoing struct {
	From, To    Address
	ReplyTo     Address // optional
	Subject     string
	Date        time.Time
	MessageID   string
	InReplyTo   string   // dropped if malformed
	References  []string // likewise, one by one
	Answer      bool     // it answers a mail: auto-replied rather than auto-generated
	Headers     []Header
	Text        string
	HTML        string // optional: an alternative to Text
	Pictures    []Picture
	Attachments []Attachment
}

var (
	wellFormedID   = regexp.MustCompile(`^[!-;=?A-~]{1,250}@[!-;=?A-~]{1,250}$`)
	headerName     = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]{0,70}$`)
	reservedHeader = regexp.MustCompile(`(?i)^(from|sender|to|cc|bcc|reply-to|subject|date|message-id|in-reply-to|` +
		`references|auto-submitted|x-auto-response-suppress|mime-version|content-(type|transfer-encoding))$`)
)

// Render returns the mail's bytes. No value can add a header. MIME boundaries
// are random, so render once and keep the bytes for any retry.
func (o Outgoing) Render() ([]byte, error) {
	msg := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if err := errors.Join(o.setAddresses(msg), o.setIdentity(msg), o.setHeaders(msg), o.setContent(msg)); err != nil {
		return nil, fmt.Errorf("composing a mail: %w", err)
	}
	var raw bytes.Buffer
	if _, err := msg.WriteTo(&raw); err != nil {
		return nil, fmt.Errorf("composing a mail: %w", err)
	}
	return raw.Bytes(), nil
}

func (o Outgoing) setAddresses(msg *mail.Msg) error {
	set := func(field mail.AddrHeader, a Address) error {
		if !isEmail(a.Email) {
			return fmt.Errorf("%s: %q is not a mail address", field, a.Email)
		}
		msg.SetAddrHeaderFromMailAddress(field, &netmail.Address{Name: headerText(a.Name, maxNameBytes), Address: a.Email})
		return nil
	}
	err := errors.Join(set(mail.HeaderFrom, o.From), set(mail.HeaderTo, o.To))
	if o.ReplyTo.Email == "" {
		return err
	}
	return errors.Join(err, set(mail.HeaderReplyTo, o.ReplyTo))
}

func (o Outgoing) setIdentity(msg *mail.Msg) error {
	if !wellFormedID.MatchString(o.MessageID) {
		return fmt.Errorf("message id %q is not of the form id@example.org", o.MessageID)
	}
	if o.Date.IsZero() {
		return errors.New("it has no date")
	}
	msg.SetMessageIDWithValue(o.MessageID)
	msg.SetDateWithValue(o.Date)
	setIDs(msg, mail.HeaderInReplyTo, o.InReplyTo)
	setIDs(msg, mail.HeaderReferences, o.References...)
	return nil
}

func setIDs(msg *mail.Msg, field mail.Header, ids ...string) {
	var bracketed []string
	for _, id := range ids {
		if wellFormedID.MatchString(id) {
			bracketed = append(bracketed, "<"+id+">")
		}
	}
	if len(bracketed) > 0 {
		msg.SetGenHeader(field, strings.Join(bracketed, " "))
	}
}

func (o Outgoing) setHeaders(msg *mail.Msg) error {
	msg.Subject(headerText(o.Subject, maxValueBytes))
	submitted := "auto-generated"
	if o.Answer {
		submitted = "auto-replied"
	}
	msg.SetGenHeader("Auto-Submitted", submitted)
	// Not "All", which would also ask Exchange to withhold bounces.
	msg.SetGenHeader("X-Auto-Response-Suppress", "OOF, AutoReply")
	for _, h := range o.Headers {
		if !headerName.MatchString(h.Name) || reservedHeader.MatchString(h.Name) {
			return fmt.Errorf("%q cannot be the name of an extra header", h.Name)
		}
		name := mail.Header(h.Name)
		msg.SetGenHeader(name, append(msg.GetGenHeader(name), headerText(h.Value, maxValueBytes))...)
	}
	return nil
}

func (o Outgoing) setContent(msg *mail.Msg) error {
	msg.SetBodyString(mail.TypeTextPlain, o.Text)
	if o.HTML != "" {
		msg.AddAlternativeString(mail.TypeTextHTML, o.HTML)
	}
	for _, p := range o.Pictures {
		if !wellFormedID.MatchString(p.ID) {
			return fmt.Errorf("picture id %q is not of the form id@example.org", p.ID)
		}
		err := msg.EmbedReader(headerText(p.Name, maxNameBytes), bytes.NewReader(p.PNG),
			mail.WithFileContentType("image/png"), mail.WithFileContentID("<"+p.ID+">"))
		if err != nil {
			return fmt.Errorf("picture %q: %w", p.Name, err)
		}
	}
	for _, a := range o.Attachments {
		mediaType, params, err := mime.ParseMediaType(cmp.Or(a.MediaType, "application/octet-stream"))
		if err != nil {
			return fmt.Errorf("attachment %q: media type %q: %w", a.Name, a.MediaType, err)
		}
		contentType := mail.WithFileContentType(mail.ContentType(mime.FormatMediaType(mediaType, params)))
		if err := msg.AttachReader(headerText(a.Name, maxNameBytes), bytes.NewReader(a.Data), contentType); err != nil {
			return fmt.Errorf("attachment %q: %w", a.Name, err)
		}
	}
	return nil
}

// headerText also breaks up what looks like an encoded word, which the reader's
// client would decode into the very characters that were removed.
func headerText(text string, limit int) string {
	return prefix(strings.ReplaceAll(shortLine(text, limit), "=?", "= ?"), limit)
}
