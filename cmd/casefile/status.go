package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"casefile/internal/daemon"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/when"
)

type statusCommand struct {
	JSON bool `help:"Print JSON."`
}

type statusJSON struct {
	Serving     bool             `json:"serving"`
	InboxRead   *time.Time       `json:"inbox_read"`
	Playing     int              `json:"games_playing"`
	Paused      int              `json:"games_paused"`
	Ended       int              `json:"games_ended"`
	Leagues     int              `json:"leagues"`
	Queued      int              `json:"outbox_queued"`
	Failed      int              `json:"outbox_failed"`
	Sent        int              `json:"sent_last_day"`
	SetAside    []setAsideJSON   `json:"set_aside"`
	Troubles    []string         `json:"troubles"`
	Invitations []invitationJSON `json:"invitations"`
	Unused      []string         `json:"unused_wording"`
}

type setAsideJSON struct {
	Arrived time.Time `json:"arrived"`
	From    string    `json:"from"`
	Why     string    `json:"why"`
}

func (c statusCommand) Run(e *env) error {
	return e.withDaemon(func(d *daemon.Daemon) error {
		health, healthErr := d.Health(e.ctx)
		aside, err := store.Get(e.ctx, d.Store, (*store.Tx).SetAsideMail)
		invitations, lobbyErr := openInvitations(e, d)
		if err := errors.Join(healthErr, err, lobbyErr); err != nil {
			return err
		}
		s := statusJSON{health.Serving, unlessZero(health.ReadAt), health.Playing, health.Paused, health.Ended, health.Leagues,
			health.Queued, health.Failed, health.SentToday, []setAsideJSON{}, []string{}, invitations, append([]string{}, letter.UnusedFiles(d.Writer.Settings().Templates)...)}
		for _, trouble := range health.Troubles {
			s.Troubles = append(s.Troubles, trouble.Error())
		}
		for _, mail := range aside {
			s.SetAside = append(s.SetAside, setAsideJSON{mail.Arrived, mail.Sender, mail.Detail})
		}
		if c.JSON {
			err = printJSON(e, s)
		} else {
			s.print(e, d.Zone)
			for _, note := range health.Notes {
				e.printf("Last failure: %s\n", strings.Map(printable, note))
			}
		}
		return errors.Join(err, health.Err())
	})
}

func (s statusJSON) print(e *env, zone *time.Location) {
	serving, read := "not running", "never"
	if s.Serving {
		serving = "running"
	}
	if s.InboxRead != nil {
		read = when.Stamp(s.InboxRead.In(zone))
	}
	e.printf("Daemon: %s\nInbox last read: %s\n", serving, read)
	e.printf("Games: %d playing, %d paused, %d ended\nLeagues: %d\n", s.Playing, s.Paused, s.Ended, s.Leagues)
	printInvitations(e, s.Invitations)
	e.printf("Outbox: %d queued, %d failed, %d sent in the last 24 hours\n", s.Queued, s.Failed, s.Sent)
	if len(s.Unused) > 0 {
		e.printf("%s: %s\n", letter.UnusedAdvice, strings.Join(s.Unused, ", "))
	}
	for _, mail := range s.SetAside {
		e.printf("Set aside: from %s, %s: %s\n", cmp.Or(mail.From, "an unreadable address"),
			when.Stamp(mail.Arrived.In(zone)), strings.Map(printable, mail.Why))
	}
}

type outboxCommands struct {
	List  outboxListCommand  `cmd:"" default:"withargs" help:"List the mail that is queued or has failed."`
	Retry outboxRetryCommand `cmd:"" help:"Try that mail again now, and end a pause." example:"412 413"`
}

func (outboxCommands) Help() string { return examples("casefile outbox", "casefile outbox retry") }

type outboxListCommand struct {
	JSON bool `help:"Print JSON."`
}

func (outboxListCommand) Help() string { return examples("casefile outbox --json") }

type letterJSON struct {
	ID       int64     `json:"id"`
	State    string    `json:"state"`
	To       string    `json:"to"`
	Game     string    `json:"game,omitempty"`
	Queued   time.Time `json:"queued"`
	Attempts int       `json:"attempts"`
	RetryAt  time.Time `json:"retry_at,omitzero"`
	Trouble  string    `json:"trouble,omitempty"`
}

func (c outboxListCommand) Run(e *env) error {
	return e.withDaemon(func(d *daemon.Daemon) error {
		letters, err := store.Get(e.ctx, d.Store, (*store.Tx).Undelivered)
		if err != nil {
			return err
		}
		list := make([]letterJSON, len(letters))
		for i, l := range letters {
			list[i] = letterJSON{l.ID, "queued", l.To, l.Game, l.QueuedAt, l.Attempts, l.RetryAt, l.Trouble}
			if l.Failed {
				list[i].State, list[i].RetryAt = "failed", time.Time{}
			}
		}
		if c.JSON {
			return printJSON(e, list)
		}
		if held, _ := store.Get(e.ctx, d.Store, func(tx *store.Tx) (store.Trouble, error) { return tx.Trouble(store.Sending) }); held.Why != "" {
			e.printf("Sending is held up: %s\n\n", strings.Map(printable, held.Why))
		}
		out := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(out, "ID\tSTATE\tTO\tGAME\tQUEUED\tTROUBLE")
		for _, l := range list {
			fmt.Fprintf(out, "%d\t%s\t%s\t%s\t%s\t%s\n", l.ID, l.State, l.To, cmp.Or(l.Game, "-"),
				l.Queued.In(d.Zone).Format("2006-01-02 15:04"), strings.Map(printable, cmp.Or(l.Trouble, "-")))
		}
		return out.Flush()
	})
}

type outboxRetryCommand struct {
	ID []int64 `arg:"" optional:"" help:"Which letters. The default is all."`
}

func (c outboxRetryCommand) Run(e *env) error {
	return e.withDaemon(func(d *daemon.Daemon) error {
		var retried, pruned int
		err := d.Store.Update(e.ctx, func(tx *store.Tx) (err error) {
			retried, pruned, err = c.retry(tx)
			return err
		})
		if err != nil {
			return err
		}
		e.printf("Queued to go at once: %d\n", retried)
		if pruned > 0 {
			e.printf("Too old to send again: %d. `casefile game resend` writes a seat a fresh letter.\n", pruned)
		}
		return nil
	})
}

func (c outboxRetryCommand) retry(tx *store.Tx) (retried, pruned int, err error) {
	letters, err := tx.Undelivered()
	if err != nil {
		return 0, 0, err
	}
	for _, id := range c.ID {
		if !slices.ContainsFunc(letters, func(l store.Letter) bool { return l.ID == id }) {
			return 0, 0, fmt.Errorf("letter %d is neither queued nor failed; `casefile outbox` lists those that are", id)
		}
	}
	for _, l := range letters {
		if c.ID != nil && !slices.Contains(c.ID, l.ID) {
			continue
		}
		switch err := tx.Requeue(l.ID, time.Time{}); {
		case errors.Is(err, store.ErrNotFound):
			pruned++
		case err != nil:
			return 0, 0, err
		default:
			retried++
		}
	}
	return retried, pruned, daemon.TryLoginsAgain(tx)
}
