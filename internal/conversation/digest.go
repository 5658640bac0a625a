package conversation

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/role"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/internal/work"
	"casefile/parser"
)

// mostTried bounds how many games a reply to a digest is read against.
const mostTried = 50

// invitationWord is how a reply to a digest chooses an invitation, which has no name.
const invitationWord = "invitation"

// DigestReader is a person in a letter about several games, before it is known which they mean.
func DigestReader(u *work.Unit, p *people.Person, letter question.Token) role.Sender {
	return role.Sender{Unit: u, Person: p, Roles: []role.Held{{Role: role.Self{Unit: u, Person: p, About: notice.Personal{Covers: letter.Topics}}, Own: true}}}
}

// ReadDigestReply finds the game or league that a reply to a digest is about: the one that it names, else
// the only one that it can mean. What is the person's own needs none. Respond asks about anything else.
func ReadDigestReply(self role.Sender, mail Mail) (*Exchange, error) {
	ids := token.FindIDs(mail.Words.Text)
	for _, topic := range mail.Letter.Topics {
		ids = append(ids, topic.ID)
	}
	labels, err := self.Tx.Labels(ids)
	if err != nil {
		return nil, err
	}
	topics, which, wasSure := mail.Letter.Topics[1:], mail.Letter.Question, true
	named := chosen(&mail.Words.Text, topics, labels)
	if which.IsOpen() && named != nil && strings.TrimSpace(mail.Words.Text) == "" {
		mail.Words, wasSure = parser.Words{Text: which.Words}, which.Orders != nil
	}
	which.Close(question.Dropped)
	if named != nil {
		topics = slices.DeleteFunc(slices.Clone(topics), func(t question.Topic) bool { return len(named) > 1 || !isCalled(t, labels, named[0]) })
	}
	tried, err := readEach(self, mail, topics)
	if err != nil {
		return nil, err
	}
	if likeliest := narrow(tried); len(likeliest) == 1 && len(topics) <= mostTried && (len(tried) == 1 || !likeliest[0].isPersonal()) {
		if e := likeliest[0]; !wasSure && e.Certainty == parser.Sure { // what cast doubt on it has not been kept
			e.Certainty, e.Proposals = parser.Guess, []order.List{e.Orders}
		}
		return likeliest[0], nil
	}
	for _, e := range tried {
		self.Roles = append(self.Roles, e.Roles...)
	}
	e, err := Unread(self, mail)
	if at := slices.IndexFunc(tried, func(e *Exchange) bool { return e.Certainty == parser.Sure }); at >= 0 {
		e.Reading = tried[at].Reading
	} else if len(tried) > 0 {
		e.Reading = tried[0].Reading
	}
	e.asked, e.which = nil, namesOf(mail.Letter.Topics[1:], labels)
	return e, err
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

func (e *Exchange) isPersonal() bool {
	return e.Best() != nil && e.Best().Except(order.Personal).Without(order.ShowRecord) == nil
}

// askWhichGame keeps the mail's words, so that a game's name is enough of an answer.
func (e *Exchange) askWhichGame() {
	content := question.Content{Words: strings.ToValidUTF8(e.Words.Text[:min(len(e.Words.Text), mostKept)], "")}
	q := question.New(question.WhichGame, question.Topic{}, e.Person, content, e.At)
	if e.Certainty == parser.Sure && len(e.Words.Text) <= mostKept {
		q.Orders = e.Orders
	}
	e.reply(role.Self{Unit: e.Unit, Person: e.Person, About: notice.Personal{Covers: e.Letter.Topics, Which: e.which}}, table.Answer{Question: q, Alone: true})
}

// wordsFor lists the words by which a topic can be chosen, the plainest first.
func wordsFor(topic question.Topic, labels []store.Label) []string {
	if topic.Role == question.Invitation {
		return []string{invitationWord}
	} else if at := slices.IndexFunc(labels, func(l store.Label) bool { return l.ID == topic.ID }); at >= 0 && topic.IsGame() {
		return []string{topic.ID, labels[at].Name, labels[at].League}
	}
	return []string{topic.ID}
}

func isCalled(topic question.Topic, labels []store.Label, word string) bool {
	return slices.Contains(wordsFor(topic, labels), word)
}

func namesOf(topics []question.Topic, labels []store.Label) (names []notice.Name) {
	for _, topic := range topics {
		words := wordsFor(topic, labels)
		name := notice.Name{Called: words[0], Word: words[0]}
		if len(words) > 1 {
			name.Called = cmp.Or(words[1], words[2], "case "+words[0])
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// chosen lists the games whose id a reply has anywhere, whether or not the digest covered them. Failing that,
// it is the game or league whose name starts a line. It takes whatever starts a line out of the words.
func chosen(words *string, topics []question.Topic, labels []store.Label) (named []string) {
	unlabel := func(name string) (found bool) {
		if name == "" || !strings.Contains(strings.ToLower(*words), strings.ToLower(name)) {
			return false
		}
		label := regexp.MustCompile(`(?im)^[ \t]*(?:(?:in|for) )?(?:(?:case|game|league) )?` + regexp.QuoteMeta(name) + `(?:[:,.\s-]+|$)`)
		found, *words = label.MatchString(*words), label.ReplaceAllString(*words, "")
		return found
	}
	for _, id := range token.FindIDs(*words) {
		if slices.ContainsFunc(labels, func(l store.Label) bool { return l.ID == id }) && !slices.Contains(named, id) {
			named = append(named, id)
			unlabel(id)
		}
	}
	for _, topic := range topics {
		for _, word := range wordsFor(topic, labels) {
			if unlabel(word) && named == nil { // beside a game's id, it only says whose game that is
				named = []string{word}
			}
		}
	}
	return named
}
