package web

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"casefile/internal/notice"
	"casefile/internal/store"
	"casefile/internal/work"
)

const (
	// lookEvery is how often an open page's game is looked up, since any process may have moved it.
	lookEvery = 200 * time.Millisecond
	// remakeAfter is how long a page can lag behind a change that is no event, such as a new name.
	remakeAfter = 5 * time.Second
	// beatEvery lets a browser tell a quiet game from a dead connection.
	beatEvery = 10 * time.Second
)

// Pages serves every game's page, at any path that ends with the game's key, so a proxy may put it in a folder.
type Pages struct {
	runner  *work.Runner
	look    look
	readers chan struct{}

	// mu lets one page be looked up or made at a time, so that readers cannot crowd out the mail.
	mu       sync.Mutex
	editions map[string]*edition // by key
}

// NewPages serves the games of a runner's database.
func NewPages(runner *work.Runner) *Pages {
	return &Pages{runner: runner, look: newLook(), readers: make(chan struct{}, MaxReaders), editions: map[string]*edition{}}
}

func (p *Pages) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.look.protect(w.Header())
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, http.StatusText(http.StatusMethodNotAllowed), http.StatusMethodNotAllowed)
		return
	}
	p.serve(w, r, path.Base(r.URL.Path))
}

// serve answers with a game's page, one of its pictures, or its stream of changes.
func (p *Pages) serve(w http.ResponseWriter, r *http.Request, key string) {
	query, age := r.URL.Query(), time.Duration(0)
	if len(query) > 0 { // only an open page asks so, and its game has just been looked up
		age = lookEvery
	}
	e, err := p.edition(r.Context(), key, age)
	switch {
	case err != nil:
		p.fail(w, r, err)
	case query.Has("changes"):
		p.stream(w, r, key)
	case query.Has("board"):
		sendPicture(w, query.Get("board"), e.BoardName, e.Board.PNG)
	case query.Has("chart") && e.Chart.PNG != nil:
		sendPicture(w, query.Get("chart"), e.ChartName, e.Chart.PNG)
	case strings.Contains(r.Header.Get("Accept-Encoding"), "gzip"):
		w.Header().Set("Content-Encoding", "gzip")
		send(w, http.StatusOK, htmlType, e.packed)
	default:
		send(w, http.StatusOK, htmlType, e.html)
	}
}

const htmlType = "text/html; charset=utf-8"

func send(w http.ResponseWriter, status int, mediaType string, body []byte) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Length", fmt.Sprint(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // a reader who has gone needs nothing
}

// sendPicture sends the latest, which may be kept only if it is the one that was asked for.
func sendPicture(w http.ResponseWriter, asked, name string, png []byte) {
	if asked == name {
		w.Header().Set("Cache-Control", "private, max-age=3600, immutable")
	}
	send(w, http.StatusOK, "image/png", png)
}

func (p *Pages) fail(w http.ResponseWriter, r *http.Request, err error) {
	if errors.Is(err, store.ErrNotFound) {
		http.NotFound(w, r)
		return
	} else if r.Context().Err() == nil {
		p.runner.Log.Warn("a game's page could not be served", "error", err)
	}
	http.Error(w, http.StatusText(http.StatusServiceUnavailable), http.StatusServiceUnavailable)
}

// stream sends the page's version as a server-sent event: at once, whenever it changes, and as a heartbeat.
func (p *Pages) stream(w http.ResponseWriter, r *http.Request, key string) {
	select {
	case p.readers <- struct{}{}:
		defer func() { <-p.readers }()
	default:
		w.Header().Set("Retry-After", "5")
		http.Error(w, http.StatusText(http.StatusServiceUnavailable), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the events back
	control, looks := http.NewResponseController(w), time.Tick(lookEvery)
	var version string
	var sent time.Time
	for r.Method == http.MethodGet {
		e, err := p.edition(r.Context(), key, lookEvery)
		if err != nil {
			return
		}
		if e.version != version || time.Since(sent) >= beatEvery {
			version, sent = e.version, time.Now()
			_ = control.SetWriteDeadline(sent.Add(beatEvery + patience)) // without one, the server's own ends the stream
			if fmt.Fprintf(w, "data: %s\n\n", version); control.Flush() != nil {
				return
			}
		}
		select {
		case <-r.Context().Done():
			return
		case <-looks:
		}
	}
}

// edition returns a game's page as it was at most age ago. However many read it, it is made once.
func (p *Pages) edition(ctx context.Context, key string, age time.Duration) (*edition, error) {
	asked := time.Now()
	p.mu.Lock()
	defer p.mu.Unlock()
	old, now := p.editions[key], time.Now()
	if old != nil && asked.Sub(old.checked) < age {
		return old, nil
	}
	var e *edition
	err := work.Safely(func() (err error) {
		e, err = store.Get(ctx, p.runner.Store, func(tx *store.Tx) (*edition, error) { return p.renew(tx, key, old) })
		return err
	})
	if err != nil {
		return nil, err
	} else if e != old {
		maps.DeleteFunc(p.editions, func(_ string, e *edition) bool { return now.Sub(e.checked) > remakeAfter })
	}
	e.checked, p.editions[key] = now, e
	return e, nil
}

// renew makes a game's page, unless the old one will do.
func (p *Pages) renew(tx *store.Tx, key string, old *edition) (*edition, error) {
	id, latest, err := tx.GameAtPage(key)
	if err != nil || old != nil && old.latest == latest && time.Since(old.made) < remakeAfter {
		return old, err
	}
	record, err := tx.Game(id)
	times, timesErr := tx.PublicTimes(id)
	if err := errors.Join(err, timesErr); err != nil {
		return nil, err
	}
	screen, err := p.runner.Writer.Screen(notice.ScreenOf(record, times), p.runner.Now().In(p.runner.Zone))
	if err != nil {
		return nil, err
	}
	return p.look.newEdition(screen, latest)
}
