package checkup

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"casefile/mailer"
)

const lookEvery = 500 * time.Millisecond

var errLost = errors.New("it did not arrive")

// A probe is a mail from the mailbox to itself, and the Handler that watches for it. A daemon
// ignores such mail: it is from its own address, is marked as automatic, and has no token.
type probe struct {
	sent    mailer.Outgoing
	code    string
	cursors map[mailer.Folder]mailer.Cursor
	done    context.CancelCauseFunc

	arrived  *mailer.Delivery
	received mailer.Incoming
}

// send returns once the mail has arrived, or has clearly failed to.
func (c *Checkup) send(ctx context.Context, to string) (*probe, error) {
	code, domain := strings.ToLower(rand.Text()[:10]), domainOf(c.config.Address)
	p := &probe{code: code, cursors: map[mailer.Folder]mailer.Cursor{
		mailer.InboxFolder: c.found.InboxEnd, mailer.JunkFolder: c.found.JunkEnd}}
	p.sent = mailer.Outgoing{From: c.config.Address, To: mailer.Address{Email: to}, ReplyTo: mailer.Address{Email: to},
		Subject: "casefile check " + code, Date: time.Now(), MessageID: "check." + code + "@" + domain,
		References: []string{"thread." + code + "@" + domain}, Text: "`casefile check` sent this to try the mailbox. You can delete it.\n"}
	raw, err := p.sent.Render()
	if err != nil {
		return nil, err
	}
	sender, err := mailer.Dial(ctx, c.smtp, domain)
	if err != nil {
		return nil, err
	}
	defer sender.Close()
	if err := sender.Send(ctx, c.config.Address.Email, to, raw); err != nil {
		return nil, err
	}
	return p, c.await(ctx, p)
}

func (c *Checkup) await(ctx context.Context, p *probe) error {
	ctx, cancel := context.WithTimeoutCause(ctx, c.Wait, fmt.Errorf("%w within %s", errLost, c.Wait))
	defer cancel()
	ctx, p.done = context.WithCancelCause(ctx)
	defer p.done(nil)
	// Since matters only if the server did not say where its folders end.
	c.inbox.Poll, c.inbox.Since = lookEvery, time.Now().AddDate(0, 0, -1)
	if err := c.inbox.Watch(ctx, p); err != nil || p.arrived != nil {
		return err
	}
	return context.Cause(ctx)
}

func (p *probe) Cursor(_ context.Context, folder mailer.Folder) (mailer.Cursor, error) {
	return p.cursors[folder], nil
}

func (*probe) CaughtUp(context.Context, time.Time) error { return nil }

func (p *probe) Handle(_ context.Context, batch ...mailer.Delivery) ([]uint32, error) {
	hasCode := func(text string) bool { return strings.Contains(text, p.code) }
	for _, d := range batch {
		m, _ := mailer.Read(d.Raw) // the header is enough
		switch {
		case m.Kind != mailer.Bounce && hasCode(m.Subject):
			p.arrived, p.received = &d, m
			p.done(nil)
		case m.Kind == mailer.Bounce && !m.Report.Delayed && (hasCode(m.Subject) || slices.ContainsFunc(m.Report.MessageIDs, hasCode)):
			p.done(fmt.Errorf("it bounced: %s", m.Report.Diagnostic))
		}
	}
	return nil, nil
}
