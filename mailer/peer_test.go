package mailer_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"casefile/mailer"
)

// A peer is the server's end of one connection, for a test to script.
type peer struct {
	net.Conn
	lines *bufio.Scanner
}

func (p peer) say(format string, args ...any) { _, _ = fmt.Fprintf(p, format+"\r\n", args...) }

// hang says nothing more until the client gives up.
func (p peer) hang() { _, _ = io.Copy(io.Discard, p) }

// listen runs script on every connection to the account that it returns.
func listen(t *testing.T, script func(peer)) mailer.Account {
	t.Helper()
	l, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = l.Close() })
	go func() {
		for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
			go func() {
				defer conn.Close()
				script(peer{conn, bufio.NewScanner(conn)})
			}()
		}
	}()
	return mailer.Account{Server: l.Addr().String(), Security: mailer.Plain, Username: host, Password: "secret"}
}

// A scriptedIMAP is just enough of a server, and never announces mail.
type scriptedIMAP struct {
	capabilities string
	uidLast      bool // name the UID after the body
	// intercept, if set, sees each command first, and says whether it dealt with it.
	intercept func(p peer, tag, command string) bool

	mu       sync.Mutex
	validity int
	mails    []scriptedMail // UID n is mails[n-1]
	commands []string
}

type scriptedMail struct {
	raw     []byte
	arrived time.Time
	size    int // as claimed
	deleted bool
}

func (s *scriptedIMAP) add(subjects ...string) {
	s.change(func() {
		for _, subject := range subjects {
			s.mails = append(s.mails, scriptedMail{raw: note(subject), arrived: time.Now(), size: len(note(subject))})
		}
	})
}

func (s *scriptedIMAP) change(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

func (s *scriptedIMAP) sent(part string) (n int) {
	s.change(func() { n = strings.Count(strings.Join(s.commands, "\n"), part) })
	return n
}

func (s *scriptedIMAP) serve(p peer) {
	capabilities := strings.TrimSpace("IMAP4rev1 " + s.capabilities)
	p.say("* OK [CAPABILITY %s] ready", capabilities)
	for p.lines.Scan() {
		tag, command, _ := strings.Cut(p.lines.Text(), " ")
		s.change(func() { s.commands = append(s.commands, command) })
		if s.intercept != nil && s.intercept(p, tag, command) {
			continue
		}
		if command == "IDLE" {
			p.say("+ idling")
			p.lines.Scan()
		}
		s.change(func() { s.answer(p, command) })
		p.say("%s OK [CAPABILITY %s] done", tag, capabilities)
	}
}

func (s *scriptedIMAP) answer(p peer, command string) {
	words := strings.Fields(strings.TrimPrefix(command, "UID ") + " -")
	switch words[0] {
	case "EXAMINE", "SELECT":
		p.say("* %d EXISTS\r\n* OK [UIDVALIDITY %d] ok\r\n* OK [UIDNEXT %d] ok", len(s.mails), s.validity+1, len(s.mails)+1)
	case "SEARCH":
		p.say("* SEARCH 1")
	case "FETCH":
		for i, m := range s.mails {
			uid, date := i+1, m.arrived.Format("02-Jan-2006 15:04:05 -0700")
			switch {
			case m.deleted || !inSet(words[1], uid):
			case !strings.Contains(command, "BODY"):
				p.say("* %d FETCH (UID %[1]d RFC822.SIZE %d INTERNALDATE %q)", uid, m.size, date)
			case s.uidLast:
				p.say("* %d FETCH (BODY[]<0> {%d}\r\n%s UID %[1]d INTERNALDATE %[4]q)", uid, len(m.raw), m.raw, date)
			default:
				p.say("* %d FETCH (UID %[1]d INTERNALDATE %q BODY[]<0> {%d}\r\n%s)", uid, date, len(m.raw), m.raw)
			}
		}
	}
}

func inSet(set string, n int) bool {
	return slices.ContainsFunc(strings.Split(set, ","), func(span string) bool {
		ends := strings.Split(span, ":")
		first, _ := strconv.ParseInt(ends[0], 10, 64)
		last, _ := strconv.ParseInt(ends[len(ends)-1], 10, 64)
		return first <= int64(n) && int64(n) <= last
	})
}

// once makes an intercept that acts on the first command with part in it.
func once(part string, act func(p peer, tag string)) func(peer, string, string) bool {
	var first sync.Once
	return func(p peer, tag, command string) (acts bool) {
		if strings.Contains(command, part) {
			first.Do(func() { acts = true })
		}
		if acts {
			act(p, tag)
		}
		return acts
	}
}

// always makes an intercept that acts on every command with part in it.
func always(part string, act func(p peer, tag string)) func(peer, string, string) bool {
	return func(p peer, tag, command string) bool {
		acts := strings.Contains(command, part)
		if acts {
			act(p, tag)
		}
		return acts
	}
}
