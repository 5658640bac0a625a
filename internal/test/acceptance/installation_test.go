package acceptance_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"casefile/internal/test/mailrig"
)

// link is how a daemon reaches its servers.
type link struct{ imap, smtp, poll string }

var (
	tlsPolling      = link{"tls", "tls", "100ms"}
	startTLSPolling = link{"starttls", "starttls", "100ms"}
	tlsIdling       = link{"tls", "starttls", "1h"}
	startTLSIdling  = link{"starttls", "tls", "1h"}
)

// installation is one config, its database, and everybody who writes to it.
type installation struct {
	t       *testing.T
	rig     mailrig.Rig
	dir     string
	host    *person
	people  []*person
	letters int // delivered so far, doubles apart
	daemon  *daemon
}

// install makes an installation on a Dovecot and Postfix of its own, for a parallel test.
func install(t *testing.T, via link) *installation {
	t.Helper()
	t.Parallel()
	return installOn(t, mailrig.Start(t), via)
}

// installOn adds any imapKeys to that section of the config.
func installOn(t *testing.T, rig mailrig.Rig, via link, imapKeys ...string) *installation {
	t.Helper()
	in := &installation{t: t, rig: rig, dir: t.TempDir()}
	in.host = in.person("host")
	server := func(security, tlsPort, startTLSPort string) string {
		port := map[string]string{"tls": tlsPort, "starttls": startTLSPort}[security]
		return fmt.Sprintf("server = '127.0.0.1:%s'\nsecurity = %q\nusername = %q\npassword = %q\nca_file = %q\n",
			port, security, in.address("clue"), mailrig.Password, rig.CAFile)
	}
	in.write("casefile.toml", fmt.Sprintf("database = 'casefile.db'\naddress = %q\nhost = %q\n[imap]\n%spoll = %q\n%s\n[smtp]\n%s",
		in.address("clue"), in.host.address,
		server(via.imap, rig.IMAPSPort, rig.IMAPPort), via.poll, strings.Join(imapKeys, "\n"), server(via.smtp, rig.SMTPSPort, rig.SMTPPort)))
	t.Cleanup(func() {
		if in.daemon != nil {
			in.kill()
		}
	})
	return in
}

func (in *installation) address(name string) string {
	return strings.ToLower(name) + "@example.org"
}

func (in *installation) path(name string) string { return filepath.Join(in.dir, name) }

func (in *installation) write(name, content string) (path string) {
	in.t.Helper()
	must(in.t, os.WriteFile(in.path(name), []byte(content), 0o600))
	return in.path(name)
}

func (in *installation) try(args ...string) outcome {
	in.t.Helper()
	return runBinary(in.t, append([]string{"--config", in.path("casefile.toml")}, args...)...)
}

// casefile runs a command that must succeed, and returns what it printed.
func (in *installation) casefile(args ...string) string {
	in.t.Helper()
	got := in.try(args...)
	if got.code != 0 {
		in.t.Fatalf("casefile %q: %+v", args, got)
	}
	return strings.TrimSpace(got.stdout)
}

// newGame seats each person alone, after any seats that the flags give.
func (in *installation) newGame(players []*person, flags ...string) (id string) {
	in.t.Helper()
	args := append([]string{"game", "new"}, flags...)
	for _, player := range players {
		args = append(args, "--player", player.String())
	}
	return in.casefile(args...)
}

type gameState struct {
	Status    string
	Winner    int
	Seats     []seatState
	Positions map[string]string
}

type seatState struct {
	Character string
	Bot       bool
	Hand      []string
}

func (in *installation) show(id string) (state gameState) {
	in.t.Helper()
	must(in.t, json.Unmarshal([]byte(in.casefile("game", "show", id, "--secrets", "--json")), &state))
	return state
}

func (in *installation) thread(id string) string {
	in.t.Helper()
	return in.casefile("game", "log", id, "--secrets")
}

// daemon is one run of `casefile serve`.
type daemon struct {
	process *exec.Cmd
	exited  chan struct{}
}

func (in *installation) serve() {
	in.t.Helper()
	log, err := os.Create(in.path("serve.log"))
	must(in.t, err)
	defer log.Close()
	d := &daemon{exited: make(chan struct{}),
		process: exec.CommandContext(in.t.Context(), binary(in.t), "serve", "--config", in.path("casefile.toml"))}
	d.process.Stdout, d.process.Stderr = log, log
	must(in.t, d.process.Start())
	go func() {
		_ = d.process.Wait() // the outcome is in ProcessState
		close(d.exited)
	}()
	in.daemon = d
}

// daemonLog is what the latest daemon has written.
func (in *installation) daemonLog() string {
	log, _ := os.ReadFile(in.path("serve.log")) // there is none before the first daemon
	return string(log)
}

// signal ends the daemon, and returns its exit code, or -1 if the signal killed it.
func (in *installation) signal(signal syscall.Signal) int {
	in.t.Helper()
	d := in.daemon
	_ = d.process.Process.Signal(signal) // it may have exited, which the code will tell
	select {
	case <-d.exited:
	case <-time.After(patience):
		in.t.Fatalf("the daemon outlived the signal %q:\n%s", signal, in.daemonLog())
	}
	in.daemon = nil
	if log := in.daemonLog(); strings.Contains(log, "level=ERROR") {
		in.t.Errorf("the daemon logged an error:\n%s", log)
	}
	return d.process.ProcessState.ExitCode()
}

func (in *installation) kill() {
	in.t.Helper()
	if code := in.signal(syscall.SIGKILL); code != -1 {
		in.t.Errorf("the daemon had exited by itself, with code %d:\n%s", code, in.daemonLog())
	}
}

// patience is how long a wait may go without any letter arriving.
const patience = 2 * time.Minute

// until has everybody read and answer their mail until done.
func (in *installation) until(what string, done func() bool) {
	in.t.Helper()
	deadline, limited := in.t.Deadline()
	for lastLetter := time.Now(); !done(); {
		before := in.letters
		for _, p := range in.people {
			p.readMail()
		}
		if in.letters > before {
			lastLetter = time.Now()
		} else {
			time.Sleep(15 * time.Millisecond)
		}
		// A test that runs into the deadline would not clean up its processes.
		if time.Since(lastLetter) > patience || limited && time.Until(deadline) < 15*time.Second || in.daemonDied() {
			log := in.daemonLog()
			in.t.Fatalf("gave up waiting until %s; the daemon's log ends:\n%s", what, log[max(len(log)-3000, 0):])
		}
	}
}

func (in *installation) daemonDied() bool {
	if in.daemon == nil {
		return false
	}
	select {
	case <-in.daemon.exited:
		return true
	default:
		return false
	}
}
