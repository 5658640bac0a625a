package notice

import (
	"slices"

	"casefile/game"
	"casefile/internal/table"
)

// Addressing is a question or news about somebody's address (T10). It leads its
// letter, or is the whole of it, and holds nothing of any game's play.
type Addressing struct {
	Step Step
	// Name is the person's, Address the one that we know for them, and Other the one in question.
	Name, Address, Other string
	League, Team         string
	Seat                 game.Seat
	// Vacant says that nobody on the Seat gets mail, so that it takes "replace" and not "allow".
	Vacant bool
	// Again says that the reader's mail was no answer to the question.
	Again bool
	Token string
}

// Step is what an Addressing asks or tells.
type Step string

// The questions, each named for its reader.
const (
	AskOld    Step = "ask-old"
	AskNew    Step = "ask-new"
	AskHost   Step = "ask-host"
	AskMember Step = "ask-member"
	AskKeeper Step = "ask-keeper"
)

// The news.
const (
	StrangerAtSeat Step = "stranger-at-seat"
	AwaitingOld    Step = "awaiting-old"
	AwaitingNew    Step = "awaiting-new"
	Moved          Step = "moved"
	Allowed        Step = "allowed"
	Dropped        Step = "dropped"
	Closed         Step = "closed"
	Barred         Step = "barred"
)

func (a Addressing) asks() string {
	if a.Step == AskOld || a.Step == AskNew || a.Step == AskHost {
		return string(game.ForConfirmation)
	}
	return ""
}

func (a Addressing) token() (string, bool) { return a.Token, a.IsQuestion() }

// IsQuestion reports whether a reply to the letter is about the address.
func (a Addressing) IsQuestion() bool {
	return a.asks() != "" || a.Step == AskMember || a.Step == AskKeeper
}

func (Addressing) section() {}
func (Addressing) remark()  {}

// withStranger puts an unknown address to a game's host. It gives neither the
// words nor the token of that mail, since the host may be playing (C13).
func (n Notice) withStranger(t *table.Table) Notice {
	stranger := t.Outcome().HostStranger
	if stranger == nil {
		return n
	}
	n.sections = slices.Insert(slices.Clip(n.sections), 0, Section(Addressing{Step: StrangerAtSeat,
		Other: stranger.Address, Seat: stranger.Seat, Vacant: len(t.Reachable(stranger.Seat)) == 0}))
	return n
}

// FoldAddressNews lets each letter that only tells of an address lead its
// reader's next one, so that they get one mail and not two.
func FoldAddressNews(notices []Notice) []Notice {
	for i := 0; i < len(notices); i++ {
		news := notices[i]
		if about := All[Addressing](news); about == nil || about[0].IsQuestion() || news.topic != "" {
			continue
		}
		if j := i + 1 + slices.IndexFunc(notices[i+1:], func(n Notice) bool { return n.to.Email == news.to.Email && n.topic != "" }); j > i {
			next := notices[j]
			next.sections = slices.Concat(news.sections[:1], next.sections, news.sections[1:])
			notices = slices.Concat(notices[:i], notices[i+1:j], []Notice{next}, notices[j+1:])
			i--
		}
	}
	return notices
}
