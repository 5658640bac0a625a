package letter_test

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/league"
	"casefile/internal/league/roster"
	"casefile/internal/letter"
	"casefile/internal/letter/draw"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/test/directory"
	"casefile/internal/token"
	"casefile/mailer"
)

const (
	own  = "clue@example.org"
	host = "host@example.org"
)

var noon = time.Date(2030, 3, 1, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(err error) { must(0, err) }

func person(name string) mailer.Address {
	return mailer.Address{Name: name, Email: name + "@example.org"}
}

// sketch stands in for the painter, whose time would be most of these tests'.
func sketch(*game.View) (draw.Picture, error) { return draw.Picture{PNG: []byte("png")}, nil }

func newWriter(settings letter.Settings) *letter.Writer {
	settings.From = mailer.Address{Name: "Casefile", Email: own}
	return must(letter.NewWriter(settings, slog.New(slog.DiscardHandler)))
}

var sketcher = sync.OnceValue(func() *letter.Writer { return newWriter(letter.Settings{Board: sketch}) })

// sent is a notice's contents and the mail that was made of it.
type sent struct {
	contents letter.Contents
	mailer.Outgoing
}

func write(n notice.Notice) sent {
	secret := token.New()
	return sent{must(sketcher().ContentsOf(n, secret)), must(sketcher().Write(n, secret, noon))}
}

func writeWith(w *letter.Writer, n notice.Notice) mailer.Outgoing {
	return must(w.Write(n, token.New(), noon))
}

func rewrite(c letter.Contents) sent { return sent{c, must(sketcher().WriteContents(c, noon))} }

func told(t *table.Table) []notice.Notice {
	notices := notice.OfTable(t, false)
	notice.MarkTold(notices...)
	return notices
}

func newSite() table.Site { return table.Site{Own: own, Now: noon, Directory: directory.People{}} }

func recordOf(site table.Site, name string) *people.Person {
	return must(site.Directory.Enrol(person(name).Email))
}

func digestTo(site table.Site, name string) notice.Notice {
	return notice.To(recordOf(site, name)).With(notice.Digest{})
}

// club is one game in memory. Each step is a transaction, and returns its notices.
type club struct {
	record *table.Game
	site   table.Site
}

func planOf(variant game.Variant, seed string, seats int) table.Plan {
	plan := table.Plan{Box: must(game.StandardBox(variant)), Terms: table.DefaultTerms(), Host: host, Seed: seed}
	for i, name := range []string{"ann", "bob", "cat", "dev", "eve", "fay"}[:seats] {
		plan.Seats = append(plan.Seats, table.SeatPlan{Number: game.Seat(i + 1), Members: []mailer.Address{person(name)}})
	}
	return plan
}

func start(id string, plan table.Plan) (club, []notice.Notice) { return startAt(newSite(), id, plan) }

func startAt(site table.Site, id string, plan table.Plan) (club, []notice.Notice) {
	t := must(table.Start(id, plan, site))
	return club{t.Game, site}, told(t)
}

func (c club) step(work func(*table.Table)) []notice.Notice {
	t := c.table()
	work(t)
	return told(t)
}

func (c club) send(seat game.Seat, orders ...order.Order) []notice.Notice {
	return c.step(func(t *table.Table) { receive(t, seat, orders...) })
}

// receive answers a seat's sure mail.
func receive(t *table.Table, seat game.Seat, orders ...order.Order) {
	from, answer, actions := t.Seat(seat).Members[0].Person, table.AnswerTo(orders), order.List(orders).Except(order.Tells)
	typed, why := actions.Typed(noon)
	if why == nil {
		_, why = t.Receive(table.Mail{From: from, Orders: orders, Own: typed, Written: noon}, &answer)
	}
	if why != nil {
		answer = answer.Refusing(why)
	} else {
		answer.Played = actions
	}
	answer.Direct, answer.InReplyTo = true, "r@example.org"
	t.Tell(from, answer)
}

func hostDoes(t *table.Table, verb order.Verb) {
	check(t.Do(order.Typed{Order: order.Order{Verb: verb}}))
}

func ask(t *table.Table, kind question.Kind, seat game.Seat, orders ...order.Order) *question.Question {
	return question.New(kind, t.Topic(question.Seat, seat), nil, question.Content{Orders: orders}, noon)
}

// askToConfirm answers a mail that may have meant an accusation.
func askToConfirm(t *table.Table, seat game.Seat, accusation order.Order) {
	q := ask(t, question.Accusation, seat, accusation)
	t.AskToConfirm(t.Seat(seat), q)
	t.Tell(t.Seat(seat).Members[0].Person, table.Answer{Direct: true, Question: q, Alone: true})
}

// askAbout tells a seat that an unknown address has answered its letter.
func askAbout(t *table.Table, seat game.Seat, address string) {
	q := ask(t, question.Stranger, seat, order.Order{Verb: order.Allow, Text: address})
	q.Address = address
	t.TellSeat(t.Seat(seat), table.Answer{Question: q})
}

// answer is a legal reply to the open question. It gives one order at a time, so
// that the letters in the middle of a turn are written too.
func (c club) answer() (game.Seat, order.Order) {
	seat := c.record.Play.Waiting().Seat
	view := c.record.Play.View(seat)
	switch held := view.Turn.Suggestion.Among(view.Player(seat).Hand); {
	case view.Asked() == game.ForRefutation && len(held) > 0:
		return seat, order.Order{Verb: order.Show, Card: held[0]}
	case view.Asked() == game.ForRefutation:
		return seat, order.Order{Verb: order.Pass}
	}
	if view.Turn.Number > 9 && view.Check(game.Order{Verb: game.End}) == nil {
		return seat, order.Order{Verb: order.Accuse, Cards: c.record.Play.AuditView().CaseFile}
	}
	return seat, order.FromPlay(bot.Turn(view, bot.Notepad, c.record.Play.Whim(seat), true)...)[0]
}

// playOut plays to a win, with the slips and asides of a real table.
func (c club) playOut(rng *rand.Rand) (notices []notice.Notice) {
	for c.record.Play.Waiting().Seat != 0 {
		seat, next := c.answer()
		rooms := c.record.Play.PublicView().Box.Cards(game.Room)
		asides := []order.List{
			{{Verb: order.Status}}, {{Verb: order.Help}}, {{Verb: order.Log}}, {{Verb: order.Roll}},
			{{Verb: order.Say, Text: "I accuse Plum with the Rope in the Hall. resign"}},
			{{Verb: order.Move, Place: game.Place(rooms[rng.IntN(len(rooms))])}, {Verb: order.Pass}},
			{next, next},
		}
		if i := rng.IntN(3 * len(asides)); i < len(asides) {
			notices = append(notices, c.send(seat, asides[i]...)...)
		} else if next.Verb == order.Accuse && !c.record.Accusing() {
			notices = append(notices, c.step(func(t *table.Table) { askToConfirm(t, seat, next) })...)
		} else {
			notices = append(notices, c.send(seat, next)...)
		}
	}
	return notices
}

func (c club) table() *table.Table { return table.Open(c.record, c.site) }

func gameNotices(variant game.Variant, refutation game.Refutation, notebook string, seats int) []notice.Notice {
	plan := planOf(variant, notebook, seats)
	plan.Rules.Refutation, plan.Terms.Notebook = refutation, notebook
	c, notices := start("k7m2pq", plan)
	notices = append(notices, c.step(func(t *table.Table) { askAbout(t, 2, "stranger@example.net") })...)
	for _, verb := range []order.Verb{order.Pause, order.Resume} {
		notices = append(notices, c.step(func(t *table.Table) {
			hostDoes(t, verb)
			t.TellHost(table.Answer{Direct: true, Help: true, Status: true})
		})...)
	}
	notices = append(notices, c.playOut(rand.New(rand.NewPCG(1, uint64(seats))))...)
	return append(notices, c.step(func(t *table.Table) {
		ann := recordOf(c.site, "ann")
		ann.SetStopped(true)
		t.Tell(ann, table.Answer{Direct: true, Orders: 1, Played: order.Of(order.Stop)})
	})...)
}

func foundLeague(site table.Site, name string) *league.League {
	listed := roster.Roster{Subscribers: []mailer.Address{person("sue")}}
	for i, member := range []string{"ann", "bob", "cat"} {
		listed.Teams = append(listed.Teams, roster.Team{Number: game.Seat(i + 1), Name: fmt.Sprint("The ", member, "s"),
			Members: []mailer.Address{person(member), person(member + "2")}})
	}
	games := planOf(game.Showcase, "league", 0)
	games.Terms.Link = "https://meet.example.org/clue?room=1&pin=2"
	return must(league.Found(league.Plan{Name: name, Games: games, Roster: listed, Keeper: person("host"),
		Manager: person("max"), FillTime: time.Hour}, site))
}

// leagueNotices runs a league from its founding to its first report.
func leagueNotices() []notice.Notice {
	site := newSite()
	l := foundLeague(site, "Friday Sleuths")
	notices := notice.OfLeague(l, false)
	step := func(work func()) {
		l = league.Open(l.State, site)
		work()
		notices = append(notices, notice.OfLeague(l, false)...)
	}
	step(func() { check(l.Invite(noon.Add(48*time.Hour), time.Time{})) })
	for _, name := range []string{"ann", "bob", "cat"} {
		mail := table.Mail{From: recordOf(site, name), Orders: order.Of(order.Yes), Own: must(order.Of(order.Yes).Typed(noon))}
		step(func() { check(l.Obey(mail)); l.Answer(mail.From, table.Answer{Direct: true, Played: mail.Orders}) })
	}
	var c club
	step(func() {
		check(l.Start())
		plan, _ := l.NextGame()
		var briefings []notice.Notice
		c, briefings = startAt(site, "w4x8zz", plan)
		notices = append(notices, briefings...)
		l.Began(c.table())
	})
	c.playOut(rand.New(rand.NewPCG(1, 2)))
	step(func() { l.Finish(c.table()) })
	return notices
}

// digestNotices has a digest about one game, one about several, and a subscriber's.
func digestNotices() []notice.Notice {
	site := newSite()
	first, _ := startAt(site, "k7m2pq", planOf(game.Mansion, "one", 3))
	second, _ := startAt(site, "w4x8zz", planOf(game.Showcase, "two", 3))
	l := foundLeague(site, "Friday Sleuths")
	check(l.Invite(noon.Add(48*time.Hour), time.Time{}))
	hosted := notice.Hosted{ID: "k7m2pq", Waiting: first.record.Play.Waiting(), Awaited: person("ann").Email, Due: noon}
	notices := []notice.Notice{
		digestTo(site, "ann").WithNewsOf(first.table(), noon),
		digestTo(site, "ann").WithNewsOf(first.table(), noon).WithNewsOf(second.table(), noon).WithInvitation(l),
		notice.To(recordOf(site, "ann")).With(notice.Digest{Hosted: []notice.Hosted{hosted}}),
	}
	for range 5 {
		second.send(second.answer())
	}
	return append(notices, digestTo(site, "sue").WithThread(l, second.table()))
}

// proposalNotices has a proposal with its doubt, one with other readings, and one that leads a longer letter.
func proposalNotices() (notices []notice.Notice) {
	c, _ := start("k7m2pq", planOf(game.Mansion, "proposed", 3))
	end := order.Of(order.End)
	for _, answer := range []table.Answer{
		{Alone: true, Doubt: reason.Reason{Kind: reason.LeftOver, Text: "end"}},
		{Alone: true, Others: []order.List{end}, Dropped: end},
		{Orders: 1, Status: true, Again: true},
	} {
		notices = append(notices, c.step(func(t *table.Table) {
			answer.Direct, answer.Question = true, ask(t, question.Proposal, 1, order.Order{Verb: order.Move, Place: "Lounge"})
			t.Tell(recordOf(c.site, "ann"), answer)
		})...)
	}
	return notices
}

// corpus is letters of every kind.
var corpus = sync.OnceValue(func() (all []sent) {
	for _, notices := range [][]notice.Notice{
		gameNotices(game.Mansion, game.AskHolder, table.OddsNotebook, 6),
		gameNotices(game.Mansion, "manual", table.FactsNotebook, 3),
		gameNotices(game.Showcase, "manual", table.DeduceNotebook, 4),
		leagueNotices(), digestNotices(), proposalNotices(),
	} {
		for _, n := range notices {
			all = append(all, write(n))
		}
	}
	return all
})

func find(t testing.TB, fits func(sent) bool) sent {
	t.Helper()
	for _, s := range corpus() {
		if fits(s) {
			return s
		}
	}
	t.Fatal("no such letter was written")
	return sent{}
}

func isLaterTurn(s sent) bool {
	c := s.contents.Case
	return c != nil && c.Asks() == game.ForTurn && c.View.Turn.Number > 6 && !c.View.Turn.Moved && !s.contents.Answer.Direct
}
