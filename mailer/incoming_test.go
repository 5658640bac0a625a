package mailer_test

import (
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/mailer"
)

const photo = "Content-Type: image/png\nContent-Disposition: inline; filename=a.png\nContent-Transfer-Encoding: base64\n\n!not even base64!"

func encoded(contentType, content string) string {
	return "Content-Type: " + contentType + "\nContent-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString([]byte(content))
}

func labelled(charset, content string) string {
	return encoded("text/plain; charset="+charset, content)
}

// opaque wraps content as S/MIME signed-data, in two chunks and with indefinite lengths.
func opaque(content string) string {
	const oid = "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07"
	chunk := func(s string) string { return "\x04\x82" + string([]byte{byte(len(s) >> 8), byte(len(s))}) + s }
	return "\x30\x80" + oid + "\x02\xa0\x80\x30\x80\x02\x01\x01\x31\x00\x30\x80" + oid + "\x01\xa0\x80\x24\x80" +
		chunk(content[:9]) + chunk(content[9:]) + "\x00\x00\x00\x00\x00\x00\x31\x00"
}

func unclosed(raw string) string { return raw[:strings.LastIndex(raw, "\n--")] }

type bodyCase struct{ raw, plain, html string }

func bodyCases() map[string]bodyCase {
	const qp = "Content-Transfer-Encoding: Quoted-Printable\n\n"
	return map[string]bodyCase{
		"no MIME":                {"\nmove Hall\n", "move Hall\n", ""},
		"no body":                {"", "", ""},
		"broken field":           {"no colon here\n more\n" + plain("end"), "end", ""},
		"alternatives":           {multipart("alternative", plain("a"), multipart("related", rich("<p>a"), photo)), "a", "<p>a"},
		"empty plain":            {multipart("alternative", plain(" \n"), rich("a")), "", "a"},
		"split by an image":      {multipart("mixed", plain("a"), photo, plain("b")), "a\nb", ""},
		"HTML split by an image": {multipart("alternative", plain("ab"), multipart("mixed", rich("a"), photo, rich("b"))), "ab", "a\nb"},
		"HTML and plain footer":  {multipart("mixed", rich("a"), plain("<b>")), "", "a\n<pre>&lt;b&gt;</pre>"},
		"attachments": {multipart("mixed", "Content-Disposition: attachment\n\nx", plain("a"), "Content-Type: text/plain; name=n.txt\n\nx",
			"Content-Disposition: inline; filename*=utf-8''n.txt\n\nx", "Content-Type: message/rfc822\n\n"+fromAnn(multipart("alternative", plain("x")))), "a", ""},
		"body with a name":            {"Content-Disposition: inline; filename=msg.txt\n\na", "a", ""},
		"digest":                      {multipart("digest", "\nFrom: x\n\nx"), "", ""},
		"part with no header":         {multipart("mixed", "\na", "\nb"), "a\nb", ""},
		"cut in an attachment":        {unclosed(multipart("mixed", plain("a"), photo)), "a", ""},
		"cut in the HTML":             {unclosed(multipart("alternative", plain("a"), rich("<p>"))), "a", ""},
		"bad parameter":               {"Content-Type: multipart/mixed; oops; boundary==_b/1\n\n--=_b/1 \n\na\n--=_b/1x\n--=_b/1--\nepilogue", "a\n--=_b/1x", ""},
		"unknown encoding":            {"Content-Transfer-Encoding: 8-bit\n\né", "é", ""},
		"quoted-printable":            {qp + "=c3=A9 a= \nb 1=2 " + fill("x", 5000) + "=", "é ab 1=2 " + fill("x", 5000), ""},
		"boundary inside a long line": {"Content-Type: multipart/mixed; boundary=b\n\n--b\n\n" + fill("x", 8192) + "--b\n--b--\n", fill("x", 8192) + "--b", ""},
		"base64 with spaces":          {"Content-Transfer-Encoding: base64\n\nYW\n I=\n", "ab", ""},
		"1252 labelled UTF-8":         {labelled("utf-8", "I\x92ll é"), "I’ll é", ""},
		"1252 labelled Latin-1":       {labelled("iso-8859-1", "\x93\xe9\x94"), "“é”", ""},
		"UTF-8 labelled ASCII":        {labelled("us-ascii", "é"), "é", ""},
		"UTF-8 labelled 1252":         {labelled("windows-1252", "é"), "é", ""},
		"unknown-8bit":                {labelled("unknown-8bit", "\xe9"), "é", ""},
		"byte order mark":             {labelled("koi8-r", "\ufeffa\rb"), "a\nb", ""},
		"UTF-16":                      {labelled("utf-16", "\xff\xfea\x00\r\x00\n\x00"), "a\n", ""},
		"UTF-16 with no mark":         {labelled("utf-16", "e\x00n\x00d\x00"), "end", ""},
		"UTF-16 big-endian":           {labelled("utf-8", "\x00e\x00n\x00d"), "end", ""},
		"UTF-16 in name":              {labelled("utf-16", "pass"), "pass", ""},
		"UTF-7":                       {labelled("unicode-1-1-utf-7", "caf+AOk- 1+-1"), "café 1+1", ""},
		"Korean":                      {labelled("ks_c_5601-1987", "\xbe\xc8\xb3\xe7"), "안녕", ""},
		"Chinese":                     {labelled("gb2312", "\xc4\xe3\xba\xc3"), "你好", ""},
		"Japanese":                    {labelled("ISO-2022-JP", "\x1b$B$O$$\x1b(B"), "はい", ""},
		"Japanese labelled ASCII":     {labelled("us-ascii", "\x1b$B$O$$\x1b(Bend"), "はいend", ""},
		"UTF-16 by its label":         {labelled("utf-16le", "\x34\x04\x30\x04 \x00"), "да ", ""},
		"UTF-16 labelled UTF-8":       {labelled("utf-8", "\xff\xfee\x00n\x00d\x00"), "end", ""},
		"flowed": {"Content-Type: text/plain; format=Flowed\n\nmove \nHall \n> a \n> b\n>> c \n>d\n From\n-- \nAnn\n",
			"move Hall \n> a b\n> > c \n> d\nFrom\n-- \nAnn\n", ""},
		"flowed with DelSp":  {"Content-Type: text/plain; format=flowed; delsp=yes\n\nmove  \nHa \nll\n", "move Hall\n", ""},
		"detached signature": {multipart("signed", plain("a"), "Content-Type: application/pgp-signature\n\nx"), "a", ""},
		"inline signature": {plain("-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\na\n- -- \nAnn\n-----BEGIN PGP SIGNATURE-----\n\nx\n-----END PGP SIGNATURE-----\n"),
			"a\n-- \nAnn\n", ""},
		"opaque signature":     {encoded("application/pkcs7-mime", opaque(multipart("alternative", plain("a"), rich("b")))), "a", "b"},
		"encrypted attachment": {multipart("mixed", plain("a"), encoded("application/pkcs7-mime; name=deed.p7m", "x")), "a", ""},
		"quoted armor":         {plain("a\n> -----BEGIN PGP MESSAGE-----"), "a\n> -----BEGIN PGP MESSAGE-----", ""},
	}
}

func TestBodies(t *testing.T) {
	for name, c := range bodyCases() {
		t.Run(name, func(t *testing.T) {
			raw := fromAnn(c.raw)
			for _, variant := range []string{raw, strings.ReplaceAll(raw, "\n", "\r\n"), "\ufeff" + raw, "From ann Mon Jan  1 00:00:00 2030\n" + raw} {
				if m := read(t, variant); m.Plain != c.plain || m.HTML != c.html || m.Kind != mailer.Personal || m.From.Email != ann {
					t.Fatalf("%s from %q: plain %q, HTML %q", m.Kind, m.From, m.Plain, m.HTML)
				}
			}
		})
	}
}

func TestUnreadableBodies(t *testing.T) {
	signed := opaque(plain("accuse Plum, Rope, Hall"))
	for name, c := range map[string]struct {
		raw  string
		want error
	}{
		"cut in the text":               {unclosed(multipart("mixed", plain("accuse Plum, Ro"))), mailer.ErrDamaged},
		"cut second text":               {unclosed(multipart("mixed", plain("a"), photo, plain("b"))), mailer.ErrDamaged},
		"cut at soft break":             {unclosed(multipart("mixed", "Content-Transfer-Encoding: quoted-printable\n\nmove Ball=\n")), mailer.ErrDamaged},
		"cut HTML":                      {unclosed(multipart("mixed", rich("<p>move\n"))), mailer.ErrDamaged},
		"cut base64":                    {"Content-Transfer-Encoding: base64\n\nbW92ZSBIYQ", mailer.ErrDamaged},
		"spoilt base64":                 {"Content-Transfer-Encoding: base64\n\nbW92*ZSBIYQo=", mailer.ErrDamaged},
		"cut inside the signed":         {encoded("application/pkcs7-mime", opaque(unclosed(multipart("mixed", plain("accuse Plum, Ro"))))) + "\n", mailer.ErrDamaged},
		"wrong boundary":                {"Content-Type: multipart/mixed; boundary=a\n\n--b\n" + plain("x") + "\n--b--\n", mailer.ErrDamaged},
		"boundary used twice":           {"Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\na\n--b--\n--b\n\nnot\n--b--\n", mailer.ErrDamaged},
		"mixed line ends":               {"Content-Type: multipart/mixed; boundary=b\n\n--b\r\n\r\na\n--b\nContent-Type: message/rfc822\n\nend\n", mailer.ErrDamaged},
		"unnamed boundary":              {"Content-Type: multipart/mixed\n\n--b\n\na\n--b--\n", mailer.ErrDamaged},
		"long preamble":                 {"Content-Type: multipart/mixed; boundary=b\n\n" + fill("x", 20_000) + "\n--b\n" + plain("a") + "\n--b--\n", mailer.ErrDamaged},
		"inner part unclosed":           {multipart("mixed", unclosed(multipart("alternative", plain("a"))), plain("b")), mailer.ErrDamaged},
		"multipart in name":             {"Content-Type: multipart/mixed; boundary=b\n\na\n", mailer.ErrDamaged},
		"boundary that extends another": {"Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: multipart/alternative; boundary=b-1\n\n--b-1\n\na\n--b-1--\n--b\n\nb\n--b--\n", mailer.ErrDamaged},
		"text like a boundary":          {"Content-Type: multipart/alternative; boundary=b\n\n--b\n\na\n--b-\n--b not\n--b--\n", mailer.ErrDamaged},
		"base64 in pieces":              {"Content-Transfer-Encoding: base64\n\nYQ==\n Yg==\n", mailer.ErrDamaged},
		"broken part header":            {multipart("mixed", "no colon here\n"+plain("a")), mailer.ErrDamaged},
		"no final boundary":             {unclosed(multipart("mixed", plain("a\n"))), mailer.ErrDamaged},
		"base64 unpadded":               {"Content-Transfer-Encoding: base64\n\nYQo\n", mailer.ErrDamaged},
		"spoilt quoted-printable":       {"Content-Transfer-Encoding: quoted-printable\n\naccuse Plum, Rope, Hall\n\x01no, wait\n", mailer.ErrDamaged},
		"cut signed-data":               {encoded("application/pkcs7-mime", signed[:len(signed)-15]), mailer.ErrDamaged},
		"PGP/MIME":                      {multipart("encrypted", "Content-Type: application/pgp-encrypted\n\nVersion: 1"), mailer.ErrEncrypted},
		"mangled PGP/MIME":              {multipart("mixed", plain(""), "Content-Type: application/pgp-encrypted\n\nVersion: 1"), mailer.ErrEncrypted},
		"inline PGP":                    {plain("-----BEGIN PGP MESSAGE-----\n\nx"), mailer.ErrEncrypted},
		"inline PGP, HTML":              {rich("<div>-----BEGIN PGP MESSAGE-----<br>"), mailer.ErrEncrypted},
		"S/MIME":                        {encoded("application/x-pkcs7-mime; smime-type=enveloped-data", "\x30\x80\x06\x01\x03"), mailer.ErrEncrypted},
		"rpmsg":                         {multipart("mixed", plain("Ann sent a protected message"), encoded("application/x-microsoft-rpmsg-message", "x")), mailer.ErrEncrypted},
	} {
		t.Run(name, func(t *testing.T) { expectRefusal(t, []byte(fromAnn(c.raw)), c.want) })
	}
}

func TestWhereverAMailEndsItsTextIsWholeOrAbsent(t *testing.T) {
	const text = "accuse Plum, Rope, Hall\nno, wait"
	whole := fromAnn(multipart("mixed", multipart("alternative", plain(text), rich("<p>a</p>")), photo))
	for _, raw := range []string{whole, strings.ReplaceAll(whole, "\n", "\r\n")} {
		for end := strings.Index(raw, "accuse"); end <= len(raw); end++ {
			m, _ := mailer.Read([]byte(raw[:end]))
			if m.Plain != "" && m.Plain != text {
				t.Errorf("%q was read from %q", m.Plain, raw[:end])
			}
		}
	}
}

func expectRefusal(t *testing.T, raw []byte, want error) {
	t.Helper()
	m, err := mailer.Read(raw)
	if !errors.Is(err, want) || m.Plain+m.HTML != "" {
		t.Errorf("error %v and text %.80q, want %v", err, m.Plain+m.HTML, want)
	}
	if m.Kind != mailer.Personal || m.From.Email != ann || m.Subject == "" || len(m.Recipients) == 0 {
		t.Errorf("the sender cannot be told: %s from %q", m.Kind, m.From)
	}
}

func TestNotMail(t *testing.T) {
	for _, raw := range []string{"", "move Hall\n", "\x89PNG\r\n\x1a\n", "note: to self\n\nx", `{"from": "ann"}`} {
		if _, err := mailer.Read([]byte(raw)); !errors.Is(err, mailer.ErrNotMail) {
			t.Errorf("%q: %v", raw, err)
		}
	}
}

func TestFrom(t *testing.T) {
	for from, want := range map[string]mailer.Address{
		"ANN@example.org":                         {Email: ann},
		"ann@example.org (Ann)":                   {Name: "Ann", Email: ann},
		"Lee, Ann <ann@example.org>":              {Name: "Lee, Ann", Email: ann},
		"Ren\xe9e <ann@example.org>":              {Name: "Renée", Email: ann},
		"=?koi8-r?b?4c7R?= <ann@example.org>":     {Name: "Аня", Email: ann},
		`"=?utf-8?q?A=0Ab?=" <ann@example.org>`:   {Name: "A b", Email: ann},
		"ann@example.org <ann@example.org>":       {Email: ann},
		`"<bob@example.org>" <ann@example.org>`:   {Name: "<bob@example.org>", Email: ann},
		"ann@example.org, bob@example.org":        {},
		"<ann@example.org> <bob@example.org>":     {},
		"ann@example.org\nFrom : bob@example.org": {},
		"=?utf-8?q?ann=40example.org?=":           {},
		"a\x01nn@example.org":                     {},
	} {
		if m := read(t, "From: "+from+"\n\n"); m.From != want || m.FaultyFrom {
			t.Errorf("%q: got %q, faulty %v, want %q", from, m.From, m.FaultyFrom, want)
		}
	}
}

func TestEnvelope(t *testing.T) {
	m := read(t, "Delivered-To: d@x\nEnvelope-To: f@x\nX-Original-To: e@x\nCc: broken <, c@x\nTo: Casefile <Clue+TOK@x>; 'b@x'\n"+
		"Subject: =?utf-8?q?a=0D=0Ab_=C3?=\n =?utf-8?q?=A9?= \xe9\nMessage-ID: bare@x\n"+
		"In-Reply-To: <4@x> (Ann's message)\nReferences: <1@x>,<2@\n x><3@x>\n\n")
	if want := []string{"clue+tok@x", "b@x", "c@x", "d@x", "e@x", "f@x"}; !slices.Equal(m.Recipients, want) {
		t.Errorf("recipients %q", m.Recipients)
	}
	if m.Subject != "a b é é" || m.MessageID != "bare@x" || !slices.Equal(m.References, []string{"1@x", "2@x", "3@x", "4@x"}) {
		t.Errorf("%+v", m)
	}
}

func TestDeliveredTo(t *testing.T) {
	m := read(t, fromAnn("Envelope-To: c@example.org, A@example.org\nX-Original-To: <B@example.org>\nDelivered-To: a@example.org\n"+
		"Delivered-To: clue+tok@example.org\nCc: bob@example.org\n\n"))
	if got := strings.Join(m.DeliveredTo, " "); got != "a@example.org clue+tok@example.org b@example.org c@example.org" {
		t.Errorf("delivered to %s", got)
	}
	if got := strings.Join(m.Recipients, " "); got != "clue+tok@example.org bob@example.org a@example.org b@example.org c@example.org" {
		t.Errorf("the recipients are %s", got)
	}
}

func TestDate(t *testing.T) {
	noon := time.Date(2030, time.January, 1, 12, 0, 0, 0, time.UTC)
	for field, want := range map[string]time.Time{
		"Date: Tue, 1 Jan 2030 13:00:00 +0100":          noon,
		"Date: Tue, 01 Jan 2030\n 04:00:00 -0800 (PST)": noon,
		"Date: 1 Jan 30 12:00 GMT":                      noon,
		"Date: Tue, 1 Jan 2030 07:00:00 EST":            noon,
		"Date: yesterday":                               {},
		"Date:":                                         {},
		"X-Date: Tue, 1 Jan 2030 13:00:00 +0100":        {},
	} {
		if got := read(t, fromAnn(field+"\n\n")).Date; !got.Equal(want) {
			t.Errorf("%q: got %v", field, got)
		}
	}
}
