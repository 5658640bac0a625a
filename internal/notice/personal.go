package notice

import (
	"slices"

	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/table"
	"casefile/mailer"
)

// Personal makes a notice a letter about its reader, and no one game or league.
type Personal struct {
	// Covers is what a reply to it may be about, and Which names those games and leagues if the letter asks which was meant.
	Covers []question.Topic
	Which  []Name
}

// Name is how a game or a league is called, and the word by which a reply can choose it.
type Name struct{ Called, Word string }

// Replaced tells somebody that the host has given their seat to others.
type Replaced struct{ ID, Name, Language string }

// Unplayed is the first words of each mail of the reader's that a restore has left unplayed.
type Unplayed []string

func (Personal) section() {}
func (Replaced) section() {}
func (Unplayed) section() {}
func (Unplayed) remark()  {}

func (p Personal) topics() ([]question.Topic, bool) { return p.Covers, true }

func (r Replaced) topics() ([]question.Topic, bool) {
	return []question.Topic{{Role: question.Seat, ID: r.ID}}, false
}

// ToPerson is a personal letter, with an answer or a question.
func ToPerson(p *people.Person, about Personal, answer table.Answer) Notice {
	n := To(p).add(about).answering(answer)
	if answer.Played.Has(order.Stop) {
		return n.add(Farewell{})
	}
	return n
}

// ToFormerAddress is the last letter to an address that somebody has moved from.
func ToFormerAddress(address string, answer table.Answer) Notice {
	return Notice{to: mailer.Address{Email: address}}.add(Personal{}).answering(answer)
}

// FoldSteps lets each personal letter that only tells of a step lead its reader's next one, so that they get one mail and not two.
func FoldSteps(notices []Notice) []Notice {
	for i := len(notices) - 1; i >= 0; i-- {
		news, answers := notices[i], All[Answer](notices[i])
		if All[Personal](news) == nil || answers[0].Step == nil || answers[0].Question != nil {
			continue
		}
		if j := slices.IndexFunc(notices, func(n Notice) bool { return n.person == news.person && n.topic != "" }); j >= 0 {
			notices[j] = notices[j].add(answers[0])
			notices = slices.Delete(notices, i, i+1)
		}
	}
	return notices
}
