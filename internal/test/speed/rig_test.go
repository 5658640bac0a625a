package speed_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"casefile/internal/config"
	"casefile/internal/demo/scripted"
	"casefile/internal/test/mailrig"
	"casefile/internal/test/server"
	"casefile/internal/token"
)

const (
	// connections is how many each program may open to the SMTP server.
	connections = 2
	// midGame is a turn of the first seat by which no two games look alike.
	midGame = 21

	ourCommand   = "casefile/cmd/casefile"
	floorCommand = "casefile/internal/test/floor"
)

// site is a mailbox on the rig with its players, for casefile or for the floor.
type site struct {
	b       *testing.B
	rig     mailrig.Rig
	dir     string
	prefix  string
	address string
}

func newSite(b *testing.B, rig mailrig.Rig) *site {
	prefix := "s" + token.NewID()
	return &site{b: b, rig: rig, dir: b.TempDir(), prefix: prefix, address: prefix + "@example.org"}
}

func (s *site) stock() stock {
	path := filepath.Join(s.dir, "casefile.toml")
	login := fmt.Sprintf("username = %q\npassword = %q\nca_file = %q\n", s.address, mailrig.Password, s.rig.CAFile)
	must(s.b, os.WriteFile(path, fmt.Appendf(nil, "address = %q\nhost = \"%s-host@example.org\"\n"+
		"[imap]\nserver = \"localhost:%s\"\n%s[smtp]\nserver = \"localhost:%s\"\nconnections = %d\n%s",
		s.address, s.prefix, s.rig.IMAPSPort, login, s.rig.SMTPSPort, connections, login), 0o600))
	c, err := config.Load(path)
	must(s.b, err)
	return stock{Daemon: open(s.b, c), prefix: s.prefix + "-", turn: midGame}
}

func (s *site) start(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(s.b.Context(), program, args...)
	command.Dir = s.dir
	must(s.b, command.Start())
	s.b.Cleanup(func() { _ = command.Wait() }) // the context has killed it
	return command
}

// build compiles one of the project's commands.
func (s *site) build(importPath string) (binary string) {
	if out, err := exec.CommandContext(s.b.Context(), "go", "build", "-o", s.dir, importPath).CombinedOutput(); err != nil {
		s.b.Fatalf("%v: %s", err, out)
	}
	return filepath.Join(s.dir, filepath.Base(importPath))
}

// startFloor runs the yardstick, which answers each mail with two of a size:
// one to its sender, and one to the second player.
func (s *site) startFloor(binary string, size int) {
	s.start(binary, "-imap", server.Loopback(s.rig.IMAPSPort), "-smtp", server.Loopback(s.rig.SMTPSPort), "-ca", s.rig.CAFile,
		"-user", s.address, "-password", mailrig.Password,
		"-rival", s.player(1), "-size", strconv.Itoa(size), "-connections", strconv.Itoa(connections))
}

// readdressed is the same reply, sent to this site by its first player.
func (s *site) readdressed(reply scripted.Reply) scripted.Reply {
	reply.From, reply.To = s.prefix+"-0@example.org", s.address
	return reply
}

func (s *site) deliver(reply scripted.Reply) {
	must(s.b, s.rig.Deliver(reply.From, reply.To, reply.Bytes()))
}

// files lists the mail that has been delivered to some addresses.
func (s *site) files(addresses ...string) (files []os.DirEntry) {
	for _, address := range addresses {
		found, _ := os.ReadDir(filepath.Join(s.rig.MailRoot, address, "new")) // none until its first mail
		files = append(files, found...)
	}
	return files
}

func (s *site) await(count int, every time.Duration, addresses ...string) {
	for deadline := time.Now().Add(10 * time.Minute); len(s.files(addresses...)) < count; time.Sleep(every) {
		if time.Now().After(deadline) {
			s.b.Fatalf("%v have %d mails, of %d", addresses, len(s.files(addresses...)), count)
		}
	}
}

func (s *site) player(i int) string { return fmt.Sprintf("%s-%d@example.org", s.prefix, i) }

// meanSize is that of the letters to the first two players.
func (s *site) meanSize() int {
	files, total := s.files(s.player(0), s.player(1)), 0
	for _, file := range files {
		info, err := file.Info()
		must(s.b, err)
		total += int(info.Size())
	}
	return total / len(files)
}

// roundTrip times a reply from the moment the MX has taken it to its answer's delivery.
func (s *site) roundTrip(reply scripted.Reply, pause time.Duration) time.Duration {
	time.Sleep(pause)
	before := len(s.files(reply.From))
	s.deliver(reply)
	began := time.Now()
	s.await(before+1, time.Millisecond, reply.From)
	return time.Since(began)
}

func BenchmarkReplyToAnswerAgainstTheFloor(b *testing.B) {
	rig := mailrig.Start(b)
	ours, floor := newSite(b, rig), newSite(b, rig)
	replies := ours.stock().add(b, 61, true)
	ours.start(ours.build(ourCommand), "serve")
	ours.roundTrip(replies[0], 0)
	ours.await(1, time.Millisecond, ours.player(1))
	floor.startFloor(floor.build(floorCommand), ours.meanSize())
	floor.roundTrip(floor.readdressed(replies[0]), 0)
	var our, their []time.Duration
	for i, reply := range replies[1:] {
		// Pauses that vary keep the replies out of step with any timer in either program.
		pause := 200*time.Millisecond + time.Duration(i*137%1000)*time.Millisecond
		our = append(our, ours.roundTrip(reply, pause))
		their = append(their, floor.roundTrip(floor.readdressed(reply), pause))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(median(our)), "casefile-ms")
	b.ReportMetric(milliseconds(median(their)), "floor-ms")
	b.ReportMetric(float64(median(our))/float64(median(their)), "ratio")
}

const backlog = 1000

// drain times a program from its start to the last letter's delivery.
func (s *site) drain(replies []scripted.Reply, start func()) time.Duration {
	for _, reply := range replies {
		s.deliver(reply)
	}
	s.await(len(replies), 50*time.Millisecond, s.address)
	began := time.Now()
	start()
	s.await(2*len(replies), 100*time.Millisecond, s.player(0), s.player(1))
	return time.Since(began)
}

func BenchmarkDrainAgainstTheFloor(b *testing.B) {
	rig := mailrig.Start(b)
	ours, floor := newSite(b, rig), newSite(b, rig)
	games, binary := ours.stock(), ours.build(ourCommand)
	replies := games.add(b, backlog, true)
	var proc string
	our := ours.drain(replies, func() { proc = fmt.Sprint("/proc/", ours.start(binary, "serve").Process.Pid) })
	b.ReportMetric(milliseconds(processorTime(b, proc))/backlog, "casefile-cpu-ms/order")
	b.ReportMetric(peakMegabytes(b, proc), "peak-MB")
	if turns := turnsPlayed(b, games.Daemon); turns != (midGame+1)*backlog {
		b.Fatalf("%d orders were played", turns-midGame*backlog)
	}
	for i := range replies {
		replies[i] = floor.readdressed(replies[i])
	}
	yardstick := floor.build(floorCommand)
	their := floor.drain(replies, func() { floor.startFloor(yardstick, ours.meanSize()) })
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(ours.meanSize())/1000, "KB/letter")
	b.ReportMetric(backlog/our.Seconds(), "casefile-orders/s")
	b.ReportMetric(backlog/their.Seconds(), "floor-orders/s")
	b.ReportMetric(100*their.Seconds()/our.Seconds(), "%-of-floor")
}

// BenchmarkMemoryAndIdleWith10000Games takes the daemon's peak resident size
// over a backlog, and then its processor time over two idle minutes.
func BenchmarkMemoryAndIdleWith10000Games(b *testing.B) {
	s := newSite(b, mailrig.Start(b))
	games, binary := s.stock(), s.build(ourCommand)
	games.add(b, 10_000-backlog, false)
	var proc string
	s.drain(games.add(b, backlog, true), func() { proc = fmt.Sprint("/proc/", s.start(binary, "serve").Process.Pid) })
	time.Sleep(5 * time.Second)
	began, busy := time.Now(), processorTime(b, proc)
	time.Sleep(2 * time.Minute)
	idle := float64(processorTime(b, proc)-busy) / float64(time.Since(began))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(peakMegabytes(b, proc), "peak-MB")
	b.ReportMetric(100*idle, "idle-%-of-core")
}

func peakMegabytes(b *testing.B, proc string) float64 {
	status, err := os.ReadFile(proc + "/status")
	must(b, err)
	kilobytes, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
	must(b, err)
	return float64(kilobytes) * 1024 / 1e6
}

// processorTime reads a process's user and system time, which Linux counts in hundredths of a second.
func processorTime(b *testing.B, proc string) (total time.Duration) {
	stat, err := os.ReadFile(proc + "/stat")
	must(b, err)
	_, afterName, _ := strings.Cut(string(stat), ") ")
	for _, field := range strings.Fields(afterName)[11:13] {
		ticks, err := strconv.Atoi(field)
		must(b, err)
		total += time.Duration(ticks) * 10 * time.Millisecond
	}
	return total
}
