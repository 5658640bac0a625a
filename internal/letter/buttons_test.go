package letter_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/notice"
	"casefile/internal/table"
	"casefile/parser"
)

// addressee is the game or league that a reply is routed to.
type addressee struct {
	box   *game.Box
	view  *game.View // nil unless the reader has a seat
	roles []parser.Role
}

func addressees(n letter.Contents) map[string]addressee {
	cases, leagues := []*letter.Case{n.Case}, []*letter.League{n.League}
	if n.Digest != nil {
		cases, leagues = n.Digest.Cases, n.Digest.Leagues
	}
	all := map[string]addressee{}
	for _, c := range cases {
		if c != nil && c.View.Seat != 0 {
			all[c.ID] = addressee{c.View.Box, c.View, players}
		} else if c != nil {
			all[c.ID] = addressee{c.View.Box, nil, []parser.Role{parser.Host}}
		}
	}
	for _, l := range leagues {
		if l != nil {
			all[l.Name] = addressee{l.Box, nil, []parser.Role{parser.Invitee, parser.Manager, parser.Keeper}}
		}
	}
	return all
}

var (
	players = []parser.Role{parser.Player}
	parsers sync.Map
)

func (a addressee) read(words string) (all parser.Reading) {
	for _, role := range a.roles {
		key := [2]any{a.box.Theme().Variant, role}
		p, ok := parsers.Load(key)
		if !ok {
			p = parser.New(a.box.Theme(), role)
			parsers.Store(key, p)
		}
		reading := p.(*parser.Parser).Read(words)
		all.Problems = append(all.Problems, reading.Problems...)
		for _, order := range reading.Orders {
			if !slices.Contains(all.Orders, order) {
				all.Orders = append(all.Orders, order)
			}
		}
	}
	return all
}

// route finds whom a button's mail is for, and the orders that are left.
func route(s sent, body string) (addressee, string) {
	all := addressees(s.contents)
	for _, only := range all {
		if len(all) == 1 {
			return only, body
		}
	}
	topic, orders, _ := strings.Cut(body, "\n")
	return all[topic], orders
}

func wording(orders []game.Order) string {
	var words []string
	for _, order := range orders {
		words = append(words, order.String())
	}
	return strings.Join(words, " and ")
}

// refusal judges the orders that the rules know of.
func (a addressee) refusal(orders []game.Order) *game.Refusal {
	mail := table.Mail{Reading: parser.Reading{Orders: orders}}
	if a.view != nil && (mail.IsForTurn() || mail.Has(game.Show, game.Pass, game.Yes, game.No, game.Autoshow)) {
		return a.view.Check(orders...)
	}
	return nil
}

func TestEveryButtonIsTheOrderThatItNames(t *testing.T) {
	t.Parallel()
	verbs := map[game.Verb]bool{}
	for _, s := range corpus() {
		for _, b := range buttons(s.HTML) {
			_, query, _ := strings.Cut(b.href, "?")
			if b.to != s.ReplyTo.Email || b.subject != "Re: "+s.Subject || len(b.href) >= 1000 || strings.ContainsAny(query, "+ \n") {
				t.Fatalf("%s: a bad link: %s", s.Subject, b.href)
			}
			to, body := route(s, b.body)
			if to.box == nil {
				t.Fatalf("%s: %q names no game", s.Subject, b.body)
			}
			if strings.HasSuffix(body, " ") {
				checkDraft(t, s, to, b.label, body)
				continue
			}
			orders := to.read(parser.OwnWords(body, "", []string{s.Text})).Orders
			if wording(orders) != b.label || to.refusal(orders) != nil {
				t.Fatalf("%s: %q is read as %q: %v", s.Subject, b.label, wording(orders), to.refusal(orders))
			}
			verbs[orders[0].Verb] = true
		}
	}
	for _, verb := range []game.Verb{game.Move, game.Toward, game.Enter, game.Roll, game.Sail, game.Suggest, game.End, game.Show,
		game.Pass, game.Yes, game.No, game.Character, game.Allow, game.Back, game.Pause, game.Resume, game.Start, game.Rematch} {
		if !verbs[verb] {
			t.Errorf("no letter had a button for %q", verb)
		}
	}
	for _, verb := range []game.Verb{game.Accuse, game.Resign, game.Stop, game.Abort} {
		if verbs[verb] {
			t.Errorf("one tap can %s", verb)
		}
	}
}

// checkDraft sends a button that needs more typing: as it is, and then with two names.
func checkDraft(t *testing.T, s sent, to addressee, label, body string) {
	t.Helper()
	if orders := to.read(body).Orders; orders != nil && body != "allow " {
		t.Fatalf("%s: the unfinished %q is read as %v", s.Subject, body, orders)
	}
	first, suggests := strings.CutSuffix(body, "suggest ")
	if !suggests {
		if !strings.HasPrefix(label+" ", body) {
			t.Fatalf("%s: %q starts %q", s.Subject, label, body)
		}
		return
	}
	names := string(to.box.Cards(game.Suspect)[0] + ", " + to.box.Cards(game.Weapon)[0])
	orders := to.read(parser.OwnWords(body+names, "", []string{s.Text})).Orders
	if want := strings.ReplaceAll(first, "\n", " and ") + "suggest " + names; wording(orders) != want || to.refusal(orders) != nil {
		t.Fatalf("%s: %q is read as %q: %v", s.Subject, want, wording(orders), to.refusal(orders))
	}
}

func TestEveryWayToMoveHasAButton(t *testing.T) {
	for _, s := range corpus() {
		if s.contents.Case == nil || s.contents.Farewell {
			continue
		}
		view, offered := s.contents.Case.View, bodies(s.HTML)
		if view.MaySuggest() && !slices.Contains(offered, "suggest ") {
			t.Errorf("%s: no button starts a suggestion", s.Subject)
		}
		for _, option := range view.Options() {
			order := option.Order.String()
			if order != "" && !slices.Contains(offered, order) || option.MaySuggest && !slices.Contains(offered, order+"\nsuggest ") {
				t.Errorf("%s: %q is not among %q", s.Subject, order, offered)
			}
		}
	}
}

func TestARefusalDoesNotOfferAnAccusationOrTalkAsAButton(t *testing.T) {
	for _, first := range []game.Order{
		{Verb: game.Accuse, Cards: game.Trio{"Mr. Green", "Rope", "Hall"}},
		{Verb: game.Say, Text: "hello"},
	} {
		c, _ := start("k7m2pq", planOf(game.Mansion, "seed", 3))
		s := write(c.send(1, first, game.Order{Verb: game.End}, game.Order{Verb: game.Move, Place: "Lounge"})[0])
		offered := strings.Join(bodies(s.HTML), "\n")
		if !strings.Contains(show(s.HTML).text, "instead send: "+first.String()) || strings.Contains(offered, first.String()) {
			t.Errorf("the buttons are\n%s\nin\n%s", offered, s.Text)
		}
	}
}

func TestNoYesIsOfferedThatWouldLetAStrangerIn(t *testing.T) {
	c, _ := start("k7m2pq", planOf(game.Mansion, "seed", 3))
	asked := write(c.send(1, game.Order{Verb: game.Accuse, Cards: game.Trio{"Mr. Green", "Rope", "Hall"}, Unsure: true})[0])
	knocked := write(c.step(func(t *table.Table) { t.AskAbout(1, "eve@example.net") })[0])
	if !slices.Contains(bodies(asked.HTML), "yes") || slices.Contains(bodies(knocked.HTML), "yes") || strings.Contains(knocked.Text, "send: yes") {
		t.Errorf("asked with %q, and after a knock with %q in\n%s", bodies(asked.HTML), bodies(knocked.HTML), knocked.Text)
	}
}

func TestALongLinkGivesUpItsSubjectButNotItsToken(t *testing.T) {
	contents := find(t, func(s sent) bool { return s.contents.Digest == nil && s.contents.Asks() == "rsvp" }).contents
	renamed := *contents.League
	renamed.Name, contents.League = strings.Repeat("🔎", 80), &renamed
	yes := buttons(rewrite(contents).HTML)[0]
	if len(yes.href) >= 1000 || !strings.Contains(yes.subject, contents.Token) || yes.body != "yes" {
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
			words := parser.OwnWords(reply[0], reply[1], []string{s.Text})
			for _, to := range addressees(s.contents) {
				// Line by line too, so that no order is held back only by a problem elsewhere.
				for _, part := range append(strings.Split(words, "\n"), words) {
					key := fmt.Sprint(to.roles, to.box.Theme().Variant, part)
					if !harmless[key] && to.read(part).Orders != nil {
						t.Fatalf("%s, %s: an order is read in\n%s", s.Subject, client, part)
					}
					harmless[key] = true
				}
			}
		}
	}
}
