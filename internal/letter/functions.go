package letter

import (
	"regexp"
	"strings"
	"text/template"

	"casefile/internal/catalog"
	"casefile/internal/order"
	"casefile/internal/when"
)

// functions are what shapes may call besides a page's methods. They mark what the layouts must treat as more than words.
func (m marker) functions() template.FuncMap {
	return template.FuncMap{
		"word":    func(text string) catalog.Words { return m.mark(orderSpan, text, text) },
		"sendAll": m.sendAll,
		"form":    m.form,
		"pick":    func(text string) catalog.Words { return m.mark(pickSpan, text, text) },
		"pickAs": func(label catalog.Words, orders order.List) catalog.Words {
			return m.mark(pickSpan, string(label), shortForms(orders)...)
		},
		"accusation": func(orders order.List) catalog.Words { return m.mark(solutionSpan, orders.String(), orders.String()) },

		"link":  func(address string) catalog.Words { return m.mark(linkSpan, catalog.Plain(address)) },
		"style": func(name style) catalog.Words { return m.mark(styleSpan, "", string(name)) },
		"about": func(topic string) catalog.Words { return m.mark(aboutSpan, "", topic) },
		"board": func(c *gameCase) catalog.Words { return m.mark(boardSpan, "", c.ID) },
		"chart": func(c *gameCase) catalog.Words { return m.mark(chartSpan, "", c.ID) },
		"grid":  func(c *gameCase) catalog.Words { return m.mark(gridSpan, "", c.ID) },

		"length": when.Duration,
	}
}

func shortForms(orders order.List) []string {
	forms := make([]string, len(orders))
	for i, o := range orders {
		forms[i] = catalog.Plain(o.String())
	}
	return forms
}

// sendAll puts orders on one line. Talk takes the rest of its line, so there is room for only one piece, at the end.
func (m marker) sendAll(orders order.List) catalog.Words {
	kind := orderSpan
	if talk := orders.Only(order.Talks); talk != nil {
		orders = append(orders.Except(order.Talks), talk[0])
		kind = mentionSpan // somebody's text is never part of a link
	}
	forms := shortForms(orders)
	return m.mark(kind, strings.Join(forms, " and "), forms...)
}

var fromFirstBlank = regexp.MustCompile(` \p{Lu}{2}.*`)

// form is an order with blanks in capitals. Its button types all that comes before the first of them.
func (m marker) form(text catalog.Words) catalog.Words {
	return m.mark(draftSpan, string(text), fromFirstBlank.ReplaceAllString(string(text), ""))
}
