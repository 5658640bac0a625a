package letter_test

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// shown is an HTML part as a mail client presents it.
type shown struct {
	text   string // as it is copied, with the pictures' alt text
	links  []link
	images []string // their sources
	tags   []string
}

type link struct{ label, href string }

func show(markup string) shown {
	var s shown
	var text strings.Builder
	hidden, linked := false, false
	for tokens := html.NewTokenizer(strings.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		opens := token.Type == html.StartTagToken
		if opens && token.Data != "b" { // whether a label is bold depends on its length
			s.tags = append(s.tags, token.Data)
		}
		switch {
		case token.Type == html.DoctypeToken:
		case token.Type == html.TextToken && !hidden:
			text.WriteString(strings.ReplaceAll(token.Data, "\n", " "))
			if linked && !strings.EqualFold(token.Data, "send:") {
				s.links[len(s.links)-1].label += strings.TrimSpace(token.Data)
			}
		case token.Data == "style":
			hidden = opens
		case token.Data == "a":
			if linked = opens; opens {
				s.links = append(s.links, link{href: attribute(token, "href")})
			}
		case token.Data == "img":
			s.images = append(s.images, attribute(token, "src"))
			text.WriteString(attribute(token, "alt"))
		case token.Data == "td", token.Data == "th":
			text.WriteString(" ")
		case slices.Contains([]string{"p", "div", "br", "tr", "h1", "h2"}, token.Data):
			text.WriteString("\n")
		}
	}
	for line := range strings.Lines(text.String()) {
		if words := strings.Fields(line); len(words) > 0 {
			s.text += strings.Join(words, " ") + "\n"
		}
	}
	return s
}

func attribute(token html.Token, name string) string {
	for _, a := range token.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// button is the reply that a mailto link opens.
type button struct {
	link
	to, subject, body string
}

func buttons(markup string) (all []button) {
	for _, l := range show(markup).links {
		if rest, ok := strings.CutPrefix(l.href, "mailto:"); ok {
			to, query, _ := strings.Cut(rest, "?")
			fields := must(url.ParseQuery(query))
			all = append(all, button{l, to, fields.Get("subject"), strings.ReplaceAll(fields.Get("body"), "\r\n", "\n")})
		}
	}
	return all
}

func bodies(markup string) (all []string) {
	for _, b := range buttons(markup) {
		all = append(all, b.body)
	}
	return all
}
