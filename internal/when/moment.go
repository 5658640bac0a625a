package when

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"casefile/internal/reason"
)

const lastMinute = 23*60 + 59

// By reads a deadline. A day with no time means its last minute.
func By(text string, now time.Time) (time.Time, error) { return moment(text, now, lastMinute) }

// Until reads the end of an absence. A day with no time means its start.
func Until(text string, now time.Time) (time.Time, error) { return moment(text, now, 0) }

// Stamp words a time for a reader in its zone.
func Stamp(t time.Time) string {
	zone := t.Format("MST")
	if strings.IndexAny(zone, "+-") == 0 {
		zone = "UTC" + t.Format("-07:00")
	}
	return t.Format("Monday 2 January at 15:04 ") + zone
}

// moment reads a duration from now, or a date and a time in now's zone.
func moment(text string, now time.Time, defaultMinute int) (time.Time, error) {
	words := slices.DeleteFunc(strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " "))), func(word string) bool {
		return slices.Contains([]string{"until", "till", "til", "by", "for", "in", "at", "on", "the", "of", "this"}, word)
	})
	plain := strings.TrimRight(strings.Join(words, " "), ".!")
	at, err := time.Parse(time.RFC3339, strings.ToUpper(plain))
	if d, notSpan := Duration(plain); notSpan == nil {
		at, err = now.Add(d), nil
	} else if err != nil {
		at, err = readDate(plain, now, defaultMinute)
	}
	var why reason.Reason
	switch {
	case errors.As(err, &why):
	case !at.After(now):
		why.Kind = reason.TimePassed
	case at.Sub(now) > longest:
		why.Kind = reason.TimeTooFar
	default:
		return at, nil
	}
	why.Text, why.At = text, now.AddDate(0, 0, 7)
	return at, why
}

var (
	clockTime = regexp.MustCompile(`(?:\b|t)(?:(\d{1,2})(?:[:.]([0-5]\d))? ?([ap])\.?m\b\.?|(\d{1,2}):([0-5]\d)(?::[0-5]\d)?\b|(noon|midday|midnight))`)
	isoDate   = regexp.MustCompile(`^(\d{4})[-/](\d{1,2})[-/](\d{1,2})$`)
	dayNumber = regexp.MustCompile(`^(\d{1,2})(?:st|nd|rd|th)?$`)

	errUnreadable = error(reason.Reason{Kind: reason.NotATime})
)

// date is what a person gave; zeros are what they left out.
type date struct {
	year, day int
	month     time.Month
	weekday   *time.Weekday
}

func readDate(text string, now time.Time, minute int) (time.Time, error) {
	if rest, ok := strings.CutSuffix(text, " utc"); ok {
		text, now = rest, now.UTC()
	}
	match := clockTime.FindStringSubmatch(text)
	if match != nil {
		text = strings.Replace(text, match[0], " ", 1)
		if minute = minuteOfDay(match); minute < 0 {
			return now, errUnreadable
		}
	} else if strings.Contains(text, "tonight") {
		minute = lastMinute
	}
	var d date
	for word := range strings.FieldsSeq(text) {
		if !d.read(strings.TrimSuffix(word, "."), now) {
			return now, errUnreadable
		}
	}
	if (d.day == 0) != (d.month == 0) || d.year != 0 && d.day == 0 || d == (date{}) && match == nil {
		return now, errUnreadable
	}
	return d.next(now, minute)
}

func minuteOfDay(match []string) int {
	hour, _ := strconv.Atoi(match[1] + match[4])
	minute, _ := strconv.Atoi(match[2] + match[5])
	switch {
	case match[6] == "midnight":
		return lastMinute
	case match[6] != "":
		return 12 * 60
	case hour > 23, match[3] != "" && (hour < 1 || hour > 12):
		return -1
	case match[3] == "a":
		hour %= 12
	case match[3] == "p":
		hour = hour%12 + 12
	}
	return hour*60 + minute
}

// read takes one word of a date. It leaves out 01/02, which is two different days.
func (d *date) read(word string, now time.Time) bool {
	abbreviates := func(name fmt.Stringer) bool {
		return len(word) >= 3 && strings.HasPrefix(strings.ToLower(name.String()), word)
	}
	for month := time.January; month <= time.December; month++ {
		if abbreviates(month) && d.month == 0 {
			d.month = month
			return true
		}
	}
	for weekday := time.Sunday; weekday <= time.Saturday; weekday++ {
		if abbreviates(weekday) && d.weekday == nil {
			d.weekday = &weekday
			return true
		}
	}
	number, err := strconv.Atoi(word)
	iso, day := isoDate.FindStringSubmatch(word), dayNumber.FindStringSubmatch(word)
	switch {
	case err == nil && len(word) == 4 && d.year == 0:
		d.year = number
	case d.day != 0:
		return false
	case iso != nil:
		month, _ := strconv.Atoi(iso[2])
		d.year, _ = strconv.Atoi(iso[1])
		d.day, _ = strconv.Atoi(iso[3])
		d.month = time.Month(month)
	case day != nil:
		d.day, _ = strconv.Atoi(day[1])
	case word == "today" || word == "tonight":
		d.year, d.month, d.day = now.Date()
	case word == "tomorrow":
		d.year, d.month, d.day = now.AddDate(0, 0, 1).Date()
	default:
		return false
	}
	return d.day != 0 || d.year != 0
}

// next returns the first moment after now that fits.
func (d date) next(now time.Time, minute int) (time.Time, error) {
	on := func(year int, month time.Month, day int) time.Time {
		at := time.Date(year, month, day, minute/60, minute%60, 0, 0, now.Location())
		// For a time that the clocks skip, Date may give an earlier one, even on the day before.
		_, offset := at.Zone()
		late := time.Date(year, month, day, minute/60, minute%60, 0, 0, time.FixedZone("", offset))
		return at.Add(max(late.Sub(at), 0))
	}
	if d.day == 0 {
		for ahead := 0; ; ahead++ {
			at := on(now.Year(), now.Month(), now.Day()+ahead)
			if at.After(now) && (d.weekday == nil || at.Weekday() == *d.weekday) {
				return at, nil
			}
		}
	}
	year := cmp.Or(d.year, now.Year()-1)
	// A day just gone is a slip, not next year.
	for d.year == 0 && now.Sub(on(year, d.month, d.day)) > 30*day {
		year++
	}
	at := on(year, d.month, d.day)
	if at.Day() != d.day || at.Month() != d.month {
		return at, reason.Reason{Kind: reason.NoSuchDate}
	}
	if d.weekday != nil && at.Weekday() != *d.weekday {
		return at, reason.Reason{Kind: reason.WrongWeekday, Name: at.Weekday().String()}
	}
	return at, nil
}
