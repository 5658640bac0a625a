package scenario_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/table"
	"casefile/internal/test/chromium"
	"casefile/internal/test/tool"
)

// tab is one in a real browser.
type tab struct {
	testing.TB
	ctx context.Context
}

func startBrowser(t testing.TB) tab {
	ctx, stop, err := chromium.Start(t.Context())
	if errors.Is(err, chromium.ErrNotFound) {
		tool.Missing(t, "chromium")
	}
	must(t, err)
	t.Cleanup(stop)
	must(t, chromedp.Do(ctx))
	return tab{t, ctx}
}

func (b tab) open(address string) tab {
	ctx, closeTab := chromedp.NewContext(b.ctx)
	b.Cleanup(closeTab)
	must(b, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 720), chromedp.Navigate(address)))
	opened := tab{b.TB, ctx}
	evaluate[bool](opened, `window.neverReloaded = true`)
	return opened
}

func evaluate[T any](b tab, script string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	if err != nil {
		b.Fatalf("%s: %v", script, err)
	}
	return value
}

func (b tab) await(condition string) {
	b.Helper()
	for end := time.Now().Add(time.Minute); !evaluate[bool](b, "Boolean("+condition+")"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(end) {
			b.Fatalf("waited in vain for %s:\n%s", condition, evaluate[string](b, `document.body.innerText`))
		}
	}
}

func (b tab) sees(selector, text string) {
	b.Helper()
	b.await(fmt.Sprintf(`window.neverReloaded && document.querySelector(%q)?.textContent.includes(%q)`, selector, text))
}

// click presses the mouse on something that must be on the screen. It skips the moment for which new buttons are deaf.
func (b tab) click(selector string, options ...chromedp.MouseOption) {
	b.Helper()
	b.await(fmt.Sprintf(`!sending && document.querySelector(%q)`, selector))
	at := evaluate[[2]float64](b, fmt.Sprintf(`(() => {
		document.getAnimations().forEach((a) => a.finish());
		const box = document.querySelector(%q).getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`, selector))
	if at[1] <= 0 || at[1] > 720 {
		b.Fatalf("%s is off the screen, at %v", selector, at)
	}
	must(b, chromedp.Do(b.ctx, chromedp.MouseClickXY(at[0], at[1], options...)))
}

func (b tab) choose(form string, cards game.Trio) {
	for _, card := range cards {
		if card != "" {
			b.click(fmt.Sprintf(`%s input[value=%q]`, form, card))
		}
	}
}

// enter plays one order on the console, and returns how many clicks that took.
func (b tab) enter(play game.Order) (clicks int) {
	b.Helper()
	step := evaluate[string](b, `main.dataset.step`)
	switch clicks = 1; play.Verb {
	case game.Suggest:
		b.choose("#suggest", game.Trio{play.Cards[game.Suspect], play.Cards[game.Weapon]})
		b.click(`#suggest button`)
		clicks = 3
	case game.Accuse:
		b.click(`.rare > button`)
		b.choose("#accuse", play.Cards)
		b.click(`#accuse button[value=accuse]`)
		b.sees("#confirm", string(play.Cards[game.Suspect]))
		b.click(`#confirm button`)
		b.await(`!document.getElementById("confirm")`)
		return 0
	case game.Roll, game.End:
		b.click(fmt.Sprintf(`#moves [value=%s]`, play.Verb))
	default:
		b.click(fmt.Sprintf(`#moves [value="%s:%s"]`, play.Verb, play.Place))
	}
	b.await(fmt.Sprintf(`main.dataset.step != %q`, step))
	return clicks
}

// fits fails unless a call's screen shows all but the thread's older lines, and a phone's needs no sideways scrolling.
func (b tab) fits() {
	b.Helper()
	b.await(`[...document.images].every((image) => image.naturalWidth > 0)`)
	if !evaluate[bool](b, `document.documentElement.scrollHeight <= 720 && [...document.querySelectorAll(".part")].every((part) => part.getBoundingClientRect().bottom <= 720)`) {
		b.Error("the page does not fit 1280 by 720")
	}
	must(b, chromedp.Do(b.ctx, chromedp.EmulateViewport(390, 740)))
	if width := evaluate[int](b, `document.documentElement.scrollWidth`); width > 390 {
		b.Errorf("on a phone the page is %d px wide", width)
	}
	must(b, chromedp.Do(b.ctx, chromedp.EmulateViewport(1280, 720)))
}

// spoken is what the awaited team says next. It is as good as the best bot, so that the evening is short.
func spoken(w *world) game.Order {
	play := w.record().Play
	view := play.View(play.Waiting().Seat)
	next := bot.Turn(view, bot.Master, play.Whim(view.Seat), true)[0]
	if (next.Verb == game.Move || next.Verb == game.Toward) && view.Check(game.Order{Verb: game.Roll}) == nil {
		return game.Order{Verb: game.Roll}
	}
	return next
}

// TestAShowcaseEveningInABrowser has the host enter every turn on the console, while somebody watches the page.
func TestAShowcaseEveningInABrowser(t *testing.T) {
	browser, w := startBrowser(t), newWorld(t)
	w.start(game.Showcase, "ann, bob, cat, dev, eve, fay", refutation(game.AutoAnswer), func(plan *table.Plan) { plan.Terms.Live = true })
	s := w.screen()
	at, stop := listening(t, "127.0.0.1:0", s.Board)
	page := browser.open("http://" + at + s.PagePath)
	console := browser.open("http://" + at + s.ConsolePath)

	// The second half of a double click lands on the next team's button.
	console.click(`#moves [value=end]`)
	console.sees(".tab", "TURN 2")
	if !evaluate[bool](console, `(() => {
		const button = document.querySelector("#moves [value=end]");
		button.parentNode.style.animation = "none"; button.offsetTop; button.parentNode.style.animation = "";
		return getComputedStyle(button).pointerEvents == "none";
	})()`) {
		t.Error("a new button can be pressed at once")
	}
	console.click(`#moves [value=end]`, chromedp.ClickCount(2))
	if console.await(`!sending`); w.truth().Turn.Number != 2 {
		t.Fatal("a double click played twice")
	}

	stop()
	page.await(`!document.getElementById("offline").hidden`)
	w.reply(w.awaited(), "end") // a team may still mail its move
	listening(t, at, s.Board)
	page.sees(".tab", "TURN 3")
	console.sees(".tab", "TURN 3")
	page.await(`document.getElementById("offline").hidden`)

	clicks, checked := map[int]int{}, false
	for view := w.truth(); !view.Over; view = w.truth() {
		play := spoken(w)
		if play.Verb == game.Suggest && !checked {
			console.fits()
			checked = true
		}
		if clicks[view.Turn.Number] += console.enter(play); clicks[view.Turn.Number] > 6 {
			t.Fatalf("turn %d took %d clicks", view.Turn.Number, clicks[view.Turn.Number])
		}
	}
	winner := w.truth().Winner
	page.sees("h1", "Solved by "+string(w.truth().Player(winner).Character))
	page.sees("#recap", "Every suggestion")
	page.sees("#thread", "(Entered by the host.)")
	console.fits()
	w.run().says("ann", "The case is closed")
	t.Logf("seat %d won on turn %d", winner, w.truth().Turn.Number)
}

// BenchmarkMoveToBrowser times how long a page takes to show a move, of which nothing tells its server.
func BenchmarkMoveToBrowser(b *testing.B) {
	w := newWorld(b)
	w.start(game.Showcase, "ann, bob, cat, dev, eve, fay")
	s := w.screen()
	at, _ := listening(b, "127.0.0.1:0", s.Board)
	page := startBrowser(b).open("http://" + at + s.PagePath)
	var times []time.Duration
	for turn := 2; turn <= 30; turn++ {
		time.Sleep(time.Duration(turn*37%200) * time.Millisecond)
		w.reply(w.awaited(), "end")
		moved := time.Now()
		page.sees(".tab", fmt.Sprint("TURN ", turn))
		times = append(times, time.Since(moved))
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(slices.Max(times).Seconds()*1000, "slowest-ms")
}
