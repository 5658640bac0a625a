// Package scripted plays the part of people, for the demo and the tests. Its
// players know nothing but the mail that they get.
package scripted

import (
	"bytes"
	"fmt"
	"mime/quotedprintable"
	"net/mail"
	"strings"

	"casefile/internal/letter/proof"
	"casefile/internal/token"
	"casefile/mailer"
)

// Letter is a mail from casefile, as a mail client shows it.
type Letter struct {
	Header  mail.Header
	To      string
	Subject string
	Text    string
	HTML    string
	Raw     []byte
}

// Open reads a letter.
func Open(raw []byte) (Letter, error) {
	message, err := mail.ReadMessage(bytes.NewReader(raw))
	if err != nil {
		return Letter{}, err
	}
	to, err := mail.ParseAddress(message.Header.Get("To"))
	if err != nil {
		return Letter{}, err
	}
	read, err := mailer.Read(raw)
	return Letter{Header: message.Header, To: to.Address, Subject: read.Subject, Text: read.Plain, HTML: read.HTML, Raw: raw}, err
}

// Asks is what the letter says is awaited from its reader.
func (l Letter) Asks() string { return l.Header.Get("X-Casefile-Asks") }

// Game is the id of the game that the letter is about.
func (l Letter) Game() string { return l.Header.Get("X-Casefile-Game") }

// Closes reports whether the letter gives a game's result.
func (l Letter) Closes() bool { return proof.LanguageOf(l.Text) != "" }

// Reply is a mail being written. Its fields may be changed before it is sent.
type Reply struct {
	From, To, Subject                string
	MessageID, InReplyTo, References string
	Extra                            string // more header lines, each ending in CRLF
	Body                             string
}

// Reply hits Reply, and types words above the quoted letter.
func (l Letter) Reply(words string) Reply {
	r := Reply{From: l.To, Subject: "Re: " + l.Subject, MessageID: "<r" + token.New() + "@example.org>",
		InReplyTo: l.Header.Get("Message-ID")}
	r.References = l.Header.Get("References") + " " + r.InReplyTo
	if to, err := mail.ParseAddress(l.Header.Get("Reply-To")); err == nil {
		r.To = to.Address
	}
	r.Body = fmt.Sprintf("%s\n\nOn %s, %s wrote:\n> %s\n", words, l.Header.Get("Date"), l.Header.Get("From"),
		strings.ReplaceAll(strings.TrimSpace(l.Text), "\n", "\n> "))
	return r
}

// Bytes is the reply as it goes over the wire.
func (r Reply) Bytes() []byte {
	var raw bytes.Buffer
	for _, field := range [][2]string{{"From", r.From}, {"To", r.To}, {"Subject", r.Subject},
		{"Message-ID", r.MessageID}, {"In-Reply-To", r.InReplyTo}, {"References", r.References}} {
		if field[1] != "" {
			fmt.Fprintf(&raw, "%s: %s\r\n", field[0], field[1])
		}
	}
	raw.WriteString(r.Extra + "MIME-Version: 1.0\r\nContent-Type: text/plain; charset=utf-8\r\n" +
		"Content-Transfer-Encoding: quoted-printable\r\n\r\n")
	body := quotedprintable.NewWriter(&raw)
	_, _ = body.Write([]byte(r.Body)) // a buffer cannot fail
	_ = body.Close()
	return raw.Bytes()
}
