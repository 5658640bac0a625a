package scenario_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"casefile/internal/league"
	"casefile/internal/order"
)

var wholeLeague = append([]string{"kim", "max", "amy", "wes", "zoe", "sue"}, captains...)

// threeTeamsPlay starts a game of the first three teams.
func (w *world) threeTeamsPlay() {
	w.t.Helper()
	w.reply("kim", "invite by 3d")
	w.accept("ann", "bob", "cat")
	w.reply("kim", "start")
	w.league()
}

func (w *world) expectTeams(want string) {
	w.t.Helper()
	var got []string
	l := w.league()
	for _, team := range l.Teams {
		names := ""
		for _, member := range team.Members {
			names += " " + l.Member(member).Mailbox().Name + "<" + strings.TrimSuffix(member.Address, "@example.org") + ">"
		}
		got = append(got, team.Name+":"+names)
	}
	if !strings.HasSuffix(strings.Join(got, "; "), want) {
		w.t.Fatalf("the teams are %q, want them to end with %q", strings.Join(got, "; "), want)
	}
}

func TestAnAnnouncementReachesEveryoneInEveryState(t *testing.T) {
	w := lagoon(t, 6)
	first := w.mail.last("kim")
	w.reply("kim", "announce Bring cake").onlyTo(wholeLeague...).says("sue", "Kim", `"Bring cake"`)
	w.reply("max", "announce Bring pie").onlyTo("max")
	w.reply("kim", "invite by 3d")
	w.reply("kim", "announce Room 4").onlyTo(wholeLeague...).says("ann", "Room 4").asks("ann", "rsvp")
	w.accept("ann", "bob", "cat")
	w.reply("kim", "start\nannounce Good luck").onlyTo(wholeLeague...).says("ann", "Good luck", "How to play").says("wes", "Good luck")
	w.league()
	w.reply("kim", "announce For the table").onlyTo("kim", "ann", "amy", "bob", "cat") // an audit copy
	w.unchanged(func() bag { return w.send(first.Reply("announce For all")) }).onlyTo(wholeLeague...).neverSays("kim", "case file holds")
	w.send(first.Reply("extend 2d")).onlyTo("kim", "ann", "amy")
	w.send(first.Reply("cancel")).onlyTo("kim").says("kim", `"abort"`)
}

func TestTheKeeperExtendsRemindsAndCancels(t *testing.T) {
	w := lagoon(t, 6, func(plan *league.Plan) { plan.Roster.Waiting = nil })
	for _, o := range []string{"extend 2d", "remind", "cancel", "yes Owls"} {
		w.reply("kim", o).onlyTo("kim").says("kim", "invite the teams first")
	}
	w.reply("kim", "invite by 2d")
	due := w.league().Round.AnswerBy
	w.accept("ann", "bob", "cat", "dev")
	w.reply("kim", "remind").onlyTo("kim", "eve", "fay").says("eve", "A reminder")
	w.reply("kim", "extend 1d").onlyTo("kim", "eve", "fay").says("eve", "more time")
	if got := w.league().Round; !got.AnswerBy.Equal(due.Add(day)) || !got.StartBy.Equal(due.Add(3*day)) {
		t.Fatalf("the round is %+v", got)
	}
	w.wait(3*day).says("max", "Moles did not answer")
	w.reply("kim", "remind").onlyTo("kim").says("kim", "not waiting")
	w.reply("kim", "extend 1d").onlyTo("kim", "eve", "fay").asks("eve", "rsvp")
	w.reply("kim", "Cancel the invitation").onlyTo(append([]string{"kim", "max", "amy"}, captains...)...).says("ann", "has cancelled")
	w.reply("eve", "yes").says("eve", "no invitation is open")
	w.wait(5 * day).onlyTo()
	w.reply("kim", "invite by 2d").says("ann", "invited to game 1").asks("ann", "rsvp")
}

func TestTheKeeperExtendsToADay(t *testing.T) {
	w := lagoonAt(t, noon(), 3)
	day := func(ahead int) time.Time { return w.now.UTC().AddDate(0, 0, ahead) }
	w.reply("kim", "invite by 2d at "+day(5).Format("2 January")+" 19:00")
	w.reply("kim", "extend to "+day(1).Weekday().String()).onlyTo("kim").says("kim", "is no later")
	for _, c := range []struct{ words, due string }{
		{"extend until " + day(3).Weekday().String() + " 18:00", day(3).Format("2 Jan") + " 18:00"},
		{"Please extend the deadline to " + day(4).Format("2 January"), day(4).Format("2 Jan") + " 23:59"},
		{"extend to " + day(5).Weekday().String(), day(5).Format("2 Jan") + " 19:00"},
	} {
		w.reply("kim", c.words).says("bob", "more time")
		if got := w.league().Round.AnswerBy.UTC().Format("2 Jan 15:04"); got != c.due {
			t.Errorf("after %q the answers are due on %s, want %s", c.words, got, c.due)
		}
	}
}

func TestAnAnnouncementMayBeWrittenLikeALetter(t *testing.T) {
	w := lagoon(t, 3)
	for _, opening := range []string{"announce Hello all,\n", "Announce:\n\nHello all,\n\n"} {
		w.reply("kim", opening+"The game is on Friday.\n\nPlease remind your partners.").onlyTo("kim").says("kim", "joined them")
		w.reply("kim", "yes").says("sue", `"Hello all, The game is on Friday. Please remind your partners."`)
	}
}

func TestAKeepersBusyDayIsNotTakenForALoop(t *testing.T) {
	w := lagoonAt(t, noon(), 6, func(plan *league.Plan) {
		for i := range plan.Roster.Teams {
			plan.Roster.Teams[i].Members = addresses(fmt.Sprintf("a%[1]d b%[1]d c%[1]d d%[1]d", i))
		}
	})
	for _, o := range []string{"announce Hello", "invite by 2d", "remind", "extend 1d", "announce Sorry", "cancel", "invite by 3d",
		"announce Once more", "announce Goodbye"} {
		w.reply("kim", o).last("a0")
	}
	w.reply("kim", "announce A fifth").onlyTo("kim").says("kim", "send it again then")
}

func TestTheKeeperAnswersForTeamsFromAnyLetter(t *testing.T) {
	w := lagoon(t, 6)
	first := w.mail.last("kim")
	w.reply("kim", "invite by 3d")
	w.send(first.Reply("yes Owls")).onlyTo("kim", "ann", "amy").says("amy", "Owls will play", "You are in")
	w.reply("kim", "yes Owls").onlyTo("kim")
	w.reply("max", "yes Foxes").onlyTo("max")
	w.reply("kim", "yes Nobodies").onlyTo("kim").says("kim", "no team is called")
	w.reply("kim", "no Foxes").says("bob", "Foxes will not play")
	w.reply("kim", "yes Voles").says("zoe", "You are in, as team 2")
	w.reply("kim", "yes Foxes").says("kim", "Voles has place 2 already")
	w.reply("kim", "The Hares are in, I gather").asks("kim", "confirm")
	w.reply("kim", "yes Newts") // no answer to that question
	if l := w.league(); l.Teams[2].Entry.Reply != league.Awaited || l.Teams[3].Entry.Reply != league.Yes {
		t.Fatalf("the Hares and the Newts have %+v and %+v", l.Teams[2].Entry, l.Teams[3].Entry)
	}
	w.reply("kim", "The Hares are in").says("cat", "You are in")
	w.reply("kim", "yes for Wrens\nyes for Moles").says("fay", "Moles will play", "How to play")
	w.expectSeats("1 Owls Azure, 2 Voles Coral, 3 Hares Saffron, 4 Newts Jade, 5 Wrens Onyx, 6 Moles Russet")
}

func TestTheManagerAddsSubscribesAndRemoves(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("max", "add Voles Ned Lee <n@example.org>, oli@example.org").onlyTo("max", "n", "oli").
		says("n", "max@example.org", "added you to the team Voles", "stop")
	w.reply("max", "add The Late Comers pam@example.org").says("pam", "waiting list")
	w.reply("max", "add Stoats Quin <quin@example.org>")
	w.reply("max", "add Red Kites: Ray <r@example.org>")
	w.expectTeams("<zoe> Ned Lee<n> <oli>; The Late Comers: <pam>; Stoats: Quin<quin>; Red Kites: Ray<r>")
	w.reply("max", "add Foxes ann+two@example.org").onlyTo("max").says("max", "is in Owls already")
	w.reply("max", "add 5 sid@example.org").onlyTo("max").says("max", "no team is called")
	w.reply("kim", "subscribe tom@example.org").onlyTo("kim")
	w.reply("max", "subscribe tom@example.org").onlyTo("max", "tom").says("tom", "max@example.org", "subscriber", "stop")
	w.reply("max", "subscribe tom@example.org").onlyTo("max").says("max", "already")
	w.reply("max", "remove amy@example.org\nremove bob@example.org").onlyTo("max", "amy", "bob").says("bob", "off the team Foxes")
	w.reply("max", "remove amy@example.org").onlyTo("max").says("max", "not in this league")
	w.reply("max", "remove kim@example.org").onlyTo("max").says("max", "keeper or its manager")
	w.reply("max", "remove cat@example.org\nadd Owls cat@example.org").onlyTo("max", "cat").neverSays("cat", "last letter")
	if l := w.league(); len(l.Teams[0].Members) != 2 || l.Teams[0].Members[1].Address != "cat@example.org" || l.Teams[1].Number != 0 {
		t.Errorf("the league is %+v", l)
	}
	w.reply("kim", "invite by 3d").asks("cat", "rsvp").noneFor("amy")
	w.reply("max", "remove wes@example.org").says("wes", "no longer in").asks("wes", "nothing")
	w.wait(6 * day)
}

func TestStopBarsTheManagersInvitationsToo(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("max", "subscribe tom@example.org")
	w.reply("tom", "stop")
	w.reply("max", "remove tom@example.org").onlyTo("max")
	w.reply("max", "add Owls tom+again@example.org").onlyTo("max").neverSays("max", "stopped")
	w.threeTeamsPlay()
	if len(w.mail.letters["tom+again"]) > 0 || len(w.record().Seat(1).Members) != 2 {
		t.Error("a barred address was written to, or seated")
	}
	var crowd []string
	for _, letter := range "abcdefghijklmnopqrs" {
		crowd = append(crowd, string(letter)+"@example.org")
	}
	w.reply("max", "add Crowd "+strings.Join(crowd, ", ")).onlyTo("max").says("max", "changed nothing", "20")
}

func TestSteeringLocksOnlyTheSeatsOfARunningGame(t *testing.T) {
	w := lagoon(t, 3)
	w.threeTeamsPlay()
	turn := w.mail.last("ann")
	w.unchanged(func() bag {
		return w.reply("max", "add Owls max@example.org, kim@example.org, ned@example.org\nremove bob@example.org\ndrop Hares")
	}).onlyTo("max", "kim", "ned", "bob", "cat").says("ned", "from the next one").says("bob", "you keep it").says("cat", "has dropped your team")
	w.reply("max", "drop Hares").onlyTo("max")
	w.reply("ned", "notebook").neverSays("ned", "You hold")
	if seats := w.record().Seats; len(seats[0].Members) != 2 || len(seats[1].Members) != 1 {
		t.Fatal("the seats changed")
	}
	w.send(turn.Reply(w.solution())).says("bob", "solved")
	w.reply("kim", "invite by 3d").onlyTo("kim", "max", "ann", "amy", "ned", "wes", "zoe")
}

func TestKeepEveryoneUndoesDropsAndADropBesideAnInvitationIsTold(t *testing.T) {
	w := lagoon(t, 6, func(plan *league.Plan) { plan.Manager = plan.Keeper })
	w.reply("kim", "drop Foxes").onlyTo("kim", "bob")
	w.reply("kim", "Keep everyone").onlyTo("kim", "bob").says("bob", "stays in Lagoon")
	w.reply("kim", "invite by 3d\ndrop Hares").says("cat", "has dropped your team", "last letter").asks("bob", "rsvp")
}

func TestAnyoneGetsTheStandingsWithThePastGames(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("sue", "standings").onlyTo("sue").says("sue", "Owls: played 0", "No game has been finished")
	w.threeTeamsPlay()
	w.do(order.Order{Verb: order.Abort})
	w.threeTeamsPlay()
	report := w.reply("ann", w.solution()).says("sue", "Game 2, ", "won by Owls").last("max").Text
	if record, stays, story := strings.Index(report, "Owls: played 1"), strings.Index(report, "Does each team stay"), strings.Index(report, "Who could have been sure"); record < 0 || stays < record || story < stays {
		t.Errorf("the report is out of order:\n%s", report)
	}
	w.threeTeamsPlay()
	turn := w.mail.last("bob")
	for _, person := range []string{"bob", "kim", "max", "wes"} {
		w.unchanged(func() bag { return w.reply(person, "standings") }).onlyTo(person).
			says(person, "Game 2, ", "won by Owls").neverSays(person, "Game 1, ", "Game 3, ", "holds")
	}
	w.send(turn.Reply("Count us in, everyone")).neverSays("bob", "places are settled")
	w.send(turn.Reply(w.solution())).says("sue", "won by Foxes")
}

func TestAClosedLeagueKeepsOnlyItsRecord(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 3d")
	must(t, w.ChangeLeague(t.Context(), "lagoon", (*league.League).Close))
	w.run().onlyTo(wholeLeague...).says("ann", "has been closed", "The record").asks("ann", "nothing")
	w.reply("kim", "invite by 3d").onlyTo("kim").says("kim", "the league is closed")
	w.reply("ann", "standings").says("ann", "Owls: played 0")
	w.wait(6 * day).onlyTo()
}

func TestATeamNamedAfterItsFirstMemberIsNotNamedTwice(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 3d")
	w.reply("max", "ask Yan <yan@example.org>, Una <una@example.org>")
	w.accept("ann", "yan")
	w.reply("kim", "start").says("ann", "Yan and Una").neverSays("ann", "of Yan")
}

func TestTheKeeperAnswersForSeveralTeamsHoweverTheyAreNamed(t *testing.T) {
	w := lagoon(t, 6, func(plan *league.Plan) { plan.Roster.Teams[5].Name = "Bits and Bobs" })
	w.reply("kim", "invite by 3d")
	w.reply("kim", "yes Foxes, team 3 and dev@example.org").onlyTo("kim", "bob", "cat", "dev").says("dev", "Newts will play")
	w.reply("kim", "yes Bits and Bobs").onlyTo("kim", "fay")
	w.reply("kim", "no for team 5").says("eve", "Wrens will not play")
}

func TestAddKnowsTheListsAndSaysWhenItMakesATeam(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("max", "add waiting list tim@example.org")
	w.reply("max", "add the waiting list Tom Lee <t@example.org>").neverSays("max", "No team was called")
	w.reply("max", "add subscribers una@example.org").says("una", "made you a subscriber")
	w.reply("max", "add Owl ned@example.org").says("max", "No team was called Owl,")
	w.reply("max", "add Foxes: Bo Lee b@example.org").says("b", "the team Foxes in")
	w.expectTeams("<zoe>; tim: <tim>; Tom Lee: Tom Lee<t>; Owl: <ned>")
}

func TestARemovedTeamIsNotSaidToHaveDeclined(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 3d")
	w.reply("max", "remove bob@example.org").says("max", "Vacant: place 2").neverSays("max", "said no").asks("wes", "rsvp")
}

func TestARemovedPlayerIsHeardWhileTheyHaveASeat(t *testing.T) {
	w := lagoon(t, 3)
	w.threeTeamsPlay()
	w.reply("max", "remove ann@example.org\nremove sue@example.org")
	w.reply("sue", "status").onlyTo()
	w.reply("ann", "notebook").onlyTo("ann")
	w.reply("ann", w.solution()).says("bob", "solved")
}

func TestTheKeeperStaysDuringAGame(t *testing.T) {
	w := lagoon(t, 3)
	w.threeTeamsPlay()
	appoint := func(keeper string) error {
		return w.ChangeLeague(t.Context(), "lagoon", func(l *league.League) error { return l.Appoint(addresses(keeper)[0], addresses("pat")[0]) })
	}
	if err := appoint("lee"); err == nil || !strings.Contains(err.Error(), "only between games") {
		t.Errorf("a new keeper: got %v", err)
	}
	must(t, appoint("kim"))
}

func TestANewFillTimeHoldsForAnOpenInvitation(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 3d")
	must(t, w.ChangeLeague(t.Context(), "lagoon", func(l *league.League) error { l.SetFillTime(day); return nil }))
	if round := w.league().Round; round.StartBy.Sub(round.AnswerBy) != day {
		t.Errorf("the round is %+v", round)
	}
}
