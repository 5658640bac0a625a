package parser

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/when"
)

// requests guesses at the orders that are no part of play: settings, talk, and those of the other roles.
// read is those that the reader made out. Requests add up, unless they cannot share a mail.
func (g guesser) requests(read order.List) []candidate {
	orders := slices.Clone(read)
	var rivals []candidate
	last := cue{from: -1}
	for _, c := range firstFew(g.cues, g.opposites(), g.implied()) {
		if last.from >= 0 && c.from > last.from && isTalk(last.verb) {
			break
		}
		if c.verb == order.Add {
			orders = g.withNewcomers(orders, c)
			continue
		}
		o, complete := g.request(c)
		known := slices.ContainsFunc(orders, func(other order.Order) bool {
			forAnotherTeam := sameKind(o.Verb, order.Yes) && other.Text != ""
			return other == o || sameKind(other.Verb, o.Verb) && !takesTeam(o.Verb) && !forAnotherTeam
		})
		switch {
		case !complete || known:
		case len(orders) > 0 && (isSole(o.Verb) || isSole(orders[0].Verb) || o.Verb == order.Back || orders[0].Verb == order.Back):
			rivals = append(rivals, candidate{orders: order.List{o}, behind: bonus(!takesTime(o.Verb), 1) - bonus(takesTime(o.Verb), tie+1)})
		default:
			orders, last = append(orders, o), c
		}
	}
	if len(orders) == 0 {
		return nil
	}
	return append([]candidate{{orders: orders}}, rivals...)
}

// withRequests adds to what was read any request that is borne out by a time, a name or the like.
func (g guesser) withRequests(read order.List) order.List {
	orders := slices.Clone(read)
	for i, o := range orders {
		orders[i] = g.r.withGameNight(o)
	}
	for _, c := range firstFew(g.cues, g.implied()) {
		if c.verb == order.Add {
			orders = g.withNewcomers(orders, c)
		} else if o, complete := g.request(c); complete && (o.Text != "" || o.Card != "") && find(orders, o.Verb) < 0 && find(orders, order.Resign, order.Stop) < 0 {
			orders = append(orders, o)
		}
	}
	return orders
}

// firstFew bounds the work on a text that is all cues.
func firstFew(cues ...[]cue) []cue {
	const most = 12
	all := slices.Concat(cues...)
	return all[:min(len(all), most)]
}

func isTalk(verb order.Verb) bool {
	return order.RowOf(verb).Is(order.Talks)
}

func isPersonal(verb order.Verb) bool { return verb == order.ToHost || verb == order.Tell }

func isSole(verb order.Verb) bool { return verb == order.Resign || verb == order.Stop } // D4

func takesTeam(verb order.Verb) bool {
	return verb == order.Ask || verb == order.Keep || verb == order.Drop
}

func takesTime(verb order.Verb) bool {
	return verb == order.Away || verb == order.Extend || verb == order.Invite
}

// opposites are the denied cues that mean something too: "we can't come", "don't show cards for me".
func (g guesser) opposites() []cue {
	var cues []cue
	for _, c := range g.deniedCues {
		if c.verb == order.Yes {
			c.verb = order.No
		}
		if c.verb == order.No || c.verb == order.Autoshow {
			cues = append(cues, c)
		}
	}
	return cues
}

var (
	questionWords = wordSet("question words")
	stretches     = phrases("stretches")
	helpWords     = wordSet("words of a call for help")
)

// implied are the cues that go without saying: an invitee's suspect is a character and their "not" a no,
// a host's length of time is an extension, a player's "until" or "for a week" is an absence, and a short question
// about oneself asks for help or the status.
func (g guesser) implied() []cue {
	r := g.r
	says := func(set words) bool {
		return slices.ContainsFunc(r.tokens, func(t token) bool { return set.has(t.word) })
	}
	lasts := g.isShort() && stretches.within(r, 0, r.last()) && !r.tone(0, r.last()).any(unreal)
	unexplained := len(g.cues) == 0 && g.isShort()
	switch {
	case r.picksCharacter() && slices.ContainsFunc(g.clues, func(c clue) bool { return c.class == suspect && !g.isSpokenTo(c) }):
		return []cue{{verb: order.Character}}
	case g.isInvited() && unexplained && len(g.deniedCues) == 0 && denials.within(r, 0, r.last()):
		return []cue{{verb: order.No}}
	case g.serves(order.Player) && r.asked == "" && unexplained && r.word(0) == "again" && r.gap(1) > space:
		return []cue{{verb: order.Rematch}}
	case g.serves(order.Host) && !g.serves(order.Player) && unexplained:
		return []cue{{verb: order.Extend}}
	case g.serves(order.Player) && len(g.cues)+len(g.clues) == 0 && (says(untils) && r.tone(0, r.last()).any(firstPerson) || lasts):
		return []cue{{verb: order.Away}}
	case !unexplained || len(g.clues)+len(g.remarked)+len(g.denied) > 0 || !says(questionWords):
	case says(helpWords):
		return []cue{{verb: order.Help}}
	case r.tone(0, r.last()).any(firstPerson) && questionWords.has(r.word(0)):
		return []cue{{verb: order.Status}}
	}
	return nil
}

var (
	switchedOff  = phrases("switched off")
	ownTurns     = phrases("own turns")
	settingSigns = map[order.Order]phrasebook{
		{Verb: order.Pace, Text: "brisk"}:     phrases("signs of a brisk pace"),
		{Verb: order.Pace, Text: "classic"}:   phrases("signs of a classic pace"),
		{Verb: order.Copies, Text: "each"}:    phrases("signs of each copy"),
		{Verb: order.Copies, Text: "nightly"}: phrases("signs of nightly copies"),
	}
)

// guessSetting finds the last pace, or way to send copies, that the sender speaks of and means.
func (g guesser) guessSetting(verb order.Verb) (o order.Order, complete bool) {
	for i, s := range g.r.stances() {
		for setting, signs := range settingSigns {
			if s == meant && setting.Verb == verb && signs.length(g.r, i) > 0 && g.r.word(i-1) != "from" {
				o, complete = setting, true
			}
		}
	}
	return o, complete
}

// request fills in the order that a cue points to.
func (g guesser) request(c cue) (o order.Order, complete bool) {
	o.Verb = c.verb
	r := g.r
	switch c.verb {
	case order.Yes, order.No:
		return o, g.Proposed || g.isInvited() && (g.mayAnswer == nil || g.mayAnswer(c)) || g.allows(order.NewGame)
	case order.Undo:
		return o, true
	case order.Autoshow, order.Updates:
		if c.verb == order.Updates && ownTurns.within(r, 0, r.last()) {
			return order.Order{Verb: c.verb, Text: "turns"}, true
		}
		o.On = !switchedOff.within(r, 0, r.last()) && !slices.Contains(g.deniedCues, c)
	case order.Pace, order.Copies:
		return g.guessSetting(c.verb)
	case order.ShowFirst:
		return g.guessShowFirst(c)
	case order.Away, order.Extend, order.Invite:
		if o.Text = r.timeNear(c); c.verb == order.Invite {
			o.Text = cmp.Or(r.deadlineAndStart(), o.Text)
		}
		return r.withGameNight(o), o.Text != ""
	case order.Timezone:
		o.Text = r.zoneNear(c)
		return o, o.Text != ""
	case order.Say, order.Team, order.Announce, order.ToHost:
		o.Text = r.talkAfter(c)
		return o, o.Text != ""
	case order.Keep, order.Drop: // only news can say whom these are about
		return o, false
	case order.Ask:
		o.Text = cmp.Or(g.teamNear(c), joinAddresses(r.peopleNear(c)))
		return o, o.Text != ""
	case order.CallMe:
		o.Text, _ = r.ownNameAt(c.to)
		return o, looksLikeName(o.Text)
	case order.NewAddress, order.Watcher, order.Subscribe, order.Remove, order.InvitePeople:
		o.Text = g.guessAddresses(c)
		return o, o.Text != ""
	case order.AddBots:
		o.Text = r.valueNear(c, botCount)
		return o, o.Text != ""
	case order.PickVariant:
		o.Text = r.valueNear(c, variantNamed)
		return o, o.Text != ""
	case order.Start:
		return o, r.gameNight() == ""
	case order.Character:
		suspects := g.rank(func(c clue) int { return bonus(c.class == suspect, c.strength) })
		if len(suspects) == 0 {
			return o, false
		}
		o.Card = game.Card(suspects[0].full)
	case order.Replace, order.Disqualify, order.Resend, order.Allow:
		return g.seatOrder(c)
	}
	return o, c.verb != idle && !isPlay(c.verb)
}

var (
	calendarWords = wordSet("calendar words")
	ordinalSuffix = regexp.MustCompile(`^(\d+)(st|nd|rd|th)$`)
)

// timeNear finds the longest length of time or date after a cue, or else before it, and puts it in the short form.
func (r *reader) timeNear(c cue) string {
	const longestTime = 6 // words
	for _, start := range []int{c.from, 0} {
		for i := start; i < r.last(); i++ {
			end := i
			for end < min(r.last(), i+longestTime) && isTimeWord(r.word(end)) && (end == i || r.gap(end) < newline) {
				end++
			}
			for ; end > i; end-- {
				if d, err := when.Duration(r.typed(i, end)); err == nil {
					return shortDuration(d)
				}
			}
			if date := r.dateAt(i); date != "" && (c.verb == order.Away || c.verb == order.Extend && r.serves(order.Keeper)) {
				return "until " + date
			} else if date != "" && c.verb == order.Invite {
				return date
			}
		}
	}
	return ""
}

func shortDuration(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d%day == 0:
		return fmt.Sprintf("%dd", d/day)
	case d%time.Hour == 0:
		return fmt.Sprintf("%dh", d/time.Hour)
	}
	return d.String()
}

// dateAt reads a day, such as "Friday 18:00" or "the 3rd of January", without its small words. A start is not one.
func (r *reader) dateAt(i int) string {
	if r.word(i-1) == "from" || r.word(i) == "may" && !startsWithDigit(r.word(i+1)) {
		return ""
	}
	var parts []string
	named := false
	for at := i; at < r.last() && (at == i || r.gap(at) <= pause); at++ {
		word := r.word(at)
		if at > i && (word == "of" || word == "the" || word == "at") {
			continue
		}
		if !calendarWords.has(word) && !startsWithDigit(word) {
			break
		}
		parts, named = append(parts, ordinalSuffix.ReplaceAllString(r.typed(at, at+1), "$1")), named || calendarWords.has(word)
	}
	if !named {
		return ""
	}
	return strings.Join(parts, " ")
}

// zoneNear finds the longest run of words near a cue that names a time zone.
func (r *reader) zoneNear(c cue) string {
	const reach, longestZone = 8, 3 // words
	for i := max(0, c.from-reach); i < min(r.last(), c.to+reach); i++ {
		for end := min(r.last(), i+longestZone); end > i && !r.isSmallWord(i); end-- {
			if text := r.sign(i) + oneLine(r.typed(i, end)); hasKnownArgument(order.Order{Verb: order.Timezone, Text: text}) {
				return text
			}
		}
	}
	return ""
}

// talkAfter is the rest of a cue's line.
func (r *reader) talkAfter(c cue) string {
	from := c.to
	if r.word(from) == "that" && r.gap(from) == space {
		from++
	}
	if from >= r.last() || r.opensLine(from) {
		return ""
	}
	start := r.tokens[from].from
	return r.message(strings.TrimRight(r.text[start:lineEnd(r.text, start)], " "+quoteMarks))
}

// teamNear finds the situation's name that stands nearest to a cue.
func (g guesser) teamNear(c cue) string {
	r, best, nearest := g.r, "", g.r.last()
	for _, team := range g.Names {
		words := slices.DeleteFunc(foldedWords(team), func(word string) bool { return word == "the" })
		for i := range r.last() {
			far := max(i-c.to, 2*(c.from-i))
			if len(words) > 0 && r.sharedLength(i, words) == len(words) && far < nearest && g.knowsArgument(order.Order{Verb: c.verb, Text: team}) {
				best, nearest = team, far
			}
		}
	}
	return best
}

// seatOrder fills in the seat and the addresses of a host's order.
func (g guesser) seatOrder(c cue) (o order.Order, complete bool) {
	o.Verb = c.verb
	if !g.serves(order.Host) {
		return o, true
	}
	if suspects := g.rank(func(c clue) int { return bonus(c.class == suspect, c.strength) }); len(suspects) > 0 {
		o.Card = game.Card(suspects[0].full)
	}
	for i, t := range g.r.tokens {
		if number, err := strconv.Atoi(t.word); err == nil && number >= 1 && number <= game.MaxSeats && o.Card == "" && o.Seat == 0 &&
			!timeUnits.has(g.r.word(i+1)) {
			o.Seat = game.Seat(number)
		}
	}
	if c.verb == order.Replace || c.verb == order.Allow {
		if o.Text = strings.Join(address.FindAllString(g.r.text, mostRivals), ", "); o.Text == "" && c.verb == order.Replace && robots.within(g.r, 0, g.r.last()) {
			o.Text = "bot"
		}
		if o.Text == "" {
			return o, false
		}
	}
	return o, o.Seat != 0 || o.Card != ""
}

var (
	address = regexp.MustCompile(`[\pL\d._+-]+@[\pL\d.-]*[\pL\d]`)
	robots  = phrases("robots")
)
