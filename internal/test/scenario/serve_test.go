package scenario_test

import (
	"context"
	"strings"
	"sync"
	"testing"

	"casefile/internal/demo/scripted"
)

// serve runs the daemon until stop, and returns once it is reading mail.
func (w *world) serve() (stop func()) {
	w.t.Helper()
	ctx, cancel := context.WithCancel(w.t.Context())
	served := make(chan error, 1)
	go func() { served <- w.Serve(ctx) }()
	w.deliver(w.mail.last("host").Reply("status"))
	w.next()
	return sync.OnceFunc(func() {
		cancel()
		must(w.t, <-served)
	})
}

func (w *world) next() scripted.Letter {
	w.t.Helper()
	mail, err := w.servers.Next(w.t.Context())
	must(w.t, err)
	letter, err := scripted.Open(mail.Raw)
	must(w.t, err)
	return letter
}

func TestASecondDaemonOnTheSameDatabaseIsRefused(t *testing.T) {
	w := servedMansion(t, "ann, bob, cat")
	stop := w.serve()
	defer stop()
	for _, second := range []func(context.Context) error{w.Serve, w.Once} {
		if err := second(t.Context()); err == nil || !strings.Contains(err.Error(), "already serving") {
			t.Errorf("got %v, want a refusal", err)
		}
	}
	stop()
	w.run()
}
