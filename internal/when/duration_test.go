package when_test

import (
	"strings"
	"testing"
	"time"

	"casefile/internal/when"
)

const day = 24 * time.Hour

func TestDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"100ms":              100 * time.Millisecond,
		"90s":                90 * time.Second,
		"5m":                 5 * time.Minute,
		"36h":                36 * time.Hour,
		"3d":                 3 * day,
		"1.5d":               36 * time.Hour,
		"1h30m":              90 * time.Minute,
		"72h0m0s":            3 * day,
		" 2  Weeks ":         14 * day,
		"a week":             7 * day,
		"an hour":            time.Hour,
		"one day":            day,
		"a fortnight":        14 * day,
		"1 day, 2 hrs":       26 * time.Hour,
		"1 week and 3 days":  10 * day,
		"1 day, and 30 mins": day + 30*time.Minute,
		"two weeks":          14 * day,
		"a couple of days":   2 * day,
		"three more hours":   3 * time.Hour,
		"366d":               366 * day,
	} {
		if got, err := when.Duration(text); got != want || err != nil {
			t.Errorf("Duration(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestAnUnreadableDurationIsAnsweredWithAnExample(t *testing.T) {
	for _, text := range []string{"", "3", "d", "soon", "0s", "0.1ms", "-3d", "367d", "1 month", "1,5d", "1e3s", "3d later",
		"2-3 days", "half a day", "99999999999999999999w", strings.Repeat("9", 400) + "d"} {
		if got, err := when.Duration(text); err == nil || !strings.Contains(err.Error(), "90s, 36h or 3d") {
			t.Errorf("Duration(%q) = %v, %v", text, got, err)
		}
	}
}

func TestSpan(t *testing.T) {
	for d, want := range map[time.Duration]string{
		500 * time.Millisecond:           "under a second",
		time.Second:                      "1 second",
		90 * time.Second:                 "1 minute 30 seconds",
		90*time.Minute + 5*time.Second:   "1 hour 30 minutes",
		day:                              "24 hours",
		47 * time.Hour:                   "47 hours",
		2 * day:                          "2 days",
		14*day + time.Hour + time.Minute: "14 days 1 hour",
	} {
		if got := when.Span(d); got != want {
			t.Errorf("Span(%v) = %q, want %q", d, got, want)
		}
	}
}
