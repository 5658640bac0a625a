package parser

import (
	"strings"
	"unicode/utf8"

	"casefile/internal/order"
)

var (
	talkIdioms      = phrases("talk idioms")
	wholeTalkIdioms = phrases("whole talk idioms")
	teamOpeners     = wordSet("team openers")
	privately       = phrases("privately")
	audiences       = phrases("audiences")
	tellings        = phrases("tellings")
)

// talkVerb is the kind of talk that the word at i starts, if the role has it.
func (r *reader) talkVerb(i int) order.Verb {
	verb := order.Verb(r.word(i))
	if (verb == order.Say || verb == order.Team || verb == order.Announce) && r.allows(verb) {
		return verb
	}
	return ""
}

// talkAt reads the talk that starts at i, and says where it ends. With none it returns nil and i.
func (r *reader) talkAt(i int) (*clause, int) {
	verb, body := r.talkOpening(i)
	if verb == "" {
		return nil, i
	}
	start, end := r.tokens[body-1].to, r.nextLine(body-1)
	text := r.text[start:lineEnd(r.text, start)]
	personal := isPersonal(verb)
	if personal {
		text = personalLeadIn.ReplaceAllString(text, " ")
	}
	if text != "" && text[0] != ' ' && text[0] != ':' && (verb != order.Team || text[0] != ',') {
		return nil, i
	}
	marked := personal || r.introduces(body) || r.opensLine(i) && r.typed(i, body) == string(verb)
	if !marked && r.isTalkIdiom(i, end, text) {
		return nil, i
	}
	doubtful := verb == order.Say && !r.opensLine(body) && privately.length(r, body) > 0 ||
		verb == order.Team && !marked && (strings.HasPrefix(text, ",") || r.typed(i, body) == "Team" && !teamOpeners.has(r.word(body)))
	rest, end, runsOn := r.wrappedTalk(end)
	text = r.unquoted(i, strings.TrimSpace(strings.TrimPrefix(text, ":"))+rest)

	c := ordered(order.Order{Verb: verb, Text: strings.TrimSpace(text)})
	if verb == order.Tell {
		seat, _ := r.toldSeat(i)
		c.order.Seat, c.order.Card = seat.Seat, seat.Card
	}
	switch {
	case c.order.Text == "" && !marked:
		return nil, i
	case verb == order.Tell && c.order.Seat == 0 && c.order.Card == "":
		c = incomplete(verb, "seat")
	case c.order.Text == "":
		c = incomplete(verb, "text")
	case utf8.RuneCountInString(text) > order.MaxTalk:
		c = failed(Problem{Reason: TooLong, Verb: verb})
	case verb == order.Say && r.hidesTeamTalk(c.order.Text):
		c = failed(Problem{Reason: Unclear, Verb: verb, Word: string(order.Team)})
	case doubtful || runsOn, verb == order.ToHost && r.hidesTeamTalk(c.order.Text):
		c = failed(Problem{Reason: Unclear, Verb: verb})
	}
	c.subject = r.introduces(body)
	return &c, end
}

// talkOpening finds a talk verb that starts a clause at i, and the token after it.
func (r *reader) talkOpening(i int) (order.Verb, int) {
	previous := r.word(i - 1)
	opens := r.gap(i) > space || previous == "and" || previous == "then" || previous == "please" || previous == "also"
	if body := r.hostOpening(i); opens && body > i {
		return order.ToHost, body
	}
	if body := r.tellOpening(i); opens && body > i {
		return order.Tell, body
	}
	if n := tellings.length(r, i); opens && n > 0 && r.serves(order.Player) && r.introduces(i+n) {
		if strings.HasPrefix(r.word(i+n-1), "team") {
			return order.Team, i + n
		}
		return order.Say, i + n
	}
	if opens || (previous == "i" || previous == "ill" || previous == "we") && r.introduces(i+1) {
		return r.talkVerb(i), i + 1
	}
	return "", i
}

// introduces reports whether a colon or an opening quote stands before i.
func (r *reader) introduces(i int) bool {
	t := r.tokens[i]
	return strings.HasPrefix(t.before, ":") || !r.opensLine(i) && r.opensQuote(i)
}

// isTalkIdiom spots "Say hello to Ann", "Team meeting is Friday" and "Say I accuse him, what then?".
func (r *reader) isTalkIdiom(i, end int, text string) bool {
	n := wholeTalkIdioms.length(r, i)
	supposing := r.word(i) == "say" && (r.word(i+1) == "i" || r.word(i+1) == "we") && strings.HasSuffix(text, "?")
	return supposing || talkIdioms.length(r, i) > 0 || n > 0 && i+n == end || isNumber(r.word(i+1)) && r.word(i) == "team"
}

// wrappedTalk gathers the lines from i on that a mail program broke off a line
// of talk. It cannot tell if one that starts like an order is more talk.
func (r *reader) wrappedTalk(i int) (text string, end int, runsOn bool) {
	end = i
	wrapped := false // some line can only be the rest of a sentence
	for ; r.mayContinueTalk(i) && len(text) <= utf8.UTFMax*order.MaxTalk; i = r.nextLine(i) {
		if r.startsLikeOrder(i) {
			if !r.isFreshOrder(i) {
				return text, i, true
			}
			break
		}
		wrapped = wrapped || r.gap(i) < newline || r.gap(i) == newline && r.nameAt(i).length > 0
		start := r.tokens[i-1].to + len(r.tokens[i].trailing()) + 1
		text += " " + strings.TrimSpace(r.text[start:lineEnd(r.text, start)])
	}
	if !wrapped {
		return "", end, false
	}
	return text, i, false
}

func (r *reader) mayContinueTalk(i int) bool {
	return i < r.last() && !r.tokens[i].startsParagraph() && r.looksWrapped(i)
}

// isFreshOrder reports whether the line at i was typed as one: wrapped prose
// would go on with a capital after a full stop. An accusation is never trusted so.
func (r *reader) isFreshOrder(i int) bool {
	return r.gap(i) == stop && startsLower(r.typed(i, i+1)) && !r.clauseAt(i+planOpeners.length(r, i)).is(order.Accuse)
}

func (p *Parser) asTalk(text string) *reader {
	return &reader{Parser: p, text: text, tokens: scan(text)}
}

// message is talk without the words that only say whom it is for, as in "to everybody: hello" and `"hello" to everybody`.
func (p *Parser) message(talk string) string {
	r, from := p.asTalk(talk), 0
	for n := audiences.length(r, 0); n > 0; n = audiences.length(r, from) {
		from += n
	}
	if r.gap(from) == space && from > 0 && r.word(0) != "to" && !r.opensQuote(from) { // "that is fun"
		from = 0
	}
	if from > 0 && from < r.last() {
		return r.unquoted(from, talk[r.tokens[from].from:])
	}
	for i := 1; i < r.last() && r.opensQuote(0); i++ {
		if i+audiences.length(r, i) == r.last() && strings.ContainsAny(r.tokens[i].before, quoteMarks) {
			return strings.Trim(talk[:r.tokens[i].from], " "+quoteMarks)
		}
	}
	return talk
}

// hidesTeamTalk reports whether public talk goes on to words meant for the team: "hi; team I hold the Rope".
func (p *Parser) hidesTeamTalk(talk string) bool {
	r := p.asTalk(talk)
	for i := range r.last() {
		verb, body := r.talkOpening(i)
		if verb != order.Team || body == r.last() {
			continue
		}
		parted := i > 0 && (r.gap(i) == stop || strings.Contains(r.tokens[i].before, ";"))
		likeOrder := teamOpeners.has(r.word(body)) || parted && r.typed(i, body) == string(order.Team)
		if r.introduces(body) || likeOrder && r.gap(body) == space && talkIdioms.length(r, i) == 0 {
			return true
		}
	}
	return false
}

func (r *reader) startsLikeOrder(i int) bool {
	if n := planOpeners.length(r, i); n > 0 && r.opensPlan(i, i+n) {
		return true
	}
	return r.talkVerb(i) != "" || r.hostOpening(i) > i || r.tellOpening(i) > i || r.clauseAt(i).isAttempt()
}

// unquoted drops the closing mark of talk that was quoted or emphasised verb and all.
func (r *reader) unquoted(i int, text string) string {
	before := r.tokens[i].before
	if opener, _ := utf8.DecodeLastRuneInString(before); strings.ContainsRune(quoteMarks+"*_", opener) {
		return strings.TrimRight(text, quoteMarks+"*_")
	}
	return text
}
