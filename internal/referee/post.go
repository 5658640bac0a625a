package referee

import (
	"time"

	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/when"
)

// merge folds a league's notice into the same person's letter about that
// league's game, so that one event brings them one mail.
func merge(notices []letter.Notice, more letter.Notice) []letter.Notice {
	// From the end, since a host who plays has the seat's letter after the host's.
	for i := len(notices) - 1; i >= 0; i-- {
		n := &notices[i]
		if n.To.Email != more.To.Email || n.Case == nil || n.Case.League != more.League.Name || n.League != nil {
			continue
		}
		n.League, n.Failures = more.League, append(n.Failures, more.Failures...)
		if more.Answer.Direct || more.Answer.By != "" {
			n.Answer = more.Answer
		}
		if n.Case.View.Over { // any reply will be about the league
			n.Token = more.Token
		}
		return notices
	}
	return append(notices, more)
}

// localTime is the transaction's time in a person's own zone.
func (d *desk) localTime(address string) (time.Time, error) {
	person, err := d.tx.Person(address)
	if err != nil || person.Zone == "" {
		return d.now, err
	}
	if zone, err := when.Zone(person.Zone); err == nil {
		return d.now.In(zone), nil
	}
	return d.now, nil
}

func (d *desk) queue(notice letter.Notice) error {
	now, err := d.localTime(notice.To.Email)
	if err != nil {
		return err
	}
	if notice.Case == nil { // one tap on Unsubscribe must not give up a seat elsewhere
		games, err := d.tx.RunningGamesOf(notice.To.Email)
		if err != nil {
			return err
		}
		notice.Seated = len(games) > 0
	}
	return d.press.add(func() (store.Letter, error) { return d.write(notice, now) })
}

// write makes a notice into a letter. It runs beside the transaction, so it must not use it.
func (r *Referee) write(notice letter.Notice, now time.Time) (store.Letter, error) {
	mail, err := r.Writer.Write(notice, now)
	if err != nil {
		return store.Letter{}, err
	}
	l := store.Letter{MessageID: mail.MessageID, To: notice.To.Email, Asks: notice.Asks() != letter.AsksNothing,
		QueuedAt: now, Text: mail.Text}
	if c := notice.Case; c != nil {
		l.Game, l.Clock, l.Reminder = c.ID, c.Clock, c.Reminder
	}
	if notice.League != nil {
		l.League = notice.League.Name
	}
	l.Raw, err = mail.Render()
	return l, err
}
