package mailer

import (
	"cmp"
	"errors"
	"fmt"
	"mime"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"time"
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
	idShape        = regexp.MustCompile(`^[!-;=?A-~]+@[!-;=?A-~]+$`)
	headerName     = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]{0,70}$`)
	reservedHeader = regexp.MustCompile(`(?i)^(from|sender|to|cc|bcc|reply-to|subject|date|message-id|in-reply-to|` +
		`references|auto-submitted|x-auto-response-suppress|mime-version|content-(type|transfer-encoding))$`)
)

// Render returns the mail's bytes. No value can add a header. MIME boundaries
// are random, so render once and keep the bytes for any retry.
func (o Outgoing) Render() ([]byte, error) {
	addresses, addressErr := o.addresses()
	identity, identityErr := o.identity()
	labels, labelErr := o.labels()
	content, contentErr := o.content()
	if err := errors.Join(addressErr, identityErr, labelErr, contentErr); err != nil {
		return nil, fmt.Errorf("composing a mail: %w", err)
	}
	content.headers = slices.Concat(addresses, identity, labels, []Header{{"MIME-Version", "1.0"}}, content.headers)
	return content.appendTo(make([]byte, 0, o.likelySize())), nil
}

func (o Outgoing) likelySize() int {
	const headerBytes = 2500
	size := headerBytes + (len(o.Text)+len(o.HTML))*5/4
	for _, p := range o.Pictures {
		size += len(p.PNG) * 7 / 5
	}
	return size
}

func (o Outgoing) addresses() (headers []Header, err error) {
	add := func(field string, a Address) {
		if !isEmail(a.Email) {
			err = errors.Join(err, fmt.Errorf("%s: %q is not a mail address", field, a.Email))
		}
		headers = append(headers, Header{field, (&mail.Address{Name: headerText(a.Name, maxNameBytes), Address: a.Email}).String()})
	}
	add("From", o.From)
	add("To", o.To)
	if o.ReplyTo.Email != "" {
		add("Reply-To", o.ReplyTo)
	}
	return headers, err
}

func (o Outgoing) identity() ([]Header, error) {
	if !isWellFormedID(o.MessageID) {
		return nil, fmt.Errorf("message id %q is not of the form id@example.org", o.MessageID)
	}
	if o.Date.IsZero() {
		return nil, errors.New("it has no date")
	}
	own := []Header{{"Date", o.Date.Format(time.RFC1123Z)}, {"Message-ID", "<" + o.MessageID + ">"}}
	return slices.Concat(own, idHeader("In-Reply-To", o.InReplyTo), idHeader("References", o.References...)), nil
}

// isWellFormedID checks the length itself, as a counted repeat makes a pattern slow.
func isWellFormedID(id string) bool {
	const longest = 500
	return len(id) <= longest && idShape.MatchString(id)
}

func idHeader(field string, ids ...string) []Header {
	var bracketed []string
	for _, id := range ids {
		if isWellFormedID(id) {
			bracketed = append(bracketed, "<"+id+">")
		}
	}
	if bracketed == nil {
		return nil
	}
	return []Header{{field, strings.Join(bracketed, " ")}}
}

func (o Outgoing) labels() ([]Header, error) {
	encode := func(text string) string { return mime.QEncoding.Encode("UTF-8", headerText(text, maxValueBytes)) }
	submitted := "auto-generated"
	if o.Answer {
		submitted = "auto-replied"
	}
	headers := []Header{{"Subject", encode(o.Subject)}, {"Auto-Submitted", submitted},
		// Not "All", which would also ask Exchange to withhold bounces.
		{"X-Auto-Response-Suppress", "OOF, AutoReply"}}
	for _, h := range o.Headers {
		if !headerName.MatchString(h.Name) || reservedHeader.MatchString(h.Name) {
			return nil, fmt.Errorf("%q cannot be the name of an extra header", h.Name)
		}
		headers = append(headers, Header{h.Name, encode(h.Value)})
	}
	return headers, nil
}

func (o Outgoing) content() (entity, error) {
	versions := []entity{textEntity("text/plain", o.Text)}
	if o.HTML != "" {
		versions = append(versions, textEntity("text/html", o.HTML))
	}
	related := []entity{bundle("alternative", versions...)}
	for _, p := range o.Pictures {
		if !isWellFormedID(p.ID) {
			return entity{}, fmt.Errorf("picture id %q is not of the form id@example.org", p.ID)
		}
		picture, err := fileEntity("inline", Attachment{p.Name, "image/png", p.PNG}, Header{"Content-Id", "<" + p.ID + ">"})
		if err != nil {
			return entity{}, fmt.Errorf("picture %q: %w", p.Name, err)
		}
		related = append(related, picture)
	}
	mixed := []entity{bundle("related", related...)}
	for _, a := range o.Attachments {
		a.MediaType = cmp.Or(a.MediaType, "application/octet-stream")
		file, err := fileEntity("attachment", a)
		if err != nil {
			return entity{}, fmt.Errorf("attachment %q: media type %q: %w", a.Name, a.MediaType, err)
		}
		mixed = append(mixed, file)
	}
	return bundle("mixed", mixed...), nil
}

// headerText also breaks up what looks like an encoded word, which the reader's
// client would decode into the very characters that were removed.
func headerText(text string, limit int) string {
	return prefix(strings.ReplaceAll(shortLine(text, limit), "=?", "= ?"), limit)
}
