package scenario_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/league"
	"casefile/internal/league/roster"
	"casefile/internal/store"
	"casefile/mailer"
)

var captains = []string{"ann", "bob", "cat", "dev", "eve", "fay"}

// lagoon is a showcase league with teams of record led by the first captains,
// two waiting teams, a subscriber (sue), a keeper (kim) and a manager (max).
func lagoon(t *testing.T, teams int, changes ...func(*league.Plan)) *world {
	t.Helper()
	return lagoonAt(t, justNow(), teams, changes...)
}

func lagoonAt(t *testing.T, now time.Time, teams int, changes ...func(*league.Plan)) *world {
	t.Helper()
	t.Parallel()
	w := newWorldAt(t, now)
	plan := league.Plan{Name: "Lagoon", Games: planFor(t, game.Showcase, ""), FillTime: 2 * day,
		Keeper: addresses("kim")[0], Manager: addresses("max")[0]}
	plan.Games.Rules.Refutation, plan.Games.Terms.Link = game.AutoAnswer, "https://meet.example.org/lagoon"
	for i, name := range []string{"Owls", "Foxes", "Hares", "Newts", "Wrens", "Moles"}[:teams] {
		plan.Roster.Teams = append(plan.Roster.Teams, roster.Team{Number: game.Seat(i + 1), Name: name,
			Character: plan.Games.Box.Cards(game.Suspect)[i], Members: addresses(captains[i])})
	}
	plan.Roster.Teams[0].Members = addresses("ann amy")
	plan.Roster.Waiting = []roster.Team{{Name: "Otters", Members: addresses("wes")}, {Name: "Voles", Members: addresses("zoe")}}
	plan.Roster.Subscribers = addresses("sue")
	for _, change := range changes {
		change(&plan)
	}
	_, err := w.NewLeague(t.Context(), plan)
	must(t, err)
	w.run()
	return w
}

func (w *world) league() *league.State {
	w.t.Helper()
	l, err := store.Get(w.t.Context(), w.Store, func(tx *store.Tx) (*league.State, error) { return tx.League("lagoon") })
	must(w.t, err)
	w.id = l.Game
	return l
}

// accept has each person say yes, and returns the mail that the last one brings.
func (w *world) accept(persons ...string) (fresh bag) {
	w.t.Helper()
	for _, person := range persons {
		fresh = w.reply(person, "yes")
	}
	w.league()
	return fresh
}

func (w *world) expectSeats(want string) {
	w.t.Helper()
	w.league()
	var got []string
	for _, player := range w.truth().Players {
		got = append(got, fmt.Sprintf("%d %s %s", player.Seat, w.record().Seat(player.Seat).Team, strings.Fields(string(player.Character))[1]))
	}
	if strings.Join(got, ", ") != want {
		w.t.Fatalf("in turn order, the seats are %q, want %q", got, want)
	}
}

func TestEachRoleGetsALetterAndOnlyItsOwnOrders(t *testing.T) {
	w := lagoon(t, 6)
	w.mail.onlyTo("kim", "max", "sue").says("kim", "invite by TIME").says("max", "drop TEAM")
	w.reply("max", "invite by 3d").onlyTo("max").says("max", "not one that you can give")
	w.reply("sue", "drop Owls").onlyTo("sue").says("sue", "not one that you can give")
	forged := w.mail.last("kim").Reply("invite by 3d")
	forged.From = "max@example.org"
	w.send(forged).onlyTo("max")
	if l := w.league(); l.Phase != league.Resting || l.Teams[0].Dropped {
		t.Errorf("the league changed: %+v", l)
	}
}

func TestTheManagerAndSubscribersLearnNoSecretBeforeTheEnd(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 3d")
	w.accept("ann", "bob", "cat")
	w.reply("kim", "start").says("kim", "The case file holds")
	w.league()
	w.playOut(func(bag) {
		if view := w.truth(); view.Turn.Number == 4 && !view.Over {
			w.reply("max", "status")
			w.reply("sue", "status")
			w.digest()
		}
	})
	for _, person := range []string{"max", "sue"} {
		letters := w.mail.letters[person]
		before := bag{t, map[string][]scripted.Letter{person: letters[:len(letters)-1]}}
		before.neverSays(person, "showed", "holds", "You hold", "Case file:", "notebook")
		for _, letter := range before.letters[person] {
			if strings.Contains(string(letter.Raw), "application/pdf") || letter.Header.Get("X-Casefile-Audit") != "" {
				t.Errorf("%s got a private letter: %s", person, letter.Subject)
			}
		}
	}
	if !slices.ContainsFunc(w.mail.letters["sue"], func(l scripted.Letter) bool { return strings.Contains(l.Text, "took the entrance") }) {
		t.Error("the subscriber never got the thread")
	}
}

func TestAnyMemberAnswersAndSilentTeamsGetOneReminder(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 4d").onlyTo(append([]string{"kim", "amy"}, captains...)...).
		asks("amy", "rsvp").says("amy", "https://meet.example.org/lagoon")
	w.reply("amy", "We're in!").onlyTo("ann", "amy").asks("ann", "nothing").says("ann", "You are in, as team 1")
	w.accept("bob", "cat", "dev")
	w.restart()
	w.wait(3*day - time.Minute).onlyTo()
	w.wait(time.Minute).onlyTo("eve", "fay").says("eve", "A reminder")
	w.wait(23 * time.Hour).onlyTo()
}

func TestTheLatestAnswerCountsUntilThePlaceIsTaken(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 4d")
	w.reply("bob", "no").onlyTo("bob", "max", "wes").asks("wes", "rsvp").says("max", "Place 2 is vacant: Foxes said no")
	w.reply("bob", "yes").onlyTo("bob", "max", "wes").says("wes", "no longer open")
	w.reply("wes", "yes").says("wes", "have not been offered")
	w.reply("bob", "no")
	w.reply("wes", "yes").says("max", "Place 2 has been taken by Otters")
	w.reply("bob", "yes").onlyTo("bob").says("bob", "a replacement has taken your place")
}

func TestTheWaitingListIsAskedInOrderAndPicksCharacters(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 2d")
	w.accept("ann", "bob", "cat", "eve")
	w.reply("dev", "no").says("wes", "character Doctor Jade").neverSays("wes", "character Ranger Russet")
	w.wait(day).onlyTo("fay", "zoe", "max").asks("zoe", "rsvp") // the Otters' time is up
	w.reply("zoe", "character Azure").says("zoe", "Admiral Azure is taken")
	w.reply("zoe", "character Jade").says("zoe", "You are in, as team 4, playing Doctor Jade")
	w.wait(day).onlyTo("max").says("max", "Place 6 is vacant: Moles did not answer")
	w.reply("max", "ask Nobodies").onlyTo("max").says("max", "no team is called")
	w.reply("max", "ask Yan <yan@example.org>").onlyTo("max", "yan").asks("yan", "rsvp")
	w.accept("yan")
	w.expectSeats("1 Owls Azure, 2 Foxes Coral, 3 Hares Saffron, 4 Voles Jade, 5 Wrens Onyx, 6 Yan Russet")
}

func TestAFullTableStartsAtOnceWithOneMailEach(t *testing.T) {
	w := lagoon(t, 6)
	invitation := w.reply("kim", "invite by 4d").last("ann")
	w.accept(captains...).onlyTo(append([]string{"kim", "max", "amy"}, captains...)...).
		says("fay", `We read your mail as "yes"`, "How to play").asks("ann", "turn")
	w.unchanged(func() bag { return w.send(invitation.Reply("enter Outpost")) }).asks("ann", "turn")
	w.reply("ann", "enter Outpost")
	w.send(invitation.Reply("no")).says("ann", "the game has started")
}

func TestAfterTheFillTimeBotsMakeUpThreeSeats(t *testing.T) {
	w := lagoon(t, 6, func(plan *league.Plan) { plan.Roster.Waiting = nil })
	w.reply("kim", "invite by 1d")
	w.accept("bob")
	w.wait(day)
	w.wait(2*day - time.Minute).onlyTo()
	w.wait(time.Minute).asks("bob", "turn").says("bob", "a bot")
	w.expectSeats("2 Foxes Coral, 3  Azure, 4  Saffron")
}

func TestWithNoTeamItIsCalledOff(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "start").says("kim", "invite the teams first")
	w.reply("kim", "invite by 1d")
	w.reply("kim", "start").says("kim", "called off").says("max", "called off").says("bob", "called off")
	if l := w.league(); l.Phase != league.Resting || l.Game != "" {
		t.Errorf("the league is %+v", l)
	}
	w.wait(10 * day).onlyTo()
}

func TestTheBriefingHasAPDFAndSaysTheSame(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 1d")
	w.accept("ann", "bob", "cat")
	briefings := w.reply("kim", "start").says("bob", "Admiral Azure: Ann and Amy of Owls", "https://meet.example.org/lagoon")
	w.league()
	for _, card := range w.truth().Player(2).Hand {
		briefings.says("bob", string(card))
	}
	if raw := string(briefings.last("bob").Raw); strings.Count(raw, "application/pdf") != 1 || !strings.Contains(raw, "JVBERi0") {
		t.Error("the briefing has no PDF")
	}
	if strings.Contains(string(w.reply("bob", "status").last("bob").Raw), "application/pdf") {
		t.Error("a later letter has the PDF again")
	}
}

// quickGame has some teams play a game that the first to move wins.
func (w *world) quickGame(persons ...string) bag {
	w.t.Helper()
	w.reply("kim", "invite by 1d")
	w.accept(persons...)
	must(w.t, w.ChangeLeague(w.t.Context(), "lagoon", (*league.League).Start))
	w.run()
	w.league()
	return w.reply(w.awaited(), w.solution())
}

func TestALeaguePlaysAtTheBriskPace(t *testing.T) {
	w := lagoon(t, 6, func(plan *league.Plan) { brisk(&plan.Games) })
	w.reply("kim", "invite by 3d")
	w.accept(captains...).asks("ann", "turn").asks("amy", "turn").asks("bob", "plan")
	entrance := scripted.Answer(w.mail.last("bob"))
	w.reply("bob", entrance)
	w.expectPlan(2, entrance)
	w.playOut(func(bag) {})
	w.mail.says("sue", "Lagoon")
	if w.truth().Winner == 0 || !slices.ContainsFunc(w.mail.letters["bob"], func(l scripted.Letter) bool {
		return strings.Contains(l.Text, "We played your plan")
	}) {
		t.Error("the game has no winner, or Bob's plan was never played")
	}
}

func TestHonorsRotateSkippingEmptyPlacesAndAbortedGames(t *testing.T) {
	w := lagoon(t, 6, func(plan *league.Plan) { plan.Roster.Waiting = nil })
	for _, c := range []struct {
		teams string
		first game.Seat
	}{{"ann bob fay", 1}, {"ann cat fay", 3}, {"ann bob fay", 6}, {"bob cat dev", 2}} {
		w.quickGame(strings.Fields(c.teams)...)
		if got := w.truth().Winner; got != c.first {
			t.Fatalf("with %s, team %d had the honors, want %d", c.teams, got, c.first)
		}
	}
	w.reply("kim", "invite by 1d")
	w.accept("bob", "cat", "dev")
	w.reply("kim", "start")
	w.reply("kim", "abort").says("max", "does not count")
	if w.quickGame("bob", "cat", "dev"); w.truth().Winner != 3 {
		t.Errorf("after an aborted game, team %d had the honors", w.truth().Winner)
	}
}

func TestAMansionLeagueGoesByCharacter(t *testing.T) {
	w := lagoon(t, 3, func(plan *league.Plan) {
		plan.Games = planFor(t, game.Mansion, "")
		for i, character := range []game.Card{"Professor Plum", "Mrs. White", "Mr. Green"} {
			plan.Roster.Teams[i].Character = character
		}
	})
	for range 2 {
		w.quickGame("ann", "bob", "cat")
		w.expectSeats("2 Foxes White, 3 Hares Green, 1 Owls Plum")
	}
}

func TestTheReport(t *testing.T) {
	w := lagoon(t, 4)
	w.quickGame("ann", "bob", "cat")
	w.reply("kim", "invite by 1d")
	w.accept("ann", "bob", "cat")
	w.reply("kim", "start")
	w.league()
	w.reply("bob", w.blunder())
	var report bag
	w.playOut(func(fresh bag) { report = fresh })
	report.onlyTo("ann", "amy", "bob", "cat", "dev", "sue", "kim", "max")
	winner := w.record().Seat(w.truth().Winner).Team
	for person := range report.letters {
		report.says(person, "Team 1 (Admiral Azure, dealt 3rd): ", "Every suggestion", " showed ", "The wrong accusation", "Who knew what when",
			"- Foxes: played 2, won 0, wrong accusations 1, win rate 0%", "- Newts: played 0")
		_, knew, _ := strings.Cut(report.last(person).Text, "of "+winner+": the suspect ")
		if line, _, _ := strings.Cut(knew, "\n"); strings.Count(line, "on turn") != 3 {
			t.Errorf("the winner knew: %q", line)
		}
	}
}

func TestASubscriberCanStop(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("sue", "stop").says("sue", "our last mail")
	w.quickGame("ann", "bob", "cat")
	w.digest()
	if n := len(w.mail.letters["sue"]); n != 2 {
		t.Errorf("Sue got %d letters, want the welcome and the farewell", n)
	}
	w.reply("sue", "back")
	w.quickGame("ann", "bob", "cat").says("sue", "The record")
}

func TestTeamsOfRecordStayUnlessDroppedAndHeirsInherit(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 1d")
	w.reply("eve", "no")
	w.reply("fay", "no")
	w.accept("ann", "bob", "cat", "dev", "wes", "zoe")
	w.reply("ann", w.solution()).says("max", "Does each team stay", "Otters took its place")
	w.reply("max", "drop Wrens\ndrop Foxes\ndrop Nobodies").says("max", "no team is called")
	w.reply("max", "drop the Moles\ndrop 2")
	w.reply("max", "Yes.\nKeep Foxes, please.")
	w.reply("kim", "invite by 1d").onlyTo("kim", "ann", "amy", "bob", "cat", "dev", "eve", "zoe")
	w.accept("ann", "bob", "cat", "dev", "eve", "zoe")
	w.expectSeats("2 Foxes Coral, 3 Hares Saffron, 4 Newts Jade, 5 Wrens Onyx, 6 Voles Russet, 1 Owls Azure")
	w.reply("bob", w.solution()).says("sue", "- Voles: played 2", "- Otters: played 1", "- Wrens: played 1")
}

func TestTheRecordFollowsNamesThroughANewRoster(t *testing.T) {
	w := lagoon(t, 3)
	w.quickGame("ann", "bob", "cat")
	next := roster.Roster{Teams: []roster.Team{{Number: 1, Name: "Hares", Members: addresses("cat")},
		{Number: 2, Name: "OWLS", Members: []mailer.Address{{Email: "ann@example.org"}}}}}
	setRoster := func(l *league.League) error { _, err := l.LoadRoster(next); return err }
	must(t, w.ChangeLeague(t.Context(), "lagoon", setRoster))
	w.quickGame("cat", "ann").says("cat", "- OWLS: played 2, won 2").noneFor("sue")
}

func TestAKeeperWhoManagesAndPlaysNeedsOnlyOneMail(t *testing.T) {
	w := lagoon(t, 4, func(plan *league.Plan) { plan.Keeper, plan.Manager = addresses("bob")[0], addresses("bob")[0] })
	w.mail.onlyTo("bob", "sue")
	w.reply("bob", "drop Newts\ninvite by Friday 18:00").onlyTo("ann", "amy", "bob", "cat", "dev", "wes", "zoe").asks("bob", "rsvp").asks("dev", "nothing")
	w.accept("ann", "cat")
	w.reply("bob", "yes\nstart").neverSays("bob", "case file holds")
	w.expectSeats("1 Owls Azure, 2 Foxes Coral, 3 Hares Saffron")
}

func TestAnInvitationCanBeAnsweredFromTheDigest(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 5d")
	w.digest().asks("bob", "rsvp")
	w.reply("bob", "yes").says("bob", "You are in")
}

func TestADeadlineDoesNotRunOnUnsentInvitations(t *testing.T) {
	w := lagoon(t, 6)
	must(t, w.ChangeLeague(t.Context(), "lagoon", func(l *league.League) error { return l.Invite(w.now.Add(day), time.Time{}) }))
	w.wait(3 * day).onlyTo(append([]string{"kim", "amy"}, captains...)...)
	w.accept("ann", "bob", "cat", "dev", "eve")
	w.wait(12*time.Hour).onlyTo("fay").says("fay", "A reminder")
	w.wait(12*time.Hour).onlyTo("max", "wes")
}

func TestAReplyAboutTheLastGameIsNoAnswerToTheNext(t *testing.T) {
	w := lagoon(t, 6)
	result := w.quickGame("ann", "bob", "cat").last("bob")
	w.send(result.Reply("log")).says("bob", "The whole log")
	w.reply("kim", "invite by 3d")
	w.send(result.Reply("No!")).onlyTo("bob").asks("bob", "rsvp").says("bob", "earlier letter")
}

func TestAnOfferMadeAfterAnOutageHasItsWholeTime(t *testing.T) {
	w := lagoon(t, 6)
	w.reply("kim", "invite by 1d")
	w.accept("ann", "cat", "dev", "eve", "fay")
	w.deliver(w.mail.last("bob").Reply("no"))
	w.now = w.now.Add(4 * day)
	w.run().asks("wes", "rsvp")
	w.wait(23 * time.Hour).onlyTo()
	w.reply("wes", "no").says("max", "Otters said no").asks("zoe", "rsvp")
}

func TestAKeptReplacementStaysInAnEmptyPlace(t *testing.T) {
	w := lagoon(t, 4)
	w.quickGame("ann", "wes", "zoe")
	w.reply("max", "keep Voles\ndrop Owls")
	w.reply("max", "keep Owls")
	w.reply("kim", "invite by 1d").says("zoe", "Your team is invited").says("wes", "A place has opened").asks("ann", "rsvp")
}

func TestAKeeperCanInviteFromAnAuditCopyAndCanBeReplaced(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 1d")
	w.accept("ann", "bob", "cat")
	deal := w.reply("kim", "start").last("kim")
	w.league()
	w.reply("ann", w.solution())
	w.send(deal.Reply("invite by 1d")).asks("ann", "rsvp")
	w.reply("kim", "start")
	must(t, w.ChangeLeague(t.Context(), "lagoon", func(l *league.League) error {
		if err := l.Appoint(addresses("lee")[0], mailer.Address{}); err != nil {
			return err
		}
		_, err := l.LoadRoster(roster.Roster{Teams: []roster.Team{{Number: 1, Name: "Owls", Members: addresses("ann")}}})
		return err
	}))
	w.run().onlyTo("lee")
	w.send(deal.Reply("invite by 1d")).noneFor("ann")
	w.reply("lee", "invite by 1d").asks("ann", "rsvp")
}

func TestForgetReachesATeamNamedAfterItsOnlyMember(t *testing.T) {
	w := lagoon(t, 2, func(plan *league.Plan) { plan.Roster.Waiting = nil })
	w.reply("kim", "invite by 1d")
	w.reply("max", "ask Quentin <quentin@example.org>")
	w.accept("ann", "bob", "quentin")
	w.reply("kim", "start")
	w.league()
	w.reply("ann", w.solution())
	w.reply("max", "drop Quentin")
	w.reply("kim", "invite by 1d")
	forgotten, err := w.Store.Forget(t.Context(), "quentin@example.org")
	if must(t, err); forgotten.Games != 1 {
		t.Fatalf("forgot %+v", forgotten)
	}
	w.expectNoTrace("quentin")
}
