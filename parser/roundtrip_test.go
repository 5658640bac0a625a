package parser_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/parser"
)

// awkwardTheme has names that hold our own small words, punctuation and accents, and names a typo apart.
func awkwardTheme() game.Theme {
	return game.Theme{
		Variant:   game.Showcase,
		Suspects:  named("Capt. O'Hara", "Señora Muñoz", "Mr. Marten", "Mrs. Martin", "J. R. Hartley", "Agent 99"),
		Weapons:   named("Bow and Arrow", "Ice-Pick", "Épée", "Log", "The Will", "Salt & Pepper"),
		Rooms:     named("West End", "St. Mary's", "Khyber Pass", "Room 101", "Back Yard", "Trinidad and Tobago", "東京"),
		Entrances: named("North Gate", "South Gate"),
	}
}

func pick[T any](chance *rand.Rand, from ...T) T { return from[chance.IntN(len(from))] }

var (
	everyRole = []order.Role{order.Player, order.Host, order.Keeper, order.Manager, order.Invitee, order.Starter | order.StartersSeat, order.Guest}
	teamNames = []string{"The Owls", "Salt & Pepper", "No Clue", "Start Me Up"}
)

// canonicalOrders draws one order of every kind that a role has.
func canonicalOrders(chance *rand.Rand, theme game.Theme, role order.Role) order.List {
	card := func(kind game.Kind) game.Card { return game.Card(pick(chance, theme.Names(kind)...).Full) }
	room := game.Place(card(game.Room))
	place := pick(chance, room, game.Place(fmt.Sprintf("%c%d", 'A'+chance.IntN(26), 1+chance.IntN(28))))
	trio := game.Trio{card(game.Suspect), card(game.Weapon), card(game.Room)}
	talk := pick(chance, "hello to Ann for me", "meeting is Friday", "accuse "+string(trio[0])+". end", "no wait?", `"so" 🙂`)
	duration := fmt.Sprintf("%d%s", 1+chance.IntN(90), pick(chance, "s", "h", "d"))
	date := pick(chance, "3 January", "Friday 18:00", "2027-01-03", "2027-01-03T18:00", "3 May", "tomorrow", "Jan 3, 2027")
	zone := order.Order{Verb: order.Timezone, Text: pick(chance, "Europe/Paris", "UTC", "Etc/GMT-5", "America/Port-au-Prince", "US/Eastern")}
	address := pick(chance, "ann@example.org", "Ann <a.b+c@mail.example.org>", "no@example.org, stop@example.org", "pause.ann@example.org")
	team := pick(chance, teamNames...)
	seated := func(verb order.Verb, text string) order.Order {
		return pick(chance, order.Order{Verb: verb, Seat: game.Seat(1 + chance.IntN(game.MaxSeats)), Text: text},
			order.Order{Verb: verb, Card: trio[game.Suspect], Text: text})
	}
	with := func(orders order.List, verbs ...order.Verb) order.List {
		orders = append(orders, order.Order{Verb: order.CallMe, Text: pick(chance, "Tom", "Nana", "Mary-Jo O'Neill", "Zoë and Yan")},
			order.Order{Verb: order.NewAddress, Text: pick(chance, "ann@example.org", "stop.a+b@mail.example.org")})
		for _, verb := range append(verbs, order.Status, order.Help, order.Undo, order.ShowRecord) {
			orders = append(orders, order.Order{Verb: verb})
		}
		return orders
	}
	character := order.Order{Verb: order.Character, Card: trio[game.Suspect]}
	watcher := order.Order{Verb: order.Watcher, Text: "no@example.org"}
	switch role {
	case order.Host:
		return with(order.List{{Verb: order.Extend, Text: duration}, {Verb: order.Announce, Text: talk},
			seated(order.Replace, pick(chance, address, "bot")), seated(order.Allow, address), seated(order.Disqualify, ""),
			seated(order.Resend, ""), seated(order.Tell, talk), watcher, {Verb: order.Pace, Text: pick(chance, "classic", "brisk")},
			{Verb: order.Copies, Text: pick(chance, "each", "nightly")}}, order.Pause, order.Resume, order.Abort, order.Rematch, order.Log)
	case order.Keeper:
		return with(order.List{{Verb: order.Invite, Text: pick(chance, date, duration, "Thursday at "+date)}, {Verb: order.Announce, Text: talk},
			{Verb: order.Extend, Text: duration}, {Verb: pick(chance, order.YesFor, order.NoFor), Text: team}}, order.Start, order.Remind, order.Cancel, order.Standings)
	case order.Manager:
		return with(order.List{{Verb: order.Ask, Text: team}, {Verb: order.Keep, Text: team}, {Verb: order.Drop, Text: team},
			{Verb: order.Add, Text: team + " " + address}, {Verb: order.Subscribe, Text: watcher.Text}, {Verb: order.Remove, Text: watcher.Text}}, order.Stop)
	case order.Invitee:
		return with(order.List{character, zone}, order.Yes, order.No, order.Stop)
	case order.Starter | order.StartersSeat:
		return with(order.List{{Verb: order.InvitePeople, Text: address}, {Verb: order.NameGame, Text: team}, {Verb: order.AddBots, Text: "2"},
			{Verb: order.PickVariant, Text: string(theme.Variant)}, {Verb: order.Pace, Text: "brisk"}, {Verb: order.Extend, Text: duration}},
			order.NewGame, order.Start, order.Cancel, order.Pause, order.Resume, order.Yes, order.No, order.Stop)
	case order.Guest:
		return with(order.List{zone}, order.Yes, order.No, order.Stop, order.Back)
	default:
	}
	orders := order.List{{Verb: order.Move, Place: place}, {Verb: order.Toward, Place: place},
		{Verb: order.Suggest, Cards: trio}, {Verb: order.Suggest, Cards: game.Trio{trio[0], trio[1]}}, {Verb: order.Accuse, Cards: trio},
		{Verb: order.Show, Card: pick(chance, trio[:]...)}, {Verb: order.Autoshow, Text: pick(chance, "on", "off")},
		{Verb: order.Updates, Text: pick(chance, "all", "digest")}, {Verb: order.Say, Text: talk}, {Verb: order.Team, Text: talk},
		{Verb: order.Away, Text: pick(chance, duration, "until "+date)}, character, zone,
		{Verb: order.ToHost, Text: talk}, {Verb: order.About, Card: trio[game.Weapon]}, {Verb: order.Rules, Text: "accuse"}, watcher, {Verb: order.Rematch},
		{Verb: order.Updates, Text: "turns"}, {Verb: order.ShowFirst, Text: someCards(chance, theme)}}
	if theme.Variant == game.Showcase {
		orders = append(orders, order.Order{Verb: order.Enter, Place: game.Place(pick(chance, theme.Entrances...).Full)},
			order.Order{Verb: order.Sail, Place: room}, order.Order{Verb: order.Move, Place: pick(chance, game.Clockwise, game.Counterclockwise)})
	}
	orders = with(orders, order.Passage, order.Roll, order.End, order.Pass, order.Yes, order.No, order.Allow, order.Log,
		order.Notebook, order.Back, order.Resign, order.Stop, order.Nudge)
	for _, o := range orders {
		if o.Planned = slices.Contains(turnVerbs, o.Verb); o.Planned {
			orders = append(orders, o)
		}
	}
	return orders
}

var turnVerbs = []order.Verb{order.Move, order.Toward, order.Passage, order.Enter, order.Roll, order.Sail, order.Suggest, order.Accuse, order.End}

// someCards lists one to twelve different cards.
func someCards(chance *rand.Rand, theme game.Theme) string {
	all := slices.Concat(theme.Suspects, theme.Weapons, theme.Rooms)
	var cards []string
	for _, i := range chance.Perm(len(all))[:1+chance.IntN(12)] {
		cards = append(cards, all[i].Full)
	}
	return strings.Join(cards, ", ")
}

// inContext is the least mail that can hold one of some orders: a wait needs the suggestion before it.
func inContext(orders order.List, i int) order.List {
	if orders[i].Verb == order.Wait {
		return orders[i-1 : i+1]
	}
	return orders[i : i+1]
}

func shortForm(orders order.List) string { return strings.Join(wordings(orders), "; ") }

func themes(tb testing.TB) []game.Theme {
	tb.Helper()
	all := []game.Theme{awkwardTheme()}
	for _, variant := range variants {
		all = append(all, standardTheme(tb, variant))
	}
	return all
}

func TestCanonicalOrdersRoundTrip(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	for _, theme := range themes(t) {
		for _, role := range everyRole {
			p, failed := newParser(theme, role), map[string]bool{}
			for range 40 {
				for _, o := range canonicalOrders(chance, theme, role) {
					text := o.String()
					if o.Text == "" {
						text = pick(chance, text, strings.ToUpper(text), strings.ToLower(text))
					}
					u := p.Read(parser.Words{Text: text}, parser.Situation{Names: teamNames})
					sure := u.Certainty == parser.Sure && strings.ReplaceAll(u.Orders.String(), ": ", " ") == o.String()
					if !sure && u.Doubt.Cause != reason.SecretInTalk && !failed[o.String()] {
						failed[o.String()] = true
						t.Errorf("role %d: %q is %s", role, text, verdict(u))
					}
				}
			}
		}
	}
}

func TestWholeTurnsRoundTripHoweverJoined(t *testing.T) {
	chance := rand.New(rand.NewPCG(3, 4))
	turn := []order.Verb{order.Passage, order.Move, order.Suggest, order.Accuse, order.End, order.ShowFirst, order.Autoshow, order.Away,
		order.Nudge, order.Status, order.Say}
	for _, theme := range themes(t) {
		p := newParser(theme, order.Player)
		for range 500 {
			all := canonicalOrders(chance, theme, order.Player)
			var orders order.List
			for _, verb := range turn {
				if chance.IntN(2) == 0 {
					orders = append(orders, all[slices.IndexFunc(all, func(o order.Order) bool { return o.Verb == verb })])
				}
			}
			if at := chance.IntN(len(turn) / 2); at < len(orders) && slices.Contains(turnVerbs, orders[at].Verb) {
				orders[at].Planned = true
			}
			if last := len(orders) - 1; last >= 0 && orders[last].Verb == order.Say {
				orders[last].Text = "your move, " + theme.Suspects[0].Full
			}
			text := strings.Join(wordings(orders), pick(chance, "\n", "\r\n", "\n\n", "; ", ". ", ", ", " and ", " then ", ", and then "))
			if got := p.Orders(text); got.String() != orders.String() {
				t.Fatalf("%q gives %q", text, got)
			}
			button := shortForm(orders)
			if u := p.Read(parser.Words{Text: button}, parser.Situation{}); len(orders) > 0 && u.Certainty != parser.Sure && u.Doubt.Cause != reason.SecretInTalk {
				t.Fatalf("%q is %s", button, verdict(u))
			}
		}
	}
}

func TestAWaitRoundTripsAfterAnySuggestion(t *testing.T) {
	chance := rand.New(rand.NewPCG(11, 12))
	for _, theme := range []game.Theme{awkwardTheme(), standardTheme(t, game.Showcase)} {
		p := newParser(theme, order.Player)
		for range 200 {
			suggestions := slices.DeleteFunc(canonicalOrders(chance, theme, order.Player), func(o order.Order) bool { return o.Verb != order.Suggest })
			orders := order.List{pick(chance, suggestions...), {Verb: order.Wait}}
			text := strings.Join(wordings(orders), pick(chance, "\n", "\n\n", "; ", " and ", " then ", ", and then "))
			if u := p.Read(parser.Words{Text: text}, parser.Situation{}); u.Certainty != parser.Sure || !slices.Equal(u.Orders, orders) {
				t.Fatalf("%q is %s", text, verdict(u))
			}
		}
	}
}
