package work

import (
	"errors"
	"slices"

	"casefile/internal/lobby"
	"casefile/internal/notice"
	"casefile/internal/question"
	"casefile/internal/ration"
	"casefile/internal/store"
	"casefile/internal/token"
)

// notices lists who is to be told what, starting with the sender of the mail in
// hand, who is the one that is waiting.
func (u *Unit) notices(withoutAnswer bool) []notice.Notice {
	notices := slices.DeleteFunc(slices.Clone(u.posted), func(n notice.Notice) bool { return withoutAnswer && n.Answers() })
	if u.Quiet {
		return notices
	}
	for _, t := range u.Tables {
		notices = append(notices, notice.OfTable(t, withoutAnswer)...)
	}
	for _, l := range u.Leagues {
		notices = notice.Merge(notices, notice.OfLeague(l, withoutAnswer))
	}
	for _, i := range u.Invitations {
		if i.Outcome().Began {
			notices = notice.WithOneLetterToHost(notices, u.loadedTable(i.Game))
		}
		for _, n := range notice.OfInvitation(i, u.loadedTable(i.About), withoutAnswer) {
			hasLetter := slices.ContainsFunc(notices, func(other notice.Notice) bool { return other.Person() == n.Person() })
			if i.Phase != lobby.Over || n.Answers() || !hasLetter { // a watcher may have a seat by now
				notices = append(notices, n)
			}
		}
	}
	notices = notice.FoldSteps(notices)
	if i := slices.IndexFunc(notices, notice.Notice.Answers); i > 0 {
		notices = slices.Concat(notices[i:i+1], notices[:i], notices[i+1:])
	}
	return notices
}

// send gives a notice its token, adds what only the database knows of its reader, and has it written.
func (u *Unit) send(letters *letterQueue, n notice.Notice) error {
	entry := store.Letter{Token: token.New(), Game: n.Game(), League: n.League(), Asks: n.Asks() != notice.Nothing, QueuedAt: u.At}
	if seats := notice.All[notice.Seat](n); entry.Game != "" && seats != nil {
		entry.Clock, entry.Reminder = seats[0].Clock, seats[0].Reminder
	}
	p := n.Person()
	if p == nil {
		return letters.add(n, entry)
	}
	if entry.Game == "" { // one tap on Unsubscribe must not give up a seat elsewhere
		if seated, err := u.Tx.IsSeated(p); err != nil {
			return err
		} else if seated {
			n = n.With(notice.Seated{})
		}
	}
	n, err := u.withRecord(n)
	if err := errors.Join(err, u.saveToken(n, entry.Token)); err != nil {
		return err
	}
	entry.QueuedAt = p.Local(u.At)
	return letters.add(n, entry)
}

// saveToken also notes how far a league's game has got, so that a reply to the league's letter can be a move.
func (u *Unit) saveToken(n notice.Notice, text string) error {
	pass := n.Token()
	for _, l := range notice.All[notice.League](n) {
		if l.Phase == "playing" {
			topic, err := u.Tx.GameTopic(l.Game)
			if err != nil {
				return err
			}
			pass.Topics = append(pass.Topics, topic)
		}
	}
	if pass.Text = text; pass.Topics == nil {
		pass.Topics = []question.Topic{}
	}
	return u.Tx.SaveToken(pass)
}

// withRecord adds the record that a reader has asked for, and their count of games to a recap.
func (u *Unit) withRecord(n notice.Notice) (notice.Notice, error) {
	switch {
	case n.AsksForRecord():
		if allowed, err := u.Ledger().Allows(ration.Records, n.Reader().Email); !allowed {
			return n.WithRecordWithheld(), err
		}
		results, err := u.Tx.Results()
		return n.WithRecord(results), err
	case n.HasRecap():
		count, err := u.Tx.CountOf(n.Person())
		return n.With(notice.Career(count)), err
	}
	return n, nil
}
