// Package lobby gathers the people for a game that is started by mail, for a
// rematch, or to watch. It changes one Invitation in memory, and keeps the
// Outcome from which package notice works out who is told what.
package lobby

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// AnswerTime is how long a draft waits for its yes, and an invitation for its answers (T3).
const AnswerTime = 48 * time.Hour

// Kind is what people are invited to.
type Kind string

// The kinds.
const (
	NewGame Kind = "new-game" // T2
	Rematch Kind = "rematch"  // T9
	Watch   Kind = "watch"    // T6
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
	Due time.Time `json:"due,omitzero"`
	// WasDue is what Due was when the invitation closed. It is pruned by this.
	WasDue time.Time `json:"was_due,omitzero"`
	// About is the game to be watched or played again, and Game the one that began.
	About string `json:"about,omitempty"`
	Game  string `json:"game,omitempty"`
	// People starts with the one who asked. For a watcher, that is all they are.
	People []*Person `json:"people"`

	Setup
	Bots int `json:"bots,omitempty"`
	// Before is the seats of the game to be played again, in turn order.
	Before []Place `json:"before,omitempty"`

	outcome Outcome
}

// Setup is the game's rules, fixed when its starter is shown them.
type Setup struct {
	Host       string          `json:"host,omitempty"`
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

// Person is somebody who asks, or is asked.
type Person struct {
	Address string `json:"address"`
	Name    string `json:"name,omitempty"`
	Token   string `json:"token"`
	Reply   Reply  `json:"reply,omitempty"`
	// Invited is set once their one letter has been written, or withheld for their bar.
	Invited bool `json:"invited,omitempty"`
	// Unreachable is set if that letter came back.
	Unreachable bool      `json:"unreachable,omitempty"`
	Seat        game.Seat `json:"seat,omitempty"` // in a rematch
	Seen        int       `json:"seen,omitempty"` // entries of the thread sent to a watcher
	// Stopped is the bar on their mailbox. It belongs to the person, and is not saved here.
	Stopped bool `json:"-"`
}

// Outcome is what a transaction leaves to be told.
type Outcome struct {
	Answers map[string]table.Answer // by address
	// Told is those who are due a letter, though they did not write.
	Told []string
	// Began is set in the transaction that deals the game.
	Began bool
}

func newPerson(who mailer.Address) *Person {
	return &Person{Address: who.Email, Name: NameToShow(who), Token: token.New()}
}

// Mailbox is where a person's letters go.
func (p *Person) Mailbox() mailer.Address { return mailer.Address{Name: p.Name, Email: p.Address} }

// Accepted reports whether a person has said yes, and has not stopped their mail since.
func (p *Person) Accepted() bool { return p.Reply == Yes && !p.Stopped }

// Starter is the person who asked.
func (i *Invitation) Starter() *Person { return i.People[0] }

// Guests is everybody else.
func (i *Invitation) Guests() []*Person { return i.People[1:] }

// Person returns the one with an address, or nil.
func (i *Invitation) Person(address string) *Person {
	if at := slices.IndexFunc(i.People, func(p *Person) bool { return p.Address == address }); at >= 0 {
		return i.People[at]
	}
	return nil
}

// IsDraft reports whether the starter has yet to say yes.
func (i *Invitation) IsDraft() bool { return i.Phase == Blank || i.Phase == Draft }

// Awaited lists the addresses that have been invited, and may still answer.
func (i *Invitation) Awaited() (addresses []string) {
	for _, guest := range i.Guests() {
		if i.Phase == Open && guest.Reply == "" && !guest.Unreachable {
			addresses = append(addresses, guest.Address)
		}
	}
	return addresses
}

// Outcome returns what there is to tell. The caller must not change it.
func (i *Invitation) Outcome() Outcome { return i.outcome }

// Answer sends a person their current letter, with an answer.
func (i *Invitation) Answer(address string, answer table.Answer) {
	if i.outcome.Answers == nil {
		i.outcome.Answers = map[string]table.Answer{}
	}
	i.outcome.Answers[address] = answer
}

func (i *Invitation) tell(p *Person) { i.outcome.Told = append(i.outcome.Told, p.Address) }

func (i *Invitation) close(phase Phase) { i.Phase, i.WasDue, i.Due = phase, i.Due, time.Time{} }

func (i *Invitation) clone() *Invitation {
	other := *i
	other.People, other.outcome.Told = nil, slices.Clone(i.outcome.Told)
	for _, p := range i.People {
		other.People = append(other.People, new(*p))
	}
	return &other
}

// Forget leaves nobody in a person's place. A game that they asked for falls due at once
// if it has not begun, so that the daemon calls it off and tells those who had said yes.
func (i *Invitation) Forget(p *Person) {
	if p == i.Starter() && !i.Due.IsZero() {
		i.Due, i.Host = i.Due.Add(-AnswerTime), ""
	}
	*p = *newPerson(mailer.Address{Name: "somebody", Email: token.NewID() + "@forgotten.invalid"})
	p.Reply, p.Invited = No, true
}
