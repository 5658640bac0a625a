package work

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"casefile/internal/league"
	"casefile/internal/lobby"
	"casefile/internal/notice"
)

// finish lets each change have its consequences, saves everything, and queues the letters.
func (u *Unit) finish(letters *letterQueue) error {
	for _, t := range u.Tables {
		t.Advance()
	}
	if err := errors.Join(u.advanceLeagues(), u.advanceLobby()); err != nil {
		return err
	}
	notices, err := u.Ledger().Letters(u.Cause, u.Tables, u.notices)
	if err != nil {
		return err
	}
	notices = slices.DeleteFunc(notices, func(n notice.Notice) bool { // an address that was mistyped is not told that it is replaced
		bouncing := false
		if notice.All[notice.Replaced](n) != nil && err == nil {
			bouncing, err = u.Tx.IsBouncing(n.Reader().Email)
		}
		return bouncing
	})
	notice.MarkTold(notices...)
	if err := errors.Join(err, u.save()); err != nil {
		return fmt.Errorf("save: %w", err)
	}
	for _, n := range notices {
		u.Answered = u.Answered || n.Answers() || n.Reader().Email == u.Cause.Sender
		if err := u.send(letters, n); err != nil {
			return err
		}
	}
	return u.Tx.Flush()
}

func (u *Unit) save() error {
	var errs []error
	for _, t := range u.Tables {
		errs = append(errs, u.Tx.SaveGame(t.Game))
		for _, member := range t.Outcome().Replaced {
			errs = append(errs, u.Tx.DropUndelivered(member.Address, t.ID))
		}
	}
	for _, l := range u.Leagues {
		errs = append(errs, u.Tx.SaveLeague(l.State))
	}
	for _, i := range u.Invitations {
		errs = append(errs, u.Tx.SaveInvitation(i))
	}
	return errors.Join(errs...)
}

// advanceLeagues keeps games in step with their teams' names, has each league follow its game, and starts those that are ready.
func (u *Unit) advanceLeagues() error {
	for _, t := range u.Tables {
		if t.League == "" || len(t.NewEvents()) == 0 && t.Outcome().StartNews == "" {
			continue
		}
		if _, err := u.League(t.League); err != nil {
			return err
		}
	}
	for _, l := range u.Leagues {
		for _, t := range u.Tables {
			for _, seat := range t.Seats {
				if t.League == l.Name {
					seat.Team = league.NameAfter(l.Outcome().Renamed, seat.Team)
				}
			}
		}
		if err := u.Tx.RenameTeams(l.Name, l.Outcome().Renamed); err != nil {
			return err
		}
		l.FollowGame()
		if plan, ok := l.NextGame(); ok {
			t, err := u.Start(plan)
			if err != nil {
				return err
			}
			l.Began(t)
		}
	}
	return nil
}

// advanceLobby starts the games whose people have all answered, and closes the
// invitations that a game's end, or its host's own rematch, has overtaken.
func (u *Unit) advanceLobby() error {
	var errs []error
	for _, t := range u.Tables {
		if t.Ended() {
			watchers, err := u.InvitationsAbout(t, lobby.Watch)
			for _, i := range watchers {
				i.GameEnded()
			}
			errs = append(errs, err)
		}
		if next := u.loadedTable(t.Rematch); next != nil && !next.Briefed() {
			asked, err := u.InvitationsAbout(t, lobby.Rematch)
			for _, i := range asked {
				i.Began(next)
			}
			errs = append(errs, err)
		}
	}
	for _, i := range u.Invitations {
		errs = append(errs, u.Advance(i, time.Time{})) // only a timer runs what is due
	}
	return errors.Join(errs...)
}

// Advance deals an invitation's game, if it is ready by a time.
func (u *Unit) Advance(i *lobby.Invitation, asOf time.Time) error {
	plan, ready := i.Advance(asOf)
	if !ready {
		return nil
	}
	t, err := u.Start(plan)
	if err != nil {
		return err
	}
	if watch := i.StarterWatches(t); watch != nil {
		u.Invitations = append(u.Invitations, watch)
	}
	if i.Began(t); i.Kind != lobby.Rematch {
		return nil
	}
	earlier, err := u.Table(i.About)
	if err == nil {
		earlier.Rematch = t.ID
	}
	return err
}
