package main

import (
	"slices"
	"strings"
	"time"

	"casefile/internal/daemon"
	"casefile/internal/store"
	"casefile/internal/trace"
)

type traceCommand struct {
	Addr    string `arg:"" help:"The address."`
	Secrets bool   `help:"Include the tokens, and the subjects, words and outcomes that may hold a running game's secrets."`
	JSON    bool   `help:"Print JSON."`
}

type tracedJSON struct {
	At        time.Time       `json:"at"`
	Direction trace.Direction `json:"direction"`
	Game      string          `json:"game,omitempty"`
	Subject   string          `json:"subject"`
	MessageID string          `json:"message_id"`
	Outcome   trace.Outcome   `json:"outcome"`
	Why       string          `json:"why,omitempty"`
	SentAt    time.Time       `json:"sent_at,omitzero"`
	Orders    string          `json:"orders,omitempty"`
	Text      string          `json:"text"`
	Withheld  bool            `json:"withheld,omitempty"`
}

func (c traceCommand) Run(e *env) error {
	person, err := oneAddress("trace", c.Addr)
	if err != nil {
		return err
	}
	return e.withDaemon(func(d *daemon.Daemon) error {
		mail, err := store.Get(e.ctx, d.Store, func(tx *store.Tx) ([]trace.Mail, error) { return tx.Trace(person.Email) })
		if err != nil {
			return err
		}
		list := make([]tracedJSON, len(mail))
		for i, m := range mail {
			if !c.Secrets {
				m = m.WithoutSecrets()
			}
			list[i] = tracedJSON{m.At.In(d.Zone), m.Direction, m.Game, m.Subject, m.MessageID, m.Outcome, m.Why, m.SentAt.In(d.Zone),
				m.Orders, m.Text, m.Guarded && !c.Secrets}
		}
		if c.JSON {
			return printJSON(e, list)
		}
		printTrace(e, person.Email, list)
		return nil
	})
}

// printTrace labels every line, so that nobody's words can pass for an entry.
func printTrace(e *env, address string, list []tracedJSON) {
	const stamp = "2006-01-02 15:04:05"
	field := func(label, text string) {
		for line := range strings.Lines(text) {
			e.printf("    %-11s %s\n", label+":", strings.Map(printable, line))
		}
	}
	for _, m := range list {
		e.printf("%s  %-3s  %s\n", m.At.Format(stamp), m.Direction, m.Outcome)
		field("Why", m.Why)
		if m.SentAt.Sub(m.At) >= time.Minute {
			field("Sent at", m.SentAt.Format(stamp))
		}
		field("Subject", m.Subject)
		field("Message-ID", m.MessageID)
		field("Words", m.Text)
		field("Orders", m.Orders)
	}
	switch {
	case len(list) == 0:
		e.printf("No mail to or from %s is recorded. Mail from a stranger is recorded only if it answers one of our letters.\n", address)
	case slices.ContainsFunc(list, func(m tracedJSON) bool { return m.Withheld }):
		e.printf("\nA game is running, so only what its table has seen is shown: … stands for the rest, and \"read\" for a private outcome. " +
			"If you are not playing, add --secrets.\n")
	}
}
