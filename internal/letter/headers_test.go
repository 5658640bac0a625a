package letter_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/order"
	"casefile/internal/table"
)

func TestAQuestionItsReminderAndItsRefusalsShareAThread(t *testing.T) {
	c, _ := start("k7m2pq", planOf(game.Mansion, "seed", 3))
	question := write(c.send(1, order.Order{Verb: order.End})[1])
	refusal := write(c.send(2, order.Order{Verb: order.Pass})[0])
	c.record.Clock.Due = noon.Add(-time.Minute)
	reminder := write(c.step(func(t *table.Table) { t.Tick(noon, time.Time{}) })[0])
	if !refusal.contents.Answer.Refused() || !reminder.contents.Case.Reminder {
		t.Fatalf("no refusal or no reminder:\n%s\n%s", refusal.Text, reminder.Text)
	}
	for mark, s := range map[string]sent{"": question, "Not played. ": refusal, "Reminder. ": reminder} {
		if s.Subject != mark+"Your move, turn 2 [casefile k7m2pq] ["+s.contents.Token+"]" || s.References[0] != question.References[0] {
			t.Errorf("%q refers to %q", s.Subject, s.References)
		}
	}
}

func TestASeatsWholeGameRefersToOneID(t *testing.T) {
	ids := map[string]string{}
	for _, s := range corpus() {
		if c := s.contents.Case; c != nil {
			reader := c.ID + " " + strings.TrimSuffix(strings.TrimSuffix(s.To.Email, "@example.org"), "2")
			if ids[reader] == "" {
				ids[reader] = s.References[0]
			}
			if s.References[0] != ids[reader] {
				t.Errorf("%s had %s, and then %s", reader, ids[reader], s.References[0])
			}
		}
	}
}

func TestWithoutPlusAddressesTheTokenStaysInTheSubject(t *testing.T) {
	s := find(t, isLaterTurn)
	if want := "clue+" + s.contents.Token + "@example.org"; s.ReplyTo.Email != want {
		t.Errorf("replies go to %s, want %s", s.ReplyTo.Email, want)
	}
	mail := must(newWriter(letter.Settings{NoPlus: true, Board: sketch}).WriteContents(s.contents, noon))
	first := buttons(mail.HTML)[0]
	if mail.ReplyTo.Email != own || first.to != own || !strings.Contains(first.subject, s.contents.Token) ||
		!slices.Contains(mail.References, s.contents.Token+"@example.org") {
		t.Errorf("replies go to %s, and buttons to %s", mail.ReplyTo.Email, first.href)
	}
}

func unsubscribeLink(s sent) string {
	for _, header := range s.Headers {
		if header.Name == "List-Unsubscribe" {
			return header.Value
		}
	}
	return ""
}

func TestOnlySubscribersWithNoSeatCanUnsubscribe(t *testing.T) {
	for _, s := range corpus() {
		follows := s.To.Name == "sue" || strings.Contains(s.Subject, "Tonight's news") && s.contents.Digest.Hosted == nil
		link, token := unsubscribeLink(s), s.contents.Token
		want := "<mailto:clue+" + token + "@example.org?subject=Unsubscribe%20%5B" + token + "%5D&body=stop>"
		if follows && link != want || !follows && link != "" {
			t.Errorf("%s, to %s: %q", s.Subject, s.To.Name, link)
		}
		if s.contents.Seated = true; follows && unsubscribeLink(rewrite(s.contents)) != "" {
			t.Errorf("%s would give up a seat in another game", s.Subject)
		}
	}
}
