package config

import (
	"fmt"
	"strings"
	"time"
)

// TimeOfDay is a time on the clock, on any day.
type TimeOfDay struct{ Hour, Minute int }

func timeOfDay(text string) (*TimeOfDay, error) {
	at, err := time.Parse("15:04", strings.TrimSpace(text))
	if err != nil {
		return nil, fmt.Errorf(`write a time on the 24-hour clock, like "21:00", not %q`, text)
	}
	return &TimeOfDay{at.Hour(), at.Minute()}, nil
}

// Latest is when the clock in now's zone last showed it.
func (t TimeOfDay) Latest(now time.Time) time.Time {
	year, month, day := now.Date()
	if today := time.Date(year, month, day, t.Hour, t.Minute, 0, 0, now.Location()); !today.After(now) {
		return today
	}
	return time.Date(year, month, day-1, t.Hour, t.Minute, 0, 0, now.Location())
}
