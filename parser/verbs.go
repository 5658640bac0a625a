package parser

import (
	"slices"

	"casefile/game"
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
)

// wording is one way to say a verb.
type wording struct {
	verb     game.Verb
	firmness firmness
	phrases  phrasebook
}

func say(verb game.Verb, f firmness, patterns ...string) wording {
	return wording{verb: verb, firmness: f, phrases: phrases(patterns...)}
}

var wordings = byFirstWord(
	say(idiom, loose, "well done", "oh no|yes|yeah", "lets roll", "all done", "show you|him|her|them the ropes"),
	say(idle, loose, "stay|staying|remain|remaining|wait|stop put|here|there", "stay|staying|remain where i|we am|are",
		"stay|staying|remain|remaining", "done", "thats all|it [for] [now|me]", "thats my|our turn|go [done|over]",
		"do nothing", "pass|skip my|our|the turn|go", "skip"),

	say(game.Move, plain, "move"),
	say(game.Move, loose, `go|going|head|heading|walk|walking|run|moving|proceed|step|travel|visit|stroll|wander|dash|
		sneak|hurry|return|advance|goto|mv|pop|nip|rush|march|saunter|creep|tiptoe|hop|continue|off|onward|onwards`,
		"make|making my|our way", "take|put|bring|get|send me|us|myself", "my|our move [is]", "start walking|moving|heading",
		"make|aim|set for|off|out", "use my|our|the|this roll to get|go|move|head|walk"),
	say(game.Passage, plain, "passage|passageway", "secret passage|passageway|tunnel",
		"take|taking|use|using|via|through [the|a] [secret|hidden] passage|passageway|tunnel|shortcut",
		"go|going|move|head|sneak|slip|travel|nip through|thru|via|down|by|along|into [the|a] [secret|hidden] passage|passageway|tunnel",
		"move|enter [the] [secret] passage"),
	say(game.Enter, plain, "enter"),
	say(game.Enter, loose, "entering", "come|start in|at|from", "start me|us at|from", "use|take|pick|choose [the] entrance"),
	say(game.Roll, loose, "roll|rolling"),
	say(game.Roll, plain, "roll|rolling|throw [the|a|my] die|dice [for] [me|us]", "roll for me|us", "lets roll the die|dice"),
	say(game.Sail, plain, "sail"),
	say(game.Sail, loose, "sailing|boat|ferry", "set sail", "take|taking|catch|ride|use|board [the|a] [friendship] boat|ferry",
		"go|travel by boat|ferry"),
	say(game.Suggest, plain, "suggest", "make|making a|the|my|our|this suggestion", "my|our suggestion"),
	say(game.Suggest, loose, "suggesting|suggestion|propose|sug|sugg", "id|wed suggest", "i|we would suggest"),
	say(game.Accuse, plain, "accuse|jaccuse", "make|making an|the|my|our|this [final] accusation", "my|our [final] accusation"),
	say(game.Accuse, loose, "accusing|accusation|solution", "final answer|guess|accusation", "my|our final answer|guess"),
	say(game.End, loose, "end"),
	say(game.End, plain, "end|ending|finish|finishing [of] [my|our|the|this] turn|go [here|there]", "endturn",
		"end [it] here|there", "turn over|done|ends", "my|our turn is over|done|finished", "that ends my|our turn", "thats the end of my|our turn",

		"done|finished with my|our turn"),

	say(game.Show, plain, "show"),
	say(game.Show, loose, "showing|reveal|revealing", "disprove|refute [it|that|this] with|using",
		"i|we can show", "i|we can disprove|refute [it|that|this] with|using", "let him|her|them see"),
	say(game.Pass, loose, "pass|passing", "pass from|for me|us", "pass on this|that [one]"),
	say(game.Autoshow, plain, "autoshow", "auto show", "turn|switch|set autoshow", "turn|switch|set auto show",
		"turn|switch on|off autoshow", "turn|switch on|off auto show", "enable|disable autoshow", "enable|disable auto show"),
	say(game.Yes, solitary, "yes|yep|yeah|yup|aye|y"),
	say(game.Yes, loose, "confirm|confirmed [it|that]", "confirm my|the accusation"),
	say(game.No, solitary, "no|nope|nah"),
	say(game.Character, plain, "character", "my|our character"),
	say(game.Character, loose, "play|playing as"),
	say(game.Allow, loose, "allow [it|that|this|them] [address]"),

	say(game.Status, solitary, "status [update|report]", "game|my|current status", "show|send|give|get [me|us] [the|my|a] [game|current] status"),
	say(game.Help, solitary, "help [me]", "show|send [me|us] [the] help|instructions", "i|we need help"),
	say(game.Log, solitary, "log", "game log", "show|send|give|get [me|us] [the] [game|full] log"),
	say(game.Notebook, solitary, "notebook", "my notebook", "note book", "show|send|give|get [me|us] [the|my|our] notebook"),
	say(game.Updates, loose, "updates|update", "set|switch|change [my] updates"),
	say(game.Away, loose, "away", "be away", "mark|set me|us [as] away"),
	say(game.Back, solitary, "back", "im|were back", "i|we am|are back"),
	say(game.Timezone, plain, "timezone", "time zone", "my|our timezone", "my|our time zone",
		"set|change [my|our|the] timezone", "set|change [my|our|the] time zone"),
	say(game.Resign, plain, "resign", "resign [from] the|this game"),
	say(game.Stop, solitary, "stop"),
	say(game.Stop, plain, "unsubscribe [me]"),

	say(game.Pause, loose, "pause", "pause for|over the holidays|weekend|moment", "pause for a while|bit"),
	say(game.Pause, plain, "pause the|this game", "pause play", "put the|this game on hold",
		"pause the|this game for|over the holidays|weekend|moment", "pause the|this game for a while|bit"),
	say(game.Resume, loose, "resume|unpause"),
	say(game.Resume, plain, "resume|unpause the|this game", "resume play"),
	say(game.Abort, plain, "abort", "abort the|this game"),
	say(game.Extend, plain, "extend [the] [deadline|deadlines|turn|clock]"),
	say(game.Extend, loose, "give him|her|them|everyone|everybody another", "give him|her|them|everyone|everybody an extra"),
	say(game.Replace, plain, "replace"),
	say(game.Disqualify, plain, "disqualify"),
	say(game.Resend, plain, "resend", "re send"),
	say(game.Rematch, loose, "rematch", "start|have|play a rematch"),

	say(game.Invite, plain, "invite [everyone|all|them|the] [teams]", "send [out] [the] invitations|invites [out]"),
	say(game.Start, loose, "start", "start|begin the game", "start it"),
	say(game.Ask, loose, "ask"),
	say(game.Keep, loose, "keep"),
	say(game.Drop, loose, "drop"),
)

// inviteeWordings are answers to an invitation, and mere chat from anybody else.
var inviteeWordings = byFirstWord(
	say(game.Yes, plain, "were|im in", "i|we am|are in", "count me|us in", "sign me|us up", "i|we accept",
		"i|we can play", "i|we can make it", "ill|well play", "i|we will play", "ill|well be there",
		"id|wed love|like to [play]", "i|we would love|like to [play]"),
	say(game.No, plain, "were|im out", "i|we am|are out", "count me|us out", "i|we decline", "not this time",
		"i|we cant|cannot|wont play", "i|we cant|cannot|wont make it", "cant|cannot make it",
		"i|we wont be able to play|come", "i|we wont be able to make it", "ill|well sit this one out", "ill|well pass"),
	say(game.Character, loose, "ill|well take|be|have|play [as]", "i|we pick|choose|want", "id|wed like"),
)

func byFirstWord(all ...wording) map[string][]wording {
	index := map[string][]wording{}
	for _, w := range all {
		for first := range w.phrases {
			index[first] = append(index[first], w)
		}
	}
	return index
}

var roleVerbs = map[Role][]game.Verb{
	Player: {idle, game.Move, game.Passage, game.Enter, game.Roll, game.Sail, game.Suggest, game.Accuse, game.End,
		game.Show, game.Pass, game.Autoshow, game.Yes, game.No, game.Character, game.Allow, game.Log, game.Notebook,
		game.Say, game.Team, game.Updates, game.Away, game.Back, game.Timezone, game.Resign, game.Stop},
	Host: {game.Pause, game.Resume, game.Abort, game.Extend, game.Replace, game.Disqualify, game.Allow, game.Announce,
		game.Resend, game.Rematch, game.Log, game.Timezone},
	Keeper:  {game.Invite, game.Start},
	Manager: {game.Ask, game.Keep, game.Drop, game.Stop},
	Invitee: {game.Yes, game.No, game.Character, game.Stop, game.Back, game.Timezone},
}

func (p *Parser) allows(verb game.Verb) bool {
	return verb == idiom || verb == game.Status || verb == game.Help || slices.Contains(roleVerbs[p.role], verb)
}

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
	try(wordings[r.word(i)])
	if r.role == Invitee {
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
		return head{verb: verb, firmness: loose, from: i, to: i + 1, misspelt: true}, true
	}
	return head{}, false
}
