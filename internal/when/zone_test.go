package when_test

import (
	"strings"
	"testing"
	"time"

	"casefile/internal/when"
)

func TestZone(t *testing.T) {
	// The offsets in January and in July.
	for want, texts := range map[string][]string{
		"+00:00 +00:00": {"UTC", "utc", "GMT", "UTC+0"},
		"+00:00 +01:00": {"Europe/London", " europe/LONDON ", "london", "BST", "UK"},
		"+01:00 +02:00": {"Paris", "CET", "cest"},
		"-05:00 -04:00": {"America/New_York", "new york", "EST", "Eastern", "America/Port-au-Prince"},
		"-06:00 -05:00": {"CST", "Central Time", "central standard time"},
		"-05:00 -05:00": {"-5"},
		"-08:00 -07:00": {"America/Los Angeles", "Los  Angeles", "PST", "US/Pacific"},
		"-03:00 -03:00": {"america/argentina/buenos_aires", "UTC-3"},
		"+11:00 +10:00": {"Sydney"},
		"+02:00 +02:00": {"UTC+2", "gmt +2", "+02:00", "GMT+2"},
		"+05:30 +05:30": {"Kolkata", "UTC+5:30", "+0530"},
		"-03:30 -03:30": {"UTC-03:30"},
	} {
		for _, text := range texts {
			zone, err := when.Zone(text)
			if err != nil {
				t.Error(err)
				continue
			}
			// A person's zone is stored by its name.
			stored, err := when.Zone(zone.String())
			if err != nil || offsets(zone) != want || offsets(stored) != want {
				t.Errorf("Zone(%q) is %s at %s, and reads back as %s, %v; want %s", text, zone, offsets(zone), stored, err, want)
			}
		}
	}
}

func offsets(zone *time.Location) string {
	in := func(month time.Month) string { return time.Date(2025, month, 15, 12, 0, 0, 0, zone).Format("-07:00") }
	return in(time.January) + " " + in(time.July)
}

func TestAnUnknownOrAmbiguousZoneIsAnsweredWithAnExample(t *testing.T) {
	for _, text := range []string{"", "Local", "local", "Atlantis", "Europe", "IST", "UTC+15", "UTC+2:75", "2", "../UTC"} {
		if zone, err := when.Zone(text); err == nil || !strings.Contains(err.Error(), "Europe/London") {
			t.Errorf("Zone(%q) = %v, %v", text, zone, err)
		}
	}
}
