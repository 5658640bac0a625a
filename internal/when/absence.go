package when

import (
	"regexp"
	"strings"
	"time"

	"casefile/internal/reason"
)

var absence = regexp.MustCompile(`(?i)^(?:from (.+?) )?(until|till|til|through|for) (.+)$`)

// Absence reads "3d", "until Monday", "through Sunday", "tomorrow" and "from Friday until Monday". "Through" a day, and a day
// alone, cover that day. from is zero if the absence starts now.
func Absence(text string, now time.Time) (from, until time.Time, err error) {
	sent := now
	parts := absence.FindStringSubmatch(oneLine(text))
	if parts == nil {
		parts = []string{text, "", "through", text}
		if end, _ := By(text, now); namesDay(text, now) {
			from = time.Date(end.Year(), end.Month(), end.Day(), 0, 0, 0, 0, end.Location())
		}
	} else if parts[1] != "" {
		if from, err = Until(parts[1], now); err != nil && !strings.EqualFold(parts[1], "today") {
			return from, until, err
		}
	}
	end := parts[3]
	if by, err := By(end, now); err == nil && from.Sub(by) > day && len(parts[1]) > 0 { // "from Friday until Monday", sent on a Sunday
		now = from
	}
	if _, notSpan := Duration(end); notSpan == nil && from.After(now) {
		now = from
	}
	if !strings.EqualFold(parts[2], "through") || !namesDay(end, now) {
		until, err = Until(end, now)
	} else if until, err = By(end, now); err == nil {
		until = until.Add(time.Minute)
	}
	if !from.Before(until) && err == nil {
		err = reason.Reason{Kind: reason.TimePassed, Text: end, At: until.AddDate(0, 0, 7)}
	}
	if !from.After(sent) {
		from = time.Time{}
	}
	return from, until, err
}

// namesDay reports whether a text gives a day, and no time of it.
func namesDay(text string, now time.Time) bool {
	start, _ := Until(text, now)
	end, err := By(text, now)
	return err == nil && !start.Equal(end)
}
