package demo_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/table/rules"
	"casefile/internal/test/chromium"
)

const (
	replyBox = chromedp.ID("words")
	inLetter = `document.querySelector("iframe")?.contentDocument`
)

// A tab is a sitting's page, open in a browser.
type tab struct {
	sitting
	browser context.Context
}

func openTab(t *testing.T, variant game.Variant) tab {
	t.Helper()
	s := sit(t, variant, rules.Brisk)
	browser, stop, err := chromium.Start(s.ctx)
	if errors.Is(err, chromium.ErrNotFound) && os.Getenv("CASEFILE_REQUIRE_TOOLS") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	b := tab{s, browser}
	b.do(chromedp.EmulateViewport(360, 740), chromedp.Navigate(s.url))
	return b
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

func (b tab) await(condition string) {
	b.Helper()
	for !evaluate[bool](b, "Boolean("+condition+")") {
		b.do(chromedp.Sleep(20 * time.Millisecond))
	}
}

// read waits for the page to open the newest letter by itself.
func (b tab) read() (number string, letter scripted.Letter) {
	b.Helper()
	number, letter = b.newest()
	b.await(fmt.Sprintf(`%[1]s?.URL.endsWith("/mail/%[2]s/html") && %[1]s.readyState == "complete" && !document.getElementById("send").disabled`,
		inLetter, number))
	return number, letter
}

// press clicks the letter's button that writes the longest start of words, and returns what it wrote.
func (b tab) press(words string) (drafted string) {
	b.Helper()
	button := evaluate[struct {
		Draft string  `json:"draft"`
		X     float64 `json:"x"`
		Y     float64 `json:"y"`
	}](b, fmt.Sprintf(`(() => {
		const draft = (link) => new URL(link.href).searchParams.get("draft");
		const [link] = [...%s.links].filter((a) => %q.startsWith(draft(a))).sort((a, b) => draft(b).length - draft(a).length);
		if (!link) return {};
		link.scrollIntoView({block: "center"});
		const frame = document.querySelector("iframe").getBoundingClientRect(), box = link.getClientRects()[0];
		return {draft: draft(link), x: frame.x + box.x + box.width / 2, y: frame.y + box.y + box.height / 2};
	})()`, inLetter, words))
	if button.Draft != "" {
		b.do(chromedp.MouseClickXY(button.X, button.Y))
		b.await(`document.activeElement.value`)
	}
	return button.Draft
}

// answer writes words with a button if there is one, types what is left, and sends.
func (b tab) answer(number, words string) (pressed, typed bool) {
	b.Helper()
	drafted := b.press(words)
	if drafted == "" {
		b.do(chromedp.Click(replyBox))
	}
	b.do(chromedp.KeyEvent(strings.TrimPrefix(words, drafted)))
	b.expectDraft(words)
	b.do(chromedp.Click(chromedp.ID("send")))
	b.await(`document.getElementById("reader").dataset.number > ` + number)
	return drafted != "", drafted != words
}

func (b tab) expectDraft(want string) {
	b.Helper()
	if got := evaluate[string](b, `document.getElementById("words").value`); got != want {
		b.Fatalf("the reply box holds %q, want %q", got, want)
	}
}

func TestAWholeGameInABrowser(t *testing.T) {
	b := openTab(t, game.Mansion)
	number, _ := b.read()
	if !evaluate[bool](b, inLetter+`.images[0].naturalWidth > 0`) {
		t.Error("the board does not show")
	}
	if evaluate[bool](b, `document.documentElement.scrollWidth > 360`) {
		t.Error("the page is wider than a phone")
	}

	b.do(chromedp.SendKeys(replyBox, "half a thought"))
	b.reply(number, "status")
	b.read()
	b.expectDraft("half a thought")
	evaluate[string](b, `document.getElementById("words").value = ""`)

	type way struct{ pressed, typed bool }
	ways := map[way]int{}
	for number, letter := b.read(); !letter.Closes(); number, letter = b.read() {
		pressed, typed := b.answer(number, scripted.Answer(letter))
		ways[way{pressed, typed}]++
	}
	if ways[way{pressed: true}] == 0 || ways[way{pressed: true, typed: true}] == 0 {
		t.Errorf("want replies by a button alone, and by a button and typing; got %+v", ways)
	}
	b.awaitLine("Winner: ")
	if result := evaluate[string](b, inLetter+`.body.textContent`); !strings.Contains(result, "is closed") {
		t.Errorf("the last letter says %q", result)
	}
	b.do(chromedp.Click(chromedp.ID("quit")), chromedp.Click(chromedp.ID("stop")), chromedp.WaitVisible(chromedp.CSS("code")))
	b.expectCleanExit()
}
