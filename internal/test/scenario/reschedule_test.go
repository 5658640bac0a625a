package scenario_test

import (
	"strconv"
	"testing"
	"time"

	ics "github.com/arran4/golang-ical"

	"casefile/internal/league"
	"casefile/internal/when"
)

// expectFollows fails unless a calendar would put one event in the place of another.
func expectFollows(t *testing.T, old, next *ics.VEvent) {
	t.Helper()
	sequence := func(e *ics.VEvent) int {
		return orPanic(strconv.Atoi(e.GetProperty(ics.ComponentPropertySequence).Value))
	}
	if next.Id() != old.Id() || sequence(next) <= sequence(old) {
		t.Errorf("%s, sequence %d, does not follow %s, sequence %d", next.Id(), sequence(next), old.Id(), sequence(old))
	}
}

func TestTheCalendarFollowsANewStartBeforeAndAfterTheDeal(t *testing.T) {
	w := lagoon(t, 6)
	event := w.reply("kim", "invite by 2d at 5d").event("bob", ics.MethodPublish)
	moveTo := func(days time.Duration, words string) bag {
		t.Helper()
		start := w.now.Add(days * day)
		sent := w.reply("kim", words)
		for _, person := range []string{"amy", "bob", "kim", "max"} {
			sent.says(person, when.Stamp(start.UTC()))
		}
		next := sent.event("bob", ics.MethodPublish)
		if expectFollows(t, event, next); !orPanic(next.GetStartAt()).Equal(start) || sent.event("kim", ics.MethodPublish).Id() != next.Id() {
			t.Errorf("the event is %+v", next)
		}
		event = next
		return sent
	}
	moveTo(6, "reschedule 6d").asks("bob", "rsvp")
	w.accept(captains...)
	moveTo(9, "Postpone to "+w.now.UTC().AddDate(0, 0, 9).Format("2 January")).noneFor("wes").says("bob", "has set a new start").asks("ann", "nothing")
	moveTo(11, "Let's push it back by 2 days")
	w.reply("max", "reschedule 3d").onlyTo("max")
	w.restart()
	w.wait(11*day - time.Minute).onlyTo()
	w.wait(time.Minute).asks("ann", "turn")
}

func TestAnEarlierStartEndsTheAnswersSooner(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 4d at 5d")
	w.accept("ann", "bob", "cat")
	w.reply("kim", "reschedule 1d").says("dev", "Please answer by "+when.Stamp(w.now.Add(day).UTC()))
	w.wait(day).asks("ann", "turn")
}

func TestAStartCanBeSetOrMovedUntilTheFirstMove(t *testing.T) {
	w := dealt(t, "2d")
	event := w.reply("kim", "reschedule 3d").asks("ann", "nothing").event("ann", ics.MethodPublish)
	w.wait(3*day - time.Minute).onlyTo()
	w.reply("kim", "resume").asks("ann", "turn")
	expectFollows(t, event, w.reply("kim", "reschedule 3d").event("ann", ics.MethodPublish))
	w.wait(3*day).asks("ann", "turn").neverSays("ann", "A reminder")
	w.reply("ann", w.blunder())
	w.reply("kim", "reschedule 3d").onlyTo("kim").says("kim", "first move", `"pause"`)
}

func TestTheKeeperCorrectsTheLinkBeforeAndAfterTheDeal(t *testing.T) {
	w := lagoon(t, 6)
	event := w.reply("kim", "invite by 2d at 5d").event("bob", ics.MethodPublish)
	correct := func(words, link string) {
		t.Helper()
		next := w.reply("kim", words).says("bob", link).noneFor("sue").event("bob", ics.MethodPublish)
		if expectFollows(t, event, next); next.GetProperty(ics.ComponentPropertyLocation).Value != link {
			t.Errorf("the event is %+v", next)
		}
		event = next
	}
	correct("link https://meet.example.org/no-stop", "https://meet.example.org/no-stop")
	w.accept(captains...)
	correct("Sorry, the link is now https://meet.example.org/j/81?pwd=aB3.1&end=1. Thanks!", "https://meet.example.org/j/81?pwd=aB3.1&end=1")
	w.reply("bob", "no")
	w.reply("wes", "yes").says("wes", "/j/81").neverSays("wes", "no-stop")
}

func TestTheKeeperRemindsTheTeamsAfterTheDeal(t *testing.T) {
	w := dealt(t, "2d at 5d")
	w.reply("fay", "no")
	w.unchanged(func() bag { return w.reply("kim", "remind") }).onlyTo("kim", "ann", "amy", "bob", "cat", "dev", "eve", "wes").
		says("bob", "A reminder", when.Stamp(w.now.Add(5*day).UTC()), "https://meet.example.org/lagoon").asks("wes", "rsvp")
}

func TestEveryoneIsToldWhenPlayBegins(t *testing.T) {
	w := dealt(t, "2d at 5d")
	everyone := append([]string{"amy", "kim", "max", "sue"}, captains...)
	sent := w.wait(5 * day).onlyTo(everyone...)
	for _, person := range everyone {
		sent.says(person, "Play has begun")
	}
	sent.says("fay", "https://meet.example.org/lagoon").asks("ann", "turn")
}

func TestTheDigestGivesTheStart(t *testing.T) {
	w := dealt(t, "2d at 5d")
	w.reply("bob", "say See you there")
	w.reply("kim", "copies nightly")
	w.reply("ann", "team Who is bringing the snacks?")
	w.start("mansion", "kim, gus, hal")
	start, sent := "starts on "+when.Stamp(w.now.Add(5*day).UTC()), w.digest()
	for _, person := range []string{"cat", "sue", "kim"} {
		sent.says(person, start)
	}
	sent.neverSays("cat", "has reached").neverSays("kim", "not been sent")
}

func TestPlansChangeInEveryLanguage(t *testing.T) {
	for code, words := range map[string][5]string{
		"es": {"Aplazamos la partida al 16 de junio", "Aplazar la partida 2 días", "El nuevo enlace es ", "Al final no podemos", "Dale el puesto de Hares a Voles"},
		"fr": {"On reporte la partie au 16 juin", "Reporter la partie de 2 jours", "Le nouveau lien est ", "On doit se désister", "Donne la place des Hares aux Voles"},
		"de": {"Wir verschieben das Spiel auf den 16. Juni", "Das Spiel um 2 Tage verschieben", "Der Link ist jetzt ", "Wir können doch nicht", "Gib den Platz von Hares an Voles"},
	} {
		t.Run(code, func(t *testing.T) {
			w := lagoonAt(t, keptAt(), 6, func(plan *league.Plan) { plan.Games.Terms.Language = code })
			w.reply("kim", "invite by 2d at 5d")
			w.accept(captains...)
			for i, said := range []string{words[0], words[1], words[2] + "https://meet.example.org/new", words[3], words[4]} {
				person := []string{"kim", "kim", "kim", "bob", "max"}[i]
				w.reply(person, said)
			}
			if l := w.league(); l.Night.At.UTC().Format(time.DateTime) != "2026-06-18 12:00:00" || l.Terms.Link != "https://meet.example.org/new" || l.Teams[7].Given != 3 {
				t.Errorf("the start is %v, the link %s, and the Voles' place %d", l.Night.At, l.Terms.Link, l.Teams[7].Given)
			}
			w.expectSeat("bob", 0)
		})
	}
}
