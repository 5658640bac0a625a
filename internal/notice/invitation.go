package notice

import (
	"cmp"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/lobby"
	"casefile/internal/question"
	"casefile/internal/table"
)

// Invitation is an invitation as one of its people is shown it. It holds no secret of a game.
type Invitation struct {
	ID    string
	Kind  lobby.Kind
	Phase lobby.Phase
	Due   time.Time
	// Game is the one that began, or else the one to be watched or played again.
	Game     string
	Name     string // of the game, or ""
	Language string // for readers who have chosen none, or ""
	Variant  game.Variant
	Brisk    bool
	Live     bool
	TurnTime time.Duration
	Bots     int
	BotLevel string
	Notebook string
	// Character is By's, or "". With NotPlaying they have no seat, and ByHost says that they are the host.
	Character          game.Card
	NotPlaying, ByHost bool
	// Box has the names of the cards.
	Box *game.Box

	// By asked for it. Of the Guests, only By is shown the addresses.
	By     Invitee
	Guests []Invitee
	// Starter says that the reader is By, and Reply is their own.
	Starter bool
	Reply   lobby.Reply

	topic question.Topic
}

// Invitee is one of an invitation's people.
type Invitee struct {
	Name, Address string
	Reply         lobby.Reply
	Unreachable   bool
}

// Unreachable lists the guests whose letters came back.
func (i Invitation) Unreachable() []Invitee {
	return slices.DeleteFunc(slices.Clone(i.Guests), func(g Invitee) bool { return !g.Unreachable })
}

// AnyYes reports whether a guest has said yes.
func (i Invitation) AnyYes() bool {
	return slices.ContainsFunc(i.Guests, func(g Invitee) bool { return g.Reply == lobby.Yes })
}

// Variants lists those that a starter can choose from.
func (Invitation) Variants() []game.Variant { return game.Variants() }

func (i Invitation) asks() string {
	switch {
	case i.Phase == lobby.Draft:
		return string(game.ForConfirmation)
	case i.Phase == lobby.Open && i.Reply == "":
		return "rsvp"
	}
	return ""
}

func (i Invitation) topics() ([]question.Topic, bool) { return []question.Topic{i.topic}, true }
func (Invitation) section()                           {}

// OfInvitation returns one notice for each person who is due a letter.
// watched is the game of an invitation to watch. With withoutAnswer, the sender of the mail in hand gets none.
func OfInvitation(i *lobby.Invitation, watched *table.Table, withoutAnswer bool) []Notice {
	var notices []Notice
	outcome := i.Outcome()
	for _, p := range i.People {
		answer, answered := outcome.Answers[p.Person]
		told := slices.Contains(outcome.Told, p) && !p.Stopped()
		if !told && (!answered || withoutAnswer && answer.Direct) || outcome.Began && p.Accepted() {
			continue
		}
		n := OfGuest(i, p)
		if i.Kind == lobby.Watch && p.Accepted() && !answer.Refused() && !answer.Alone {
			n = n.watching(p, watched)
		}
		if answered {
			n = n.answering(answer)
		}
		if p.Stopped() {
			n = n.add(Farewell{})
		}
		notices = append(notices, n)
	}
	return notices
}

// OfGuest is an invitation's letter to one of its people.
func OfGuest(i *lobby.Invitation, g *lobby.Guest) Notice {
	return Notice{to: i.MailboxOf(g), person: g.Person, topic: i.ID}.add(invitationFor(i, g))
}

// WithWatched gives a watcher what is new in a game's public thread.
func (n Notice) WithWatched(i *lobby.Invitation, t *table.Table) Notice {
	p := i.Watcher()
	if seat, _ := t.Member(n.person); seat != nil || p.Person != n.person || !p.Accepted() ||
		!slices.ContainsFunc(t.Play.PublicView().Log[p.Seen:], isNews) {
		return n
	}
	n.to = p.Mailbox()
	return n.watching(p, t).Covering(i.Topic())
}

func (n Notice) watching(p *lobby.Guest, t *table.Table) Notice {
	thread := threadOf(t, p.Seen)
	return n.add(thread).marking(&p.Seen, len(thread.View.Log))
}

func invitationFor(i *lobby.Invitation, reader *lobby.Guest) Invitation {
	shown := Invitation{ID: i.ID, Kind: i.Kind, Phase: i.Phase, Due: i.Due, Game: cmp.Or(i.Game, i.About), Name: cmp.Or(i.Terms.Name, i.Box.Theme().Title),
		Variant: i.Box.Theme().Variant, Language: i.Terms.Language, Brisk: i.Terms.Brisk, Live: i.Terms.Live, TurnTime: i.Terms.TurnTime, Bots: i.BotSeats(),
		BotLevel: i.Terms.BotLevel, Notebook: i.Terms.Notebook, Character: i.Character, NotPlaying: i.NotPlaying, ByHost: i.StarterHosts(), Box: i.Box,
		By:      Invitee{Name: i.Starter().Name(), Address: i.Starter().Address},
		Starter: reader == i.Starter(), Reply: reader.Reply, topic: i.Topic()}
	if i.Kind == lobby.Rematch && reader.Seat == 0 { // it is a newcomer's first
		shown.Kind = lobby.NewGame
	}
	for _, p := range i.Guests() {
		guest := Invitee{Name: i.NameOf(p), Reply: p.Reply, Unreachable: p.Unreachable}
		if shown.Starter && i.Kind != lobby.Watch && p.Seat == 0 { // they typed it
			guest.Address = p.Address
		}
		if p != reader {
			shown.Guests = append(shown.Guests, guest)
		}
	}
	return shown
}
