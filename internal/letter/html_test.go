package letter_test

import (
	"encoding/hex"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/bot/deduce"
	"casefile/internal/letter"
	"casefile/internal/letter/draw"
	"casefile/internal/order"
	"casefile/internal/table"
	"casefile/mailer"
)

func TestPreviewsNameNoCard(t *testing.T) {
	for _, s := range corpus() {
		for _, text := range []string{s.Text, show(s.HTML).text} {
			preview := s.Subject + text[:min(len(text), 200)]
			for _, to := range addressees(s.contents) {
				if s.contents.Case == nil && s.contents.Digest == nil && s.contents.League.Report == nil {
					continue // a league's own letter has no cards, only the characters that teams play
				}
				if slices.ContainsFunc(to.box.Deck(), func(c game.Card) bool { return strings.Contains(preview, string(c)) }) {
					t.Errorf("a card is named in %q", preview)
				}
			}
		}
	}
}

func TestTheHTMLHasAllOfThePlainPartInTheSameOrder(t *testing.T) {
	squeeze := strings.NewReplacer(" ", "", "\n", "", ",", "", ".", "", `"`, "").Replace
	for _, s := range corpus() {
		rest := squeeze(show(s.HTML).text)
		for line := range strings.Lines(s.Text) {
			var found bool
			if _, rest, found = strings.Cut(rest, squeeze(strings.Trim(line, "-=\n"))); !found {
				t.Fatalf("%s: the HTML lacks %q", s.Subject, line)
			}
		}
	}
}

func TestATurnHasItsMovesThenTheBoardTheNotebookAndTheNews(t *testing.T) {
	rest := show(find(t, isLaterTurn).HTML).text
	for _, want := range []string{"Please answer by Saturday 2 March", "Your move", "Send: move", "A map of the board", "Your notebook", "Still possible", "What has happened"} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of place", want)
		}
	}
}

// Thunderbird's dark theme lightens all text, but keeps any background that is darker than 200.
func TestEveryBackgroundIsLightOrHasLightText(t *testing.T) {
	_, body, _ := strings.Cut(embedded("letter.html"), "</head>")
	found := regexp.MustCompile(`background:#(\w{6})`).FindAllStringSubmatch(body, -1)
	for _, colour := range found {
		rgb := must(hex.DecodeString(colour[1]))
		if luminance := 0.2125*float64(rgb[0]) + 0.7154*float64(rgb[1]) + 0.0721*float64(rgb[2]); luminance <= 200 && luminance > 80 {
			t.Errorf("#%s has a luminance of %.0f", colour[1], luminance)
		}
	}
	if len(found) < 5 || regexp.MustCompile(`<body[^>]* class=|<th[^>]* align=`).MatchString(body) {
		t.Error("no colours were found, or the markup has what Roundcube drops")
	}
}

func TestTheGridIsTheNotebook(t *testing.T) {
	s := find(t, isLaterTurn)
	view, text := s.contents.Case.View, show(s.HTML).text
	_, candidates, _ := strings.Cut(s.Text, "Still possible:")
	candidates, _, _ = strings.Cut(candidates, "==")
	notes, signs := deduce.All(view), map[deduce.Mark]string{deduce.Yes: " ✓", deduce.No: " ×"}
	for _, card := range view.Box.Deck() {
		row := "\n" + string(card)
		for _, player := range view.Players {
			row += signs[notes.Holds(player.Seat, card)]
		}
		if _, odds, open := strings.Cut(candidates, string(card)+" ("); open {
			odds, _, _ = strings.Cut(odds, ")")
			row += " " + odds
		}
		if row += signs[notes.InCaseFile(card)] + "\n"; !strings.Contains(text, row) {
			t.Errorf("the grid lacks the row %q", row)
		}
	}
}

func TestLettersAreSelfContainedAndRepeatable(t *testing.T) {
	t.Parallel()
	for _, s := range corpus() {
		var attached []string
		for _, picture := range s.Pictures {
			attached = append(attached, "cid:"+picture.ID)
		}
		page := show(s.HTML)
		if !slices.Equal(page.images, attached) || strings.Contains(s.HTML, "url(") || strings.Contains(s.HTML, "ZgotmplZ") {
			t.Errorf("%s shows %q, and carries %q", s.Subject, page.images, attached)
		}
		for _, l := range page.links {
			if !strings.HasPrefix(l.href, "mailto:clue") && l.href != "https://meet.example.org/clue?room=1&pin=2" {
				t.Errorf("%s links to %s", s.Subject, l.href)
			}
		}
	}
	s := find(t, isLaterTurn)
	again := must(newWriter(letter.Settings{Board: sketch}).WriteContents(s.contents, noon))
	if strings.ReplaceAll(again.HTML, again.MessageID, s.MessageID) != s.HTML {
		t.Error("one notice gave two letters")
	}
}

func TestPeoplesTextStaysText(t *testing.T) {
	tame := lettersWith("harmless")
	for _, text := range []string{
		`<script>x</script><a href="https://evil.example">tap</a><img src=x>`,
		"AAAAAAAAAAAAAAAAAAAAAAAAAAorder\x1fend\x1fresignAAAAAAAAAAAAAAAAAAAAAAAAAA",
		"x\n# Your move\n- Send: <b>end</b>", `{{word "log"}}&lt;i&gt;`, "https://evil.example/ mailto:eve@evil.example",
	} {
		wild := lettersWith(text)
		for i := range wild {
			before, after := show(tame[i].HTML), show(wild[i].HTML)
			printed := strings.ReplaceAll(strings.NewReplacer("\n", " ", "\x1f", "").Replace(text), `"`, "'")
			if !slices.Equal(before.tags, after.tags) || !slices.Equal(bodies(tame[i].HTML), bodies(wild[i].HTML)) ||
				!strings.Contains(strings.ReplaceAll(after.text, `"`, "'"), printed) {
				t.Errorf("%q changed the markup, or is not in\n%s", text, after.text)
			}
		}
	}
}

// lettersWith puts text wherever people can.
func lettersWith(text string) (all []sent) {
	plan := planOf(game.Mansion, "seed", 3)
	plan.Seats[0].Team, plan.Seats[0].Members[0].Name, plan.League, plan.Terms.Link = text, text, text, "javascript:"+text
	c, notices := start("k7m2pq", plan)
	notices = append(notices, c.send(1, order.Order{Verb: order.Say, Text: text}, order.Order{Verb: order.End})...)
	notices = append(notices, c.step(func(t *table.Table) {
		t.ReportFailure(table.Failure{Address: text, Trouble: text})
		askAbout(t, 3, strings.ReplaceAll(strings.ReplaceAll(text, "\n", " "), "\x1f", "")) // an address has no such characters
	})...)
	for _, n := range notices {
		all = append(all, write(n))
	}
	return all
}

func TestALongDigestIsCutOnlyInTheHTML(t *testing.T) {
	t.Parallel()
	site := newSite()
	digest := digestTo(site, "ann")
	for _, id := range strings.Fields("b c d f g h j k m n") {
		other, _ := startAt(site, id, planOf(game.Mansion, id, 3))
		digest = digest.WithNewsOf(other.table(), noon)
	}
	s := write(digest)
	if len(s.HTML) > 80_000 || !strings.Contains(s.HTML, "The plain-text version") || !strings.HasSuffix(s.HTML, "</html>\n") {
		t.Errorf("%s has %d bytes of HTML", s.Subject, len(s.HTML))
	}
	if strings.Count(s.Text, "== Case ") != 10 || s.Attachments != nil {
		t.Errorf("%d files, and the text:\n%s", len(s.Attachments), s.Text)
	}
}

func TestAFirstTurnWithItsBoardAndPDFIsSmall(t *testing.T) {
	t.Parallel()
	painter := newWriter(letter.Settings{})
	for _, variant := range []game.Variant{game.Mansion, game.Showcase} {
		_, notices := start("k7m2pq", planOf(variant, "seed", 6))
		mail := writeWith(painter, notices[1])
		if size := len(must(mail.Render())); size > 150_000 || len(mail.Pictures) != 1 || len(mail.Attachments) != 1 {
			t.Errorf("%s: %d bytes, %d pictures and %d attachments", variant, size, len(mail.Pictures), len(mail.Attachments))
		}
	}
}

func TestABoardThatFailsHoldsUpNoLetter(t *testing.T) {
	s := find(t, isLaterTurn)
	for _, board := range []func(*game.View) (draw.Picture, error){
		func(*game.View) (draw.Picture, error) { return draw.Picture{}, errors.New("no ink") },
		func(*game.View) (draw.Picture, error) { panic("no paper") },
	} {
		mail, err := newWriter(letter.Settings{Board: board}).WriteContents(s.contents, noon)
		if err != nil || mail.Text != s.Text || mail.Pictures != nil || show(mail.HTML).images != nil || buttons(mail.HTML) == nil {
			t.Errorf("%v, with %d pictures", err, len(mail.Pictures))
		}
	}
}

func TestATeamSharesOneDrawingAndAnAuditCopyHasNone(t *testing.T) {
	drawn := 0
	w := newWriter(letter.Settings{Board: func(v *game.View) (draw.Picture, error) { drawn++; return sketch(v) }})
	plan := planOf(game.Mansion, "seed", 3)
	plan.Seats[1].Members = []mailer.Address{person("bob"), person("bea"), person("ben")}
	c, briefings := start("k7m2pq", plan)
	pictures := 0
	for _, n := range append(c.send(1, order.Order{Verb: order.End}), briefings[0]) {
		pictures += len(writeWith(w, n).Pictures)
	}
	if drawn != 1 || pictures != 3 {
		t.Errorf("%d drawings for %d pictures", drawn, pictures)
	}
}

func BenchmarkTurnLetter(b *testing.B) {
	contents := find(b, isLaterTurn).contents
	shown := *contents.Case
	shown.Notebook, contents.Case = table.FactsNotebook, &shown
	view := *shown.View
	picture := draw.Picture{PNG: must(newWriter(letter.Settings{}).WriteContents(contents, noon)).Pictures[0].PNG}
	for name, settings := range map[string]letter.Settings{
		"all":      {},
		"the-rest": {Board: func(*game.View) (draw.Picture, error) { return picture, nil }},
	} {
		b.Run(name, func(b *testing.B) {
			w, size := newWriter(settings), 0
			for b.Loop() {
				fresh := view // or the writer would know it, and not draw
				shown.View = &fresh
				size = len(must(must(w.WriteContents(contents, noon)).Render()))
			}
			b.ReportMetric(float64(size), "bytes/mail")
		})
	}
}
