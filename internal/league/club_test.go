package league_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/league/roster"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/test/directory"
	"casefile/mailer"
)

const day = 24 * time.Hour

// friday is noon on 1 March.
var friday = time.Date(2030, 3, 1, 12, 0, 0, 0, time.UTC)

// club is a league on a fake clock. People go by the part of their address before the "@".
// Kim keeps it, Max manages it, and Sue subscribes.
type club struct {
	*testing.T
	*league.League
	known directory.People
	game  *table.Table // the latest
}

func addresses(names string) (all []mailer.Address) {
	for name := range strings.FieldsSeq(names) {
		all = append(all, mailer.Address{Email: name + "@example.org"})
	}
	return all
}

// listed has four teams of record, of whom the Owls play Jade, and two that wait.
func listed() roster.Roster {
	return roster.Roster{
		Teams: []roster.Team{
			{Number: 1, Name: "Owls", Members: addresses("ann amy"), Character: "Doctor Jade"}, {Number: 2, Name: "Foxes", Members: addresses("bob")},
			{Number: 3, Name: "Hares", Members: addresses("cat")}, {Number: 4, Name: "Wrens", Members: addresses("dev")}},
		Waiting:     []roster.Team{{Name: "Newts", Members: addresses("eve")}, {Name: "Moles", Members: addresses("fay")}},
		Subscribers: addresses("sue"),
	}
}

// newClub plays a showcase with four characters, so that the teams of record fill it.
func newClub(t *testing.T) *club {
	c := &club{T: t, known: directory.People{}}
	box, err := game.StandardBox(game.Showcase)
	c.must(err)
	theme := box.Theme()
	theme.Suspects = theme.Suspects[:4]
	box, err = game.NewBox(theme)
	c.must(err)
	c.League, err = league.Found(league.Plan{Name: "Lagoon", Games: table.Plan{Box: box, Terms: table.DefaultTerms(), Seed: "seed"}, Roster: listed(),
		Keeper: addresses("kim")[0], Manager: addresses("max")[0], FillTime: 2 * day}, table.Site{Own: "clue@example.org", Now: friday, Directory: c.known})
	c.must(err)
	return c
}

// invited has been asked to answer within four days.
func invited(t *testing.T) *club {
	c := newClub(t)
	c.says("kim", order.Invite, "4d")
	return c
}

// playing has seated the teams of some people.
func playing(t *testing.T, names string) *club {
	c := invited(t)
	c.begin(names)
	return c
}

func (c *club) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *club) equal(what string, got, want any) {
	c.Helper()
	if !reflect.DeepEqual(got, want) {
		c.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func (c *club) refused(err error, want reason.Kind) {
	c.Helper()
	if why, _ := errors.AsType[reason.Reason](err); why.Kind != want {
		c.Fatalf("got %v, want it refused as %s", err, want)
	}
}

func (c *club) person(name string) *people.Person { return c.known.At(name + "@example.org") }

func (c *club) team(member string) *league.Team { return c.TeamOf(c.person(member)) }

// step is one transaction, at whose end any game that is ready is dealt.
func (c *club) step(work func() error) error {
	c.League = league.Open(c.State, c.Site)
	if err := work(); err != nil {
		return err
	}
	if plan, ready := c.NextGame(); ready {
		var err error
		c.game, err = table.Start(fmt.Sprint("game", c.Games+1), plan, c.Site)
		c.must(err)
		c.Began(c.game)
	}
	return nil
}

func (c *club) send(from string, orders ...order.Order) error {
	typed, err := order.List(orders).Typed(c.Now)
	c.must(err)
	return c.step(func() error { return c.Obey(table.Mail{From: c.person(from), Orders: orders, Own: typed}) })
}

// tries sends one order from each of some people, up to the first refusal.
func (c *club) tries(names string, verb order.Verb, text ...string) error {
	for name := range strings.FieldsSeq(names) {
		if err := c.send(name, order.Order{Verb: verb, Text: strings.Join(text, " ")}); err != nil {
			return err
		}
	}
	return nil
}

func (c *club) says(names string, verb order.Verb, text ...string) {
	c.Helper()
	c.must(c.tries(names, verb, text...))
}

func (c *club) wait(d time.Duration) {
	c.Now = c.Now.Add(d)
	c.must(c.step(func() error { c.Tick(c.Now); return nil }))
}

// begin has some people say yes, and starts the game if that has not.
func (c *club) begin(names string) {
	c.Helper()
	if c.says(names, order.Yes); c.Phase == league.Inviting {
		c.says("kim", order.Start)
	}
}

// accuse has the awaited seat accuse.
func (c *club) accuse(rightly bool) {
	c.Helper()
	play := c.game.Play
	cards := play.AuditView().CaseFile
	if weapons := c.Box.Cards(game.Weapon); !rightly {
		cards[game.Weapon] = weapons[(slices.Index(weapons, cards[game.Weapon])+1)%len(weapons)]
	}
	if refusal := play.Play(play.Waiting().Seat, game.Order{Verb: game.Accuse, Cards: cards}); refusal != nil {
		c.Fatal(refusal)
	}
}

func (c *club) finish() { c.must(c.step(func() error { c.Finish(c.game); return nil })) }

// win ends the game with a win for the awaited seat.
func (c *club) win() {
	c.Helper()
	c.accuse(true)
	c.finish()
}

// told checks who, in the latest transaction, had news of a kind.
func (c *club) told(kind league.HappeningKind, want string) {
	c.Helper()
	var names []string
	for p, news := range c.Outcome().News {
		if slices.ContainsFunc(news, func(h league.Happening) bool { return h.Kind == kind }) {
			names = append(names, people.Member{Person: p}.Name())
		}
	}
	slices.Sort(names)
	c.equal("told of "+string(kind), strings.Join(names, " "), want)
}

// seated checks the running game's seats. A bot's has no team.
func (c *club) seated(want string) {
	c.Helper()
	c.equal("phase", c.Phase, league.Playing)
	var seats []string
	for _, seat := range c.game.Seats {
		seats = append(seats, strings.TrimSpace(fmt.Sprint(seat.Number, " ", seat.Team)))
	}
	c.equal("seats", strings.Join(seats, ", "), want)
}

// lists checks the teams of record, and then the waiting ones, whose number is 0.
func (c *club) lists(want string) {
	c.Helper()
	var teams []string
	for _, team := range c.Teams {
		teams = append(teams, fmt.Sprint(team.Number, " ", team.Name))
	}
	c.equal("teams", strings.Join(teams, ", "), want)
}
