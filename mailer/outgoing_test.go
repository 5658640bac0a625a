package mailer_test

import (
	"bytes"
	"io"
	"maps"
	"math/rand/v2"
	"mime/quotedprintable"
	"net/mail"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-message"

	"casefile/mailer"
)

func letter() mailer.Outgoing {
	return mailer.Outgoing{
		From:       mailer.Address{Name: "Casefile", Email: host},
		To:         mailer.Address{Name: "Ånn, the Bold", Email: ann},
		ReplyTo:    mailer.Address{Name: "Casefile", Email: "clue+tok@example.org"},
		Subject:    "[game 1] À vous de jouer: a subject that is too long to fit on one line of a header [tok]",
		Date:       time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC),
		MessageID:  "m2@example.org",
		InReplyTo:  "m1@example.net",
		References: []string{"tok@example.org", "m1@example.net"},
		Headers:    []mailer.Header{{Name: "X-Casefile-Asks", Value: "turn"}},
		Text:       "Déjà vu = 2\n.\n-- \n" + strings.Repeat("long ", 300) + "\n",
	}
}

func render(t *testing.T, o mailer.Outgoing) (string, mail.Header) {
	t.Helper()
	raw, err := o.Render()
	check(t, err)
	for line := range bytes.Lines(raw) {
		if len(line) > 1000 || bytes.ContainsFunc(line, func(r rune) bool { return r > '~' }) {
			t.Errorf("SMTP cannot carry the line %q", line)
		}
	}
	m, err := mail.ReadMessage(bytes.NewReader(raw))
	check(t, err)
	return string(raw), m.Header
}

func TestRenderRoundTrip(t *testing.T) {
	o := letter()
	o.Attachments = []mailer.Attachment{{Name: "notes é.txt", MediaType: "text/plain; charset=utf-8", Data: []byte("attached")}}
	raw, header := render(t, o)
	m := read(t, raw)
	if m.Kind != mailer.Automatic || m.From != o.From || m.Subject != o.Subject || m.Plain != o.Text ||
		m.MessageID != o.MessageID || !slices.Equal(m.References, o.References) || !strings.Contains(raw, "YXR0YWNoZWQ=") {
		t.Errorf("read %+v from\n%s", m, raw)
	}
	for name, want := range map[string]string{
		"Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "OOF, AutoReply", "X-Casefile-Asks": "turn",
		"In-Reply-To": "<m1@example.net>", "References": "<tok@example.org> <m1@example.net>",
		"Reply-To": `"Casefile" <clue+tok@example.org>`, "Date": "Wed, 02 Jan 2030 03:04:05 +0000", "User-Agent": "",
	} {
		if got := header.Get(name); got != want {
			t.Errorf("%s: %q, want %q", name, got, want)
		}
	}
	if to, err := header.AddressList("To"); err != nil || len(to) != 1 || to[0].Name != o.To.Name {
		t.Errorf("To: %v, %v", to, err)
	}
	o.Answer = true
	if _, header := render(t, o); header.Get("Auto-Submitted") != "auto-replied" {
		t.Errorf("an answer is %q", header.Get("Auto-Submitted"))
	}
}

func TestRenderRelatesPicturesToTheHTML(t *testing.T) {
	o := letter()
	o.HTML = `<p style="margin:0">Déjà vu</p><img src="cid:board@example.org">` + strings.Repeat("<b>long</b>", 300) + "\n"
	o.Pictures = []mailer.Picture{{ID: "board@example.org", Name: "board.png", PNG: []byte("picture")}}
	o.Attachments = []mailer.Attachment{{Name: "briefing.pdf", MediaType: "application/pdf", Data: []byte("page")}}
	raw, _ := render(t, o)
	if m := read(t, raw); m.Plain != o.Text || m.HTML != o.HTML {
		t.Errorf("read %q and %q", m.Plain, m.HTML)
	}
	rest := raw
	for _, want := range []string{"multipart/mixed", "multipart/related", "multipart/alternative", "quoted-printable", "text/plain",
		"quoted-printable", "text/html", "Content-Disposition: inline", "<board@example.org>", "image/png", "application/pdf"} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of place in\n%s", want, raw)
		}
	}
}

func TestRelatedNamesTheTypeOfItsFirstPart(t *testing.T) {
	for markup, want := range map[string]string{"<p>a": "multipart/alternative", "": "text/plain"} {
		for _, attachments := range [][]mailer.Attachment{nil, {{Name: "a.pdf"}}} {
			o := letter()
			o.HTML, o.Attachments, o.Pictures = markup, attachments, []mailer.Picture{{ID: "a@b", Name: "a.png"}}
			o.Subject, o.Text = "Content-Type: multipart/related;", "a\nContent-Type: multipart/related;\n"
			raw, _ := render(t, o)
			entity, err := message.Read(strings.NewReader(raw))
			check(t, err)
			var types []string
			check(t, entity.Walk(func(_ []int, part *message.Entity, _ error) error {
				mediaType, params, err := part.Header.ContentType()
				types = append(types, mediaType+" "+params["type"])
				return err
			}))
			if m := read(t, raw); !strings.Contains(strings.Join(types, ","), "multipart/related "+want+","+want) || m.Plain != o.Text || m.Subject != o.Subject {
				t.Errorf("the parts are %q in\n%s", types, raw)
			}
		}
	}
}

func TestLongHeadersKeepTheirValues(t *testing.T) {
	link := "<mailto:clue+" + strings.Repeat("t", 60) + "@example.org?subject=stop%20it>"
	o := letter()
	o.Subject, o.References = strings.Repeat("é", 300), slices.Repeat([]string{strings.Repeat("r", 90) + "@example.org"}, 30)
	o.Headers = []mailer.Header{{Name: "List-Unsubscribe", Value: link}, {Name: "Keywords", Value: "a"}, {Name: "Keywords", Value: "b"}}
	raw, header := render(t, o)
	if read(t, raw).Subject != o.Subject || header.Get("List-Unsubscribe") != link || header.Get("Keywords") != "a, b" ||
		header.Get("References") != "<"+strings.Join(o.References, "> <")+">" {
		t.Errorf("got\n%s", raw)
	}
}

func BenchmarkRender(b *testing.B) {
	o := letter()
	o.Text, o.HTML = fill("Déjà vu in the Billiard Room\n", 3000), fill(`<td style="padding:4px">Billiard Room</td>`, 16_000)
	o.Pictures = []mailer.Picture{{ID: "board@example.org", Name: "board.png", PNG: make([]byte, 14_000)}}
	b.ReportAllocs()
	for b.Loop() {
		_, err := o.Render()
		check(b, err)
	}
}

func TestAnyTextSurvivesItsEncoding(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	pieces := []string{" ", "\t", "=", "\n", "é", ".", "\x00", "\rx", "=20", "x", strings.Repeat("x", 35), strings.Repeat(" ", 35)}
	for range 2000 {
		o := letter()
		o.Text = ""
		for range chance.IntN(40) {
			o.Text += pieces[chance.IntN(len(pieces))]
		}
		raw, _ := render(t, o)
		_, body, _ := strings.Cut(raw, "\r\n\r\n")
		for line := range strings.Lines(body) {
			if len(line) > 78 || !strings.HasSuffix(line, "\r\n") {
				t.Fatalf("%q has the line %q", o.Text, line)
			}
		}
		text, err := io.ReadAll(quotedprintable.NewReader(strings.NewReader(body)))
		if err != nil || string(text) != strings.ReplaceAll(o.Text, "\n", "\r\n") {
			t.Fatalf("%q came back as %q: %v", o.Text, text, err)
		}
	}
}

func TestNoValueAddsAHeader(t *testing.T) {
	for _, text := range []string{
		"x\r\nBcc: eve@example.org", "x\n\nBcc: body", "x\rBcc: e", "a@b>\r\nBcc: <eve@example.org", `é" <eve@example.org>, "\`,
		"=?utf-8?q?x=0D=0ABcc:_eve?=", strings.Repeat("x", 5000), strings.Repeat("é", 5000), "\x00\xff\u2028",
	} {
		o := letter()
		o.From.Name, o.To.Name, o.ReplyTo.Name, o.Subject, o.InReplyTo, o.Headers[0].Value = text, text, text, text, text, text
		o.References = []string{text}
		o.Attachments = []mailer.Attachment{{Name: text, MediaType: "image/png"}}
		raw, header := render(t, o)
		want := []string{"Auto-Submitted", "Content-Type", "Date", "From", "Message-Id", "Mime-Version", "Reply-To", "Subject", "To", "X-Auto-Response-Suppress", "X-Casefile-Asks"}
		to, err := header.AddressList("To")
		if got := slices.Sorted(maps.Keys(header)); !slices.Equal(got, want) || strings.Contains(raw, "\nBcc") || err != nil || len(to) != 1 || to[0].Address != ann {
			t.Errorf("%.40q gave %v in\n%s", text, err, raw)
		}
	}
}

func TestRenderRefusesWhatOnlyABugCouldAsk(t *testing.T) {
	for name, spoil := range map[string]func(*mailer.Outgoing){
		"recipient":       func(o *mailer.Outgoing) { o.To.Email = "a@example.org, b@example.org" },
		"sender":          func(o *mailer.Outgoing) { o.From = mailer.Address{} },
		"id":              func(o *mailer.Outgoing) { o.MessageID = "<m@example.org>" },
		"date":            func(o *mailer.Outgoing) { o.Date = time.Time{} },
		"header name":     func(o *mailer.Outgoing) { o.Headers[0].Name = "X: y\r\nZ" },
		"reserved header": func(o *mailer.Outgoing) { o.Headers[0].Name = "bcc" },
		"picture id":      func(o *mailer.Outgoing) { o.Pictures = []mailer.Picture{{ID: "a@b>\r\nX: y"}} },
		"media type":      func(o *mailer.Outgoing) { o.Attachments = []mailer.Attachment{{MediaType: "a/b\r\nX: y"}} },
	} {
		o := letter()
		spoil(&o)
		if _, err := o.Render(); err == nil {
			t.Errorf("a bad %s was rendered", name)
		}
	}
}

func TestAnyNameSurvivesInAnAddressField(t *testing.T) {
	for c := '!'; c <= '~'; c++ {
		for _, name := range []string{"Ann " + string(c) + "B", "Zoë " + string(c) + "B", strings.Repeat("é"+string(c), 60)} {
			o := letter()
			o.From.Name, o.To.Name, o.ReplyTo = name, name, mailer.Address{Name: name, Email: host}
			_, header := render(t, o)
			for _, field := range []string{"From", "To", "Reply-To"} {
				if got, err := mail.ParseAddress(header.Get(field)); err != nil || got.Name != name {
					t.Errorf("%s: %s is read as %v, %v", field, header.Get(field), got, err)
				}
			}
		}
	}
}
