package letter

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"casefile/internal/catalog"
	"casefile/mailer"
)

// nightLength is how long a calendar shows a game for.
const nightLength = 2 * time.Hour

// calendar is a league's set start as an event, or its cancellation. The event is
// published and has no attendee, so a calendar has nothing to reply to (RFC 5546, 3.2.1).
func (w *Writer) calendar(p *page) (files []mailer.Attachment, err error) {
	if p.League == nil || p.Farewell {
		return nil, nil
	}
	told := map[string]bool{}
	for _, news := range slices.Backward(p.League.News) { // the last word on each night stands
		night := news.Night
		_, domain, _ := strings.Cut(w.settings.From.Email, "@")
		uid := fmt.Sprintf("league.%08x.%d.%d.%d@%s", crc32.ChecksumIEEE([]byte(p.League.Name)), night.Game, night.CalledAt.Unix(), cmp.Or(night.FirstAt, night.At).Unix(), domain)
		if night.At.IsZero() || told[uid] {
			continue
		}
		told[uid] = true
		title, titleErr := p.wording.phrase("calendar/title", happeningPage{p, news})
		text, err := p.wording.phrase("calendar/text", happeningPage{p, news})
		if err := errors.Join(titleErr, err); err != nil {
			return nil, err
		}
		// A later letter must outrank an earlier one, whichever of them cancels.
		method, status, name, sequence := ics.MethodPublish, ics.ObjectStatusConfirmed, "game.ics", max(int(p.now.Sub(night.CalledAt).Seconds()), 0)+2*night.Revision
		if news.Off {
			method, status, name, sequence = ics.MethodCancel, ics.ObjectStatusCancelled, "cancelled.ics", sequence+1
		}
		calendar := ics.NewCalendarFor("casefile")
		calendar.SetMethod(method)
		event := calendar.AddEvent(uid)
		event.SetDtStampTime(p.now)
		event.SetSequence(sequence)
		event.SetStatus(status)
		event.SetOrganizer(w.settings.From.Email)
		event.SetStartAt(night.At)
		event.SetEndAt(night.At.Add(nightLength))
		event.SetSummary(title)
		event.SetDescription(text)
		if link := catalog.Plain(p.League.Link); link != "" {
			event.SetLocation(link)
		}
		files = append(files, mailer.Attachment{Name: name, MediaType: "text/calendar; charset=utf-8; method=" + string(method),
			Data: []byte(calendar.Serialize(ics.WithNewLineWindows))})
	}
	return files, nil
}
