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
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/mailer"
	"casefile/parser"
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
	return sent{must(sketcher().ContentsOf(n)), must(sketcher().Write(n, noon))}
}

func rewrite(c letter.Contents) sent { return sent{c, must(sketcher().WriteContents(c, noon))} }

func told(t *table.Table) []notice.Notice {
	notices := notice.OfTable(t, false)
	notice.MarkTold(notices...)
	return notices
}

func digestTo(name string) notice.Notice {
	return notice.To(person(name)).With(notice.Digest{Token: "bcdfghjkmnpqrstvwx"})
}

// club is one game in memory. Each step is a transaction, and returns its notices.
type club struct{ record *table.Game }

func planOf(variant game.Variant, seed string, seats int) table.Plan {
	plan := table.Plan{Box: must(game.StandardBox(variant)), Terms: table.DefaultTerms(), Host: host, Seed: seed}
	for i, name := range []string{"ann", "bob", "cat", "dev", "eve", "fay"}[:seats] {
		plan.Seats = append(plan.Seats, table.SeatPlan{Number: game.Seat(i + 1), Members: []mailer.Address{person(name)}})
	}
	return plan
}

func start(id string, plan table.Plan) (club, []notice.Notice) {
	t := must(table.Start(id, plan, own, noon))
	return club{t.Game}, told(t)
}

func (c club) step(work func(*table.Table)) []notice.Notice {
	t := table.Open(c.record, own, noon)
	work(t)
	return told(t)
}

func (c club) send(seat game.Seat, orders ...game.Order) []notice.Notice {
	return c.step(func(t *table.Table) { receive(t, seat, orders...) })
}

func receive(t *table.Table, seat game.Seat, orders ...game.Order) {
	t.Receive(table.Mail{From: t.Seat(seat).Members[0].Address, MessageID: "r@example.org", Token: t.Seat(seat).Token,
		Reading: parser.Reading{Orders: orders}, Now: noon})
}

// answer is a legal reply to the open question. It gives one order at a time, so
// that the letters in the middle of a turn are written too.
func (c club) answer() (game.Seat, game.Order) {
	seat := c.record.Play.Waiting().Seat
	view := c.record.Play.View(seat)
	switch held := view.Turn.Suggestion.Among(view.Player(seat).Hand); {
	case view.Asked() == game.ForConfirmation:
		return seat, game.Order{Verb: game.Yes}
	case view.Asked() == game.ForRefutation && len(held) > 0:
		return seat, game.Order{Verb: game.Show, Card: held[0]}
	case view.Asked() == game.ForRefutation:
		return seat, game.Order{Verb: game.Pass}
	}
	order := bot.Turn(view, bot.Notepad, c.record.Play.Whim(seat), true)[0]
	if view.Turn.Number > 9 && view.Check(game.Order{Verb: game.End}) == nil {
		order = game.Order{Verb: game.Accuse, Cards: c.record.Play.AuditView().CaseFile}
	}
	order.Unsure = order.Verb == game.Accuse
	return seat, order
}

// playOut plays to a win, with the slips and asides of a real table.
func (c club) playOut(rng *rand.Rand) (notices []notice.Notice) {
	for c.record.Play.Waiting().Seat != 0 {
		seat, order := c.answer()
		rooms := c.record.Play.PublicView().Box.Cards(game.Room)
		asides := [][]game.Order{
			{{Verb: game.Status}}, {{Verb: game.Help}}, {{Verb: game.Log}}, {{Verb: game.Roll}},
			{{Verb: game.Say, Text: "I accuse Plum with the Rope in the Hall. resign"}},
			{{Verb: game.Move, Place: game.Place(rooms[rng.IntN(len(rooms))])}, {Verb: game.Pass}},
			{order, order},
		}
		if i := rng.IntN(3 * len(asides)); i < len(asides) {
			notices = append(notices, c.send(seat, asides[i]...)...)
		} else {
			notices = append(notices, c.send(seat, order)...)
		}
	}
	return notices
}

func (c club) table() *table.Table { return table.Open(c.record, own, noon) }

func gameNotices(variant game.Variant, refutation game.Refutation, notebook string, seats int) []notice.Notice {
	plan := planOf(variant, notebook, seats)
	plan.Rules.Refutation, plan.Terms.Notebook = refutation, notebook
	c, notices := start("k7m2pq", plan)
	notices = append(notices, c.step(func(t *table.Table) { t.AskAbout(2, "stranger@example.net") })...)
	for _, verb := range []game.Verb{game.Pause, game.Resume} {
		notices = append(notices, c.step(func(t *table.Table) {
			check(t.Do(game.Order{Verb: verb}))
			t.TellHost(table.Answer{Direct: true, Help: true, Status: true})
		})...)
	}
	notices = append(notices, c.playOut(rand.New(rand.NewPCG(1, uint64(seats))))...)
	return append(notices, c.step(func(t *table.Table) {
		receive(t, 1, game.Order{Verb: game.Stop})
		t.SetStopped(person("ann").Email, true)
	})...)
}

func foundLeague(name string) *league.League {
	people := roster.Roster{Subscribers: []mailer.Address{person("sue")}}
	for i, member := range []string{"ann", "bob", "cat"} {
		people.Teams = append(people.Teams, roster.Team{Number: game.Seat(i + 1), Name: fmt.Sprint("The ", member, "s"),
			Members: []mailer.Address{person(member), person(member + "2")}})
	}
	games := planOf(game.Showcase, "league", 0)
	games.Terms.Link = "https://meet.example.org/clue?room=1&pin=2"
	return must(league.Found(league.Plan{Name: name, Games: games, Roster: people, Keeper: person("host"),
		Manager: person("max"), FillTime: time.Hour}, own, noon))
}

// leagueNotices runs a league from its founding to its first report.
func leagueNotices() []notice.Notice {
	l := foundLeague("Friday Sleuths")
	notices := notice.OfLeague(l, false)
	step := func(work func()) {
		l = league.Open(l.State, own, noon)
		work()
		notices = append(notices, notice.OfLeague(l, false)...)
	}
	step(func() { check(l.Invite(noon.Add(48*time.Hour), time.Time{})) })
	for _, name := range []string{"ann", "bob", "cat"} {
		mail := table.Mail{From: person(name).Email, Reading: parser.Reading{Orders: []game.Order{{Verb: game.Yes}}}}
		step(func() { check(l.Obey(mail)); l.Answer(mail.From, table.Answer{Direct: true, Played: mail.Actions()}) })
	}
	var c club
	step(func() {
		check(l.Start())
		plan, _ := l.NextGame()
		var briefings []notice.Notice
		c, briefings = start("w4x8zz", plan)
		notices = append(notices, briefings...)
		l.Began(table.Open(c.record, own, noon))
	})
	c.playOut(rand.New(rand.NewPCG(1, 2)))
	step(func() { l.Finish(table.Open(c.record, own, noon)) })
	return notices
}

// digestNotices has a digest about one game, one about several, and a subscriber's.
func digestNotices() []notice.Notice {
	first, _ := start("k7m2pq", planOf(game.Mansion, "one", 3))
	second, _ := start("w4x8zz", planOf(game.Showcase, "two", 3))
	l := foundLeague("Friday Sleuths")
	check(l.Invite(noon.Add(48*time.Hour), time.Time{}))
	hosted := notice.Hosted{ID: "k7m2pq", Waiting: first.record.Play.Waiting(), Awaited: person("ann").Email, Due: noon}
	notices := []notice.Notice{
		digestTo("ann").WithNewsOf(first.table(), noon),
		digestTo("ann").WithNewsOf(first.table(), noon).WithNewsOf(second.table(), noon).WithInvitation(l),
		notice.To(person("ann")).With(notice.Digest{Token: "bcdfghjkmnpqrstvwx", Hosted: []notice.Hosted{hosted}}),
	}
	for range 5 {
		second.send(second.answer())
	}
	return append(notices, digestTo("sue").WithThread(l, second.table()))
}

// proposalNotices has a held proposal, a guess with other readings, and one that leads a longer letter.
func proposalNotices() (notices []notice.Notice) {
	c, _ := start("k7m2pq", planOf(game.Mansion, "proposed", 3))
	lounge, end := []game.Order{{Verb: game.Move, Place: "Lounge"}}, []game.Order{{Verb: game.End}}
	propose := func(hold time.Duration) *table.Proposal {
		return &table.Proposal{Token: "bcdfghjkmnpqrstvwx", StandsFor: c.record.Seat(1).Token, Orders: lounge, Hold: hold}
	}
	for _, answer := range []table.Answer{
		{Proposing: table.Proposing{Proposal: propose(time.Hour), Doubt: reason.Reason{Kind: reason.LeftOver, Text: "end"}}},
		{Proposing: table.Proposing{Proposal: propose(0), Others: [][]game.Order{end}, Dropped: end}},
		{Orders: 1, Status: true, Proposing: table.Proposing{Proposal: propose(0), Again: true}},
	} {
		answer.Direct = true
		notices = append(notices, c.step(func(t *table.Table) { t.Tell(person("ann").Email, answer) })...)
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
