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

	"casefile/internal/table"
	"casefile/mailer"
)

// Notice is all that one person is to be told in one mail.
type Notice struct {
	to       mailer.Address
	topic    string // the league or else the game that it is about
	sections []Section
	marks    []mark
}

// mark is how far a notice takes its reader through a log.
type mark struct {
	seen *int
	to   int
}

// To begins a notice.
func To(reader mailer.Address) Notice { return Notice{to: reader} }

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

// answering adds an answer, and puts first any proposal in it that still stands for the notice's token.
func (n Notice) answering(answer table.Answer) Notice {
	if p := answer.Proposal; p != nil && p.StandsFor == n.Token() {
		n.sections = slices.Insert(slices.Clip(n.sections), 0, Section(Proposal{*p, answer.Orders == 0}))
		if answer.Orders == 0 {
			n.marks = nil
		}
	}
	return n.withTalk(answer).add(Answer{answer})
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
		if q, ok := section.(question); ok && q.asks() != "" && All[Farewell](n) == nil {
			return q.asks()
		}
	}
	return Nothing
}

// Token is what a reply must carry: that of the first section which is still
// open to one, or else that of the game which has ended.
func (n Notice) Token() (token string) {
	for _, section := range n.sections {
		if s, ok := section.(answerable); ok {
			var open bool
			if token, open = s.token(); open {
				break
			}
		}
	}
	return token
}

// Merge appends each of more to the same reader's latest notice on the same
// topic, so that one event brings a person one mail. The rest follow.
func Merge(notices, more []Notice) []Notice {
	merged := slices.Clone(notices)
	for _, next := range more {
		i := len(notices) - 1
		for i >= 0 && (notices[i].to.Email != next.to.Email || notices[i].topic != next.topic) {
			i--
		}
		if i < 0 {
			merged = append(merged, next)
			continue
		}
		merged[i].sections = slices.Concat(merged[i].sections, next.sections)
		merged[i].marks = slices.Concat(merged[i].marks, next.marks)
	}
	return merged
}

// MarkTold records, in their games and leagues, that notices will be sent.
func MarkTold(notices ...Notice) {
	for _, n := range notices {
		for _, m := range n.marks {
			*m.seen = m.to
		}
	}
}
