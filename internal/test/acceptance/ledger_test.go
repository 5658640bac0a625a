package acceptance_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"

	_ "github.com/mattn/go-sqlite3"

	"casefile/internal/demo/scripted"
)

// table is a game and its players, in the order of their seats.
type table struct {
	id      string
	players []*person
}

// talkativeGames starts games whose players also send numbered remarks. Those
// go in mails of their own, in reply to the briefing, since no token keeps talk from being played twice.
func (in *installation) talkativeGames(games int) []table {
	in.t.Helper()
	tables := make([]table, games)
	for i := range tables {
		n := len(in.people)
		players := in.players(fmt.Sprint("Ann", n), fmt.Sprint("Bob", n), fmt.Sprint("Cat", n))
		for _, p := range players {
			play, remarks := p.habit, 0
			p.habit = func(letter scripted.Letter) {
				before := len(p.sent)
				if play(letter); len(p.sent) > before && before%3 == 0 && !strings.Contains(p.sent[before].words, "accuse") && letter.Asks() != "confirm" {
					remarks++
					p.reply(p.letters[0], fmt.Sprint("say Remark number ", remarks))
				}
			}
		}
		tables[i] = table{in.newGame(players, "--seed", fmt.Sprint("ledger ", i)), players}
	}
	return tables
}

func allFinished(tables []table) bool {
	return !slices.ContainsFunc(tables, func(t table) bool { return t.players[0].find(scripted.Letter.Closes) == nil })
}

// awaitLetters waits for the daemon to start, and then for so many more letters or the end of the games.
func (in *installation) awaitLetters(more int, tables []table) {
	in.t.Helper()
	in.awaitServing()
	goal := in.letters + more
	in.until("more letters have come", func() bool { return in.letters >= goal || allFinished(tables) })
}

// awaitAnswers waits until all that has been sent so far has been answered.
func (in *installation) awaitAnswers() {
	in.t.Helper()
	sent := map[*person][]order{}
	for _, p := range in.people {
		if !p.brisk {
			sent[p] = p.sent
		}
	}
	for p, orders := range sent {
		for _, o := range orders {
			p.await("an answer to "+o.words, answering(o))
		}
	}
}

// expectNothingLostOrRepeated needs a running daemon.
func (in *installation) expectNothingLostOrRepeated(tables []table) {
	in.t.Helper()
	for _, table := range tables {
		in.awaitResult(table.id, table.players...)
	}
	in.awaitAnswers()
	in.expectEveryLetterToArrive()
	for _, table := range tables {
		state, thread := in.show(table.id), in.thread(table.id)
		expectWinner(in.t, table.id, state, table.players)
		for i, p := range table.players {
			p.expectOrdersPlayedOnce(thread, state.Seats[i].Character)
		}
	}
	for _, p := range in.people {
		p.expectDoublesToBeIdentical()
	}
}

type outboxRow struct{ messageID, recipient, state string }

func (in *installation) outbox() (letters []outboxRow) {
	in.t.Helper()
	db, err := sql.Open("sqlite3", "file:"+in.path("casefile.db")+"?mode=ro&_busy_timeout=60000")
	must(in.t, err)
	defer db.Close()
	rows, err := db.QueryContext(in.t.Context(), "SELECT message_id, recipient, state FROM outbox WHERE NOT (reminder AND state = 'dropped')")
	must(in.t, err)
	defer rows.Close()
	for rows.Next() {
		var row outboxRow
		must(in.t, rows.Scan(&row.messageID, &row.recipient, &row.state))
		row.messageID = "<" + strings.Trim(row.messageID, "<>") + ">"
		letters = append(letters, row)
	}
	must(in.t, rows.Err())
	return letters
}

// expectEveryLetterToArrive waits until the mailboxes hold just what the outbox says was sent.
func (in *installation) expectEveryLetterToArrive() {
	in.t.Helper()
	var rows []outboxRow
	in.until("the outbox is empty and its letters have come", func() bool {
		rows = in.outbox()
		return in.letters >= len(rows) && !slices.ContainsFunc(rows, func(row outboxRow) bool { return row.state == "queued" })
	})
	var arrived []outboxRow
	for _, p := range in.people {
		for _, letter := range p.letters {
			arrived = append(arrived, outboxRow{messageID(letter), p.address, "sent"})
		}
	}
	if lost, unknown := missingFrom(arrived, rows), missingFrom(rows, arrived); lost != nil || unknown != nil {
		in.t.Errorf("only in the outbox: %v; only in the mailboxes: %v", lost, unknown)
	}
}

// expectOrdersPlayedOnce compares the person's own record with the game's thread.
func (p *person) expectOrdersPlayedOnce(thread, character string) {
	t := p.in.t
	t.Helper()
	var deeds, remarks []string
	for _, o := range p.sent {
		if answers := p.find(answering(o)); len(answers) != 1 {
			t.Errorf("%s got %d answers to %q", p.name, len(answers), o.words)
		}
		if remark, ok := strings.CutPrefix(o.words, "say "); ok {
			remarks = append(remarks, remark)
		} else {
			deeds = append(deeds, deedsOrdered(o)...)
		}
	}
	who := regexp.QuoteMeta(character)
	done := deedsIn(thread, character)
	if !slices.EqualFunc(deeds, done, func(pattern, deed string) bool { return regexp.MustCompile(pattern).MatchString(deed) }) {
		t.Errorf("%s ordered:\n%s\nbut the thread has:\n%s", p.name, strings.Join(deeds, "\n"), strings.Join(done, "\n"))
	}
	// Mail servers may swap two mails, and nothing makes remarks wait for each other.
	said := submatches(who+` says: "(.*)"`, thread)
	if slices.Sort(remarks); len(remarks) == 0 || !slices.Equal(remarks, slices.Sorted(slices.Values(said))) {
		t.Errorf("%s said %q, but the thread has %q", p.name, remarks, said)
	}
}

var (
	sentenceEnd = regexp.MustCompile(`([a-z]{3}| it|\d)\.(?: |$)`)
	deedsJoiner = regexp.MustCompile(`, | and `)
	chosenDeed  = regexp.MustCompile(`^(moved|took the secret passage|went|did not move|suggested|showed|accused|ran out)`)
)

// deedsIn lists what a thread says that a character chose to do.
func deedsIn(thread, character string) (deeds []string) {
	for _, turn := range submatches(`(?m)^Turn \d+: (.*)$`, thread) {
		if strings.HasPrefix(turn, character+" ") {
			turn = strings.ReplaceAll(turn, "The player on turn then", character)
		}
		for sentence := range strings.Lines(sentenceEnd.ReplaceAllString(turn, "$1\n")) {
			if rest, theirs := strings.CutPrefix(strings.TrimSpace(sentence), character+" "); theirs {
				deeds = append(deeds, slices.DeleteFunc(deedsJoiner.Split(rest, -1), func(deed string) bool { return !chosenDeed.MatchString(deed) })...)
			}
		}
	}
	return deeds
}

func submatches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// deedsOrdered gives a pattern for each sentence that a reply should add to the thread.
func deedsOrdered(o order) (patterns []string) {
	for words := range strings.SplitSeq(strings.TrimPrefix(o.words, "plan "), "; ") {
		verb, rest, _ := strings.Cut(words, " ")
		cards := strings.NewReplacer(", ", " .*", " with ", " with .*", " in ", " in .*").Replace(regexp.QuoteMeta(rest))
		switch {
		case verb == "yes":
			// The accusation that it confirms is the deed.
		case verb == "end" && (!strings.Contains(o.repliesTo.Text, "To stay here") || strings.Contains(o.repliesTo.Text, " left.")):
			// Ending a turn in which something was done is no news.
		case verb == "end":
			patterns = append(patterns, "^did not move")
		case verb == "passage", strings.HasPrefix(rest, "toward "):
			patterns = append(patterns, "^(moved|took the secret passage|went) to ")
		case verb == "move":
			patterns = append(patterns, " to (the )?"+cards)
		default:
			patterns = append(patterns, "^"+verb+"e?d (the )?"+cards)
		}
	}
	return patterns
}

// traceFields are the header fields that servers put before a mail.
var traceFields = regexp.MustCompile(`\A(?:(?:Return-Path|Delivered-To|Received):.*\n(?:[ \t].*\n)*)*`)

func (p *person) expectDoublesToBeIdentical() {
	t := p.in.t
	t.Helper()
	for _, double := range p.doubles {
		first, _ := p.letterWithID(messageID(double))
		if !bytes.Equal(traceFields.ReplaceAll(first.Raw, nil), traceFields.ReplaceAll(double.Raw, nil)) {
			t.Errorf("%s got two different mails as %s:\n%s\n%s", p.name, messageID(double), first.Raw, double.Raw)
		}
	}
	ids := map[[3]string]string{}
	for _, letter := range p.letters {
		content := [3]string{letter.Subject, letter.Header.Get("In-Reply-To"), letter.Text}
		if id, seen := ids[content]; seen {
			t.Errorf("%s got %q both as %s and as %s", p.name, letter.Subject, id, messageID(letter))
		}
		ids[content] = messageID(letter)
	}
}
