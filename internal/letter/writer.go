// Package letter turns a notice into a finished mail. It is given the reader's
// own view, never a game, so it has no secret to let slip.
package letter

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"casefile/game"
	"casefile/internal/letter/draw"
	"casefile/internal/notice"
	"casefile/internal/question"
	"casefile/internal/token"
	"casefile/mailer"
)

// Settings are a host's choices about their letters.
type Settings struct {
	From mailer.Address
	// NoPlus keeps tokens out of addresses, for a provider that does not deliver address+tag.
	NoPlus bool
	// Templates is a folder whose files replace the embedded ones, or "".
	Templates string
	// Board stands in for the painter, unless it is nil.
	Board func(*game.View) (draw.Picture, error)
}

// Writer makes letters. It is safe for concurrent use.
type Writer struct {
	settings Settings
	custom   *wording // nil unless the host has their own
	embedded func() *wording
	painter  *draw.Painter
	boards   boardCache
	charts   chartCache
	log      *slog.Logger
}

// NewWriter checks the host's templates, if there are any. The embedded ones
// are read on first use.
func NewWriter(settings Settings, log *slog.Logger) (*Writer, error) {
	painter := draw.NewPainter()
	w := &Writer{settings: settings, embedded: sync.OnceValue(embeddedWording), boards: boardCache{draw: painter.Board},
		charts: chartCache{painter: painter}, painter: painter, log: log}
	if settings.Board != nil {
		w.boards.draw = func(v *game.View, _ []draw.Team, _ draw.Words) (draw.Picture, error) { return settings.Board(v) }
	}
	if settings.Templates == "" {
		return w, nil
	}
	var err error
	if w.custom, err = customWording(settings.Templates, w.embedded()); err != nil {
		return nil, fmt.Errorf("the templates in %s: %w", settings.Templates, err)
	}
	return w, nil
}

// Settings returns those that the writer was made with.
func (w *Writer) Settings() Settings { return w.settings }

// inWords does work in the host's wording or, should that fail, in the embedded one.
func inWords[T any](w *Writer, work func(*wording) (T, error)) (result T, err error) {
	if w.custom != nil {
		if result, err = work(w.custom); err == nil {
			return result, nil
		}
		w.log.Error("a template failed, so the built-in wording is used", "folder", w.settings.Templates, "error", err)
	}
	return work(w.embedded())
}

// Write makes the mail for a notice. Its times are in now's zone.
func (w *Writer) Write(n notice.Notice, token string, now time.Time) (mailer.Outgoing, error) {
	return inWords(w, func(words *wording) (mailer.Outgoing, error) {
		c, err := words.contentsOf(n, token)
		if err != nil {
			return mailer.Outgoing{}, err
		}
		return w.write(newPage(words, c, now))
	})
}

func (w *Writer) write(p *page) (mailer.Outgoing, error) {
	title, body, err := p.render()
	if err != nil {
		return mailer.Outgoing{}, err
	}
	blocks, err := p.withRecord(p.wording.marker.blocks(body))
	if err != nil {
		return mailer.Outgoing{}, err
	}
	mail := w.envelope(p, title)
	replies := repliesTo(mail, p.Token)
	mail.Headers, mail.Text = p.headers(replies), layOut(blocks)
	if mail.Text == "" {
		return mailer.Outgoing{}, fmt.Errorf("the template %q wrote nothing", p.kind())
	}
	c := composer{writer: w, page: p, replies: replies, messageID: mail.MessageID}
	if mail.HTML, mail.Pictures, err = c.html(title, blocks); errors.Is(err, errLessNews) {
		return w.write(p)
	} else if err != nil {
		return mailer.Outgoing{}, err
	}
	briefing, briefingErr := w.briefingPDF(p)
	events, err := w.calendar(p)
	mail.Attachments = slices.Concat(briefing, events, p.room.files())
	return mail, errors.Join(briefingErr, err)
}

// render words a letter: what leads it, its question, and then the rest.
func (p *page) render() (title, body string, err error) {
	kind := p.kind()
	if p.Answer.IsBrief() && p.Case != nil {
		kind = "about"
	}
	names := []string{kind}
	switch q := p.Question; {
	case q != nil && q.Kind != question.Offer && q.Kind != question.Draft:
		if names = []string{p.asking(), kind}; q.Alone || p.Personal != nil {
			names = names[:1]
		}
	case p.isAfterwards():
		names = []string{"afterwards"}
	case p.Answer.Relayed != nil:
		names = []string{"relayed"}
	}
	if p.League != nil && p.Case != nil && !p.View.Over { // only a finished game's letter has the league's part
		names = append(names, "league/aside")
	}
	for _, name := range append([]string{"note"}, names...) {
		text, err := p.wording.render(name, p)
		if err != nil {
			return "", "", err
		}
		body += text + "\n"
	}
	title, err = p.wording.phrase(names[0]+"/subject", p)
	if err == nil && names[0] != p.asking() && p.Invitation == nil {
		title, err = p.wording.phrase("subject/mark", titledPage{p, title})
	}
	if err == nil {
		title, err = p.wording.phrase("subject/whole", titledPage{p, title})
	}
	return title, body, err
}

// asking names the template of the letter's question.
func (p *page) asking() string {
	if p.Proposes() {
		return "proposal"
	}
	return "asking"
}

// Proposes reports whether the letter asks about orders that the reader's seat or role may have meant.
func (p *page) Proposes() bool {
	return p.Question != nil && (p.Question.Kind == question.Proposal || p.Question.Kind == question.Accusation)
}

type titledPage struct {
	*page
	Title string
}

func (w *Writer) envelope(p *page, title string) mailer.Outgoing {
	from := w.settings.From
	mailbox, domain, _ := strings.Cut(from.Email, "@")
	mail := mailer.Outgoing{
		From:    from,
		To:      p.To,
		ReplyTo: from,
		Subject: fmt.Sprintf("%s [casefile %s] [%s]", title, p.topic(), p.Token),
		Date:    p.now,
		// The prefix keeps the id from having a token's shape.
		MessageID:  "m" + token.New() + "@" + domain,
		InReplyTo:  p.Answer.InReplyTo,
		References: []string{p.thread() + "@" + domain, p.Token + "@" + domain},
		Answer:     p.Answer.Direct,
	}
	if !w.settings.NoPlus {
		mail.ReplyTo.Email = mailbox + "+" + p.Token + "@" + domain
	}
	if mail.InReplyTo != "" {
		mail.References = append(mail.References, mail.InReplyTo)
	}
	return mail
}
