package when_test

import (
	"strings"
	"testing"
	"time"

	"casefile/internal/when"
)

func TestADeadlineMayBeFollowedByAStart(t *testing.T) {
	friday := time.Date(2027, 1, 1, 10, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"Thursday at 19:00":                    "Jan 7 19:00",
		"Friday at 6pm":                        "Jan 1 18:00",
		"18:00 at 3 January":                   "Jan 3 18:00",
		"3d":                                   "Jan 4 10:00",
		"Monday at Tuesday 19:00":              "Jan 4 23:59, Jan 5 19:00",
		"Thursday at Friday 19:00":             "Jan 7 23:59, Jan 8 19:00", // not tonight
		"Monday at 18:00 at Tuesday at 7pm":    "Jan 4 18:00, Jan 5 19:00",
		"Monday at Tuesday at 7pm":             "Jan 4 23:59, Jan 5 19:00",
		"Monday noon at 19:00":                 "Jan 4 12:00, Jan 4 19:00",
		"Monday at Monday 19:00":               "Jan 4 19:00, Jan 4 19:00",
		"Monday, at Tuesday 19:00":             "Jan 4 23:59, Jan 5 19:00",
		"2d at 3d":                             "Jan 3 10:00, Jan 4 10:00",
		"Tuesday at Monday 19:00":              "Jan 5 23:59, Jan 4 19:00", // for the league to refuse
		"2027-01-04 18:00 at 2027-01-05 19:00": "Jan 4 18:00, Jan 5 19:00",
		"Monday at Tuesday":                    "needs a time of day",
		"Monday at 30 February 19:00":          "not on the calendar",
	} {
		by, start, err := when.ByAndStart(text, friday)
		got := by.Format("Jan 2 15:04")
		if !start.IsZero() {
			got += ", " + start.Format("Jan 2 15:04")
		}
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && got != want {
			t.Errorf("%q is %s (%v), want %s", text, got, err, want)
		}
	}
}
