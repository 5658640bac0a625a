package mailer_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"casefile/mailer"
)

func titled(subject, text string) string {
	return "From: ann@example.org\nSubject: " + subject + "\n\n" + text
}

const (
	failedStatus = "Content-Type: message/delivery-status\n\nReporting-MTA: dns; mx\n\n" +
		"Final-Recipient: rfc822; Bob@example.net\nAction: failed\nStatus: 5.1.1\nDiagnostic-Code: smtp; 550 no such\n \x1buser\n"
	returnedMail = "From: clue@example.org\nMessage-ID:\n <sent@example.org>\n\nYour cards: 550 5.0.0 Rope. Delayed.\n"
	daemon       = "From: Mail Delivery System <MAILER-DAEMON@example.net>\nTo: clue@example.org\n"
)

func kindCases() map[mailer.Kind][]string {
	return map[mailer.Kind][]string{
		mailer.Personal: {
			fromAnn("\nI am out of the office until Monday, so: move Hall"),
			fromAnn("\nMy last mail was undeliverable: 550 5.1.1 user unknown. move Hall"),
			fromAnn("\n> This is an automatic reply\nmove Hall"),
			fromAnn("\nThis is not an automatic reply. move Hall"),
			fromAnn("\nmove Hall\n\n[like] Ann reacted to your message:"),
			fromAnn(rich("<blockquote>This is an automated message</blockquote>move Hall")),
			fromAnn("Auto-Submitted: No (a person)\nX-Auto-Response-Suppress: All\nPrecedence: normal\nList-Unsubscribe: <mailto:x@y>\n\nend"),
			fromAnn("X-MS-Exchange-Inbox-Rules-Loop: clue@example.org\nDisposition-Notification-To: ann@example.org\n\nend"),
			fromAnn(multipart("mixed", plain("Look what I got"), failedStatus)),
			fromAnn(multipart("mixed", plain("Look"), "Content-Type: message/rfc822\n\n"+daemon+multipart("report", failedStatus))),
			fromAnn(multipart("mixed", plain("end"), "Content-Type: text/calendar; method=PUBLISH\nContent-Disposition: attachment\n\nx")),
			titled("Out of office next week", "away 7d"),
			titled("Read: this first", "end"),
			titled("Urlaub: nächste Woche", "abwesend 7 Tage"),
			titled("Re: Automatic reply: [game 1]", "end"),
			titled("Fwd: Undeliverable: [game 1]", "end"),
			titled("autoshow on", ""),
			titled("[EXTERNAL] Re: Out of office: [game 1]", "end"),
			fromAnn("\nCAUTION: external sender\n\nmove Hall\nThis is an automatic reply"),
			"From: Pat <postmaster@example.net>\nSubject: Re: [game 1]\n\nMy move was not delivered. end",
			"From: Noreen <noreen@example.net>\n\nend",
		},
		mailer.Listed: {fromAnn("List-Id: <news.example.org>\n\nNews")},
		mailer.Automatic: {
			fromAnn("Auto-Submitted: auto-replied (vacation)\n\nYour mail will not be delivered to me. Ask bob@example.org."),
			fromAnn("Return-Path: <>\n\nAway"),
			fromAnn("Precedence: Bulk\n\nSale"),
			fromAnn("X-Autoreply: yes\n\nAway"),
			fromAnn("X-MS-Exchange-Inbox-Rules-Loop: Ann@example.org\n\nAway"),
			fromAnn("\n*** This is an automated response ***\nhelp"),
			fromAnn("\n[heart]\tAnn hat auf Ihre Nachricht reagiert:\n____\nyes"),
			fromAnn(rich(`<style>p{}</style><table><tr><td><img alt="like"><td>Ann reacted to your message:</table><hr>yes`)),
			fromAnn("Content-Disposition: reaction\n\n👍"),
			fromAnn(multipart("alternative", plain("👍"), "Content-Type: text/vnd.google.email-reaction+json\n\n{}")),
			fromAnn(multipart("alternative", plain("yes"), "Content-Type: text/calendar; method=REPLY\n\nx")),
			fromAnn(multipart("report", plain("Displayed"), "Content-Type: message/disposition-notification\n\nx")),
			fromAnn("Auto-Submitted: auto-replied\n" + plain("-----BEGIN PGP MESSAGE-----")),
			titled("Réponse automatique\u00a0: [game 1]", "Absent"),
			titled("=?utf-8?b?6Ieq5YuV5b+c562U?=: x", "x"),
			titled("Out of Office: Your turn [game 1]", "Away"),
			titled("AUTO: Ann is out of the office", "Away"),
			titled("[Auto-Reply] Re: x", "Away"),
			titled("Gelesen: [game 1]", "x"),
			titled("Message d'absence : [game 1]", "Je suis absente jusqu'au 4 janvier."),
			titled("Absente du bureau Re: [game 1]", "Je suis absente jusqu'au 4 janvier."),
			titled("Respuesta automatica: [game 1]", "Estaré ausente hasta el 4 de enero."),
			titled("Fuera de oficina Re: [game 1]", "Estaré ausente hasta el 4 de enero."),
			titled("Nicht im Büro: [game 1]", "Ich bin bis zum 4. Januar abwesend."),
			titled("[EXT] *SPAM* Automatic reply: [game 1]", "Away until May"),
			titled("External: Abwesend: [game 1]", "Away until May"),
			titled("Out of Office - Re: [game 1]", "Away until May"),
			fromAnn("\nCAUTION: This came from outside.\nDo not click links.\n-----\n\nThis is an automatic reply.\nAway until May"),
			"From: Shop <no-reply@example.net>\n\nThanks",
		},
		mailer.Bounce: {
			daemon + "\nSorry",
			fromAnn(multipart("report", plain("x"), failedStatus)),
			fromAnn("X-Failed-Recipients: bob@example.net\n\nx"),
			titled("Unzustellbar: [game 1]", "x"),
			"From: postmaster@example.net\nSubject: Notice\n\nYour mail could not be delivered.",
			"Return-Path: <>\nFrom: gateway@example.net\n\nbob: 550 5.1.1 who?",
		},
	}
}

func TestKinds(t *testing.T) {
	for want, mails := range kindCases() {
		for _, raw := range mails {
			if got := read(t, raw).Kind; got != want {
				t.Errorf("%s, want %s:\n%s", got, want, raw)
			}
		}
	}
}

func TestTextThatIsOnlyInsideWinmailIsAnError(t *testing.T) {
	const winmail = "Content-Type: application/ms-tnef; name=winmail.dat\nContent-Transfer-Encoding: base64\n\neJ8+Ig==\n"
	for raw, want := range map[string]error{
		fromAnn(winmail): mailer.ErrWinmail,
		fromAnn(multipart("mixed", plain(""), winmail)):          mailer.ErrWinmail,
		fromAnn(multipart("mixed", plain("move Hall"), winmail)): nil,
		fromAnn("Auto-Submitted: auto-replied\n" + winmail):      nil,
	} {
		if mail, err := mailer.Read([]byte(raw)); !errors.Is(err, want) || mail.From.Email == "" {
			t.Errorf("got %v from %q, want %v:\n%s", err, mail.From.Email, want, raw)
		}
	}
}

func TestAnAttachedTextIsTheBodyOnlyIfThereIsNoOther(t *testing.T) {
	const attached = "Content-Type: text/plain\nContent-Disposition: attachment; filename=text_0.txt\n\nmove Hall\n"
	for raw, want := range map[string]string{
		multipart("mixed", "Content-Type: application/smil\n\n<smil/>", attached): "move Hall",
		multipart("mixed", plain(""), attached):                                   "",
		multipart("mixed", attached, attached):                                    "",
	} {
		if got := strings.TrimSpace(read(t, fromAnn(raw)).Plain); got != want {
			t.Errorf("got %q, want %q:\n%s", got, want, raw)
		}
	}
}

func TestReports(t *testing.T) {
	sent := []string{"sent@example.org"}
	for name, c := range map[string]struct {
		raw  string
		want mailer.Report
	}{
		"RFC 3464": {
			"References: <thread@example.org>\n" + multipart("report", plain("Sorry"), failedStatus, encoded("text/rfc822-headers", returnedMail)),
			mailer.Report{MessageIDs: []string{"sent@example.org", "thread@example.org"}, Recipient: "bob@example.net", Status: "5.1.1", Diagnostic: "550 no such user", Fault: mailer.Rejected},
		},
		"RFC 3464 delay": {
			multipart("report", "Content-Type: message/delivery-status\n\nFinal-Recipient: rfc822;bob@example.net\nAction: delayed\nStatus: 4.4.1", "Content-Type: message/rfc822\n\n"+returnedMail),
			mailer.Report{MessageIDs: sent, Recipient: "bob@example.net", Status: "4.4.1", Delayed: true, Fault: mailer.Deferred},
		},
		"flat": {
			"Message-ID: <own@example.net>\n\nFor help write to postmaster@example.net.\n<bob@example.net>:\n10.5.1.2 said: 552 5.2.2 full\n\n" + returnedMail,
			mailer.Report{MessageIDs: sent, Recipient: "bob@example.net", Status: "5.2.2", Diagnostic: "10.5.1.2 said: 552 5.2.2 full", Fault: mailer.Rejected},
		},
		"our own quota": {
			"\n550 5.4.5 Daily sending quota exceeded\n\n" + returnedMail,
			mailer.Report{MessageIDs: sent, Status: "5.4.5", Diagnostic: "550 5.4.5 Daily sending quota exceeded", Fault: mailer.AccountTrouble},
		},
		"flat delay": {
			"In-Reply-To: <sent@example.org>\n\nbob@example.net\nDelivery will be tried again.\n",
			mailer.Report{MessageIDs: sent, Recipient: "bob@example.net", Diagnostic: "Delivery will be tried again.", Delayed: true, Fault: mailer.Rejected},
		},
		"returned mail in place of a part": {multipart("mixed", plain("Sorry."), "Received: by mx\n"+returnedMail), mailer.Report{MessageIDs: sent, Fault: mailer.Rejected}},
		"cut short": {unclosed(multipart("report", plain("Sorry"), failedStatus, "Content-Type: message/rfc822\n\n"+returnedMail[:60])),
			mailer.Report{MessageIDs: sent, Recipient: "bob@example.net", Status: "5.1.1", Diagnostic: "550 no such user", Fault: mailer.Rejected}},
		"a boundary that never comes":    {"Content-Type: multipart/mixed; boundary=b\n\n" + returnedMail, mailer.Report{MessageIDs: sent, Fault: mailer.Rejected}},
		"nothing from the returned mail": {"\nSorry.\n" + returnedMail, mailer.Report{MessageIDs: sent, Fault: mailer.Rejected}},
	} {
		if got := read(t, daemon+c.raw).Report; !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
