package draw_test

import (
	"bytes"
	"fmt"
	"image/png"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"casefile/game"
	"casefile/internal/letter/draw"
)

func TestBoardsThroughAGame(t *testing.T) {
	painter := draw.NewPainter()
	for name, box := range boxes() {
		for _, seats := range []int{4, 6} {
			g, chance := deal(box, seats, byte(seats/2)), rand.New(rand.NewPCG(1, uint64(seats)))
			for i := 0; i < 25 && g.Waiting().Seat != 0; i++ {
				picture := must(painter.Board(g.View(g.Waiting().Seat).Untyped(), teams(), words))
				keep(t, fmt.Sprintf("%s-%d-%02d.png", name, seats, i), picture.PNG)
				size := must(png.Decode(bytes.NewReader(picture.PNG))).Bounds().Size()
				if size.X != 720 || size.X != picture.Width || size.Y != picture.Height || len(picture.PNG) > 45*picture.Height {
					t.Fatalf("%s: %d by %d in %d bytes, said to be %d by %d", name, size.X, size.Y, len(picture.PNG), picture.Width, picture.Height)
				}
				step(t, g, chance)
			}
		}
	}
}

func TestCrowdedAndOddBoardsKeepABoundedSize(t *testing.T) {
	all, painter := boxes(), draw.NewPainter()
	all["lopsided"] = largest(game.Showcase, "entrance\nplaza 82\n"+strings.Repeat("country 1\n", 16))
	for name, box := range all {
		for i, room := range box.Cards(game.Room) {
			v := deal(box, 6, 1).View(1)
			for piece := range v.Pieces {
				v.Pieces[piece] = game.Place(room)
			}
			// Alone next door, the viewer has the crowd in reach.
			if rooms := box.Cards(game.Room); i%2 == 0 {
				v.Pieces[v.Player(1).Character] = game.Place(rooms[(i+4)%len(rooms)])
			}
			picture := must(painter.Board(v.Untyped(), teams(), words))
			keep(t, fmt.Sprintf("crowd-%s-%d.png", name, i), picture.PNG)
			if picture.Height > 3200 || len(picture.PNG) > 100_000 {
				t.Errorf("%s, %s: %d pixels tall in %d bytes", name, room, picture.Height, len(picture.PNG))
			}
		}
	}
}

// midgame stops at the start of a turn, after some suggestions.
func midgame(tb testing.TB, box *game.Box) *game.Game {
	g, chance := deal(box, 5, 2), rand.New(rand.NewPCG(1, 2))
	for g.Waiting().Turn < 16 {
		step(tb, g, chance)
	}
	return g
}

func TestBoardShowsNoSecret(t *testing.T) {
	painter := draw.NewPainter()
	for name, box := range boxes() {
		g := midgame(t, box)
		audit := g.AuditView()
		if !slices.ContainsFunc(audit.Log, func(e game.Entry) bool { _, shown := e.Fact.(game.Shown); return shown }) {
			t.Fatalf("%s: no card was shown", name)
		}
		for seat := range game.Seat(6) {
			audit, public := g.AuditView(), g.PublicView()
			audit.Seat, public.Seat = seat, seat
			if !bytes.Equal(must(painter.Board(audit, teams(), words)).PNG, must(painter.Board(public.Untyped(), teams(), words)).PNG) {
				t.Errorf("%s: the secrets change seat %d's picture", name, seat)
			}
		}
	}
}

func TestBoardShowsEachPublicFact(t *testing.T) {
	forget := func(unwanted func(game.Fact) bool) func(*game.View) {
		return func(v *game.View) {
			v.Log = slices.DeleteFunc(slices.Clone(v.Log), func(e game.Entry) bool { return unwanted(e.Fact) })
		}
	}
	both := map[string]func(*game.View){
		"a piece's place":  func(v *game.View) { v.Pieces[v.Players[2].Character] = "B5" },
		"who is out":       func(v *game.View) { v.Players[2].Out = !v.Players[2].Out },
		"who is unplayed":  func(v *game.View) { v.Players[3].Character = v.Box.Cards(game.Suspect)[5] },
		"what is in reach": func(v *game.View) { v.Waiting.For = game.ForConfirmation },
		"the last move":    forget(is[game.Moved]),
	}
	showcase := map[string]func(*game.View){
		"the die":          forget(is[game.Rolled]),
		"the suggestion":   forget(is[game.Suggested]),
		"who disproved it": forget(func(f game.Fact) bool { return is[game.Disproved](f) || is[game.Unrefuted](f) }),
	}
	maps.Copy(showcase, both)
	painter := draw.NewPainter()
	for name, changes := range map[string]map[string]func(*game.View){"mansion": both, "showcase": showcase} {
		g := midgame(t, boxes()[name])
		before := must(painter.Board(g.View(g.Waiting().Seat).Untyped(), teams(), words))
		for fact, change := range changes {
			v := g.View(g.Waiting().Seat)
			if change(v.Untyped()); bytes.Equal(before.PNG, must(painter.Board(v.Untyped(), teams(), words)).PNG) {
				t.Errorf("%s does not show %s", name, fact)
			}
		}
	}
}

func is[T game.Fact](fact game.Fact) bool {
	_, ok := fact.(T)
	return ok
}

func TestPainterGivesTheSameBytesConcurrently(t *testing.T) {
	shared := draw.NewPainter()
	var group sync.WaitGroup
	for name, box := range boxes() {
		v := midgame(t, box).View(1)
		want := must(draw.NewPainter().Board(v.Untyped(), teams(), words))
		for range 3 {
			group.Go(func() {
				if !bytes.Equal(must(shared.Board(v.Untyped(), teams(), words)).PNG, want.PNG) {
					t.Errorf("%s differs", name)
				}
			})
		}
	}
	group.Wait()
}

func TestNoPictureDependsOnThoseBeforeIt(t *testing.T) {
	t.Parallel()
	used, chance := draw.NewPainter(), rand.New(rand.NewPCG(3, 4))
	var games []*game.Game // of more boxes than a painter keeps
	for _, name := range slices.Sorted(maps.Keys(boxes())) {
		games = append(games, midgame(t, boxes()[name]))
	}
	for i := range 30 {
		g := games[chance.IntN(len(games))]
		step(t, g, chance)
		v := g.View(g.Waiting().Seat)
		if !bytes.Equal(must(used.Board(v.Untyped(), teams(), words)).PNG, must(draw.NewPainter().Board(v.Untyped(), teams(), words)).PNG) {
			t.Fatalf("picture %d differs from a new painter's", i)
		}
	}
}

// BenchmarkBoard goes through many views, since a processor learns a single one by heart.
func BenchmarkBoard(b *testing.B) {
	for _, name := range []string{"mansion", "showcase"} {
		g, chance, painter := midgame(b, boxes()[name]), rand.New(rand.NewPCG(5, 6)), draw.NewPainter()
		views, size := make([]*game.View, 50), 0
		for i := range views {
			step(b, g, chance)
			views[i] = g.View(g.Waiting().Seat).Untyped()
			size += len(must(painter.Board(views[i], teams(), words)).PNG)
		}
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				must(painter.Board(views[i%len(views)], teams(), words))
			}
			b.ReportMetric(float64(size/len(views)), "bytes")
		})
	}
}
