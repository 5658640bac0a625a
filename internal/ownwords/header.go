package ownwords

import (
	"strings"
	"unicode"
)

var (
	fromLabels = newVocabulary(`from, von, de, da, van, fra, från, od, от, від, από, kimden, lähettäjä, feladó,
		de la, 发件人, 寄件者, 差出人, 送信元, 보낸 사람, 보낸사람, מאת, من, จาก, từ, dari, expéditeur, absender, sender`)
	otherLabels = newVocabulary(`to, cc, date, sent, subject, reply-to, reply to, an, datum, gesendet, betreff,
		à, envoyé, objet, sujet, para, enviado, fecha, asunto, assunto, data, oggetto, inviato, aan, verzonden,
		onderwerp, кому, дата, тема, 收件人, 发送时间, 主题, 宛先, 件名`)
)

// maxHeaderLines allows for wrapped values and double spacing.
const maxHeaderLines = 16

// countHeaderLines returns the length of the From/Sent/To/Subject block that
// starts at lines[0], or 0. Known labels only lower the evidence needed.
func countHeaderLines(lines []line) int {
	label, value, ok := cutField(lines[0].text)
	if !ok {
		return 0
	}
	h := scanHeaders(lines)
	known := fromLabels.has(label) || otherLabels.has(label)
	switch {
	case fromLabels.has(label) && (hasAddress(value) && !chatWords.occursIn(value) || strings.Contains(value, "Subject:")),
		known && h.known >= 2 && (h.dated || h.addressed),
		known && h.known >= 3,
		known && h.fields >= 3 && h.dated,
		hasAddress(value) && h.fields >= 3 && h.dated,
		h.fields >= 4 && h.datedSecond && !h.knownFrom:
		return h.lines
	}
	return 0
}

type headerBlock struct {
	lines, fields, known                     int
	dated, datedSecond, addressed, knownFrom bool
}

func scanHeaders(lines []line) headerBlock {
	var h headerBlock
	for i, l := range lines[:min(len(lines), maxHeaderLines)] {
		if l.origin == quoted || i-h.lines > 2 {
			break
		}
		label, value, ok := cutField(l.text)
		if ok {
			h.fields++
			h.lines = i + 1
			h.knownFrom = h.knownFrom || fromLabels.has(label)
			if fromLabels.has(label) || otherLabels.has(label) {
				h.known++
			}
		} else if startsWithOrder(l.text) {
			break
		}
		date := hasDate(value)
		h.dated = h.dated || date
		h.datedSecond = h.datedSecond || date && h.fields == 2
		h.addressed = h.addressed || strings.Contains(value, "@")
	}
	return h
}

// cutField parts "Label: value". If text is no field, all of it is the value.
func cutField(text string) (label, value string, ok bool) {
	text = head(text, 200)
	colon := strings.IndexAny(head(text, 50), ":：")
	if colon < 0 {
		return "", text, false
	}
	label = strings.Trim(text[:colon], "*| \t")
	isLabel := label != "" && strings.Count(label, " ") < 3 && !strings.HasPrefix(text[colon:], "://") &&
		!strings.ContainsFunc(label, isNotLabelRune) && !orderVerbs.has(firstWord(label))
	if !isLabel {
		return "", text, false
	}
	return label, text[colon:], true
}

func isNotLabelRune(r rune) bool {
	return r != ' ' && r != '-' && (!isWordRune(r) || unicode.IsDigit(r))
}

func hasAddress(text string) bool {
	at := strings.IndexByte(text, '@')
	return at > 0 && text[at-1] != ' ' && at+1 < len(text) && text[at+1] != ' '
}

// hasDate looks for a year, a time of day or a date in figures.
func hasDate(text string) bool {
	for i := 0; i < len(text); i++ {
		n := countDigits(text[i:])
		if n == 0 {
			continue
		}
		if n == 4 && hasAnyPrefix(text[i:], "19", "20", "25") || n <= 2 && continuesDate(text[i+n:]) {
			return true
		}
		i += n
	}
	return false
}

// continuesDate knows what follows the first number in 9:14 and in 10/11/26.
func continuesDate(rest string) bool {
	if rest == "" {
		return false
	}
	n := countDigits(rest[1:])
	if rest[0] == ':' {
		return n == 2
	}
	return strings.Contains("/.-", rest[:1]) && (n == 1 || n == 2) &&
		strings.HasPrefix(rest[1+n:], rest[:1]) && countDigits(rest[2+n:]) >= 2
}

func countDigits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}
