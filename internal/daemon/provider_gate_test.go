package daemon_test

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"

	"casefile/internal/config"
	"casefile/mailer"
)

type gateState int

const (
	gateOpen gateState = iota
	gateDown           // hangs up at once
	gateHung           // says nothing
)

// A serverGate stands in front of a server, to give it outages.
type serverGate struct {
	server   config.Server
	thwarted atomic.Int32 // connections that were not let through

	mu      sync.Mutex
	state   gateState
	clients []net.Conn
}

func newServerGate(t *testing.T, behind mailer.Account) *serverGate {
	l, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	g := &serverGate{server: config.Server{Server: l.Addr().String(), Security: mailer.Plain, Username: behind.Username, Password: behind.Password}}
	t.Cleanup(func() { l.Close(); g.set(gateDown) })
	go func() {
		for client, err := l.Accept(); err == nil; client, err = l.Accept() {
			go g.admit(t, client, behind.Server)
		}
	}()
	return g
}

// set also drops every client.
func (g *serverGate) set(state gateState) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, client := range g.clients {
		client.Close()
	}
	g.state, g.clients = state, nil
}

func (g *serverGate) admit(t *testing.T, client net.Conn, address string) {
	defer client.Close()
	g.mu.Lock()
	state := g.state
	g.clients = append(g.clients, client)
	g.mu.Unlock()
	if state != gateOpen {
		if g.thwarted.Add(1); state == gateHung {
			_, _ = io.Copy(io.Discard, client)
		}
		return
	}
	server, err := new(net.Dialer).DialContext(t.Context(), "tcp", address)
	if err != nil {
		return
	}
	defer server.Close()
	go func() { _, _ = io.Copy(client, server) }()
	_, _ = io.Copy(server, client)
}
