package when

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a server may have no zone files of its own

	"casefile/internal/reason"
)

var offset = regexp.MustCompile(`^(?:utc|gmt)? ?([+-])(\d{1,2})(?::?([0-5]\d))?$`)

// Zone reads "Europe/London" in any letter case, a city such as "New York",
// "CST", "UTC+2" or "-5". The zone's String reads back as the same zone.
func Zone(text string) (*time.Location, error) {
	typed := strings.Join(strings.Fields(text), " ")
	if match := offset.FindStringSubmatch(strings.ToLower(typed)); match != nil {
		hours, _ := strconv.Atoi(match[2])
		minutes, _ := strconv.Atoi(match[3])
		seconds := (hours*60 + minutes) * 60
		if match[1] == "-" {
			seconds = -seconds
		}
		if hours <= 14 {
			return time.FixedZone(fmt.Sprintf("UTC%s%02d:%02d", match[1], hours, minutes), seconds), nil
		}
	}
	for _, name := range zoneNames(typed) {
		if zone, err := time.LoadLocation(name); err == nil && name != "" && name != "Local" {
			return zone, nil
		}
	}
	return nil, reason.Reason{Kind: reason.NotAZone, Text: text}
}

// zoneNames lists what the typed words might be called in the zone database.
func zoneNames(typed string) []string {
	switch strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(typed), " time"), " standard") { // people who write these mean summer time too
	case "est", "edt", "et", "eastern":
		return []string{"America/New_York"}
	case "cst", "cdt", "ct", "central":
		return []string{"America/Chicago"}
	case "mst", "mdt", "mt", "mountain":
		return []string{"America/Denver"}
	case "pst", "pdt", "pt", "pacific":
		return []string{"America/Los_Angeles"}
	case "bst", "uk":
		return []string{"Europe/London"}
	case "cest":
		return []string{"CET"}
	}
	exact := strings.ReplaceAll(typed, " ", "_")
	titled := []byte(strings.ToLower(exact))
	for i, letter := range titled {
		if letter >= 'a' && letter <= 'z' && (i == 0 || strings.IndexByte("/_-", titled[i-1]) >= 0) {
			titled[i] -= 'a' - 'A'
		}
	}
	region, city, _ := strings.Cut(string(titled), "/")
	names := []string{strings.ToUpper(exact), exact, string(titled), strings.ToUpper(region) + "/" + city}
	for _, region = range []string{"Europe", "America", "Asia", "Australia", "Africa", "Pacific", "Atlantic", "Indian"} {
		names = append(names, region+"/"+string(titled))
	}
	return names
}
