// Package metrics serves /healthz and Prometheus metrics. They hold counts and
// the causes of trouble, and nothing from inside any game.
package metrics

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"casefile/internal/referee"
)

// Look is what each request asks.
type Look func(context.Context) (referee.Health, error)

// Serve answers on a listener until ctx ends.
func Serve(ctx context.Context, listener net.Listener, look Look) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		health, err := look(r.Context())
		if err != nil {
			health.Troubles = []string{err.Error()}
		}
		if health.Troubles != nil {
			http.Error(w, strings.Join(health.Troubles, "\n"), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		health, err := look(r.Context())
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		promhttp.HandlerFor(registry(health), promhttp.HandlerOpts{}).ServeHTTP(w, r)
	})
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func registry(health referee.Health) *prometheus.Registry {
	r := prometheus.NewRegistry()
	r.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	for _, g := range []struct {
		name, help string
		value      int
	}{
		{"games_playing", "Games being played.", health.Playing},
		{"games_paused", "Games paused or parked.", health.Paused},
		{"games_ended", "Games finished or aborted.", health.Ended},
		{"leagues", "Leagues.", health.Leagues},
		{"outbox_queued", "Letters waiting to be sent.", health.Queued},
		{"outbox_failed", "Letters given up.", health.Failed},
		{"outbox_sent_last_day", "Letters sent in the last 24 hours.", health.SentToday},
		{"inbox_set_aside", "Mails kept because they could not be read.", health.SetAside},
		{"inbox_read_timestamp_seconds", "When the inbox was last read to its end.", int(max(health.ReadAt.Unix(), 0))},
		{"troubles", "Things that need the host's hand.", len(health.Troubles)},
	} {
		r.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "casefile", Name: g.name, Help: g.help},
			func() float64 { return float64(g.value) }))
	}
	return r
}
