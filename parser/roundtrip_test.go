package parser_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/parser"
)

func wordings(orders []game.Order) []string {
	var texts []string
	for _, order := range orders {
		texts = append(texts, order.String())
	}
	return texts
}

func named(full ...string) []game.Name {
	var all []game.Name
	for _, name := range full {
		all = append(all, game.Name{Full: name})
	}
	return all
}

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

// canonicalOrders draws one order of every kind that a role has.
func canonicalOrders(chance *rand.Rand, theme game.Theme, role parser.Role) []game.Order {
	card := func(kind game.Kind) game.Card { return game.Card(pick(chance, theme.Names(kind)...).Full) }
	room := game.Place(card(game.Room))
	place := pick(chance, room, game.Place(fmt.Sprintf("%c%d", 'A'+chance.IntN(26), 1+chance.IntN(28))))
	trio := game.Trio{card(game.Suspect), card(game.Weapon), card(game.Room)}
	talk := pick(chance, "hello to Ann for me", "meeting is Friday", "accuse "+string(trio[0])+". end", "no wait?", `"so" 🙂`, "?")
	duration := fmt.Sprintf("%d%s", 1+chance.IntN(90), pick(chance, "s", "h", "d"))
	date := pick(chance, "3 January", "Friday 18:00", "2027-01-03", "2027-01-03T18:00", "3 May", "tomorrow", "Jan 3, 2027")
	zone := game.Order{Verb: game.Timezone, Text: pick(chance, "Europe/Paris", "UTC", "Etc/GMT-5", "America/Port-au-Prince", "US/Eastern")}
	address := pick(chance, "ann@example.org", "Ann <a.b+c@mail.example.org>", "no@example.org, stop@example.org", "pause.ann@example.org")
	team := pick(chance, "The Owls", "Team 3", "Salt & Pepper", "No Clue", "Start Me Up")
	seated := func(verb game.Verb, text string) game.Order {
		return pick(chance, game.Order{Verb: verb, Seat: game.Seat(1 + chance.IntN(game.MaxSeats)), Text: text},
			game.Order{Verb: verb, Card: trio[game.Suspect], Text: text})
	}
	with := func(orders []game.Order, verbs ...game.Verb) []game.Order {
		orders = append(orders, game.Order{Verb: game.CallMe, Text: pick(chance, "Tom", "Nana", "Mary-Jo O'Neill", "Zoë and Yan")},
			game.Order{Verb: game.NewAddress, Text: pick(chance, "ann@example.org", "stop.a+b@mail.example.org")})
		for _, verb := range append(verbs, game.Status, game.Help, game.Undo, game.ShowRecord) {
			orders = append(orders, game.Order{Verb: verb})
		}
		return orders
	}
	character := game.Order{Verb: game.Character, Card: trio[game.Suspect]}
	watcher := game.Order{Verb: game.Watcher, Text: "no@example.org"}
	switch role {
	case parser.Host:
		return with([]game.Order{{Verb: game.Extend, Text: duration}, {Verb: game.Announce, Text: talk},
			seated(game.Replace, pick(chance, address, "bot")), seated(game.Allow, address), seated(game.Disqualify, ""),
			seated(game.Resend, ""), seated(game.Tell, talk), watcher, {Verb: game.Pace, Text: pick(chance, "classic", "brisk")},
			{Verb: game.Copies, Text: pick(chance, "each", "nightly")}}, game.Pause, game.Resume, game.Abort, game.Rematch, game.Log)
	case parser.Keeper:
		return with([]game.Order{{Verb: game.Invite, Text: pick(chance, date, duration, "Thursday at "+date)}, {Verb: game.Announce, Text: talk},
			{Verb: game.Extend, Text: duration}, {Verb: pick(chance, game.Yes, game.No), Text: team}}, game.Start, game.Remind, game.Cancel, game.Standings)
	case parser.Manager:
		return with([]game.Order{{Verb: game.Ask, Text: team}, {Verb: game.Keep, Text: team}, {Verb: game.Drop, Text: team},
			{Verb: game.Add, Text: team + " " + address}, {Verb: game.Subscribe, Text: watcher.Text}, {Verb: game.Remove, Text: watcher.Text}}, game.Stop)
	case parser.Invitee:
		return with([]game.Order{character, zone}, game.Yes, game.No, game.Stop)
	case parser.Starter:
		return with([]game.Order{{Verb: game.InvitePeople, Text: address}, {Verb: game.NameGame, Text: team}, {Verb: game.AddBots, Text: "2"},
			{Verb: game.PickVariant, Text: string(theme.Variant)}, {Verb: game.Pace, Text: "brisk"}, {Verb: game.Extend, Text: duration}},
			game.NewGame, game.Start, game.Cancel, game.Pause, game.Resume, game.Yes, game.No, game.Stop)
	case parser.Guest:
		return with([]game.Order{zone}, game.Yes, game.No, game.Stop, game.Back)
	case parser.Player:
	}
	orders := []game.Order{{Verb: game.Move, Place: place}, {Verb: game.Toward, Place: place},
		{Verb: game.Suggest, Cards: trio}, {Verb: game.Suggest, Cards: game.Trio{trio[0], trio[1]}}, {Verb: game.Accuse, Cards: trio},
		{Verb: game.Show, Card: pick(chance, trio[:]...)}, {Verb: game.Autoshow, On: pick(chance, true, false)},
		{Verb: game.Updates, On: pick(chance, true, false)}, {Verb: game.Say, Text: talk}, {Verb: game.Team, Text: talk},
		{Verb: game.Away, Text: pick(chance, duration, "until "+date)}, character, zone,
		{Verb: game.ToHost, Text: talk}, watcher, {Verb: game.Rematch},
		{Verb: game.Updates, Text: "turns"}, {Verb: game.ShowFirst, Text: someCards(chance, theme)}}
	if theme.Variant == game.Showcase {
		orders = append(orders, game.Order{Verb: game.Enter, Place: game.Place(pick(chance, theme.Entrances...).Full)},
			game.Order{Verb: game.Sail, Place: room}, game.Order{Verb: game.Move, Place: pick(chance, game.Clockwise, game.Counterclockwise)})
	}
	orders = with(orders, game.Passage, game.Roll, game.End, game.Pass, game.Yes, game.No, game.Allow, game.Log,
		game.Notebook, game.Back, game.Resign, game.Stop, game.Nudge)
	for _, o := range orders {
		if o.Planned = slices.Contains(turnVerbs, o.Verb); o.Planned {
			orders = append(orders, o)
		}
	}
	return orders
}

var turnVerbs = []game.Verb{game.Move, game.Toward, game.Passage, game.Enter, game.Roll, game.Sail, game.Suggest, game.Accuse, game.End}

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
func inContext(orders []game.Order, i int) []game.Order {
	if orders[i].Verb == game.Wait {
		return orders[i-1 : i+1]
	}
	return orders[i : i+1]
}

func shortForm(orders []game.Order) string { return strings.Join(wordings(orders), "; ") }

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
		for role := parser.Player; role <= parser.Guest; role++ {
			p, failed := parser.New(theme, role), map[string]bool{}
			for range 200 {
				for _, order := range canonicalOrders(chance, theme, role) {
					text := order.String()
					if order.Text == "" {
						text = pick(chance, text, strings.ToUpper(text), strings.ToLower(text))
					}
					if got := p.Read(text); !slices.Equal(got.Orders, []game.Order{order}) && !failed[order.String()] {
						failed[order.String()] = true
						t.Errorf("role %d: %q gives %q and problems %v", role, text, wordings(got.Orders), got.Problems)
					}
					u := p.Understand(parser.Words{Text: text}, parser.Situation{})
					sure := u.Certainty == parser.Sure && slices.Equal(u.Orders, []game.Order{order})
					if !sure && u.Doubt.Cause != parser.SecretInTalk && !failed[order.String()] {
						failed[order.String()] = true
						t.Errorf("role %d: %q is %s", role, text, verdict(u))
					}
				}
			}
		}
	}
}

func TestWholeTurnsRoundTripHoweverJoined(t *testing.T) {
	chance := rand.New(rand.NewPCG(3, 4))
	turn := []game.Verb{game.Passage, game.Move, game.Suggest, game.Accuse, game.End, game.ShowFirst, game.Autoshow, game.Away,
		game.Nudge, game.Status, game.Say}
	for _, theme := range themes(t) {
		p := parser.New(theme, parser.Player)
		for range 500 {
			all := canonicalOrders(chance, theme, parser.Player)
			var orders []game.Order
			for _, verb := range turn {
				if chance.IntN(2) == 0 {
					orders = append(orders, all[slices.IndexFunc(all, func(o game.Order) bool { return o.Verb == verb })])
				}
			}
			if at := chance.IntN(len(turn) / 2); at < len(orders) && slices.Contains(turnVerbs, orders[at].Verb) {
				orders[at].Planned = true
			}
			if last := len(orders) - 1; last >= 0 && orders[last].Verb == game.Say {
				orders[last].Text = "your move, " + theme.Suspects[0].Full
			}
			text := strings.Join(wordings(orders), pick(chance, "\n", "\r\n", "\n\n", "; ", ". ", ", ", " and ", " then ", ", and then "))
			if got := p.Read(text); !slices.Equal(got.Orders, orders) {
				t.Fatalf("%q gives %q and problems %v", text, wordings(got.Orders), got.Problems)
			}
			button := shortForm(orders)
			if u := p.Understand(parser.Words{Text: button}, parser.Situation{}); len(orders) > 0 && u.Certainty != parser.Sure && u.Doubt.Cause != parser.SecretInTalk {
				t.Fatalf("%q is %s", button, verdict(u))
			}
		}
	}
}

func TestAWaitRoundTripsAfterAnySuggestion(t *testing.T) {
	chance := rand.New(rand.NewPCG(11, 12))
	for _, theme := range []game.Theme{awkwardTheme(), standardTheme(t, game.Showcase)} {
		p := parser.New(theme, parser.Player)
		for range 200 {
			suggestions := slices.DeleteFunc(canonicalOrders(chance, theme, parser.Player), func(o game.Order) bool { return o.Verb != game.Suggest })
			orders := []game.Order{pick(chance, suggestions...), {Verb: game.Wait}}
			text := strings.Join(wordings(orders), pick(chance, "\n", "\n\n", "; ", " and ", " then ", ", and then "))
			if u := p.Understand(parser.Words{Text: text}, parser.Situation{}); u.Certainty != parser.Sure || !slices.Equal(u.Orders, orders) {
				t.Fatalf("%q is %s", text, verdict(u))
			}
		}
	}
}
