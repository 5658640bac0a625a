package roster

import (
	"cmp"
	"regexp"
	"strings"
)

type role string

const (
	player     role = "player"
	waiting    role = "waiting"
	subscriber role = "subscriber"
	officer    role = "keeper or manager" // a player if on a team, and else not in the roster
)

var (
	// listWords head a part of a sheet, or stand in the team column. No team would be called by one.
	listWords = wordsFor(map[role]string{
		player:     "player team teamsofrecord regular",
		waiting:    "waiting waitinglist waitlist waitlisted waitingteam reserve reservelist reserveteam substitute standby",
		subscriber: "subscriber subscribed subscriberlist spectator mailinglist newsletter",
	})
	roleWords = wordsFor(map[role]string{
		player:     "playing member teammember teammate partner captain cocaptain teamcaptain leader active",
		waiting:    "wait alternate backup replacement",
		subscriber: "observer watcher watching follower fan audience reader",
		officer:    "keeper manager playermanager organiser organizer host admin secretary",
	})
)

func lookUp(words map[string]role, text string) role {
	word := letters(withoutRemark(text))
	if found := words[word]; found != "" {
		return found
	}
	return words[strings.TrimSuffix(word, "s")]
}

// listOf returns the role of those under a title such as "Waiting list", or "".
func listOf(title string) role { return lookUp(listWords, title) }

var listInTitle = regexp.MustCompile(`(?i)\b(wait(ing)?[- ]?list|mailing list|subscribers|spectators)\b`)

// listUnder is listOf for a heading, which may say more: "On the waiting list, in this order".
func listUnder(heading string) role {
	return cmp.Or(listOf(heading), listOf(listInTitle.FindString(heading)))
}

// MeansWaitingList reports whether a title, such as "the waiting list", is that list's and no team's.
func MeansWaitingList(title string) bool { return listOf(withoutThe(title)) == waiting }

// MeansSubscribers is the same for the subscribers.
func MeansSubscribers(title string) bool { return listOf(withoutThe(title)) == subscriber }

func withoutThe(name string) string { return strings.TrimPrefix(strings.ToLower(name), "the ") }

// roleOf returns "" for a word that is no role.
func roleOf(text string) role {
	if found := listOf(text); found != "" {
		return found
	}
	return lookUp(roleWords, text)
}
