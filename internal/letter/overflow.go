package letter

import (
	"fmt"
	"slices"
	"strings"

	"casefile/internal/catalog"
	"casefile/mailer"
)

// These are bytes of plain text. The games in a digest share the first and the last.
const (
	mostNewsInBody = 24_000
	// leastNewsInBody is left to each game, however little room there is.
	leastNewsInBody  = 2_000
	mostNewsAttached = 1_000_000
)

// newsRoom divides a letter's news between its body and attached files. All the letter's pages share it.
type newsRoom struct {
	inBody, attached int // the bytes that each game may have
	threads          []*thread
}

// thread is the news of one game, oldest line first.
type thread struct {
	of      *gameCase
	entries int // of the log, which it tells
	file    string
	lines   []catalog.Words
	plain   []string // the same, without marks
}

// noEntries marks a thread that is not made from the log.
const noEntries = -1

func newNewsRoom(c contents) *newsRoom {
	games := 1
	if c.Digest != nil {
		games = max(len(c.Digest.Cases), 1)
	} else if c.Case != nil && c.Case.Recap != nil {
		games = 2 // its suggestions are a thread too
	}
	return &newsRoom{inBody: max(mostNewsInBody/games, leastNewsInBody), attached: mostNewsAttached / games}
}

// threadOf words a page's news, once for each letter.
func (r *newsRoom) threadOf(p *page) (*thread, error) {
	told, namesakes := p.told(), 0
	for _, t := range r.threads {
		if t.of == p.Case && t.entries == len(told) {
			return t, nil
		} else if t.of.ID == p.Case.ID && t.entries != noEntries {
			namesakes++
		}
	}
	lines, err := p.narrate(told)
	if err != nil {
		return nil, err
	}
	t := &thread{of: p.Case, entries: len(told), file: "log-" + p.Case.ID + ".txt", lines: lines, plain: p.wording.marker.stripAll(lines)}
	if namesakes > 0 {
		t.file = fmt.Sprintf("log-%s-%d.txt", p.Case.ID, namesakes+1)
	}
	r.threads = append(r.threads, t)
	return t, nil
}

// withinRoom is a thread's lines or, if they are too many, the newest, after one that says where the rest are.
func (p *page) withinRoom(t *thread) []catalog.Words {
	attached, inBody := p.room.divide(t)
	if inBody == 0 {
		return t.lines
	}
	pointer := p.T("news.overflow", "file", t.file, "count", inBody-attached)
	if attached > 0 {
		pointer += " " + p.T("news.overflow-cut", "count", attached)
	}
	return append([]catalog.Words{pointer}, t.lines[inBody:]...)
}

// divide returns the first of a thread's lines that is attached, and the first that is in the body.
func (r *newsRoom) divide(t *thread) (attached, inBody int) {
	inBody = newestWithin(t.plain, r.inBody)
	return newestWithin(t.plain[:inBody], r.attached), inBody
}

// newestWithin returns where the last lines that fit in size begin. The very last always counts as fitting.
func newestWithin(lines []string, size int) int {
	for i, line := range slices.Backward(lines) {
		if size -= len(line) + len("\n"); size < 0 && i < len(lines)-1 {
			return i + 1
		}
	}
	return 0
}

// shrink moves some news out of the body, and reports whether there was any to spare.
func (r *newsRoom) shrink() bool {
	for r.inBody > leastNewsInBody {
		before := r.olderLines()
		if r.inBody = max(r.inBody*2/3, leastNewsInBody); r.olderLines() > before {
			return true
		}
	}
	return false
}

// olderLines counts the lines that are not in the body.
func (r *newsRoom) olderLines() (count int) {
	for _, t := range r.threads {
		count += newestWithin(t.plain, r.inBody)
	}
	return count
}

func (r *newsRoom) files() []mailer.Attachment {
	var files []mailer.Attachment
	for _, t := range r.threads {
		if attached, inBody := r.divide(t); inBody > 0 {
			files = append(files, mailer.Attachment{Name: t.file, MediaType: "text/plain; charset=utf-8",
				Data: []byte(strings.Join(t.plain[attached:inBody], "\n") + "\n")})
		}
	}
	return files
}
