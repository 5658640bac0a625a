package store

import (
	"errors"
	"slices"
	"time"

	"casefile/internal/trace"
)

// guarded says whether a row of mail, whose time is at, may hold a secret of a running game. One that is filed under no
// running game may too, if its address ?1 was in one by then: a digest, a league's letter and a reply can be about any.
const guarded = `EXISTS (SELECT 1 FROM games WHERE ` + running + ` AND id = mail.game
	UNION ALL SELECT 1 FROM games WHERE ` + running + ` AND (inbound OR mail.game IS NULL) AND created_at / 1000 <= at / 1000
		AND (host IN owners OR id IN (SELECT game FROM members WHERE person IN owners)))`

const owners = `WITH owners AS (SELECT id FROM people WHERE address = ?1 UNION SELECT person FROM former_addresses WHERE address = ?1) `

// Trace lists the mail to and from an address, oldest first.
func (t *Tx) Trace(address string) ([]trace.Mail, error) {
	type received struct {
		trace.Mail
		coarse Outcome
	}
	in, inErr := all(t, func(r *received) columns {
		return columns{instant{&r.At}, &r.Game, &r.coarse, &r.Text, document[trace.Account]{&r.Account}, &r.Guarded}
	}, owners+`SELECT at, coalesce(game, ''), outcome, detail, trace, `+guarded+`
		FROM (SELECT *, arrived_at AS at, true AS inbound FROM inbox WHERE sender = ?1) mail ORDER BY mail.id`, address)
	var mail []trace.Mail
	for _, r := range in {
		if r.coarse == SetAside {
			r.Outcome, r.Why, r.Text, r.Unread = trace.SetAside, r.Text, "", true
		} else if r.Outcome == "" { // it has been pruned, or is older than this format
			r.Outcome = trace.Outcome(r.coarse)
		}
		r.Direction = trace.In
		mail = append(mail, r.Mail)
	}
	out, err := all(t, func(m *trace.Mail) columns {
		m.Direction = trace.Out
		return columns{instant{&m.At}, instant{&m.SentAt}, &m.Game, &m.MessageID, &m.Subject, &m.Outcome, &m.Why, &m.Guarded}
	}, owners+`SELECT at, sent_at, coalesce(game, ''), message_id, coalesce((SELECT subject FROM outbox_bodies WHERE id = mail.id), ''),
		CASE WHEN state = 'sent' THEN ?2 WHEN state = 'queued' THEN ?3 WHEN failed_at IS NULL THEN ?4 WHEN bounced THEN ?5 ELSE ?6 END,
		CASE WHEN state = 'sent' THEN '' WHEN state = 'queued' AND trouble = '' THEN coalesce((SELECT why FROM troubles WHERE side = 'outbox'), '')
			ELSE trouble END, `+guarded+`
		FROM (SELECT *, queued_at AS at, false AS inbound FROM outbox WHERE recipient = ?1) mail ORDER BY mail.id`,
		address, trace.Sent, trace.Waiting, trace.Dropped, trace.Bounced, trace.Refused)
	mail = append(mail, out...)
	// A server tells time in whole seconds. Within one, an answer comes after its mail.
	slices.SortStableFunc(mail, func(a, b trace.Mail) int { return a.At.Truncate(time.Second).Compare(b.At.Truncate(time.Second)) })
	return mail, errors.Join(inErr, err)
}
