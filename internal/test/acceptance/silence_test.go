package acceptance_test

import (
	"slices"
	"strings"
	"testing"

	"casefile/internal/demo/scripted"
)

const standInNews = "Colonel Mustard missed two deadlines, so a bot is standing in"

// silentBob starts a game with short deadlines, in which the second seat only reads.
func silentBob(t *testing.T) (in *installation, id string, bob *person) {
	t.Helper()
	in = install(t, startTLSPolling)
	players := in.readers("Ann", "Bob", "Cat")
	playAgainstTheClock(players[0])
	playAgainstTheClock(players[2])
	in.serve()
	return in, in.newGame(players, "--turn-time", "2s", "--grace", "2s", "--seed", "hush"), players[1]
}

// playAgainstTheClock is for one who may be too late on a busy machine: a
// refusal is no surprise, and a seat that a stand-in has taken is taken back.
func playAgainstTheClock(p *person) {
	answered := map[string]bool{}
	p.habit = func(letter scripted.Letter) {
		switch {
		case strings.Contains(letter.Text, "again, send: back"):
			p.reply(letter, "back")
		case isQuestion(letter) && !answered[questionOf(letter)]:
			answered[questionOf(letter)] = true
			p.reply(letter, scripted.Answer(letter))
		}
	}
}

func TestAGameWithASilentPlayerFinishesAfterOneReminderAQuestion(t *testing.T) {
	in, id, bob := silentBob(t)
	in.awaitResult(id, in.people...)
	in.expectEveryLetterToArrive()

	if state := in.show(id); state.Status != "finished" || state.Winner == 0 || state.Winner == 2 {
		t.Errorf("one of the others should have won: %+v", state)
	}
	thread := in.thread(id)
	if strings.Count(thread, "Colonel Mustard ran out of time") != 2 || strings.Count(thread, standInNews) != 1 {
		t.Errorf("want two timeouts and then a stand-in:\n%s", thread)
	}
	type tally struct{ asked, reminded int }
	questions := map[string]tally{}
	for _, letter := range bob.find(isQuestion) {
		count := questions[questionOf(letter)]
		if strings.HasPrefix(letter.Text, "A reminder.") {
			count.reminded++
		} else {
			count.asked++
		}
		questions[questionOf(letter)] = count
	}
	if len(questions) != 2 {
		t.Errorf("Bob was asked %d questions, want 2", len(questions))
	}
	for question, count := range questions {
		if count != (tally{1, 1}) {
			t.Errorf("the question with %s: %+v, want once each", question, count)
		}
	}
}

func TestASilentPlayerCanTakeTheSeatBack(t *testing.T) {
	in, id, bob := silentBob(t)
	notice := bob.await("word of the stand-in", saying("A bot is playing for you"))
	playAgainstTheClock(bob)
	bob.reply(notice, "back")
	in.awaitResult(id, in.people...)

	_, afterwards, _ := strings.Cut(in.thread(id), standInNews)
	expectPhrases(t, "the thread after the stand-in came", afterwards, "Colonel Mustard came back")
	played := func(o order) bool {
		return o.repliesTo.Asks() == "turn" && bob.find(answering(o), saying("We read your mail as")) != nil
	}
	if !slices.ContainsFunc(bob.sent, played) {
		t.Errorf("none of Bob's %d replies was played as a turn", len(bob.sent))
	}
}
