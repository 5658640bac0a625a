package webmail

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"
)

const (
	// longPoll is inside the time for which the page waits for an answer.
	longPoll = 25 * time.Second
	// answerWait is how long a reply has to be answered before the page shows the reply itself.
	answerWait = 3 * time.Second
)

// inboxPage is what the template "inbox" shows.
type inboxPage struct {
	Items  []item // newest first
	Unread int
	Open   item
	Plain  bool
	// Answers is the letter that a reply goes to, and Newest the latest letter.
	Answers, Newest item
	Welcome         string
	Draft           string
	Trouble         string
}

func (s *Server) withItem(handle func(http.ResponseWriter, *http.Request, item)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		number, _ := strconv.Atoi(r.PathValue("number")) // no mail is number 0
		if items := s.mailbox.all(); number >= 1 && number <= len(items) {
			handle(w, r, items[number-1])
		} else {
			http.NotFound(w, r)
		}
	}
}

func (s *Server) showNewest(w http.ResponseWriter, r *http.Request) {
	if !s.mailbox.await(r.Context(), 0) {
		http.Error(w, "The demo has stopped.", http.StatusServiceUnavailable)
		return
	}
	if last := s.mailbox.last(); last.isReply() && r.URL.Query().Has("wait") {
		ctx, cancel := context.WithTimeout(r.Context(), answerWait)
		defer cancel()
		s.mailbox.await(ctx, last.Number)
	}
	s.show(w, r, s.mailbox.last())
}

func (s *Server) show(w http.ResponseWriter, r *http.Request, open item) {
	page := s.inboxPage(open)
	page.Plain, page.Draft = r.URL.Query().Has("plain"), r.URL.Query().Get("draft")
	s.render(w, http.StatusOK, "inbox", page)
}

func (s *Server) inboxPage(open item) inboxPage {
	s.mailbox.markRead(open.Number)
	page := inboxPage{Items: s.mailbox.all(), Open: open, Answers: open, Welcome: s.welcome}
	for _, i := range page.Items {
		if i.Unread {
			page.Unread++
		}
		if i.isReply() {
			page.Welcome = ""
		} else {
			page.Newest = i
		}
	}
	if open.isReply() {
		page.Answers = page.Newest
	}
	slices.Reverse(page.Items)
	return page
}

func (s *Server) render(w http.ResponseWriter, status int, name string, data any) {
	var page bytes.Buffer
	if err := s.pages.ExecuteTemplate(&page, name, data); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = page.WriteTo(w) // it fails only if the reader has gone
}

// awaitNews says how many mails there are, once they are more than a number or the wait is up.
func (s *Server) awaitNews(w http.ResponseWriter, r *http.Request) {
	after, err := strconv.Atoi(r.URL.Query().Get("after"))
	if err != nil {
		http.Error(w, "after must be the number of a mail", http.StatusBadRequest)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), longPoll)
	defer cancel()
	s.mailbox.await(ctx, after)
	fmt.Fprint(w, len(s.mailbox.all()))
}

func showDocument(w http.ResponseWriter, _ *http.Request, letter item) {
	document, err := letter.Document(func(words string) string {
		return fmt.Sprintf("/mail/%d?draft=%s", letter.Number, url.QueryEscape(words))
	})
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Security-Policy", letterPolicy)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, document)
}
