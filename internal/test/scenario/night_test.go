package scenario_test

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"time"

	ics "github.com/arran4/golang-ical"
	"github.com/emersion/go-message"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/order"
	"casefile/internal/token"
	"casefile/internal/when"
)

// event is the one calendar event in a person's latest letter, which must have the method.
func (b bag) event(person string, method ics.Method) *ics.VEvent {
	b.t.Helper()
	entity, err := message.Read(bytes.NewReader(b.last(person).Raw))
	must(b.t, err)
	var events []*ics.VEvent
	must(b.t, entity.Walk(func(_ []int, part *message.Entity, err error) error {
		if kind, params, _ := part.Header.ContentType(); kind == "text/calendar" && params["method"] == string(method) {
			text, _ := io.ReadAll(part.Body)
			calendar, err := ics.ParseCalendar(bytes.NewReader(text))
			must(b.t, err)
			events = append(events, calendar.Events()...)
		}
		return err
	}))
	if len(events) != 1 {
		b.t.Fatalf("%s got %d events to %s", person, len(events), method)
	}
	return events[0]
}

func TestTheInvitationHasTheStartInEachZoneAndAsAnEvent(t *testing.T) {
	const name = `Owls; Foxes, \n and "friends"`
	w := lagoon(t, 6, func(plan *league.Plan) { plan.Name = name })
	w.reply("kim", "announce Welcome")
	w.reply("bob", "timezone Asia/Tokyo")
	tokyo, err := when.Zone("Asia/Tokyo")
	must(t, err)
	start := w.Now().AddDate(0, 0, 10).UTC().Truncate(time.Hour)
	stamp := start.Format("2006-01-02 15:04 UTC")
	w.reply("kim", "invite by 20d at "+stamp).onlyTo("kim").says("kim", "before the answers are due")
	sent := w.reply("kim", "invite by 3d at "+stamp).says("bob", when.Stamp(start.In(tokyo))).says("ann", when.Stamp(start.In(w.Zone)))
	event := sent.event("ann", ics.MethodPublish)
	if at, _ := event.GetStartAt(); !at.Equal(start) || event.GetProperty(ics.ComponentPropertySummary).Value != name+", game 1" || len(event.Attendees()) > 0 {
		t.Errorf("the event is %+v", event)
	}
	w.reply("kim", "extend 8d").onlyTo("kim").says("kim", "after the game starts")
	offer := w.reply("cat", "no").event("wes", ics.MethodPublish)
	cancelled := w.reply("kim", "cancel")
	for _, person := range []string{"ann", "cat", "wes", "kim"} {
		if off := cancelled.event(person, ics.MethodCancel); off.Id() != event.Id() || offer.Id() != event.Id() ||
			off.GetProperty(ics.ComponentPropertySequence).Value == "0" {
			t.Errorf("%s's cancellation is %+v", person, off)
		} else if title := off.GetProperty(ics.ComponentPropertySummary).Value; !strings.HasPrefix(title, "Cancelled: ") {
			t.Errorf("%s's cancelled event is called %q", person, title)
		}
	}
	w.wait(time.Minute)
	if w.reply("kim", "invite by 3d at "+stamp).event("ann", ics.MethodPublish).Id() == event.Id() {
		t.Error("a new invitation has the cancelled one's event")
	}
}

func TestNothingMovesBeforeTheStart(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 2d at 5d")
	w.accept(captains...).says("ann", "How to play", "The game starts on").asks("ann", "nothing").says("kim", "We will ask for the first move")
	w.reply("bob", "nudge").onlyTo("bob").says("bob", "not started yet")
	w.restart()
	w.unchanged(func() bag { return w.wait(5*day - time.Minute) }).onlyTo()
	w.digest().noneFor("ann")
	w.wait(time.Minute).asks("ann", "turn")
	w.wait(day - time.Minute).onlyTo()
	w.wait(time.Minute).says("ann", "A reminder")
}

func TestEarlyOrdersAndBotsWaitForTheStart(t *testing.T) {
	w := lagoon(t, 3, func(plan *league.Plan) { plan.Roster.Waiting = nil })
	w.reply("kim", "invite by 2d at 3d")
	w.accept("ann", "bob")
	w.reply("kim", "start")
	w.league()
	w.reply("kim", "start").says("kim", `"resume"`)
	w.unchanged(func() bag { return w.reply("ann", w.blunder()) }).says("ann", "Your plan is")
	w.unchanged(func() bag { return w.reply("bob", w.solution()) }).asks("bob", "nothing")
	w.restart()
	w.unchanged(func() bag { return w.wait(3*day - time.Minute) })
	w.wait(time.Minute)
	if view := w.truth(); !view.Player(1).Out || view.Winner != 2 {
		t.Errorf("the plans were not played: %+v", view.Players)
	}
}

func TestAStandInWaitsAndTheKeeperCanBeginEarly(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 2d at 3d")
	w.accept("ann", "bob", "cat")
	w.reply("kim", "start")
	w.league()
	w.reply("ann", "away 9d")
	w.expectTurn(1)
	w.reply("kim", "resume").asks("bob", "turn")
	w.reply("max", "status").says("max", "is playing game 1").neverSays("max", "starts on")
}

func TestTheStartSettlesATableThatIsNotFull(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 2d at 50h")
	w.accept("ann", "bob", "cat")
	w.wait(2*day).says("wes", "The game starts on")
	w.wait(2*time.Hour).says("ann", "How to play").asks("ann", "turn")
}

func TestAnAbortBeforeTheStartCancelsTheEvent(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 2d at 3d")
	w.accept(captains...)
	w.do(order.Order{Verb: order.Abort}).event("bob", ics.MethodCancel)
	w.wait(4 * day).onlyTo()
}

func TestAGameNightIsListedUnderItsOwnDay(t *testing.T) {
	w := lagoon(t, 3)
	night := w.now.UTC().AddDate(0, 0, 14)
	w.reply("kim", "invite by 2d at "+night.Format("2 January")+" 12:00")
	w.accept("ann", "bob", "cat")
	w.reply("kim", "start")
	w.league()
	w.wait(night.Truncate(day).Add(12 * time.Hour).Sub(w.now))
	listed := "Game 1, " + night.Format("2 January 2006")
	w.reply(w.awaited(), w.solution()).says("sue", listed)
	w.reply("sue", "standings").says("sue", listed)
}

func TestANewLinkReachesTheCalendars(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 2d at "+w.now.AddDate(0, 0, 5).Format("2 January")+" 12:00")
	w.reply("cat", "no")
	must(t, w.ChangeLeague(t.Context(), "lagoon", func(l *league.League) error {
		plan := l.GamePlan()
		plan.Terms.Link = "https://meet.example.org/new"
		return l.SetGames(plan)
	}))
	letter := w.run().onlyTo("ann", "amy", "bob", "wes", "zoe", "kim").says("bob", "now meets at https://meet.example.org/new").last("bob")
	if !strings.Contains(string(letter.Raw), "text/calendar") {
		t.Error("the letter has no event")
	}
}

// pressInCalendar sends what a calendar does when one of its buttons is pressed.
func (w *world) pressInCalendar(person, answer, references, disposition string) bag {
	w.deliverRaw([]byte(strings.ReplaceAll("From: "+address(person)+"\nTo: "+w.Address.Email+"\nSubject: "+answer+": Lagoon, game 1\n"+
		"Message-ID: <"+token.New()+"@example.org>\nReferences: "+references+
		"\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/plain\n\nNo comment.\n"+
		"--b\nContent-Type: text/calendar; method=REPLY\nContent-Disposition: "+disposition+"\n\nBEGIN:VCALENDAR\nMETHOD:REPLY\nBEGIN:VEVENT\n"+
		"ATTENDEE;PARTSTAT="+answer+":mailto:"+address(person)+"\nEND:VEVENT\nEND:VCALENDAR\n--b--\n", "\n", "\r\n")))
	return w.run()
}

func TestACalendarsReplyWithATokenIsTheTeamsAnswer(t *testing.T) {
	w := lagoon(t, 6)
	invitations := w.reply("kim", "invite by 2d at 3d")
	for i, c := range []struct {
		person, answer, disposition string
		want                        league.Reply
	}{
		{"ann", "ACCEPTED", "inline", league.Yes},
		{"bob", "DECLINED", "attachment; filename=reply.ics", league.No},
		{"cat", "TENTATIVE", "inline", league.Awaited},
	} {
		w.pressInCalendar(c.person, c.answer, invitations.last(c.person).Header.Get("References"), c.disposition)
		if got := w.league().Teams[i].Entry.Reply; got != c.want {
			t.Errorf("%s gives %q", c.answer, got)
		}
	}
	w.pressInCalendar("amy", "ACCEPTED", "", "inline").onlyTo()
}

func TestACalendarsReplyWithNoTokenBringsTheInvitationAgain(t *testing.T) {
	w := lagoon(t, 6)
	w.start(game.Mansion, "ann, gus, hal")
	w.reply("kim", "invite by 2d at 3d")
	w.pressInCalendar("ann", "ACCEPTED", "", "inline").onlyTo("ann").asks("ann", "rsvp")
	if got := w.league().Teams[0].Entry.Reply; got != league.Awaited {
		t.Errorf("anybody could have sent that, and the Owls have %q", got)
	}
	w.reply("ann", "yes").says("ann", "You are in")
}
