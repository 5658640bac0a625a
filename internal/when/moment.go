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
	"unicode"

	"casefile/internal/catalog"
	"casefile/internal/reason"
)

const lastMinute = 23*60 + 59

// By reads a deadline. A day with no time means its last minute.
func By(text string, now time.Time) (time.Time, error) { return moment(text, now, lastMinute) }

// Until reads the end of an absence. A day with no time means its start.
func Until(text string, now time.Time) (time.Time, error) { return moment(text, now, 0) }

// Stamp words a time for a reader in its zone.
func Stamp(t time.Time) string { return string(catalog.English().Word(catalog.Time(t))) }

// moment reads a duration from now, or a date and a time in now's zone.
func moment(text string, now time.Time, defaultMinute int) (time.Time, error) {
	words := slices.DeleteFunc(strings.Fields(withMinutes(strings.ToLower(strings.ReplaceAll(text, ",", " ")))), func(word string) bool {
		return slices.Contains([]string{"until", "till", "til", "by", "for", "in", "at", "on", "the", "of", "this", "o'clock"}, word)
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
	clockTime      = regexp.MustCompile(`(?:\b|t)(?:(\d{1,2})(?:[:.]([0-5]\d))? ?([ap])\.?m\b\.?|(\d{1,2}):([0-5]\d)(?::[0-5]\d)?\b|(noon|midday|midnight))`)
	isoDate        = regexp.MustCompile(`^(\d{4})[-/](\d{1,2})[-/](\d{1,2})$`)
	partsOfDay     = regexp.MustCompile(`\b(morning|afternoon|evening|night|tonight)\b`)
	bareHour       = regexp.MustCompile(`(?i)\b(?:(at|tonight) (\d{1,2})|(\d{1,2}) o'?clock)($| [^ap\d]| [ap][^.m])`)
	atDate         = regexp.MustCompile(`(?i)\bat \d{1,2} (of )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`)
	dottedTime     = regexp.MustCompile(`(?i)\b(at|\pL+day|tomorrow|tonight|mon|tues?|wed|thu|thurs?|fri|sat|sun) (\d{1,2})\.(00|15|30|45)($| )`)
	hourAndMinutes = regexp.MustCompile(`(?i)\b([01]?\d|2[0-3])(?:\.([0-5]\d))? ?(?:h|hours?|o'clock)(?: ?([0-5]\d))?\b`)
	beforeSpan     = regexp.MustCompile(`(?i)\b(by|for|in|the|of|this) |[.!]+$`)
	ordinal        = regexp.MustCompile(`\d(st|nd|rd|th)\b`)
	dayNumber      = regexp.MustCompile(`^(\d{1,2})(?:st|nd|rd|th)?$`)

	errUnreadable = error(reason.Reason{Kind: reason.NotATime})
)

// date is what a person gave; zeros are what they left out.
type date struct {
	year, day int
	month     time.Month
	weekday   *time.Weekday
	// notToday is the "next" of "next Friday".
	notToday bool
}

func readDate(text string, now time.Time, minute int) (time.Time, error) {
	text, zone := cutZone(strings.Replace(text, "day after tomorrow", now.AddDate(0, 0, 2).Format(time.DateOnly), 1), now)
	partOfDay := partsOfDay.FindString(text)
	text = strings.Replace(text, partOfDay, map[bool]string{true: "today"}[partOfDay == "tonight"], 1)
	match := clockTime.FindStringSubmatch(text)
	if match != nil {
		text = strings.Replace(text, match[0], " ", 1)
		if minute = minuteOfDay(match); minute < 0 {
			return now, errUnreadable
		}
		if strings.HasSuffix(partOfDay, "night") && match[4] != "" && minute%(12*60) < 5*60 && minute < 13*60 { // "Friday night 1:00" may be either day
			return now, errUnreadable
		}
		if partOfDay != "" && partOfDay != "morning" && match[3] == "" && minute < 12*60 {
			minute += 12 * 60
		}
	} else if strings.HasSuffix(partOfDay, "night") || partOfDay == "evening" {
		minute = lastMinute
	}
	var d date
	for word := range strings.FieldsSeq(text) {
		if !d.read(strings.TrimSuffix(word, "."), now) {
			return now, errUnreadable
		}
	}
	if ordinal.MatchString(text) && d.month == 0 && d.year == 0 { // "the 5th" is the next one
		if d.month = now.Month(); d.day < now.Day() {
			d.month = d.month%12 + 1
		}
	}
	if (d.day == 0) != (d.month == 0) || d.year != 0 && d.day == 0 || d == (date{}) && match == nil || d.notToday && d.weekday == nil {
		return now, errUnreadable
	}
	return d.next(now.In(zone), minute)
}

// withMinutes makes "at 7", "7 o'clock", "Friday 7.30" and "Friday 19h30" times of day.
func withMinutes(text string) string {
	if _, notSpan := Duration(beforeSpan.ReplaceAllString(text, "")); notSpan != nil && !clockTime.MatchString(text) {
		text = hourAndMinutes.ReplaceAllStringFunc(text, func(found string) string {
			parts := hourAndMinutes.FindStringSubmatch(found)
			return parts[1] + ":" + cmp.Or(parts[2]+parts[3], "00")
		})
	}
	text = dottedTime.ReplaceAllString(text, "$1 $2:$3$4")
	if clockTime.MatchString(text) || atDate.MatchString(text) {
		return text
	}
	return bareHour.ReplaceAllString(text, "$1 $2$3:00$4")
}

var dayAndMonth = regexp.MustCompile(`(^|\S+ )(\d\d?)([./-])(0?[1-9]|1[0-2])(?:[./-](?:20)?(\d\d))?( \S+|,|$)`)

// WithMonthsNamed makes "14.6" "14 June", if the mark between them is one that puts the day first.
func WithMonthsNamed(text string, dayFirst []string) string {
	return dayAndMonth.ReplaceAllStringFunc(text, func(found string) string {
		parts := dayAndMonth.FindStringSubmatch(found)
		month, _ := strconv.Atoi(parts[4])
		if after := strings.TrimSpace(parts[6]); !slices.Contains(dayFirst, parts[3]) || parts[1] == "at " || after == "o'clock" || unit(after) > 0 {
			return found
		}
		return oneLine(fmt.Sprint(parts[1], parts[2], " ", time.Month(month), map[bool]string{true: " 20"}[parts[5] != ""], parts[5])) + parts[6]
	})
}

// cutZone takes off a zone that ends a time. The sender's own may be given as we print it, in summer or in winter.
func cutZone(text string, now time.Time) (string, *time.Location) {
	words, own := strings.Fields(text), now.Location()
	for i := max(len(words)-3, 1); i < len(words); i++ {
		name, rest := strings.Join(words[i:], " "), strings.Join(words[:i], " ")
		for _, month := range []time.Month{time.January, time.July} {
			if strings.EqualFold(name, catalog.ZoneOf(time.Date(now.Year(), month, 1, 0, 0, 0, 0, own))) {
				return rest, own
			}
		}
		if strings.ContainsFunc(name, unicode.IsLetter) && !new(date).read(name, time.Time{}) {
			if zone, err := Zone(name); err == nil {
				return rest, zone
			}
		}
	}
	return text, own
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
	case word == "next":
		d.notToday = true
		return true
	case word == "today":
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
			if at.After(now) && (ahead > 0 || !d.notToday) && (d.weekday == nil || at.Weekday() == *d.weekday) {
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
		return at, reason.Reason{Kind: reason.WrongWeekday, Until: at}
	}
	return at, nil
}

var twelveHours = regexp.MustCompile(`(?i)(^|[^\d:+-])(1[01]|[1-9]):([0-5]\d)\b( ?[ap]\.?m\b)?`)

// Readings finds an hour in a text that could be in the morning or the evening, and gives the text with each. It gives "" if there is none.
// What Stamp has printed, what follows a date like 2027-01-20, and "9h30" are on the 24-hour clock.
func Readings(text string) (hour, evening, morning string) {
	withH := hourWithH.MatchString(text) && !clockTime.MatchString(text)
	if text = withMinutes(text); withH || partsOfDay.MatchString(strings.ToLower(text)) {
		return "", "", ""
	}
	for _, at := range twelveHours.FindAllStringSubmatchIndex(text, -1) {
		is24Hour := isoDateEnds.MatchString(text[:at[4]]) || printed.MatchString(text[:at[4]]) && zoneFollows.MatchString(text[at[7]:])
		if at[8] < 0 && !is24Hour {
			h, _ := strconv.Atoi(text[at[4]:at[5]])
			with := func(h int) string { return oneLine(fmt.Sprintf("%s%02d%s", text[:at[4]], h, text[at[5]:])) }
			if _, later, _ := Readings(with(h + 12)); later != "" {
				return text[at[4]:at[7]], later, with(h)
			}
			return text[at[4]:at[7]], with(h + 12), with(h)
		}
	}
	return "", "", ""
}

var (
	printed     = regexp.MustCompile(`day \d+ \pL+ at $`)
	hourWithH   = regexp.MustCompile(`\d ?(h|hours?)(\b|\d)`)
	zoneFollows = regexp.MustCompile(`^ \p{Lu}{3}`)
	isoDateEnds = regexp.MustCompile(`\d{4}-\d\d-\d\d[ T]$`)
)

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
