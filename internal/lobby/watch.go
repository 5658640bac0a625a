package lobby

import (
	"slices"

	"casefile/game"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// maxWatchers bounds the people who can be asked to watch one game.
const maxWatchers = 20

// NewWatch asks somebody to watch a game. earlier is the game's other
// invitations to watch. Its guest is Unsent.
func NewWatch(t *table.Table, by people.Member, who mailer.Address, earlier []*Invitation) (*Invitation, error) {
	public := t.Play.PublicView()
	isThem := func(address string) bool { return people.SameMailbox(address, who.Email) }
	plays := func(seat *table.Seat) bool {
		return slices.ContainsFunc(seat.Members, func(m *table.Member) bool { return isThem(m.Address) })
	}
	switch {
	case public.Over:
		return nil, reason.Reason{Kind: reason.GameOver}
	case isThem(t.Own):
		return nil, reason.Reason{Kind: reason.WatcherIsUs, Name: who.Email}
	case isThem(t.Host.Address) || slices.ContainsFunc(t.Seats, plays):
		return nil, reason.Reason{Kind: reason.AtTheTable, Name: who.Email}
	case slices.ContainsFunc(earlier, func(other *Invitation) bool { return isThem(other.Watcher().Address) }):
		return nil, reason.Reason{Kind: reason.AskedToWatch, Name: who.Email}
	case len(earlier) >= maxWatchers:
		return nil, reason.Reason{Kind: reason.TooManyWatchers, Limit: maxWatchers}
	}
	watcher, err := newGuest(t.Directory, who)
	return watchOf(t, by, watcher), err
}

func watchOf(t *table.Table, by people.Member, watcher *Guest) *Invitation {
	return &Invitation{ID: token.New(), Kind: Watch, Phase: Open, About: t.ID, Box: t.Play.PublicView().Box,
		Setup: Setup{Terms: t.Terms}, People: []*Guest{{Member: by}, watcher}}
}

// Watcher is the one guest of an invitation to watch.
func (i *Invitation) Watcher() *Guest { return i.People[1] }

// GameEnded closes an invitation to watch, with the recap for a watcher who accepted it.
func (i *Invitation) GameEnded() {
	if i.close(Over); i.Watcher().Accepted() {
		i.tell(i.Watcher())
	}
}

// StarterWatches has a starter who does not play follow the game that has just begun, as any watcher does.
// It is nil for one who plays, and for the host, who has their own letters.
func (i *Invitation) StarterWatches(t *table.Table) *Invitation {
	if !i.NotPlaying || i.StarterHosts() {
		return nil
	}
	watcher := &Guest{Member: i.Starter().Member, Reply: Yes, Invited: true}
	w := watchOf(t, people.Member{Person: t.Host}, watcher)
	t.Play.Watch(game.Watching{Key: w.ID, Name: watcher.Name()})
	w.tell(watcher)
	return w
}
