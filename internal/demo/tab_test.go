package demo_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"casefile/game"
	"casefile/internal/table"
)

const (
	replyBox = chromedp.ID("words")
	inLetter = `document.querySelector("iframe")?.contentDocument`
	phone    = 360
)

// A tab is a sitting's page, open in a browser.
type tab struct {
	sitting
	browser context.Context
	line    *line
}

// A line joins the browser to the demo, and fails when a test says so.
type line struct {
	*httptest.Server
	fault  atomic.Pointer[fault]
	failed atomic.Int64
}

// A fault meets each request whose path matches. With no status, it drops the connection.
type fault struct {
	paths  string
	status int
}

func connect(s sitting) *line {
	demo, err := url.Parse(s.url)
	if err != nil {
		s.Fatal(err)
	}
	proxy := &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(demo)
			r.Out.Header.Del("Origin") // it names the line's port, and not the demo's
		},
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	l := &line{}
	l.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f := l.fault.Load()
		if f == nil || !regexp.MustCompile(f.paths).MatchString(r.URL.Path) {
			proxy.ServeHTTP(w, r)
			return
		}
		if l.failed.Add(1); f.status == 0 {
			panic(http.ErrAbortHandler)
		}
		http.Error(w, "a fault", f.status)
	}))
	s.Cleanup(func() { s.interrupt(); l.Close() })
	return l
}

// openTab starts a demo with the defaults of --play, and opens its briefing.
func openTab(shared context.Context, t *testing.T) (tab, received) {
	t.Helper()
	s := sit(t, game.Mansion, table.Brisk)
	line := connect(s)
	browser, closeTab := chromedp.NewContext(shared)
	t.Cleanup(closeTab)
	b := tab{s, browser, line}
	b.do(chromedp.EmulateViewport(phone, 740), chromedp.Navigate(line.URL))
	return b, b.sees(s.mail(1))
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.browser, steps...); err != nil {
		b.Fatal(err)
	}
}

func evaluate[T any](b tab, script string) T {
	b.Helper()
	value, err := chromedp.Run(b.browser, chromedp.Evaluate[T](script))
	if err != nil {
		b.Fatalf("%s: %v", script, err)
	}
	return value
}

func (b tab) until(what string, holds func() bool) {
	b.Helper()
	for looks := time.Tick(10 * time.Millisecond); !holds(); <-looks {
		if b.ctx.Err() != nil {
			b.Fatal("waited in vain for " + what)
		}
	}
}

func (b tab) await(condition string) {
	b.Helper()
	b.until(condition, func() bool { return evaluate[bool](b, "Boolean("+condition+")") })
}

// sees waits for the page to show a letter.
func (b tab) sees(letter received) received {
	b.Helper()
	b.await(fmt.Sprintf(`%[1]s?.URL.endsWith("/mail/%[2]d/html") && %[1]s.readyState == "complete" && %[1]s.contentType == "text/html"`+
		` && location.pathname == "/mail/%[2]d" && !document.getElementById("send").disabled`, inLetter, letter.number))
	return letter
}

// press clicks the letter's button that writes words.
func (b tab) press(words string) {
	b.Helper()
	at := evaluate[[2]float64](b, fmt.Sprintf(`(() => {
		const link = [...%s.links].find((a) => new URL(a.href).searchParams.get("draft") == %q);
		link.scrollIntoView({block: "center"});
		document.activeElement.blur();
		const frame = document.querySelector("iframe").getBoundingClientRect(), box = link.getClientRects()[0];
		return [frame.x + box.x + box.width / 2, frame.y + box.y + box.height / 2];
	})()`, inLetter, words))
	b.do(chromedp.MouseClickXY(at[0], at[1]))
	b.await(`document.activeElement.id == "words"`)
}

// write types at the end of the reply box, all at once, since key by key is slow.
func (b tab) write(words string) {
	b.Helper()
	b.do(chromedp.Focus(replyBox))
	if _, err := chromedp.Call(b.browser, input.InsertText, input.InsertTextParams{Text: words}); err != nil {
		b.Fatal(err)
	}
}

// send presses Send, and waits for the page to show the first wanted letter that comes.
func (b tab) send(after received, wanted func(received) bool) received {
	b.Helper()
	b.do(chromedp.Click(chromedp.ID("send")))
	return b.sees(b.next(after, wanted))
}

func (b tab) expectDraft(lines ...string) {
	b.Helper()
	if got, want := evaluate[string](b, `document.getElementById("words").value`), strings.Join(lines, "\n"); got != want {
		b.Fatalf("the reply box holds %q, want %q", got, want)
	}
}

// moves lists the letter's buttons that move the piece.
// moves are the buttons that take a turn.
func (r received) moves() (moves []string) {
	for _, words := range r.Buttons() {
		if strings.HasPrefix(words, "move ") || words == "end" {
			moves = append(moves, words)
		}
	}
	return moves
}
