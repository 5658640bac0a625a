package demo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"casefile/internal/demo/loopback"
	"casefile/internal/demo/scripted"
	"casefile/mailer"
)

// playerMail is the players' side of the mail servers. It counts and keeps what passes.
type playerMail struct {
	servers *loopback.Servers
	keep    string // a folder, or ""
	now     func() time.Time
	mails   atomic.Int64
}

// next waits for the daemon's next letter, to anyone.
func (p *playerMail) next(ctx context.Context) (loopback.Mail, error) {
	mail, err := p.servers.Next(ctx)
	if err != nil {
		return mail, fmt.Errorf("wait for the next letter: %w", err)
	}
	return mail, p.record("to", mail.To, mail.Raw)
}

// collect takes the letters that have been sent so far, to anyone.
func (p *playerMail) collect() ([]scripted.Letter, error) {
	var letters []scripted.Letter
	for _, mail := range p.servers.Drain() {
		letter, err := scripted.Open(mail.Raw)
		if err := errors.Join(err, p.record("to", mail.To, mail.Raw)); err != nil {
			return nil, err
		}
		letters = append(letters, letter)
	}
	return letters, nil
}

// send dials each time, since a person may think for longer than a connection lasts.
func (p *playerMail) send(ctx context.Context, reply scripted.Reply) error {
	reply.Extra = "Date: " + p.now().Format(time.RFC1123Z) + "\r\n"
	raw := reply.Bytes()
	if err := p.record("from", reply.From, raw); err != nil {
		return err
	}
	sender, err := mailer.Dial(ctx, p.servers.SMTP(), domain)
	if err != nil {
		return err
	}
	defer sender.Close()
	return sender.Send(ctx, reply.From, reply.To, raw)
}

func (p *playerMail) record(direction, address string, raw []byte) error {
	number := p.mails.Add(1)
	if p.keep == "" {
		return nil
	}
	person, _, _ := strings.Cut(address, "@")
	return os.WriteFile(filepath.Join(p.keep, fmt.Sprintf("%04d-%s-%s.eml", number, direction, person)), raw, 0o600)
}

func (p *playerMail) tally() string {
	if p.keep == "" {
		return fmt.Sprintf("That took %d mails. To read them, run the demo with --keep DIR.", p.mails.Load())
	}
	return fmt.Sprintf("That took %d mails, saved in %s.", p.mails.Load(), p.keep)
}
