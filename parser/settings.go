package parser

import (
	"slices"
	"strconv"
	"strings"

	"casefile/game"
	"casefile/internal/order"
)

var (
	switches = map[order.Verb][]setting{
		order.Autoshow: {{on: true, words: []string{"on", "enable", "yes"}}, {words: []string{"off", "disable", "no"}}},
		order.Updates:  {{on: true, words: []string{"all"}}, {words: []string{"digest"}}, {text: "turns"}},
		order.Pace:     {{text: "classic"}, {text: "brisk"}},
		order.Copies:   {{text: "each"}, {text: "nightly"}},
	}
	links        = wordSet("links")
	untils       = wordSet("untils")
	amounts      = wordSet("amounts")
	timeUnits    = wordSet("time units")
	answersBy    = phrases("answers by")
	teamTails    = phrases("team tails")
	teamPronouns = wordSet("team pronouns")
	theirLetter  = phrases("their letter")
	allTeams     = phrases("all teams")
	bots         = phrases("bots")
)

// setting is one position of a switch. It is named by its text, or else by one of its words.
type setting struct {
	on    bool
	text  string
	words []string
}

func (s setting) of(verb order.Verb) order.Order {
	return order.Order{Verb: verb, On: s.on, Text: s.text}
}

func (s setting) isNamed(word string) bool {
	return word != "" && word == s.text || slices.Contains(s.words, word)
}

// readSwitch reads an order with a few settings. The setting may be in the verb: "turn off autoshow".
func (r *reader) readSwitch(h head) clause {
	at := h.to
	if links.has(r.word(at)) {
		at++
	}
	var choices order.List
	for _, s := range switches[h.verb] {
		choices = append(choices, s.of(h.verb))
	}
	for i := h.from; i <= at; i++ {
		named := slices.IndexFunc(switches[h.verb], func(s setting) bool { return s.isNamed(r.word(i)) })
		if named >= 0 && (i < h.to || r.gap(i) < newline) {
			c := ordered(choices[named])
			c.to = max(h.to, i+1)
			return c
		}
	}
	if h.firmness != plain && (!r.startsClause(h.to) || r.word(h.from) == "update") {
		return r.chatFrom(h.from)
	}
	c := oneOf(h.verb, choices)
	c.to = h.to
	return c
}

// longestArgument is in words, and enough for a large team's addresses.
const longestArgument = 100

// argument is the free text from i to the end of the line or sentence, or to the next order or thanks.
func (r *reader) argument(i int) (text string, to int) {
	for to = i; to < min(r.last(), i+longestArgument) && r.gap(to) < newline && r.word(to) != sealed; to++ {
		if to > i && r.endsArgument(to) {
			break
		}
	}
	if to == i {
		return "", to
	}
	text = oneLine(r.typed(i, to))
	// A mark just outside the words belongs to them if its partner is inside: `Ann <ann@example.org>`.
	for _, pair := range []string{"<>", "()", `""`} {
		opener, closer := pair[:1], pair[1:]
		opened, closed := strings.Contains(text, opener), strings.Contains(text, closer)
		if closed && strings.HasSuffix(r.tokens[i].before, opener) {
			text = opener + text
		}
		if opened && strings.HasPrefix(r.tokens[to].before, closer) {
			text += closer
		}
	}
	return text, to
}

func (r *reader) endsArgument(i int) bool {
	word := r.word(i)
	if strings.Contains(r.tokens[i].before, ";") || conjunctions.has(word) && startsLower(r.typed(i, i+1)) || word == "please" || word == "thanks" {
		return true
	}
	if !r.startsClause(i) || !strings.ContainsAny(r.tokens[i].before, " \n") {
		return false
	}
	for skipped := 0; skipped < 2 && connectors.has(r.word(i)); skipped++ {
		i++
	}
	_, verb := r.verbAt(i)
	return verb || r.word(i) == sealed || greetings.length(r, i) > 0 && !r.isAddress(i) || subjects.length(r, i) > 0
}

// isAddress tells "hello@example.org" and "hello.ann@example.org" from a greeting.
func (r *reader) isAddress(i int) bool { return strings.Contains(r.word(i)+r.word(i+1), "@") }

func (r *reader) isDuration(i int) bool {
	unitFollows := timeUnits.has(r.word(i+1)) || timeUnits.has(r.word(i+2)) || r.word(i+1) == "couple" && timeUnits.has(r.word(i+3))
	return startsWithDigit(r.word(i)) || amounts.has(r.word(i)) && unitFollows
}

// readTime reads away, extend, invite or timezone. The caller interprets the text.
func (r *reader) readTime(h head) clause {
	at, prefix := h.to, ""
	switch word := r.word(at); {
	case r.gap(at) >= newline:
	case h.verb == order.Away && untils.has(word),
		h.verb == order.Extend && (untils.has(word) || word == "to") && r.dateAt(at+1+bonus(r.word(at+1) == "the", 1)) != "":
		at, prefix = at+1, "until "
	case h.verb == order.Invite && answersBy.length(r, at) > 0:
		at += answersBy.length(r, at)
	case links.has(word):
		at++
	}
	text, to := r.argument(at)
	if h.verb == order.Timezone && text != "" {
		text = r.sign(at) + text
	}
	missing, fits := "length of time", prefix != "" || r.isDuration(at)
	switch h.verb {
	case order.Invite:
		missing, fits = "time to answer by", r.word(at-1) == "by" || r.isDuration(at)
	case order.Timezone:
		missing, fits = "time zone", to-at <= 2 && !notNames.has(r.word(at)) || !strings.Contains(text, " ") ||
			hasKnownArgument(order.Order{Verb: h.verb, Text: text})
	}
	c := ordered(order.Order{Verb: h.verb, Text: prefix + text})
	switch {
	case text == "":
		c = incomplete(h.verb, missing)
		to = at
	case !fits:
		return r.chatFrom(h.from)
	case r.tone(at, to).any(hedge|negation) || strings.ContainsAny(text, doubleQuotes):
		c = c.doubted()
	}
	c.to = to
	return c
}

// sign is the minus of "-5", which tokens leave out.
func (r *reader) sign(i int) string {
	if before := r.tokens[i].before; startsWithDigit(r.word(i)) && (strings.HasSuffix(before, "-") || strings.HasSuffix(before, "−")) {
		return "-"
	}
	return ""
}

// longestTeamName is in words; more than that is a sentence.
const longestTeamName = 6

// readTeam reads the manager's ask, keep or drop.
func (r *reader) readTeam(h head) clause {
	if n := allTeams.length(r, h.to); n > 0 && h.verb == order.Keep && r.gap(h.to) == space && r.endsOrder(h.to+n) {
		c := ordered(order.Order{Verb: h.verb, Text: everyone})
		c.to = h.to + n
		return c
	}
	text, to := r.argument(h.to)
	end := to
	if cut, tail := r.endOfTeamName(h.to, to); cut < to {
		if r.tone(cut, to).any(reporting) || r.word(to) == "but" {
			return clause{kind: attempt, problem: Problem{Reason: Unclear, Verb: h.verb}, to: to}
		}
		text, to, end = oneLine(r.typed(h.to, cut)), cut, cut+tail
	}
	c := ordered(order.Order{Verb: h.verb, Text: text})
	switch named := !startsLower(text); {
	case text == "":
		c = incomplete(h.verb, "team")
	case to-h.to > longestTeamName || !named && notNames.has(r.word(h.to)):
		return r.chatFrom(h.from)
	case slices.ContainsFunc(r.tokens[h.to+1:to], func(t token) bool {
		return notNames.has(t.word) && t.word != "of" && startsLower(r.text[t.from:]) || t.word == "to"
	}):
		c = failed(Problem{Reason: Unclear, Verb: h.verb})
	}
	c.to = end
	return c
}

// endOfTeamName finds where a name gives way to a reason, or to a tail of the length returned.
func (r *reader) endOfTeamName(from, to int) (end, tail int) {
	for i := from + 1; i < to; i++ {
		if strings.ContainsAny(r.tokens[i-1].before, `<("`) || !strings.Contains(r.tokens[i].before, " ") || !startsLower(r.typed(i, i+1)) {
			continue
		}
		if r.gap(i) > space && teamPronouns.has(r.word(i)) {
			return i, 0
		}
		if n := teamTails.length(r, i); n > 0 && (i+n == to || r.gap(i+n) > space && teamPronouns.has(r.word(i+n))) {
			return i, n
		}
	}
	return to, 0
}

// readSeatOrder reads the host's orders that name a seat, and any addresses after it.
func (r *reader) readSeatOrder(h head) clause {
	o, at := r.readSeat(h)
	if o.Seat == 0 && o.Card == "" {
		return r.unnamed(h, mentions{to: h.to, stuck: at}, "seat")
	}
	if h.verb == order.Replace || h.verb == order.Allow {
		if links.has(r.word(at)) && r.gap(at+1) == space || r.word(at) == "with" {
			at++
		}
		if n := bots.length(r, at); n > 0 && h.verb == order.Replace && r.endsOrder(at+n) && !r.isAddress(at+n-1) {
			o.Text, at = "bot", at+n
		} else if o.Text, at = r.argument(at); !strings.Contains(o.Text, "@") {
			c := incomplete(h.verb, "address")
			c.to = at
			return c
		}
	}
	if h.verb == order.Resend && r.gap(at) == space {
		at += theirLetter.length(r, at)
	}
	c := ordered(o)
	c.to = at
	return c
}

// readSeat reads a seat's number or character. With neither, it stops at the word in their place.
func (r *reader) readSeat(h head) (order.Order, int) {
	o, at := order.Order{Verb: h.verb}, h.to
	for slices.Contains([]string{"to", "for", "the", "seat", "player", "team", "number"}, r.word(at)) && r.gap(at) < newline {
		at++
	}
	if r.gap(at) >= newline {
		return o, at
	}
	if number, err := strconv.Atoi(r.word(at)); err == nil && number >= 1 && number <= game.MaxSeats {
		o.Seat = game.Seat(number)
		return o, at + 1
	}
	m := r.nameOrTypoAt(at)
	if exact := r.nameAt(at); exact.length > 0 {
		m = exact
	}
	if owner := r.ownerAt(at); h.verb == order.Resend && owner.length > 0 {
		m = owner
	}
	if len(m.names) == 1 && m.class() == suspect {
		o.Card = game.Card(m.names[0].full)
		return o, at + m.length
	}
	return o, at
}
