package parser

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/parser/language"
)

// Mail programs that wrap lines do so between these columns.
const narrowestWrap, widestWrap = 70, 80

// takesRestOfLine reports whether a match ends with words that are taken as typed.
func (m match) takesRestOfLine() bool {
	return m.values != nil && (m.values.slot == language.Text || m.values.slot == language.Title)
}

// restOfLine takes what follows the token before i, as it was typed. A title may also end at any punctuation.
func (r *reader) restOfLine(slot language.Slot, i int, pause bool) (found []value) {
	start := r.tokens[i-1].to
	line, _, _ := strings.Cut(r.text[start:], "\n")
	rest := line[len(colon.FindString(line)):]
	if pause && rest == line {
		rest = line[len(commaOrDash.FindString(line)):]
	}
	if rest == line && !strings.HasPrefix(line, " ") || slot == language.Title && rest != line && !pause {
		return nil
	}
	start += len(line) - len(rest)
	end := r.lineEnd(i - 1)
	for to := i + 1; to < end && slot == language.Title; to++ {
		if r.tokens[to].gap > space {
			found = append(found, value{slot: slot, from: i, to: to, quality: exact, text: r.text[start:r.tokens[to-1].to]})
		}
	}
	found = append(found, value{slot: slot, from: i, to: end, quality: exact, text: rest})
	for at := range found {
		if found[at].text = strings.TrimSpace(found[at].text); slot == language.Title {
			found[at].text = strings.Trim(found[at].text, quoteMarks+".")
		} else if lineStart := strings.LastIndexByte(r.text[:start], '\n') + 1; strings.IndexAny(r.text[lineStart:], quoteMarks+"*_") == 0 {
			found[at].text = strings.TrimRight(found[at].text, quoteMarks+"*_") // the order was quoted, verb and all
		}
	}
	return slices.DeleteFunc(found, func(v value) bool { return v.text == "" })
}

var commaOrDash, colon = regexp.MustCompile(`^(,| [-–—] )`), regexp.MustCompile(`^(:| : )`)

// opensTalk reports whether such a match starts a clause.
func (r *reader) opensTalk(m match) bool {
	isSignature := r.tokens[m.from].gap == paragraph && r.isHeading(m.from)
	return !isSignature && (r.tokens[m.from].gap > space || r.startsLine(m.from) || r.is(language.Conjunctions, m.from-1) || r.is(language.Requests, m.from-1) || r.has(max(m.from-2, 0), m.from, language.Requests))
}

// isMarked reports whether talk is so for certain: its verb has a colon, or starts a sentence in lower case.
func (r *reader) isMarked(m match) bool {
	return r.hasColon(m) || m.words == 1 && r.startsLower(m.from) && (r.tokens[m.from].gap >= stop || r.startsLine(m.from)) && !strings.HasPrefix(r.after(m.from), ",")
}

func (r *reader) hasColon(m match) bool { return colon.MatchString(r.after(m.values.from - 1)) }

// doubtOfTalk says why talk may not be meant for its audience as it stands.
func (r *reader) doubtOfTalk(m match) Doubt {
	first := m.values.from
	if !r.isMarked(m) && first < m.to && m.words == 1 && (r.startsLower(first) && r.isStrange(first) || m.verb() == order.Say && r.sentences[r.tokens[m.to-1].sentence].asks) {
		return Doubt{Cause: reason.Reworded}
	}
	if next := m.to; r.tokens[next].gap < paragraph && r.tokens[next].piece != nil && r.tokens[next].piece.Section != nil && m.values.slot == language.Text {
		lineStart := strings.LastIndexByte(r.text[:r.tokens[m.from].from], '\n') + 1
		line, _, _ := strings.Cut(r.text[lineStart:], "\n")
		width := utf8.RuneCountInString(line)
		isFresh := strings.ContainsAny(r.after(next-1), ".!?") && r.startsLower(next) && !r.given().Has(order.Accuse)
		if width <= widestWrap && width+1+len(r.tokens[next].word) > narrowestWrap && !isFresh {
			return Doubt{Cause: reason.LongTalk}
		}
	}
	return Doubt{}
}

// secretIn says why talk to the table, or to a host who plays, may give something away. A colon after the verb sends it as it is.
func (r *reader) secretIn(o order.Order) Doubt {
	if o.Verb != order.Say && (o.Verb != order.ToHost || r.View != nil && !r.View.Rules.HostPlays) || !r.roles.Has(order.Player) {
		return Doubt{}
	}
	var readings []*reader // talk may be in any language, or in several
	for _, p := range r.For(0).likeliest(r.tellingWords(o.Text, nil)) {
		readings = append(readings, p.reader(o.Text, Situation{}))
	}
	has := func(from int, class language.Class) bool {
		return slices.ContainsFunc(readings, func(talk *reader) bool { return talk.has(from, talk.last(), class) })
	}
	hidesTeamTalk := has(1, language.TeamTalk)
	if !hidesTeamTalk && slices.ContainsFunc(r.pieces, func(m match) bool {
		return m.takesRestOfLine() && m.values.text == o.Text && m.words == 1 && r.hasColon(m)
	}) {
		return Doubt{}
	}
	namesCard := false
	for rank, talk := range readings {
		for i := range talk.last() {
			for _, v := range append(talk.named(language.Card, i), talk.plurals(i)...) {
				if v.quality < exact && rank > 0 && talk.language != r.language { // one language's word is often a typo in another
					continue
				} else if namesCard = true; v.quality > guessed && r.isSecret(game.Card(v.text)) {
					return Doubt{reason.SecretInTalk, v.text}
				}
			}
		}
	}
	if hidesTeamTalk || o.Verb == order.Say && (r.opensWithMate(o) || has(0, language.Secrecy) || !namesCard && has(0, language.Holdings)) {
		return Doubt{reason.PrivateTalk, excerpt(o.Text)}
	}
	return Doubt{}
}

// opensWithMate reports whether talk starts with the name of another in the sender's team. In German "sag Amy, dass" is "tell Amy that".
func (r *reader) opensWithMate(o order.Order) bool {
	return r.View != nil && slices.ContainsFunc(r.pieces, func(m match) bool {
		return m.takesRestOfLine() && m.values.text == o.Text && slices.ContainsFunc(r.knownNames(language.Seat, m.values.from), func(v value) bool {
			return v.seat == r.View.Seat && v.text == "" && !slices.Contains(wordsOf(r.Sender), r.tokens[v.from].word)
		})
	})
}

// plurals lists the names that a token is the plural of. No order takes one for sure, but "the ropes are mine" tells as much as the name.
func (r *reader) plurals(i int) (found []value) {
	for _, ending := range r.language.List("plural endings") {
		singulars := r.names.spellings[strings.TrimSuffix(r.tokens[i].word, ending)]
		found = append(found, filter(singulars, func(v value) bool { return v.quality == exact && v.slot != language.Entrance })...)
	}
	return found
}

// wholeTalk reads a mail that opens with talk as all one message, as when a keeper writes an announcement like a letter.
// A player's other lines may be their move, so for them it does so only if those give no order.
func (r *reader) wholeTalk() order.List {
	opens := slices.ContainsFunc(r.matches, func(m match) bool { return m.from == 0 && m.takesRestOfLine() }) || r.last() > 1 && r.isIntroduced(1)
	if !opens || r.leftOver(0, r.last()) == 0 {
		return nil
	}
	whole := r.reader(oneLine(r.text), r.Situation).given()
	if len(whole) != 1 || !whole[0].Is(order.Talks) || utf8.RuneCountInString(whole[0].Text) > order.MaxTalk || r.secretIn(whole[0]).Cause != "" {
		return nil
	}
	if best, _ := r.score(); len(best) > 1 && !whole.Is(order.Announce) {
		return nil
	}
	return whole
}
