// Package metrics serves /healthz and Prometheus metrics. They hold counts and
// the causes of trouble, and nothing from inside any game.
package metrics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"casefile/internal/health"
)

// Serve answers on a listener until ctx ends, and checks the health for each request.
func Serve(ctx context.Context, listener net.Listener, check func(context.Context) (health.Report, error)) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		report, err := check(r.Context())
		if err = cmp.Or(err, report.Err()); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		report, err := check(r.Context())
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		promhttp.HandlerFor(registry(report), promhttp.HandlerOpts{}).ServeHTTP(w, r)
	})
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func registry(report health.Report) *prometheus.Registry {
	r := prometheus.NewRegistry()
	r.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	for _, g := range []struct {
		name, help string
		value      int
	}{
		{"games_playing", "Games being played.", report.Playing},
		{"games_paused", "Games paused or parked.", report.Paused},
		{"games_ended", "Games finished or aborted.", report.Ended},
		{"leagues", "Leagues.", report.Leagues},
		{"outbox_queued", "Letters waiting to be sent.", report.Queued},
		{"outbox_failed", "Letters given up.", report.Failed},
		{"outbox_sent_last_day", "Letters sent in the last 24 hours.", report.SentToday},
		{"inbox_set_aside", "Mails kept because they could not be read.", report.SetAside},
		{"inbox_read_timestamp_seconds", "When the inbox was last read to its end.", int(max(report.ReadAt.Unix(), 0))},
		{"troubles", "Things that need the host's hand.", len(report.Troubles)},
	} {
		r.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "casefile", Name: g.name, Help: g.help},
			func() float64 { return float64(g.value) }))
	}
	return r
}
