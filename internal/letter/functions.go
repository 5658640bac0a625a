package letter

import (
	"fmt"
	"slices"
	"strings"
	"text/template"
	"unicode"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/token"
	"casefile/internal/when"
)

// functions are what templates may call besides a page's methods.
func (w *wording) functions() template.FuncMap {
	m := w.marker
	return template.FuncMap{
		"count": count,
		"span":  when.Span,
		"names": w.names,
		"plain": func(text string) string { return plain(m.strip(text)) },
		"quote": func(text string) string { return quote(m.strip(text)) },

		"lower":  strings.ToLower,
		"starts": starts,

		"word":     m.word,
		"send":     func(play game.Order) string { return m.sendAll(order.FromPlay(play)) },
		"sendAll":  m.sendAll,
		"form":     m.form,
		"pattern":  m.pattern,
		"pick":     func(label game.Card, order game.Order) string { return m.mark(pickSpan, string(label), order.String()) },
		"shortcut": m.shortcut,
		"mention":  func(order string) string { return m.mark(mentionSpan, order) },

		"link":  func(address string) string { return m.mark(linkSpan, plain(address)) },
		"cards": m.cards,
		"style": m.style,
		"about": func(topic string) string { return m.mark(aboutSpan, "", topic) },
		"board": func(c *gameCase) string { return m.mark(boardSpan, "", c.ID) },
		"chart": func(c *gameCase) string { return m.mark(chartSpan, "", c.ID) },
		"grid":  func(c *gameCase) string { return m.mark(gridSpan, "", c.ID) },
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func starts(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// plain makes somebody else's text safe to print: it cannot start a line of its
// own, reorder the words round it, or pass a token on.
func plain(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)
	return token.Scrub(strings.Join(strings.Fields(text), " "))
}

// quote puts talk in quotation marks that it cannot close, so that what follows
// cannot pose as our words.
func quote(text string) string {
	return `"` + strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"“”„‟＂″ʺ˝〃〝〞❝❞", r) {
			return '\''
		}
		return r
	}, plain(text)) + `"`
}

// word is an order that can be sent as it stands, or the start of some talk.
func (m marker) word(text string) string {
	if order.RowOf(order.Verb(text)).Is(order.Talks) {
		return m.mark(draftSpan, text, text)
	}
	return m.mark(orderSpan, text, text)
}

func shortForms(orders order.List) []string {
	forms := make([]string, len(orders))
	for i, o := range orders {
		forms[i] = plain(o.String())
	}
	return forms
}

// sendAll puts orders on one line. Talk takes the rest of its line, so there is room for only one piece, at the end.
func (m marker) sendAll(orders order.List) string {
	kind := orderSpan
	if talk := orders.Only(order.Talks); talk != nil {
		orders = append(orders.Except(order.Talks), talk[0])
		kind = mentionSpan // somebody's text is never part of a link
	}
	forms := shortForms(orders)
	return m.mark(kind, strings.Join(forms, " and "), forms...)
}

// pattern is form with no button, since sent unfinished it would be refused (R7).
func (m marker) pattern(pattern string, blanks ...any) string {
	return m.mark(mentionSpan, m.form(pattern, blanks...))
}

// form fills in a pattern, with nouns in capitals to show that they are blanks.
// Its button types all that comes before the first of them.
func (m marker) form(pattern string, blanks ...any) string {
	for i, blank := range blanks {
		if noun, ok := blank.(string); ok {
			blanks[i] = strings.ToUpper(noun)
		}
	}
	text := fmt.Sprintf(pattern, blanks...)
	if blank := strings.IndexFunc(text, unicode.IsUpper); blank >= 0 {
		return m.mark(draftSpan, text, strings.TrimSpace(text[:blank]))
	}
	return m.word(text)
}

// shortcut is a button that types any orders, and then starts a suggestion.
func (m marker) shortcut(label string, first ...game.Order) string {
	args := []string{label}
	for _, order := range first {
		args = append(args, order.String())
	}
	return m.mark(shortcutSpan, "", append(args, string(game.Suggest))...)
}

func (m marker) cards(cards []game.Card) string {
	names := cardNames(cards)
	return m.mark(cardsSpan, strings.Join(names, ", "), names...)
}

func (m marker) style(name style) (string, error) {
	return m.mark(styleSpan, "", string(name)), name.check()
}
