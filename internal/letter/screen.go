package letter

import (
	"cmp"
	"math"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/letter/draw"
	"casefile/internal/notice"
	"casefile/internal/order"
)

// Screen lends the words and pictures of letters to a game's web page, whose template can call
// all that a shape can. What that prints must go through Unmarked. It is not safe for concurrent use.
type Screen struct {
	*page
	// Step and Barred are the notice's.
	Step   int
	Barred error
	// Awaited is the page of the awaited seat, if it knew only what is public.
	Awaited *page

	Language     string
	Board, Chart draw.Picture
	Counters     map[game.Card]draw.Counter
	writer       *Writer
	of           notice.Screen
}

// Screen prepares a game's page, in the game's language. Its times are in now's zone.
func (w *Writer) Screen(of notice.Screen, now time.Time) (*Screen, error) {
	words, err := w.wordingIn(of.Language)
	if err != nil {
		return nil, err
	}
	s := &Screen{page: newPage(words, contents{Case: publicCase(of.Thread)}, now), Step: of.Step, Barred: of.Barred,
		Language: words.catalog.Language, writer: w, of: of}
	s.room.inBody = math.MaxInt
	awaited := of.View.As(of.View.Waiting.Seat).Untyped()
	s.Awaited = newPage(words, contents{Case: &gameCase{Game: of.Game, View: awaited}}, now)
	var failed error
	if s.Board, s.Counters, err = w.painter.Map(awaited, s.forDrawing(&failed)); err == nil && of.Recap != nil {
		s.Chart, err = w.charts.get(s.page)
	}
	return s, cmp.Or(failed, err)
}

// Unmarked takes out of a template's output what was meant for a letter's layout.
func (s *Screen) Unmarked(output string) string { return s.wording.marker.strip(catalog.Words(output)) }

// Phrase is a shape as one line.
func (s *Screen) Phrase(shape string) (string, error) { return s.wording.phrase(shape, s.page) }

// Say repeats an order.
func (s *Screen) Say(play game.Order) catalog.Words { return s.inWords(order.FromPlay(play)[0]) }

// Explain says why an order was refused.
func (s *Screen) Explain(why error) (string, error) {
	return s.writer.Explain(why, s.of.View, s.Language)
}

// Players says in few words who plays a seat.
func (s *Screen) Players(seat game.Seat) catalog.Words { return s.players(seat) }

// Zone names the one that the page's times are in.
func (s *Screen) Zone() string { return catalog.ZoneOf(s.now) }

// ScreenLine is a line of the thread or of the recap.
type ScreenLine struct {
	Text, Style    string
	Heading, Chart bool
	// At is when it happened, if that is known. NewDay is set if the line before it is of another day.
	At     time.Time
	NewDay bool
}

// Lines is a shape's.
func (s *Screen) Lines(shape string) (lines []ScreenLine, err error) {
	text, err := s.wording.render(shape, s.page)
	for _, b := range s.wording.marker.blocks(text) {
		lines = append(lines, ScreenLine{Text: b.plain(s.wording.catalog), Style: string(b.style), Heading: b.kind == heading,
			Chart: slices.ContainsFunc(b.spans, func(s span) bool { return s.kind == chartSpan })})
	}
	return lines, err
}

// Thread is the whole of it, newest first.
func (s *Screen) Thread() (lines []ScreenLine, err error) {
	told, err := s.tellAll(s.View.Log)
	day := time.Time{}.Format(time.DateOnly)
	for _, news := range slices.Backward(told) {
		var b block
		b.add(s.wording.marker.spans(string(news.words)))
		line := ScreenLine{Text: b.plain(s.wording.catalog), Style: string(b.style)}
		if at := s.of.Times[news.last]; !at.IsZero() {
			line.At = at.In(s.now.Location())
			line.NewDay, day = line.At.Format(time.DateOnly) != day, line.At.Format(time.DateOnly)
		}
		lines = append(lines, line)
	}
	return lines, err
}

// Latest is the newest fact of some kinds. Each is zero until there is one.
type Latest struct {
	Roll       game.Rolled
	Move       game.Moved
	Suggestion game.Suggested
	Disprover  game.Seat
	Unrefuted  bool
}

// Latest finds them.
func (p *page) Latest() (l Latest) {
	for _, entry := range p.View.Log {
		switch fact := entry.Fact.(type) {
		case game.Rolled:
			l.Roll = fact
		case game.Moved:
			l.Move = fact
		case game.Suggested:
			l.Suggestion, l.Disprover, l.Unrefuted = fact, 0, false
		case game.Disproved:
			l.Disprover = fact.Seat
		case game.Unrefuted:
			l.Unrefuted = true
		}
	}
	return l
}

// Moves lists the ways to move that the console has buttons for. A roll that is to come is the only way on foot.
func (p *page) Moves() []game.Option {
	toRoll := p.MayRoll()
	return p.options(func(o game.Option) bool { return o.Order.Verb != "" && (!toRoll || o.Way == game.ByBoat) })
}

// MayRoll reports whether the reader may roll now.
func (p *page) MayRoll() bool { return p.View.Check(game.Order{Verb: game.Roll}) == nil }

// Squares lists those of a mansion's corridors that the reader can walk to.
func (p *page) Squares() (squares []game.Place) {
	for _, tile := range slices.Concat(p.box.Floorplan().Tiles...) {
		if tile.Square != "" && tile.Room == "" && p.View.Check(game.Order{Verb: game.Move, Place: tile.Square}) == nil {
			squares = append(squares, tile.Square)
		}
	}
	return squares
}

// PageLink is the address of the page of the letter's game, or "".
func (p *page) PageLink() string {
	if p.web == "" || p.Case == nil || p.Farewell {
		return ""
	}
	return p.web + "/" + p.Case.Page
}
