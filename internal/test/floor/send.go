package main

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"fmt"
	"net"
	"net/smtp"
	"net/textproto"
	"strings"
	"time"
)

// letter is all that differs from one outgoing mail to the next.
type letter struct{ to, inReplyTo string }

// send delivers letters over one connection. It gives each envelope's three
// commands at once (RFC 2920), so a letter costs two round trips.
func send(ctx context.Context, o options, trust *tls.Config, letters <-chan letter) error {
	conn, err := login(ctx, o, trust)
	if err != nil {
		return err
	}
	body := []byte(filler(o.size)) // as a string it would be written in many small pieces
	for l := range letters {
		fmt.Fprintf(conn.W, "MAIL FROM:<%s>\r\nRCPT TO:<%s>\r\nDATA\r\n", o.user, l.to)
		if err := expect(conn, 250, 250, 354); err != nil {
			return err
		}
		fmt.Fprint(conn.W, l.header(o.user), "\r\n")
		_, _ = conn.W.Write(body) // expect reports a failed write
		if err := expect(conn, 250); err != nil {
			return err
		}
	}
	return nil
}

func login(ctx context.Context, o options, trust *tls.Config) (*textproto.Conn, error) {
	host, _, err := net.SplitHostPort(o.smtp)
	if err != nil {
		return nil, err
	}
	conn, err := (&tls.Dialer{Config: trust}).DialContext(ctx, "tcp", o.smtp)
	if err != nil {
		return nil, err
	}
	client, err := smtp.NewClient(conn, host)
	if err != nil {
		return nil, err
	}
	return client.Text, client.Auth(smtp.PlainAuth("", o.user, o.password, host))
}

// expect sends what has been written, and reads a reply with each code.
func expect(conn *textproto.Conn, codes ...int) error {
	if err := conn.W.Flush(); err != nil {
		return err
	}
	for _, code := range codes {
		if _, _, err := conn.ReadResponse(code); err != nil {
			return err
		}
	}
	return nil
}

func (l letter) header(from string) string {
	header := fmt.Sprintf("Date: %s\r\nFrom: %s\r\nTo: %s\r\nMessage-ID: <%s@floor>\r\nSubject: Played\r\n",
		time.Now().Format(time.RFC1123Z), from, l.to, rand.Text())
	if l.inReplyTo != "" {
		header += "In-Reply-To: " + l.inReplyTo + "\r\n"
	}
	return header
}

// filler is a body of a size, in lines as long as base64's, with the dot that ends a mail.
func filler(size int) string {
	const width = 76
	line := strings.Repeat("x", width) + "\r\n"
	return strings.Repeat(line, size/len(line)) + line[:min(size%len(line), width)] + "\r\n.\r\n"
}
