package scenario_test

import (
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/letter/proof"
	"casefile/internal/order"
	"casefile/internal/table/scores"
	"casefile/mailer"
)

func (b bag) opens(person, subject string, phrases ...string) bag {
	b.t.Helper()
	if got := b.last(person).Subject; !strings.HasPrefix(got, subject) {
		b.t.Errorf("%s's subject is %q, want %q", person, got, subject)
	}
	return b.says(person, phrases...)
}

func TestAWinIsToldToEachReader(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", w.blunder())
	w.reply("bob", w.solution()).
		opens("ann", "Case closed: Bob solved it", "Your accusation on turn 1 was wrong", "How close you came", "send: rematch").
		opens("bob", "Case closed: you solved it", "it took some luck", "Nobody saw enough to be sure").
		opens("cat", "Case closed: Bob solved it", "The wrong accusation", "This is what the clues had left open").
		opens("host", "Host's copy. Case closed: Bob solved it", "Who could have been sure first")
	w.reply("cat", "status").says("cat", "The solution").neverSays("cat", "Who could have been sure first")
}

func TestABotsWinIsTheBots(t *testing.T) {
	w := mansion(t, "ann, bob, cat", refutation(game.AutoAnswer))
	w.reply("ann", w.blunder())
	w.reply("bob", w.blunder())
	w.reply("cat", "resign").
		opens("cat", "Case closed: the bot in your seat solved it", "A bot, playing for you, named all three", "A bot, playing for you, suggested", "won none yet").
		neverSays("cat", "you solved it").
		opens("ann", "Case closed: a bot solved it", "(Cat) could have been sure").
		opens("host", "Host's copy. Case closed: a bot solved it")
	w.expectRecord(map[string]scores.Count{"ann": {Played: 1}, "bob": {Played: 1}, "cat": {Played: 1}})
}

func TestAWinByAPlanIsThePersonsThoughAStandInPlaysIt(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("bob", "plan "+w.solution())
	w.reply("bob", "away 2d").asks("bob", "confirm")
	w.reply("bob", "yes")
	w.reply("ann", "end").opens("bob", "Case closed: you solved it", "and you solved it!", "You named all three", "and won 1.").
		opens("ann", "Case closed: Bob solved it", "Colonel Mustard (Bob) named all three")
	w.expectRecord(map[string]scores.Count{"ann": {Played: 1}, "bob": {Played: 1, Won: 1}, "cat": {Played: 1}})
}

func TestEndingsWithNoWinner(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", w.blunder())
	w.do(order.Order{Verb: order.Disqualify, Seat: 2})
	w.reply("cat", w.blunder()).
		opens("cat", "Case closed: nobody solved it", "Your accusation was wrong.", "Nobody won", "The wrong accusations").
		opens("bob", "Case closed: nobody solved it").neverSays("bob", "Your accusation")

	w.start(game.Showcase, "ann, bob, cat")
	w.do(order.Order{Verb: order.Abort}).opens("ann", "Case closed: the host called it off", "nobody won").
		neverSays("ann", "Solutions", "Every suggestion")
}

func TestTheReportLeadsWithTheCrimeAndNamesHandsByTeam(t *testing.T) {
	w := lagoon(t, 4)
	w.reply("kim", "invite by 1d")
	w.accept("ann", "bob", "dev")
	w.reply("kim", "start")
	w.league()
	w.reply("ann", w.blunder())
	report := w.reply("bob", w.solution())
	for person, o := range map[string][]string{
		"max": {"The solution", "The record", "Does each team stay", "The wrong accusation", "Team 4 (Doctor Jade, dealt 3rd)", "casefile verify"},
		"sue": {"The solution", "The record", "Who could have been sure", "Team 4 (Doctor Jade, dealt 3rd)"},
		"dev": {"The solution", "The record", "How close you came", "Team 4 (Doctor Jade, dealt 3rd)"},
	} {
		letter := report.last(person)
		read, err := mailer.Read(letter.Raw)
		must(t, err)
		if _, err := proof.Verify(letter.Text); err != nil {
			t.Error(err)
		}
		for _, rest := range []string{letter.Text, read.HTML} {
			for _, phrase := range o {
				var found bool
				if _, rest, found = strings.Cut(rest, phrase); !found {
					t.Fatalf("%s's report lacks %q in its place:\n%s", person, phrase, letter.Text)
				}
			}
		}
	}
}

func TestABotsWinIsNotItsTeams(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 1d")
	w.accept("ann", "bob", "cat")
	w.reply("kim", "start")
	w.league()
	w.reply("ann", w.blunder())
	w.reply("bob", w.blunder())
	w.reply("cat", "resign").says("sue", "a bot solved it", "Hares: played 1, won 0")
}
