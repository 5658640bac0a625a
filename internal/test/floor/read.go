package main

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"math"
	"net/mail"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// batchSize is the most mails in one commit.
const batchSize = 100

type incoming struct {
	uid imap.UID
	raw []byte
}

// reader follows an inbox from its first mail.
type reader struct {
	client    *imapclient.Client
	announced chan struct{} // holds a value once the server has told of new mail
	validity  uint32
	last      imap.UID // the newest mail that has been committed
	archive   archive
	rival     string
	letters   chan<- letter
}

// read queues the letters for each mail that the inbox has or gets.
func read(ctx context.Context, o options, trust *tls.Config, db archive, letters chan<- letter) (err error) {
	r := reader{announced: make(chan struct{}, 1), archive: db, rival: o.rival, letters: letters}
	r.client, err = imapclient.DialTLS(o.imap, &imapclient.Options{TLSConfig: trust,
		UnilateralDataHandler: &imapclient.UnilateralDataHandler{Mailbox: r.announce}})
	if err != nil {
		return err
	}
	if err := r.client.Login(o.user, o.password).Wait(); err != nil {
		return err
	}
	inbox, err := r.client.Select("INBOX", nil).Wait()
	if err != nil {
		return err
	}
	for r.validity = inbox.UIDValidity; ; {
		if err := r.catchUp(ctx); err != nil {
			return err
		}
		if err := r.idle(); err != nil {
			return err
		}
	}
}

// announce must not block, since the client reads nothing more until it returns.
func (r *reader) announce(*imapclient.UnilateralDataMailbox) {
	select {
	case r.announced <- struct{}{}:
	default:
	}
}

// catchUp asks for all new mail in one command, and handles it in batches as it streams in.
func (r *reader) catchUp(ctx context.Context) error {
	// A range that ended in "*" would always include the newest mail, even if that is old.
	unread := imap.UIDSet{{Start: r.last + 1, Stop: math.MaxUint32 - 1}}
	whole := &imap.FetchItemBodySection{Peek: true}
	fetch := r.client.Fetch(unread, &imap.FetchOptions{UID: true, BodySection: []*imap.FetchItemBodySection{whole}})
	var batch []incoming
	for message := fetch.Next(); message != nil; message = fetch.Next() {
		fetched, err := message.Collect()
		if err != nil {
			return err
		}
		if raw := fetched.FindBodySection(whole); raw != nil { // a change of flags comes with no body
			batch = append(batch, incoming{fetched.UID, raw})
		}
		if len(batch) == batchSize {
			if err := r.handle(ctx, batch); err != nil {
				return err
			}
			batch = nil
		}
	}
	if err := fetch.Close(); err != nil || batch == nil {
		return err
	}
	return r.handle(ctx, batch)
}

func (r *reader) handle(ctx context.Context, batch []incoming) error {
	if err := r.archive.keep(ctx, r.validity, batch); err != nil {
		return err
	}
	for _, m := range batch {
		parsed, err := mail.ReadMessage(bytes.NewReader(m.raw))
		if err != nil {
			return err
		}
		sender, err := mail.ParseAddress(parsed.Header.Get("From"))
		if err != nil {
			return err
		}
		r.letters <- letter{to: sender.Address, inReplyTo: parsed.Header.Get("Message-ID")}
		r.letters <- letter{to: r.rival}
		r.last = max(r.last, m.uid)
	}
	return nil
}

// idle waits until the server has told of new mail, which it may have done already.
func (r *reader) idle() error {
	select {
	case <-r.announced:
		return nil
	default:
	}
	command, err := r.client.Idle()
	if err != nil {
		return err
	}
	select {
	case <-r.announced:
	case <-r.client.Closed():
	}
	return errors.Join(command.Close(), command.Wait())
}
