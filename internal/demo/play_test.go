package demo_test

import (
	"bufio"
	"context"
	"html"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/table/rules"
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
}

func sit(t *testing.T, variant game.Variant, pace string) sitting {
	t.Helper()
	ctx, interrupt := context.WithTimeout(t.Context(), generous)
	reader, writer := io.Pipe()
	d := newDemo(t, variant, pace, writer)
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
	s := sitting{T: t, ctx: ctx, interrupt: interrupt, kept: d.Keep, printed: printed, ended: ended}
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

// newest waits until the newest mail is a letter, and returns its number and its plain part.
func (s sitting) newest() (number string, letter scripted.Letter) {
	s.Helper()
	for {
		page := s.get("/?plain")
		number = s.find(`data-count="(\d+)"`, page)
		if s.find(`action="/mail/(\d+)/reply"`, page) == number {
			return number, letterOf(s.find(`(?s)<pre[^>]*>(.*)</pre>`, page))
		}
		s.get("/news?after=" + number)
	}
}

// letterOf works out what a text asks, as a reader must who sees no headers.
func letterOf(text string) scripted.Letter {
	letter := scripted.Letter{Text: text, Header: map[string][]string{}}
	for heading, asks := range map[string]string{"Your move": "turn", "Your next move": "plan",
		"Can you disprove it?": "refute", "Please check": "confirm"} {
		if strings.Contains(text, "== "+heading+" ==") {
			letter.Header["X-Casefile-Asks"] = []string{asks}
		}
	}
	return letter
}

func (s sitting) reply(number, words string) {
	s.Helper()
	s.request(http.MethodPost, "/mail/"+number+"/reply", url.Values{"words": {words}})
}

func TestAWholeGameByPlainForms(t *testing.T) {
	for _, pace := range []string{rules.Classic, rules.Brisk} {
		t.Run(pace, func(t *testing.T) { playByPlainForms(t, pace) })
	}
}

func playByPlainForms(t *testing.T, pace string) {
	s := sit(t, game.Showcase, pace)
	for number, letter := s.newest(); !letter.Closes(); number, letter = s.newest() {
		s.reply(number, scripted.Answer(letter))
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
	s := sit(t, game.Mansion, rules.Classic)
	number, _ := s.newest()
	s.reply(number, "say "+markup)
	number, _ = s.newest()
	for _, path := range []string{"/", "/?plain", "/mail/2", "/mail/" + number + "/html"} {
		page := s.get(path)
		if strings.Contains(page, "<img src=x") || strings.Contains(page, "<script>") || !strings.Contains(page, "&lt;script&gt;alert(2)") {
			t.Errorf("%s does not show the talk as text:\n%s", path, page)
		}
	}
}

func TestTheGameEndsWithoutAPlayerWhoLeaves(t *testing.T) {
	s := sit(t, game.Mansion, rules.Brisk)
	number, _ := s.newest()
	s.reply(number, "stop")
	if winner := s.awaitLine("Winner: "); !strings.Contains(winner, "(a bot)") {
		t.Errorf("the winner is %q", winner)
	}
	s.request(http.MethodPost, "/quit", nil)
	s.expectCleanExit()
}
