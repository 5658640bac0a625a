package mailer

import (
	"bytes"
	"strings"

	ics "github.com/arran4/golang-ical"
)

// Attendance is the button that somebody pressed on a calendar event.
type Attendance string

// The answers that settle anything.
const (
	Accepted Attendance = "ACCEPTED"
	Declined Attendance = "DECLINED"
)

// attendanceOf reads a calendar's reply (RFC 5546, 3.2.3), which has one event with one attendee.
func attendanceOf(root *part) Attendance {
	for _, p := range root.all() {
		if p.mediaType != "text/calendar" || !strings.EqualFold(p.header.param("Content-Type", "method"), string(ics.MethodReply)) {
			continue
		}
		data, _ := p.decoded() // what is damaged will not parse
		calendar, err := ics.ParseCalendar(bytes.NewReader(data))
		if err != nil || len(calendar.Events()) != 1 || len(calendar.Events()[0].Attendees()) != 1 {
			continue
		}
		if answer := Attendance(strings.ToUpper(string(calendar.Events()[0].Attendees()[0].ParticipationStatus()))); answer == Accepted || answer == Declined {
			return answer
		}
	}
	return ""
}
