package letter

import (
	"net/url"
	"slices"
	"strings"
)

// longestLabel is the most bytes before a colon that are still set in bold.
const longestLabel = 60

// composer turns one letter's blocks into the sections of its HTML part, in the same order.
type composer struct {
	writer    *Writer
	page      *page
	replies   replies
	messageID string

	sections []section
	about    string // the game or league that buttons must name
	boards   int
}

func (c *composer) compose(blocks []block) ([]section, error) {
	c.sections = []section{{}}
	for _, b := range blocks {
		if err := c.add(b); err != nil {
			return nil, err
		}
	}
	return append(c.sections[:1], slices.DeleteFunc(c.sections[1:], section.isEmpty)...), nil
}

func (c *composer) current() *section { return &c.sections[len(c.sections)-1] }

func (c *composer) add(b block) error {
	var words []span
	for _, s := range b.spans {
		switch s.kind {
		case aboutSpan:
			c.about = s.args[0]
		case boardSpan, chartSpan, gridSpan:
			if err := c.addFigure(s); err != nil {
				return err
			}
		default:
			words = append(words, s)
		}
	}
	switch {
	case words == nil:
	case b.kind == heading:
		c.sections = append(c.sections, section{Heading: plainText(words), Style: b.style})
	default:
		c.current().Lines = append(c.current().Lines, c.line(b, words))
	}
	return nil
}

func (c *composer) addFigure(s span) (err error) {
	p, picture := c.page.part(s.args[0]), section{}
	switch s.kind {
	case gridSpan:
		c.current().Grid = p.grid()
		return nil
	case chartSpan:
		picture.Board, err = c.chart(p)
	default:
		picture.Board, err = c.board(p)
	}
	c.sections = append(c.sections, picture, section{})
	return err
}

// line makes a button of the order that ends it. Any other order in it is only mentioned: a link in a sentence is too small for a thumb.
func (c *composer) line(b block, words []span) line {
	l := line{Item: b.kind == item, Style: b.style}
	if last := words[len(words)-1]; last.kind != pickSpan && c.reply(last) != "" {
		l.Buttons = []run{{Text: last.text, Order: true, Link: c.reply(last), Lesser: last.kind == draftSpan || b.style == otherwiseStyle}}
		words = words[:len(words)-1]
	}
	for i, s := range words {
		if afterPick := i > 0 && words[i-1].kind == pickSpan; !afterPick || s.text != ", " {
			l.Runs = append(l.Runs, c.run(s))
		}
	}
	if l.Item && len(words) > 0 && words[0].kind == textSpan {
		label, rest, found := strings.Cut(words[0].text, ": ")
		leadsToOrder := rest == "" && (len(words) == 1 || words[1].kind != cardsSpan && words[1].kind != pickSpan)
		if found && len(label) <= longestLabel && !leadsToOrder {
			l.Label, l.Runs[0].Text = label+":", rest
		}
	}
	l.moveCue()
	return l
}

func (c *composer) run(s span) run {
	switch s.kind {
	case orderSpan, draftSpan, mentionSpan:
		return run{Text: s.text, Order: true}
	case pickSpan:
		return run{Text: s.text, Order: true, Link: c.reply(s), Pick: true}
	case cardsSpan:
		return run{Cards: s.args}
	case linkSpan:
		if u, err := url.Parse(s.text); err == nil && (u.Scheme == "https" || u.Scheme == "http") {
			return run{Text: s.text, Link: s.text}
		}
	}
	return run{Text: s.text}
}

// reply is the link for an order, or "".
func (c *composer) reply(s span) string {
	body := s.body()
	if body == "" {
		return ""
	} else if c.about != "" && c.page.IsAboutSeveral() {
		body = c.about + ": " + body
	}
	return c.replies.link(body)
}
