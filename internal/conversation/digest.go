package conversation

import (
	"slices"

	"casefile/internal/catalog"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/role"
	"casefile/internal/work"
	"casefile/parser"
)

// mostTried bounds how many games a reply to a digest is read against.
const mostTried = 50

// DigestReader is a person in a letter about several games, before it is known which they mean.
func DigestReader(u *work.Unit, p *people.Person, letter question.Token) role.Sender {
	return role.Sender{Unit: u, Person: p, Roles: []role.Held{{Role: role.Self{Unit: u, Person: p, About: notice.Personal{Covers: letter.Topics}}, Own: true}}}
}

// ReadDigestReply finds the game or league that a reply to a digest is about: the one that it names, else
// the only one that it can mean. What is the person's own needs none. Respond asks about anything else.
func ReadDigestReply(self role.Sender, mail Mail) (*Exchange, error) {
	labels, err := labelsFor(self, mail)
	if err != nil {
		return nil, err
	}
	which := mail.Letter.Question
	awaitsName, topics := which.Is(question.WhichGame) && which.IsOpen(), mail.Letter.Topics[1:]
	wording := catalog.BuiltIn(self.Language())
	named := chosen(wording, &mail.Words.Text, topics, labels)
	tried, err := readEach(self, mail, calledBy(wording, named, topics, labels))
	if awaitsName && err == nil && onlyChat(tried) {
		if named == nil {
			named = mentioned(wording, &mail.Words.Text, topics, labels)
		}
		tried, err = readKept(self, &mail, calledBy(wording, named, topics, labels), named != nil)
	} else if words := mail.Words.Text; named == nil && err == nil && !slices.ContainsFunc(tried, (*Exchange).isSure) {
		if named = mentioned(wording, &words, topics, labels); named != nil { // as an id does, a name in passing only says where to ask
			tried, err = readEach(self, mail, calledBy(wording, named, topics, labels))
		}
	}
	if err != nil {
		return nil, err
	} else if awaitsName {
		which.Close(question.Dropped)
	}
	own, err := Read(self, mail)
	if err != nil {
		return nil, err
	}
	for _, e := range tried {
		own.Roles = append(own.Roles, e.Roles...)
	}
	likeliest := narrow(tried)
	switch sure := slices.IndexFunc(tried, (*Exchange).isSure); {
	case own.asked.Is(question.Proposal) && own.saysYesOrNo(): // only an order that needs no game is proposed in such a letter
		return own, nil
	case len(likeliest) == 1 && len(calledBy(wording, named, topics, labels)) <= mostTried && (len(tried) == 1 || !likeliest[0].isPersonal()):
		return likeliest[0], nil
	case len(tried) > 0:
		own.Reading = tried[max(sure, 0)].Reading
	}
	own.asked, own.which = nil, namesOf(wording, topics, labels)
	return own, own.findStanding()
}

// readEach reads a mail against the roles that each topic leads to. A game and its league are read together.
func readEach(self role.Sender, mail Mail, topics []question.Topic) (tried []*Exchange, err error) {
	for _, topic := range topics[:min(len(topics), mostTried)] {
		if slices.ContainsFunc(tried, func(e *Exchange) bool {
			return slices.ContainsFunc(e.Roles, func(r role.Held) bool { return r.Topic().ID == topic.ID })
		}) {
			continue
		}
		s, err := role.For(self.Unit, self.Person, topic, mail.Letter.Topics)
		if err != nil {
			return nil, err
		} else if s.Written = self.Written; s.Roles == nil {
			continue
		}
		e, err := Read(s, mail)
		if err != nil {
			return nil, err
		}
		tried = append(tried, e)
	}
	return tried, nil
}

// narrow keeps the readings that fit best. An order fits better than chat, and best where something waits for it.
func narrow(tried []*Exchange) (best []*Exchange) {
	fit := func(e *Exchange) int {
		seat, seated := e.Seat()
		switch orders := e.Best(); {
		case e.IsChat():
			return 0
		case orders.Any(order.Answers) && slices.ContainsFunc(e.Roles, role.Held.AwaitsAnswer),
			orders.Has(order.Undo) && (e.standing != nil || seated && seat.Seat.Plan != nil):
			return 2
		}
		return 1
	}
	for _, e := range tried {
		if len(best) == 0 || fit(e) > fit(best[0]) {
			best = []*Exchange{e}
		} else if fit(e) == fit(best[0]) {
			best = append(best, e)
		}
	}
	return best
}

func (e *Exchange) isSure() bool { return e.Certainty == parser.Sure }

func (e *Exchange) isPersonal() bool {
	return e.Best() != nil && e.Best().Except(order.Personal).Without(order.ShowRecord) == nil
}
