// Package webmail is a small mail client for one person, served as a page on
// loopback. It works by plain links and forms; its script saves reloads, and keeps the draft.
package webmail

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"time"

	"casefile/internal/demo/scripted"
)

//go:embed assets pages.html
var files embed.FS

// lastRequests is how long requests may take to finish once the server stops.
const lastRequests = 2 * time.Second

// A Post sends a reply on its way.
type Post func(context.Context, scripted.Reply) error

// Server serves the inbox.
type Server struct {
	listener net.Listener
	mailbox  *mailbox
	pages    *template.Template
	welcome  string
	post     Post
}

// Listen takes a free port on loopback. The page shows welcome until the first reply.
func Listen(ctx context.Context, welcome string, post Post) (*Server, error) {
	pages, err := template.ParseFS(files, "pages.html")
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("serve the inbox page: %w", err)
	}
	return &Server{listener: listener, mailbox: newMailbox(), pages: pages, welcome: welcome, post: post}, nil
}

// URL is the address of the page.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" }

// Deliver puts a letter in the inbox. While it is the newest mail, the page shows note above it.
func (s *Server) Deliver(letter *Mail, note string) {
	s.mailbox.add(item{Mail: letter, Note: note, Unread: true})
}

// Serve answers requests until ctx ends or the reader quits, and frees the port.
func (s *Server) Serve(ctx context.Context) error {
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	server := &http.Server{
		Handler:        guard(s.listener.Addr(), s.routes(quit)),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout:    time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastRequests)
	defer cancel()
	_ = server.Shutdown(grace) // it times out on a browser's spare connections, which Close drops
	<-failed
	return server.Close()
}

func (s *Server) routes(quit func()) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /assets/{file}", http.FileServerFS(files))
	mux.HandleFunc("GET /{$}", s.showNewest)
	mux.HandleFunc("GET /news", s.awaitNews)
	mux.HandleFunc("GET /mail/{number}", s.withItem(s.show))
	mux.HandleFunc("GET /mail/{number}/html", s.withItem(showDocument))
	mux.HandleFunc("GET /mail/{number}/eml", s.withItem(saveMail))
	mux.HandleFunc("GET /mail/{number}/files/{name}", s.withItem(saveAttachment))
	mux.HandleFunc("POST /mail/{number}/reply", s.withItem(s.reply))
	mux.HandleFunc("POST /quit", func(w http.ResponseWriter, _ *http.Request) {
		s.render(w, http.StatusOK, "farewell", nil)
		quit()
	})
	return mux
}
