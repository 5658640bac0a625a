// Package when reads and words durations and times as people write them.
package when

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"casefile/internal/notice/reason"
)

const (
	day     = 24 * time.Hour
	longest = 366 * day
)

var span = regexp.MustCompile(`^(\d+(?:\.\d+)?|an? |one ) ?([a-z]+)(?:,? and |,? ?)`)

// Duration reads "90s", "36h", "3d", "1h30m" or "2 weeks".
func Duration(text string) (time.Duration, error) {
	var total float64
	rest := strings.Join(strings.Fields(strings.ToLower(text)), " ")
	for rest != "" {
		match := span.FindStringSubmatch(rest)
		if match == nil || unit(match[2]) == 0 {
			return 0, reason.Reason{Kind: reason.NotADuration, Text: text}
		}
		count, err := strconv.ParseFloat(match[1], 64)
		if errors.Is(err, strconv.ErrSyntax) { // "a week"
			count = 1
		}
		total += count * float64(unit(match[2]))
		rest = rest[len(match[0]):]
	}
	if total < float64(time.Millisecond) || total > float64(longest) {
		return 0, reason.Reason{Kind: reason.DurationOutOfRange, Text: text}
	}
	return time.Duration(total), nil
}

func unit(word string) time.Duration {
	switch word {
	case "ms":
		return time.Millisecond
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return day
	case "w", "wk", "wks", "week", "weeks":
		return 7 * day
	case "fortnight":
		return 14 * day
	}
	return 0
}

// Span words a duration in its two largest units: "36 hours", "3 days", "1 hour 30 minutes".
func Span(d time.Duration) string {
	units := []struct {
		size time.Duration
		name string
	}{{day, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}}
	if d < 2*day {
		units = units[1:]
	}
	var words []string
	for _, u := range units {
		if n := int(d / u.size); n == 1 {
			words = append(words, "1 "+u.name)
		} else if n > 1 {
			words = append(words, fmt.Sprintf("%d %ss", n, u.name))
		}
		d %= u.size
	}
	if words == nil {
		return "under a second"
	}
	return strings.Join(words[:min(len(words), 2)], " ")
}
