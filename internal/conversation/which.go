package conversation

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"casefile/internal/catalog"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/role"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/parser"
)

// askWhichGame keeps the mail's words, so that a game's name is enough of an answer.
func (e *Exchange) askWhichGame() {
	content := question.Content{Words: strings.ToValidUTF8(e.Words.Text[:min(len(e.Words.Text), mostKept)], "")}
	q := question.New(question.WhichGame, question.Topic{}, e.Person, content, e.At)
	if e.Certainty == parser.Sure && !e.Disowned && len(e.Words.Text) <= mostKept {
		q.Orders = e.Orders
	}
	e.reply(role.Self{Unit: e.Unit, Person: e.Person, About: notice.Personal{Covers: e.Letter.Topics, Which: e.which}}, table.Answer{Question: q, Alone: true})
}

// onlyChat reports whether a reply neither gives an order nor takes one back, in any game.
func onlyChat(tried []*Exchange) bool {
	return !slices.ContainsFunc(tried, func(e *Exchange) bool { return !e.IsChat() || e.Doubt.Cause == reason.Withdrawn })
}

// readKept reads the words that the question kept, in place of a reply with no order of its own. They stay
// sure only if the reply names the game, and all else in it could stand beside a plain yes.
func readKept(self role.Sender, mail *Mail, topics []question.Topic, isNamed bool) ([]*Exchange, error) {
	which, reply := mail.Letter.Question, mail.Words
	familiar, err := self.Tx.Signatures(self.Person)
	if err != nil {
		return nil, err
	}
	yes := self.Parser(nil, order.Player).In(self.Language()).Read(parser.Words{Text: string(order.Yes) + "\n" + reply.Text},
		parser.Situation{Proposed: true, Final: true, Familiar: familiar, Names: []string{mail.Name, self.Roles[0].Member().Name()}})
	isPlain := yes.Certainty == parser.Sure && yes.Orders.Is(order.Yes)

	mail.Words = parser.Words{Text: which.Words}
	tried, err := readEach(self, *mail, topics)
	if err == nil && !isPlain && onlyChat(tried) { // of two pieces of chat, the newer is meant
		mail.Words = reply
		return readEach(self, *mail, topics)
	}
	for _, e := range tried {
		if e.Certainty == parser.Sure && (which.Orders == nil || !isNamed || !isPlain) {
			e.Certainty, e.Proposals = parser.Guess, []order.List{e.Orders}
		}
	}
	return tried, err
}

// labelsFor looks up the games that a reply to a digest may name. A name that a running game has no longer means one that has ended.
func labelsFor(self role.Sender, mail Mail) ([]store.Label, error) {
	ids, idsErr := self.Tx.RunningGamesKnownTo(self.Person)
	for _, topic := range mail.Letter.Topics {
		ids = append(ids, topic.ID)
	}
	labels, err := self.Tx.Labels(append(ids, token.FindIDs(mail.Words.Text)...))
	for at, ended := range labels {
		if !ended.Running && slices.ContainsFunc(labels, func(l store.Label) bool { return l.Running && strings.EqualFold(l.Name, ended.Name) }) {
			labels[at].Name = ""
		}
	}
	return labels, errors.Join(idsErr, err)
}

// wordsFor lists the words by which a topic can be chosen, the plainest first.
func wordsFor(c *catalog.Catalog, topic question.Topic, labels []store.Label) []string {
	if topic.Role == question.Invitation {
		return []string{string(c.Say("topic.invitation", nil)), string(catalog.English().Say("topic.invitation", nil))} // it has no name
	} else if at := slices.IndexFunc(labels, func(l store.Label) bool { return l.ID == topic.ID }); at >= 0 && topic.IsGame() {
		return []string{topic.ID, labels[at].Name, labels[at].League}
	}
	return []string{topic.ID}
}

func namesOf(c *catalog.Catalog, topics []question.Topic, labels []store.Label) (names []notice.Name) {
	for _, topic := range topics {
		words := wordsFor(c, topic, labels)
		name := notice.Name{Called: words[0], Word: words[0]}
		if topic.IsGame() && len(words) > 1 {
			name.Called = cmp.Or(words[1], words[2], string(c.Say("topic.case", catalog.Facts{"id": catalog.Words(words[0])})))
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// chosen lists the games whose id a reply has anywhere, whether or not the digest covered them. Failing that,
// it is the game or league whose name starts a line. It takes whatever starts a line out of the words.
func chosen(c *catalog.Catalog, words *string, topics []question.Topic, labels []store.Label) (named []string) {
	leadIn := strings.ReplaceAll(regexp.QuoteMeta(string(c.Say("topic.lead-ins", nil)+", "+catalog.English().Say("topic.lead-ins", nil))), ", ", "|")
	unlabel := func(name string) (found bool) {
		if name == "" || !strings.Contains(strings.ToLower(*words), strings.ToLower(name)) {
			return false
		}
		label := regexp.MustCompile(`(?im)^[ \t]*(?:(?:` + leadIn + `) ){0,3}` + regexp.QuoteMeta(name) + `(?:[:,.\s-]+|$)`)
		found, *words = label.MatchString(*words), label.ReplaceAllString(*words, "")
		return found
	}
	for _, id := range token.FindIDs(*words) {
		if slices.ContainsFunc(labels, func(l store.Label) bool { return l.ID == id }) && !slices.Contains(named, id) {
			named = append(named, id)
			unlabel(id)
		}
	}
	var names []string
	for _, topic := range topics {
		names = append(names, wordsFor(c, topic, labels)...)
	}
	for _, l := range labels {
		names = append(names, l.Name)
	}
	slices.SortStableFunc(names, func(a, b string) int { return len(b) - len(a) }) // one may be the start of another
	for _, name := range names {
		if unlabel(name) && named == nil { // beside a game's id, it only says whose game that is
			named = []string{name}
		}
	}
	return named
}

// mentioned finds the games and leagues that a reply names anywhere, and takes their names out of its words.
func mentioned(c *catalog.Catalog, words *string, topics []question.Topic, labels []store.Label) (named []string) {
	for _, name := range namesOf(c, topics, labels) {
		called := regexp.MustCompile(`(?i)(^|\PL)` + regexp.QuoteMeta(name.Called) + `(\PL|$)`)
		if called.MatchString(*words) {
			named, *words = append(named, name.Word), called.ReplaceAllString(*words, "$1$2")
		}
	}
	return named
}

// calledBy keeps the topics that a reply has named: all if it names none, and none if it names several.
func calledBy(c *catalog.Catalog, named []string, topics []question.Topic, labels []store.Label) []question.Topic {
	return slices.DeleteFunc(slices.Clone(topics), func(t question.Topic) bool {
		return len(named) > 1 || len(named) == 1 && !slices.ContainsFunc(wordsFor(c, t, labels), func(word string) bool { return strings.EqualFold(word, named[0]) })
	})
}
