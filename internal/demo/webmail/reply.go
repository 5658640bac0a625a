package webmail

import (
	"context"
	"net/http"
	"strings"
)

func (s *Server) reply(w http.ResponseWriter, r *http.Request, letter item) {
	formErr := r.ParseForm()
	words := strings.TrimSpace(strings.ReplaceAll(r.PostForm.Get("words"), "\r\n", "\n"))
	refuse := func(status int, trouble string) {
		page := s.inboxPage(letter)
		page.Draft, page.Trouble = words, trouble
		s.render(w, status, "inbox", page)
	}
	switch {
	case formErr != nil:
		refuse(http.StatusRequestEntityTooLarge, "That was not sent: it is too long, or could not be read.")
	case letter.isReply():
		refuse(http.StatusBadRequest, "That was not sent: answer a letter, not a reply of your own.")
	case words == "":
		refuse(http.StatusBadRequest, "Type an order first, or press a button in the letter.")
	default:
		if err := s.send(r.Context(), letter, words); err != nil {
			refuse(http.StatusBadGateway, "That was not sent: "+err.Error())
			return
		}
		http.Redirect(w, r, "/?wait", http.StatusSeeOther)
	}
}

// send posts words in reply to a letter.
func (s *Server) send(ctx context.Context, letter item, words string) error {
	reply := letter.Reply(words)
	sent, err := Open(reply.Bytes())
	if err != nil {
		return err
	}
	// A reader who leaves the page must not cut a mail off half sent.
	return s.mailbox.addOnceSent(item{Mail: sent, Words: words}, func() error { return s.post(context.WithoutCancel(ctx), reply) })
}
