package parser

import (
	"net/mail"
	"regexp"
	"slices"
	"strings"

	"casefile/internal/order"
	"casefile/internal/when"
)

// weight is how much some left-over words matter.
type weight int

const (
	nothing  weight = iota
	harmless        // in other sentences, with no name and no cue of doubt
	telling
)

// leftovers is what the allow-list does not account for (R1).
type leftovers struct {
	most    weight
	doubt   Doubt    // about the first of the weightiest
	hunches []string // to be remembered
	chats   bool     // some sentence is all chat
	// strangers are the tokens that were taken for somebody's name, and where each ends.
	strangers map[int]int
}

func (l *leftovers) note(w weight, cause Cause, text string) {
	if w > l.most {
		l.most, l.doubt = w, Doubt{Cause: cause, Words: excerpt(text)}
	}
}

func (l *leftovers) remember(text string) {
	if text = oneLine(text); len(text) <= longestAside && len(l.hunches) < mostAsides && !slices.Contains(l.hunches, text) {
		l.hunches = append(l.hunches, text)
	}
}

var (
	misgivers    = phrases("cues of doubt")
	smallTalk    = phrases("small talk")
	gameTalk     = phrases("game talk")
	backPointers = phrases("back pointers")
	otherSenses  = phrases("other senses")
	timeWords    = wordSet("time words")
)

// accountant goes through a text, and finds the words that are no part of an order or of good manners.
type accountant struct {
	hearing
	r    *reader
	left leftovers

	next    int  // the first token that has not been looked at
	ordered bool // an order came before it
	travels bool // the text moves the piece
	passes  bool // the text says "pass" outright
}

func (h hearing) account(r *reader, sentences []sentence) leftovers {
	a := accountant{hearing: h, r: r, left: leftovers{strangers: map[int]int{}}}
	for _, s := range sentences {
		for _, c := range s.clauses {
			a.travels = a.travels || c.is(travelVerbs...)
			a.passes = a.passes || c.is(order.Pass) && !c.informal
		}
	}
	for _, s := range sentences {
		a.sentence(s)
	}
	if r.hasSign(doubtSigns) {
		a.left.note(telling, LeftOver, r.text)
	}
	return a.left
}

func (a *accountant) sentence(s sentence) {
	r, noted := a.r, false
	for _, c := range s.clauses {
		if c.kind == anOrder || c.kind == courtesy || c.isIdle() && !a.travels && !a.ordered {
			a.readClause(s, c)
			continue
		}
		if a.next = a.skipManners(max(a.next, c.from), c.to); a.next < c.to && !noted {
			w := telling
			if !s.has(anOrder) {
				w, a.left.chats = a.weightOfChat(s), true
			}
			a.left.note(w, LeftOver, r.typed(c.from, r.endOfChat(s, c)))
			noted = true
		}
		a.next = max(a.next, c.to)
	}
	if s.from > 0 && r.hesitates(s) {
		a.left.note(telling, LeftOver, r.typed(s.from, s.to))
	}
}

// readClause looks at a clause that the reader understood, for the places where it takes words on trust.
func (a *accountant) readClause(s sentence, c clause) {
	a.checkGreetings(max(a.next, c.from), c.body)
	a.next = max(a.next, c.to)
	switch {
	case c.kind != anOrder:
		return
	case !a.knowsArgument(c.order):
		a.left.note(telling, LeftOver, c.order.Text)
	case c.is(order.No, order.Undo, order.Cancel) && c.order.Text == "" && a.ordered: // it may take that order back
		a.left.note(telling, LeftOver, a.r.typed(c.from, c.to))
	case isPlay(c.order.Verb) && !c.is(order.Accuse) && otherSenses.within(a.r, c.from, c.to):
		a.left.note(telling, Reworded, "")
	case c.informal && (!a.passes || !c.is(order.Pass)):
		a.left.note(a.r.weightOfWording(s), Reworded, "")
	}
	a.ordered = a.ordered || !c.is(order.No)
}

// weightOfWording judges a sentence with an informal order in it, which a laugh or a "next" can turn into chat.
func (r *reader) weightOfWording(s sentence) weight {
	if jests.within(r, s.from, s.to) || r.word(s.to-1) == "next" {
		return telling
	}
	return harmless
}

func (c clause) isIdle() bool { return c.kind == hint && c.problem.Verb == order.End }

// endOfChat is where the run of clauses from c on meets an order or the end of its sentence.
func (r *reader) endOfChat(s sentence, c clause) int {
	for _, next := range s.clauses {
		if next.from > c.from && next.kind == anOrder {
			return next.from
		}
	}
	return s.to
}

// hesitates spots a sentence that is all courtesies, and yet sounds like second thoughts: "Oops", "Hmm, actually".
func (r *reader) hesitates(s sentence) bool {
	return !s.has(anOrder) && slices.ContainsFunc(r.tokens[s.from:s.to], func(t token) bool { return hesitations.has(t.word) })
}

var hesitations = wordSet("hesitations")

// weightOfChat judges a sentence with no order in it. There are too many ways to take an order back for any list,
// so a few words after one, or words that point back at it, are harmless only if they are known as small talk.
func (a *accountant) weightOfChat(s sentence) weight {
	const terse = 3 // words
	r := a.r
	reacts := s.to-s.from <= terse || backPointers.within(r, s.from, s.to)
	if a.ordered && reacts && !smallTalk.within(r, s.from, s.to) || gameTalk.within(r, s.from, s.to) {
		return telling
	}
	return r.weightOf(s.from, s.to)
}

// weightOf judges left-over words that stand apart from the orders. Its lists can only make a mail less sure.
func (r *reader) weightOf(from, to int) weight {
	const doubts = condition | hedge | negation | otherTime | reporting | retraction
	if r.tone(from, to).any(doubts|ofGame) || misgivers.within(r, from, to) || strings.ContainsAny(r.tokens[to].trailing(), "?？:") {
		return telling
	}
	for i := from; i < to; i++ {
		if r.word(i) == sealed || r.ownerAt(i).length > 0 || r.isMisgiving(i) {
			return telling
		}
	}
	return harmless
}

// knowsArgument reports whether every word of an order's free text is accounted for. Only the caller knows the teams.
func (h hearing) knowsArgument(o order.Order) bool {
	switch {
	case takesTeam(o.Verb), o.Verb == order.Add, (o.Verb == order.Yes || o.Verb == order.No) && o.Text != "":
		return h.Legal == nil || h.Legal(order.List{o})
	case o.Verb == order.CallMe: // the button of a proposal must be sure
		return looksLikeName(o.Text) || h.isKnownName(o.Text) || h.Proposed && h.words.Text == o.String()
	case o.Verb == order.NameGame: // "Name: Tom Reed" is a signature
		return !h.isKnownName(o.Text) || strings.Contains(h.words.Text, o.String())
	}
	return hasKnownArgument(o)
}

func hasKnownArgument(o order.Order) bool {
	switch o.Verb {
	case order.Timezone:
		_, err := when.Zone(o.Text)
		return err == nil
	case order.Away, order.Extend, order.Invite:
		return !slices.ContainsFunc(foldedWords(o.Text), func(word string) bool { return !isTimeWord(word) })
	case order.Replace, order.Allow:
		_, err := mail.ParseAddressList(o.Text)
		return err == nil || o.Text == "bot" ||
			!slices.ContainsFunc(strings.Fields(o.Text), func(word string) bool { return !strings.Contains(word, "@") && word != "and" })
	}
	return true
}

// figures matches "3", "36h", "1h30m", "3rd", "6pm" and the "03t1800" of a date and time.
var figures = regexp.MustCompile(`^(\d+(st|nd|rd|th|[ap]m|t|z|ms|s|secs?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|wks?|weeks?)?)+$`)

func isTimeWord(word string) bool {
	return figures.MatchString(word) || timeWords.has(word) || timeUnits.has(word) || amounts.has(word) || calendarWords.has(word)
}
