package catalog

import (
	"strconv"
	"strings"
	"time"
)

// Time is a moment, written in its own zone. Its form F is the message "time.F".
type Time time.Time

func (t Time) words(c *Catalog, form string) Words {
	at := time.Time(t)
	if form == "" {
		form = "moment"
	}
	day := c.Word(Number(at.Day()))
	if at.Day() == 1 {
		day = c.Say("time.first-day", nil)
	}
	return c.Say("time."+form, Facts{"day": day, "year": Number(at.Year()), "clock": Words(at.Format("15:04")),
		"zone": Words(ZoneOf(at)), "figures": Words(at.Format(time.DateOnly)),
		"weekday": c.Say("weekday."+strconv.Itoa(int(at.Weekday()+6)%7+1), nil), "month": c.Say("month."+strconv.Itoa(int(at.Month())), nil)})
}

// ZoneOf names a moment's zone, by its offset if it has no name.
func ZoneOf(at time.Time) string {
	if name := at.Format("MST"); strings.IndexAny(name, "+-") != 0 {
		return name
	}
	return "UTC" + at.Format("-07:00")
}

// Span is a length of time, written in its two largest units. Below two days it is counted in hours.
type Span time.Duration

func (s Span) words(c *Catalog, _ string) Words {
	const day = 24 * time.Hour
	left, parts := time.Duration(s), List{Joiner: "span.both"}
	for _, unit := range []struct {
		size, from time.Duration
		id         string
	}{{day, 2 * day, "span.days"}, {time.Hour, time.Hour, "span.hours"}, {time.Minute, time.Minute, "span.minutes"}, {time.Second, time.Second, "span.seconds"}} {
		if left >= unit.from && len(parts.Values) < 2 {
			parts.Values, left = append(parts.Values, c.Say(unit.id, Facts{"count": Number(left / unit.size)})), left%unit.size
		}
	}
	if parts.Values == nil {
		return c.Say("span.instant", nil)
	}
	return c.Word(parts)
}
