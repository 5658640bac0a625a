package letter

import (
	"cmp"
	"fmt"
	"io/fs"
	"strings"
	"text/template"
	"time"

	"casefile/internal/token"
	"casefile/mailer"
)

// Writer makes letters from one sender with one set of templates.
type Writer struct {
	from      mailer.Address
	templates *template.Template
}

// NewWriter reads the templates in files.
func NewWriter(from mailer.Address, files fs.FS) (*Writer, error) {
	parsed, err := template.New("").Funcs(functions()).ParseFS(files, "*.tmpl")
	if err != nil {
		return nil, fmt.Errorf("read the templates: %w", err)
	}
	return &Writer{from: from, templates: parsed}, nil
}

// Write makes the mail for a notice.
func (w *Writer) Write(notice Notice, now time.Time) (mailer.Outgoing, error) {
	p := newPage(w, notice)
	subject, err := w.sentence(p.kind()+"/subject", p)
	if err != nil {
		return mailer.Outgoing{}, err
	}
	body, err := w.render(p.kind(), p)
	if err != nil {
		return mailer.Outgoing{}, err
	}
	mailbox, domain, _ := strings.Cut(w.from.Email, "@")
	mail := mailer.Outgoing{
		From:    w.from,
		To:      notice.To,
		ReplyTo: mailer.Address{Name: w.from.Name, Email: mailbox + "+" + notice.Token + "@" + domain},
		Subject: fmt.Sprintf("[casefile %s] %s [%s]", p.topic(), subject, notice.Token),
		Date:    now,
		// The prefix keeps the id from having a token's shape.
		MessageID:  "m" + token.New() + "@" + domain,
		InReplyTo:  notice.Answer.InReplyTo,
		References: []string{p.thread() + "@" + domain, notice.Token + "@" + domain},
		Answer:     notice.Answer.Direct,
		Headers:    p.headers(),
		Text:       layOut(blocks(body)),
	}
	if mail.InReplyTo != "" {
		mail.References = append(mail.References, mail.InReplyTo)
	}
	return mail, nil
}

func (p *page) kind() string {
	if p.View.Seat == 0 {
		return "host"
	}
	return "seat"
}

func (p *page) topic() string { return p.Case.ID }

// thread is the id that all of one seat's mail in one game refers to.
func (p *page) thread() string { return fmt.Sprintf("case.%s.%d", p.Case.ID, p.View.Seat) }

func (p *page) headers() []mailer.Header {
	headers := []mailer.Header{
		{Name: "X-Casefile-Game", Value: p.Case.ID},
		{Name: "X-Casefile-Asks", Value: cmp.Or(string(p.Asks()), "nothing")},
	}
	if p.Audit() {
		headers = append(headers, mailer.Header{Name: "X-Casefile-Audit", Value: "yes"})
	}
	return headers
}

func (w *Writer) render(name string, data any) (string, error) {
	var text strings.Builder
	err := w.templates.ExecuteTemplate(&text, name, data)
	return text.String(), err
}

// sentence renders a template as one line, however its source is laid out.
func (w *Writer) sentence(name string, data any) (string, error) {
	text, err := w.render(name, data)
	return strings.Join(strings.Fields(text), " "), err
}
