package scripted

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Answer is what a sensible newcomer would send in reply to a letter, or "" if it
// asks nothing. They only press buttons, so they need no memory and no language.
func Answer(l Letter) string {
	switch l.Asks() {
	case "confirm":
		return "yes"
	case "refute", "turn", "plan":
	default:
		return ""
	}
	buttons, open := l.Buttons(), l.openCards()
	leadsToClue := func(b Button) bool {
		return slices.ContainsFunc(open[len(open)-1], func(room string) bool { return strings.Contains(b.About, room) })
	}
	return buttons[max(slices.IndexFunc(buttons, leadsToClue), 0)].Sends
}

// Button is a link that opens a reply.
type Button struct {
	// About is the words between it and the button or heading before it.
	About string
	Sends string
}

// Buttons lists a letter's, from the top.
func (l Letter) Buttons() (all []Button) {
	var about string
	for node := range l.document().Descendants() {
		link, _ := url.Parse(attribute(node, "href")) // a faulty one is no button
		switch {
		case node.Type == html.TextNode && node.Parent.Data != "a":
			about += node.Data
		case node.Data == "h2":
			about = ""
		case link != nil && link.Scheme == "mailto":
			all, about = append(all, Button{about, link.Query().Get("body")}), ""
		}
	}
	return all
}

// openCards reads, kind by kind, the cards that the notebook's grid has not crossed off. The rooms are last.
func (l Letter) openCards() [][]string {
	kinds := [][]string{nil}
	for node := range l.document().Descendants() {
		if node.Data == "tr" && attribute(node, "class") == "slip" {
			kinds = append(kinds, nil)
		} else if attribute(node, "scope") == "row" {
			kinds[len(kinds)-1] = append(kinds[len(kinds)-1], node.FirstChild.Data)
		}
	}
	return kinds
}

func (l Letter) document() *html.Node {
	root, _ := html.Parse(strings.NewReader(l.HTML)) // only reading can fail
	return root
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
