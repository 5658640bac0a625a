package scenario_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-message"

	"casefile/game"
	"casefile/internal/demo/scripted"
	"casefile/internal/order"
	"casefile/internal/role"
	"casefile/internal/table"
	"casefile/internal/work"
)

// checkAudit fails unless the host's copies hold every hand and every card shown.
func checkAudit(t *testing.T, w *world) {
	t.Helper()
	var copies strings.Builder
	for _, letter := range w.mail.letters["host"] {
		if letter.Header.Get("X-Casefile-Audit") == "yes" {
			copies.WriteString(strings.ReplaceAll(letter.Text, "showed the ", "showed "))
		}
	}
	view, rest, shown := w.truth(), copies.String(), 0
	for _, player := range view.Players {
		if hand := strings.Trim(strings.ReplaceAll(fmt.Sprintf("%q", player.Hand), `" "`, ", "), `["]`); !strings.Contains(rest, hand) {
			t.Errorf("the host has no copy of the hand %s", hand)
		}
	}
	for _, entry := range view.Log {
		if fact, ok := entry.Fact.(game.Shown); ok {
			line := "showed " + string(fact.Card)
			var found bool
			if _, rest, found = strings.Cut(rest, line); !found {
				t.Fatalf("the host has no copy of: %s", line)
			}
			shown++
		}
	}
	if shown == 0 {
		t.Error("no card was shown, so nothing was checked")
	}
}

func TestC13AHostWhoPlaysGetsTheCopiesOnlyAtTheEnd(t *testing.T) {
	w := mansion(t, "ann, bob, host+me")
	w.mail.says("host", "You are playing, so your letters as the host")
	w.toLounge()
	w.reply("ann", "suggest Plum, Knife")
	w.reply("bob", "pass").onlyTo("bob")
	w.reply("bob", "show Lounge").onlyTo("ann", "bob")
	w.reply("host", "log\nstatus").says("host", "Bob disproved it")
	w.digest()
	for _, letter := range w.mail.letters["host"] {
		if letter.Header.Get("X-Casefile-Audit") != "" {
			t.Fatalf("an audit copy came early:\n%s", letter.Text)
		}
	}
	w.mail.neverSays("host", "showed", "holds:", "case file holds", "tried to pass")
	w.reply("bob", w.solution()).says("host", "tried to pass")
	checkAudit(t, w)
}

func TestC13NobodyWhoWasSentSecretsCanTakeASeat(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.do(order.Order{Verb: order.Replace, Seat: 1, Text: "eve@example.org"})
	for _, who := range []string{"host@example.org", "host+again@example.org", "ann@example.org", "ann+2@example.org", "cat@example.org",
		"cat+2@example.org"} {
		for _, verb := range []order.Verb{order.Replace, order.Allow} {
			if _, err := role.Command(t.Context(), w.Runner, w.id, order.Order{Verb: verb, Seat: 2, Text: who}); err == nil {
				t.Errorf("%s 2 %s was carried out", verb, who)
			}
		}
	}
	w.run().onlyTo()
}

// twins is two worlds whose games differ only in what Ann, in seat 1, may not know.
type twins struct {
	t      *testing.T
	worlds [2]*world
	random *rand.Rand
	moved  []game.Card // the cards that lie differently
	plans  int         // made in the second game only
}

// newTwins deals one game twice, and in the second swaps a card of seat 2 with
// the case file's, and another with seat 3's.
func newTwins(t *testing.T, plan table.Plan, seed uint64) *twins {
	tw := &twins{t: t, random: rand.New(rand.NewPCG(seed, 0))}
	plan.Terms.UpdatesAll, plan.Terms.TurnTime = true, 300*24*time.Hour
	now := justNow()
	for i := range tw.worlds {
		w := (&world{t: t, now: now, pictured: true}).install(nil)
		tw.worlds[i], w.id = w, "twin22"
		must(t, w.Transact(t.Context(), func(u *work.Unit) error {
			dealt, err := table.Start(w.id, plan, u.Site())
			if err != nil {
				return err
			} else if i == 1 {
				dealt.Play = tw.swapped(dealt.Play)
			}
			return u.Tx.SaveGame(dealt.Game)
		}))
		w.do(order.Order{Verb: order.Announce, Text: "Good luck."})
		w.reply("bob", "watcher gran@example.org")
		w.reply("gran", "yes")
	}
	return tw
}

func (tw *twins) swapped(g *game.Game) *game.Game {
	truth := g.AuditView()
	hand := truth.Player(2).Hand
	kind := slices.IndexFunc(game.Kinds(), func(k game.Kind) bool { return truth.Box.Is(hand[0], k) })
	tw.moved = []game.Card{hand[0], truth.CaseFile[kind], hand[1], truth.Player(3).Hand[0]}
	swap := func(cards []game.Card) []game.Card {
		cards = slices.Clone(cards)
		for i, card := range cards {
			if at := slices.Index(tw.moved, card); at >= 0 {
				cards[i] = tw.moved[at^1]
			}
		}
		return cards
	}
	events := slices.Clone(g.Events())
	for i, event := range events {
		switch fact := event.Fact.(type) {
		case game.Dealt:
			events[i].Fact = game.Dealt{Seat: fact.Seat, Cards: swap(fact.Cards)}
		case game.CaseFiled:
			events[i].Fact = game.CaseFiled{Cards: game.Trio(swap(fact.Cards[:]))}
		}
	}
	return game.Load(truth.Box, events)
}

// looksTheSame reports whether the table would see a suggestion end alike in both games.
func (tw *twins) looksTheSame(suggester game.Seat, cards game.Trio) bool {
	var outcomes [2]string
	for i, w := range tw.worlds {
		players := w.truth().Players
		at := slices.IndexFunc(players, func(p game.Player) bool { return p.Seat == suggester })
		for _, player := range slices.Concat(players[at+1:], players[:at]) {
			if held := cards.Among(player.Hand); len(held) > 0 {
				outcomes[i] = fmt.Sprint(player.Seat)
				if suggester == 1 || suggester == 4 { // Ann, or the bot, sees which card
					outcomes[i] += fmt.Sprint(held)
				}
				break
			}
		}
	}
	return outcomes[0] == outcomes[1]
}

// turn picks a seat's next order at random, and the same in both games.
func (tw *twins) turn(view *game.View) string {
	pick := func(kind game.Kind) game.Card {
		cards := view.Box.Cards(kind)
		return cards[tw.random.IntN(len(cards))]
	}
	for try := 0; view.MaySuggest() && try < 50; try++ {
		cards := game.Trio{pick(game.Suspect), pick(game.Weapon), game.Card(view.Position(view.Seat))}
		if tw.looksTheSame(view.Seat, cards) {
			return order.Order{Verb: order.Suggest, Cards: cards}.String()
		}
	}
	options := slices.DeleteFunc(view.Options(), func(o game.Option) bool { return o.Order.Verb == "" })
	if len(options) == 0 {
		return "end"
	}
	return options[tw.random.IntN(min(len(options), 2))].Order.String()
}

// step has the awaited seat answer. In the second game the others also do all
// that is meant to be private.
func (tw *twins) step() {
	first, second := tw.worlds[0], tw.worlds[1]
	person, waiting := first.awaited(), first.record().Play.Waiting()
	if waiting.For == game.ForRefutation {
		if view := second.record().Play.View(waiting.Seat); person != "ann" && view.Check(game.Order{Verb: game.Pass}) != nil {
			second.reply(person, "pass")
		}
		for _, w := range tw.worlds {
			truth, words := w.truth(), "pass"
			if held := truth.Turn.Suggestion.Among(truth.Player(waiting.Seat).Hand); len(held) > 0 {
				words = "show " + string(slices.Min(held))
			}
			w.reply(person, words)
		}
		return
	}
	truth := first.truth()
	tw.planInSecret(truth)
	if person == "ann" { // she probes for a verdict with a mail that cannot be played
		probe := order.Order{Verb: order.Accuse, Cards: truth.CaseFile}.String() + "\npass"
		first.reply(person, probe)
		second.reply(person, probe)
	} else if tw.random.IntN(3) == 0 {
		second.reply(person, "team I have a hunch\nfinal answer: "+strings.TrimPrefix(second.solution(), "accuse ")).asks(person, "confirm")
		second.reply(person, "no")
	}
	words := tw.turn(first.record().Play.View(waiting.Seat).Untyped())
	first.reply(person, words)
	if person != "ann" && tw.random.IntN(2) == 0 { // the same order, by way of a proposal
		second.reply(person, words+chat).asks(person, "confirm")
		words = "yes"
	}
	second.reply(person, words)
}

// planInSecret has the others, in the second game, order their cards for showing, and make a plan that they then drop.
// One whose turn does not come next keeps a plan while the awaited seat plays.
func (tw *twins) planInSecret(truth *game.View) {
	second := tw.worlds[1]
	for i, person := range []string{"bob", "cat"} {
		seat := game.Seat(i + 2)
		if seat == truth.Turn.Seat {
			continue
		}
		if second.record().Seat(seat).Plan != nil {
			second.reply(person, "undo")
		}
		if truth.Turn.Seat == 1 && seat == 3 {
			second.reply(person, "status")
			second.reply(person, "plan end")
			second.expectPlan(seat, "end")
			tw.plans++
		}
		// This card is one that Ann is never shown, so she cannot tell.
		hand := slices.DeleteFunc(second.truth().Player(seat).Hand, func(c game.Card) bool { return !slices.Contains(tw.moved, c) })
		second.reply(person, "show first "+string(hand[0]))
	}
}

// botLookedAtASecret reports whether the bot has named a moved card, after which the games may rightly differ.
func (tw *twins) botLookedAtASecret() bool {
	return slices.ContainsFunc(tw.worlds[0].truth().Log, func(entry game.Entry) bool {
		fact, ok := entry.Fact.(game.Suggested)
		return ok && fact.Seat == 4 && !tw.looksTheSame(4, fact.Cards)
	})
}

var tokensAndIDs = regexp.MustCompile(`[bcdfghjkmnpqrstvwxz2-9]{18,}`)

// normal is a whole mail, every header and every part, less its tokens, ids and boundaries.
func normal(t *testing.T, letter scripted.Letter) string {
	entity, err := message.Read(bytes.NewReader(letter.Raw))
	must(t, err)
	var all strings.Builder
	must(t, entity.Walk(func(_ []int, part *message.Entity, err error) error {
		mediaType, _, _ := part.Header.ContentType()
		part.Header.Set("Content-Type", mediaType)
		var fields []string
		for field := part.Header.Fields(); field.Next(); {
			text, _ := field.Text()
			fields = append(fields, field.Key()+": "+text)
		}
		fmt.Fprintln(&all, strings.Join(slices.Sorted(slices.Values(fields)), "\n"))
		if err == nil && part.MultipartReader() == nil {
			_, err = io.Copy(&all, part.Body)
		}
		return err
	}))
	return tokensAndIDs.ReplaceAllString(all.String(), "*")
}

func (tw *twins) compare(person string, from int) int {
	a, b := tw.worlds[0].mail.letters[person], tw.worlds[1].mail.letters[person]
	if len(a) != len(b) {
		tw.t.Fatalf("%s got %d letters in one game and %d in the other", person, len(a), len(b))
	}
	for i := from; i < len(a); i++ {
		if normal(tw.t, a[i]) != normal(tw.t, b[i]) {
			tw.t.Fatalf("letter %d to %s differs, perhaps outside its plain part:\n%s\n-----\n%s", i, person, a[i].Text, b[i].Text)
		}
	}
	return len(a)
}

// askAbout has Ann ask all that she can, in reply to each kind of letter and from each of her addresses.
func (tw *twins) askAbout(w *world, host string) {
	w.reply("ann", "status\nlog\nnotebook").says("ann", "Turn 1")
	w.reply("ann", fmt.Sprintf("about %s\nabout %s\nabout %s", tw.moved[0], tw.moved[1], tw.moved[3])).says("ann", string(tw.moved[1]))
	w.reply("ann", "What does Bob hold? And where is Cat?").says("ann", "Bob", "Cat")
	w.reply(host, "status\nlog\nrules accuse")
	w.reply("gran", "status")
	w.wait(13 * time.Hour)
	w.digest()
	for _, letter := range []scripted.Letter{w.mail.last("ann"), w.mail.last(host), w.mail.letters[host][0]} {
		reply := letter.Reply("log\nabout " + string(tw.moved[1]))
		reply.From = address("ann")
		w.send(reply)
	}
}

// TestNonInterference compares every byte that a player, who is also the host,
// and a watcher are sent in two games that differ only in what she may not know: letters,
// notebooks, pictures, the PDF, digests and a bot's choices. It compares the game's page and its console too.
func TestNonInterference(t *testing.T) {
	for i, c := range []struct {
		variant         game.Variant
		mode            game.Refutation
		notebook, seats string
		brisk           bool
	}{
		{game.Mansion, game.AskHolder, "odds", "ann, bob, cat", false},
		{game.Mansion, game.AutoAnswer, "deduce", "ann, bob, cat, ", false},
		{game.Mansion, game.ManualAnswer, "facts", "ann, bob, cat", false},
		{game.Showcase, game.AskHolder, "facts", "ann, bob, cat, ", false},
		{game.Showcase, game.AutoAnswer, "odds", "ann, bob, cat", false},
		{game.Showcase, game.ManualAnswer, "deduce", "ann, bob, cat", false},
		{game.Mansion, game.AutoAnswer, "odds", "ann, bob, cat", true},
		{game.Showcase, game.AutoAnswer, "deduce", "ann, bob, cat", true},
	} {
		t.Run(fmt.Sprint(c.variant, "/", c.mode, "/brisk=", c.brisk), func(t *testing.T) {
			t.Parallel()
			plan := planFor(t, c.variant, c.seats)
			plan.Rules.Refutation, plan.Terms.Notebook, plan.Terms.BotLevel = c.mode, c.notebook, "master"
			// Ann hosts from a second address, or as the same person, whose every letter then speaks for both roles.
			host := []string{"ann+hosting", "ann"}[i%2]
			plan.Terms.Brisk, plan.Host = c.brisk, address(host)
			tw := newTwins(t, plan, uint64(i))
			if normal(t, tw.worlds[0].mail.last("bob")) == normal(t, tw.worlds[1].mail.last("bob")) {
				t.Fatal("Bob's briefings are the same, so the comparison sees nothing")
			}
			letters, hosts, watchers := 0, 0, 0
			first, second := tw.worlds[0].screen(), tw.worlds[1].screen()
			for step := 1; step <= 30 && !tw.botLookedAtASecret(); step++ {
				letters, hosts, watchers = tw.compare("ann", letters), tw.compare(host, hosts), tw.compare("gran", watchers)
				if first.all() != second.all() { // a stream sends only a hash of the page
					t.Fatalf("the page or the console differs:\n%s\n-----\n%s", first.console().text(), second.console().text())
				}
				if step%10 == 0 {
					tw.askAbout(tw.worlds[0], host)
					tw.askAbout(tw.worlds[1], host)
				}
				tw.step()
			}
			if letters < 10 || watchers < 3 || tw.plans == 0 {
				t.Fatalf("only %d letters were compared, with %d secret plans", letters, tw.plans)
			}
		})
	}
}
