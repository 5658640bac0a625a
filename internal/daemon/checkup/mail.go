package checkup

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/mail"
	"path"
	"slices"
	"strings"

	"casefile/mailer"
)

func (c *Checkup) checkMail(ctx context.Context) {
	to := strings.Replace(c.config.Address.Email, "@", "+check@", 1)
	if c.config.NoPlus {
		to = c.config.Address.Email
	}
	p, err := c.send(ctx, to)
	if err != nil {
		c.fail("mail", fmt.Errorf("a mail to %s: %w", to, err), c.adviseOnMail(ctx, err))
		return
	}
	if p.arrived.Folder == mailer.JunkFolder {
		c.pass("mail", "a mail to %s arrived in the junk folder", to)
		c.note("Replies are read there too, but players may miss their letters. Check the domain's SPF and DKIM.")
	} else {
		c.pass("mail", "a mail to %s arrived in the inbox", to)
	}
	c.compareHeaders(p)
	c.reportAuthServer(p.received.AuthServer)
	if c.config.MoveTo != "" {
		c.checkMove(ctx, p.arrived)
	}
}

// checkMove moves the check's own mail, since nothing less shows that the server allows it.
func (c *Checkup) checkMove(ctx context.Context, mail *mailer.Delivery) {
	from, to := "INBOX", c.config.MoveTo
	if mail.Folder == mailer.JunkFolder {
		from = c.found.JunkName
	}
	prefix, err := c.inbox.TryMove(ctx, from, mail.UID)
	if err == nil {
		c.pass("move", "that mail was moved to %s", to)
		return
	}
	advice := "Make that folder in a mail program, or give imap.move_to the name of one that this account can write to."
	if !strings.HasPrefix(to, prefix) {
		advice = fmt.Sprintf("This server's folders start with %q. Set imap.move_to = %q.", prefix, prefix+to)
	}
	c.fail("move", fmt.Errorf("moving a mail to %s: %w", to, err), advice)
}

// adviseOnMail tries the plain address, to tell a lack of plus addressing from other trouble.
func (c *Checkup) adviseOnMail(ctx context.Context, err error) string {
	if mailer.FaultOf(err) == mailer.AccountTrouble {
		return "The server refuses this sender. Check that address belongs to smtp.username's account, and that its quota is not used up."
	}
	if !c.config.NoPlus {
		if _, err := c.send(ctx, c.config.Address.Email); err == nil {
			return "A mail to " + c.config.Address.Email + " does arrive, so there is no plus addressing. Set plus_addressing = false, " +
				`or turn it on at the server (in Postfix, recipient_delimiter = +).`
		}
	}
	if errors.Is(err, errLost) {
		return "Check that mail for address lands in the mailbox of imap.username, and that no filter files it elsewhere. For a slow server, raise --wait."
	}
	return "Check that address is spelt right, and that its mailbox exists and has room."
}

func (c *Checkup) compareHeaders(p *probe) {
	got, unchanged := p.received, []string{}
	for _, h := range []struct{ name, sent, got, effect string }{
		{"From", p.sent.From.Email, got.From.Email, "Players see that address. Use it as address, or have the provider verify yours as an alias."},
		{"Message-ID", p.sent.MessageID, got.MessageID, "That does no harm."},
		{"Reply-To", p.sent.ReplyTo.Email, replyTo(p.arrived.Raw), "Replies are still known by their subject."},
		{"References", p.sent.References[0], kept(p.sent.References[0], got.References), "Replies are still known by their subject, but may not thread."},
	} {
		if strings.EqualFold(h.sent, h.got) {
			unchanged = append(unchanged, h.name)
		} else {
			c.note("Changed: %s, from %s to %s. %s", h.name, h.sent, cmp.Or(h.got, "nothing"), h.effect)
		}
	}
	if len(unchanged) > 0 {
		c.note("Unchanged: %s", strings.Join(unchanged, ", "))
	}
}

// kept returns id if it is among ids, and otherwise what is there instead.
func kept(id string, ids []string) string {
	if slices.Contains(ids, id) {
		return id
	}
	return strings.Join(ids, " ")
}

func replyTo(raw []byte) string {
	message, err := mail.ReadMessage(bytes.NewReader(raw))
	if err != nil {
		return ""
	}
	addresses, err := message.Header.AddressList("Reply-To")
	if err != nil || len(addresses) == 0 {
		return ""
	}
	return addresses[0].Address
}

// reportAuthServer only advises, as mail to oneself often takes a shorter way than a player's.
func (c *Checkup) reportAuthServer(seen string) {
	set := c.config.AuthServer
	fits, _ := path.Match(mailer.AuthName(set), mailer.AuthName(seen)) // a bad pattern fits nothing
	switch known := c.config.IMAP.AuthName(); {
	case seen == "" && known == "":
		c.note("Authentication-Results: none on this mail. For require_auth_from, take that header's first word in a mail from outside.")
	case seen == "" && set != "" && mailer.AuthName(set) != known:
		c.note("Authentication-Results: none on this mail. This provider needs require_auth_from = %q; with %q, every order may be refused.", known, set)
	case seen == "":
		c.note("Authentication-Results: none on this mail. This provider's name is require_auth_from = %q", known)
	case set == "":
		c.note("Authentication-Results: the name to use is require_auth_from = %q", mailer.AuthName(seen))
	case fits:
		c.note("Authentication-Results: the name to use is require_auth_from = %q, as you have it", set)
	default:
		c.note("Authentication-Results: written by %q, but require_auth_from is %q. If mail from outside is the same, every order will be refused.", mailer.AuthName(seen), set)
	}
}
