package scenario_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"casefile/game"
	"casefile/internal/config"
)

// holding is a session that, like Exim's, accepts every letter but delivers only the first ten.
type holding struct {
	relayed
	accepted int
}

func (h *holding) Data(body io.Reader) error {
	if h.accepted++; h.accepted > 10 {
		return nil
	}
	return h.relayed.Data(body)
}

func TestNoLetterOfABurstIsHeldBackByTheServer(t *testing.T) {
	t.Parallel()
	r := &relay{}
	r.w = sendingThrough(t, func() smtp.Session { return &holding{relayed: relayed{relay: r}} })
	var seats []string
	everybody := []string{"host"}
	for seat := range 6 {
		team := strings.Fields(fmt.Sprintf("a%d b%[1]d c%[1]d d%[1]d", seat))
		seats, everybody = append(seats, strings.Join(team, " ")), append(everybody, team...)
	}
	r.w.start(game.Mansion, strings.Join(seats, ",")).onlyTo(everybody...)
}

// bounceOf returns Ann's latest letter, with a notice and the last fields of its report.
func (w *world) bounceOf(notice, fields string) []byte {
	return []byte("From: MAILER-DAEMON@example.org\nContent-Type: multipart/report; report-type=delivery-status; boundary=b\n\n" +
		"--b\n\n" + notice + "\n--b\nContent-Type: message/delivery-status\n\nFinal-Recipient: rfc822; ann@example.org\nAction: failed\n" + fields +
		"\n--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: " + w.mail.last("ann").Header.Get("Message-ID") + "\n--b--\n")
}

func TestTheHostIsToldAtOnceWhyALetterBouncedForGood(t *testing.T) {
	for reason, c := range map[string]struct{ notice, fields string }{
		"NXDOMAIN":            {"Sorry.", "Status: 4.0.0\nDiagnostic-Code: smtp; DNS Error: NXDOMAIN"},
		"Unrouteable address": {"It could not be delivered. These failed:\n\n  ann@example.org\n    Unrouteable address\n", "Status: 5.0.0"},
		"mailbox is gone":     {"An error has occurred:\n\nann@example.org: mailbox is gone\n", "Status: 5.3.0"},
	} {
		t.Run(reason, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat")
			w.deliverRaw(w.bounceOf(c.notice, c.fields))
			w.run().onlyTo("host").says("host", "ann@example.org", reason)
			w.wait(2 * time.Hour).onlyTo()
		})
	}
}

func TestMicrosoftsLimitsAreNotBlamedOnThePlayer(t *testing.T) {
	for words, trouble := range map[string]string{
		"5.2.2 Submission quota exceeded":                             "Submission quota exceeded",
		"5.2.122 Recipient's per hour message receive limit exceeded": "",
	} {
		t.Run(words, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat")
			w.deliverRaw(w.bounceOf("Sorry.", "Status: "+strings.Fields(words)[0]+"\nDiagnostic-Code: smtp; 550 "+words))
			w.run().onlyTo()
			w.expectTrouble(trouble)
			w.wait(time.Hour).onlyTo("ann").asks("ann", "turn")
		})
	}
}

func TestWhoCanPlayThroughAMicrosoftMailbox(t *testing.T) {
	t.Parallel()
	const results, passed = "Authentication-Results: ", "spf=pass; dmarc=pass action=none header.from=example.org\r\n"
	w := newWorld(t, func(c *config.Config) { c.AuthServer = "microsoft" })
	w.start(game.Mansion, "ann, bob, cat")
	end := func(person, header string) bag {
		w.deliverRaw(append([]byte(results+"mx.microsoft.com 1; "+header), w.mail.last(person).Reply("end").Bytes()...))
		return w.run()
	}
	w.unchanged(func() bag { return end("ann", "spf=fail; dmarc=none header.from=example.org\r\n"+results+passed) })
	end("ann", passed)
	w.expectTurn(2)
	end("bob", "dkim=none header.d=none;dmarc=none header.from=example.org;\r\nX-MS-Exchange-Organization-AuthAs: Internal\r\n")
	w.expectTurn(3)
}

func TestTheLogSaysAnsweredOnlyOfMailThatWas(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	const mails = 45 // more than a day's ration of answers
	answers := 0
	for range mails {
		answers += len(w.reply("bob", "status").letters["bob"])
		if logged := strings.Count(w.logs.String(), "outcome=answered"); logged != answers {
			t.Fatalf("%d answers went, and the log has %d:\n%s", answers, logged, w.logs.String())
		}
	}
	if ignored := strings.Count(w.logs.String(), "outcome=ignored"); ignored == 0 || ignored != mails-answers {
		t.Errorf("%d of %d mails were answered, and the log has %d ignored", answers, mails, ignored)
	}
}
