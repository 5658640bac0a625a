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
	former     role = "former" // of those under a heading such as "Former players"
)

var (
	// listWords head a part of a sheet, or stand in the team column. No team would be called by one.
	listWords = wordsFor(map[role]string{
		player:     "player team teamsofrecord regular",
		waiting:    "waiting waitinglist waitlist waitlisted waitingteam reserve reservelist reserveteam substitute standby",
		subscriber: "subscriber subscribed subscriberlist spectator mailinglist newsletter",
	})
	roleWords = wordsFor(map[role]string{
		player:     "playing member teammember teammate partner captain cocaptain teamcaptain leader active playermanager",
		waiting:    "wait alternate backup replacement",
		subscriber: "observer watcher watching follower fan audience reader",
	})
)

var (
	remark      = regexp.MustCompile(`\(.*\)|\[.*\]`)
	ticked      = regexp.MustCompile(`(?i)^(yes|y|x|true|1|✓|✔)$`)
	onlyWatches = regexp.MustCompile(`(?i)^(spectator|observer|watch)`)
	listInTitle = regexp.MustCompile(`(?i)\b(wait(ing)?[- ]?list|mailing list|subscribers|spectators)\b`)
)

func lookUp(words map[string]role, text string) role {
	word := letters(remark.ReplaceAllString(text, ""))
	return cmp.Or(words[word], words[strings.TrimSuffix(word, "s")])
}

// listOf returns the role of those under a title such as "Waiting list", or "".
func listOf(title string) role { return lookUp(listWords, title) }

// listUnder is listOf for a heading, which may say more: "On the waiting list, in this order".
func listUnder(heading string) role {
	if meansLeft(heading) {
		return former
	}
	return cmp.Or(listOf(heading), listOf(listInTitle.FindString(heading)))
}

// MeansWaitingList reports whether a title, such as "the waiting list", is that list's and no team's.
func MeansWaitingList(title string) bool { return listOf(withoutThe(title)) == waiting }

// MeansSubscribers is the same for the subscribers.
func MeansSubscribers(title string) bool { return listOf(withoutThe(title)) == subscriber }

func withoutThe(name string) string { return strings.TrimPrefix(strings.ToLower(name), "the ") }

// roleOf returns "" for a word that is no role.
func roleOf(text string) role { return cmp.Or(listOf(text), lookUp(roleWords, text)) }

// statusOf finds a role outside the role column: under a heading such as Status, or as the heading over a tick.
func (t *table) statusOf(r record) role {
	for i, c := range r.cells {
		status := c.text()
		if ticked.MatchString(status) {
			status = t.header.text(i)
		}
		// A player may take the newsletter and still play.
		fitsPlayer := r.text(t.teamColumn()) != "" && listOf(status) != waiting && !onlyWatches.MatchString(status)
		if said := roleOf(status); t.field(i) == "" && said != "" && said != player && !fitsPlayer {
			return said
		}
	}
	return ""
}
