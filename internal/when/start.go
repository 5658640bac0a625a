package when

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"casefile/internal/reason"
)

// Start reads when a game is to begin, and returns it with the deadline for answers, by.
// A weekday that falls just after the deadline means that one. A deadline that is the
// whole of the same day ends at the start.
func Start(text string, by, now time.Time) (deadline, start time.Time, err error) {
	if start, err = By(text, now); err != nil {
		return by, start, err
	}
	if early, _ := Until(text, now); !early.Equal(start) || !clockTime.MatchString(withMinutes(strings.ToLower(text))) && partsOfDay.MatchString(strings.ToLower(text)) {
		return by, start, reason.Reason{Kind: reason.StartNeedsTime, Text: text}
	}
	if y, m, d := start.Date(); by.After(start) && by.Equal(time.Date(y, m, d, 0, lastMinute, 0, 0, start.Location())) {
		return start, start, nil
	}
	if next, err := By(text, by); err == nil && next.Equal(start.AddDate(0, 0, 7)) && next.Sub(by) < 3*day {
		start = next
	}
	return by, start, nil
}

// ByAndStart reads "Thursday at Friday 19:00". Words that make one time, such as
// "Thursday at 19:00", are a deadline alone, and the start is then zero.
func ByAndStart(text string, now time.Time) (by, start time.Time, err error) {
	by, err = By(text, now)
	cuts := startsAt.FindAllStringIndex(text, -1)
	if _, notSpan := Duration(startsAt.ReplaceAllString(text, " ")); err == nil && (notSpan != nil || cuts == nil) {
		return by, start, nil
	}
	for _, cut := range slices.Backward(cuts) {
		deadline, unread := By(text[:cut[0]], now)
		switch rest := text[cut[1]:]; {
		case unread != nil:
		case strings.TrimSpace(clockTime.ReplaceAllString(strings.ToLower(rest), "")) == "":
			return Start(deadline.Format(time.DateOnly)+" "+rest, deadline, now)
		default:
			return Start(rest, deadline, now)
		}
	}
	return by, start, err
}

var startsAt = regexp.MustCompile(`(?i) at `)
