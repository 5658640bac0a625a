package letter

import (
	"regexp"
	"text/template"

	"casefile/internal/catalog"
	"casefile/internal/order"
	"casefile/internal/when"
)

// functions are what shapes may call besides a page's methods. They mark what the layouts must treat as more than words.
func (m marker) functions() template.FuncMap {
	return template.FuncMap{
		"form":  m.form,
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

var fromFirstBlank = regexp.MustCompile(` \p{Lu}{2}.*`)

// form is an order with blanks in capitals. Its button types all that comes before the first of them.
func (m marker) form(text catalog.Words) catalog.Words {
	return m.mark(draftSpan, string(text), fromFirstBlank.ReplaceAllString(string(text), ""))
}
