package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/demo/scripted"
	"casefile/internal/token"
)

// bare is a reply with its token taken out of all three places.
func bare(r scripted.Reply) scripted.Reply {
	r.To, r.Subject, r.References = "casefile@example.org", "Re: the game", ""
	return r
}

func TestAnyOneOfTheTokensThreePlacesIsEnough(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for i, keep := range []func(r *scripted.Reply, whole scripted.Reply){
		func(r *scripted.Reply, whole scripted.Reply) { r.To = strings.ToUpper(whole.To) },
		func(r *scripted.Reply, whole scripted.Reply) { r.Subject = whole.Subject },
		func(r *scripted.Reply, whole scripted.Reply) { r.References = whole.References },
	} {
		whole := w.mail.last(w.awaited()).Reply("end")
		reply := bare(whole)
		keep(&reply, whole)
		w.send(reply)
		w.expectTurn(game.Seat((i+1)%3 + 1))
	}
}

func TestTokensThatDifferCountInOrder(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	old := w.mail.last("ann").Reply("end")
	w.toLounge()
	fresh := func() scripted.Reply { return w.mail.last("ann").Reply("end") }
	inAddress, inSubject, inReferences := fresh(), fresh(), fresh()
	inAddress.To = old.To
	inSubject.To, inSubject.Subject = "casefile@example.org", old.Subject
	for _, stale := range []scripted.Reply{inAddress, inSubject} {
		w.unchanged(func() bag { return w.send(stale) }).says("ann", "replied to an earlier letter")
	}
	inReferences.To, inReferences.Subject = "casefile@example.org", "Re: it"
	inReferences.References = old.References + " " + inReferences.References
	w.send(inReferences)
	w.expectTurn(2)
}

func TestAnOldTokenCannotSpendATurnButCanTalk(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	old := w.mail.last("ann")
	w.toLounge()
	for _, words := range []string{"move Lounge", "end", w.solution(), "say hi\nend"} {
		w.unchanged(func() bag { return w.send(old.Reply(words)) }).toPlayers().onlyTo("ann").asks("ann", "turn")
	}
	w.send(old.Reply("say Still here\nstatus")).says("ann", "Still here", "How things stand")
}

func TestTheSameMailTwicePlaysOnce(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	reply := w.mail.last("bob").Reply("say Once only")
	w.send(reply).onlyTo("bob")
	w.restart()
	w.unchanged(func() bag { return w.send(reply) }).onlyTo()
	reply.Extra = "Received: from a second route\r\n"
	w.unchanged(func() bag { return w.send(reply) }).onlyTo()
	// A client that gives two mails one id has still sent two.
	reply.Body = "say And another"
	w.send(reply).says("bob", "And another")
}

func TestAnUnknownAddressWithATokenIsPutToTheSeat(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	from := func(who string) scripted.Reply {
		reply := w.mail.last("ann").Reply("move Lounge")
		reply.From = who
		return reply
	}
	atWork, thief := from("ann@work.example"), from("thief@else.example")
	ask := w.unchanged(func() bag { return w.send(atWork) }).onlyTo("ann").says("ann", "ann@work.example", "send: allow").last("ann")
	w.send(from("ann@work.example")).onlyTo("host")
	w.send(from("ann@work.example")).onlyTo()
	w.send(thief).onlyTo("ann")
	w.reply("bob", "allow").onlyTo("bob").says("bob", "no address is waiting")

	// The thief asked last, but the answer is to the first question.
	w.send(ask.Reply("allow")).onlyTo("ann", "ann@work.example").says("ann@work.example", "Knife, Candlestick, Wrench")
	w.reply("ann@work.example", "move Lounge")
	w.expectTurn(2)
	if w.mail.letters["thief@else.example"] != nil {
		t.Error("the thief was written to")
	}
}

func TestAYesOrANoAnswersOnlyTheQuestionOfItsLetter(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	other := w.reply("ann", "accuse Mustrad, Rope, Hall").last("ann").Reply("yes")
	other.From = "thief@else.example"
	both := w.send(other).last("ann")
	w.unchanged(func() bag { return w.send(both.Reply("yes")) }).onlyTo("ann").says("ann", `Only the one word "allow"`)
	w.unchanged(func() bag { return w.send(both.Reply("no")) }).onlyTo("ann").says("ann", "will not let").asks("ann", "confirm")
	w.reply("ann", "yes").onlyTo("ann", "bob").says("ann", "You are out")
}

func TestTalkDoesNotUseUpTheAnswersToRefusedOrders(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for range 41 {
		w.reply("ann", "say Ho hum")
	}
	w.reply("ann", "move Kitchen").says("ann", "21 moves away")
}

func TestAnotherSeatsTokenIsNoUseToAPlayerOrTheHost(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for _, person := range []string{"bob", "host"} {
		forged := w.mail.last("ann").Reply("end")
		forged.From = address(person)
		w.unchanged(func() bag { return w.send(forged) }).onlyTo(person).neverSays(person, "You are Miss Scarlet")
	}
	asHost := w.mail.last("host").Reply("abort")
	for _, from := range []string{"bob@example.org", "thief@else.example", "casefile@example.org"} {
		asHost.From = from
		w.unchanged(func() bag { return w.send(asHost) })
	}
	w.mail.neverSays("bob", "case file holds")
	if len(w.mail.letters) != 4 {
		t.Error("a stranger was written to")
	}
}

func TestARegisteredAddressWithNoTokenGetsItsLetter(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.unchanged(func() bag { return w.send(bare(w.mail.last("ann").Reply("move Lounge"))) }).onlyTo("ann").
		asks("ann", "turn").says("ann", "not a reply to one of our letters")
	w.reply("ann", "move Lounge")
	w.expectTurn(2)
}

func TestStrangersGetNoAnswer(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for _, to := range []string{"casefile@example.org", "casefile+" + token.New() + "@example.org"} {
		w.send(scripted.Reply{From: "zed@else.example", To: to, Subject: "help", Body: "help"}).onlyTo()
	}
}

func TestAnswersGoOnlyToTheRegisteredAddress(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	reply := w.mail.last("ann").Reply("status")
	reply.Extra = "Reply-To: thief@else.example\r\nCc: bob@example.org\r\n"
	if answer := w.send(reply).onlyTo("ann").last("ann"); answer.Header.Get("In-Reply-To") != reply.MessageID ||
		answer.Header.Get("Auto-Submitted") != "auto-replied" {
		t.Errorf("the answer is not marked as one: %v", answer.Header)
	}
}

func TestTheHostCanRequireAnAuthenticatedSender(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(c *config.Config) { c.AuthServer = "mx.example.org" })
	w.start(game.Mansion, "ann, bob, cat")
	with := func(results string) bag {
		reply := w.mail.last("ann").Reply("end")
		reply.Extra = results
		return w.send(reply)
	}
	for _, results := range []string{
		"",
		"Authentication-Results: else.example; dmarc=pass header.from=example.org\r\n",
		"Authentication-Results: mx.example.org; dkim=pass header.d=else.example\r\n",
		"Authentication-Results: mx.example.org; dmarc=fail header.from=example.org\r\n" +
			"Authentication-Results: mx.example.org; dmarc=pass header.from=example.org\r\n",
	} {
		w.unchanged(func() bag { return with(results) }).onlyTo("ann").says("ann", "DKIM or DMARC")
	}
	with("Authentication-Results: mx.example.org; dkim=pass header.d=example.org\r\n")
	w.expectTurn(2)
}

func TestAutomaticMailIsNeitherPlayedNorAnswered(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for _, mark := range []string{"Auto-Submitted: auto-replied", "Precedence: bulk", "X-Autoreply: yes"} {
		reply := w.mail.last("ann").Reply("end")
		reply.Extra = mark + "\r\n"
		w.unchanged(func() bag { return w.send(reply) }).onlyTo()
		w.unchanged(func() bag { return w.send(bare(reply)) }).onlyTo()
	}
}

func TestAnAutoResponderThatMarksNothingRunsDry(t *testing.T) {
	for words, want := range map[string]int{"I am away from my desk.": 10, "help": 40, "say I am a machine": 1 + 5, "autoshow on": 40} {
		t.Run(words, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat")
			answers := 0
			for len(w.reply("bob", words).letters["bob"]) > 0 {
				if answers++; answers > want {
					t.Fatalf("the loop goes on past %d answers", want)
				}
			}
			if w.mail.says("bob", "no more of those until tomorrow"); answers != want {
				t.Errorf("there were %d answers, want %d", answers, want)
			}
			w.reply("ann", "end").asks("bob", "turn")
			w.reply("bob", "move Lounge").onlyTo("bob", "cat")
			w.now = w.now.AddDate(0, 0, 1)
			w.reply("bob", words).says("bob", "You do not need to do anything now")
		})
	}
}

func bounce(of scripted.Letter, messageID, action string) []byte {
	return fmt.Appendf(nil, "From: MAILER-DAEMON@mx.example.org\r\nTo: casefile@example.org\r\nSubject: Undelivered Mail\r\n"+
		"Message-ID: <b%s@mx.example.org>\r\nContent-Type: multipart/report; report-type=delivery-status; boundary=b\r\n\r\n"+
		"--b\r\nContent-Type: text/plain\r\n\r\nend\r\n"+
		"--b\r\nContent-Type: message/delivery-status\r\n\r\nReporting-MTA: dns; mx.example.org\r\n\r\n"+
		"Final-Recipient: rfc822; %s\r\nAction: %s\r\nStatus: 5.1.1\r\nDiagnostic-Code: smtp; 550 5.1.1 no such mailbox\r\n"+
		"--b\r\nContent-Type: text/rfc822-headers\r\n\r\nMessage-ID: %s\r\n\r\n--b--\r\n", token.New(), of.To, action, messageID)
}

func TestABounceOfOurMailTellsTheHost(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	letter := w.mail.last("ann")
	after := func(raw []byte) bag {
		return w.unchanged(func() bag { w.deliverRaw(raw); return w.run() })
	}
	after(bounce(letter, "<forged@example.org>", "failed")).onlyTo()
	after(bounce(letter, letter.Header.Get("Message-ID"), "delayed")).onlyTo()
	after(bounce(letter, letter.Header.Get("Message-ID"), "failed")).onlyTo("host").says("host", "ann@example.org", "no such mailbox")
	after(bounce(letter, letter.Header.Get("Message-ID"), "failed")).onlyTo()
	alert := w.mail.last("host")
	after(bounce(alert, alert.Header.Get("Message-ID"), "failed")).onlyTo()
}

func TestOneFailingRecipientHoldsUpNobody(t *testing.T) {
	w := servedMansion(t, "busy ann, nobody, cat")
	w.mail.onlyTo("ann", "cat", "host", "host").says("host", "nobody@example.org", "5.1.1")
	w.reply("ann", "end").onlyTo("ann")
}

func TestAMailThatCannotBeReadIsKeptAndTheNextIsRead(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	header, _, _ := strings.Cut(string(w.mail.last("bob").Reply("").Bytes()), "MIME-Version")
	nested := header
	for depth := range 100 {
		nested += fmt.Sprintf("Content-Type: multipart/mixed; boundary=b%d.\r\n\r\n--b%d.\r\n", depth, depth)
	}
	w.deliverRaw([]byte(nested + "\r\nsay deep\r\n"))
	w.reply("ann", "end").says("bob", "It is your turn")
	w.expectTurn(2)
	if answer := w.mail.letters["bob"][1].Text; !strings.Contains(answer, "We could not read it") {
		t.Errorf("Bob was not told:\n%s", answer)
	}
	var kept string
	must(t, w.sql().QueryRowContext(t.Context(), `SELECT raw FROM inbox WHERE outcome = 'set-aside'`).Scan(&kept))
	if !strings.HasSuffix(kept, "say deep\r\n") {
		t.Errorf("the mail was not kept whole: %.200q", kept)
	}
	w.digest().says("host", "From bob@example.org: the mail is too complex")
}

func TestEncryptedAndOversizeMailAreAnsweredAndAPhotoJustWorks(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", "-----BEGIN PGP MESSAGE-----\n\nhQEMA5fk2lQ\n-----END PGP MESSAGE-----").says("ann", "cannot read encrypted mail")
	withPhoto := func(megabytes int) bag {
		header, _, _ := strings.Cut(string(w.mail.last("ann").Reply("").Bytes()), "Content-Type")
		w.deliverRaw([]byte(header + "Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n\r\nmove Lounge\r\n--b\r\n" +
			"Content-Type: image/jpeg\r\nContent-Transfer-Encoding: base64\r\n\r\n" +
			strings.Repeat(strings.Repeat("A", 76)+"\r\n", megabytes<<20/78) + "--b--\r\n"))
		return w.run()
	}
	w.unchanged(func() bag { return withPhoto(36) }).says("ann", "35 MB")
	withPhoto(3)
	w.expectTurn(2)
}
