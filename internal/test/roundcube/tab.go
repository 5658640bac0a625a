package roundcube

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"casefile/internal/test/chromium"
	"casefile/internal/test/mailrig"
	"casefile/internal/test/tool"
)

// patience allows for a busy machine, in each step.
const patience = 2 * time.Minute

// buttons finds the mailto links of the open mail, in order.
const buttons = `document.querySelectorAll('#messagebody a[href^="mailto:"]')`

// A Tab is one person's Roundcube, open in a browser.
type Tab struct {
	t       testing.TB
	browser context.Context
}

// A Draft is what Roundcube's form for a new mail holds.
type Draft struct {
	To      string `json:"to"`
	Subject string `json:"subject"`
	Body    string `json:"body"`
}

// Login starts Roundcube and a browser, which last until the test ends, and shows an address's inbox.
func Login(t testing.TB, rig mailrig.Rig, address string) Tab {
	t.Helper()
	url := serve(t, rig)
	browser, stop, err := chromium.Start(t.Context())
	if errors.Is(err, chromium.ErrNotFound) {
		tool.Missing(t, "Chromium")
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	// The browser lives as long as the context of its first action, so that one has no time limit.
	if err := chromedp.Do(browser, chromedp.EmulateViewport(1280, 900)); err != nil {
		t.Fatal(err)
	}
	tab := Tab{t, browser}
	tab.do(chromedp.Navigate(url),
		chromedp.SendKeys(chromedp.ID("rcmloginuser"), address),
		chromedp.SendKeys(chromedp.ID("rcmloginpwd"), mailrig.Password))
	tab.click(`document.getElementById("rcmloginsubmit")`)
	return tab
}

// Open shows the inbox's mail that has a subject, and says how many buttons it has.
func (tab Tab) Open(subject string) (count int) {
	tab.t.Helper()
	link := fmt.Sprintf(`[...document.querySelectorAll("#messagelist .subject a")].find((a) => a.textContent == %q)`, subject)
	tab.do(chromedp.Navigate(await[string](tab, link+".href")))
	return await[int](tab, buttons+".length")
}

// Press clicks a button of the open mail, counting from 0, and returns the draft that it opens.
func (tab Tab) Press(button int) Draft {
	tab.t.Helper()
	tab.click(fmt.Sprintf("%s[%d]", buttons, button))
	// Roundcube first asks whether to write to the address or to save it.
	tab.click(`document.querySelector("#mailto-menu a.compose")`)
	// It ends each address with a comma.
	return await[Draft](tab, `{to: document.getElementById("_to").value.replace(/,\s*$/, ""),
		subject: document.getElementById("compose-subject").value, body: document.getElementById("composebody").value}`)
}

// Send sends the draft as it stands, and waits until Roundcube has left the form.
func (tab Tab) Send() {
	tab.t.Helper()
	tab.click(`document.querySelector("button.send")`)
	await[bool](tab, `rcmail.env.action != "compose"`)
}

// click uses the mouse, once the element that a script finds is what the mouse would hit.
func (tab Tab) click(element string) {
	tab.t.Helper()
	point := await[[2]float64](tab, `((element) => {
		element.scrollIntoView({block: "center", behavior: "instant"});
		const box = element.getClientRects()[0], x = box.x + box.width / 2, y = box.y + box.height / 2;
		return !element.disabled && element.contains(document.elementFromPoint(x, y)) && [x, y];
	})(`+element+`)`)
	tab.do(chromedp.MouseClickXY(point[0], point[1]))
}

// await returns an expression's value, once the page is at rest and the value is
// not false. An error may only mean that the next page has yet to come.
func await[T any](tab Tab, expression string) T {
	tab.t.Helper()
	script := `(() => {
		const value = document.readyState == "complete" && !rcmail.busy && (` + expression + `);
		if (!value) throw new Error("not yet");
		return value;
	})()`
	ctx, cancel := context.WithTimeout(tab.browser, patience)
	defer cancel()
	for {
		value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script))
		if err == nil {
			return value
		} else if ctx.Err() != nil {
			tab.t.Fatalf("gave up waiting for %s\nThe page says:\n%s", expression, tab.text())
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// text is for the report of a failure.
func (tab Tab) text() string {
	ctx, cancel := context.WithTimeout(tab.browser, 10*time.Second)
	defer cancel()
	text, err := chromedp.Run(ctx, chromedp.Evaluate[string]("document.body.innerText"))
	if err != nil {
		return err.Error()
	}
	return text
}

func (tab Tab) do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.browser, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		tab.t.Fatal(err)
	}
}
