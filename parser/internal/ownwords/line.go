package ownwords

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// origin is who put a line in the mail.
type origin uint8

const (
	typed       origin = iota
	quoted             // behind a quote mark or inside a quoting element
	signature          // marked as one, or a sign-off and a name, or a tagline
	boilerplate        // a banner or a disclaimer
	doubtful           // set aside on a hunch
	added              // attributions, PGP armour and the like
	typedRule          // a long rule that no earlier message follows
	struck             // stands for text that was crossed out
	original           // the client marks the rest of the mail as the earlier message
	unread             // stands for whatever lies past the limits
)

// line is one line of either form of the body, cleaned and trimmed.
type line struct {
	text   string
	origin origin
	width  int // in characters as it was sent, quote marks included; 0 in HTML
	// glued is what software put on the same line, and gluedFrom is what it is.
	glued     string
	gluedFrom origin
}

func (l line) textFrom(from origin) string {
	switch from {
	case l.origin:
		return l.text
	case l.gluedFrom:
		return l.glued
	}
	return ""
}

func (l line) isTyped() bool { return l.origin == typed && l.text != "" }
func (l line) isBlank() bool { return l.origin == typed && l.text == "" }

// Reading stops at these limits, which bound the time and memory that a body
// can take. The middle of a quotation and repeated blank lines do not count.
const (
	MaxLines         = 5_000
	maxUnquotedBytes = 256 << 10
)

// quoteLinesKept is enough of a quotation to hold a wrapped attribution.
const quoteLinesKept = 8

// body collects lines, and keeps only the ends of a long quotation.
type body struct {
	*Finder
	lines         []line
	quotedRun     int
	unquotedBytes int
	cutShort      bool // at a limit of the markup
}

func (b *body) add(l line) {
	last := len(b.lines) - 1
	switch {
	case l.text == "" && last >= 0 && b.lines[last].text == "" && b.lines[last].origin == l.origin:
		return
	case l.origin != quoted:
		b.quotedRun = 0
		room := max(0, maxUnquotedBytes-b.unquotedBytes)
		b.unquotedBytes += len(l.text)
		l.text = head(l.text, room)
	case b.quotedRun == quoteLinesKept:
		b.lines[last] = l
		return
	default:
		b.quotedRun++
	}
	b.lines = append(b.lines, l)
}

func (b *body) isFull() bool { return len(b.lines) >= MaxLines || b.unquotedBytes >= maxUnquotedBytes }

// finish returns the lines, with a mark at the end if reading stopped at a limit.
func (b *body) finish() []line {
	b.markArmour(b.lines)
	if b.isFull() || b.cutShort {
		return append(b.lines, line{origin: unread})
	}
	return b.lines
}

func isCutShort(lines []line) bool { return len(lines) > 0 && lines[len(lines)-1].origin == unread }

// newLine cleans raw, and takes it as quoted if it starts with a quote mark.
func (f *Finder) newLine(raw string, from origin) line {
	text := strings.TrimSpace(withoutInvisibles(raw))
	if rest, ok := f.cutQuoteMark(text); ok && !isGroupWiseAttribution(text) {
		return line{text: rest, origin: quoted}
	}
	if from == typed && isGridRow(text) {
		from = added
	}
	return line{text: f.withoutPlaceholders(text), origin: from}
}

// longestInitials allows for our own name.
const longestInitials = 8

// cutQuoteMark knows ">", its full-width form, "|", and initials as in "CF> ".
func (f *Finder) cutQuoteMark(text string) (rest string, ok bool) {
	if rest = strings.TrimLeft(text, ">＞| \t"); rest != text {
		return rest, true
	}
	initials := len(text) - len(strings.TrimLeftFunc(text, unicode.IsLetter))
	if initials > 0 && initials <= longestInitials && startsUpper(text) && !f.startsWithOrder(text[:initials]) {
		rest = text[initials:]
		if rest == ">" || strings.HasPrefix(rest, "> ") || strings.HasPrefix(rest, ">>") {
			return strings.TrimLeft(rest, "> "), true
		}
	}
	return text, false
}

// withoutInvisibles drops zero-width characters and makes odd spaces plain.
func withoutInvisibles(text string) string {
	previous := ' '
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || ' ' <= r && r <= '~':
		case r == '\u200c' || r == '\u200d':
			// Emoji and several scripts are spelt with these joiners.
			if previous < utf8.RuneSelf {
				return -1
			}
		case unicode.IsSpace(r):
			r = ' '
		case isInvisible(r):
			return -1
		}
		previous = r
		return r
	}, text)
}

func isInvisible(r rune) bool {
	const firstFlagTag = 0xe0020
	return r == '\ufffc' || r == '\u034f' || unicode.IsControl(r) || r < firstFlagTag && unicode.Is(unicode.Cf, r)
}

// withoutPlaceholders removes what clients write in place of a picture.
func (f *Finder) withoutPlaceholders(text string) string {
	if !strings.ContainsAny(text, "[<") {
		return text
	}
	var kept strings.Builder
	for {
		end := strings.IndexAny(text, "]>") + 1
		if end == 0 {
			return strings.TrimSpace(kept.String() + text)
		}
		start := strings.LastIndexAny(text[:end], "[<")
		if start < 0 || !f.isPlaceholder(text[start+1:end-1]) {
			start = end
		}
		kept.WriteString(text[:start])
		text = text[end:]
	}
}

func (f *Finder) isPlaceholder(inside string) bool {
	inside = strings.ToLower(inside)
	return f.pictureWords.has(inside) || hasAnyPrefix(inside, f.pictureStarts...) || hasAnySuffix(inside, f.pictureEnds...)
}

// isRule reports whether text is a line drawn with punctuation.
func isRule(text string) bool {
	return len(text) >= 3 && strings.Trim(text, "-_=*—–─ ") == ""
}

func showsText(lines []line) bool {
	return slices.ContainsFunc(lines, func(l line) bool { return l.text != "" || l.origin == struck })
}

// skipBlanks returns the index of the first line from i on that is not blank.
func skipBlanks(lines []line, i int) int {
	for i < len(lines) && lines[i].isBlank() {
		i++
	}
	return i
}

func mark(lines []line, as origin) {
	for i := range lines {
		lines[i].origin = as
	}
}

// setAside gives the typed lines among these another origin.
func setAside(lines []line, as origin) {
	for i := range lines {
		if lines[i].origin == typed {
			lines[i].origin = as
		}
	}
}
