package parser

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser/internal/vocabulary"
)

// Verbs that never reach the game.
const (
	idiom order.Verb = "idiom" // only sounds like an order
	idle  order.Verb = "idle"  // "stay put": perhaps an end, perhaps the reason for no move
)

// firmness is how surely a wording is meant as an order.
type firmness int

const (
	plain    firmness = iota // an order's own word, or a phrase with no other use
	loose                    // common in chat too, so it fails silently unless it comes with names
	solitary                 // loose, and never after "I" or "we": "I'll help" asks for no help
	informal                 // loose, and so far from the manual that a mail with it is never sure
)

// wording is one way to say a verb.
type wording struct {
	verb     order.Verb
	firmness firmness
	phrases  phrasebook
}

// wordings holds ways to say a verb, by their first word.
type wordings map[string][]wording

var (
	commonWordings = loadWordings("wording")
	// inviteeWordings are answers to an invitation, and mere chat from anybody else.
	inviteeWordings = loadWordings("invitee's wording")
	// askedWordings are orders only from a seat that is known to be asked that question.
	askedWordings = map[game.Question]wordings{
		game.ForTurn:       loadWordings("wording on a turn"),
		game.ForRefutation: loadWordings("wording in a poll"),
	}
)

// loadWordings reads the lists titled "family: verb, firmness".
func loadWordings(family string) wordings {
	firmnesses := map[string]firmness{"plain": plain, "loose": loose, "solitary": solitary, "informal": informal}
	index := wordings{}
	for title, patterns := range vocabulary.Family(family) {
		verb, firm, _ := strings.Cut(title, ", ")
		index.add(wording{verb: order.Verb(verb), firmness: firmnesses[firm], phrases: newPhrasebook(patterns)})
	}
	return index
}

func (all wordings) add(w wording) {
	for first := range w.phrases {
		all[first] = append(all[first], w)
	}
}

var (
	travelVerbs = []order.Verb{order.Move, order.Toward, order.Passage, order.Enter, order.Roll, order.Sail}
	turnVerbs   = slices.Concat(travelVerbs, []order.Verb{order.Suggest, order.Accuse, order.End})
)

// isPlay reports whether a verb spends a turn or answers a poll.
func isPlay(verb order.Verb) bool {
	return verb != order.Wait && order.RowOf(verb).Is(order.OfTurn|order.OfPoll)
}

func (p *Parser) allows(verb order.Verb) bool {
	return verb == idiom || verb == idle && p.serves(order.Player) || p.serves(order.RowOf(verb).Roles)
}

// isInvited reports whether a yes or a no answers an invitation.
func (p *Parser) isInvited() bool { return p.serves(order.Invitee | order.Guest) }

func (p *Parser) serves(roles order.Role) bool { return p.roles.Has(roles) }

// head is a verb as found in the text.
type head struct {
	verb     order.Verb
	firmness firmness
	from, to int
	misspelt bool
}

// verbAt finds the longest wording of one of the role's verbs at i.
func (r *reader) verbAt(i int) (head, bool) {
	best := head{from: i, to: i}
	try := func(candidates []wording) {
		for _, w := range candidates {
			if to := i + w.phrases.length(r, i); to > best.to && r.allows(w.verb) {
				best = head{verb: w.verb, firmness: w.firmness, from: i, to: to}
			}
		}
	}
	try(commonWordings[r.word(i)])
	try(askedWordings[r.asked][r.word(i)])
	if r.isInvited() {
		try(inviteeWordings[r.word(i)])
	}
	return best, best.to > i
}

// correctable are the verbs whose typos are mended. None gives up a seat or a game.
var correctable = []order.Verb{order.Move, order.Suggest, order.Accuse, order.Show, order.Passage, order.Pass, order.Enter,
	order.Status, order.Help, order.Notebook, order.Autoshow, order.Character, order.Timezone}

func (r *reader) misspeltVerbAt(i int) (head, bool) {
	word := r.word(i)
	if len(word) < 3 || everydayWords.has(word) {
		return head{}, false
	}
	for _, verb := range correctable {
		meant := string(verb)
		if word[0] != meant[0] || !r.allows(verb) || distance(word, meant, 1) != 1 || word == meant+"s" || word == meant+"d" {
			continue
		}
		// With no name to bear it out, a short word is believed only if all its letters are right.
		if (verb == order.Pass || verb == order.Help) && !sameLetters(word, meant) {
			continue
		}
		if verb == order.Show && r.word(i+1) == "first" && r.gap(i+1) == space {
			return head{verb: order.ShowFirst, firmness: loose, from: i, to: i + 2, misspelt: true}, true
		}
		return head{verb: verb, firmness: loose, from: i, to: i + 1, misspelt: true}, true
	}
	return head{}, false
}
