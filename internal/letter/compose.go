package letter

import (
	"net/url"
	"slices"
	"strings"
)

// longestLabel is the most bytes before a colon that are still set in bold.
const longestLabel = 60

// composer turns one letter's blocks into the sections of its HTML part.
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
	lead, rest := c.sections[:1], slices.DeleteFunc(c.sections[1:], section.isEmpty)
	if c.page.Digest != nil { // a digest goes game by game
		return slices.Concat(lead, rest), nil
	}
	board := slices.IndexFunc(rest, func(s section) bool { return s.Board != nil && !s.Board.isChart })
	standingsFirst := c.page.League != nil && c.page.League.Report != nil
	var urgent, toBoard, choices, later []section
	for i, s := range rest {
		switch {
		case s.asks() && board >= 0: // one glance at the board, and the buttons are under it
			choices = append(choices, s)
		case s.leads() && (s.Style != exhibitStyle || !standingsFirst):
			urgent = append(urgent, s)
		case i <= board:
			toBoard = append(toBoard, s)
		default:
			later = append(later, s)
		}
	}
	return slices.Concat(lead, urgent, toBoard, choices, later), nil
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
	case words == nil || b.style == plainOnlyStyle:
	case b.kind == heading:
		c.sections = append(c.sections, section{Heading: plainText(words), Style: b.style})
	default:
		c.current().Lines = append(c.current().Lines, c.line(b, words))
	}
	return nil
}

func (c *composer) addFigure(s span) (err error) {
	p := c.page.part(s.args[0])
	switch {
	case p == nil:
	case s.kind == gridSpan:
		c.current().Grid, err = p.grid()
	case s.kind == chartSpan:
		var chart section
		chart.Board, err = c.chart(p)
		c.sections = append(c.sections, chart, section{})
	default:
		var board section
		board.Board, err = c.board(p)
		c.sections = append(c.sections, board, section{})
	}
	return err
}

func (c *composer) line(b block, words []span) line {
	l := line{Item: b.kind == item, Style: b.style}
	for len(words) > 0 && c.isButton(words[len(words)-1], b.style) {
		button := c.run(words[len(words)-1])
		button.Lesser = button.Lesser && b.style != exampleStyle || b.style == otherwiseStyle || c.current().Style == otherwiseStyle
		l.Buttons, words = slices.Insert(l.Buttons, 0, button), words[:len(words)-1]
	}
	for i, s := range words {
		// Cards and picks are drawn as such, and need no punctuation.
		drawn := i > 0 && (words[i-1].kind == cardsSpan || words[i-1].kind == pickSpan)
		if r := c.run(s); !drawn || r.Text != "." && r.Text != ", " {
			l.Runs = append(l.Runs, r)
		}
	}
	if (l.Item || b.style == revealStyle) && len(words) > 0 && words[0].kind == textSpan {
		label, rest, found := strings.Cut(words[0].text, ": ")
		leadsToOrder := rest == "" && (len(words) == 1 || words[1].kind != cardsSpan && words[1].kind != pickSpan)
		if found && len(label) <= longestLabel && !leadsToOrder {
			l.Label, l.Runs[0].Text = label+":", rest
		}
	}
	l.moveCue()
	return l
}

func (c *composer) isButton(s span, lineStyle style) bool {
	inText := lineStyle == quietStyle || lineStyle == exampleStyle || !c.current().hasButtons()
	return (s.kind == shortcutSpan || !inText) && s.kind != pickSpan && c.reply(s) != ""
}

func (c *composer) run(s span) run {
	switch s.kind {
	case orderSpan, draftSpan, mentionSpan:
		return run{Text: s.text, Order: true, Link: c.reply(s), Lesser: s.kind == draftSpan}
	case shortcutSpan:
		return run{Text: s.args[0], Order: true, Link: c.reply(s), Lesser: true}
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
	if !slices.Contains([]spanKind{orderSpan, draftSpan, shortcutSpan, pickSpan}, s.kind) || c.current().Style == referenceStyle {
		return ""
	}
	body := s.body()
	if body == "" {
		return ""
	}
	if d := c.page.Digest; d != nil && c.about != "" && len(d.Cases)+len(d.Leagues)+len(d.Hosted) > 1 {
		body = c.about + ": " + body
	}
	return c.replies.link(body)
}
