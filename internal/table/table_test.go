package table_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/question"
	"casefile/internal/table"
	"casefile/internal/test/directory"
	"casefile/mailer"
)

const own = "casefile@example.org"

// accuseUnsurely stands for a mail that may have meant an accusation.
const accuseUnsurely order.Verb = "accuse?"

// habit is how a person behaves when asked.
type habit int

const (
	silent habit = iota
	onlyEnds
	erratic // often late, wrong or away
	competent
)

// evening is a game on a fake clock, with mail that arrives the instant it is written.
type evening struct {
	t         *testing.T
	random    *rand.Rand
	record    *table.Game
	people    directory.People
	habits    map[game.Seat]habit
	now       time.Time
	askedAt   time.Time
	reminders int // of the open question
	question  string
}

func deal(t *testing.T, seed uint64, habits func(*rand.Rand, int) habit) *evening {
	random := rand.New(rand.NewPCG(seed, 1))
	box, err := game.StandardBox([]game.Variant{game.Mansion, game.Showcase}[seed%2])
	if err != nil {
		t.Fatal(err)
	}
	plan := table.Plan{Box: box, Terms: table.DefaultTerms(), Host: "host@example.org", Seed: fmt.Sprint(seed),
		Rules: game.Rules{Refutation: []game.Refutation{game.AskHolder, game.AutoAnswer, game.ManualAnswer}[seed%3]}}
	plan.Terms.TurnTime, plan.Terms.Grace = time.Duration(1+random.IntN(48))*time.Hour, time.Duration(1+random.IntN(48))*time.Hour
	e := &evening{t: t, random: random, people: directory.People{}, habits: map[game.Seat]habit{}, now: time.Unix(1e9, 0)}
	for i := range 3 + random.IntN(4) {
		seat := game.Seat(i + 1)
		e.habits[seat] = habits(random, i)
		plan.Seats = append(plan.Seats, table.SeatPlan{Number: seat, Members: []mailer.Address{{Email: fmt.Sprintf("p%d@example.org", seat)}}})
	}
	started, err := table.Start("game22", plan, e.site())
	if err != nil {
		t.Fatal(err)
	}
	e.record = started.Game
	e.post(started)
	return e
}

// post sends a table's letters, which starts the clock as the store would.
func (e *evening) post(t *table.Table) {
	if seat := e.record.Seat(e.record.Play.Waiting().Seat); seat != nil {
		if asked := fmt.Sprint(seat.Settled, e.record.Play.Waiting(), e.record.Accusations, e.record.Accusing()); asked != e.question {
			if e.question = asked; e.record.Clock.Due.IsZero() { // else an undecided accuser's clock runs on
				e.askedAt, e.reminders = e.now, 0
			}
		}
	}
	for _, n := range notice.OfTable(t, false) {
		notice.MarkTold(n)
		for _, seat := range notice.All[notice.Seat](n) {
			if clock := &e.record.Clock; seat.Clock == clock.Serial && clock.Due.IsZero() {
				clock.Due = e.now.Add(clock.Wait)
			}
			if seat.Reminder {
				e.reminders++
			}
		}
	}
}

func (e *evening) site() table.Site { return table.Site{Own: own, Now: e.now, Directory: e.people} }

func (e *evening) open() *table.Table { return table.Open(e.record, e.site()) }

// step is one transaction.
func (e *evening) step(work func(*table.Table)) {
	t := e.open()
	work(t)
	e.post(t)
}

func askToConfirm(t *table.Table, seat *table.Seat, cards game.Trio) {
	content := question.Content{Orders: order.List{{Verb: order.Accuse, Cards: cards}}}
	t.AskToConfirm(seat, question.New(question.Accusation, t.Topic(question.Seat, seat.Number), nil, content, t.Now))
}

// send asks of the table what a seat's mail would.
func (e *evening) send(number game.Seat, orders ...order.Order) {
	typed, err := order.List(orders).Typed(e.now)
	if err != nil {
		e.t.Fatal(err)
	}
	e.step(func(t *table.Table) {
		seat, answer := t.Seat(number), table.AnswerTo(orders)
		from := seat.Members[0].Person
		switch first := typed[0]; first.Verb {
		case accuseUnsurely:
			askToConfirm(t, seat, first.Cards)
			return
		case order.No:
			seat.Accusation.Close(question.Dropped)
		case order.Away:
			t.Away(seat, t.Now, first.Until)
			t.Advance()
		default:
			if _, why := t.Receive(table.Mail{From: from, Orders: orders, Own: typed, Written: e.now}, &answer); why != nil {
				answer = answer.Refusing(why)
			}
		}
		answer.Direct = true
		t.Tell(from, answer)
	})
}

func (e *evening) answer(view *game.View) order.List {
	held := view.Turn.Suggestion.Among(view.Player(view.Seat).Hand)
	switch habit := e.habits[view.Seat]; {
	case habit == silent:
		return nil
	case habit == onlyEnds:
		return order.List{{Verb: order.End}}
	case habit == erratic && e.random.IntN(2) == 0:
		return []order.List{nil, nil, {{Verb: order.Pass}}, {{Verb: order.Move, Place: "Z99"}}, {{Verb: order.Roll}},
			{{Verb: order.Away, Text: "3d"}}, {{Verb: accuseUnsurely, Cards: game.Trio{
				view.Box.Cards(game.Suspect)[0], view.Box.Cards(game.Weapon)[0], view.Box.Cards(game.Room)[0]}}}}[e.random.IntN(7)]
	case e.record.Accusing():
		return order.List{{Verb: order.No}}
	case view.Asked() == game.ForTurn:
		return order.FromPlay(bot.Turn(e.record.Play.View(view.Seat), bot.Deducer, e.record.Play.Whim(view.Seat), true)...)
	case len(held) > 0:
		return order.List{{Verb: order.Show, Card: held[0]}}
	}
	return order.List{{Verb: order.Pass}}
}

// play goes on until the game ends or parks, and checks every question's deadline on the way.
func (e *evening) play() *game.View {
	terms := e.record.Terms
	for range 5000 {
		view := e.record.Play.View(e.record.Play.Waiting().Seat).Untyped()
		if view.State() != game.StatePlaying {
			return view
		}
		if e.record.Clock.Due.IsZero() {
			e.t.Fatalf("no clock is running for %+v", view.Waiting)
		}
		asked := e.question
		e.now = e.now.Add(time.Duration(e.random.Int64N(int64(e.record.Clock.Due.Sub(e.now)))))
		if orders := e.answer(view); orders != nil {
			e.send(view.Seat, orders...)
		}
		if e.question != asked || e.record.Play.PublicView().State() != game.StatePlaying {
			continue
		}
		askedAt, reminders := e.askedAt, e.reminders
		e.now = e.record.Clock.Due
		e.step(func(t *table.Table) { t.Tick(e.now, time.Time{}) })
		settled := e.question != asked || e.record.Play.Waiting().Seat == 0
		if want := askedAt.Add(terms.TurnTime + time.Duration(reminders)*terms.Grace); !e.now.Equal(want) || settled != (reminders == 1) {
			e.t.Fatalf("%+v, asked at %v and reminded %d times: settled is %t at %v", view.Waiting, askedAt, reminders, settled, e.now)
		}
	}
	e.t.Fatal("the game neither ends nor parks")
	return nil
}

// eachGame covers both variants in all three refutation modes, twice.
func eachGame(t *testing.T, habits func(*rand.Rand, int) habit, check func(*testing.T, *evening, *game.View)) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			e := deal(t, seed, habits)
			check(t, e, e.play())
		})
	}
}

func TestATableThatIsSilentOrOnlyEndsParks(t *testing.T) {
	for name, habits := range map[string]func(*rand.Rand, int) habit{
		"silent":    func(*rand.Rand, int) habit { return silent },
		"only ends": func(*rand.Rand, int) habit { return onlyEnds },
	} {
		t.Run(name, func(t *testing.T) {
			eachGame(t, habits, func(t *testing.T, _ *evening, view *game.View) {
				if want := map[string]game.Halt{"silent": game.Unattended, "only ends": game.Stalled}[name]; view.Halt != want {
					t.Errorf("the game is %s (%q), want it parked as %q", view.State(), view.Halt, want)
				}
			})
		})
	}
}

func TestAGameWithOneCompetentPlayerFinishesAndSilenceNeverWins(t *testing.T) {
	habits := func(random *rand.Rand, seat int) habit {
		if seat == 1 {
			return competent
		}
		return []habit{silent, onlyEnds, erratic}[random.IntN(3)]
	}
	eachGame(t, habits, func(t *testing.T, e *evening, view *game.View) {
		if view.Winner == 0 || !slices.Contains([]habit{competent, erratic}, e.habits[view.Winner]) ||
			view.Player(view.Winner).Control != game.Person {
			t.Errorf("the game is %s, and won by %+v", view.State(), view.Player(view.Winner))
		}
	})
}
