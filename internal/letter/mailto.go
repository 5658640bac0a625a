package letter

import (
	"net/url"
	"strings"

	"casefile/internal/order"
)

// maxLink is well short of where some clients start to cut a mailto link.
const maxLink = 1000

// orderSeparator keeps a button's text to one line, since phones mangle a line break in a link.
const orderSeparator = "; "

// replies makes the links that open an answer to one letter.
type replies struct {
	start       string // a link, up to its body
	unsubscribe string // a whole link
}

// UnsubscribeSubject is that of the mail which a letter's Unsubscribe button sends.
func UnsubscribeSubject(token string) string { return "Unsubscribe [" + token + "]" }

// repliesTo gives buttons a subject with nobody's text in it. Roundcube decodes a link twice, so an "&" in a name would cut the token off.
func repliesTo(address, tag, token string) replies {
	// Every client reads a bare plus in an address, and not all an escaped one.
	address = strings.NewReplacer("%40", "@", "%2B", "+").Replace(escape(address))
	start := func(subject string) string { return "mailto:" + address + "?subject=" + escape(subject) + "&body=" }
	return replies{start: start("Re: [casefile " + tag + "] [" + token + "]"), unsubscribe: start(UnsubscribeSubject(token)) + string(order.Stop)}
}

// link opens a reply that holds body, or is "" if no link can.
func (r replies) link(body string) string {
	// The reader takes a full-width ampersand for an ordinary one, and Roundcube does not.
	if link := r.start + escape(strings.ReplaceAll(body, "&", "＆")); len(link) < maxLink {
		return link
	}
	return ""
}

// escape follows RFC 6068, where a plus is not a space.
func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

// body is the mail that a span's button writes, or "" if it must have no button.
func (s span) body() string {
	body := strings.Join(s.args, orderSeparator)
	switch s.kind {
	case orderSpan, pickSpan:
		return body
	case draftSpan:
		return body + " "
	}
	return ""
}
