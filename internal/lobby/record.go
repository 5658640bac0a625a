// Package lobby gathers the people for a game that is started by mail, for a
// rematch, or to watch. It changes one Invitation in memory, and keeps the
// Outcome from which package notice works out who is told what.
package lobby

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/table"
	"casefile/internal/when"
	"casefile/mailer"
)

// AnswerTime is how long a draft waits for its yes, and an invitation for its answers.
const AnswerTime = 48 * time.Hour

// Kind is what people are invited to.
type Kind string

// The kinds.
const (
	NewGame Kind = "new-game"
	Rematch Kind = "rematch"
	Watch   Kind = "watch"
)

// Phase is how far an invitation has got.
type Phase string

// The phases. One to watch is Open until its game ends.
const (
	// Blank is a draft whose first mail was refused, so there is nothing to say yes to.
	Blank     Phase = "blank"
	Draft     Phase = "draft"
	Lapsed    Phase = "lapsed" // a draft that got no yes
	Open      Phase = "open"
	Begun     Phase = "begun"
	Cancelled Phase = "cancelled"
	Over      Phase = "over" // the watched game
)

// Reply is a person's answer, or "" until they give one.
type Reply string

// The replies.
const (
	Yes Reply = "yes"
	No  Reply = "no"
)

// Invitation is the record of one. The names in the tags are the database's format.
type Invitation struct {
	ID    string    `json:"-"`
	Box   *game.Box `json:"-"`
	Kind  Kind      `json:"kind"`
	Phase Phase     `json:"phase"`
	// Due is when a draft lapses, or the game begins at the latest.
	Due time.Time `json:"-"`
	// WasDue is what Due was when the invitation closed. It is pruned by this.
	WasDue time.Time `json:"-"`
	// About is the game to be watched or played again, and Game the one that began.
	About string `json:"about,omitempty"`
	Game  string `json:"game,omitempty"`
	// People starts with the one who asked. For a watcher, that is all they are.
	People []*Guest `json:"people"`

	Setup
	Bots int `json:"bots,omitempty"`
	// Character is the one that the starter has chosen, or "". With NotPlaying they take no seat.
	Character  game.Card `json:"character,omitempty"`
	NotPlaying bool      `json:"not_playing,omitempty"`
	// Revision counts the changes to a draft, so that a yes is for the one that its sender saw.
	Revision int `json:"revision,omitempty"`
	// Before is the seats of the game to be played again, in turn order.
	Before []Place `json:"before,omitempty"`

	outcome Outcome
}

// Setup is the game's rules, fixed when its starter is shown them.
type Setup struct {
	Host       *people.Person  `json:"host,omitempty"`
	Terms      table.Terms     `json:"terms"`
	Refutation game.Refutation `json:"refutation,omitempty"`
	Dice       int             `json:"dice,omitempty"`
	HostPlays  bool            `json:"host_plays,omitempty"`
	Seed       string          `json:"seed,omitempty"`
}

// Place is a seat of an earlier game.
type Place struct {
	Seat      game.Seat `json:"seat"`
	Character game.Card `json:"character"`
	Bot       bool      `json:"bot,omitempty"`
}

// Guest is somebody who is asked, or the one who asks.
type Guest struct {
	people.Member
	Reply Reply `json:"reply,omitempty"`
	// Invited is set once their one letter has been written, or withheld for their bar.
	Invited bool `json:"invited,omitempty"`
	// Unreachable is set if that letter came back, and WroteBack if they have sent anything about it.
	Unreachable bool      `json:"unreachable,omitempty"`
	WroteBack   bool      `json:"wrote_back,omitempty"`
	Seat        game.Seat `json:"seat,omitempty"` // in the game that is played again, or 0
	Seen        int       `json:"seen,omitempty"` // entries of the thread sent to a watcher
}

// Outcome is what a transaction leaves to be told.
type Outcome struct {
	Answers map[*people.Person]table.Answer
	// Told is those who are due a letter, though they did not write.
	Told []*Guest
	// Began is set in the transaction that deals the game.
	Began bool
}

func newGuest(d people.Directory, who mailer.Address) (*Guest, error) {
	p, err := d.Enrol(who.Email)
	if err != nil {
		return nil, err
	}
	return &Guest{Member: people.Member{Person: p, Given: NameToShow(who), StopsBefore: p.Stops, Unasked: true}}, nil
}

// Accepted reports whether they have said yes, and have not stopped their mail since.
func (g *Guest) Accepted() bool { return g.Reply == Yes && !g.Stopped() }

// MailboxOf is how the invitation addresses somebody. A stranger's own name is kept
// back until they answer, or anybody could learn it by inviting them.
func (i *Invitation) MailboxOf(g *Guest) mailer.Address {
	if g.Reply == "" && g != i.Starter() && g.Seat == 0 {
		return mailer.Address{Name: g.Given, Email: g.Address}
	}
	return g.Mailbox()
}

// NameOf is what the invitation's letters call somebody.
func (i *Invitation) NameOf(g *Guest) string { return people.NameOf(i.MailboxOf(g)) }

// Starter is the person who asked.
func (i *Invitation) Starter() *Guest { return i.People[0] }

// Guests is everybody else.
func (i *Invitation) Guests() []*Guest { return i.People[1:] }

// Guest returns a person's entry, or nil.
func (i *Invitation) Guest(p *people.Person) *Guest {
	if at := slices.IndexFunc(i.People, func(g *Guest) bool { return g.Person == p }); at >= 0 {
		return i.People[at]
	}
	return nil
}

// Plays reports whether somebody is to have a seat.
func (i *Invitation) Plays(g *Guest) bool { return g.Accepted() && (g != i.Starter() || !i.NotPlaying) }

// StarterHosts reports whether the host asked for the game. Nobody else becomes its host by doing so, or they would be sent its secrets.
func (i *Invitation) StarterHosts() bool {
	return i.Host != nil && people.SameMailbox(i.Host.Address, i.Starter().Address)
}

// IsDraft reports whether the starter has yet to say yes.
func (i *Invitation) IsDraft() bool { return i.Phase == Blank || i.Phase == Draft }

// mayPlay reports whether a seat is to be kept for them.
func (g *Guest) mayPlay() bool { return g.Reply != No && !g.Unreachable }

// Awaited lists those who have been invited, and may still answer.
func (i *Invitation) Awaited() (awaited []*people.Person) {
	for _, guest := range i.Guests() {
		if i.Phase == Open && guest.Reply == "" && !guest.Unreachable {
			awaited = append(awaited, guest.Person)
		}
	}
	return awaited
}

// Unclear names those who have written back without a clear answer.
func (i *Invitation) Unclear() (names []string) {
	for _, guest := range i.Guests() {
		if guest.WroteBack && guest.Reply == "" && !guest.Stopped() {
			names = append(names, i.NameOf(guest))
		}
	}
	return names
}

// Links lists every place in which the record points to a person.
func (i *Invitation) Links() (links []**people.Person) {
	for _, guest := range i.People {
		links = append(links, &guest.Person)
	}
	if i.Host != nil {
		links = append(links, &i.Host)
	}
	return links
}

// Timers lists the times that are stored apart from the document.
func (i *Invitation) Timers() []when.Timer {
	return []when.Timer{{Name: "due", At: &i.Due}, {Name: "was due", At: &i.WasDue, Quiet: true}}
}

// Topic is the invitation as a letter's token knows it.
func (i *Invitation) Topic() question.Topic {
	return question.Topic{Role: question.Invitation, ID: i.ID, Seen: i.Revision}
}

// Outcome returns what there is to tell. The caller must not change it.
func (i *Invitation) Outcome() Outcome { return i.outcome }

// Answer sends a person their current letter, with an answer.
func (i *Invitation) Answer(p *people.Person, answer table.Answer) {
	if i.outcome.Answers == nil {
		i.outcome.Answers = map[*people.Person]table.Answer{}
	}
	i.outcome.Answers[p] = answer
}

func (i *Invitation) tell(g *Guest) { i.outcome.Told = append(i.outcome.Told, g) }

func (i *Invitation) close(phase Phase) { i.Phase, i.WasDue, i.Due = phase, i.Due, time.Time{} }

// Forget leaves nobody in a person's places. A game that they asked for falls due at once
// if it has not begun, so that the daemon calls it off and tells those who had said yes.
func (i *Invitation) Forget(p, nobody *people.Person) {
	if g := i.Guest(p); g != nil {
		if g == i.Starter() && !i.Due.IsZero() {
			i.Due, i.Host = i.Due.Add(-AnswerTime), nil
		}
		*g = Guest{Member: people.Member{Person: nobody}, Reply: No, Invited: true}
	}
	if i.Host == p && i.Due.IsZero() {
		i.Host = nil
	}
}
