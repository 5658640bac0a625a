package demo_test

import (
	"bufio"
	"context"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo"
	"casefile/internal/demo/scripted"
	"casefile/internal/demo/webmail"
	"casefile/internal/table"
)

// generous is far more than any test here needs, even under the race detector.
const generous = 5 * time.Minute

// A sitting is a running demo with a seat for the test.
type sitting struct {
	*testing.T
	ctx       context.Context
	interrupt func()
	url, kept string
	printed   <-chan string
	ended     <-chan error
	// skipped is how far the demo's clock has been put on. It stands still otherwise, so a busy machine hurries no bot.
	skipped *atomic.Int64
}

func sit(t *testing.T, variant game.Variant, pace string, changes ...func(*demo.Demo)) sitting {
	t.Helper()
	ctx, interrupt := context.WithTimeout(t.Context(), generous)
	reader, writer := io.Pipe()
	d := newDemo(t, variant, pace, writer)
	began, skipped := time.Now(), new(atomic.Int64)
	d.Now = func() time.Time { return began.Add(time.Duration(skipped.Load())) }
	for _, change := range changes {
		change(&d)
	}
	printed, ended := make(chan string, 1000), make(chan error, 1)
	go func() {
		defer close(ended)
		defer writer.Close()
		ended <- d.Play(ctx)
	}()
	go func() {
		defer close(printed)
		for lines := bufio.NewScanner(reader); lines.Scan(); {
			printed <- lines.Text()
		}
	}()
	t.Cleanup(func() { interrupt(); <-ended })
	s := sitting{T: t, ctx: ctx, interrupt: interrupt, kept: d.Keep, printed: printed, ended: ended, skipped: skipped}
	s.url = s.awaitLine("Your inbox is at ")
	return s
}

// awaitLine returns the rest of the next printed line that starts with prefix.
func (s sitting) awaitLine(prefix string) string {
	s.Helper()
	for line := range s.printed {
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			return rest
		}
	}
	s.Fatalf("the demo ended without printing %q: %v", prefix, <-s.ended)
	return ""
}

func (s sitting) expectCleanExit() {
	s.Helper()
	if err := <-s.ended; err != nil {
		s.Errorf("the demo ended with %v", err)
	}
	for line := range s.printed {
		s.Errorf("printed after the winner: %q", line)
	}
}

func (s sitting) request(method, path string, form url.Values) string {
	s.Helper()
	request, err := http.NewRequestWithContext(s.ctx, method, s.url+strings.TrimPrefix(path, "/"), strings.NewReader(form.Encode()))
	if err != nil {
		s.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusBadRequest {
		s.Fatalf("%s %s: %s, %v\n%s", method, path, response.Status, err, body)
	}
	return string(body)
}

func (s sitting) get(path string) string { return s.request(http.MethodGet, path, nil) }

func (s sitting) find(pattern, page string) string {
	s.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(page)
	if match == nil {
		s.Fatalf("no %s in:\n%s", pattern, page)
	}
	return html.UnescapeString(match[1])
}

// A received is a mail in the inbox.
type received struct {
	*webmail.Mail
	number int
}

func (r received) turn() int {
	turn, _ := strconv.Atoi(r.Header.Get("X-Casefile-Turn"))
	return turn
}

// mail waits for the mail with a number.
func (s sitting) mail(number int) received {
	s.Helper()
	for count := 0; count < number; {
		count, _ = strconv.Atoi(s.get(fmt.Sprint("/news?after=", number-1)))
	}
	mail, err := webmail.Open([]byte(s.get(fmt.Sprintf("/mail/%d/eml", number))))
	if err != nil {
		s.Fatal(err)
	}
	return received{mail, number}
}

// next waits for the first wanted letter after a mail.
func (s sitting) next(after received, wanted func(received) bool) received {
	s.Helper()
	for {
		if after = s.mail(after.number + 1); after.Asks() != "" && wanted(after) { // a reply has no such header
			return after
		}
	}
}

func anyLetter(received) bool { return true }

func asks(what string) func(received) bool {
	return func(r received) bool { return r.Asks() == what }
}

// needsAnswer reports whether the game has stopped for the letter's reader, or for good.
func needsAnswer(r received) bool { return r.Asks() != "nothing" || r.Closes() }

func (s sitting) reply(to received, words string) {
	s.Helper()
	s.request(http.MethodPost, fmt.Sprintf("/mail/%d/reply", to.number), url.Values{"words": {words}})
}

func TestAWholeGameByPlainForms(t *testing.T) {
	for _, pace := range []string{table.Classic, table.Brisk} {
		t.Run(pace, func(t *testing.T) { playByPlainForms(t, pace) })
	}
}

func playByPlainForms(t *testing.T, pace string) {
	s := sit(t, game.Showcase, pace)
	for letter := s.mail(1); !letter.Closes(); letter = s.next(letter, needsAnswer) {
		s.reply(letter, scripted.Answer(letter.Letter))
	}
	if others := keptMail(t, s.kept, "*-to-bot*.eml"); len(others) > 0 {
		t.Errorf("%d letters to bots were saved, with their cards", len(others))
	}
	if winner := s.awaitLine("Winner: "); !strings.Contains(winner, "on turn") {
		t.Errorf("the winner is %q", winner)
	}
	if copies := keptMail(t, s.kept, "*-to-host.eml"); len(copies) > 2 {
		t.Errorf("%d of the host's copies were saved, so secrets lay in the folder during the game", len(copies))
	}
	if pdf := s.get(s.find(`href="(/mail/1/files/[^"]+)"`, s.get("/mail/1"))); !strings.HasPrefix(pdf, "%PDF-") {
		t.Errorf("the briefing's file starts %.20q", pdf)
	}
	s.interrupt()
	s.expectCleanExit()
}

func TestTalkStaysText(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)></pre></textarea><script>alert(2)</script>`
	s := sit(t, game.Mansion, table.Classic)
	s.reply(s.mail(1), "say "+markup)
	for _, path := range []string{"/", "/?plain", "/mail/2", fmt.Sprintf("/mail/%d/html", s.mail(3).number)} {
		page := s.get(path)
		if strings.Contains(page, "<img src=x") || strings.Contains(page, "<script>") || !strings.Contains(page, "&lt;script&gt;alert(2)") {
			t.Errorf("%s does not show the talk as text:\n%s", path, page)
		}
	}
}

func TestTheGameEndsWithoutAPlayerWhoLeaves(t *testing.T) {
	s := sit(t, game.Mansion, table.Brisk)
	s.reply(s.mail(1), "stop")
	if winner := s.awaitLine("Winner: "); !strings.Contains(winner, "(a bot)") {
		t.Errorf("the winner is %q", winner)
	}
	s.request(http.MethodPost, "/quit", nil)
	s.expectCleanExit()
}
