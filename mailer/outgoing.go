package mailer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"regexp"
	"slices"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"
)

// maxValueBytes keeps a header value with no space to fold at within SMTP's line length.
const maxValueBytes = 900

// A Header is an extra field of an Outgoing mail. The values of a name that is
// given twice go in one field, with a comma between.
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
	idShape        = regexp.MustCompile(`^[!-;=?A-~]+@[!-;=?A-~]+$`)
	headerName     = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]{0,70}$`)
	reservedHeader = regexp.MustCompile(`(?i)^(from|sender|to|cc|bcc|reply-to|subject|date|message-id|in-reply-to|` +
		`references|auto-submitted|x-auto-response-suppress|mime-version|content-(type|transfer-encoding))$`)
)

// Render returns the mail's bytes. No value can add a header. MIME boundaries
// are random, so render once and keep the bytes for any retry.
func (o Outgoing) Render() ([]byte, error) {
	msg := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	raw := bytes.NewBuffer(make([]byte, 0, o.likelySize()))
	err := errors.Join(o.setAddresses(msg), o.setIdentity(msg), o.setLabels(msg), o.setContent(msg))
	if err == nil {
		_, err = msg.WriteTo(raw)
	}
	if err != nil {
		return nil, fmt.Errorf("composing a mail: %w", err)
	}
	if !bytes.HasSuffix(raw.Bytes(), []byte("\n")) {
		raw.WriteString("=\r\n") // a soft break, or else SMTP would add a line end to the text
	}
	return o.withRelatedType(raw.Bytes()), nil
}

// withRelatedType adds the parameter that RFC 2387 requires and go-mail has no
// option for. The field comes before any text, so the first match is the one.
func (o Outgoing) withRelatedType(raw []byte) []byte {
	if len(o.Pictures) == 0 {
		return raw
	}
	const field = "\r\nContent-Type: multipart/related;"
	root := "multipart/alternative"
	if o.HTML == "" {
		root = "text/plain"
	}
	return slices.Insert(raw, bytes.Index(raw, []byte(field))+len(field), []byte(` type="`+root+`";`)...)
}

// likelySize spares the buffer from growing.
func (o Outgoing) likelySize() int {
	const headerBytes = 2500
	size := headerBytes + (len(o.Text)+len(o.HTML))*5/4
	for _, p := range o.Pictures {
		size += len(p.PNG) * 7 / 5
	}
	return size
}

func (o Outgoing) setAddresses(msg *gomail.Msg) (err error) {
	set := func(field gomail.AddrHeader, a Address) {
		if !isEmail(a.Email) {
			err = errors.Join(err, fmt.Errorf("%s: %q is not a mail address", field, a.Email))
		}
		msg.SetGenHeader(gomail.Header(field), encodeAddress(a))
	}
	set(gomail.HeaderFrom, o.From)
	set(gomail.HeaderTo, o.To)
	if o.ReplyTo.Email != "" {
		set(gomail.HeaderReplyTo, o.ReplyTo)
	}
	return err
}

// encodeAddress puts a name that is not ASCII in base64. Package mail would choose the Q
// encoding and leave a backslash in it, which RFC 2047 (section 5) forbids and parsers refuse.
func encodeAddress(a Address) string {
	name := headerText(a.Name, maxNameBytes)
	if isASCII(name) {
		return (&mail.Address{Name: name, Address: a.Email}).String()
	}
	return mime.BEncoding.Encode("utf-8", name) + " <" + a.Email + ">"
}

func (o Outgoing) setIdentity(msg *gomail.Msg) error {
	if !isWellFormedID(o.MessageID) {
		return fmt.Errorf("message id %q is not of the form id@example.org", o.MessageID)
	}
	if o.Date.IsZero() {
		return errors.New("it has no date")
	}
	msg.SetDateWithValue(o.Date)
	setIDs(msg, gomail.HeaderMessageID, o.MessageID)
	setIDs(msg, gomail.HeaderInReplyTo, o.InReplyTo)
	setIDs(msg, gomail.HeaderReferences, o.References...)
	return nil
}

// isWellFormedID checks the length itself, as a counted repeat makes a pattern slow.
func isWellFormedID(id string) bool {
	const longest = 500
	return len(id) <= longest && idShape.MatchString(id)
}

func setIDs(msg *gomail.Msg, field gomail.Header, ids ...string) {
	var bracketed []string
	for _, id := range ids {
		if isWellFormedID(id) {
			bracketed = append(bracketed, "<"+id+">")
		}
	}
	if bracketed != nil {
		msg.SetGenHeader(field, strings.Join(bracketed, " ")) // go-mail would put commas between values
	}
}

func (o Outgoing) setLabels(msg *gomail.Msg) error {
	submitted := "auto-generated"
	if o.Answer {
		submitted = "auto-replied"
	}
	msg.Subject(headerText(o.Subject, maxValueBytes))
	msg.SetGenHeader("Auto-Submitted", submitted)
	// Not "All", which would also ask Exchange to withhold bounces.
	msg.SetGenHeader("X-Auto-Response-Suppress", "OOF, AutoReply")
	for _, h := range o.Headers {
		if !headerName.MatchString(h.Name) || reservedHeader.MatchString(h.Name) {
			return fmt.Errorf("%q cannot be the name of an extra header", h.Name)
		}
		field := gomail.Header(h.Name)
		msg.SetGenHeader(field, append(msg.GetGenHeader(field), headerText(h.Value, maxValueBytes))...)
	}
	return nil
}

func (o Outgoing) setContent(msg *gomail.Msg) error {
	addText(msg, gomail.TypeTextPlain, o.Text)
	if o.HTML != "" {
		addText(msg, gomail.TypeTextHTML, o.HTML)
	}
	for _, p := range o.Pictures {
		if !isWellFormedID(p.ID) {
			return fmt.Errorf("picture id %q is not of the form id@example.org", p.ID)
		}
		picture, err := newFile("inline", Attachment{p.Name, "image/png", p.PNG})
		if err != nil {
			return fmt.Errorf("picture %q: %w", p.Name, err)
		}
		picture.Header.Set("Content-Id", "<"+p.ID+">")
		msg.SetEmbeds(append(msg.GetEmbeds(), picture))
	}
	for _, a := range o.Attachments {
		a.MediaType = cmp.Or(a.MediaType, "application/octet-stream")
		file, err := newFile("attachment", a)
		if err != nil {
			return fmt.Errorf("attachment %q: media type %q: %w", a.Name, a.MediaType, err)
		}
		msg.SetAttachments(append(msg.GetAttachments(), file))
	}
	return nil
}

// addText escapes a lone CR, which go-mail's encoder would make a line end.
func addText(msg *gomail.Msg, mediaType gomail.ContentType, text string) {
	msg.AddAlternativeWriter(mediaType, func(w io.Writer) (int64, error) {
		encoder, ok := w.(*quotedprintable.Writer)
		if !ok {
			return 0, errors.New("the text is not being written as quoted-printable")
		}
		for i, piece := range bytes.Split([]byte(strings.ReplaceAll(text, "\r\n", "\n")), []byte("\r")) {
			if i > 0 {
				encoder.Binary = true
				_, _ = encoder.Write([]byte("\r")) // it writes to memory
				encoder.Binary = false
			}
			_, _ = encoder.Write(piece)
		}
		return int64(len(text)), nil
	})
}

// newFile writes the name itself: go-mail would alter its punctuation, and
// encode it in a way that RFC 2047 forbids in a parameter.
func newFile(disposition string, a Attachment) (*gomail.File, error) {
	mediaType, params, err := mime.ParseMediaType(a.MediaType)
	if err != nil {
		return nil, err
	}
	params["name"] = headerText(a.Name, maxNameBytes)
	return &gomail.File{
		Header: textproto.MIMEHeader{
			"Content-Type":        {mime.FormatMediaType(mediaType, params)},
			"Content-Disposition": {mime.FormatMediaType(disposition, map[string]string{"filename": params["name"]})},
		},
		Writer: func(w io.Writer) (int64, error) { return bytes.NewReader(a.Data).WriteTo(w) },
	}, nil
}

// headerText also breaks up what looks like an encoded word, which the reader's
// client would decode into the very characters that were removed.
func headerText(text string, limit int) string {
	return prefix(strings.ReplaceAll(shortLine(text, limit), "=?", "= ?"), limit)
}
