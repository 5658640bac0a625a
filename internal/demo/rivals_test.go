package demo_test

import (
	"strconv"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo"
	"casefile/internal/demo/scripted"
	"casefile/internal/table"
)

// sitLast seats the test after both bots, so that its briefing asks for a plan.
func sitLast(t *testing.T) (sitting, received) {
	t.Helper()
	s := sit(t, game.Mansion, table.Brisk, func(d *demo.Demo) { d.Character = "Professor Plum" })
	briefing := s.mail(1)
	if briefing.Asks() != "plan" {
		t.Fatalf("the briefing asks for %q", briefing.Asks())
	}
	return s, briefing
}

// idle puts the demo's clock on until a letter asks for a turn.
func (s sitting) idle(after received) received {
	s.Helper()
	for ; after.Asks() != "turn"; after = s.mail(after.number + 1) {
		for s.find(`data-count="(\d+)"`, s.get("/")) == strconv.Itoa(after.number) {
			s.skipped.Add(int64(time.Second))
		}
	}
	return after
}

func TestTheBotsPlayOnWithoutAPlan(t *testing.T) {
	s, briefing := sitLast(t)
	if letter := s.idle(briefing); letter.turn() != 3 {
		t.Errorf("the first turn asked for is turn %d", letter.turn())
	}
}

func TestEveryNudgeHurriesTheBots(t *testing.T) {
	s, letter := sitLast(t)
	for _, want := range []int{3, 6} {
		s.reply(letter, "nudge")
		if letter = s.next(letter, asks("turn")); letter.turn() != want {
			t.Fatalf("asked for turn %d, want %d", letter.turn(), want)
		}
		s.reply(letter, "end")
		letter = s.next(letter, asks("plan"))
	}
}

func TestTheBotsDoNotWaitAgainAfterAPoll(t *testing.T) {
	s, letter := sitLast(t)
	s.reply(letter, "autoshow off")
	letter = s.next(letter, anyLetter)
	for letter.Asks() != "refute" {
		s.reply(letter, map[string]string{"plan": "nudge", "turn": "end"}[letter.Asks()])
		letter = s.next(letter, func(r received) bool { return r.Asks() == "refute" || r.turn() > letter.turn() })
	}
	polled := letter.turn()
	for letter.Asks() == "refute" {
		s.reply(letter, scripted.Answer(letter.Letter))
		letter = s.next(letter, func(r received) bool { return r.Asks() == "refute" || r.Asks() == "turn" })
	}
	if letter.turn() > polled+2 {
		t.Errorf("polled in turn %d, and not asked to play until turn %d", polled, letter.turn())
	}
}
