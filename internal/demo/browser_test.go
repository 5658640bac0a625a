package demo_test

import (
	"bytes"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"casefile/internal/demo/scripted"
	"casefile/internal/letter/proof"
	"casefile/internal/test/chromium"
)

// TestInABrowser starts one browser, since that is slow, and gives each behaviour a tab and a demo of its own.
func TestInABrowser(t *testing.T) {
	shared, stop, err := chromium.Start(t.Context())
	if errors.Is(err, chromium.ErrNotFound) && os.Getenv("CASEFILE_REQUIRE_TOOLS") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	defer stop()
	if err := chromedp.Do(shared); err != nil {
		t.Fatal(err)
	}
	for name, behaviour := range map[string]func(tab, received){
		"a whole game":                    playAWholeGame,
		"a draft survives a reload":       reloadWithADraft,
		"a draft survives a failed send":  failToSend,
		"back returns to the last letter": goBack,
		"a button keeps typed words":      pressAfterTyping,
		"the page recovers":               failRequests,
		"a saved result verifies":         saveTheResult,
		"a newcomer meets a plan":         meetAPlan,
		"the host answers":                writeToTheHost,
	} {
		t.Run(name, func(t *testing.T) { behaviour(openTab(shared, t)) })
	}
}

func playAWholeGame(b tab, letter received) {
	if !evaluate[bool](b, inLetter+`.images[0].naturalWidth > 0`) {
		b.Error("the board does not show")
	}
	if width := evaluate[int](b, `document.documentElement.scrollWidth`); width > phone {
		b.Errorf("the page is %d px wide", width)
	}
	pressed := 0
	for ; !letter.Closes(); letter = b.send(letter, needsAnswer) {
		words := scripted.Answer(letter.Letter)
		if at := slices.IndexFunc(letter.Buttons(), func(button string) bool { return strings.HasPrefix(words, button) }); at >= 0 {
			b.press(letter.Buttons()[at])
			b.write(strings.TrimPrefix(words, letter.Buttons()[at]))
			pressed++
		} else {
			b.write(words)
		}
		b.expectDraft(words)
	}
	if pressed == 0 {
		b.Error("no reply began with a button")
	}
	b.awaitLine("Winner: ")
	b.do(chromedp.Click(chromedp.ID("quit")), chromedp.Click(chromedp.ID("stop")), chromedp.WaitVisible(chromedp.CSS("code")))
	b.expectCleanExit()
}

func reloadWithADraft(b tab, briefing received) {
	const typed = "say </textarea><b>hello"
	moves := briefing.moves()
	b.write(typed)
	b.press(moves[0])
	b.do(chromedp.Reload())
	b.sees(briefing)
	b.expectDraft(typed, moves[0])

	b.reply(briefing, "status")
	letter := b.sees(b.next(briefing, anyLetter))
	b.expectDraft(typed, moves[0])

	b.send(letter, anyLetter)
	b.do(chromedp.Reload())
	b.expectDraft()
}

func failToSend(b tab, briefing received) {
	b.write("status")
	for _, status := range []int{0, http.StatusInternalServerError} {
		b.line.fault.Store(&fault{"/reply$", status})
		b.do(chromedp.Click(chromedp.ID("send")))
		b.await(`document.getElementById("trouble").textContent`)
		b.expectDraft("status")
		b.do(chromedp.Reload())
		b.expectDraft("status")
	}
	b.line.fault.Store(nil)
	if answer := b.send(briefing, anyLetter); answer.number != 3 {
		b.Errorf("the answer is mail %d, so more than one reply was sent", answer.number)
	}
	b.expectDraft()
}

func goBack(b tab, briefing received) {
	step := func(way string, to received) {
		b.Helper()
		evaluate[bool](b, "history."+way+"(), true")
		b.sees(to)
	}
	b.write("status")
	second := b.send(briefing, anyLetter)
	b.write("help")
	third := b.send(second, anyLetter)
	b.write("half a thought")
	step("back", second)
	step("back", briefing)
	step("forward", second)
	b.do(chromedp.Reload())
	b.sees(second)
	step("forward", third)

	b.do(chromedp.Click(chromedp.ID("drawer")), chromedp.Click(chromedp.CSS(`#list a[href="/mail/1"]`)))
	b.sees(briefing)
	step("back", third)
	b.expectDraft("half a thought")
}

func pressAfterTyping(b tab, briefing received) {
	moves := briefing.moves()
	b.press(moves[0])
	b.press(moves[1])
	b.expectDraft(moves[1]) // a change of mind

	b.write("; say hello")
	b.press(moves[0])
	b.expectDraft(moves[1]+"; say hello", moves[0])

	b.write("\nsay goodbye")
	b.press(moves[1])
	b.expectDraft(moves[1]+"; say hello", "say goodbye", moves[1])
}

func failRequests(b tab, letter received) {
	const warns = `!document.getElementById("unreachable").hidden`
	for _, f := range []fault{{"^/news$", 0}, {"^/$", http.StatusBadGateway}, {"/html$", 0}, {"/html$", http.StatusInternalServerError}} {
		before := b.line.failed.Load()
		b.line.fault.Store(&f)
		b.line.CloseClientConnections()
		b.reply(letter, "status")
		letter = b.next(letter, anyLetter)
		b.until("a request to fail", func() bool { return b.line.failed.Load() > before })
		if f.paths != "/html$" {
			b.await(warns)
		}
		if page := evaluate[string](b, `document.body.innerText`); strings.Contains(page, "stopped") {
			b.Errorf("while %v fails, the page says:\n%s", f, page)
		}
		b.line.fault.Store(nil)
		b.sees(letter)
		b.await("!" + warns)
	}
	b.press(letter.moves()[0])
	b.expectDraft(letter.moves()[0])
}

func saveTheResult(b tab, briefing received) {
	folder := b.TempDir()
	if _, err := chromedp.CallBrowser(b.browser, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder}); err != nil {
		b.Fatal(err)
	}
	b.write("resign")
	result := b.send(briefing, func(r received) bool { _, err := proof.Verify(r.Text); return err == nil })
	b.await(`document.getElementById("advice").textContent.includes("casefile verify")`)
	b.do(chromedp.Click(chromedp.ID("save")))
	var names []string
	b.until("the download", func() bool { names, _ = filepath.Glob(filepath.Join(folder, "*.eml")); return names != nil })
	if saved, err := os.ReadFile(names[0]); err != nil || !bytes.Equal(saved, result.Raw) {
		b.Errorf("%s is not the mail that came: %v", names[0], err)
	}
}

// meetAPlan presses the first move in each letter. The demo's clock stands still, so only a plan sets the bots going.
func meetAPlan(b tab, letter received) {
	const seats, early = 3, 9
	for letter.turn() < early {
		asked := letter
		if asked.Asks() == "plan" {
			b.await(`document.getElementById("advice").textContent.includes("plan")`)
		}
		b.press(asked.moves()[0])
		letter = b.send(asked, needsAnswer)
		if asked.Asks() == "plan" && letter.turn() >= asked.turn()+seats {
			return // the person's own turn has gone by, and no letter asked for it
		}
	}
	b.Errorf("no plan was played by turn %d", letter.turn())
}

func writeToTheHost(b tab, briefing received) {
	const demosOwnWords = "This is the demo"
	b.write("host I am stuck")
	answer := b.send(briefing, func(r received) bool { return strings.Contains(r.Text, demosOwnWords) })
	if shown := evaluate[string](b, inLetter+`.body.innerText`); !strings.Contains(shown, demosOwnWords) {
		b.Errorf("the answer shows as:\n%s", shown)
	}
	b.write("status")
	if next := b.send(answer, anyLetter); next.number != answer.number+2 || strings.Contains(next.Text, demosOwnWords) {
		b.Errorf("the host went on writing:\n%s", next.Text)
	}
}
