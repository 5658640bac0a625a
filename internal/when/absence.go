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
	parts := absence.FindStringSubmatch(withBothEnds(oneLine(text), now))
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

var (
	weekend   = regexp.MustCompile(`(?i)^(?:(?:at|on|for) )?(?:the |this )?weekend$`)
	week      = regexp.MustCompile(`(?i)^(until |till |til )?(next|this) week$`)
	twoDays   = regexp.MustCompile(`(?i)^(.+) and (.+)$`)
	daysOfOne = regexp.MustCompile(`(?i)^(?:from )?(?:the )?(\d\d?(?:st|nd|rd|th)?) ?(-|–|until|through) ?((?:the )?\d\d?(?:st|nd|rd|th)? (?:of )?(\pL{3,}))$`)
)

// withBothEnds spells out "this weekend", "next week", "Monday and Tuesday" and "3-10 January".
func withBothEnds(text string, now time.Time) string {
	days := func(first time.Time, count int) string {
		return "from " + first.Format(time.DateOnly) + " through " + first.AddDate(0, 0, count-1).Format(time.DateOnly)
	}
	monday := now.AddDate(0, 0, 7-(int(now.Weekday())+6)%7)
	if weekend.MatchString(text) {
		if saturday := monday.AddDate(0, 0, -2); saturday.After(now) {
			return days(saturday, 2)
		}
		return "until Monday"
	}
	if parts := week.FindStringSubmatch(text); parts != nil {
		if parts[1] == "" && strings.EqualFold(parts[2], "next") {
			return days(monday, 7)
		}
		return "until Monday"
	}
	if parts := daysOfOne.FindStringSubmatch(text); parts != nil {
		link := strings.NewReplacer("-", "through", "–", "through").Replace(parts[2])
		return "from " + parts[1] + " " + parts[4] + " " + link + " " + parts[3]
	}
	if parts := twoDays.FindStringSubmatch(text); parts != nil && namesDay(parts[1], now) {
		first, _ := By(parts[1], now)
		if second, err := By(parts[2], now); err == nil && second.Equal(first.AddDate(0, 0, 1)) {
			if first.YearDay() == now.YearDay() {
				return "through " + parts[2]
			}
			return days(first, 2)
		}
	}
	return text
}

// namesDay reports whether a text gives a day, and no time of it.
func namesDay(text string, now time.Time) bool {
	start, _ := Until(text, now)
	end, err := By(text, now)
	return err == nil && !start.Equal(end)
}
