package scenario_test

import (
	"bytes"
	"database/sql"
	"errors"
	"log/slog"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/internal/demo"
	"casefile/internal/demo/loopback"
	"casefile/internal/demo/scripted"
	"casefile/internal/digest"
	"casefile/internal/letter"
	"casefile/internal/letter/draw"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/role"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// world is one installation and everybody who writes to it. People go by the
// part of their address before "@example.org".
type world struct {
	t testing.TB
	*daemon.Daemon
	config config.Config
	// servers and post are nil unless the test is about them. Mail then goes straight from inbox to the referee, and from its queue to sent.
	servers  *loopback.Servers
	post     *mailer.Sender
	inbox    []mailer.Delivery
	validity uint32 // of the inbox, which is not that of a kept database
	sent     []loopback.Mail
	now      time.Time
	logs     syncBuffer
	pictured bool   // its letters have real boards
	mail     bag    // all that has been delivered
	id       string // the latest game
}

type syncBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// justNow is before any mail that the server will stamp, by the real clock.
func justNow() time.Time { return time.Now().Add(-time.Minute).Truncate(time.Minute) }

func newWorld(t testing.TB, changes ...func(*config.Config)) *world {
	t.Helper()
	return newWorldAt(t, justNow(), changes...)
}

func newWorldAt(t testing.TB, now time.Time, changes ...func(*config.Config)) *world {
	t.Helper()
	return (&world{t: t, now: now}).install(changes)
}

// served gives the world IMAP and SMTP servers on loopback.
func (w *world) served() *world {
	w.t.Helper()
	var err error
	w.servers, err = loopback.Start("casefile@example.org")
	must(w.t, err)
	w.t.Cleanup(func() { w.servers.Close() })
	w.post, err = mailer.Dial(w.t.Context(), w.servers.SMTP(), "example.org")
	must(w.t, err)
	w.t.Cleanup(func() { w.post.Close() })
	accounts := demo.Config(w.servers, "")
	w.config.IMAP, w.config.SMTP = accounts.IMAP, accounts.SMTP
	w.restart()
	return w
}

func (w *world) install(changes []func(*config.Config)) *world {
	w.mail, w.validity = bag{t: w.t, letters: map[string][]scripted.Letter{}}, uint32(w.now.Unix())
	w.config = config.Config{Database: filepath.Join(w.t.TempDir(), "casefile.db"), Host: "host@example.org", Zone: time.UTC, Poll: time.Second,
		Address: mailer.Address{Name: "Casefile", Email: "casefile@example.org"}}
	for _, change := range changes {
		change(&w.config)
	}
	w.open()
	w.t.Cleanup(func() { w.Close() })
	return w
}

func (w *world) open() {
	var err error
	w.Daemon, err = daemon.Open(w.t.Context(), w.config, func() time.Time { return w.now },
		slog.New(slog.NewTextHandler(&w.logs, nil)))
	must(w.t, err)
	if settings := w.Writer.Settings(); !w.pictured { // drawing is most of a letter's cost
		settings.Board = func(*game.View) (draw.Picture, error) {
			return draw.Picture{PNG: []byte("board"), Width: 1, Height: 1}, nil
		}
		w.Writer, err = letter.NewWriter(settings, w.Log)
		must(w.t, err)
	}
}

func (w *world) restart() {
	must(w.t, w.Close())
	w.open()
}

func address(person string) string {
	if strings.Contains(person, "@") {
		return person
	}
	return person + "@example.org"
}

func addresses(list string) (all []mailer.Address) {
	for person := range strings.FieldsSeq(list) {
		all = append(all, mailer.Address{Name: strings.ToUpper(person[:1]) + person[1:], Email: address(person)})
	}
	return all
}

// planFor seats people such as "ann, bob bea, cat"; an empty seat is a bot's.
func planFor(t testing.TB, variant game.Variant, seats string) table.Plan {
	box, err := game.StandardBox(variant)
	must(t, err)
	plan := table.Plan{Box: box, Terms: table.DefaultTerms(), Seed: "tests"}
	for i, team := range strings.Split(seats, ",") {
		plan.Seats = append(plan.Seats, table.SeatPlan{Number: game.Seat(i + 1), Members: addresses(team)})
	}
	return plan
}

// mansion starts a world with one game in it.
func mansion(t *testing.T, seats string, changes ...func(*table.Plan)) *world {
	t.Helper()
	t.Parallel()
	w := newWorld(t)
	w.start(game.Mansion, seats, changes...)
	return w
}

func servedMansion(t *testing.T, seats string, changes ...func(*table.Plan)) *world {
	t.Helper()
	t.Parallel()
	w := newWorld(t).served()
	w.start(game.Mansion, seats, changes...)
	return w
}

func refutation(mode game.Refutation) func(*table.Plan) {
	return func(plan *table.Plan) { plan.Rules.Refutation = mode }
}

func (w *world) start(variant game.Variant, seats string, changes ...func(*table.Plan)) bag {
	w.t.Helper()
	plan := planFor(w.t, variant, seats)
	for _, change := range changes {
		change(&plan)
	}
	var err error
	w.id, err = w.NewGame(w.t.Context(), plan)
	must(w.t, err)
	return w.run()
}

// run lets the daemon do all that it can, and returns the mail that it sent.
func (w *world) run() bag {
	w.t.Helper()
	if w.servers != nil {
		must(w.t, w.Once(w.t.Context()))
		return w.collect()
	}
	w.flush()
	cursor, err := w.Cursor(w.t.Context(), mailer.InboxFolder)
	if must(w.t, err); cursor.Validity != w.validity {
		cursor.UID = 0
	}
	if unread := w.inbox[cursor.UID:]; len(unread) > 0 {
		_, err = w.Handle(w.t.Context(), unread...)
	}
	must(w.t, errors.Join(err, w.CaughtUp(w.t.Context(), w.now)))
	w.flush()
	return w.collect()
}

// flush takes every queued letter as sent, and then any that tell of a failure.
func (w *world) flush() {
	for more := true; more; {
		pending, err := w.Store.Pending(w.t.Context(), w.now)
		if more = false; pending.Failure {
			err = w.ReportFailures(w.t.Context())
		} else if !pending.Mail {
			must(w.t, err)
			return
		}
		must(w.t, errors.Join(err, w.Store.Update(w.t.Context(), func(tx *store.Tx) error {
			letters, err := tx.DueLetters(w.now, 1000, false)
			for _, l := range letters {
				w.sent, more = append(w.sent, loopback.Mail{To: l.To, Raw: orPanic(tx.Body(l.ID))}), true
				err = errors.Join(err, tx.MarkSent(l.ID, w.now))
			}
			return err
		})))
	}
}

// unworded matches a message or a blank that the catalog could not fill, and a value that has no wording.
var unworded = regexp.MustCompile(`\{[a-z][a-z.-]*\}|&\[|<no value>|<nil>`)

func (w *world) collect() bag {
	w.t.Helper()
	fresh := bag{t: w.t, letters: map[string][]scripted.Letter{}}
	sent := w.sent
	if w.sent = nil; w.servers != nil {
		sent = w.servers.Drain()
	}
	for _, mail := range sent {
		letter, err := scripted.Open(mail.Raw)
		must(w.t, err)
		if slip := unworded.FindString(letter.Subject + letter.Text); slip != "" {
			w.t.Fatalf("a letter has %q in place of words:\n%s", slip, letter.Text)
		}
		person := strings.TrimSuffix(mail.To, "@example.org")
		fresh.letters[person] = append(fresh.letters[person], letter)
		w.mail.letters[person] = append(w.mail.letters[person], letter)
	}
	if logs := w.logs.String(); strings.Contains(logs, "level=ERROR") {
		w.t.Fatalf("the daemon logged an error:\n%s", logs)
	}
	return fresh
}

// wait moves the clock on with the daemon running, so that it sees no outage.
func (w *world) wait(d time.Duration) bag {
	w.t.Helper()
	outage := w.Outage
	w.now, w.Outage = w.now.Add(d), d+outage
	defer func() { w.Outage = outage }()
	return w.run()
}

func (w *world) deliver(reply scripted.Reply) {
	w.t.Helper()
	w.deliverRaw(reply.Bytes())
}

func (w *world) deliverRaw(raw []byte) {
	w.t.Helper()
	if w.servers != nil {
		must(w.t, w.post.Send(w.t.Context(), "sender@example.org", "casefile@example.org", raw))
		return
	}
	uid := uint32(len(w.inbox) + 1)
	w.inbox = append(w.inbox, mailer.Delivery{UID: uid, Cursor: mailer.Cursor{Validity: w.validity, UID: uid}, Arrived: w.now, Raw: raw})
}

func (w *world) send(reply scripted.Reply) bag {
	w.t.Helper()
	w.deliver(reply)
	return w.run()
}

// reply answers a person's latest letter.
func (w *world) reply(person, words string) bag {
	w.t.Helper()
	return w.send(w.mail.last(person).Reply(words))
}

func (w *world) do(o order.Order) bag {
	w.t.Helper()
	_, err := role.Command(w.t.Context(), w.Runner, w.id, o)
	must(w.t, err)
	return w.run()
}

func (w *world) digest() bag {
	w.t.Helper()
	if w.servers != nil {
		must(w.t, w.SendDigests(w.t.Context()))
	} else {
		must(w.t, digest.Queue(w.t.Context(), w.Runner))
		w.flush()
	}
	return w.collect()
}

func (w *world) record() *table.Game {
	w.t.Helper()
	record, err := store.Get(w.t.Context(), w.Store, func(tx *store.Tx) (*table.Game, error) { return tx.Game(w.id) })
	must(w.t, err)
	return record
}

// person is whoever has an address now.
func (w *world) person(name string) *people.Person {
	w.t.Helper()
	p, err := store.Get(w.t.Context(), w.Store, func(tx *store.Tx) (*people.Person, error) { return tx.PersonAt(address(name)) })
	must(w.t, err)
	return p
}

// seatOf is the seat that a person has in the game, or 0.
func (w *world) seatOf(name string) game.Seat {
	for _, seat := range w.record().Seats {
		if slices.ContainsFunc(seat.Members, func(m *table.Member) bool { return m.Address == address(name) }) {
			return seat.Number
		}
	}
	return 0
}

// tokenOf is the one that a letter carries.
func tokenOf(l scripted.Letter) string { return token.Find(l.Subject)[0] }

// sql opens the database behind the daemon's back.
func (w *world) sql() *sql.DB {
	db, err := sql.Open("sqlite3", w.config.Database)
	must(w.t, err)
	w.t.Cleanup(func() { db.Close() })
	return db
}

// truth is the game with all its secrets.
func (w *world) truth() *game.View { return w.record().Play.AuditView() }

func (w *world) expectTurn(seat game.Seat) {
	w.t.Helper()
	if got := w.record().Play.Waiting(); got.Seat != seat || got.For != game.ForTurn {
		w.t.Fatalf("the game waits for %+v, want seat %d's turn", got, seat)
	}
}

// unchanged fails if action adds an event to the game.
func (w *world) unchanged(action func() bag) bag {
	w.t.Helper()
	before := len(w.record().Play.Events())
	fresh := action()
	if events := w.record().Play.Events(); len(events) != before {
		w.t.Fatalf("the game changed: %+v", events[before:])
	}
	return fresh
}

// awaited is the first member of the seat that the game waits for.
func (w *world) awaited() string {
	record := w.record()
	return strings.TrimSuffix(record.Seat(record.Play.Waiting().Seat).Members[0].Address, "@example.org")
}

// toLounge plays a mansion game up to seat 1's second turn, in the Lounge with a suggestion to make.
func (w *world) toLounge() {
	w.t.Helper()
	w.reply(w.awaited(), "move Lounge")
	for w.record().Play.Waiting().Seat != 1 {
		w.reply(w.awaited(), "end")
	}
}

// solution is the order that wins.
func (w *world) solution() string {
	return order.Order{Verb: order.Accuse, Cards: w.truth().CaseFile}.String()
}

// blunder is an accusation that loses.
func (w *world) blunder() string {
	view := w.truth()
	cards := view.CaseFile
	cards[game.Room] = slices.DeleteFunc(view.Box.Cards(game.Room), func(c game.Card) bool { return c == cards[game.Room] })[0]
	return order.Order{Verb: order.Accuse, Cards: cards}.String()
}

// playOut has scripted players finish the game.
func (w *world) playOut(each func(bag)) {
	w.t.Helper()
	for mails := 0; w.record().Play.Waiting().Seat != 0; mails++ {
		if mails > 2000 {
			w.t.Fatal("the game does not end")
		}
		person := w.awaited()
		each(w.reply(person, scripted.Answer(w.mail.last(person))))
	}
}

// bag is letters by recipient.
type bag struct {
	t       testing.TB
	letters map[string][]scripted.Letter
}

func (b bag) last(person string) scripted.Letter {
	b.t.Helper()
	letters := b.letters[person]
	if len(letters) == 0 {
		for other := range b.letters {
			b.t.Logf("to %s:\n%s", other, b.last(other).Text)
		}
		b.t.Fatalf("no letter for %s; there is mail for %v", person, slices.Sorted(maps.Keys(b.letters)))
	}
	return letters[len(letters)-1]
}

// toPlayers leaves out the host, who hears of three refusals running.
func (b bag) toPlayers() bag {
	b.letters = maps.Clone(b.letters)
	delete(b.letters, "host")
	return b
}

// onlyTo fails unless exactly these people got one letter each.
func (b bag) onlyTo(persons ...string) bag {
	b.t.Helper()
	var got []string
	for person, letters := range b.letters {
		got = append(got, slices.Repeat([]string{person}, len(letters))...)
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(persons))) {
		for _, person := range got {
			b.t.Logf("to %s:\n%s", person, b.last(person).Text)
		}
		b.t.Fatalf("letters went to %v, want %v", got, persons)
	}
	return b
}

// says fails unless a person's latest letter has every phrase.
func (b bag) says(person string, phrases ...string) bag {
	b.t.Helper()
	letter := b.last(person)
	for _, phrase := range phrases {
		if !strings.Contains(letter.Text, phrase) {
			b.t.Fatalf("the letter to %s lacks %q:\n%s\n%s", person, phrase, letter.Subject, letter.Text)
		}
	}
	return b
}

// noneFor fails if a person has a letter.
func (b bag) noneFor(person string) bag {
	b.t.Helper()
	if letters := b.letters[person]; letters != nil {
		b.t.Fatalf("%s got a letter:\n%s", person, letters[0].Text)
	}
	return b
}

// neverSays fails if a person has no letter, or if any of theirs has one of the phrases.
func (b bag) neverSays(person string, phrases ...string) bag {
	b.t.Helper()
	b.last(person)
	for _, letter := range b.letters[person] {
		for _, phrase := range phrases {
			if strings.Contains(letter.Text, phrase) {
				b.t.Fatalf("a letter to %s has %q:\n%s", person, phrase, letter.Text)
			}
		}
	}
	return b
}

func (b bag) asks(person, question string) bag {
	b.t.Helper()
	if letter := b.last(person); letter.Asks() != question {
		b.t.Fatalf("the letter to %s asks %q, want %q:\n%s", person, letter.Asks(), question, letter.Text)
	}
	return b
}
