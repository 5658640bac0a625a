package scenario_test

import (
	"bufio"
	"context"
	"fmt"
	"html"
	"image/png"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/internal/demo/scripted"
	"casefile/internal/order"
	"casefile/internal/role"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/test/server"
	"casefile/internal/web"
)

// screen is a world's latest game as `board` serves it.
type screen struct {
	*world
	*web.Board
}

func (w *world) screen() screen { return screen{w, web.NewBoard(w.Runner, w.record())} }

// answer is what a request came to.
type answer struct {
	t testing.TB
	*httptest.ResponseRecorder
}

// ask sends a form by POST, or else is a GET. Headers come in pairs.
func ask(t testing.TB, h http.Handler, path string, form url.Values, headers ...string) answer {
	r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://127.0.0.1:8080"+path, strings.NewReader(form.Encode()))
	if form != nil {
		r.Method = http.MethodPost
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	a := answer{t, httptest.NewRecorder()}
	h.ServeHTTP(a, r)
	return a
}

func (s screen) page() answer    { return ask(s.t, s.Board, s.PagePath, nil).is(http.StatusOK) }
func (s screen) console() answer { return ask(s.t, s.Board, s.ConsolePath, nil).is(http.StatusOK) }

func (a answer) is(status int) answer {
	a.t.Helper()
	if a.Code != status {
		a.t.Fatalf("got %d, want %d:\n%s", a.Code, status, a.text())
	}
	return a
}

var notText = regexp.MustCompile(`(?s)<style>.*?</style>|<script>.*?</script>|<svg.*?</svg>|<[^>]*>`)

// text is what a reader without JavaScript sees.
func (a answer) text() string {
	return strings.Join(strings.Fields(html.UnescapeString(notText.ReplaceAllString(a.Body.String(), " "))), " ")
}

func (a answer) says(phrases ...string) answer {
	a.t.Helper()
	for _, phrase := range phrases {
		if text := a.text(); !strings.Contains(text, phrase) || unworded.MatchString(text) {
			a.t.Fatalf("the page lacks %q, or has a blank unfilled:\n%s", phrase, text)
		}
	}
	return a
}

func (a answer) all(pattern string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(a.Body.String(), -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	return found
}

func (a answer) buttons() []string { return a.all(`<button name="order" value="([^"]*)"`) }

// form is what a browser would send for one of this console's buttons.
func (a answer) form(button string, cards ...game.Card) url.Values {
	form := url.Values{"order": {button}, "step": a.all(`name="step" value="(\d+)"`)[:1], "seat": a.all(`name="seat" value="(\d+)"`)[:1]}
	for i, card := range cards {
		form.Set(fmt.Sprint("card", i), string(card))
	}
	return form
}

func (s screen) post(form url.Values, headers ...string) answer {
	return ask(s.t, s.Board, s.ConsolePath, form, headers...)
}

func (s screen) press(button string, cards ...game.Card) {
	s.t.Helper()
	s.post(s.console().form(button, cards...)).is(http.StatusSeeOther)
}

// refuses expects a click to get a status, and to change nothing.
func (s screen) refuses(status int, form url.Values, headers ...string) (a answer) {
	s.t.Helper()
	s.unchanged(func() bag { a = s.post(form, headers...).is(status); return bag{} })
	return a
}

func showcase(t *testing.T, seats string, changes ...func(*table.Plan)) *world {
	t.Parallel()
	w := newWorld(t)
	w.start(game.Showcase, seats, changes...)
	return w
}

// listening serves a handler on a port of loopback, until stop is called or the test ends.
func listening(t testing.TB, at string, h http.Handler) (address string, stop func()) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", at)
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := web.Serve(ctx, listener, h); err != nil {
			t.Error(err)
		}
	})
	stop = func() { cancel(); serving.Wait() }
	t.Cleanup(stop)
	return listener.Addr().String(), stop
}

func fetch(t testing.TB, address string) (*http.Response, error) {
	response, err := http.DefaultClient.Do(orPanic(http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)))
	if err == nil {
		t.Cleanup(func() { response.Body.Close() })
	}
	return response, err
}

// changes opens a page's stream, and returns what waits for its next event.
func changes(t testing.TB, page string) (next func() string) {
	response, err := fetch(t, page+"?changes") //nolint:bodyclose // fetch does
	if must(t, err); response.Header.Get("Content-Type") != "text/event-stream" {
		t.Fatalf("the stream is %s, %s", response.Status, response.Header.Get("Content-Type"))
	}
	events := bufio.NewReader(response.Body)
	return func() string { return orPanic(events.ReadString('\n')) + orPanic(events.ReadString('\n')) }
}

func TestThePageTellsHowTheGameStands(t *testing.T) {
	w := mansion(t, "ann, bob, cat", refutation(game.AutoAnswer))
	s := w.screen()
	s.page().says("TURN 1", "Miss Scarlet to play", "waiting for Miss Scarlet (Ann)", "No suggestion yet", "Nothing has happened yet")
	first := w.now.UTC().Format("15:04")
	w.toLounge()
	w.wait(7 * time.Minute)
	w.reply("ann", "suggest Plum, Knife\nend")
	page := s.page().says("Colonel Mustard to play", "Latest suggestion Miss Scarlet Professor Plum Knife Lounge Disproved by Colonel Mustard (Bob)",
		first+" Turn 1: Miss Scarlet (Ann) moved to the Lounge.", w.now.UTC().Format("15:04")+" Turn 4:", "Times are in UTC")
	_, err := png.Decode(ask(t, s.Board, s.PagePath+page.all(`<img src="([^"]*)"`)[0], nil).is(http.StatusOK).Body)
	must(t, err)
	ask(t, s.Board, s.PagePath+"?chart", nil).is(http.StatusOK).says("Colonel Mustard to play") // there is none yet

	w.reply("bob", w.solution())
	page = s.page().says("Solved by Colonel Mustard", "It was "+string(w.truth().CaseFile[0]), "Who could have been sure first", "Every suggestion",
		"Bob showed the Lounge", "Who held what", string(w.truth().Player(3).Hand[0]))
	_, err = png.Decode(ask(t, s.Board, s.PagePath+page.all(`<img src="(\?chart[^"]*)"`)[0], nil).is(http.StatusOK).Body)
	must(t, err)
	if buttons := s.console().says("Solved by").buttons(); buttons != nil {
		t.Errorf("a finished game has the buttons %q", buttons)
	}
}

func TestThePageHasTheLatestRoll(t *testing.T) {
	w := showcase(t, "ann, bob, cat")
	w.reply(w.awaited(), "enter Outpost")
	w.screen().page().says(fmt.Sprint("Latest roll ", w.truth().LastRoll, " ", w.truth().Player(w.truth().Turn.Seat).Character))
}

func TestThePageAndTheConsoleAreInTheGamesLanguage(t *testing.T) {
	for language, phrases := range map[string][]string{
		"es": {"Señorita Amapola", "Última sugerencia", "Terminar el turno", "Sí, acusar", "Lo resolvió"},
		"fr": {"Mademoiselle Rose", "Dernière hypothèse", "Finir le tour", "Oui, accuser", "Résolue par"},
		"de": {"Fräulein Gloria", "Letzter Verdacht", "Zug beenden", "Ja, anklagen", "Gelöst von"},
	} {
		t.Run(language, func(t *testing.T) {
			w := mansion(t, "ann, bob, cat", func(plan *table.Plan) { plan.Terms.Language = language })
			s, file := w.screen(), w.truth().CaseFile
			s.press("move:Lounge")
			accuse := s.console().says(phrases[:3]...).form("accuse", file[:]...)
			s.post(accuse).says(phrases[3])
			if lang := s.page().says(phrases[:2]...).all(`<html lang="(\w+)"`); lang[0] != language {
				t.Errorf("the page says that it is in %s", lang)
			}
			accuse.Set("sure", "yes")
			s.post(accuse).is(http.StatusSeeOther)
			if text := s.page().says(phrases[4]).text(); strings.Contains(text, "Scarlet") || strings.Contains(text, "Lounge") {
				t.Errorf("the page has English names:\n%s", text)
			}
		})
	}
}

func TestThePageOfAGameThatIsPausedOrCalledOff(t *testing.T) {
	w := mansion(t, "ann, bob, ")
	s := w.screen()
	w.do(order.Order{Verb: order.Pause})
	if buttons := s.console().says("Paused", "The host has paused the game", "a bot").buttons(); buttons != nil {
		t.Errorf("a paused game has the buttons %q", buttons)
	}
	w.do(order.Order{Verb: order.Abort})
	s.page().says("Called off", "Nobody won")
}

func TestAMoveByAnotherProcessIsAnnouncedAndAPrivateEventIsNot(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	s := w.screen()
	other, err := daemon.Open(t.Context(), w.config, w.Now, w.Log)
	must(t, err)
	defer other.Close()
	at, _ := listening(t, "127.0.0.1:0", web.NewPages(other.Runner))
	next := changes(t, "http://"+at+s.PagePath)
	before, events := next(), len(w.record().Play.Events())
	if w.reply("bob", "autoshow on\nteam I have a hunch"); len(w.record().Play.Events()) == events {
		t.Fatal("nothing private happened")
	}
	time.Sleep(600 * time.Millisecond) // so that an event for it would come first
	w.reply("ann", "move Lounge")
	if after := next(); after == before || after != changes(t, "http://"+at+s.PagePath)() {
		t.Errorf("the event after %q is %q, which is not the move's", before, after)
	}
}

func TestAPagesAddressIsRandomAndKeptOutOfIndexes(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	first := w.record()
	w.start(game.Mansion, "ann, bob, cat") // with the same seed
	if second := w.record(); len(first.Page) < 32 || first.Page == second.Page || w.truth().SeedHash != first.Play.PublicView().SeedHash {
		t.Fatalf("two games of one seed have the pages %q and %q", first.Page, second.Page)
	}
	pages := web.NewPages(w.Runner)
	for _, path := range []string{"/", "/" + first.ID, "/" + w.truth().SeedHash, "/" + first.Page[:31], "/%25", "/" + first.Page + "/x"} {
		ask(t, pages, path, nil).is(http.StatusNotFound)
	}
	page := ask(t, pages, "/in/a/folder/"+first.Page, nil).is(http.StatusOK)
	if !strings.Contains(page.Header().Get("X-Robots-Tag"), "noindex") || page.all(`name="robots" content="(noindex)`) == nil ||
		page.Header().Get("Referrer-Policy") != "same-origin" {
		t.Errorf("the page may be indexed, or its address passed on: %v", page.Header())
	}
	if remote := page.all(`(https?://|@example|@import|url\()`); remote != nil || !strings.HasPrefix(page.Header().Get("Content-Security-Policy"), "default-src 'none'") {
		t.Errorf("the page has %q, or may load what is remote", remote)
	}
}

func TestPeoplesWordsStayTextOnThePage(t *testing.T) {
	const words = `<img src=x onerror=alert(1)> & </script><b>`
	w := mansion(t, "ann, bob, cat", func(plan *table.Plan) {
		plan.Terms.Name, plan.Seats[0].Team, plan.Terms.Link = "</title><i>Night", "<u>Owls", "https://meet.example.org/room"
	})
	w.reply("bob", "say "+words)
	for _, page := range []answer{w.screen().page(), w.screen().console()} {
		if tags := page.says(words, "</title><i>Night", "<u>Owls").all(`(<img src=x|<i>|<u>|meet\.example)`); tags != nil {
			t.Errorf("the page has %q", tags)
		}
	}
}

func TestReadersOverTheLimitCanStillReadThePage(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	at, _ := listening(t, "127.0.0.1:0", web.NewPages(w.Runner))
	page := "http://" + at + "/" + w.record().Page
	for range web.MaxReaders {
		changes(t, page)
	}
	for address, want := range map[string]int{page + "?changes": http.StatusServiceUnavailable, page: http.StatusOK} {
		if got := orPanic(fetch(t, address)).StatusCode; got != want { //nolint:bodyclose // fetch does
			t.Errorf("%s gives %d, want %d", address, got, want)
		}
	}
}

func TestLettersLinkToThePageOnlyWithAURL(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(c *config.Config) {
		c.Web = config.Web{Listen: "127.0.0.1:8080", URL: "https://clue.example.org/games"}
	})
	w.start(game.Mansion, "ann, bob, cat")
	link := "https://clue.example.org/games/" + w.record().Page
	w.mail.says("ann", link).says("bob", link)
	w.reply("bob", "watcher gran@example.org").neverSays("gran", link)
	w.reply("gran", "yes").says("gran", link)
	w.reply("ann", "move Lounge").says("bob", link)
	w.wait(13 * time.Hour)
	w.digest().says("gran", link)
	w.config.Web.URL = ""
	w.restart()
	w.reply("ann", "status").neverSays("ann", w.record().Page)
}

func TestServeServesEveryPageAndNoConsole(t *testing.T) {
	t.Parallel()
	at := server.Loopback(server.FreePort(t))
	w := newWorld(t, func(c *config.Config) { c.Web.Listen = at }).served()
	w.start(game.Mansion, "ann, bob, cat")
	first := w.record()
	w.start(game.Showcase, "ann, bob, cat")
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- w.Serve(ctx) }()
	defer func() { stop(); <-served }()
	for _, g := range []*table.Game{first, w.record()} {
		response, err := fetch(t, w.PageOf(g)) //nolint:bodyclose // fetch does
		for tries := 0; err != nil && tries < 500; tries++ {
			time.Sleep(20 * time.Millisecond)
			response, err = fetch(t, w.PageOf(g)) //nolint:bodyclose // fetch does
		}
		must(t, err)
		if page := string(orPanic(io.ReadAll(response.Body))); !strings.Contains(page, " to play") || strings.Contains(page, "<form") {
			t.Errorf("serve gave:\n%s", page)
		}
	}
	s, pages := w.screen(), web.NewPages(w.Runner)
	ask(t, pages, s.ConsolePath, nil).is(http.StatusNotFound)
	ask(t, pages, s.PagePath, s.console().form("end")).is(http.StatusMethodNotAllowed)
}

// checkButtons fails unless each is legal, and each way to move has one once any roll has been made.
func checkButtons(t *testing.T, view game.SeatView, buttons []string, cards game.Trio) {
	for _, button := range buttons {
		verb, place, _ := strings.Cut(button, ":")
		if refusal := view.Check(game.Order{Verb: game.Verb(verb), Place: game.Place(place), Cards: cards}); refusal != nil {
			t.Fatalf("the button %q is refused: %v", button, refusal)
		}
	}
	for _, option := range view.Options() {
		if want := fmt.Sprint(option.Order.Verb, ":", option.Order.Place); option.Order.Verb != "" && view.Check(game.Order{Verb: game.Roll}) != nil && !slices.Contains(buttons, want) {
			t.Fatalf("%q is not among %q", want, buttons)
		}
	}
}

func TestTheConsolesButtonsAreTheLegalMoves(t *testing.T) {
	for _, variant := range []game.Variant{game.Mansion, game.Showcase} {
		t.Run(string(variant), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.start(variant, "ann, bob, cat", refutation(game.AutoAnswer))
			s, suggestions := w.screen(), 0
			for click := range 36 {
				console, view := s.console(), w.record().Play.View(w.truth().Waiting.Seat)
				buttons := console.buttons()
				buttons = buttons[:len(buttons)-1] // the last accuses
				cards := game.Trio{view.Box.Cards(game.Suspect)[click%6], view.Box.Cards(game.Weapon)[0]}
				checkButtons(t, view, append(console.all(`<option value="([^"]+)"`), buttons...), cards)
				if view.MaySuggest() {
					s.press("suggest", cards[:2]...)
					suggestions++
				} else {
					s.press(buttons[0])
				}
			}
			if s.page().says("(Entered by the host.)"); suggestions < 3 {
				t.Errorf("only %d suggestions were made", suggestions)
			}
		})
	}
}

func TestAStaleOrDoubleClickIsNotPlayed(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	s := w.screen()
	end, statuses := s.console().form("end"), make([]int, 4)
	w.reply("bob", "say Take your time") // which spoils no button
	var clicks sync.WaitGroup
	for i := range statuses {
		clicks.Go(func() { statuses[i] = s.post(end).Code })
	}
	if clicks.Wait(); !slices.Equal(slices.Sorted(slices.Values(statuses)), []int{303, 409, 409, 409}) {
		t.Errorf("four clicks at once got %v", statuses)
	}
	w.expectTurn(2)
	s.press("end")
	s.press("end")
	w.expectTurn(1)
	s.refuses(http.StatusConflict, end).says("That was not played.", "the game has moved on")
	for _, field := range []string{"step", "seat", "order"} {
		form := s.console().form("end")
		form.Del(field)
		s.refuses(http.StatusBadRequest, form)
	}
	for _, button := range []string{"move:Kitchen", "move:<b>", "abort", "pass", "wait", "suggest"} {
		s.refuses(http.StatusConflict, s.console().form(button)).says("That was not played.")
	}
}

func TestAnAccusationOnTheConsoleIsConfirmed(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	s, file := w.screen(), w.truth().CaseFile
	s.refuses(http.StatusConflict, s.console().form("accuse", file[0], "<b>", file[2]))
	stale := s.console().form("accuse", file[:]...)
	s.refuses(http.StatusOK, stale).says("Miss Scarlet (Ann) accuses "+string(file[0]), "Yes, accuse")
	s.press("end")
	s.refuses(http.StatusConflict, stale)
	stale.Set("sure", "yes")
	s.refuses(http.StatusConflict, stale)
	sure := s.console().form("accuse", file[:]...)
	sure.Set("sure", "yes")
	s.post(sure).is(http.StatusSeeOther)
	s.page().says("Solved by Colonel Mustard")
}

func TestTheConsoleHasItsOwnSecretAndRefusesOtherSites(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	s := w.screen()
	if again := w.screen(); again.ConsolePath == s.ConsolePath || strings.Contains(s.page().Body.String(), s.ConsolePath[len("/console/"):]) {
		t.Error("the console's address is not new and secret")
	}
	end := s.console().form("end")
	for _, path := range []string{"/", "/console/", "/console" + s.PagePath} {
		ask(t, s.Board, path, end).is(http.StatusNotFound)
	}
	ask(t, s.Board, s.PagePath, end).is(http.StatusMethodNotAllowed)
	for _, header := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "https://other.example"},
		{"Origin", "null"}, {"Origin", "http://127.0.0.1:9"}, {"Host", "other.example:8080"}, {"Host", "127.0.0.1.other.example"}} {
		s.refuses(http.StatusForbidden, end, header...)
		ask(t, s.Board, s.ConsolePath, nil, header...).is(http.StatusForbidden)
	}
	ask(t, s.Board, s.PagePath, nil, "Host", "other.example").is(http.StatusForbidden)
	s.post(end, "Host", "localhost:9000", "Origin", "http://localhost:9000", "Sec-Fetch-Site", "same-origin").is(http.StatusSeeOther)
}

func TestAHostWhoPlaysHasButtonsOnlyOnTheirOwnTurn(t *testing.T) {
	w := mansion(t, "host+me, bob, cat")
	s := w.screen()
	form := s.console().form("end")
	s.press("end")
	if buttons := s.console().says("you can enter only your own turn").buttons(); buttons != nil {
		t.Errorf("a rival's turn has the buttons %q", buttons)
	}
	form.Set("seat", "2")
	form.Set("step", "1000")
	s.refuses(http.StatusConflict, form)
}

func TestTheConsoleCannotAnswerASuggestion(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.toLounge()
	must(t, role.Enter(t.Context(), w.Runner, w.id, role.Entry{Seat: 1, Orders: order.List{{Verb: order.Suggest, Cards: game.Trio{"Professor Plum", "Knife"}}}}))
	if buttons := w.screen().console().says("Not answered yet", "has to answer a suggestion in private").buttons(); buttons != nil {
		t.Errorf("a poll has the buttons %q", buttons)
	}
}

// all is every byte of the page, the console and the board, with their headers.
func (s screen) all() string {
	var all strings.Builder
	for _, path := range []string{s.PagePath, s.ConsolePath, s.PagePath + "?board"} {
		a := ask(s.t, s.Board, path, nil).is(http.StatusOK)
		fmt.Fprintln(&all, a.Header(), a.Body)
	}
	return all.String()
}

func TestGamesOfAnOlderDatabaseHavePages(t *testing.T) {
	for _, path := range []string{"testdata/format-1.sqlite", "testdata/format-2.sqlite"} {
		w := keptWorld(t, path)
		pages, games := web.NewPages(w.Runner), orPanic(store.Get(t.Context(), w.Store, (*store.Tx).Games))
		for _, g := range games {
			if w.id = g.ID; len(w.record().Page) != 32 {
				t.Errorf("%s has the page %q", g.ID, w.record().Page)
			}
			ask(t, pages, "/"+w.record().Page, nil).is(http.StatusOK).says(fmt.Sprint("TURN ", w.truth().Turn.Number))
		}
		if len(games) == 0 {
			t.Errorf("%s has no games", path)
		}
	}
}

// follow reads a page as its script does, until ctx ends: at each event it fetches the page, and the board.
func follow(ctx context.Context, client *http.Client, page string, fetched *atomic.Int64) {
	get := func(address string) (io.ReadCloser, error) {
		request := orPanic(http.NewRequestWithContext(ctx, http.MethodGet, address, nil))
		request.Header.Set("Accept-Encoding", "gzip")
		response, err := client.Do(request)
		if err != nil {
			return nil, err
		}
		return response.Body, nil
	}
	stream, err := get(page + "?changes")
	if err != nil {
		return
	}
	defer stream.Close()
	for lines := bufio.NewScanner(stream); lines.Scan(); {
		if lines.Text() == "" {
			continue
		}
		fetched.Add(1)
		for _, address := range []string{page + "?again", page + "?board"} {
			if body, err := get(address); err == nil {
				_, _ = io.Copy(io.Discard, body)
				body.Close()
			}
		}
	}
}

// BenchmarkMailWith200Readers plays one game twice, ten mails at a time, and times each mail from its arrival to its letters.
// One game has 200 readers, whose own work is done on the same processors.
func BenchmarkMailWith200Readers(b *testing.B) {
	const readers = 200
	var worlds [2]*world
	for i := range worlds {
		worlds[i] = (&world{t: b, now: justNow(), pictured: true}).install(nil)
		worlds[i].start(game.Showcase, "ann, bob, cat, dev, eve, fay", refutation(game.AutoAnswer))
	}
	at, _ := listening(b, "127.0.0.1:0", web.NewPages(worlds[1].Runner))
	var fetched atomic.Int64
	for range readers {
		go follow(b.Context(), &http.Client{Transport: &http.Transport{}}, "http://"+at+"/"+worlds[1].record().Page, &fetched)
	}
	var times [2][]time.Duration
	for len(times[1]) < 100 && !worlds[1].truth().Over {
		for i, w := range worlds {
			time.Sleep(time.Second) // for the readers to catch up
			for mail := 0; mail < 10 && !w.truth().Over; mail++ {
				time.Sleep(time.Duration(len(times[i])*37%200) * time.Millisecond) // so that some come while the readers are being served
				person, began := w.awaited(), time.Now()
				w.reply(person, scripted.Answer(w.mail.last(person)))
				times[i] = append(times[i], time.Since(began))
			}
		}
	}
	rank := func(i, percent int) float64 {
		return slices.Sorted(slices.Values(times[i]))[len(times[i])*percent/100].Seconds() * 1000
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(rank(0, 50), "alone-ms")
	b.ReportMetric(rank(1, 50), "watched-ms")
	b.ReportMetric(rank(1, 50)/rank(0, 50), "ratio")
	b.ReportMetric(rank(1, 90)/rank(0, 90), "p90-ratio")
	b.ReportMetric(float64(fetched.Load())/readers, "pages/reader")
}
