package acceptance_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"casefile/internal/demo/scripted"
)

// person is somebody with a mailbox, who reacts once to each Message-ID.
type person struct {
	in            *installation
	name, address string
	habit         func(scripted.Letter) // nil for one who only reads
	brisk         bool                  // so not every order is answered
	letters       []scripted.Letter
	doubles       []scripted.Letter
	sent          []order
}

// order is a person's own record of a reply.
type order struct {
	words, messageID string
	repliesTo        scripted.Letter
}

func (in *installation) person(name string) *person {
	p := &person{in: in, name: name, address: in.address(name)}
	in.people = append(in.people, p)
	return p
}

func (in *installation) readers(names ...string) (people []*person) {
	for _, name := range names {
		people = append(people, in.person(name))
	}
	return people
}

// players makes people who each play a seat alone.
func (in *installation) players(names ...string) []*person {
	people := in.readers(names...)
	for _, p := range people {
		playAsTeam(p)
	}
	return people
}

func (p *person) String() string { return fmt.Sprintf("%s <%s>", p.name, p.address) }

// readMail empties the mailbox as a POP client does, so that each look is cheap.
func (p *person) readMail() {
	t := p.in.t
	t.Helper()
	dir := filepath.Join(p.in.rig.MailRoot, p.address, "new")
	files, err := os.ReadDir(dir)
	if !errors.Is(err, fs.ErrNotExist) {
		must(t, err)
	}
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		raw, err := os.ReadFile(path)
		must(t, errors.Join(err, os.Remove(path)))
		letter, err := scripted.Open(raw)
		must(t, err)
		if _, seen := p.letterWithID(messageID(letter)); seen {
			p.doubles = append(p.doubles, letter)
			continue
		}
		p.letters = append(p.letters, letter)
		if p.in.letters++; p.habit != nil {
			p.habit(letter)
		}
	}
}

func (p *person) reply(letter scripted.Letter, words string) {
	p.in.t.Helper()
	reply := letter.Reply(words)
	must(p.in.t, p.in.rig.Deliver(reply.From, reply.To, reply.Bytes()))
	p.sent = append(p.sent, order{words, reply.MessageID, letter})
}

// filter picks letters.
type filter func(scripted.Letter) bool

func saying(phrase string) filter {
	return func(l scripted.Letter) bool { return strings.Contains(l.Text, phrase) }
}

func withHeader(name, value string) filter {
	return func(l scripted.Letter) bool { return l.Header.Get(name) == value }
}

func about(gameID string) filter { return withHeader("X-Casefile-Game", gameID) }

func answering(o order) filter { return withHeader("In-Reply-To", o.messageID) }

func isRefusal(l scripted.Letter) bool {
	return strings.Contains(l.Text, "== Why it was not played ==")
}

func isQuestion(l scripted.Letter) bool {
	return slices.Contains([]string{"turn", "refute", "confirm"}, l.Asks())
}

func messageID(l scripted.Letter) string { return l.Header.Get("Message-ID") }

var choice = regexp.MustCompile(`(?m)[Ss]end: .*$`)

// questionOf tells questions apart, by their turn and the choices that they offer.
func questionOf(l scripted.Letter) string {
	return fmt.Sprint(l.Game(), l.Header.Get("X-Casefile-Turn"), l.Asks(), choice.FindAllString(l.Text, -1))
}

// find returns the letters that pass every filter.
func (p *person) find(filters ...filter) (found []scripted.Letter) {
	for _, letter := range p.letters {
		if !slices.ContainsFunc(filters, func(passes filter) bool { return !passes(letter) }) {
			found = append(found, letter)
		}
	}
	return found
}

func (p *person) letterWithID(id string) (scripted.Letter, bool) {
	if found := p.find(withHeader("Message-ID", id)); found != nil {
		return found[0], true
	}
	return scripted.Letter{}, false
}

// await returns the first letter that passes every filter, once there is one.
func (p *person) await(what string, filters ...filter) scripted.Letter {
	p.in.t.Helper()
	p.in.until(p.name+" gets "+what, func() bool { return p.find(filters...) != nil })
	return p.find(filters...)[0]
}

func (in *installation) awaitResult(gameID string, people ...*person) {
	in.t.Helper()
	for _, p := range people {
		p.await("the result", about(gameID), scripted.Letter.Closes)
	}
}

// playAsTeam has people answer their seat's questions in rotation, each
// question once. All that they send was offered to them, so none may be refused.
func playAsTeam(members ...*person) {
	var questions []string
	for i, member := range members {
		answered := map[string]bool{}
		member.habit = func(letter scripted.Letter) {
			if isRefusal(letter) {
				member.in.t.Fatalf("%s was refused:\n%s", member.name, letter.Text)
			}
			question := questionOf(letter)
			if !isQuestion(letter) || answered[question] {
				return
			}
			if answered[question] = true; !slices.Contains(questions, question) {
				questions = append(questions, question)
			}
			if slices.Index(questions, question)%len(members) == i {
				member.reply(letter, scripted.Answer(letter))
			}
		}
	}
}
