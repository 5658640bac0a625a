package letter

import (
	"fmt"
	"hash/crc32"
	"io/fs"
	"log/slog"
	"strings"
	"text/template"
	"time"

	"casefile/internal/draw"
	"casefile/internal/token"
	"casefile/mailer"
)

// Writer makes letters from one sender with one set of templates.
type Writer struct {
	from      mailer.Address
	templates *template.Template
	log       *slog.Logger
}

// NewWriter reads the templates in files.
func NewWriter(from mailer.Address, files fs.FS, log *slog.Logger) (*Writer, error) {
	parsed, err := template.New("").Funcs(functions()).ParseFS(files, "*.tmpl")
	if err != nil {
		return nil, fmt.Errorf("read the templates: %w", err)
	}
	return &Writer{from: from, templates: parsed, log: log}, nil
}

// Write makes the mail for a notice. Its times are in now's zone.
func (w *Writer) Write(notice Notice, now time.Time) (mailer.Outgoing, error) {
	p := newPage(w, notice, now)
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
		MessageID:   "m" + token.New() + "@" + domain,
		InReplyTo:   notice.Answer.InReplyTo,
		References:  []string{p.thread() + "@" + domain, notice.Token + "@" + domain},
		Answer:      notice.Answer.Direct,
		Headers:     p.headers(),
		Text:        layOut(blocks(body)),
		Attachments: p.attachments(),
	}
	if mail.InReplyTo != "" {
		mail.References = append(mail.References, mail.InReplyTo)
	}
	return mail, nil
}

// kind names the template that makes the letter.
func (p *page) kind() string {
	switch {
	case p.Digest != nil:
		return "digest"
	case p.Case == nil:
		return "league"
	case p.View.Seat == 0:
		return "host"
	}
	return "seat"
}

// topic is what the subject's tag says the letter is about.
func (p *page) topic() string {
	switch {
	case p.Digest != nil:
		return "digest"
	case p.Case == nil:
		return p.League.Name
	}
	return p.Case.ID
}

// thread is the id that all of one seat's mail in one game refers to.
func (p *page) thread() string {
	if p.Case == nil {
		return fmt.Sprintf("%s.%08x", p.kind(), crc32.ChecksumIEEE([]byte(p.topic())))
	}
	return fmt.Sprintf("case.%s.%d", p.Case.ID, p.View.Seat)
}

func (p *page) headers() []mailer.Header {
	headers := []mailer.Header{{Name: "X-Casefile-Asks", Value: p.Notice.Asks()}}
	add := func(name, value string) { headers = append(headers, mailer.Header{Name: name, Value: value}) }
	switch {
	case p.Case != nil:
		add("X-Casefile-Game", p.Case.ID)
	case p.Digest != nil && len(p.Digest.Cases) == 1 && len(p.Digest.Leagues)+len(p.Digest.Hosted) == 0:
		add("X-Casefile-Game", p.Digest.Cases[0].ID)
	case p.League != nil && p.League.Report != nil:
		add("X-Casefile-Game", p.League.Game)
	}
	if p.Audit() {
		add("X-Casefile-Audit", "yes")
	}
	if p.Digest != nil && !p.Answer.Direct {
		add("X-Casefile-Digest", "yes")
	}
	return headers
}

// attachments is a seat's briefing as a page to print (L5). The body says the
// same, so a page that cannot be made is left out.
func (p *page) attachments() []mailer.Attachment {
	if p.kind() != "seat" || !p.Briefing() || p.View.Over {
		return nil
	}
	briefing := draw.Briefing{Title: "Case " + p.Case.ID, View: p.View, Link: p.Case.Link, Date: p.now}
	if p.Case.League != "" {
		briefing.Title = p.Case.League + ", case " + p.Case.ID
	}
	for _, team := range p.Case.Teams {
		briefing.Teams = append(briefing.Teams, draw.Team(team))
	}
	pdf, err := draw.BriefingPDF(briefing)
	if err != nil {
		p.writer.log.Warn("a briefing goes without its PDF", "game", p.Case.ID, "error", err)
		return nil
	}
	return []mailer.Attachment{{Name: "briefing-" + p.Case.ID + ".pdf", MediaType: "application/pdf", Data: pdf}}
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
