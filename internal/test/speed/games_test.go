package speed_test

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/internal/demo/scripted"
	"casefile/internal/notice"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func open(b *testing.B, c config.Config) *daemon.Daemon {
	d, err := daemon.Open(b.Context(), c, time.Now, slog.New(slog.DiscardHandler))
	must(b, err)
	b.Cleanup(func() { d.Close() })
	return d
}

// stock fills a database with four-seat mansion games at a turn, without the
// cost of mailing every turn before it. Players are prefix0 to prefix3.
type stock struct {
	*daemon.Daemon
	prefix string
	turn   int
}

// add makes games. With replies, it also sends each one's turn letter, and
// returns the awaited players' answers to them: a move that ends the turn.
func (s stock) add(b *testing.B, games int, replies bool) (answers []scripted.Reply) {
	box, err := game.StandardBox(game.Mansion)
	must(b, err)
	for ; games > 0; games -= 100 {
		must(b, s.Store.Update(b.Context(), func(tx *store.Tx) error {
			for range min(games, 100) {
				t := s.deal(b, tx, box)
				t.Clock.Due = time.Now().Add(24 * time.Hour)
				must(b, tx.SaveGame(t.Game))
				if replies {
					answers = append(answers, s.ask(b, tx, t))
				}
			}
			return nil
		}))
	}
	return answers
}

func (s stock) deal(b *testing.B, tx *store.Tx, box *game.Box) *table.Table {
	plan := table.Plan{Box: box, Terms: table.DefaultTerms(), Host: s.Lobby.Host, Rules: game.Rules{Refutation: game.AutoAnswer}}
	for i := range 4 {
		plan.Seats = append(plan.Seats, table.SeatPlan{Number: game.Seat(i + 1),
			Members: []mailer.Address{{Email: fmt.Sprintf("%s%d@example.org", s.prefix, i)}}})
	}
	t, err := table.Start(token.New()[:10], plan, table.Site{Own: s.Address.Email, Now: time.Now(), Directory: tx})
	must(b, err)
	for waiting := t.Play.Waiting(); waiting.Turn < s.turn; waiting = t.Play.Waiting() {
		orders := bot.Turn(t.Play.View(waiting.Seat), bot.Notepad, t.Play.Whim(waiting.Seat), false)
		if refusal := t.Play.Play(waiting.Seat, orders...); refusal != nil {
			b.Fatal(refusal)
		}
	}
	notice.MarkTold(notice.OfTable(t, false)...) // everybody is up to date
	return t
}

func (s stock) ask(b *testing.B, tx *store.Tx, t *table.Table) scripted.Reply {
	seat := t.Seat(t.Play.Waiting().Seat)
	t = table.Open(t.Game, t.Site)
	t.Tell(seat.Members[0].Person, table.Answer{Direct: true})
	n := notice.OfTable(t, false)[0]
	pass := n.Token()
	pass.Text = token.New()
	must(b, tx.SaveToken(pass))
	mail, err := s.Writer.Write(n, pass.Text, time.Now())
	must(b, err)
	raw, err := mail.Render()
	must(b, err)
	must(b, tx.Queue(store.Letter{MessageID: mail.MessageID, Token: pass.Text, To: n.Reader().Email, Game: t.ID, QueuedAt: time.Now(), Text: mail.Text, Raw: raw}))
	sent, err := tx.LetterByMessageID(mail.MessageID)
	must(b, err)
	must(b, tx.MarkSent(sent.ID, time.Now()))
	letter, err := scripted.Open(raw)
	must(b, err)
	options := t.Play.View(seat.Number).Options()
	if i := slices.IndexFunc(options, func(o game.Option) bool { return o.Reach == game.InReach && !o.MaySuggest }); i >= 0 {
		return letter.Reply(options[i].Order.String())
	}
	return letter.Reply("end")
}

// turnsPlayed lets a benchmark make sure that every order it measured was played.
func turnsPlayed(b *testing.B, d *daemon.Daemon) (turns int) {
	games, err := store.Get(b.Context(), d.Store, (*store.Tx).Games)
	must(b, err)
	for _, g := range games {
		turns += g.Waiting.Turn
	}
	return turns
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
