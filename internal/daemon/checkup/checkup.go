// Package checkup tries an installation from its config to a delivered mail, and
// says how to mend what fails.
package checkup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"time"

	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/internal/letter/draw"
	"casefile/internal/store"
	"casefile/internal/table/rules"
	"casefile/mailer"
)

// ErrFailed means that the report names something to mend.
var ErrFailed = errors.New("the check failed")

// A Checkup is one run. It takes no lock, so a daemon may be running.
type Checkup struct {
	ConfigPath string
	Timeout    time.Duration // for each answer from a server
	Wait       time.Duration // for a mail to arrive
	Out        io.Writer

	config config.Config
	inbox  mailer.Inbox
	found  mailer.Survey // of the inbox, before anything was sent
	smtp   mailer.Account
	failed bool
}

// Run reports on each step as it ends.
func (c *Checkup) Run(ctx context.Context) (err error) {
	if c.config, err = config.Load(c.ConfigPath); err != nil {
		c.fail("config", err, "")
		return ErrFailed
	}
	c.pass("config", "%s", c.ConfigPath)
	if plan, err := (rules.Choices{}).Plan(c.config.Games); err == nil { // Load has reported any fault
		for _, standIn := range draw.StandIns(plan.Box.Theme()) {
			c.note("games.theme: %s", standIn.Warning())
		}
	}
	c.checkDatabase(ctx)
	canRead, canSend := c.checkIMAP(ctx), c.checkSMTP(ctx)
	if canRead && canSend {
		c.checkMail(ctx)
		c.checkDaemon(ctx)
	} else {
		c.line("--", "mail", "not tried, as it needs both logins")
	}
	if c.failed {
		return ErrFailed
	}
	fmt.Fprintln(c.Out, "All is well.")
	return nil
}

func (c *Checkup) checkDatabase(ctx context.Context) {
	d, err := daemon.Open(ctx, c.config, time.Now, slog.New(slog.DiscardHandler))
	if err == nil {
		err = errors.Join(d.Store.Update(ctx, func(*store.Tx) error { return nil }), d.Close())
	}
	if store.Locked(err) {
		c.fail("database", err, "Another program is writing to it. Close that program, or let it finish.")
		return
	} else if err != nil {
		c.fail("database", err, "The key database must name a casefile database, or a new file, in a folder that this user can write to.")
		return
	}
	c.pass("database", "%s", c.config.Database)
}

func (c *Checkup) checkIMAP(ctx context.Context) bool {
	account, err := c.config.IMAP.Account(ctx)
	if err != nil {
		c.fail("imap", err, "")
		return false
	}
	account.Timeout = c.Timeout
	c.inbox = mailer.Inbox{Account: account, JunkName: c.config.JunkFolder, SkipJunk: c.config.NoJunk, MoveTo: c.config.MoveTo}
	if c.found, err = c.inbox.Survey(ctx); err != nil {
		c.fail("imap", err, advise(imapService(c.config.IMAP), err))
		return false
	}
	c.pass("imap", "logged in to %s as %s", account.Server, account.Username)
	c.describe(c.found)
	return true
}

func (c *Checkup) describe(found mailer.Survey) {
	if found.Idle {
		c.note("IDLE: yes, so replies are read at once")
	} else {
		c.note("IDLE: no, so a reply waits for up to imap.poll (%s)", c.config.Poll)
	}
	switch {
	case found.Move:
		c.note("MOVE: yes")
	case found.UIDPlus:
		c.note("MOVE: no, so imap.move_to copies a mail and then deletes it")
	default:
		c.note("MOVE: no, nor UIDPLUS, so imap.move_to copies a mail and only marks it as deleted")
	}
	switch {
	case c.config.NoJunk:
		c.note("Junk folder: not read, as imap.junk_folder says")
	case found.JunkName != "":
		c.note("Junk folder: %s", found.JunkName)
	case c.config.JunkFolder != "":
		c.fail("junk", fmt.Errorf("there is no folder %q", c.config.JunkFolder), "Correct imap.junk_folder, or leave it out to have the folder found.")
	default:
		c.note("Junk folder: none found; if there is one, name it in imap.junk_folder")
	}
}

func (c *Checkup) checkSMTP(ctx context.Context) bool {
	account, err := c.config.SMTP.Account(ctx)
	if err != nil {
		c.fail("smtp", err, "")
		return false
	}
	account.Timeout = c.Timeout
	c.smtp = account
	sender, err := mailer.Dial(ctx, account, domainOf(c.config.Address))
	if err != nil {
		c.fail("smtp", err, advise(smtpService(c.config.SMTP), err))
		return false
	}
	_ = sender.Close() // the login is what was to be tried
	if account.Username == "" {
		c.pass("smtp", "reached %s, with no login", account.Server)
	} else {
		c.pass("smtp", "logged in to %s as %s", account.Server, account.Username)
	}
	if c.config.OverTenantLimit() {
		c.note("Microsoft lets an onmicrosoft.com sender reach only 100 outside recipients a day. Set smtp.daily_limit = %d, or use your own domain.", config.TenantDailyLimit)
	}
	return true
}

func domainOf(a mailer.Address) string {
	_, domain, _ := strings.Cut(a.Email, "@")
	return domain
}

func (c *Checkup) line(mark, step, text string) {
	fmt.Fprintf(c.Out, "%-5s%-10s%s\n", mark, step, strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", 15)))
}

func (c *Checkup) pass(step, format string, args ...any) {
	c.line("ok", step, fmt.Sprintf(format, args...))
}

func (c *Checkup) note(format string, args ...any) { c.line("", "", fmt.Sprintf(format, args...)) }

// fail takes no advice for an error that holds its own.
func (c *Checkup) fail(step string, err error, advice string) {
	c.failed = true
	c.line("FAIL", step, strings.TrimSpace(err.Error()+"\n"+advice))
}
