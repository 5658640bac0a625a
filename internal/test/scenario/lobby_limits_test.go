package scenario_test

import (
	"bytes"
	"fmt"
	"os"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/order"
)

func (w *world) forgetWithoutTrace(address string, traces ...string) {
	w.t.Helper()
	_, err := w.Store.Forget(w.t.Context(), address)
	must(w.t, err)
	file, err := os.ReadFile(w.config.Database)
	must(w.t, err)
	for _, trace := range traces {
		if at := bytes.Index(bytes.ToLower(file), []byte(trace)); at >= 0 {
			w.t.Errorf("the database still has %q", file[at-100:min(at+100, len(file))])
		}
	}
}

func TestCancellingCannotPesterSomebodyWhoIsSilent(t *testing.T) {
	w := lobbyWorld(t)
	for i := range 3 {
		w.askForGame("ann", fmt.Sprintf("invite bob+%d@example.org", i))
		w.reply("ann", "yes").onlyTo("ann", fmt.Sprintf("bob+%d", i))
		w.reply("ann", "cancel").onlyTo("ann")
	}
	w.askForGame("ann", "invite bob@example.org, cat@example.org")
	w.reply("ann", "yes").onlyTo("ann").says("ann", "bob has not answered your last 3 invitations")
	w.reply("bob+2", "yes").onlyTo("bob+2").says("bob+2", "called off")
	w.reply("ann", "yes").onlyTo("ann", "bob", "cat")
}

func TestCancellingARematchCannotPester(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	result := w.do(order.Order{Verb: order.Abort}).last("bob")
	for range 3 {
		w.send(result.Reply("rematch")).onlyTo("ann", "bob", "cat")
		w.reply("bob", "cancel").onlyTo("bob")
	}
	w.send(result.Reply("rematch")).onlyTo("bob").says("bob", "has not answered")
}

func TestNoLinkOfAStartersReachesAGuest(t *testing.T) {
	w := lobbyWorld(t)
	const from = `"Pills at pills.example" <ann@example.org>`
	w.askForGame(from, "invite bob@example.org\nname Visit pills.example today").onlyTo("ann").says("ann", "web address")
	mail := freshMail(from, "new game", "name Mr. Smith's Case No. 2")
	mail.Extra = "Cc: \"https://pills\" <bob@example.org>, \"pills.example\" <cat@example.org>\r\n"
	w.send(mail)
	letter := w.reply("ann", "yes").onlyTo("ann", "bob", "cat").says("bob", "Smith's Case No. 2").last("bob")
	if bytes.Contains(letter.Raw, []byte("pills")) {
		t.Errorf("the invitation has a link:\n%s", letter.Text)
	}
}

func TestWatchersKeepTheirNamesAndARefusedMailCountsNone(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	list := "Old Gran <gran@example.org>"
	for i := range 10 {
		list += fmt.Sprintf(", w%d@example.org", i)
	}
	w.unchanged(func() bag { return w.reply("ann", "suggest Plum Rope\nwatcher "+list) }).onlyTo("ann")
	w.reply("ann", "watcher "+list).says("ann", `"Old Gran"`).asks("w9", "rsvp")
}

func TestALikelyYesToARematchIsNotHeld(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.do(order.Order{Verb: order.Abort})
	w.reply("bob", "rematch\n\nThe boiler has broken again").onlyTo("bob").asks("bob", "confirm")
	w.reply("bob", "yes\n\nThe weather here is dreadful").onlyTo("bob").asks("bob", "confirm")
	w.wait(2 * time.Hour).onlyTo()
	w.reply("bob", "yes").onlyTo("ann", "bob", "cat")
}

func TestALikelyStartIsNotHeld(t *testing.T) {
	w := lobbyWorld(t)
	w.inviteBobAndCat()
	w.reply("ann", "start the game\n\nThe boiler has broken again").onlyTo("ann").asks("ann", "confirm")
	w.wait(2 * time.Hour).onlyTo()
	w.reply("ann", "yes").onlyTo("ann", "host")
}

func TestARematchLeavesOutASeatThatNobodyTakes(t *testing.T) {
	for _, variant := range game.Variants() {
		t.Run(string(variant), func(t *testing.T) {
			w := lobbyWorld(t)
			w.start(variant, "ann, bob, cat, dev")
			w.do(order.Order{Verb: order.Abort})
			w.reply("cat", "rematch")
			w.reply("bob", "no")
			w.reply("ann", "yes")
			w.reply("dev", "yes").onlyTo("ann", "cat", "dev", "host")
			w.expectGames(2)
			w.expectPlayers("ann,cat,dev")
			w.expectTurn(3)
			w.playOut(func(bag) {})
		})
	}
}

func TestForgettingAStarterTellsThoseWhoSaidYes(t *testing.T) {
	const starter = "zeb.edee+clue@family.example"
	w := lobbyWorld(t)
	w.askForGame("Zeb.edee <"+starter+">", "invite bob@example.org, cat@example.org")
	w.reply(starter, "yes")
	w.reply("bob", "yes")
	w.forgetWithoutTrace(starter, "zeb.edee")
	w.run().onlyTo("bob").says("bob", "called off")
	w.wait(49 * time.Hour).onlyTo()
	w.expectGames(0)
}

func TestForgetErasesTheWatcherOfARunningGame(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("bob", "watcher Zebedee <quux@example.org>")
	w.reply("quux", "yes")
	w.reply("ann", "move Lounge")
	w.digest()
	w.forgetWithoutTrace("quux@example.org", "zebedee", "quux")
	w.reply("bob", w.solution()).onlyTo("ann", "bob", "cat", "host").neverSays("cat", "Zebedee")
}

func TestOldInvitationsArePruned(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("x@family.example", "invite eve@example.org")
	w.startByMail()
	w.do(order.Order{Verb: order.Abort})
	w.askForGame("y@family.example", "")
	w.reply("y@family.example", "stop")
	w.wait(49 * time.Hour)
	w.askForGame("z@family.example", "")
	for _, c := range []struct{ days, want int }{{80, 4}, {91, 1}} {
		must(t, w.Store.Prune(t.Context(), w.Now().AddDate(0, 0, c.days), time.Hour))
		var left int
		if must(t, w.sql().QueryRowContext(t.Context(), `SELECT count(*) FROM invitations`).Scan(&left)); left != c.want {
			t.Errorf("after %d days there are %d invitations, want %d", c.days, left, c.want)
		}
	}
	w.reply("y@family.example", "back").onlyTo("y@family.example")
}

func TestServeAndATimerSendOneDigestBetweenThem(t *testing.T) {
	t.Parallel()
	now := justNow()
	soon := now.Add(time.Hour).UTC()
	w := newWorldAt(t, now, func(c *config.Config) {
		c.Zone, c.DigestAt = time.UTC, &config.TimeOfDay{Hour: soon.Hour(), Minute: soon.Minute()}
	})
	w.start(game.Mansion, "ann, bob, cat")
	w.wait(59 * time.Minute)
	w.digest().says("ann", "nightly digest")
	w.wait(time.Minute).onlyTo()
	w.wait(24*time.Hour).says("ann", "nightly digest")
	w.digest().onlyTo()
}

func TestABareListOfAddressesIsAnInvite(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("ann", "bob@example.org\ncat@example.org").onlyTo("ann").says("ann", "Shall we invite them?", "cat@example.org")
	w.reply("ann", "dev@example.org, eve@example.org\n\nThanks").onlyTo("ann").says("ann", "eve@example.org")
	w.reply("ann", "gus@example.org is away").onlyTo("ann").neverSays("ann", "- gus@")
	w.reply("ann", "yes").onlyTo("ann", "bob", "cat", "dev", "eve")
}

func TestAWatchersChatIsNoErrorAndTheirYesIsNotToPlay(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("bob", "watcher gran@example.org")
	w.reply("gran", "yes, if the weather is dreadful").asks("gran", "confirm").says("gran", "yes, please").neverSays("gran", "will play")
	w.reply("gran", "yes")
	w.reply("gran", "How exciting, well done Ann!").onlyTo("gran").says("gran", "no person has seen").neverSays("gran", "did not understand")
}

func TestAnAnswerToTheStartersOwnMailBringsTheInvitationOnceMore(t *testing.T) {
	w := lobbyWorld(t)
	w.inviteBobAndCat()
	replyAll := func(person, words string) bag { return w.send(freshMail(person, "Re: Fancy this?", words)) }
	replyAll("cat", rain).onlyTo()
	again := replyAll("bob", "Yes, count me in!").onlyTo("bob").asks("bob", "rsvp").says("bob", "not a reply").last("bob")
	replyAll("bob", "yes").onlyTo()
	w.send(again.Reply("yes")).says("bob", "you have a seat")
}

func TestTheDraftSaysThatWordsWentUnused(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("ann", "invite bob@example.org\nwatcher gran@example.org\ncall me Mum").says("ann", "words that we did not use")
	w.askForGame("ann", "Hello!\ninvite bob@example.org\nThanks,\nAnn").neverSays("ann", "did not use")
}

func TestTalkAnswersAnInvitationToARematchToo(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", w.solution())
	invitation := w.reply("bob", "rematch").last("cat")
	w.send(invitation.Reply("say Good game")).proposes("cat", "say Good game")
	w.reply("cat", "yes").says("ann", `says: "Good game"`)
	w.send(invitation.Reply("yes")).says("cat", "you have a seat")
}

func TestAStartersPauseEndsWhenTheyLeave(t *testing.T) {
	for _, leave := range []string{"stop", "resign"} {
		t.Run(leave, func(t *testing.T) {
			w := lobbyWorld(t)
			w.startByMail()
			w.reply("ann", "end")
			w.reply("ann", "pause")
			w.reply("ann", leave).asks("bob", "turn")
		})
	}
}
