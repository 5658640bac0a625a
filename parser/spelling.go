package parser

import (
	"slices"
	"strings"
)

// everydayWords lie a typo away from a standard name or a verb, and are never corrected into one.
var everydayWords = wordSet(`hill hell hull half halt haul hail hallo halo hale role rose ripe rode robe rove rape ropy
	plus plug plump plume plumb slum glum pile pine pike pope piper piped while write whine whit whale
	greet greed greek grin grew steady sturdy stud studs studio stuffy sturdily lunge longer lounged lounger
	wretch wrenched trench french drench mustered custard bastard starlet scared dragger danger dagged digger
	spinner scanner spanned planner piston noise nose loose moose goose nooses cradle handle candy candid
	dying diving doing timing during dicing dating lining mining wining liberty literary kitten chicken
	bathroom bedroom barroom boardroom billions billion observatory conservative revolve revolved resolver revolt
	lean leak leap leaf led load lend lied leads read piling pining colonial colony profess processor
	crowd clown crow crows brown grown drown frown mark mast mash musk task make masked stroll scrawl school compare
	compose lateral chief chew chin chine chain chins jane jake jape made fade moral carol corral oral range ranged
	rancher anger russia admire admirer doctors assure azures frame franc frances franco trance german germans
	mexican canadian italian canal candida normal outpast output outmost getaway lift loft let lest night light
	might fight eight sight tight rights united untied unite unit kingdoms american americas
	more mode mole mope movie mover shoe shot shop slow snow stow shown showy chow how sow shew
	accused accuser accurse statue states statues stratus passages passable eater ester enters entry`)

// typoAllowance is how many slips a name of this many bytes can take and still be known.
func typoAllowance(length int) int {
	switch {
	case length <= 3:
		return 0
	case length <= 7:
		return 1
	}
	return 2
}

// distance counts the letters added, dropped, changed or swapped between two
// words. Past limit it gives limit+1.
func distance(a, b string, limit int) int {
	if len(a)-len(b) > limit || len(b)-len(a) > limit {
		return limit + 1
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case a == "" || b == "":
		return len(a) + len(b)
	case limit == 0:
		return 1
	}
	rest := min(distance(a[1:], b[1:], limit-1), distance(a[1:], b, limit-1), distance(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, distance(a[2:], b[2:], limit-1))
	}
	return 1 + rest
}

func undoubled(word string) string { return string(slices.Compact([]byte(word))) }

func sameLetters(a, b string) bool { return strings.Trim(a, b) == "" && strings.Trim(b, a) == "" }
