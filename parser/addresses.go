package parser

import (
	"regexp"
	"slices"
	"strings"

	"casefile/internal/order"
)

var (
	// addressLink is what a mail program adds to an address that it has made a link of.
	addressLink = regexp.MustCompile(`(?i)(@[^\s<(]+) ?[<(]mailto:[^\s>)]*[>)]|mailto:`)
	// lateName is an address with a name in brackets after it.
	lateName = regexp.MustCompile(`([^\s,;<>()]+@[^\s,;<>()]+) \((\p{Lu}[\pL.'’-]*(?: \p{Lu}[\pL.'’-]*)*)(?:\)|$)`)
	// addressPart is a quoted name, a word or a separator.
	addressPart = regexp.MustCompile(`["“][^"“”\n]*["”]|[,;\n]|[^\s,;<>()\[\]]+`)
	// nearAddress is a word that was surely meant for an address, rightly typed or not.
	nearAddress = regexp.MustCompile(`@|[\pL\d]{2}\.\pL{2}`)
	// nameMarks would change how "Name <address>" is parsed.
	nameMarks = strings.NewReplacer(",", "", ";", "", ":", "", `"`, "", "“", "", "”", "", "\\", "", "<", "", ">", "", "(", "", ")", "")
)

// listed is one entry in a list of addresses. Words that are neither an address nor its name stand in place of the address.
type listed struct{ name, address string }

func (l listed) String() string {
	if l.name == "" {
		return l.address
	}
	return l.name + " <" + l.address + ">"
}

func (l listed) isAddress() bool {
	return nearAddress.MatchString(l.address) && !strings.Contains(l.address, " ")
}

// isDestination spots the "to the Owls" or "as a subscriber" after a list.
func (l listed) isDestination() bool {
	first, _, _ := strings.Cut(l.address, " ")
	return !l.isAddress() && (objectMarks.has(first) || first == "as")
}

func areAddresses(all []listed) bool {
	return !slices.ContainsFunc(all, func(l listed) bool { return !l.isAddress() })
}

// splitAddresses cuts a list as people and their phones write one. It drops nothing, so that a bad address can be named.
func splitAddresses(text string) []listed {
	var all []listed
	var words []string
	text = lateName.ReplaceAllString(addressLink.ReplaceAllString(text, "$1"), "$2 <$1>")
	for _, part := range append(addressPart.FindAllString(text, -1), ",") {
		bare := strings.Trim(part, ".:!?*•-"+quoteMarks)
		switch {
		case slices.Contains([]string{",", ";", "\n", "&", "+", "and"}, strings.ToLower(part)):
			if len(words) > 0 {
				all, words = append(all, listed{address: nameMarks.Replace(strings.Join(words, " "))}), nil
			}
		case nearAddress.MatchString(bare) && !strings.Contains(bare, " "):
			entry := listed{name: nameMarks.Replace(strings.Join(words, " ")), address: bare}
			if entry.name != "" && !strings.Contains(text, "<"+bare) && !looksLikeName(entry.name) {
				entry = listed{address: entry.name + " " + bare}
			}
			if words = nil; len(all) == 0 || all[len(all)-1].address != entry.address {
				all = append(all, entry)
			}
		case bare != "":
			words = append(words, part)
		}
	}
	return all
}

func joinAddresses(all []listed) string {
	texts := make([]string, len(all))
	for i, l := range all {
		texts[i] = l.String()
	}
	return strings.Join(texts, ", ")
}

// chunk is the text from token i to the next space.
func (r *reader) chunk(i int) string {
	const longestAddress = 320
	from := r.tokens[i].from
	text := r.text[from:min(len(r.text), from+longestAddress)]
	if end := strings.IndexAny(text, " \n"); end >= 0 {
		return text[:end]
	}
	return text
}

// withMarks is typed, with the quotation mark that opens it.
func (r *reader) withMarks(from, to int) string {
	if from < to && r.opensQuote(from) {
		return `"` + r.typed(from, to)
	}
	return r.typed(from, to)
}

// endOfAddresses finds where a list that starts at from gives way to other words. It may fill several lines.
func (r *reader) endOfAddresses(from int) int {
	const longestList = 600 // words
	end := from             // of the last address
	inAddress := false
	for i := from; i < min(r.last(), from+longestList); i++ {
		if i == from || strings.ContainsAny(r.tokens[i].before, " \n") {
			inAddress = nearAddress.MatchString(r.chunk(i))
			switch {
			case r.word(i) == sealed, r.opensLine(i) && !r.continuesList(i, i == from):
				return i
			case inAddress || i == from || r.opensLine(i):
			case r.endsList(i), i == end && !r.startsClause(i) && !r.leadsToAddress(i):
				return i
			}
		}
		if inAddress {
			end = i + 1
		}
	}
	return min(r.last(), from+longestList)
}

// continuesList reports whether the line at i starts with an address.
func (r *reader) continuesList(i int, first bool) bool {
	line := r.withMarks(i, r.nextLine(i))
	_, verb := r.verbAt(i)
	labelled := strings.Contains(addressLink.ReplaceAllString(line, "$1"), ":")
	if labelled || verb && !nearAddress.MatchString(r.chunk(i)) || r.tokens[i].startsParagraph() && !first {
		return false
	}
	return r.leadsToAddress(i)
}

func (r *reader) endsList(i int) bool {
	return r.gap(i) == stop || r.endsArgument(i) || r.startsClause(i) && r.isCourteous(i) && !connectors.has(r.word(i))
}

// leadsToAddress reports whether the words at i are the name of the next address.
func (r *reader) leadsToAddress(i int) bool {
	next := splitAddresses(r.withMarks(i, min(r.nextLine(i), i+longestArgument)))
	return len(next) > 0 && next[0].isAddress()
}

// readAddresses reads an order that takes one address, or a list of people with their names.
func (r *reader) readAddresses(h head) clause {
	at := h.to
	if links.has(r.word(at)) && r.gap(at) == space && !nearAddress.MatchString(r.chunk(at)) {
		at++
	}
	// A signature has "Address: …", and only a list may start on the line below.
	labelled := h.verb == order.NewAddress && strings.Contains(r.tokens[at].before, ":")
	to := at
	if h.verb == order.InvitePeople || !r.opensLine(at) || r.gap(at) < newline {
		to = r.endOfAddresses(at)
	}
	all := splitAddresses(r.withMarks(at, to))
	var c clause
	switch named := strings.Contains(r.typed(at, to), "@") || len(all) > 0 && all[0].isAddress(); {
	case labelled:
		return r.chatFrom(h.from)
	case !named && h.verb == order.InvitePeople && !notNames.has(r.word(at)), !named && h.from == 0 && r.last() <= h.to+1 && !notNames.has(r.word(h.to)):
		c = incomplete(h.verb, "address")
	case !named, len(all) == 0, !all[0].isAddress() && (h.verb != order.InvitePeople || address.MatchString(all[0].address)): // "invite my sister ann@…"
		return r.chatFrom(h.from)
	case h.verb == order.InvitePeople, h.verb == order.Watcher && areAddresses(all):
		c = ordered(order.Order{Verb: h.verb, Text: joinAddresses(all)})
	case h.verb != order.NewAddress && len(all) > 1 && areAddresses(all):
		c = ordered(order.Order{Verb: h.verb, Text: joinAddresses(all)})
		// An address on a line of its own may be the sender's signature.
		c.informal = slices.ContainsFunc(r.tokens[at+1:to], func(t token) bool { return t.gap >= newline })
	default:
		var readings order.List
		for _, l := range all[:min(len(all), mostRivals)] {
			readings = append(readings, order.Order{Verb: h.verb, Text: l.address})
		}
		c = oneOf(h.verb, readings)
	}
	c.to = to
	return c
}

// isAlone reports whether a verb is all of the text.
func (r *reader) isAlone(h head) bool { return h.from == 0 && h.to == r.last() }

// leadsToKnownTeam spots "Jo to the Owls" where a team's name should be.
func (r *reader) leadsToKnownTeam(from, to int) bool {
	for i := from; i < to && r.endOfTeam(from) < to; i++ {
		if r.word(i) == "to" && i+1 < to && r.endOfTeam(i+1) == to {
			return true
		}
	}
	return false
}

// readAdd reads the manager's "add TEAM ADDR...". The league tells the team from the name of its first member.
func (r *reader) readAdd(h head) clause {
	at := h.to
	for at < r.last() && !r.opensLine(at) && r.gap(at) < stop && !nearAddress.MatchString(r.chunk(at)) {
		at++
	}
	to := r.endOfAddresses(at)
	all := splitAddresses(r.typed(at, to))
	team := r.text[r.tokens[h.to].from:r.tokens[at].from]
	switch {
	case r.isAlone(h):
		return incomplete(h.verb, "team", "address")
	case !strings.Contains(r.typed(at, to), "@"), len(all) == 0, at == h.to, at-h.to > 2*longestTeamName, startsLower(team) && notNames.has(r.word(h.to)):
		return r.chatFrom(h.from)
	case slices.ContainsFunc(all, listed.isDestination), r.leadsToKnownTeam(h.to, at): // the team comes last, which is for the guesser
		return r.chatFrom(h.from)
	case strings.HasSuffix(team, "<"):
		all[0].address = "<" + all[0].address + ">"
	}
	team = strings.TrimRight(oneLine(strings.Map(func(c rune) rune {
		if strings.ContainsRune(doubleQuotes, c) {
			return -1
		}
		return c
	}, team)), " <(:,-")
	c := ordered(order.Order{Verb: h.verb, Text: team + " " + joinAddresses(all)})
	c.to = to
	return c
}
