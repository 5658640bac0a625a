// Package web serves each game's public page, and the host's console. Both are
// made from a notice.Screen, which has the public view and no other.
package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"
)

// MaxReaders is how many browsers are told of each change as it happens, over all games.
// Any more can still read a page, and look again every few seconds.
const MaxReaders = 500

const (
	// maxConnections leaves the mail its share of memory and of open files.
	maxConnections = 3 * MaxReaders
	// patience is how long a reader has to send a request, or to take an answer.
	patience = 15 * time.Second
)

// Serve answers on a listener until ctx ends.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadTimeout: patience, WriteTimeout: 2 * patience, MaxHeaderBytes: 32 << 10,
		BaseContext: func(net.Listener) context.Context { return ctx }}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(netutil.LimitListener(listener, maxConnections)); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
