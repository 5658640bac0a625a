package webmail

import (
	"encoding/base64"
	"net/url"
	"strings"

	"golang.org/x/net/html"
)

// Document is the HTML part as a page that needs nothing else: its pictures are
// inside it, and each mailto link leads to where draft says its words can be
// sent. Other links and sources are dropped.
func (m *Mail) Document(draft func(words string) string) (string, error) {
	root, err := html.Parse(strings.NewReader(m.HTML))
	if err != nil {
		return "", err
	}
	for node := range root.Descendants() {
		var kept []html.Attribute
		for _, attribute := range node.Attr {
			kept = append(kept, m.localize(attribute, draft)...)
		}
		node.Attr = kept
	}
	var document strings.Builder
	err = html.Render(&document, root)
	return document.String(), err
}

// Buttons lists the words that each mailto link would send.
func (m *Mail) Buttons() (buttons []string) {
	_, _ = m.Document(func(words string) string { // HTML that cannot be read has no buttons
		buttons = append(buttons, words)
		return ""
	})
	return buttons
}

func (m *Mail) localize(attribute html.Attribute, draft func(words string) string) []html.Attribute {
	switch attribute.Key {
	case "href":
		if link, err := url.Parse(attribute.Val); err == nil && link.Scheme == "mailto" {
			return []html.Attribute{{Key: "href", Val: draft(link.Query().Get("body"))}, {Key: "target", Val: "_top"}}
		}
	case "src":
		if png, ok := m.pictures[strings.TrimPrefix(attribute.Val, "cid:")]; ok {
			return []html.Attribute{{Key: "src", Val: "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)}}
		}
	default:
		return []html.Attribute{attribute}
	}
	return nil
}
