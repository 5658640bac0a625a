package parser

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/parser/internal/vocabulary"
)

// Verbs that never reach the game.
const (
	idiom game.Verb = "idiom" // only sounds like an order
	idle  game.Verb = "idle"  // "stay put": perhaps an end, perhaps the reason for no move
)

// firmness is how surely a wording is meant as an order.
type firmness int

const (
	plain    firmness = iota // an order's own word, or a phrase with no other use
	loose                    // common in chat too, so it fails silently unless it comes with names
	solitary                 // loose, and never after "I" or "we": "I'll help" asks for no help
	informal                 // loose, and so far from the manual that a mail with it is at most likely
)

// wording is one way to say a verb.
type wording struct {
	verb     game.Verb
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
		index.add(wording{verb: game.Verb(verb), firmness: firmnesses[firm], phrases: newPhrasebook(patterns)})
	}
	return index
}

func (all wordings) add(w wording) {
	for first := range w.phrases {
		all[first] = append(all[first], w)
	}
}

var (
	travelVerbs = []game.Verb{game.Move, game.Toward, game.Passage, game.Enter, game.Roll, game.Sail}
	turnVerbs   = slices.Concat(travelVerbs, []game.Verb{game.Suggest, game.Accuse, game.End})
)

// isPlay reports whether a verb spends a turn or answers a poll.
func isPlay(verb game.Verb) bool {
	return verb == game.Show || verb == game.Pass || slices.Contains(turnVerbs, verb)
}

var roleVerbs = map[Role][]game.Verb{
	Player: {idle, game.Move, game.Passage, game.Enter, game.Roll, game.Sail, game.Suggest, game.Accuse, game.End,
		game.Show, game.Pass, game.Autoshow, game.Yes, game.No, game.Character, game.Allow, game.Log, game.Notebook,
		game.Say, game.Team, game.Updates, game.Away, game.Back, game.Timezone, game.Resign, game.Stop, game.ShowFirst, game.Nudge,
		game.ToHost, game.Watcher, game.Rematch},
	Host: {game.Pause, game.Resume, game.Abort, game.Extend, game.Replace, game.Disqualify, game.Allow, game.Announce,
		game.Resend, game.Rematch, game.Log, game.Timezone, game.Pace, game.Copies, game.Tell, game.Watcher},
	Keeper:  {game.Invite, game.Start, game.Announce, game.Extend, game.Remind, game.Cancel, game.Standings},
	Manager: {game.Ask, game.Keep, game.Drop, game.Stop, game.Add, game.Subscribe, game.Remove, game.Standings},
	Invitee: {game.Yes, game.No, game.Character, game.Stop, game.Back, game.Timezone, game.Standings},
	Starter: {game.Start, game.Cancel, game.Pause, game.Resume, game.Extend, game.Yes, game.No, game.Stop},
	Guest:   {game.Yes, game.No, game.Stop, game.Back, game.Timezone},
}

var (
	commonVerbs = []game.Verb{idiom, game.Status, game.Help, game.Undo, game.CallMe, game.NewAddress, game.ShowRecord}
	// setUpVerbs are a starter's until they have a seat, where "name the murderer" names no game.
	setUpVerbs = []game.Verb{game.NewGame, game.InvitePeople, game.NameGame, game.AddBots, game.PickVariant, game.Pace}
)

func (p *Parser) allows(verb game.Verb) bool {
	for role, served := range p.roles {
		if served && slices.Contains(roleVerbs[Role(role)], verb) {
			return true
		}
	}
	return slices.Contains(commonVerbs, verb) || p.serves(Starter) && !p.serves(Player) && slices.Contains(setUpVerbs, verb)
}

// isInvited reports whether a yes or a no answers an invitation.
func (p *Parser) isInvited() bool { return p.serves(Invitee) || p.serves(Guest) }

func (p *Parser) serves(role Role) bool { return p.roles[role] }

// head is a verb as found in the text.
type head struct {
	verb     game.Verb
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
var correctable = []game.Verb{game.Move, game.Suggest, game.Accuse, game.Show, game.Passage, game.Pass, game.Enter,
	game.Status, game.Help, game.Notebook, game.Autoshow, game.Character, game.Timezone}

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
		if (verb == game.Pass || verb == game.Help) && !sameLetters(word, meant) {
			continue
		}
		if verb == game.Show && r.word(i+1) == "first" && r.gap(i+1) == space {
			return head{verb: game.ShowFirst, firmness: loose, from: i, to: i + 2, misspelt: true}, true
		}
		return head{verb: verb, firmness: loose, from: i, to: i + 1, misspelt: true}, true
	}
	return head{}, false
}
