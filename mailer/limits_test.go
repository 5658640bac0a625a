package mailer_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"casefile/mailer"
)

const nearlyMax = mailer.MaxSize - 1<<20

func fill(unit string, size int) string { return strings.Repeat(unit, size/len(unit)) }

func nested(depth int, innermost string) string {
	var opening strings.Builder
	for i := range depth {
		fmt.Fprintf(&opening, "Content-Type: multipart/mixed; boundary=b%d\n\n--b%[1]d\n", i)
	}
	return opening.String() + innermost
}

func withPhoto(size int) string {
	return multipart("mixed", plain("move Hall"), "Content-Type: image/jpeg\nContent-Transfer-Encoding: base64\n\n"+fill(strings.Repeat("QUJD", 19)+"\r\n", size))
}

// allocated counts every byte that f allocates, which bounds what it holds at once.
func allocated(t *testing.T, f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	f()
	runtime.ReadMemStats(&after)
	t.Logf("%v, %d MB", time.Since(start), (after.TotalAlloc-before.TotalAlloc)>>20)
	return after.TotalAlloc - before.TotalAlloc
}

func TestPastTheLimits(t *testing.T) {
	const quotedPrintable = "Content-Transfer-Encoding: quoted-printable\n\n"
	for name, c := range map[string]struct {
		rest func() string
		want error
	}{
		"size":              {func() string { return withPhoto(mailer.MaxSize + 100) }, mailer.ErrTooLarge},
		"depth":             {func() string { return nested(21, "") }, mailer.ErrTooComplex},
		"parts":             {func() string { return nested(1, strings.Repeat("\n--b0\n", 1001)) }, mailer.ErrTooComplex},
		"header":            {func() string { return fill("a:\n", 1<<20) }, mailer.ErrTooComplex},
		"folded field":      {func() string { return "Cc: a\n" + fill(" a@b\n", 1<<20) }, mailer.ErrTooComplex},
		"part headers":      {func() string { return nested(1, fill("X: "+fill("x", 1000)+"\n\n--b0\n", 900_000)) }, mailer.ErrTooComplex},
		"one part's header": {func() string { return nested(1, fill("a:\n", nearlyMax)) }, mailer.ErrTooComplex},
		"nameless fields":   {func() string { return nested(1, fill(fill(":\n", 100_000)+"\n--b0\n", nearlyMax)) }, mailer.ErrTooComplex},
		"text":              {func() string { return plain(fill("x", mailer.MaxText+1)) }, mailer.ErrTooComplex},
		"encoded lines":     {func() string { return quotedPrintable + fill("abc=3Ddefgh\n", nearlyMax) }, mailer.ErrTooComplex},
		"one encoded line":  {func() string { return quotedPrintable + fill("x", nearlyMax) }, mailer.ErrTooComplex},
		"swelling text": {func() string {
			return "Content-Type: text/plain; charset=cp1252\n\n" + fill("\x80", mailer.MaxText/2)
		}, mailer.ErrTooComplex},
	} {
		t.Run(name, func(t *testing.T) {
			raw := []byte(fromAnn(c.rest()))
			if n := allocated(t, func() { expectRefusal(t, raw, c.want) }); n > 200<<20 {
				t.Errorf("the refusal took %d MB", n>>20)
			}
		})
	}
}

// A reader that recurses overflows its stack on the first, one that lets an
// element outrun its parent reads the second 2^30 times, and one that builds a
// tree needs a hundred times the size of the last two, or more.
func TestSignedDataThatIsAllNesting(t *testing.T) {
	overrunning := "\x05\x00"
	for range 30 {
		overrunning = "\x30\x02\x30" + string([]byte{byte(len(overrunning))}) + overrunning
	}
	deep := strings.Repeat("\x30\x80", 400) + "\x04\x83\x08\x00\x00" + fill("x", 8<<16) + strings.Repeat("\x00\x00", 400)
	start, _, _ := strings.Cut(opaque(plain("a")), "\x02\x01\x01")
	for _, nesting := range []string{fill("\x30\x80", 8<<20), overrunning, fill("\x05\x00", 1<<20), deep} {
		raw := []byte(fromAnn(encoded("application/pkcs7-mime", start+nesting)))
		if n := allocated(t, func() { expectRefusal(t, raw, mailer.ErrDamaged) }); n > uint64(1<<20+10*len(raw)) {
			t.Errorf("refusing %d KB took %d MB", len(raw)>>10, n>>20)
		}
	}
}

func TestAtTheLimits(t *testing.T) {
	deepest := plain("a")
	for range 20 {
		deepest = multipart("mixed", deepest)
	}
	for _, rest := range []string{deepest, nested(1, strings.Repeat("\na\n--b0\n", 999)+"\na\n--b0--"), plain(fill("a", mailer.MaxText))} {
		if m := read(t, fromAnn(rest)); !strings.HasPrefix(m.Plain, "a") {
			t.Errorf("%.80q was read as %.80q", rest, m.Plain)
		}
	}
}

// This counts allocations and not bytes, which the race detector multiplies by emptying the pools of package regexp.
func TestHostileFieldsAreReadCheaply(t *testing.T) {
	var hanzi strings.Builder
	for r := range rune(20_000) {
		hanzi.WriteRune(0x4e00 + r)
	}
	for _, field := range []string{"Cc", "Date", "Authentication-Results"} {
		for _, unit := range []string{"a@b,", "a,", "(", "a:", `"\`, "<a@b>", "=?utf-8?q?a?= ", "a@" + hanzi.String()[:15_000] + ",", "a\n" + field + ": "} {
			raw := fromAnn(field + ": " + fill(unit, 500_000) + "\n\nend")
			var m mailer.Incoming
			if n := int(testing.AllocsPerRun(1, func() { m = read(t, raw) })); n > 2*len(raw) || m.Plain != "end" {
				t.Errorf("%s: %.20q took %d allocations, and gave %q", field, unit, n, m.Plain)
			}
		}
	}
}

func TestAPhotoIsNotDecoded(t *testing.T) {
	raw := []byte(fromAnn(withPhoto(nearlyMax)))
	n := allocated(t, func() {
		if m, err := mailer.Read(raw); err != nil || m.Plain != "move Hall" {
			t.Errorf("got %q, %v", m.Plain, err)
		}
	})
	if n > 4<<20 {
		t.Errorf("reading took %d MB", n>>20)
	}
}

func TestAPhotoInsideHTMLIsNotText(t *testing.T) {
	const before, after = `a;base64,b <img src="data:image/jpeg;base64,`, `">move Hall`
	if m := read(t, fromAnn(rich(before+fill("QUJD", 2*mailer.MaxText)+after))); m.HTML != before+after {
		t.Errorf("got %.100q", m.HTML)
	}
}

func BenchmarkRead(b *testing.B) {
	const qp = "\nContent-Transfer-Encoding: quoted-printable\n\n"
	for _, c := range []struct {
		name  string
		usual int
		rest  func(size int) string
	}{
		{"thread", 100_000, func(size int) string {
			return multipart("alternative", "Content-Type: text/plain; format=flowed"+qp+fill("> caf=C3=A9 and more=20\r\n", size/4),
				"Content-Type: text/html; charset=windows-1252"+qp+fill("<p class=3D\"x\">caf=E9 and=\r\n more</p>\r\n", size*3/4))
		}},
		{"photo", 3_000_000, withPhoto},
		{"parts", 50, func(n int) string { return nested(1, strings.Repeat("\na\n--b0\n", n)+"\n--b0--") }},
		{"references", 50, func(n int) string { return "References:" + strings.Repeat(" <id@example.org>\n", n) + "\na" }},
	} {
		for _, size := range []int{c.usual, 10 * c.usual} {
			b.Run(fmt.Sprint(c.name, "/", size), func(b *testing.B) {
				raw := []byte(fromAnn(c.rest(size)))
				b.ReportAllocs()
				for b.Loop() {
					_, err := mailer.Read(raw)
					check(b, err)
				}
			})
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range bodyCases() {
		f.Add([]byte(fromAnn(c.raw[:min(len(c.raw), 1000)])))
	}
	for _, mails := range kindCases() {
		for _, raw := range mails {
			f.Add([]byte("Authentication-Results: mx; dkim=pass (x) header.d=\"example.org\"\n" + raw))
		}
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		m, err := mailer.Read(raw)
		if text := m.Plain + m.HTML; !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00") || err != nil && text != "" {
			t.Errorf("text %q with error %v", text, err)
		}
		lines := []string{m.Subject, m.From.String(), m.MessageID, m.Report.Diagnostic, m.Report.Recipient, fmt.Sprint(m.Addressees, m.BadAddressee)}
		if line := strings.Join(append(lines, m.References...), " "); !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n\x00") {
			t.Errorf("fields %q", line)
		}
		if m.Authenticated("mx") && m.From.Email == "" {
			t.Error("nobody was authenticated")
		}
		if m.From.Email == "" {
			return
		}
		answer := letter()
		answer.To, answer.Subject, answer.InReplyTo, answer.References = m.From, m.Subject, m.MessageID, m.References
		if _, header := render(t, answer); header.Get("X-Casefile-Asks") != "turn" || len(header["To"]) != 1 {
			t.Errorf("the answer's header is %q", header)
		}
	})
}
