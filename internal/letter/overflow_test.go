package letter_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/letter/proof"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/table"
	"casefile/mailer"
)

var remark = regexp.MustCompile(`remark (\d+) `)

// talkedIn is a game with numbered remarks that nobody has been told yet.
func talkedIn(site table.Site, id string, remarks int, padding string) club {
	c, _ := startAt(site, id, planOf(game.Showcase, "seed", 6))
	for i := range remarks {
		c.record.Play.Announce(fmt.Sprintf("remark %d %s", i, padding))
	}
	return c
}

// expectRemarks checks that a file and then a body have each remark from first to last, once and in order.
func expectRemarks(t *testing.T, file mailer.Attachment, body string, first, last int) {
	t.Helper()
	next := first
	for _, match := range remark.FindAllStringSubmatch(string(file.Data)+body, -1) {
		if match[1] != strconv.Itoa(next) {
			t.Fatalf("remark %s stands where %d should", match[1], next)
		}
		next++
	}
	pointer := fmt.Sprintf("%s has the %d lines before them", file.Name, strings.Count(string(file.Data), "\n"))
	if next != last+1 || !remark.MatchString(body) || !strings.Contains(body, pointer) {
		t.Errorf("the remarks end before %d, or the body lacks %q:\n%.1000s", next, pointer, body)
	}
}

func TestLongNewsHasItsNewestInBothPartsAndTheRestAttached(t *testing.T) {
	t.Parallel()
	for remarks, padding := range map[int]string{2000: "é", 60: strings.Repeat("<&> ", 240)} {
		c := talkedIn(newSite(), "k7m2pq", remarks, padding)
		notices := c.send(1, order.Order{Verb: order.End})
		notices = append(notices, c.send(2, order.Order{Verb: order.Log})...)
		notices = append(notices, c.step(func(t *table.Table) { t.TellHost(table.Answer{Direct: true, Log: true}) })...)
		if !slices.ContainsFunc(notices, func(n notice.Notice) bool { return n.Reader().Email == host }) {
			t.Fatal("the host has no letter")
		}
		for _, n := range notices {
			mail := writeWith(sketcher(), n)
			if len(mail.Attachments) != 1 || len(mail.Text) > 32_000 || len(mail.HTML) > 70_000 || strings.Contains(mail.HTML, "The plain-text version") {
				t.Fatalf("%s: %d files, %d bytes of text and %d of HTML", mail.Subject, len(mail.Attachments), len(mail.Text), len(mail.HTML))
			}
			expectRemarks(t, mail.Attachments[0], mail.Text, 0, remarks-1)
			expectRemarks(t, mail.Attachments[0], show(mail.HTML).text, 0, remarks-1)
			if read := must(mailer.Read(must(mail.Render()))); strings.Contains(read.Plain, "remark 0 ") {
				t.Error("the file is taken for the body")
			}
			if n.Asks() == "turn" && !slices.Contains(bodies(mail.HTML), "end") {
				t.Errorf("%s has lost its buttons", mail.Subject)
			}
		}
	}
}

func TestTheOldestNewsIsCutFromAHugeLogAndTheLetterSaysSo(t *testing.T) {
	t.Parallel()
	log := write(talkedIn(newSite(), "k7m2pq", 2000, strings.Repeat("x", 980)).send(1, order.Order{Verb: order.Log})[0])
	cut := must(strconv.Atoi(remark.FindStringSubmatch(string(log.Attachments[0].Data))[1]))
	expectRemarks(t, log.Attachments[0], log.Text, cut, 1999)
	if size := len(must(log.Render())); size > 1_600_000 || !strings.Contains(log.Text, fmt.Sprintf("no room for the oldest %d lines", cut)) {
		t.Errorf("%d bytes, without the first %d remarks:\n%.1500s", size, cut, log.Text)
	}
}

func TestTheGamesOfADigestShareItsRoom(t *testing.T) {
	t.Parallel()
	site := newSite()
	digest, ids := digestTo(site, "ann"), []string{"bbbbbb", "cccccc", "dddddd"}
	for _, id := range ids {
		digest = digest.WithNewsOf(talkedIn(site, id, 500, strings.Repeat("x", 980)).table(), noon)
	}
	s := write(digest)
	if size := len(must(s.Render())); len(s.Attachments) != len(ids) || size > 1_600_000 || len(s.Text) > 40_000 {
		t.Fatalf("%d files, %d bytes of text and %d in all", len(s.Attachments), len(s.Text), size)
	}
	for i, body := range strings.Split(s.Text, "== Case ")[1:] {
		cut := must(strconv.Atoi(remark.FindStringSubmatch(string(s.Attachments[i].Data))[1]))
		if expectRemarks(t, s.Attachments[i], body, cut, 499); s.Attachments[i].Name != "log-"+ids[i]+".txt" {
			t.Errorf("case %s has the file %s", ids[i], s.Attachments[i].Name)
		}
	}
}

func TestAResultAfterMuchTalkKeepsItsProof(t *testing.T) {
	t.Parallel()
	c := talkedIn(newSite(), "k7m2pq", 60, strings.Repeat("<&> ", 240))
	result := write(c.step(func(t *table.Table) { hostDoes(t, order.Abort) })[2])
	expectRemarks(t, result.Attachments[0], result.Text, 0, 59)
	for _, text := range []string{result.Text, show(result.HTML).text} {
		if _, err := proof.Verify(text); err != nil {
			t.Error(err)
		}
	}
}
