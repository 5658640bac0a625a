package ration_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/ration"
	"casefile/internal/table"
	"casefile/internal/test/directory"
	"casefile/mailer"
)

const ann = "ann@example.org"

// club is a game in which it is Ann's turn, and everybody gets the news as it happens.
type club struct {
	*testing.T
	ration.Ledger
	at *table.Table
}

func newClub(t *testing.T) *club {
	plan := table.Plan{Box: must(game.StandardBox(game.Mansion)), Terms: table.DefaultTerms(), Host: "host@example.org", Seed: "seed"}
	plan.Terms.UpdatesAll = true
	for i, name := range []string{"ann", "bob", "cat"} {
		plan.Seats = append(plan.Seats, table.SeatPlan{Number: game.Seat(i + 1), Members: []mailer.Address{{Email: name + "@example.org"}}})
	}
	at := must(table.Start("k7m2pq", plan, table.Site{Own: "clue@example.org", Now: noon, Directory: directory.People{}}))
	notice.MarkTold(notice.OfTable(at, false)...)
	return &club{t, newLedger(), at}
}

// step does some work at the table, and returns the letters that may go.
func (c *club) step(cause ration.Cause, work func()) ([]notice.Notice, error) {
	c.at = table.Open(c.at.Game, c.at.Site)
	if work(); cause.Turn != nil {
		cause.Turn = c.at
	}
	notices, err := c.Letters(cause, []*table.Table{c.at}, func(withoutAnswer bool) []notice.Notice { return notice.OfTable(c.at, withoutAnswer) })
	notice.MarkTold(notices...)
	return notices, err
}

func (c *club) send(seat game.Seat, policy ration.Policy, orders ...order.Order) []notice.Notice {
	from := c.at.Seat(seat).Members[0].Person
	cause := ration.Cause{Sender: from.Address, Answer: policy}
	if order.List(orders).Any(order.OfTurn) {
		cause.Turn = c.at
	}
	return must(c.step(cause, func() {
		answer := table.Answer{Direct: true}
		must(c.at.Receive(table.Mail{From: from, Orders: orders, Own: must(order.List(orders).Typed(noon))}, &answer))
		c.at.Tell(from, answer)
	}))
}

// expect takes the readers, each with any warning that their letter has.
func (c *club) expect(notices []notice.Notice, want ...string) {
	c.Helper()
	var got []string
	for _, n := range notices {
		name, _, _ := strings.Cut(n.Reader().Email, "@")
		if notice.All[notice.LastAnswer](n) != nil {
			name += " last"
		}
		for _, note := range notice.All[notice.Note](n) {
			name += " " + string(note)
		}
		got = append(got, name)
	}
	if !slices.Equal(got, want) {
		c.Fatalf("letters go to %q, want %q", got, want)
	}
}

func (c *club) useUp(policy ration.Policy, key string) { must(c.Charge(policy, key, policy.Limit())) }

var hello = order.Order{Verb: order.Say, Text: "hello"}

func TestTheLastAnswerSaysSoAndThenThereIsNone(t *testing.T) {
	c := newClub(t)
	for range 9 {
		c.expect(c.send(1, ration.NoOrders), "ann")
	}
	c.expect(c.send(1, ration.NoOrders), "ann last")
	c.expect(c.send(1, ration.NoOrders))
	c.expect(c.send(1, ration.Orders), "ann")
}

func TestAMailThatMovesTheGameOnIsFree(t *testing.T) {
	c := newClub(t)
	for _, policy := range []ration.Policy{ration.Orders, ration.News, ration.IdleTurns} {
		c.useUp(policy, ann)
	}
	c.useUp(ration.Urgent, ann+" ")
	c.expect(c.send(1, ration.Orders, order.Order{Verb: order.End}), "ann", "bob", "cat")
}

func TestNewsPastTheLimitKeepsForTheNextLetter(t *testing.T) {
	c := newClub(t)
	for range 15 {
		c.expect(c.send(1, ration.Asides, hello), "ann", "bob", "cat")
	}
	c.expect(c.send(1, ration.Asides, order.Order{Verb: order.Say, Text: "held"}), "ann held-back")
	next := c.send(2, ration.Orders)
	c.expect(next, "bob", "cat")
	bobs := notice.All[notice.Seat](next[0])[0]
	if news := bobs.View.Log[bobs.Seen:]; len(news) != 1 || news[0].Fact != (game.Said{Seat: 1, Text: "held"}) {
		t.Errorf("his next letter brings %v", news)
	}
}

func TestTheSameTalkAgainSoonStopsReachingOthers(t *testing.T) {
	c := newClub(t)
	for range 4 {
		c.expect(c.send(1, ration.Repeats, hello), "ann", "bob", "cat")
	}
	c.expect(c.send(1, ration.Repeats, hello), "ann last held-back")
	c.expect(c.send(1, ration.Repeats, hello))
}

func TestLettersThatCannotWaitRefuseTheWholeMail(t *testing.T) {
	c := newClub(t)
	resend := func(cause ration.Cause) error {
		notices, err := c.step(cause, func() { must(0, c.at.Do(order.Typed{Order: order.Order{Verb: order.Resend, Seat: 2}})) })
		c.expect(notices, "bob")
		return err
	}
	const host = "host@example.org"
	for range 20 { // each counts as five
		must(0, resend(ration.Cause{Sender: host}))
	}
	if err := resend(ration.Cause{Sender: host}); !errors.Is(err, ration.ErrOver) {
		t.Errorf("the 21st gives %v", err)
	}
	for what, cause := range map[string]ration.Cause{
		"a stop": {Sender: host, Exempt: true}, "an officer's other order": {Sender: host, Steering: order.Remind}, "a command": {},
	} {
		if err := resend(cause); err != nil {
			t.Errorf("%s gives %v", what, err)
		}
	}
}

func TestAGameThatGoesRoundInCirclesIsToldAtMidnight(t *testing.T) {
	c := newClub(t)
	turn := func(orders ...game.Order) {
		if refusal := c.at.Play.Play(1, orders...); refusal != nil {
			t.Fatal(refusal)
		}
	}
	// Two suggestions, made again and again, keep the rules from parking the game.
	same, end := game.Order{Verb: game.Suggest, Cards: game.Trio{"Mr. Green", "Rope"}}, order.Order{Verb: order.End}
	for round := range 14 {
		if round == 0 {
			turn(game.Order{Verb: game.Move, Place: "Lounge"})
		} else {
			turn(game.Order{Verb: game.Passage}, same)
		}
		for c.at.Play.Waiting().Turn <= 3*(round+1) {
			c.at.Play.TimeOut()
		}
	}
	notice.MarkTold(notice.OfTable(c.at, false)...)
	must(c.Charge(ration.IdleTurns, ann, 9))
	c.expect(c.send(1, ration.Orders, end), "ann", "bob", "cat")
	c.send(2, ration.Orders, end)
	c.send(3, ration.Orders, end)
	c.expect(c.send(1, ration.Orders, end), "ann turn-held")
	if waiting := c.at.Play.Waiting(); waiting.Seat != 2 || !c.at.TellAt.Equal(c.Midnight()) {
		t.Errorf("the game waits for %+v, and is told at %v", waiting, c.at.TellAt)
	}
}
