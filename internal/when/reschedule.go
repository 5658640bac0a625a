package when

import (
	"strings"
	"time"
)

// Rescheduled reads a new start. What the words leave out comes from the old one, unless that is zero: a day alone keeps
// its time, a time alone keeps its day, a weekday is the one nearest to it, and "by 2d" counts from it.
func Rescheduled(text string, old, now time.Time) (time.Time, error) {
	old, lower := old.In(now.Location()), withMinutes(strings.ToLower(text))
	length, notSpan := Duration(strings.TrimPrefix(lower, "by "))
	late, _ := By(text, now)
	switch early, _ := Until(text, now); {
	case old.IsZero():
	case notSpan == nil && strings.HasPrefix(lower, "by "):
		text = old.AddDate(0, 0, int(length/day)).Add(length % day).Format(time.RFC3339)
	case isClockAlone(lower) && old.After(now):
		text = old.Format(time.DateOnly) + " " + text
	case !early.Equal(late) && !partsOfDay.MatchString(lower):
		text = old.Format("15:04 ") + text
	}
	_, start, err := Start(text, now, now)
	if near := old.Add(-7 * day / 2); err == nil && notSpan != nil && near.After(now) && strings.Contains(lower, strings.ToLower(start.Weekday().String()[:3])) {
		if next, err := By(text, near); err == nil && next.Weekday() == start.Weekday() {
			start = next
		}
	}
	return start, err
}

// isClockAlone reports whether some words are a time of day, with at most its zone.
func isClockAlone(lower string) bool {
	rest := strings.TrimSpace(strings.TrimPrefix(clockTime.ReplaceAllString(lower, ""), "at "))
	_, notZone := Zone(rest)
	return clockTime.MatchString(lower) && (rest == "" || notZone == nil)
}
