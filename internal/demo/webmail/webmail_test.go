package webmail_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"casefile/internal/demo/scripted"
	"casefile/internal/demo/webmail"
	"casefile/mailer"
)

const markup = `</textarea></pre>"><script>alert(1)</script>`

// An inbox is a running server with one letter. It answers every reply with another.
type inbox struct {
	*testing.T
	url    string
	server *webmail.Server
	sent   chan scripted.Reply
}

func start(t *testing.T) *inbox {
	t.Helper()
	raw, err := mailer.Outgoing{
		From: mailer.Address{Email: "casefile@example.org"}, To: mailer.Address{Email: "ann@example.org"},
		ReplyTo: mailer.Address{Email: "casefile+token@example.org"}, Subject: markup, Date: time.Now(), MessageID: "m@example.org",
		Text: markup,
		HTML: `<img src="cid:board@example.org"><img src="https://example.org/spy.png"><a href="https://example.org/">away</a>` +
			`<a href="mailto:casefile+token@example.org?subject=Re&amp;body=move%20Hall%0D%0Asuggest%20">Hall</a>`,
		Pictures:    []mailer.Picture{{ID: "board@example.org", Name: "board.png", PNG: []byte("PNG")}},
		Attachments: []mailer.Attachment{{Name: "notes.pdf", MediaType: "text/html", Data: []byte(markup)}},
	}.Render()
	if err != nil {
		t.Fatal(err)
	}
	letter := open(t, raw)
	in := &inbox{T: t, sent: make(chan scripted.Reply, 10)}
	in.server, err = webmail.Listen(t.Context(), "Welcome.", func(_ context.Context, reply scripted.Reply) error {
		if strings.HasPrefix(reply.Body, "undeliverable") {
			return errors.New("the server is down")
		}
		in.sent <- reply
		go in.server.Deliver(letter, "")
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	in.url = strings.TrimSuffix(in.server.URL(), "/")
	served := make(chan error)
	go func() { served <- in.server.Serve(t.Context()) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	in.server.Deliver(letter, "")
	return in
}

func open(t *testing.T, raw []byte) *webmail.Mail {
	t.Helper()
	mail, err := webmail.Open(raw)
	if err != nil {
		t.Fatal(err)
	}
	return mail
}

type answer struct {
	status int
	header http.Header
	body   string
}

func (in *inbox) request(method, path, words string, header map[string]string) answer {
	in.Helper()
	request, err := http.NewRequestWithContext(in.Context(), method, in.url+path, strings.NewReader(url.Values{"words": {words}}.Encode()))
	if err != nil {
		in.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for name, value := range header {
		request.Header.Set(name, value)
	}
	request.Host = header["Host"]
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		in.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		in.Fatal(err)
	}
	return answer{response.StatusCode, response.Header, string(body)}
}

func (in *inbox) get(path string) answer { return in.request(http.MethodGet, path, "", nil) }

func (in *inbox) reply(words string) answer {
	return in.request(http.MethodPost, "/mail/1/reply", words, nil)
}

func (a answer) expect(t *testing.T, status int, texts ...string) {
	t.Helper()
	if a.status != status {
		t.Errorf("status %d, want %d:\n%s", a.status, status, a.body)
	}
	for _, text := range texts {
		if !strings.Contains(a.body, text) {
			t.Errorf("no %q in:\n%s", text, a.body)
		}
	}
}

func TestOtherSitesAreRefused(t *testing.T) {
	in := start(t)
	port := in.url[strings.LastIndex(in.url, ":"):]
	for name, header := range map[string]map[string]string{
		"another name":     {"Host": "elsewhere.example" + port},
		"a rebound origin": {"Host": "elsewhere.example" + port, "Origin": "http://elsewhere.example" + port},
		"another origin":   {"Origin": "https://elsewhere.example"},
		"another port":     {"Origin": "http://127.0.0.1"},
		"a hidden origin":  {"Origin": "null"},
		"a link elsewhere": {"Sec-Fetch-Site": "cross-site"},
		"a local page":     {"Sec-Fetch-Site": "same-site"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, route := range []string{"GET /", "GET /mail/1/html", "GET /mail/1/eml", "GET /mail/1/files/notes.pdf", "POST /mail/1/reply", "POST /quit"} {
				method, path, _ := strings.Cut(route, " ")
				in.request(method, path, "end", header).expect(t, http.StatusForbidden)
			}
		})
	}
	if len(in.sent) > 0 {
		t.Errorf("sent %+v", <-in.sent)
	}
	own := map[string]string{"Host": "localhost" + port, "Origin": "http://localhost" + port, "Sec-Fetch-Site": "same-origin"}
	in.request(http.MethodGet, "/", "", own).expect(t, http.StatusOK)
}

func TestAReplyIsSentAndFiled(t *testing.T) {
	in := start(t)
	in.reply("move Hall\r\nend").expect(t, http.StatusOK, "You replied")
	if sent := <-in.sent; sent.From != "ann@example.org" || sent.To != "casefile+token@example.org" || !strings.HasPrefix(sent.Body, "move Hall\nend\n\n") {
		t.Errorf("sent %+v", sent)
	}
	in.get("/news?after=2").expect(t, http.StatusOK, "3")
	in.get("/mail/2").expect(t, http.StatusOK, `action="/mail/3/reply"`)
	in.get("/mail/1").expect(t, http.StatusOK, "This is an older letter")
}

func TestALetterIsUnreadUntilOpened(t *testing.T) {
	in := start(t)
	in.server.Deliver(open(t, []byte("To: ann@example.org\r\nSubject: [casefile x] Bare [token]\r\n\r\nOnly text.\r\n")), "A note.")
	in.get("/").expect(t, http.StatusOK, "Welcome.", "A note.", "<span>Bare</span>", "Only text.", `class="unread"`)
	if page := in.get("/mail/1").body; strings.Contains(page, `class="unread"`) {
		t.Errorf("still unread:\n%s", page)
	}
}

func TestBadRequestsSendNothing(t *testing.T) {
	in := start(t)
	in.reply(" \r\n").expect(t, http.StatusBadRequest, "Type an order")
	in.reply(strings.Repeat("x", 100_000)).expect(t, http.StatusRequestEntityTooLarge, "too long")
	in.reply("undeliverable").expect(t, http.StatusBadGateway, "the server is down", ">undeliverable</textarea>")
	in.get("/news?after=soon").expect(t, http.StatusBadRequest)
	for _, path := range []string{"/mail/0", "/mail/2", "/mail/x/html", "/mail/2/eml", "/mail/1/files/other.pdf"} {
		in.get(path).expect(t, http.StatusNotFound)
	}
	if len(in.sent) > 0 {
		t.Errorf("sent %+v", <-in.sent)
	}
}

func TestMailStaysText(t *testing.T) {
	in := start(t)
	in.reply(markup)
	for _, path := range []string{"/mail/1?plain", "/mail/2", "/mail/1?draft=" + url.QueryEscape(markup)} {
		if page := in.get(path).body; strings.Contains(page, "<script>") || !strings.Contains(page, "&lt;script&gt;") {
			t.Errorf("%s:\n%s", path, page)
		}
	}
	if file := in.get("/mail/1/files/notes.pdf"); file.body != markup || file.header.Get("Content-Type") != "application/octet-stream" {
		t.Errorf("the attachment is %+v", file)
	}
}

func TestALetterIsShownInASandbox(t *testing.T) {
	in := start(t)
	letter := in.get("/mail/1/html")
	letter.expect(t, http.StatusOK, `src="data:image/png;base64,UE5H"`, `href="/mail/1?draft=move+Hall%0D%0Asuggest+" target="_top"`)
	if strings.Contains(letter.body, "example.org") {
		t.Errorf("the letter still points elsewhere:\n%s", letter.body)
	}
	policy := letter.header.Get("Content-Security-Policy")
	if !strings.Contains(policy, "default-src 'none'") || !strings.Contains(policy, "sandbox") || strings.Contains(policy, "script") {
		t.Errorf("its policy is %q", policy)
	}
	in.get("/mail/1?draft=suggest+").expect(t, http.StatusOK, "autofocus>suggest </textarea>")
}
