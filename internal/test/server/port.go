package server

import (
	"context"
	"math/rand/v2"
	"net"
	"strconv"
	"syscall"
	"testing"
)

// Linux gives outgoing connections the ports from 32768 up. Below that, no
// client can take a server's port while the server is down.
const lowestPort, highestPort = 20000, 32000

// FreePort returns a TCP port on loopback that is this test's until it ends.
func FreePort(t testing.TB) string {
	t.Helper()
	var config net.ListenConfig
	var err error
	for range 1000 {
		port := strconv.Itoa(lowestPort + rand.IntN(highestPort-lowestPort))
		// Holding the UDP port of the same number tells every other test, in any process, that this one is taken.
		var claim net.PacketConn
		if claim, err = config.ListenPacket(t.Context(), "udp", Loopback(port)); err != nil {
			continue
		}
		t.Cleanup(func() { claim.Close() })
		if err = tryListening(port); err == nil {
			return port
		}
	}
	t.Fatalf("found no free port: %v", err)
	return ""
}

func tryListening(port string) error {
	// A process that another test started just now would keep the socket open for a moment.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", Loopback(port))
	if err != nil {
		return err
	}
	return listener.Close()
}

// Loopback is the address of a port on this machine.
func Loopback(port string) string { return net.JoinHostPort("127.0.0.1", port) }
