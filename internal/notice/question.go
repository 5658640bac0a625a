package notice

import (
	"slices"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
)

// Question asks the reader something. A letter has at most one, and it comes first.
type Question struct {
	Kind question.Kind
	// Alone says that the letter tells nothing else, so any news keeps for the next.
	Alone  bool
	Orders order.List
	Words  string
	Seat   game.Seat
	// Address is the one in question. About is that of the person concerned, if that is somebody else
	// whom the reader may know, and Name is what they are called. Theirs says that Address is the reader's.
	Address, About, Name string
	Theirs               bool

	asked *question.Question
}

func (Question) section() {}

func (q Question) asks() string {
	if q.asked.Is(question.Offer, question.Stranger, question.WhichGame) {
		return ""
	}
	return string(game.ForConfirmation)
}

// asking puts a question in place of any that the notice had.
func (n Notice) asking(q *question.Question, alone bool) Notice {
	shown := Question{Kind: q.Kind, Alone: alone, Orders: q.Orders, Words: q.Words, Seat: q.Topic.Seat, Address: q.Address, Theirs: q.Address == n.to.Email, asked: q}
	if q.About != nil && q.About != n.person {
		if shown.Name = (people.Member{Person: q.About}).Name(); !shown.Theirs { // a new address may be mistyped
			shown.About = q.About.Address
		}
	}
	others := slices.DeleteFunc(slices.Clone(n.sections), func(s Section) bool { _, asks := s.(Question); return asks })
	n.sections = slices.Insert(others, 0, Section(shown))
	return n
}
