// Package letter turns a notice into a finished mail. It is given the reader's
// own view, never a game, so it has no secret to let slip.
package letter

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/letter/draw"
	"casefile/internal/notice"
	"casefile/internal/token"
	"casefile/mailer"
)

// Settings are a host's choices about their letters.
type Settings struct {
	From mailer.Address
	// NoPlus keeps tokens out of addresses, for a provider that does not deliver address+tag.
	NoPlus bool
	// Templates is a folder with the host's own wording, or "".
	Templates string
	// Language is the code of the one for readers who have no other. With "" it is the default.
	Language string
	// Web is where readers reach the games' pages, with no slash at its end. With "" letters do not link to them.
	Web string
	// Board stands in for the painter, unless it is nil.
	Board func(*game.View) (draw.Picture, error)
}

// Writer makes letters. It is safe for concurrent use.
type Writer struct {
	settings Settings
	// wordings has one for each language, which is read when it is first needed.
	wordings map[string]func() (*wording, error)
	painter  *draw.Painter
	boards   boardCache
	charts   chartCache
	log      *slog.Logger
}

// NewWriter reads the wording, and reports any fault in the host's own.
func NewWriter(settings Settings, log *slog.Logger) (w *Writer, err error) {
	painter := draw.NewPainter()
	w = &Writer{settings: settings, boards: boardCache{draw: painter.Board}, charts: chartCache{painter: painter}, painter: painter, log: log}
	if settings.Board != nil {
		w.boards.draw = func(v *game.View, _ []draw.Team, _ draw.Words) (draw.Picture, error) { return settings.Board(v) }
	}
	w.wordings = map[string]func() (*wording, error){}
	for _, code := range catalog.Languages() {
		w.wordings[code] = sync.OnceValues(func() (*wording, error) { return newWording(code, settings.Templates) })
		if settings.Templates != "" && err == nil && (code == catalog.Default || catalog.Files(os.DirFS(settings.Templates), code) != nil) {
			_, err = w.wordings[code]()
		}
	}
	return w, err
}

// wordingIn is that of the first language that is given, or else of the host's.
func (w *Writer) wordingIn(codes ...string) (*wording, error) {
	for _, code := range append(codes, w.settings.Language) {
		if load := w.wordings[code]; load != nil {
			return load()
		}
	}
	return w.wordings[catalog.Default]()
}

// Settings returns those that the writer was made with.
func (w *Writer) Settings() Settings { return w.settings }

// Write makes the mail for a notice. Its times are in now's zone.
func (w *Writer) Write(n notice.Notice, token string, now time.Time) (mailer.Outgoing, error) {
	c, err := contentsOf(n, token)
	if err != nil {
		return mailer.Outgoing{}, err
	}
	return w.writeContents(c, now)
}

func (w *Writer) writeContents(c contents, now time.Time) (mailer.Outgoing, error) {
	words, err := w.wordingIn(c.languages()...)
	if err != nil {
		return mailer.Outgoing{}, err
	}
	c.web = w.settings.Web
	return w.write(newPage(words, c, now))
}

func (w *Writer) write(p *page) (mailer.Outgoing, error) {
	title, blocks, err := p.render()
	if err != nil {
		return mailer.Outgoing{}, err
	}
	mail := w.envelope(p, title)
	replies := repliesTo(mail.ReplyTo.Email, p.tag(), p.Token)
	mail.Headers, mail.Text = p.headers(replies), layOut(blocks, p.wording.catalog)
	if mail.Text == "" {
		return mailer.Outgoing{}, fmt.Errorf("the shape %q wrote nothing", p.kind())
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

// shapes lists those of the letter's question and of the rest of it. The first gives the subject.
func (p *page) shapes() (names []string) {
	switch {
	case p.Proposes():
		names = append(names, "proposal")
	case p.IsQuestion():
		names = append(names, "asking")
	}
	switch {
	case p.IsQuestion() && (p.Question.Alone || p.Personal != nil):
	case !p.IsQuestion() && p.isAfterwards():
		names = append(names, "afterwards")
	case !p.IsQuestion() && p.Answer.Relayed != nil:
		names = append(names, "relayed")
	case p.Answer.Brief && p.Case != nil:
		names = append(names, "brief")
	default:
		names = append(names, p.kind())
	}
	if p.League != nil && p.Case != nil && !p.View.Over { // only a finished game's letter has the league's part
		names = append(names, "league/aside")
	}
	return names
}

// render words a letter. A record that was asked for follows the lead of any kind of letter.
func (p *page) render() (title string, blocks []block, err error) {
	names := p.shapes()
	var body catalog.Words
	for _, name := range slices.Concat([]string{"note"}, names, []string{"web/link", "languages"}) {
		text, shapeErr := p.wording.render(name, p)
		body, err = body+text+"\n", errors.Join(err, shapeErr)
	}
	if blocks = p.wording.marker.blocks(body); p.Record != nil {
		record, recordErr := p.wording.render("record", p)
		blocks, err = afterLead(blocks, p.wording.marker.blocks(record)), errors.Join(err, recordErr)
	}
	own, ownErr := p.wording.sentence(names[0]+"/subject", p)
	title, titleErr := p.wording.phrase("subject", titledPage{p, own})
	return title, blocks, errors.Join(err, ownErr, titleErr)
}

type titledPage struct {
	*page
	Title catalog.Words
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
