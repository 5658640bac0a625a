package letter

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"sync"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/letter/draw"
	"casefile/internal/table/recap"
	"casefile/mailer"
)

// Recap is the game's story, if this letter is to tell it.
func (p *page) Recap() *recap.Recap { return p.Case.Recap }

// Then is the page with each seat's people as they were when a turn's suggestion or accusation was made.
func (p *page) Then(turn int) *page {
	then := *p
	then.later = p.View.Log[1+slices.IndexFunc(p.View.Log, func(e game.Entry) bool {
		_, suggested := e.Fact.(game.Suggested)
		_, accused := e.Fact.(game.Accused)
		return e.Turn == turn && (suggested || accused)
	}):]
	return &then
}

// Solver is who won, for a subject or a lead, which name no card.
func (p *page) Solver() catalog.Noun {
	var name catalog.Words
	switch team, mine := p.team(p.View.Winner), p.View.Winner == p.View.Seat; {
	case p.View.Player(p.View.Winner).Control == game.Bot && mine:
		name = p.T("recap.your-bot")
	case p.View.Player(p.View.Winner).Control == game.Bot:
		name = p.T("player.bot")
	case mine:
		return catalog.Noun{Kind: catalog.Reader}
	case team.Name == "" && len(team.Members) > 2:
		name = p.T("recap.team-of", "name", team.Members[0])
	default:
		name = p.Words(p.namesOf(p.View.Winner))
	}
	return catalog.Noun{Name: string(name)}
}

// TurnLabel starts a line about a turn, with a star if that turn helped to solve the case.
func (p *page) TurnLabel(turn int) catalog.Words {
	if p.Case.Recap.IsClue(turn) {
		return p.T("recap.clue-turn", "turn", turn)
	}
	return p.T("news.turn", "turn", turn)
}

// PlayedFor reports whether a seat under some control was being played for its people.
func (p *page) PlayedFor(seat game.Seat, control game.Control) bool {
	return control != game.Person && p.team(seat).Members != nil
}

// Suggestions is a line for each suggestion of the recap, cut as News is.
func (p *page) Suggestions() ([]catalog.Words, error) {
	if i := slices.IndexFunc(p.room.threads, func(t *thread) bool { return t.of == p.Case && t.entries == noEntries }); i >= 0 {
		return p.withinRoom(p.room.threads[i]), nil
	}
	t := &thread{of: p.Case, entries: noEntries, file: "suggestions-" + p.Case.ID + ".txt"}
	for _, inquiry := range p.Case.Recap.Inquiries {
		line, err := p.wording.sentence("recap/inquiry", inquiryPage{p.Then(inquiry.Turn), inquiry})
		if err != nil {
			return nil, err
		}
		t.lines = append(t.lines, line)
	}
	t.plain = p.wording.marker.stripAll(t.lines)
	p.room.threads = append(p.room.threads, t)
	return p.withinRoom(t), nil
}

type inquiryPage struct {
	*page
	I recap.Inquiry
}

// Asides is the News that a recap does not tell: talk, and who came and went.
func (p *page) Asides() ([]catalog.Words, error) {
	if p.asides == nil {
		c, v := *p.Case, *p.View
		v.Log = slices.DeleteFunc(slices.Clone(p.told()), func(e game.Entry) bool {
			_, timedOut := e.Fact.(game.TimedOut)
			return !timedOut && !standsAlone(e.Fact)
		})
		c.View, c.Seen = &v, 0
		p.asides = newPage(p.wording, contents{Case: &c}, p.now)
		p.asides.room = p.room
	}
	return p.asides.News()
}

type namedStrip struct {
	draw.StripFacts
	Players string
}

// chartCache keeps the latest chart, since a game's last letters are written together.
type chartCache struct {
	painter *draw.Painter

	mu      sync.Mutex
	recap   *recap.Recap
	wording *wording
	picture draw.Picture
}

func (c *chartCache) get(p *page) (draw.Picture, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recap == p.Case.Recap && c.wording == p.wording {
		return c.picture, nil
	}
	var failed error
	words := p.forDrawing(&failed)
	picture, err := c.painter.Chart(p.View, p.Case.Recap, draw.Words{Language: words.Language, Say: func(name string, facts any) string {
		if strip, ok := facts.(draw.StripFacts); ok && name == "chart/name" {
			players := p.wording.marker.strip(p.players(strip.Seat))
			if draw.Printable(players) != players {
				players = ""
			}
			facts = namedStrip{strip, players}
		}
		return words.Say(name, facts)
	}})
	if err = cmp.Or(failed, err); err == nil {
		c.recap, c.wording, c.picture = p.Case.Recap, p.wording, picture
	}
	return picture, err
}

// chart draws a game's recap, or returns nil if the letter has none.
func (c *composer) chart(p *page) (*figure, error) {
	if p.Case.Recap == nil {
		return nil, nil
	}
	picture, err := c.writer.charts.get(p)
	if err != nil {
		return nil, err
	}
	id := fmt.Sprintf("chart.%s.%s", p.Case.ID, c.messageID)
	alt, err := p.wording.phrase("recap/alt", p)
	return &figure{Source: template.URL("cid:" + id), Alt: alt, file: mailer.Picture{ID: id, Name: "chart.png", PNG: picture.PNG}}, err
}
