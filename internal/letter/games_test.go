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
	"casefile/internal/config/roster"
	"casefile/internal/league"
	"casefile/internal/letter"
	"casefile/internal/letter/draw"
	"casefile/internal/store"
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

// sent is a notice and the mail that was made of it.
type sent struct {
	notice letter.Notice
	mailer.Outgoing
}

func write(notice letter.Notice) sent { return sent{notice, must(sketcher().Write(notice, noon))} }

// club is one game in memory. Each step is a transaction, and returns its notices.
type club struct{ record *store.Game }

func planOf(variant game.Variant, seed string, seats int) table.Plan {
	plan := table.Plan{Box: must(game.StandardBox(variant)), Terms: table.DefaultTerms(), Host: host, Seed: seed}
	for i, name := range []string{"ann", "bob", "cat", "dev", "eve", "fay"}[:seats] {
		plan.Seats = append(plan.Seats, table.SeatPlan{Number: game.Seat(i + 1), Members: []mailer.Address{person(name)}})
	}
	return plan
}

func start(id string, plan table.Plan) (club, []letter.Notice) {
	t := must(table.Start(id, plan, own, noon))
	return club{t.Game}, t.Notices(false)
}

func (c club) step(work func(*table.Table)) []letter.Notice {
	t := table.Open(c.record, own, noon)
	work(t)
	return t.Notices(false)
}

func (c club) send(seat game.Seat, orders ...game.Order) []letter.Notice {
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
func (c club) playOut(rng *rand.Rand) (notices []letter.Notice) {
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

func (c club) digest(address string) *letter.Case {
	return table.Open(c.record, own, noon).Digest(address)
}

func gameNotices(variant game.Variant, refutation game.Refutation, notebook string, seats int) []letter.Notice {
	plan := planOf(variant, notebook, seats)
	plan.Rules.Refutation, plan.Terms.Notebook = refutation, notebook
	c, notices := start("k7m2pq", plan)
	notices = append(notices, c.step(func(t *table.Table) { t.Knock(2, "stranger@example.net") })...)
	for _, verb := range []game.Verb{game.Pause, game.Resume} {
		notices = append(notices, c.step(func(t *table.Table) {
			check(t.Do(game.Order{Verb: verb}))
			t.TellHost(letter.Answer{Direct: true, Help: true, Status: true})
		})...)
	}
	notices = append(notices, c.playOut(rand.New(rand.NewPCG(1, uint64(seats))))...)
	return append(notices, c.send(1, game.Order{Verb: game.Stop})...)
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
func leagueNotices() []letter.Notice {
	l := foundLeague("Friday Sleuths")
	notices := l.Notices(false)
	step := func(work func()) {
		l = league.Open(l.League, own, noon)
		work()
		notices = append(notices, l.Notices(false)...)
	}
	step(func() { check(l.Invite(noon.Add(48 * time.Hour))) })
	for _, name := range []string{"ann", "bob", "cat"} {
		mail := table.Mail{From: person(name).Email, Reading: parser.Reading{Orders: []game.Order{{Verb: game.Yes}}}}
		step(func() { check(l.Obey(mail)); l.Answer(mail.From, letter.Answer{Direct: true, Played: mail.Actions()}) })
	}
	var c club
	step(func() {
		check(l.Start())
		plan, _ := l.Kickoff()
		var briefings []letter.Notice
		c, briefings = start("w4x8zz", plan)
		notices = append(notices, briefings...)
		l.Began(table.Open(c.record, own, noon))
	})
	c.playOut(rand.New(rand.NewPCG(1, 2)))
	step(func() { l.Finish(table.Open(c.record, own, noon)) })
	return notices
}

// digestNotices has a digest about one game, one about several, and a subscriber's.
func digestNotices() []letter.Notice {
	first, _ := start("k7m2pq", planOf(game.Mansion, "one", 3))
	second, _ := start("w4x8zz", planOf(game.Showcase, "two", 3))
	l := foundLeague("Friday Sleuths")
	check(l.Invite(noon.Add(48 * time.Hour)))
	ann := person("ann")
	digests := []*letter.Digest{
		{Cases: []*letter.Case{first.digest(ann.Email)}},
		{Cases: []*letter.Case{first.digest(ann.Email), second.digest(ann.Email)}, Leagues: []*letter.League{l.LetterFor(ann.Email)}},
		{Hosted: []letter.Hosted{{ID: "k7m2pq", Waiting: first.record.Play.Waiting(), Awaited: ann.Email, Due: noon}}},
	}
	for range 5 {
		second.send(second.answer())
	}
	public := table.Open(second.record, own, noon).Case(second.record.Play.PublicView(), 0)
	var notices []letter.Notice
	for _, digest := range append(digests, &letter.Digest{Cases: []*letter.Case{public}}) {
		notices = append(notices, letter.Notice{To: ann, Token: "bcdfghjkmnpqrstvwx", Digest: digest})
	}
	return notices
}

// corpus is letters of every kind.
var corpus = sync.OnceValue(func() (all []sent) {
	for _, notices := range [][]letter.Notice{
		gameNotices(game.Mansion, game.AskHolder, letter.OddsNotebook, 6),
		gameNotices(game.Mansion, "manual", letter.FactsNotebook, 3),
		gameNotices(game.Showcase, "manual", letter.DeduceNotebook, 4),
		leagueNotices(), digestNotices(),
	} {
		for _, notice := range notices {
			all = append(all, write(notice))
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
	c := s.notice.Case
	return c != nil && c.Asks() == game.ForTurn && c.View.Turn.Number > 6 && !c.View.Turn.Moved && !s.notice.Answer.Direct
}
