package lobby_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"casefile/internal/lobby"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/test/directory"
	"casefile/mailer"
)

var noon = time.Date(2030, 3, 1, 12, 0, 0, 0, time.UTC)

// gathering is an invitation on a fake clock. People go by the part of their address before the "@", and Ann is the starter.
type gathering struct {
	*testing.T
	*lobby.Invitation
	settings lobby.Settings
	site     table.Site
	known    directory.People
	heard    int // letters that told has seen
}

func address(name string) mailer.Address { return mailer.Address{Email: name + "@example.org"} }

func invite(names string) order.Order {
	return order.Order{Verb: order.InvitePeople, Text: strings.Join(strings.Fields(names), "@example.org, ") + "@example.org"}
}

func bots(number int) order.Order { return order.Order{Verb: order.AddBots, Text: fmt.Sprint(number)} }

var (
	yes    = order.Order{Verb: order.Yes}
	no     = order.Order{Verb: order.No}
	start  = order.Order{Verb: order.Start}
	cancel = order.Order{Verb: order.Cancel}
)

func blank(t *testing.T) *gathering {
	g := &gathering{T: t, known: directory.People{}, settings: lobby.Settings{Host: "host@example.org"}}
	g.site = table.Site{Own: "clue@example.org", Now: noon, Directory: g.known}
	var err error
	g.Invitation, err = lobby.NewDraft(address("ann"), g.settings, g.site)
	g.must(err)
	return g
}

func drafted(t *testing.T, orders ...order.Order) *gathering {
	g := blank(t)
	g.says("ann", append(order.Of(order.NewGame), orders...)...)
	return g
}

// sent has had its starter's yes, and its letters have gone.
func sent(t *testing.T, guests string) *gathering {
	g := drafted(t, invite(guests))
	g.says("ann", yes)
	g.told(guests)
	return g
}

func (g *gathering) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g *gathering) equal(what string, got, want any) {
	g.Helper()
	if !reflect.DeepEqual(got, want) {
		g.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func (g *gathering) refused(err error, want reason.Kind) {
	g.Helper()
	if why, _ := errors.AsType[reason.Reason](err); why.Kind != want {
		g.Fatalf("got %v, want it refused as %s", err, want)
	}
}

func (g *gathering) person(name string) *people.Person { return g.known.At(address(name).Email) }

func (g *gathering) tries(from string, orders ...order.Order) error {
	typed, err := order.List(orders).Typed(g.site.Now)
	g.must(err)
	if err = g.Obey(table.Mail{From: g.person(from), Orders: orders, Own: typed}, g.settings, g.site); err == nil {
		g.Send(g.site.Now)
	}
	return err
}

// says sends the same mail from each of some people.
func (g *gathering) says(names string, orders ...order.Order) {
	g.Helper()
	for name := range strings.FieldsSeq(names) {
		g.must(g.tries(name, orders...))
	}
}

// told checks who has been written to unasked since the last check.
func (g *gathering) told(want string) {
	g.Helper()
	var names []string
	for _, guest := range g.Outcome().Told[g.heard:] {
		names = append(names, people.NameOf(mailer.Address{Email: guest.Address}))
	}
	g.heard += len(names)
	g.equal("told", strings.Join(names, " "), want)
}

func (g *gathering) waits() {
	g.Helper()
	_, ready := g.Advance(g.site.Now)
	g.equal("ready", ready, false)
}

// deals begins the game, and checks who has each seat, in turn order.
func (g *gathering) deals(want string) *table.Table {
	g.Helper()
	plan, ready := g.Advance(g.site.Now)
	g.equal("ready", ready, true)
	t, err := table.Start("k7m2pq", plan, g.site)
	g.must(err)
	g.Began(t)
	var seats []string
	for _, player := range t.Play.PublicView().Players {
		name := "bot"
		if members := t.Seat(player.Seat).Members; members != nil {
			name = members[0].Name()
		}
		seats = append(seats, name)
	}
	g.equal("seats", strings.Join(seats, " "), want)
	return t
}
