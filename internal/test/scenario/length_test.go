package scenario_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/demo/webmail"
	"casefile/internal/table"
	"casefile/internal/test/chromium"
)

const phoneWidth = 390

// phoneGame is the letters of a six-seat brisk game that is played by its buttons.
type phoneGame struct{ briefings, turns, short []scripted.Letter }

// playByButtons also has each player slip once, and be asked one question.
func playByButtons(t testing.TB, variant game.Variant, seed string) (g phoneGame) {
	w := (&world{t: t, now: justNow(), pictured: true}).install(nil)
	names := strings.Fields("ann bob cat dev eve fay")
	w.start(variant, strings.Join(names, ","), brisk, func(plan *table.Plan) { plan.Seed = seed })
	answered, slipped := map[string]int{}, map[string]bool{}
	for mails := 0; w.record().Play.Waiting().Seat != 0; mails++ {
		name := names[mails%len(names)]
		letters := w.mail.letters[name]
		words := scripted.Answer(w.mail.last(name))
		if mails > 3000 {
			t.Fatal("the game does not end")
		} else if answered[name] == len(letters) || words == "" {
			continue
		}
		if !slipped[name] && len(letters) > 3 && strings.HasPrefix(words, "move") {
			slipped[name] = true
			for _, slip := range []string{"move Narnia", "show Rope", "maybe " + words + ", I suppose?", "Lovely weather here today"} {
				g.short = append(g.short, w.unchanged(func() bag { return w.reply(name, slip) }).last(name))
			}
		}
		answered[name] = len(w.mail.letters[name])
		w.send(letters[len(letters)-1].Reply(words))
	}
	for _, name := range names {
		g.briefings = append(g.briefings, w.mail.letters[name][0])
		for _, l := range w.mail.letters[name][1:] {
			isShort := slices.ContainsFunc(g.short, func(s scripted.Letter) bool { return s.Subject == l.Subject && s.Text == l.Text })
			if (l.Asks() == "turn" || l.Asks() == "plan") && !isShort {
				g.turns = append(g.turns, l)
			}
		}
	}
	return g
}

func sortedBy(letters []scripted.Letter, measure func(scripted.Letter) int) (all []int) {
	for _, l := range letters {
		all = append(all, measure(l))
	}
	slices.Sort(all)
	return all
}

func wordCount(l scripted.Letter) int { return len(strings.Fields(l.Text)) }

// figure is one measure of a game's letters, and the goal for it.
type figure struct {
	name        string
	value, goal int
	atLeast     bool
}

func (g phoneGame) lengths() []figure {
	words := sortedBy(g.turns, wordCount)
	return []figure{
		{name: "median-turn-words", value: words[len(words)/2], goal: 280},
		{name: "most-turn-links", value: slices.Max(sortedBy(slices.Concat(g.briefings, g.turns), func(l scripted.Letter) int { return len(l.Buttons()) })), goal: 14},
		{name: "most-briefing-words", value: slices.Max(sortedBy(g.briefings, wordCount)), goal: 500},
		{name: "most-question-or-refusal-words", value: slices.Max(sortedBy(g.short, wordCount)), goal: 100},
	}
}

// layout opens every letter that asks for a move at a phone's width.
func (g phoneGame) layout(t testing.TB) []figure {
	browser, stop, err := chromium.Start(context.Background())
	if errors.Is(err, chromium.ErrNotFound) && os.Getenv("CASEFILE_REQUIRE_TOOLS") == "" {
		t.Skip(err)
	}
	must(t, err)
	defer stop()
	must(t, chromedp.Do(browser, chromedp.EmulateViewport(phoneWidth, 800)))
	var bottoms, sides, widths []int
	for _, l := range slices.Concat(g.briefings, g.turns) {
		page := orPanic(orPanic(webmail.Open(l.Raw)).Document(func(string) string { return "#" }))
		sizes, err := chromedp.Run(browser, chromedp.Evaluate[[]int](fmt.Sprintf(`{
			document.open(); document.write(%s); document.close();
			const links = [...document.links].map(a => a.getBoundingClientRect());
			[Math.ceil(links[0].bottom), Math.floor(Math.min(...links.flatMap(r => [r.width, r.height]))), document.documentElement.scrollWidth] }`, strconv.Quote(page))))
		must(t, err)
		bottoms, sides, widths = append(bottoms, sizes[0]), append(sides, sizes[1]), append(widths, sizes[2])
	}
	return []figure{
		{name: "lowest-first-button-px", value: slices.Max(bottoms), goal: 800},
		{name: "smallest-link-px", value: slices.Min(sides), goal: 44, atLeast: true},
		{name: "widest-px", value: slices.Max(widths), goal: phoneWidth},
	}
}

func TestATurnFitsOnAPhone(t *testing.T) {
	t.Parallel()
	g := playByButtons(t, game.Mansion, "phone")
	check := func(figures []figure) {
		for _, f := range figures {
			if f.atLeast && f.value < f.goal || !f.atLeast && f.value > f.goal {
				t.Errorf("%s is %d, and the goal is %d", f.name, f.value, f.goal)
			}
		}
	}
	check(g.lengths())
	check(g.layout(t))
}

// BenchmarkLetterLength reports how much there is to read and to scroll, over three games of each variant.
func BenchmarkLetterLength(b *testing.B) {
	for _, variant := range game.Variants() {
		b.Run(string(variant), func(b *testing.B) {
			var all phoneGame
			for _, seed := range []string{"a", "b", "c"} {
				g := playByButtons(b, variant, seed)
				all = phoneGame{slices.Concat(all.briefings, g.briefings), slices.Concat(all.turns, g.turns), slices.Concat(all.short, g.short)}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(all.turns)), "turn-letters")
			for _, f := range slices.Concat(all.lengths(), all.layout(b)) {
				b.ReportMetric(float64(f.value), f.name)
			}
		})
	}
}
