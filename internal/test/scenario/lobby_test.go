package scenario_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/demo/scripted"
	"casefile/internal/order"
	"casefile/internal/role"
	"casefile/internal/store"
	"casefile/internal/token"
	"casefile/mailer"
)

// lobbyWorld lets ann, and anybody at family.example, start a game.
func lobbyWorld(t *testing.T, changes ...func(*config.Config)) *world {
	t.Helper()
	t.Parallel()
	return newWorld(t, slices.Insert(changes, 0, func(c *config.Config) { c.OpenTo = []string{"ann@example.org", "@family.example"} })...)
}

func freshMail(from, subject, body string) scripted.Reply {
	if !strings.Contains(from, "@") {
		from = addresses(from)[0].String()
	}
	return scripted.Reply{From: from, To: "casefile@example.org", Subject: subject, MessageID: "<n" + token.New() + "@example.org>", Body: body}
}

func (w *world) askForGame(from, body string) bag {
	w.t.Helper()
	return w.send(freshMail(from, "New game", body))
}

// inviteBobAndCat has ann's invitations sent.
func (w *world) inviteBobAndCat() bag {
	w.t.Helper()
	w.askForGame("ann", "invite Bob <bob@example.org>, cat@example.org").onlyTo("ann")
	return w.reply("ann", "yes").onlyTo("ann", "bob", "cat")
}

// expectGames also makes the latest game the world's.
func (w *world) expectGames(want int) {
	w.t.Helper()
	games, err := store.Get(w.t.Context(), w.Store, (*store.Tx).Games)
	if must(w.t, err); len(games) != want {
		w.t.Fatalf("there are %d games, want %d", len(games), want)
	} else if want > 0 {
		w.id = games[want-1].ID
	}
}

// expectPlayers takes seats in the form that planFor does.
func (w *world) expectPlayers(want string) {
	w.t.Helper()
	var seats []string
	for _, seat := range w.record().Seats {
		var members []string
		for _, member := range seat.Members {
			members = append(members, strings.TrimSuffix(member.Address, "@example.org"))
		}
		seats = append(seats, strings.Join(members, " "))
	}
	if got := strings.Join(seats, ","); got != want {
		w.t.Fatalf("the seats are %q, want %q", got, want)
	}
}

func (w *world) startByMail() {
	w.t.Helper()
	w.inviteBobAndCat()
	w.reply("bob", "yes")
	w.reply("cat", "yes")
	w.expectGames(1)
}

func TestAGameStartsByMail(t *testing.T) {
	w := lobbyWorld(t, func(c *config.Config) { c.Games.Pace, c.Games.TurnTime = new("brisk"), new("3h") })
	mail := freshMail("ann", "new game", "invite Bob <bob@example.org>\nname Sunday Sleuths\nbots 1\nvariant showcase")
	mail.Extra = "Cc: =?utf-8?q?Cat_M=C3=BCller?= <cat@example.org>, bob@example.org\r\nDelivered-To: alias@example.org\r\n"
	w.send(mail).onlyTo("ann").asks("ann", "confirm").says("ann", "bob@example.org", "Cat Müller", "Sunday Sleuths", "showcase").neverSays("ann", "alias")
	w.reply("ann", "yes").onlyTo("ann", "bob", "cat").asks("bob", "rsvp").asks("ann", "nothing").
		says("bob", "Ann (ann@example.org) invites you", "stop").neverSays("bob", "cat@example.org")
	w.reply("bob", "Yes please!").onlyTo("bob").says("bob", "you have a seat")
	w.reply("ann", "status").onlyTo("ann").says("ann", "will play", "no answer yet")
	w.restart()
	w.expectGames(0)
	w.reply("cat", "yes").onlyTo("ann", "bob", "cat", "host").says("cat", "Welcome")
	w.expectGames(1)
	w.expectPlayers("ann,bob,cat,")
	if g := w.record(); g.Host.Address != "host@example.org" || !g.Terms.Brisk || g.Terms.TurnTime != 3*time.Hour || g.Terms.Name != "Sunday Sleuths" ||
		w.truth().Box.Theme().Variant != game.Showcase || w.truth().Rules.Refutation != game.AutoAnswer {
		t.Errorf("the game has host %s, terms %+v and rules %+v", g.Host.Address, g.Terms, w.truth().Rules)
	}
}

func TestTheStarterAmendsTheDraft(t *testing.T) {
	w := lobbyWorld(t)
	w.send(freshMail("ann", "hello", "New game")).onlyTo("ann").asks("ann", "confirm").says("ann", "Who will play with you?", "invite ADDRESSES")
	w.reply("ann", "invite bib@example.org").onlyTo("ann").says("ann", "bib@example.org")
	w.reply("ann", "new game\ninvite bob@example.org").onlyTo("ann").neverSays("ann", "bib@")
	w.reply("ann", "pace brisk\ninvite cat@example.org").onlyTo("ann").says("ann", "bob@example.org", "cat@example.org", "Pace: brisk")
	w.reply("ann", "start").onlyTo("ann").says("ann", "nobody has had time")
	w.reply("ann", "yes").onlyTo("ann", "bob", "cat")
	w.reply("ann", "yes").onlyTo("ann")
	w.reply("ann", "invite dev@example.org").onlyTo("ann", "dev")
	w.reply("ann", "variant showcase").onlyTo("ann").says("ann", "have gone out")
}

func TestAHostPlaysBotsAloneAndGetsOneLetterWithNoSecret(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("host", "").onlyTo("host")
	w.reply("host", "yes").onlyTo("host").asks("host", "turn")
	w.expectGames(1)
	if w.expectPlayers("host,,"); !w.truth().Rules.HostPlays {
		t.Error("the host's copies are not held back")
	}
}

func TestOthersGetNoAnswerAndAreCounted(t *testing.T) {
	w := lobbyWorld(t)
	for _, from := range []string{"eve", "ann@example.org.evil.example", "x@notfamily.example"} {
		w.askForGame(from, "invite bob@example.org").onlyTo()
	}
	w.send(freshMail("ann", "New game out on Friday", "Re: new game")).onlyTo()
	w.digest().onlyTo("host").says("host", "3 requests for a new game")
	w.wait(24 * time.Hour)
	w.digest().onlyTo()
	w.askForGame("gran@family.example", "").onlyTo("gran@family.example")
}

func TestRequireAuthFromApplies(t *testing.T) {
	w := lobbyWorld(t, func(c *config.Config) { c.AuthServer = "mx.example.org" })
	const vouched = "Authentication-Results: mx.example.org; dmarc=pass header.from=example.org\r\n"
	w.askForGame("ann", "invite bob@example.org").onlyTo()
	mail := freshMail("ann", "new game", "invite bob@example.org")
	mail.Extra = vouched
	draft := w.send(mail).onlyTo("ann").last("ann")
	w.send(draft.Reply("yes")).onlyTo("ann").says("ann", "did not sign it")
	mail = draft.Reply("yes")
	mail.Extra = vouched
	w.send(mail).onlyTo("ann", "bob")
}

func TestAForgedRequestReachesOnlyTheForgedAddressAndIsRationed(t *testing.T) {
	w := lobbyWorld(t)
	for i := range 15 {
		w.deliver(freshMail(fmt.Sprintf("ann+%d@example.org", i), "new game", "invite bob@example.org\nyes\nstart"))
		w.deliver(freshMail(fmt.Sprintf("x%d@family.example", i), "new game", "invite bob@example.org\nyes"))
	}
	if got := w.run().letters; len(got) != 20 || got["bob"] != nil {
		t.Fatalf("%d people got mail, and bob got %d", len(got), len(got["bob"]))
	}
	forged := w.mail.last("ann+0").Reply("yes")
	forged.From = "eve@example.org"
	w.send(forged).onlyTo("ann+0") // who is asked about that address
	w.reply("x0@family.example", "stop").onlyTo("x0@family.example")
	w.wait(49 * time.Hour).onlyTo()
	w.askForGame("x0@family.example", "").onlyTo()
	w.reply("ann+0", "yes").onlyTo("ann+0").says("ann+0", "nobody was invited")
	w.expectGames(0)
}

func TestAnAutoResponderCannotSayYes(t *testing.T) {
	w := lobbyWorld(t)
	draft := w.askForGame("ann", "invite bob@example.org").last("ann")
	marked := draft.Reply("yes")
	marked.Extra = "Auto-Submitted: auto-replied\r\n"
	w.send(marked).onlyTo()
	echo := draft.Reply("")
	echo.Body = draft.Text
	w.send(echo).onlyTo("ann")
	for range 3 {
		w.reply("ann", "Yes, your mail has arrived. I am away until Monday.").onlyTo("ann")
		w.reply("ann", "Yes\n\nThank you for writing to the parish office.").onlyTo("ann")
	}
	w.wait(2 * time.Hour).onlyTo()
}

func TestABadRequestGetsAClearAnswerAndNothingStarts(t *testing.T) {
	w := lobbyWorld(t)
	for i, c := range []struct{ body, want string }{
		{"invite bob@example.org, cat@@example", "cat@@example"},
		{"invite casefile+x@example.org", "casefile+x@example.org"},
		{"invite bob.b@gmail.com, bobb+x@gmail.com", "same mailbox as bob.b@gmail.com"},
		{"invite p4@family.example, P3@family.example", "p4@family.example is your own"},
		{"invite a@x.org, b@x.org, c@x.org, d@x.org, e@x.org, f@x.org", "at most 6 seats, and this one would have 7"},
		{"invite bob@example.org\nbots 5", "at most 6 seats"},
		{"variant chess", "chess"},
		{"name [casefile] club", "name"},
	} {
		from := fmt.Sprintf("p%d@family.example", i+1)
		w.askForGame(from, c.body).onlyTo(from).asks(from, "nothing").says(from, c.want, "Nobody has been invited")
		w.reply(from, "yes").onlyTo(from)
	}
	w.expectGames(0)
	w.reply("p1@family.example", "invite bob@example.org").asks("p1@family.example", "confirm")
}

func TestTwentyInvitationsADay(t *testing.T) {
	w := lobbyWorld(t)
	ask := func(round int) bag {
		w.askForGame("ann", fmt.Sprintf("invite a%[1]d@x.org, b%[1]d@x.org, c%[1]d@x.org, d%[1]d@x.org, e%[1]d@x.org", round))
		return w.reply("ann", "yes")
	}
	for round := range 4 {
		ask(round)
	}
	ask(4).onlyTo("ann").says("ann", "20").asks("ann", "confirm")
	w.wait(24 * time.Hour)
	w.reply("ann", "yes").onlyTo("ann", "a4@x.org", "b4@x.org", "c4@x.org", "d4@x.org", "e4@x.org")
}

func TestAfterTwoDaysTheGameBeginsAndTheSilentHearNothing(t *testing.T) {
	w := lobbyWorld(t)
	w.inviteBobAndCat()
	invitation := w.mail.last("bob")
	w.reply("bob", "no").onlyTo("bob").says("bob", "Thank you for telling us")
	w.reply("bob", "yes").onlyTo("bob")
	w.digest().onlyTo()
	w.wait(47 * time.Hour).onlyTo()
	w.wait(time.Hour).onlyTo("ann", "bob", "host")
	w.expectGames(1)
	w.expectPlayers("ann,bob,")
	w.reply("cat", "yes").onlyTo("cat").says("cat", "begun without you")
	w.send(invitation.Reply("no")).onlyTo("bob").says("bob", "you have a seat in it", "resign")
}

func TestTheStarterStartsOrCancels(t *testing.T) {
	w := lobbyWorld(t)
	w.inviteBobAndCat()
	w.reply("bob", "yes")
	w.reply("ann", "cancel").onlyTo("ann", "bob").says("bob", "called off")
	w.reply("cat", "yes").onlyTo("cat").says("cat", "called off")
	w.wait(72 * time.Hour).onlyTo()
	w.expectGames(0)

	sent := w.inviteBobAndCat().last("ann")
	w.reply("cat", "yes")
	w.reply("ann", "start").onlyTo("ann", "cat", "host")
	w.expectGames(1)
	w.expectPlayers("ann,cat,")
	w.unchanged(func() bag { return w.send(sent.Reply("cancel")) }).onlyTo("ann").says("ann", "begun already")
}

func TestStopBarsAllLaterInvitations(t *testing.T) {
	w := lobbyWorld(t)
	w.inviteBobAndCat()
	w.reply("bob", "stop").onlyTo("bob").says("bob", "last mail")
	w.reply("cat", "yes").onlyTo("ann", "cat", "host")
	w.askForGame("ann", "invite bob+again@example.org")
	w.reply("ann", "yes").onlyTo("ann").says("ann", "no answer yet")
}

func TestAnUnsureAnswerIsProposed(t *testing.T) {
	w := lobbyWorld(t)
	w.inviteBobAndCat()
	w.reply("bob", "Who is this?").onlyTo("bob").asks("bob", "rsvp")
	w.reply("cat", "yes\n\nThe weather here is dreadful and the boiler has broken").onlyTo("cat").says("cat", "you have a seat")
	w.reply("bob", "yes, if I can find a babysitter").onlyTo("bob").asks("bob", "confirm")
}

func TestTheStarterHearsOfAnInvitationThatCameBack(t *testing.T) {
	w := lobbyWorld(t)
	w.inviteBobAndCat()
	_, err := w.sql().ExecContext(t.Context(), `UPDATE outbox SET state = 'failed', failed_at = 1 WHERE recipient = 'cat@example.org'`)
	must(t, err)
	w.run().onlyTo("ann").says("ann", "cat@example.org did not arrive")
}

func TestNamesStayText(t *testing.T) {
	w := lobbyWorld(t)
	from := "=?utf-8?q?=3Cb=3EAnn=3C/b=3E=0D=0ABcc=3A_eve=40localhost?= <ann@example.org>"
	w.askForGame(from, "invite bob@example.org\nname Our <script>x</script> {{.}}")
	letter := w.reply("ann", "yes").onlyTo("ann", "bob").last("bob")
	page, err := mailer.Read(letter.Raw)
	if must(t, err); letter.Header.Get("Bcc") != "" || strings.Contains(page.HTML, "<b>Ann") || strings.Contains(page.HTML, "<script") ||
		!strings.Contains(page.HTML, "&lt;b&gt;Ann") || !strings.Contains(page.HTML, "&lt;script&gt;") {
		t.Errorf("the names are not text:\n%v\n%s", letter.Header, page.HTML)
	}
}

func TestOnlyTheStarterPausesResumesAndExtends(t *testing.T) {
	w := lobbyWorld(t)
	w.startByMail()
	w.unchanged(func() bag { return w.reply("bob", "pause") }).onlyTo("bob")
	due := w.record().Clock.Due
	w.reply("ann", "extend 2d").onlyTo("ann").says("ann", "2 days more").neverSays("ann", "The host gave")
	if got := w.record().Clock.Due.Sub(due); got != 48*time.Hour {
		t.Errorf("the deadline moved by %v", got)
	}
	w.reply("ann", "end")
	w.reply("ann", "pause").onlyTo("ann", "bob").says("bob", "paused the game").neverSays("bob", "The host paused", "The host has paused")
	w.wait(100 * time.Hour).onlyTo()
	w.reply("ann", "resume").onlyTo("ann", "bob").asks("bob", "turn")
	w.unchanged(func() bag { return w.reply("ann", "abort") })
	w.do(order.Order{Verb: order.Pause})
	w.unchanged(func() bag { return w.reply("ann", "resume") }).onlyTo("ann").says("ann", "only the host can resume it")
}

func TestARematchIsOneInvitationAndAnotherSeatStarts(t *testing.T) {
	for _, variant := range game.Variants() {
		t.Run(string(variant), func(t *testing.T) {
			w := lobbyWorld(t)
			w.start(variant, "ann, bob bea, cat,")
			w.reply("bob", "rematch").onlyTo("bob").says("bob", "not over yet")
			w.do(order.Order{Verb: order.Abort})
			result, before := w.mail.last("cat"), w.record()
			w.reply("bob", "rematch").onlyTo("ann", "bea", "bob", "cat").asks("ann", "rsvp").says("ann", "Bob invites you to play again")
			w.send(result.Reply("rematch")).onlyTo("cat").says("cat", "you have a seat")
			w.reply("ann", "yes").onlyTo("ann")
			w.reply("bea", "yes").onlyTo("ann", "bea", "bob", "cat", "host")
			w.expectGames(2)
			w.expectPlayers("ann,bob bea,cat,")
			w.expectTurn(2)
			if before.Terms.Starter = 2; w.record().Terms != before.Terms || w.truth().Rules != before.Play.AuditView().Rules {
				t.Errorf("the rules changed to %+v and %+v", w.record().Terms, w.truth().Rules)
			}
			w.send(result.Reply("rematch")).onlyTo("cat").says("cat", w.id)
		})
	}
}

func TestTheHostsRematchOvertakesAPlayers(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.do(order.Order{Verb: order.Abort})
	invitation := w.reply("bob", "rematch").last("ann")
	w.reply("host", "rematch").onlyTo("ann", "bob", "cat", "host")
	w.send(invitation.Reply("yes")).onlyTo("ann").says("ann", "you have a seat in it")
	w.wait(49 * time.Hour)
	w.expectGames(2)
}

func TestAWatcherFollowsTheGameInTheDigestAndGetsTheRecap(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("bob", "watcher gran@example.org").onlyTo("bob", "gran").asks("gran", "rsvp").says("gran", "Bob (bob@example.org) invites you to watch")
	w.reply("host", "watcher mute@example.org").onlyTo("host", "mute")
	w.reply("cat", "watcher gran+2@example.org").onlyTo("cat").says("cat", "we ask only once")
	w.reply("cat", "watcher ann@example.org").onlyTo("cat").says("cat", "plays or hosts")
	w.reply("gran", "yes").onlyTo("gran").says("gran", "You are watching")
	w.reply("ann", "move Lounge").says("bob", `"gran" is now watching`)
	w.digest().says("gran", "Lounge")
	w.reply("gran", "status").onlyTo("gran").says("gran", "You are watching")
	w.reply("bob", w.solution()).onlyTo("ann", "bob", "cat", "gran", "host").says("gran", "The solution")
	if got := len(w.mail.letters["mute"]); got != 1 {
		t.Errorf("somebody who never answered got %d letters", got)
	}
	w.reply("mute", "yes").onlyTo("mute").says("mute", "is over").neverSays("mute", "The solution")
}

func TestAWatcherCanLeave(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	orPanic(role.Command(t.Context(), w.Runner, w.id, order.Order{Verb: order.Watcher, Text: "gran@example.org, gus@example.org"}))
	w.run().onlyTo("gran", "gus")
	w.reply("gran", "yes")
	w.reply("gus", "yes")
	w.reply("ann", "move Lounge")
	w.digest()
	w.reply("gran", "no").onlyTo("gran")
	w.reply("gus", "stop").onlyTo("gus")
	w.do(order.Order{Verb: order.Abort}).onlyTo("ann", "bob", "cat", "host").says("ann", `"gran" has stopped watching`)
}

func TestForgetErasesAPersonFromInvitationsAndWatchers(t *testing.T) {
	w := lobbyWorld(t)
	w.start(game.Mansion, "bob, cat, dev")
	w.reply("bob", "watcher Zebedee <zebedee@example.org>")
	w.reply("zebedee", "yes")
	w.do(order.Order{Verb: order.Abort})
	w.askForGame("ann", "invite Zebedee <zebedee@example.org>, eve@example.org")
	w.reply("ann", "yes")
	_, err := w.Store.Forget(t.Context(), "zebedee@example.org")
	must(t, err)
	file, err := os.ReadFile(w.config.Database)
	if must(t, err); bytes.Contains(bytes.ToLower(file), []byte("zebedee")) {
		at := bytes.Index(bytes.ToLower(file), []byte("zebedee"))
		t.Errorf("the database still has %q", file[at-200:at+100])
	}
	w.reply("zebedee", "yes").onlyTo()
	w.reply("eve", "yes").onlyTo("ann", "eve", "host")
}

func TestServeSendsTheDigestOnceANightIfTheConfigSaysWhen(t *testing.T) {
	t.Parallel()
	now := justNow()
	soon := now.Add(time.Hour).UTC()
	w := newWorldAt(t, now, func(c *config.Config) {
		c.Zone, c.DigestAt = time.UTC, &config.TimeOfDay{Hour: soon.Hour(), Minute: soon.Minute()}
	})
	w.start(game.Mansion, "ann, bob, cat").onlyTo("ann", "bob", "cat", "host")
	w.wait(59 * time.Minute).onlyTo()
	w.wait(time.Minute).says("ann", "nightly digest")
	w.restart()
	w.wait(13 * time.Hour).onlyTo()
	w.wait(11*time.Hour).says("ann", "nightly digest")
}

func TestAStarterWhoSaidStopCanComeBack(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("ann", "")
	w.reply("ann", "stop").onlyTo("ann")
	w.askForGame("ann", "").onlyTo()
	w.reply("ann", "back").onlyTo("ann")
	w.askForGame("ann", "").onlyTo("ann")
}

func TestAHostWhoPlaysStepsInByMail(t *testing.T) {
	w := lobbyWorld(t)
	w.askForGame("ann", "invite host@example.org")
	w.reply("ann", "yes")
	w.reply("host", "yes").onlyTo("ann", "host")
	w.expectGames(1)
	w.reply("host", "replace 3 eve@example.org").onlyTo("host").proposes("host", "replace 3 eve@example.org")
	w.reply("host", "yes").says("eve", "Welcome")
	w.mail.neverSays("host", "case file holds")
}
