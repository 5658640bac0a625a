package letter

import (
	"net/url"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/mailer"
)

// maxLink is well short of where some clients start to cut a mailto link.
const maxLink = 1000

// orderSeparator keeps a button's text to one line, since phones mangle a line break in a link.
const orderSeparator = "; "

// replies makes the links that open an answer to one letter.
type replies struct {
	start       string // a link, up to its body
	shortStart  string // for a link that would otherwise be too long
	unsubscribe string // a whole link
}

// UnsubscribeSubject is that of the mail which a letter's Unsubscribe button sends.
func UnsubscribeSubject(token string) string { return "Unsubscribe [" + token + "]" }

// ShortSubject is that of a button's mail, if the link has no room for the letter's own.
func ShortSubject(token string) string { return "Re: [casefile] [" + token + "]" }

func repliesTo(mail mailer.Outgoing, token string) replies {
	// Every client reads a bare plus in an address, and not all an escaped one.
	address := strings.ReplaceAll(strings.ReplaceAll(escape(mail.ReplyTo.Email), "%40", "@"), "%2B", "+")
	start := func(subject string) string { return "mailto:" + address + "?subject=" + escape(subject) + "&body=" }
	return replies{start: start("Re: " + mail.Subject), shortStart: start(ShortSubject(token)),
		unsubscribe: start(UnsubscribeSubject(token)) + string(order.Stop)}
}

// link opens a reply that holds body, or is "" if no link can.
func (r replies) link(body string) string {
	for _, start := range []string{r.start, r.shortStart} {
		if link := start + escape(body); len(link) < maxLink {
			return link
		}
	}
	return ""
}

// escape follows RFC 6068, where a plus is not a space.
func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

// isGrave reports whether an order is one that a slip of the thumb must never send.
func isGrave(text string) bool {
	words := strings.Fields(text)
	if len(words) > 0 {
		words[0] = strings.ToLower(words[0]) // a later capital starts a name, as in "Bus Stop"
	}
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]game.Verb{game.Accuse, order.Resign, order.Stop, order.Abort}, game.Verb(word))
	})
}

// body is the mail that a span's button writes, or "" if it must have no button.
func (s span) body() string {
	lines := s.args
	if s.kind == shortcutSpan {
		lines = lines[1:]
	}
	body := strings.Join(lines, orderSeparator)
	switch {
	case s.kind == draftSpan && body == string(game.Accuse):
	case body == "" || slices.ContainsFunc(lines, isGrave):
		return ""
	case s.kind == orderSpan, s.kind == pickSpan:
		return body
	}
	return body + " "
}
