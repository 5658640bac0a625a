package scripted

import (
	"regexp"
	"slices"
	"strings"
)

var (
	kindLine = regexp.MustCompile(`(?m)^- (?:Suspects|Weapons|Artifacts|Rooms|Countries): (.*)$`)
	offer    = regexp.MustCompile(`(?m)^- ([^:\n]*?)[:.,] (.*)[Ss]end: (.*)$`)
	odds     = regexp.MustCompile(` \([^)]*%\)`)
	proved   = regexp.MustCompile(`If you believe that it was (.*) with (.*) in (.*), start your reply`)
)

// Answer is what a sensible newcomer would type in reply to a letter, or "" if
// it asks nothing. It needs no memory, since a letter must be enough to act on.
func Answer(l Letter) string {
	switch l.Asks() {
	case "refute":
		return offers(section(l.Text, "Can you disprove it?"))[0].order
	case "confirm":
		return "yes"
	case "turn":
		return takeTurn(l.Text, "Your move")
	case "plan":
		return takeTurn(l.Text, "Your next move")
	}
	return ""
}

func takeTurn(text, heading string) string {
	move := section(text, heading)
	unseen := openCards(text)
	if match := proved.FindStringSubmatch(move); match != nil {
		return "I accuse " + match[1] + " with " + match[2] + " in " + match[3] + "!"
	}
	suspects, weapons, rooms := unseen[0], unseen[1], unseen[2]
	if len(suspects)+len(weapons)+len(rooms) == 3 {
		return "accuse " + suspects[0] + ", " + weapons[0] + ", " + rooms[0]
	}
	suggestion := "suggest " + suspects[len(suspects)-1] + " with the " + weapons[len(weapons)-1]
	whereIAm, _, _ := strings.Cut(move, "\n")
	inWantedRoom := slices.ContainsFunc(rooms, func(room string) bool { return strings.Contains(whereIAm, " "+room) })
	ways := slices.DeleteFunc(offers(move), func(w way) bool { return strings.HasPrefix(w.place, "To ask") })
	if strings.Contains(move, "You can suggest here") && (inWantedRoom || len(ways) == 0) {
		return suggestion
	}
	if len(ways) == 0 {
		return "end"
	}
	way := ways[max(slices.IndexFunc(ways, func(w way) bool { return slices.Contains(rooms, w.place) }), 0)]
	if move, _, whole := strings.Cut(way.order, " and suggest "); whole {
		return move + " and " + suggestion
	}
	return way.order
}

// section is the text under a heading.
func section(text, heading string) string {
	_, text, _ = strings.Cut(text, "== "+heading+" ==\n")
	text, _, _ = strings.Cut(text, "\n== ")
	return text
}

type way struct{ place, about, order string }

func offers(text string) []way {
	var ways []way
	for _, match := range offer.FindAllStringSubmatch(text, -1) {
		ways = append(ways, way{match[1], match[2], match[3]})
	}
	return ways
}

// openCards reads, kind by kind, the cards that the notebook has not crossed off.
func openCards(text string) [][]string {
	var all [][]string
	for _, match := range kindLine.FindAllStringSubmatch(section(text, "Your notebook"), -1) {
		all = append(all, strings.Split(odds.ReplaceAllString(match[1], ""), ", "))
	}
	return all
}
