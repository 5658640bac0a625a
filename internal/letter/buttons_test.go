package letter_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"casefile/game"
	"casefile/internal/bot/deduce"
	"casefile/internal/letter"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/question"
	"casefile/internal/table"
	"casefile/parser"
	"casefile/parser/language"
)

// addressee is the game or league that a reply is routed to.
type addressee struct {
	box   *game.Box
	view  *game.View // nil unless the reader has a seat
	roles order.Role
}

func addressees(n letter.Contents) map[string]addressee {
	cases, leagues := []*letter.Case{n.Case}, []*letter.League{n.League}
	if n.Digest != nil {
		cases, leagues = n.Digest.Cases, n.Digest.Leagues
	}
	all := map[string]addressee{}
	for _, c := range cases {
		if c != nil && c.View.Seat != 0 {
			all[c.ID] = addressee{c.View.Box, c.View, order.Player}
		} else if c != nil {
			all[c.ID] = addressee{c.View.Box, nil, order.Host}
		}
	}
	for _, l := range leagues {
		if l != nil {
			all[l.Name] = addressee{l.Box, nil, order.Member | order.Invitee | order.Manager | order.Keeper}
		}
	}
	return all
}

var parsers sync.Map

func (a addressee) parser() *parser.Parser {
	p, ok := parsers.Load(a.box.Theme().Variant)
	if !ok {
		p = parser.New(language.English(), a.box.Theme(), 0)
		parsers.Store(a.box.Theme().Variant, p)
	}
	return p.(*parser.Parser).For(a.roles)
}

// route finds whom a button's mail is for, and the orders that are left.
func route(s sent, body string) (addressee, string) {
	all := addressees(s.contents)
	for _, only := range all {
		if len(all) == 1 {
			return only, body
		}
	}
	topic, orders, _ := strings.Cut(body, ": ")
	return all[topic], orders
}

func wording(orders order.List) string { return strings.ReplaceAll(orders.String(), "; ", " and ") }

// refusal judges the orders that the rules know of.
func (a addressee) refusal(orders order.List) *game.Refusal {
	if a.view != nil && !orders.IsPlanned() {
		return a.view.Check(orders.Plays()...)
	}
	return nil
}

func TestEveryButtonIsTheOrderThatItNames(t *testing.T) {
	t.Parallel()
	verbs := map[order.Verb]bool{}
	for _, s := range corpus() {
		for _, b := range buttons(s.HTML) {
			verbs[checkButton(t, s, b)] = true
		}
	}
	for _, verb := range []order.Verb{order.Move, order.Toward, order.Enter, order.Roll, order.Sail, order.Suggest, order.End, order.Show,
		order.Pass, order.Yes, order.No, order.Character, order.Allow, order.Back, order.Pause, order.Resume, order.Start, order.Rematch} {
		if !verbs[verb] {
			t.Errorf("no letter had a button for %q", verb)
		}
	}
	for _, verb := range []order.Verb{order.Resign, order.Stop, order.Abort} {
		if verbs[verb] {
			t.Errorf("one tap can %s", verb)
		}
	}
}

// buttonSubject has no room for anybody's text.
var buttonSubject = regexp.MustCompile(`^Re: \[casefile [a-z0-9]+\] \[\w+\]$`)

// checkButton sends a button, and returns the verb of the first order that it gives.
func checkButton(t *testing.T, s sent, b button) order.Verb {
	t.Helper()
	_, query, _ := strings.Cut(b.href, "?")
	if b.to != s.ReplyTo.Email || !buttonSubject.MatchString(b.subject) || !strings.Contains(b.subject, s.contents.Token) || len(b.href) >= 1000 || strings.ContainsAny(query, "+ \n") ||
		strings.Contains(b.body, "\n") {
		t.Fatalf("%s: a bad link: %s", s.Subject, b.href)
	}
	to, body := route(s, b.body)
	if to.box == nil {
		t.Fatalf("%s: %q names no game", s.Subject, b.body)
	}
	if strings.HasSuffix(body, " ") {
		if to.view != nil {
			t.Fatalf("%s: a player is offered %q, which would be refused as it stands", s.Subject, body)
		}
		checkDraft(t, s, to, b.label, body)
		return ""
	}
	situation := parser.Situation{View: to.view}
	if asked := s.contents.Question; asked != nil {
		situation.Proposed, situation.Final = true, asked.Orders.Any(order.Final)
	}
	u := to.parser().Read(to.parser().FindWords(b.subject, body, "", []string{s.Text}), situation)
	orders := u.Orders
	isPick := orders.Has(order.Suggest) && string(orders[len(orders)-1].Cards[game.Weapon]) == b.label
	if wording(orders) != b.label && !isPick || u.Certainty != parser.Sure || to.refusal(orders) != nil {
		t.Fatalf("%s: %q is read as %q (%s): %v", s.Subject, b.label, wording(orders), u.Certainty, to.refusal(orders))
	}
	if deck := deduce.NewDeck(to.box); orders.Has(order.Accuse) && deduce.All(to.view).Candidates() != deck.Set(orders[0].Cards[:]...) {
		t.Fatalf("%s: one tap sends %q, which could be wrong", s.Subject, b.label)
	}
	return orders[0].Verb
}

// checkDraft sends a host's or a keeper's button that needs more typing, as it is.
func checkDraft(t *testing.T, s sent, to addressee, label, body string) {
	t.Helper()
	if orders := to.parser().Orders(body); orders.Except(order.Tells) != nil && body != "allow " || !strings.HasPrefix(label+" ", body) {
		t.Fatalf("%s: %q starts %q, which is read as %v", s.Subject, label, body, orders)
	}
}

func checkPairs(t *testing.T, view *game.View, offered []string) {
	for _, suspect := range view.Box.Cards(game.Suspect) {
		for _, weapon := range view.Box.Cards(game.Weapon) {
			if pair := fmt.Sprintf("suggest %s, %s", suspect, weapon); view.MaySuggest() && !slices.Contains(offered, pair) {
				t.Fatalf("no button sends %q, only %q", pair, offered)
			}
		}
	}
}

func TestOptionsHasEveryMoveAndEveryPair(t *testing.T) {
	t.Parallel()
	for _, s := range corpus() {
		if s.contents.Case == nil || s.contents.Asks() != "turn" || s.contents.Question != nil {
			continue
		}
		s.contents.Answer.Answer, s.contents.Answer.Brief = table.AnswerTo(order.Of(order.Options)), true
		s = rewrite(s.contents)
		for _, b := range buttons(s.HTML) {
			checkButton(t, s, b)
		}
		view, offered := s.contents.Case.View, bodies(s.HTML)
		checkPairs(t, view, offered)
		for _, option := range view.Options() {
			move := option.Order.String()
			whole := slices.IndexFunc(offered, func(body string) bool { return strings.HasPrefix(body, move+"; suggest ") })
			if move != "" && !slices.Contains(offered, move) || option.MaySuggest != (whole >= 0) {
				t.Fatalf("%s: %q is not among %q", s.Subject, move, offered)
			} else if whole < 0 {
				continue
			}
			for _, card := range addressees(s.contents)[s.contents.Case.ID].parser().Orders(offered[whole])[1].Cards[:2] {
				if deduce.Facts(view).InCaseFile(card) == deduce.No {
					t.Errorf("%s: %q names a card that is crossed off", s.Subject, offered[whole])
				}
			}
		}
	}
}

func TestTheSuggestedPairIsDrawnBySeatAndTurn(t *testing.T) {
	c, _ := start("k7m2pq", planOf(game.Mansion, "seed", 3))
	offered := func() string {
		s := write(c.send(1, order.Order{Verb: order.Status})[0])
		return regexp.MustCompile(`suggest [^;\n]*, [^;\n]*`).FindString(strings.Join(bodies(s.HTML), "\n"))
	}
	pairs := map[string]bool{}
	c.send(1, order.Order{Verb: order.Move, Place: "Lounge"})
	for range 8 { // she learns nothing meanwhile, so a fixed choice would never change
		c.send(2, order.Order{Verb: order.End})
		c.send(3, order.Order{Verb: order.End})
		pair := offered()
		if pairs[pair] = true; pair == "" || offered() != pair {
			t.Fatalf("one turn offered %q, and then %q", pair, offered())
		}
		c.send(1, order.Order{Verb: order.End})
	}
	if len(pairs) < 4 {
		t.Errorf("eight turns offered only %v", pairs)
	}
}

func TestNeitherAnAccusationNorTalkIsOfferedAsAButton(t *testing.T) {
	c, _ := start("k7m2pq", planOf(game.Mansion, "seed", 3))
	end, lounge := order.Order{Verb: order.End}, order.Order{Verb: order.Move, Place: "Lounge"}
	refusal := c.send(1, order.Order{Verb: order.Accuse, Cards: game.Trio{"Mr. Green", "Rope", "Hall"}}, end, lounge)
	proposal := c.step(func(t *table.Table) {
		t.Tell(recordOf(c.site, "ann"), table.Answer{Direct: true, Alone: true, Question: ask(t, question.Proposal, 1, lounge),
			Others: []order.List{{{Verb: order.Say, Text: "hello"}, end}}})
	})
	for _, want := range []struct {
		notices      []notice.Notice
		text, unsafe string
	}{
		{refusal, "send this instead: accuse Mr. Green, Rope, Hall", "accuse"},
		{proposal, "instead, send: end and say hello", "hello"},
	} {
		s := write(want.notices[0])
		if offered := strings.Join(bodies(s.HTML), "\n"); !strings.Contains(show(s.HTML).text, want.text) || strings.Contains(offered, want.unsafe) {
			t.Errorf("the buttons are\n%s\nin\n%s", offered, s.Text)
		}
	}
}

func TestNoYesIsOfferedThatWouldLetAStrangerIn(t *testing.T) {
	c, _ := start("k7m2pq", planOf(game.Mansion, "seed", 3))
	accusation := order.Order{Verb: order.Accuse, Cards: game.Trio{"Mr. Green", "Rope", "Hall"}}
	asked := write(c.step(func(t *table.Table) { askToConfirm(t, 1, accusation) })[0])
	knocked := write(c.step(func(t *table.Table) { askAbout(t, 1, "eve@example.net") })[0])
	if !slices.Contains(bodies(asked.HTML), "yes") || !slices.Contains(bodies(knocked.HTML), "allow") ||
		slices.Contains(bodies(knocked.HTML), "yes") || strings.Contains(knocked.Text, "send: yes") {
		t.Errorf("asked with %q, and after a knock with %q in\n%s", bodies(asked.HTML), bodies(knocked.HTML), knocked.Text)
	}
}

func TestNobodysTextIsInAButtonsSubject(t *testing.T) {
	contents := find(t, func(s sent) bool { return s.contents.Digest == nil && s.contents.Asks() == "rsvp" }).contents
	renamed := *contents.League
	renamed.Name, contents.League = "R&B "+strings.Repeat("🔎", 80), &renamed
	yes := buttons(rewrite(contents).HTML)[0]
	if !buttonSubject.MatchString(yes.subject) || !strings.Contains(yes.subject, contents.Token) || yes.body != "yes" {
		t.Errorf("the link is %s", yes.href)
	}
}

func TestAQuotedLetterGivesNoOrder(t *testing.T) {
	t.Parallel()
	const attribution = "On Fri, 1 Mar 2030 at 12:00, Casefile &lt;clue@example.org&gt; wrote:"
	harmless := map[string]bool{}
	for i, s := range corpus() {
		if s.contents.Asks() == notice.Nothing && i%4 != 0 {
			continue
		}
		text := show(s.HTML).text
		for client, reply := range map[string][2]string{
			"Gmail": {"", `<br><div class="gmail_quote"><div class="gmail_attr">` + attribution + `</div><blockquote class="gmail_quote">` + s.HTML + `</blockquote></div>`},
			"Apple": {"", `<div><br><blockquote type="cite">` + attribution + `</blockquote></div><blockquote type="cite">` + s.HTML + `</blockquote>`},
			"Outlook": {"", `<hr><div id="divRplyFwdMsg"><b>From:</b> Casefile<br><b>Sent:</b> 1 March 2030<br><b>Subject:</b> ` +
				s.Subject + `</div><div>` + s.HTML + `</div>`},
			"pasted HTML": {"", s.HTML},
			"pasted text": {text, ""},
		} {
			for _, to := range addressees(s.contents) {
				words := to.parser().FindWords("Re: "+s.Subject, reply[0], reply[1], []string{s.Text})
				// Line by line too, so that no order is held back only by a problem elsewhere.
				for _, part := range append(strings.Split(words.Text, "\n"), words.Text) {
					key := fmt.Sprint(to.roles, to.box.Theme().Variant, part)
					if words.Text = part; harmless[key] {
						continue
					}
					if u := to.parser().Read(words, parser.Situation{}); u.Certainty == parser.Sure && u.Orders.Except(order.Tells) != nil {
						t.Fatalf("%s, %s: an order is read in\n%s", s.Subject, client, part)
					}
					harmless[key] = true
				}
			}
		}
	}
}
