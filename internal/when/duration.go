// Package when reads and words durations and times as people write them.
package when

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"casefile/internal/catalog"
	"casefile/internal/reason"
)

const (
	day     = 24 * time.Hour
	longest = 366 * day
)

var span = regexp.MustCompile(`^(\d+(?:\.\d+)?|(?:a )?couple (?:of )?|[a-z]+ ) ?(?:more |extra )?([a-z]+)(?:,? and |,? ?)`)

// Duration reads "90s", "36h", "3d", "1h30m", "2 weeks" or "two weeks".
func Duration(text string) (time.Duration, error) {
	var total float64
	rest := strings.Join(strings.Fields(strings.ToLower(text)), " ")
	for rest != "" {
		match := span.FindStringSubmatch(rest)
		if match == nil || unit(match[2]) == 0 || amount(match[1]) < 0 {
			return 0, reason.Reason{Kind: reason.NotADuration, Text: text}
		}
		total += amount(match[1]) * float64(unit(match[2]))
		rest = rest[len(match[0]):]
	}
	if total < float64(time.Millisecond) || total > float64(longest) {
		return 0, reason.Reason{Kind: reason.DurationOutOfRange, Text: text}
	}
	return time.Duration(total), nil
}

var units = map[time.Duration]string{time.Millisecond: "ms", time.Second: "s sec secs second seconds",
	time.Minute: "m min mins minute minutes", time.Hour: "h hr hrs hour hours", day: "d day days",
	7 * day: "w wk wks week weeks", 14 * day: "fortnight"}

// amount reads a count in figures or in words, or gives -1.
func amount(text string) float64 {
	text = strings.TrimSpace(text)
	switch {
	case text == "a" || text == "an" || text == "another":
		return 1
	case strings.Contains(text, "couple"):
		return 2
	case text[0] <= '9':
		count, _ := strconv.ParseFloat(text, 64) // too many figures give infinity, which is out of range
		return count
	}
	return float64(slices.Index(strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"), text))
}

func unit(word string) time.Duration {
	for length, words := range units {
		if slices.Contains(strings.Fields(words), word) {
			return length
		}
	}
	return 0
}

// Span words a duration in its two largest units: "36 hours", "3 days", "1 hour 30 minutes".
func Span(d time.Duration) string { return string(catalog.English().Word(catalog.Span(d))) }
