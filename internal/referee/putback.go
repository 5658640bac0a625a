package referee

import (
	"context"
	"maps"
	"slices"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/lobby"
	"casefile/internal/notice"
	"casefile/internal/store"
	"casefile/internal/table"
)

// After a restore, the mail since the backup is read again in silence. Once the
// inbox has been read to its end, everyone is told how things stand, once.

// unlessPutBack leaves out the notices that tellPutBack will make up for. What only
// happens once, such as a game's end or an invitation, still goes.
func (x *transaction) unlessPutBack(notices []notice.Notice) ([]notice.Notice, error) {
	back, err := x.tx.PutBack()
	if back.Untold == nil {
		return notices, err
	}
	dealt, err := x.holdNewDeals(&back)
	var kept []notice.Notice
	for _, n := range notices {
		entry := outboxEntry(n)
		ended := slices.ContainsFunc(x.tables, func(t *table.Table) bool { return t.ID == entry.Game && t.Ended() })
		restored := slices.Contains(back.Untold.Games, entry.Game)
		switch {
		case isToStopped(n, back.Untold.Stopped), notice.All[notice.Digest](n) != nil:
		case restored && ended:
			kept = append(kept, n.With(notice.PutBack))
		case restored, x.cause.reread && n.Answers() && notice.All[notice.Farewell](n) != nil:
		case x.cause.reread && entry.League != "" && !slices.ContainsFunc(notice.All[notice.League](n), hasNews):
		case x.cause.reread && entry.Game != "" && n.Answers() && (dealt || !x.asksAfresh()):
		case x.cause.reread && entry.Game+entry.League == "" && entry.Asks: // the answers to it have been undone
			kept = append(kept, n.With(notice.AskedAgain))
		case x.cause.reread && entry.Game+entry.League == "" && n.Answers():
		case dealt:
			kept = append(kept, n.With(notice.DealtAgain))
		default:
			kept = append(kept, n)
		}
	}
	return kept, err
}

func hasNews(l notice.League) bool { return l.News != nil }

// isToStopped stands in for their bars too, which hold for every spelling of an address.
func isToStopped(n notice.Notice, stopped []string) bool {
	entry, reader := outboxEntry(n), n.Reader().Email
	return slices.ContainsFunc(stopped, func(address string) bool {
		return address == reader || entry.Game+entry.League == "" && table.SameMailbox(address, reader)
	})
}

// holdNewDeals keeps back the briefings of any game that old mail has just started, since a stop may follow.
func (x *transaction) holdNewDeals(back *store.PutBack) (dealt bool, err error) {
	for _, t := range x.tables {
		if x.cause.reread && t.StoredEvents == 0 {
			back.Untold.Games, back.Untold.Dealt, dealt = append(back.Untold.Games, t.ID), append(back.Untold.Dealt, t.ID), true
		}
	}
	if !dealt {
		return false, nil
	}
	return true, x.tx.SavePutBack(*back)
}

// tellPutBack ends the silence after a restore.
func (r *Referee) tellPutBack(ctx context.Context) error {
	for _, step := range []func(store.Untold) []func(*transaction) error{carryStopsOver, retellAll} {
		back, err := store.Get(ctx, r.Store, (*store.Tx).PutBack) // afresh, since a stop can start a game
		if back.Untold == nil {
			return err
		}
		if err := r.transactOrEach(ctx, step(*back.Untold)); err != nil {
			return err
		}
	}
	return nil
}

// transactOrEach falls back to one piece at a time, so that one broken game silences no other.
func (r *Referee) transactOrEach(ctx context.Context, pieces []func(*transaction) error) error {
	if err := safely(func() error { return r.transact(ctx, pieces...) }); err == nil || store.Unavailable(err) {
		return err
	}
	for _, piece := range pieces {
		if err := safely(func() error { return r.transact(ctx, piece) }); store.Unavailable(err) {
			return err
		} else if err != nil {
			r.Log.Error("could not tell of the restore", "error", err)
		}
	}
	return nil
}

func carryStopsOver(untold store.Untold) (pieces []func(*transaction) error) {
	for _, address := range untold.Stopped {
		pieces = append(pieces, func(x *transaction) error {
			x.cause.reread = true
			_, err := x.stopOrRestart(nil, table.Mail{From: address}.With(game.Order{Verb: game.Stop}))
			return err
		})
	}
	return pieces
}

func retellAll(untold store.Untold) (pieces []func(*transaction) error) {
	pieces = append(pieces, func(x *transaction) error { return x.tx.EndPutBack(untold) })
	for _, id := range untold.Games {
		pieces = append(pieces, func(x *transaction) error { return x.retellGame(id, untold) })
	}
	for _, name := range untold.Leagues {
		pieces = append(pieces, func(x *transaction) error { return x.retellLeague(name) })
	}
	for _, id := range slices.Sorted(maps.Keys(untold.Invitations)) {
		pieces = append(pieces, func(x *transaction) error { return x.retellInvitation(id, untold.Invitations[id]) })
	}
	return pieces
}

func (x *transaction) retellGame(id string, untold store.Untold) error {
	t, err := x.table(id)
	if err != nil || t.Play.PublicView().Over {
		return err
	}
	for _, letter := range untold.Unsent { // its reader may have missed anything, even the briefing
		if _, member := t.Member(letter.To); letter.Game == id && member != nil {
			member.Seen = 0
		}
	}
	switch {
	case slices.Contains(untold.Revealed, id):
		if x.cause.note = notice.SolutionKnown; t.Play.PublicView().Halt != game.ByHost {
			err = t.Do(game.Order{Verb: game.Pause})
		}
	case slices.Contains(untold.Dealt, id):
		x.cause.note = notice.DealtAgain
	default:
		x.cause.note = notice.PutBack
	}
	t.AskAfresh()
	return err
}

// retellLeague writes to the officers and to any teams that are invited. A league that is playing has its game's letters.
func (x *transaction) retellLeague(name string) error {
	l, err := x.league(name)
	if err != nil || l.Phase == league.Playing {
		return err
	}
	for _, person := range l.People {
		if l.IsOfficer(person.Address) || l.IsInvited(person.Address) {
			l.Answer(person.Address, table.Answer{Status: true})
		}
	}
	x.cause.note = notice.PutBack
	return nil
}

// retellInvitation gives it its whole time again, unless it has got back to where it was before the restore.
func (x *transaction) retellInvitation(id string, unansweredBefore int) error {
	unanswered, err := x.tx.Unanswered()
	if err != nil || unanswered[id] <= unansweredBefore {
		return err
	}
	i, err := x.invitation(id)
	if err != nil {
		return err
	}
	i.Due = x.now.Add(lobby.AnswerTime)
	for _, p := range i.People {
		if !p.Stopped && !p.Unreachable && p.Reply != lobby.No {
			i.Answer(p.Address, table.Answer{Status: true})
		}
	}
	x.cause.note = notice.PutBack
	return nil
}
