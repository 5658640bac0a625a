package lobby

import (
	"slices"

	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/mailer"
)

// maxWatchers bounds the people who can be asked to watch one game.
const maxWatchers = 20

// NewWatch asks somebody to watch a game (T6). earlier is the game's other
// invitations to watch. Its guest is Unsent.
func NewWatch(id string, t *table.Table, by, who mailer.Address, earlier []*Invitation, own string) (*Invitation, error) {
	public := t.Play.PublicView()
	isThem := func(address string) bool { return table.SameMailbox(address, who.Email) }
	plays := func(seat *table.Seat) bool {
		return slices.ContainsFunc(seat.Members, func(m *table.Member) bool { return isThem(m.Address) })
	}
	switch {
	case public.Over:
		return nil, reason.Reason{Kind: reason.GameOver}
	case isThem(own):
		return nil, reason.Reason{Kind: reason.WatcherIsUs, Name: who.Email}
	case isThem(t.Host) || slices.ContainsFunc(t.Seats, plays):
		return nil, reason.Reason{Kind: reason.AtTheTable, Name: who.Email}
	case slices.ContainsFunc(earlier, func(other *Invitation) bool { return isThem(other.Watcher().Address) }):
		return nil, reason.Reason{Kind: reason.AskedToWatch, Name: who.Email}
	case len(earlier) >= maxWatchers:
		return nil, reason.Reason{Kind: reason.TooManyWatchers, Limit: maxWatchers}
	}
	return &Invitation{ID: id, Kind: Watch, Phase: Open, About: t.ID, Box: public.Box,
		Setup: Setup{Terms: t.Terms}, People: []*Person{newPerson(by), newPerson(who)}}, nil
}

// Watcher is the one guest of an invitation to watch.
func (i *Invitation) Watcher() *Person { return i.People[1] }

// GameEnded closes an invitation to watch, with the recap for a watcher who accepted it.
func (i *Invitation) GameEnded() {
	if i.close(Over); i.Watcher().Accepted() {
		i.tell(i.Watcher())
	}
}
