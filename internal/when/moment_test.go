package when_test

import (
	"strings"
	"testing"
	"time"

	"casefile/internal/when"
)

const layout = "2006-01-02 15:04 MST"

func london(t *testing.T, text string) time.Time {
	t.Helper()
	zone, err := time.LoadLocation("Europe/London")
	if err != nil {
		t.Fatal(err)
	}
	at, err := time.ParseInLocation(layout, text, zone)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

const wednesday = "2027-01-13 10:00 GMT"

func expectBy(t *testing.T, now, text, want string) {
	t.Helper()
	if got, err := when.By(text, london(t, now)); err != nil || !got.Equal(london(t, want)) {
		t.Errorf("on %s, By(%q) = %s, %v; want %s", now, text, got.Format(layout), err, want)
	}
}

func TestBy(t *testing.T) {
	for want, texts := range map[string][]string{
		"2027-01-13 12:00 GMT": {"2h", "in 2 hours", "noon", "12pm", "today at midday", "Wednesday 12:00"},
		"2027-01-13 23:59 GMT": {"today", "tonight", "midnight", "Wednesday", "13 January"},
		"2027-01-14 00:30 GMT": {"12:30am", "0:30"},
		"2027-01-14 09:00 GMT": {"9am", "9 a.m.", "tomorrow 09:00"},
		"2027-01-14 10:00 GMT": {"10:00", "for a day."},
		"2027-01-15 18:00 GMT": {"Friday 18:00", "by 6pm on Friday!", "this FRI, 6 PM", "Fri. 15 Jan. 18:00", "2027-01-15 18:00",
			"2027-01-15T18:00", "2027/1/15 18:00:00", "2027-01-15T19:00:00+01:00"},
		"2027-01-15 18:30 GMT": {"friday 6.30pm", "Friday 6:30 p.m."},
		"2027-01-13 20:30 GMT": {"tonight 8:30", "this evening at 8:30", "21:30 CET", "3:30pm us/eastern"},
		"2027-01-15 23:59 GMT": {"next Friday", "Friday night"},
		"2027-01-20 09:00 GMT": {"Wednesday 9am", "next Wednesday morning at 9"},
		"2027-02-01 23:59 GMT": {"1 February", "Feb 1st", "the 1st of February", "February 1, 2027", "Monday 1 Feb", "2027-02-01"},
		"2027-09-02 23:59 BST": {"2 Sept"},
		"2028-01-05 23:59 GMT": {"5 January 2028"},
	} {
		for _, text := range texts {
			expectBy(t, wednesday, text, want)
		}
	}
}

func TestADateWithNoYearIsTheNextOne(t *testing.T) {
	expectBy(t, "2027-12-30 10:00 GMT", "2 January", "2028-01-02 23:59 GMT")
	expectBy(t, "2027-12-31 10:00 GMT", "tomorrow", "2028-01-01 23:59 GMT")
	expectBy(t, "2027-12-30 10:00 GMT", "29 February", "2028-02-29 23:59 GMT")
}

// In 2027, London's clocks go forward on 28 March and back on 31 October.
func TestAClockTimeKeepsToTheWallAcrossAChangeOfClocks(t *testing.T) {
	const beforeSpring, beforeAutumn = "2027-03-27 12:00 GMT", "2027-10-30 12:00 BST"
	expectBy(t, beforeSpring, "Sunday 12:00", "2027-03-28 12:00 BST")
	expectBy(t, beforeSpring, "Sunday 12:00 UTC", "2027-03-28 13:00 BST")
	expectBy(t, beforeSpring, "1d", "2027-03-28 13:00 BST")
	expectBy(t, "2027-03-27 23:30 GMT", "tomorrow", "2027-03-28 23:59 BST")
	expectBy(t, beforeAutumn, "tomorrow noon", "2027-10-31 12:00 GMT")
	expectBy(t, beforeAutumn, "1d", "2027-10-31 11:00 GMT")
}

func TestADayThatStartsWithAChangeOfClocksIsStillThatDay(t *testing.T) {
	santiago, err := time.LoadLocation("America/Santiago")
	if err != nil {
		t.Fatal(err)
	}
	// There, Sunday 3 September 2023 had no 00:00.
	now := time.Date(2023, time.August, 31, 12, 0, 0, 0, santiago)
	for _, text := range []string{"Sunday", "3 September"} {
		if got, err := when.Until(text, now); err != nil || got.Format(time.DateTime) != "2023-09-03 01:00:00" {
			t.Errorf("Until(%q) = %v, %v", text, got, err)
		}
	}
}

func TestUntilMeansTheStartOfADay(t *testing.T) {
	for text, want := range map[string]string{
		"until Friday": "2027-01-15 00:00 GMT",
		"till 20 Jan":  "2027-01-20 00:00 GMT",
		"Wednesday":    "2027-01-20 00:00 GMT",
		"Friday 18:00": "2027-01-15 18:00 GMT",
		"tonight":      "2027-01-13 23:59 GMT",
		"3d":           "2027-01-16 10:00 GMT",
	} {
		if got, err := when.Until(text, london(t, wednesday)); err != nil || !got.Equal(london(t, want)) {
			t.Errorf("Until(%q) = %s, %v; want %s", text, got.Format(layout), err, want)
		}
	}
}

func TestADoubtfulTimeIsRefusedWithItsReasonAndAnExample(t *testing.T) {
	for why, texts := range map[string][]string{
		"is not a date or a duration": {"", "soon", "01/02", "1.2.2027", "next March", "March", "15", "2027", "Friday 6", "Friday Saturday",
			"1 2 March", "25:00", "13pm", "0am", "18:60", "9:00 17:00", "Friday 18:00 Narnia", "Friday night 1:00", "tonight 12:30", "Friday 14.06", "0 March"},
		"is in the past":           {"today 9am", "12 January", "30 December", "2026-06-01", "2027-01-13T10:00:00Z"},
		"is more than a year away": {"2028-06-01", "1 March 2030"},
		"is not on the calendar":   {"30 February", "29 Feb 2027", "2027-13-01", "31 April"},
		"is a Friday":              {"Thursday 15 January"},
	} {
		for _, text := range texts {
			got, err := when.By(text, london(t, wednesday))
			if err == nil || !strings.Contains(err.Error(), why) || !strings.Contains(err.Error(), "Friday 18:00, 20 January or 2027-01-20 18:00") {
				t.Errorf("By(%q) = %s, %v; want that it %s", text, got.Format(layout), err, why)
			}
		}
	}
}

func TestStamp(t *testing.T) {
	for name, want := range map[string]string{
		"UTC":               "Thursday 1 July at 22:05 UTC",
		"Europe/London":     "Thursday 1 July at 23:05 BST",
		"Asia/Kathmandu":    "Friday 2 July at 03:50 UTC+05:45",
		"America/Sao_Paulo": "Thursday 1 July at 19:05 UTC-03:00",
		"UTC+2":             "Friday 2 July at 00:05 UTC+02:00",
	} {
		zone, err := when.Zone(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := when.Stamp(time.Date(2027, time.July, 1, 22, 5, 0, 0, time.UTC).In(zone)); got != want {
			t.Errorf("in %s the stamp is %q, want %q", name, got, want)
		}
	}
}

func TestTomorrowIsTheSendersWhateverZoneFollows(t *testing.T) {
	newYork, err := when.Zone("us/eastern")
	if err != nil {
		t.Fatal(err)
	}
	evening := time.Date(2027, time.January, 13, 21, 0, 0, 0, newYork) // in UTC it is the 14th already
	if got, err := when.By("tomorrow 18:00 utc", evening); err != nil || got.UTC().Format(layout) != "2027-01-14 18:00 UTC" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestEveryTimeThatWePrintIsReadBack(t *testing.T) {
	for _, name := range []string{"UTC", "Europe/London", "America/New_York", "Asia/Kolkata", "Asia/Dubai", "America/Sao_Paulo", "Australia/Sydney"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		now := london(t, wednesday).In(zone)
		for hours := 1; hours < 300*24; hours += 173 {
			want := now.Add(time.Duration(hours) * time.Hour)
			stamp := when.Stamp(want)
			if got, err := when.By(stamp, now); err != nil || !got.Equal(want) {
				t.Errorf("%q is read as %v, %v", stamp, got, err)
			}
			if hour, _, _ := when.Readings(stamp); hour != "" {
				t.Errorf("%q would be asked about", stamp)
			}
		}
	}
}

func TestAnHourThatCouldBeMorningOrEveningHasBothReadings(t *testing.T) {
	for text, want := range map[string]string{
		"14 June 7:30": "14 June 19:30 | 14 June 07:30", "Friday at 7": "Friday at 19:00 | Friday at 07:00",
		"Sat 7.30": "Sat 19:30 | Sat 07:30", "Friday 19.30": "", "Friday 7.30 pm": "",
		"14 June 07:30": "", "Friday 19:30": "", "Friday 7:30pm": "", "tonight 8:30": "", "Friday 12:00": "", "3d": "", "2027-01-20 10:00": "", "Thursday at 3 May": "", "Friday 18:00 UTC+5:30": "",
	} {
		if _, evening, morning := when.Readings(text); strings.Trim(evening+" | "+morning, " |") != want {
			t.Errorf("%q gives %q and %q, want %q", text, evening, morning, want)
		}
	}
}

func TestAnAbsenceCoversTheDaysThatItNames(t *testing.T) {
	for text, want := range map[string]string{
		"3d":                       "now to Sat 16 10:00",
		"until Friday":             "now to Fri 15 00:00",
		"through Sunday":           "now to Mon 18 00:00",
		"today":                    "now to Thu 14 00:00",
		"tomorrow":                 "Thu 14 00:00 to Fri 15 00:00",
		"from Friday until Monday": "Fri 15 00:00 to Mon 18 00:00",
		"this weekend":             "Sat 16 00:00 to Mon 18 00:00",
		"next week":                "Mon 18 00:00 to Mon 25 00:00",
		"this week":                "now to Mon 18 00:00",
		"until next week":          "now to Mon 18 00:00",
		"Monday and Tuesday":       "Mon 18 00:00 to Wed 20 00:00",
		"today and tomorrow":       "now to Fri 15 00:00",
		"20-22 January":            "Wed 20 00:00 to Sat 23 00:00",
		"from 20 until 22 January": "Wed 20 00:00 to Fri 22 00:00",
		"until the 20th":           "now to Wed 20 00:00",
		"until the 5th":            "now to Fri 5 00:00",
		"from Friday for 2 days":   "Fri 15 00:00 to Sun 17 00:00",
	} {
		from, until, err := when.Absence(text, london(t, wednesday))
		start := from.Format("Mon 2 15:04")
		if from.IsZero() {
			start = "now"
		}
		if got := start + " to " + until.Format("Mon 2 15:04"); err != nil || got != want {
			t.Errorf("%q is %s, %v; want %s", text, got, err, want)
		}
	}
}
