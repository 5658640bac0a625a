package game

import (
	"cmp"
	"strconv"
	"strings"
)

// Verb is the word that an order starts with.
type Verb string

// Orders for a turn.
const (
	Move    Verb = "move"        // Place
	Toward  Verb = "move toward" // Place
	Passage Verb = "passage"     // Place, if the player said where it leads
	Enter   Verb = "enter"       // Place
	Roll    Verb = "roll"
	Sail    Verb = "sail"    // Place
	Suggest Verb = "suggest" // Cards, with or without the room
	Accuse  Verb = "accuse"  // Cards, Unsure
	End     Verb = "end"
	Wait    Verb = "wait" // after a suggestion, keeps a brisk turn open (P6)
)

// Orders for a poll or a question.
const (
	Show      Verb = "show" // Card
	Pass      Verb = "pass"
	Autoshow  Verb = "autoshow" // On
	Yes       Verb = "yes"
	No        Verb = "no"
	Character Verb = "character" // Card
	Allow     Verb = "allow"     // bare from a player; a seat and an address in Text from the host
)

// Orders for any time.
const (
	Status    Verb = "status"
	Help      Verb = "help"
	Log       Verb = "log"
	Notebook  Verb = "notebook"
	Say       Verb = "say"     // Text
	Team      Verb = "team"    // Text
	Updates   Verb = "updates" // On for "all"; Text "turns" for no news in the digest (P7)
	Away      Verb = "away"    // Text: a duration, or "until" and a date
	Back      Verb = "back"
	Timezone  Verb = "timezone"   // Text
	ShowFirst Verb = "show first" // Text: cards by their full names, with ", " between (P5)
	Nudge     Verb = "nudge"
	Resign    Verb = "resign"
	Stop      Verb = "stop"
	Undo      Verb = "undo" // drops a proposal; every role has it (R9)
)

// The host's orders. They name a seat by Seat, or by its character in Card.
const (
	Pause      Verb = "pause"
	Resume     Verb = "resume"
	Abort      Verb = "abort"
	Extend     Verb = "extend"     // Text: a duration, or for a league "until" and a time
	Replace    Verb = "replace"    // a seat, and Text: addresses or "bot"
	Disqualify Verb = "disqualify" // a seat
	Announce   Verb = "announce"   // Text
	Resend     Verb = "resend"     // a seat
	Rematch    Verb = "rematch"
	Pace       Verb = "pace"   // Text: "classic" or "brisk"
	Copies     Verb = "copies" // Text: "each" or "nightly"
)

// The orders of a league's keeper and its manager.
const (
	Invite Verb = "invite by" // Text: a time
	Start  Verb = "start"
	Ask    Verb = "ask"  // Text: a team
	Keep   Verb = "keep" // Text: a team
	Drop   Verb = "drop" // Text: a team
)

// The orders that steer a league (L9). Its keeper also has Announce, Extend and Cancel,
// and Yes and No with a team in Text.
const (
	Remind    Verb = "remind"
	Add       Verb = "add"       // Text: a team, and then addresses
	Subscribe Verb = "subscribe" // Text: an address
	Remove    Verb = "remove"    // Text: an address
	Standings Verb = "standings"
)

// Orders about the people at the table (T4 to T10).
const (
	CallMe     Verb = "call me" // Text: a name
	NewAddress Verb = "address" // Text: an address
	ShowRecord Verb = "record"
	ToHost     Verb = "host"    // Text
	Tell       Verb = "tell"    // the host's: a seat, and Text
	Watcher    Verb = "watcher" // Text: an address
)

// The orders of somebody who starts a game by mail (T2). They also have Pace and Start.
const (
	NewGame      Verb = "new game"
	InvitePeople Verb = "invite"  // Text: addresses, with ", " between
	NameGame     Verb = "name"    // Text
	AddBots      Verb = "bots"    // Text: a number, in digits
	PickVariant  Verb = "variant" // Text
	Cancel       Verb = "cancel"
)

// Order is one thing that a mail asks for. The comment beside each Verb names
// the fields that it uses; the others stay zero.
type Order struct {
	Verb  Verb
	Place Place
	Cards Trio
	Card  Card
	Seat  Seat
	Text  string
	On    bool
	// Unsure marks an accusation that must be confirmed first (C10).
	Unsure bool
	// Planned marks the first order of a turn that is sent ahead, after the word "plan" (P1).
	Planned bool
}

// String gives the order's canonical wording.
func (o Order) String() string {
	words := []string{string(o.Verb)}
	if o.Planned {
		words = []string{"plan", string(o.Verb)}
	}
	add := func(word string) {
		if word != "" {
			words = append(words, word)
		}
	}
	switch o.Verb {
	case Autoshow:
		add(either(o.On, "on", "off"))
	case Updates:
		add(cmp.Or(o.Text, either(o.On, "all", "digest")))
	case Passage: // its Place is only a check
	case Suggest, Accuse:
		add(strings.TrimSuffix(string(o.Cards[Suspect]+", "+o.Cards[Weapon]+", "+o.Cards[Room]), ", "))
	default:
		if o.Seat != 0 {
			add(strconv.Itoa(int(o.Seat)))
		}
		add(string(o.Place))
		add(string(o.Card))
		add(o.Text)
	}
	return strings.Join(words, " ")
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
