package roster

import (
	"fmt"
	"regexp"
	"strings"
)

const months = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\pL*`

// gone is a word for leaving, followed by nothing, or by when, where or why. So "Left in May" is
// one, and "Left-handed", "Left Bank" and "Retired teacher" are not.
const gone = `(?:(?:date |has |have )?(?:left|leaver|leaving|gone|quit|inactive|former|past|lapsed|retired|resigned|withdrawn|withdrew|` +
	`dropped(?: out)?|removed|cancell?ed|unsubscribed|declined|deceased|moved away)|ex)s?(?:[- ](?:player|member|team)s?)*` +
	`(?:$|[^\pL ;-]|; ?\pL| [^\pL;]| (?:in|on|at|as|for|to|after|since|last|this|from|because|due|date|us|(?:the )?(?:league|club|team|group)|` +
	months + `)\b)|no longer\b|not (?:playing|active|returning|a member|taking part)`

// leftInName is "Bob (left)".
const leftInName = `(?i:[^;]*(?:[(\[]| [-–—] )(?:` + gone + `)[^;]*)`

var (
	hasLeft      = regexp.MustCompile(`(?i)^[(\[]?(?:` + gone + `)`)
	speaksOfLeft = regexp.MustCompile(`(?i)[ (\[](?:` + gone + `)`)
	otherLeft    = regexp.MustCompile(`(?i)\b(the|\d+ \pL+) left\b`) // "on the left", "3 tickets left"
	nameHasLeft  = regexp.MustCompile(`^` + leftInName + `$`)
	// asksIfPlaying is a heading under which "no" means that somebody does not play.
	asksIfPlaying = regexp.MustCompile(`^(is|still|currently|areyou|willyou|be|doyou|wouldyou|want|like|to)*` +
		`(active|current|play|playing|takingpart|takepart|returning)(member|player|again|this.*)?$`)
	endsInName = regexp.MustCompile(` \p{Lu}\pL+$`)
	endsInTime = regexp.MustCompile(`(?i) (` + months + `|season|year)$`)
	denial     = regexp.MustCompile(`(?i)^(no|n|false|0)\b`)
)

// meansLeft is for a text that may be a team's name, as "Left for Dead" is.
func meansLeft(text string) bool {
	mark := hasLeft.FindString(text)
	return mark != "" && (mark == text || !endsInName.MatchString(text) || endsInTime.MatchString(text))
}

// leavingMark returns what says that a record's people have left, or "". It refuses a
// note that may say so of only one of them, such as "Bob left in May".
func (t *table) leavingMark(r record) (mark string, doubt error) {
	if !r.hasAddress() {
		return "", nil
	}
	for i := range max(len(r.cells), len(t.headings)) {
		text, title, f := r.text(i), t.header.text(i), t.field(i)
		asks := f == "" && asksIfPlaying.MatchString(letters(title))
		isNote := f == "" || f == roleField || f == emailField && !strings.Contains(text, "@")
		switch {
		case asks && text == "" && r.text(t.teamColumn()) != "" && t.holds(i, func(c cell) bool { return ticked.MatchString(c.shown) }):
			doubt = fmt.Errorf("%.80q is ticked for others, but not here: write yes or no", title)
		case text == "" || text != r.cell(i).shown:
		case f == "" && hasLeft.MatchString(title) && !denial.MatchString(text), asks && denial.MatchString(text):
			return title + ": " + text, nil
		case isNote && hasLeft.MatchString(text), i == t.teamColumn() && meansLeft(text):
			return text, nil
		case isNote && speaksOfLeft.MatchString(text) && !otherLeft.MatchString(text), f.isOfPerson() && nameHasLeft.MatchString(text):
			doubt = fmt.Errorf("%.80q may mean that somebody here has left: delete them, or else those words", text)
		}
	}
	return "", doubt
}
