package parser

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser/language"
)

// mostListed is how many people one order may list.
const mostListed = 60

// knownName is a person or a team that the sender may name, whole or by its first word.
type knownName struct {
	name  string
	words []string
	whole bool
}

// indexKnown lists them by their first words.
func (r *reader) indexKnown() {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.Names, slices.Collect(maps.Keys(r.Seats)))))) {
		words := wordsOf(name)
		if len(words) > 1 {
			if _, isArticle := r.language.Member(language.Articles, words[0]); isArticle {
				words = words[1:]
			} else if !r.language.Knows(words[0]) {
				r.known[words[0]] = append(r.known[words[0]], knownName{name, words[:1], false})
			}
		}
		if len(words) > 0 {
			r.known[words[0]] = append(r.known[words[0]], knownName{name, words, true})
		}
	}
}

// teams is the league's. Without one, any of the Names may be a team.
func (r *reader) teams() (teams []Team) {
	if r.League != nil {
		return r.League.Teams
	}
	for _, name := range r.Names {
		teams = append(teams, Team{Name: name})
	}
	return teams
}

// person is the first in the league to pass a test, or else zero.
func (r *reader) person(test func(Person) bool) Person {
	return cmp.Or(filter(cmp.Or(r.League, &League{}).People, test)...)
}

// knownNames fills the slot of a seat, a person or a team. A first name that two share names nobody, unless it is all of one's name.
func (r *reader) knownNames(slot language.Slot, i int) (found []value) {
	word, owns := r.tokens[i].word, strings.ContainsAny(r.typed(i, min(i+1, r.last())), "'’")
	if owns && r.known[word] == nil {
		word = word[:len(word)-1]
	}
	for _, k := range r.known[word] {
		to := i + len(k.words)
		if to > r.last() || !slices.EqualFunc(k.words[1:], r.tokens[i+1:to], func(w string, t token) bool { return w == t.word }) {
			continue
		}
		if !k.whole && slices.ContainsFunc(r.known[word], func(other knownName) bool { return other.whole && len(other.words) == 1 }) {
			continue
		}
		v, fits := r.asArgument(slot, k.name, owns)
		v.from, v.to = i, to
		if rival := slices.IndexFunc(found, func(other value) bool { return other.to == to }); rival >= 0 && fits && slot != language.Person && found[rival] != v {
			found[rival].quality = guessed
		} else if fits && rival < 0 {
			found = append(found, v)
		}
	}
	figures, isNumber := r.number(i)
	number, _ := strconv.Atoi(figures)
	v := value{slot: slot, from: i, to: i + 1, quality: exact, text: r.typed(i, min(i+1, r.last()))}
	switch {
	case slot == language.Seat && isNumber && number > 0 && number < 10:
		v.seat = game.Seat(number)
	case slot == language.Team && isNumber && number > 0 && figures == r.tokens[i].word:
		if at := slices.IndexFunc(r.teams(), func(t Team) bool { return int(t.Number) == number }); at >= 0 {
			v.text = r.teams()[at].Name
		}
	case slot != language.Team || !r.isAddress(i):
		return found
	}
	return append(found, v)
}

// asArgument gives a known name as a slot takes it. A person stands for their team, but surely only as its owner: "Amy's team".
func (r *reader) asArgument(slot language.Slot, name string, owns bool) (v value, fits bool) {
	v = value{slot: slot, quality: exact, text: name}
	person := r.person(func(p Person) bool { return p.Name == name })
	switch {
	case slot == language.Seat:
		v.text, v.seat = "", r.Seats[name]
		return v, v.seat != 0
	case slot == language.Person && person.Name == "": // "no Foxes" is no answer to the Foxes
		v.cost = 2
	case slot == language.Member:
		v.text = person.Address
	case slot == language.Team && !slices.ContainsFunc(r.teams(), func(t Team) bool { return t.Name == name }):
		if v.text = person.Team; !owns {
			v.quality = guessed
		}
	}
	return v, v.text != ""
}

// people takes a list of addresses as people paste them. For a starter, whatever else stands between its commas is kept, so that the answer can name it.
func (r *reader) people(i int) (found []value) {
	var items []string
	cost := 0 // a name is likelier to be a person's if brackets follow it, and a team's if they do not
	if r.isAddress(i) == strings.Contains(r.typed(i, r.lineEnd(i))+r.tokens[i].before, "<") {
		cost = 1
	}
	for at := i; at < r.last() && len(items) < mostListed && (at == i || r.tokens[at].gap < paragraph); {
		if len(items) > 0 && r.is(language.Conjunctions, at) {
			at++
		}
		item, next := r.mailbox(at)
		if next == at && len(items) > 0 && r.mayGive(order.InvitePeople) {
			item, next = r.strayItem(at)
		}
		if next == at {
			break
		}
		items, at = append(items, item), next
		found = append(found, value{slot: language.People, from: i, to: at, quality: exact, text: strings.Join(items, ", "), cost: cost})
	}
	return found
}

// mailbox reads an address with any name before it, or after it in brackets. It returns i if there is none.
func (r *reader) mailbox(i int) (text string, next int) {
	at := i
	for at < min(i+longestOpenName, r.last()) && !r.isAddress(at) && r.tokens[at+1].gap < stop && (!r.startsLower(at) || r.isStrange(at)) {
		at++
	}
	isBracketed := strings.ContainsAny(r.tokens[at].before, "<(")
	if !r.isAddress(at) || at > i && !isBracketed && (r.startsLower(i) || !r.isStrange(i) || strings.Contains(r.typed(i, at+1), ",")) || strings.Contains(r.typed(i, at+1), ":") {
		return "", i
	}
	name, address := r.typed(i, at), r.typed(at, at+1)
	for next = at + 1; r.tokens[next].word == r.tokens[at].word; { // as a link repeats it
		next++
	}
	if strings.HasSuffix(r.tokens[next].before, "(") && name == "" {
		for _, v := range r.openName(language.Name, next) {
			if strings.HasPrefix(r.after(v.to-1), ")") {
				name, next = v.text, v.to
			}
		}
	}
	if name = strings.Join(strings.FieldsFunc(name, func(c rune) bool { return strings.ContainsRune(" ,<>()"+quoteMarks, c) }), " "); name != "" {
		return name + " <" + address + ">", next
	}
	return address, next
}

func (r *reader) strayItem(i int) (text string, next int) {
	if next = i + 1; !strings.Contains(r.tokens[i].before, ",") || r.tokens[i].gap > comma || !r.isStrange(i) {
		return "", i
	}
	for next < r.last() && !strings.ContainsAny(r.tokens[next].before, " \n,") {
		next++
	}
	if r.tokens[next].gap == space {
		return "", i
	}
	return r.typed(i, next), next
}
