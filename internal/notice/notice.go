// Package notice works out who is told what. It is the one place where a view
// meets an address, and it has no wording, drawing or SQL.
//
// A Notice starts from its reader. A section that holds a view or an answer can
// be added only by a method that looks that reader up, so no caller can give one
// person's secrets to another. Making notices changes nothing: the caller
// records them with MarkTold.
package notice

import (
	"slices"

	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/table"
	"casefile/mailer"
)

// Notice is all that one person is to be told in one mail.
type Notice struct {
	to       mailer.Address
	person   *people.Person // nil for an address that they have left
	topic    string         // the league or else the game that it is about
	sections []Section
	marks    []mark
}

// mark is how far a notice takes its reader through a log.
type mark struct {
	seen *int
	to   int
}

// To begins a notice.
func To(p *people.Person) Notice { return Notice{to: people.Member{Person: p}.Mailbox(), person: p} }

func toMember(m people.Member, topic string) Notice {
	return Notice{to: m.Mailbox(), person: m.Person, topic: topic}
}

// Person is the reader's record, or nil if no reply to the letter can count.
func (n Notice) Person() *people.Person { return n.person }

// Reader is whom the notice is for.
func (n Notice) Reader() mailer.Address { return n.to }

// Sections is what it says, in the order added.
func (n Notice) Sections() []Section { return slices.Clone(n.sections) }

// With adds a section that holds no game's secret.
func (n Notice) With(remark Remark) Notice { return n.add(remark) }

func (n Notice) add(section Section) Notice {
	n.sections = append(slices.Clip(n.sections), section)
	return n
}

// answering adds an answer, and puts first any question in it.
func (n Notice) answering(answer table.Answer) Notice {
	return n.withAnswer(Answer{answer, answer.IsBrief()})
}

func (n Notice) withAnswer(answer Answer) Notice {
	if answer.Relayed != nil {
		n = n.add(Messages{*answer.Relayed})
	}
	if answer.Question != nil {
		n = n.asking(answer.Question, answer.Alone)
	}
	if answer.Alone && answer.Question != nil || answer.Brief {
		n.marks = nil
	}
	return n.add(answer)
}

func (n Notice) marking(seen *int, to int) Notice {
	n.marks = append(slices.Clip(n.marks), mark{seen, to})
	return n
}

// All returns a notice's sections of one type.
func All[S Section](n Notice) []S {
	var all []S
	for _, section := range n.sections {
		if s, ok := section.(S); ok {
			all = append(all, s)
		}
	}
	return all
}

// Answers reports whether the notice answers a mail from its reader.
func (n Notice) Answers() bool {
	return slices.ContainsFunc(All[Answer](n), func(a Answer) bool { return a.Direct })
}

// Nothing is what a notice with no question Asks.
const Nothing = "nothing"

// Asks is what is awaited from the reader: the first question among the sections.
func (n Notice) Asks() string {
	for _, section := range n.sections {
		if q, ok := section.(asking); ok && q.asks() != "" && All[Farewell](n) == nil {
			return q.asks()
		} else if q, ok := section.(Question); ok && q.Alone {
			break
		}
	}
	return Nothing
}

// Token is what the letter's token is to stand for: its topics, those still open to a reply first, and its question.
func (n Notice) Token() (token question.Token) {
	var ended []question.Topic
	for _, section := range n.sections {
		switch s := section.(type) {
		case answerable:
			if topics, open := s.topics(); open {
				token.Topics = append(token.Topics, topics...)
			} else {
				ended = append(ended, topics...)
			}
		case Question:
			token.Question = s.asked
		case Answer:
			if token.Doubted = s.Doubted; s.Step != nil && s.Step.Pending != nil {
				token.Question = s.Step.Pending
			}
		}
	}
	token.Person, token.Topics = n.person, append(token.Topics, ended...)
	return token
}

// Merge appends each of more to the same reader's latest notice on the same
// topic, so that one event brings a person one mail. The rest follow.
func Merge(notices, more []Notice) []Notice {
	merged := slices.Clone(notices)
	for _, next := range more {
		i := len(notices) - 1
		for i >= 0 && (notices[i].person != next.person || notices[i].topic != next.topic) {
			i--
		}
		if i < 0 {
			merged = append(merged, next)
			continue
		}
		merged[i] = merged[i].Joined(next)
	}
	return merged
}

// Joined adds all of another notice, unless that is for somebody else.
func (n Notice) Joined(other Notice) Notice {
	if other.person == n.person {
		n.sections, n.marks = slices.Concat(n.sections, other.sections), slices.Concat(n.marks, other.marks)
	}
	return n
}

// MarkTold records, in their games and leagues, that notices will be sent.
func MarkTold(notices ...Notice) {
	for _, n := range notices {
		for _, m := range n.marks {
			*m.seen = m.to
		}
	}
}

// Game is the id of the one game that the notice is about, or "".
func (n Notice) Game() string { return n.about(question.Seat, question.Host) }

// League is the name of the one league that it is about, or "".
func (n Notice) League() string { return n.about(question.League) }

func (n Notice) about(roles ...question.Role) string {
	topics := n.Token().Topics
	at := slices.IndexFunc(topics, func(t question.Topic) bool { return t.Role == question.Digest || slices.Contains(roles, t.Role) })
	if at < 0 {
		return ""
	}
	return topics[at].ID
}
