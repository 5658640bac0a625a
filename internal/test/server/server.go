// Package server runs other people's server programs for the length of a test,
// on free ports of loopback and in a folder of their own.
package server

import (
	"context"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

// slowStart allows for a busy machine.
const slowStart = 2 * time.Minute

// A Program says how to run a server.
type Program struct {
	Name    string   // what it prints goes to NAME.log
	Command []string // must stay in the foreground
	Env     []string // besides the test's own
	User    string   // or "" for the test's own
	// Listens has the ports, and the paths of Unix sockets, that answer once it is ready.
	Listens []string
}

// A Server is a program that can be stopped and started again.
type Server struct {
	folder  Folder
	program Program
	running *run // nil while it is stopped
}

// run is one life of a server, which leads a process group.
type run struct {
	group    int
	exited   chan struct{}
	watchdog *exec.Cmd
	leash    io.Closer
}

// Serve starts a program, waits until it is ready, and stops it when the test ends.
func (f Folder) Serve(program Program) *Server {
	f.t.Helper()
	s := &Server{folder: f, program: program}
	f.t.Cleanup(s.Stop)
	s.Start()
	return s
}

// Start starts a stopped server, and waits until it is ready.
func (s *Server) Start() {
	t, p := s.folder.t, s.program
	t.Helper()
	log, err := os.OpenFile(s.folder.Path(p.Name+".log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	must(t, err)
	defer log.Close()
	// The test's context would end before its cleanup, and kill only the leader.
	command := exec.CommandContext(context.Background(), p.Command[0], p.Command[1:]...)
	command.Dir, command.Env = s.folder.dir, append(os.Environ(), p.Env...)
	command.Stdout, command.Stderr = log, log
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if p.User != "" {
		command.SysProcAttr.Credential = credential(t, p.User)
	}
	must(t, command.Start())
	r := &run{group: command.Process.Pid, exited: make(chan struct{})}
	go func() {
		_ = command.Wait() // the log says why
		close(r.exited)
	}()
	if err := r.watch(); err != nil {
		_ = syscall.Kill(-r.group, syscall.SIGKILL)
		t.Fatal(err)
	}
	s.running = r
	for _, address := range p.Listens {
		s.await(address)
	}
}

// watch starts a shell that kills the group when a pipe from us closes. That
// happens even if the test panics or is killed, so no server is left behind.
func (r *run) watch() (err error) {
	r.watchdog = exec.CommandContext(context.Background(), "sh", "-c", `read _; kill -KILL "-$0"`, strconv.Itoa(r.group))
	r.watchdog.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of reach of Ctrl-C
	if r.leash, err = r.watchdog.StdinPipe(); err != nil {
		return err
	}
	return r.watchdog.Start()
}

func (s *Server) await(address string) {
	t, network := s.folder.t, "unix"
	t.Helper()
	if !filepath.IsAbs(address) {
		network, address = "tcp", Loopback(address)
	}
	for deadline := time.Now().Add(slowStart); ; {
		conn, err := new(net.Dialer).DialContext(t.Context(), network, address)
		if err == nil {
			conn.Close()
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("%s does not answer: %v", s.program.Name, err)
		}
		select {
		case <-s.running.exited:
			t.Fatalf("%s exited as it started", s.program.Name)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// Stop ends the server with all its processes, and so drops its clients.
func (s *Server) Stop() {
	r := s.running
	if r == nil {
		return
	}
	s.running = nil
	// Being asked first lets it give up its locks.
	_ = syscall.Kill(-r.group, syscall.SIGTERM) // it may have exited
	select {
	case <-r.exited:
	case <-time.After(5 * time.Second):
	}
	r.leash.Close()
	_ = r.watchdog.Wait() // it fails if nothing was left to kill
	<-r.exited
	s.awaitFreePorts()
}

// awaitFreePorts outlasts the leader's children, which hold its sockets until they have died.
func (s *Server) awaitFreePorts() {
	deadline := time.Now().Add(slowStart)
	for _, port := range s.program.Listens {
		for !filepath.IsAbs(port) && tryListening(port) != nil {
			if time.Now().After(deadline) {
				s.folder.t.Fatalf("%s still listens on port %s", s.program.Name, port)
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
}
