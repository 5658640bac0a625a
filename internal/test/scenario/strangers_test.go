package scenario_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/demo/scripted"
	"casefile/internal/league"
	"casefile/internal/token"
)

// replyAs answers a person's latest letter from another address.
func (w *world) replyAs(from, person, words string) bag {
	w.t.Helper()
	reply := w.mail.last(person).Reply(words)
	reply.From = from
	return w.send(reply)
}

func (w *world) expectRSVP(team int, want league.Reply) {
	w.t.Helper()
	if got := w.league().Teams[team].Entry.Reply; got != want {
		w.t.Fatalf("the team's answer is %q, want %q", got, want)
	}
}

func TestAnotherSpellingIsTheSamePersonAndIsAnsweredAtTheRegisteredOne(t *testing.T) {
	w := mansion(t, "ann+clue, bob.smith@gmail.com, cat")
	w.replyAs("Ann@example.org", "ann+clue", "end").onlyTo("ann+clue", "bob.smith@gmail.com")
	w.replyAs("bobsmith+x@googlemail.com", "bob.smith@gmail.com", "end").onlyTo("bob.smith@gmail.com", "cat")
	w.replyAs("c.at@example.org", "cat", "end").says("cat", "Is this address yours?") // dots count outside Gmail
	w.expectTurn(3)
	w.replyAs("host+x@example.org", "host", "pause").says("host", `"pause"`)

	tokenless := bare(w.mail.last("ann+clue").Reply("status"))
	tokenless.From = "ann@example.org"
	w.send(tokenless).onlyTo()
}

func TestAnotherSpellingAnswersAProposalADigestAndAnInvitation(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 3d")
	w.replyAs("ann+x@example.org", "ann", "yes").onlyTo("ann", "amy")
	w.digest()
	w.replyAs("bob+x@example.org", "bob", "yes").onlyTo("bob")
	w.expectRSVP(1, league.Yes)

	w.start(game.Mansion, "dot, eli, flo")
	w.reply("dot", "maybe move to the Lounge?").asks("dot", "confirm")
	w.replyAs("dot+x@example.org", "dot", "yes")
	w.expectTurn(2)
}

func TestPeopleWhoShareAMailboxAreToldApartByTheToken(t *testing.T) {
	w := mansion(t, "ann+1, ann+2, ann")
	for seat, c := range [][2]string{{"ann+1", "ann"}, {"ann+2", "ann+1"}, {"ann", "ann+2"}} {
		w.replyAs(address(c[1]), c[0], "end").says(c[0], "You")
		w.expectTurn(game.Seat((seat+1)%3 + 1))
	}
	w.replyAs("ann+3@example.org", "ann+1", "end")
	w.expectTurn(2)
}

func TestAHostWhoPlaysUnderATagMayReplyWithoutItButTheTagIsNoHost(t *testing.T) {
	w := mansion(t, "host+clue, bob, cat")
	w.replyAs("host@example.org", "host+clue", "end")
	w.expectTurn(2)
	w.unchanged(func() bag { return w.reply("host+clue", "pause") }).onlyTo("host+clue")
}

func TestTheSpellingThatWasWrittenIsTheOneVouchedFor(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(c *config.Config) { c.AuthServer = "mx.example.org" })
	w.start(game.Mansion, "ann@gmail.com, bob, cat")
	reply := w.mail.last("ann@gmail.com").Reply("end")
	reply.From, reply.Extra = "ann@googlemail.com", "Authentication-Results: mx.example.org; dkim=pass header.d=googlemail.com\r\n"
	w.send(reply)
	w.expectTurn(2)
}

func TestAPlayerWhoCanReplyOnlyFromAnUnknownAddressIsPutToTheHost(t *testing.T) {
	w := mansion(t, "ann, host, cat")
	w.replyAs("ann@work.example", "ann", "move Lounge").onlyTo("ann")
	asked := w.replyAs("ann@work.example", "ann", "allow").onlyTo("host").says("host", "send: allow 1 ann@work.example").
		neverSays("host", "Knife, Candlestick", "move Lounge").last("host")
	if slices.ContainsFunc(w.mail.letters["ann"], func(l scripted.Letter) bool { return strings.Contains(unbroken(string(asked.Raw)), tokenOf(l)) }) {
		t.Error("a host who plays was sent a rival's token")
	}
	w.replyAs("ann@work.example", "ann", "hello?").onlyTo()
	w.send(asked.Reply("allow 1 ann@work.example")).asks("ann@work.example", "turn")
	w.reply("ann@work.example", "move Lounge")
	w.expectTurn(2)
}

func TestTheHostIsAskedAtOnceIfTheSeatCannotBe(t *testing.T) {
	w := mansion(t, "ann, bob, cat, dev")
	w.reply("bob", "stop")
	w.replyAs("bob@work.example", "bob", "back").onlyTo("host").says("host", "send: replace 2 bob@work.example")
	w.reply("host", "replace 2 bob@work.example").says("bob@work.example", "You are")

	fail := func(person string) bag {
		letter := w.mail.last(person)
		w.deliverRaw(bounce(letter, letter.Header.Get("Message-ID"), "failed"))
		return w.run()
	}
	fail("cat")
	w.replyAs("cat@work.example", "cat", "status").onlyTo("host").says("host", "send: allow 3 cat@work.example")

	w.replyAs("dev@work.example", "dev", "status").onlyTo("dev")
	fail("dev").onlyTo("host").says("host", "send: allow 4 dev@work.example", "no such mailbox")
}

func TestJunkDoesNotKeepAnAddressFromBeingPutToAnybody(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for i, want := range strings.Fields("ann ann ann ann ann host host host host host") {
		w.replyAs(strings.Repeat("x", i+1)+"@else.example", "ann", "end").onlyTo(want)
	}
	w.replyAs("last@else.example", "ann", "end").onlyTo()
}

func TestAnUnknownAddressWithADigestIsPutToTheSeat(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("bob", "say Hello")
	w.digest().says("cat", "Hello")
	w.replyAs("cat@work.example", "cat", "status").onlyTo("cat").says("cat", "cat@work.example", "send: allow")
}

func TestAnRSVPFromAnotherAddressIsPutToItsOwnerAndThenTheKeeper(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("kim", "invite by 3d")
	w.replyAs("bob@work.example", "bob", "yes").onlyTo("bob").says("bob", "bob@work.example", "Foxes", "send: allow")
	w.reply("bob", "yes").onlyTo("bob").says("bob", `Only the one word "allow"`)
	w.expectRSVP(1, league.Awaited)
	w.reply("bob", "allow").onlyTo("bob", "bob@work.example").asks("bob@work.example", "rsvp")
	w.reply("bob@work.example", "yes")
	w.expectRSVP(1, league.Yes)

	w.replyAs("cat@work.example", "cat", "yes").onlyTo("cat")
	w.replyAs("cat@work.example", "cat", "allow").onlyTo("kim").says("kim", "cat@work.example", "cat@example.org")
	w.replyAs("cat@work.example", "cat", "allow").onlyTo()
	w.reply("kim", "allow").onlyTo("kim", "cat@work.example")

	invitation := w.mail.last("ann")
	for i, want := range [][]string{{"ann"}, nil} {
		reply := invitation.Reply("yes")
		reply.From = "thief@else.example"
		if w.send(reply).onlyTo(want...); i == 0 {
			w.reply("ann", "no").says("ann", "will not let thief@else.example in")
		}
	}
	w.replyAs("sue@work.example", "sue", "stop").onlyTo("sue").says("sue", "it came from sue@work.example")
}

func TestAFaultyNameOrAGroupsMarksDoNotLoseAnOrder(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	const group = "Precedence: list\r\nList-Id: <team.example.org>\r\n"
	for i, c := range []struct{ name, extra string }{
		{"Ann @ Home", ""}, {"bob@work.example", ""}, {"Lee, Cat @ HR", ""}, {"Ann", "Precedence: list\r\n"}, {"Bob", group},
	} {
		reply := w.mail.last(w.awaited()).Reply("end")
		reply.From, reply.Extra = c.name+" <"+reply.From+">", c.extra
		w.send(reply)
		w.expectTurn(game.Seat((i+1)%3 + 1))
	}
	for _, mark := range []string{"Auto-Submitted: auto-replied", "Precedence: bulk", "X-Autoreply: yes"} {
		reply := w.mail.last("cat").Reply("end")
		reply.Extra = group + mark + "\r\n"
		w.unchanged(func() bag { return w.send(reply) }).onlyTo()
	}
	newsletter := bare(w.mail.last("cat").Reply("end"))
	newsletter.Extra = group
	w.send(newsletter).onlyTo()
}

// unsubscribeMail is what a mail program sends for a letter's button, less its body and its marks.
func unsubscribeMail(t *testing.T, letter scripted.Letter) scripted.Reply {
	t.Helper()
	link, err := url.Parse(strings.Trim(letter.Header.Get("List-Unsubscribe"), "<>"))
	must(t, err)
	return scripted.Reply{From: letter.To, To: link.Opaque, Subject: link.Query().Get("subject"), MessageID: "<u" + token.New() + "@example.org>"}
}

func TestTheUnsubscribeButtonStopsTheMail(t *testing.T) {
	w := lagoon(t, 3)
	welcome := w.mail.last("sue")
	w.reply("kim", "invite by 3d")
	w.accept("ann", "bob", "cat")
	w.reply("kim", "start")
	w.reply("ann", "say Hello")
	digest := w.digest().last("sue")
	for _, letter := range []scripted.Letter{welcome, digest} {
		for _, program := range [][2]string{
			{"Auto-Submitted: auto-replied\r\nX-Apple-Unsubscribe: true\r\n", "Apple Mail sent this email to unsubscribe from the message."},
			{"", "This message was automatically generated by Gmail."},
			{"", ""},
		} {
			for _, released := range []bool{false, true} {
				press := unsubscribeMail(t, letter)
				if press.Extra, press.Body = program[0], program[1]; released {
					press.Subject = "Re: [casefile] [" + token.Find(press.To)[0] + "]"
				}
				w.send(press).onlyTo("sue").says("sue", "This is our last mail")
				if !w.person("sue").HasStopped {
					t.Fatalf("%+v stopped nothing", press)
				}
				w.reply("sue", "back")
			}
		}
	}
}

func TestAnOutOfOfficeReplyIsNeverAnUnsubscribe(t *testing.T) {
	w := lagoon(t, 3)
	letter := w.mail.last("sue")
	for _, subject := range []string{"Re: " + letter.Subject, "Automatic reply: " + letter.Subject, "Unsubscribe", "",
		"Automatic reply: " + unsubscribeMail(t, letter).Subject} {
		away := unsubscribeMail(t, letter)
		away.Subject, away.Extra, away.Body = subject, "Auto-Submitted: auto-replied\r\n", "stop"
		w.send(away).onlyTo()
	}
	// A button with a long link has the subject that Unsubscribe once had.
	w.reply("kim", "invite by 3d")
	button := w.mail.last("bob").Reply("yes")
	button.Subject = "Re: [casefile] [" + token.Find(button.To)[0] + "]"
	w.send(button)
	w.expectRSVP(1, league.Yes)
}

func TestAGuestsAnswerFromAnotherAddressDoesNotVanish(t *testing.T) {
	const work, home = "bob@work.example", "cat@home.example"
	w := lobbyWorld(t)
	invitations := w.inviteBobAndCat()
	w.replyAs(work, "bob", "yes").onlyTo("bob").says("bob", "address "+work).asks("bob", "rsvp")
	w.replyAs(work, "bob", "address "+work).onlyTo("bob", work)
	w.reply(work, "yes").onlyTo(work, "host")
	w.reply("host", "yes").asks(work, "rsvp")
	w.reply(work, "yes")
	w.reply("cat", "yes")
	w.expectGames(1)

	late := invitations.last("cat").Reply("status")
	late.From = home
	w.send(late).onlyTo("cat").says("cat", home, "allow")
	w.reply("cat", "allow").says(home, "Welcome, detective")
}
