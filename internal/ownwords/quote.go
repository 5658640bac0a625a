package ownwords

import "strings"

// quoting is how surely a body shows where the earlier message lies.
type quoting uint8

const (
	noQuoting       quoting = iota
	unmarkedQuoting         // only its start is known
	markedQuoting           // each of its lines is known
)

// outlookRule is how Outlook writes a horizontal rule in plain text.
const outlookRule = "________________________________"

// opener is the run of lines that introduces an earlier message.
type opener struct {
	lines   int
	before  string // the person's words, where the opener is glued on after them
	final   bool   // nothing below it can be the person's
	headers bool
}

// markQuotes marks each opener, and cuts the body at the first one whose
// message is not marked line by line.
func markQuotes(lines []line) ([]line, quoting) {
	markBanners(lines)
	found := noQuoting
	for i := 0; i < len(lines); i++ {
		switch l := lines[i]; {
		case l.origin == original:
			return lines[:i], unmarkedQuoting
		case l.origin == quoted:
			end := i + 1
			for end < len(lines) && (lines[end].origin == quoted || lines[end].isBlank()) {
				end++
			}
			if isOnlyAnOpener(lines[i:end]) {
				return lines[:i], unmarkedQuoting
			}
			found, i = markedQuoting, end-1
		case l.text != "" && l.origin != added:
			o := findOpener(lines[i:])
			if o.lines == 0 {
				continue
			}
			mark(lines[i:i+o.lines], added)
			if o.before != "" {
				lines[i] = line{text: o.before, origin: l.origin}
			}
			if !leadsToMarkedQuote(o, lines[i+o.lines:]) {
				return lines[:i+1], unmarkedQuoting
			}
			i += o.lines - 1
		}
	}
	return lines, found
}

func findOpener(lines []line) opener {
	if o := findSeparator(lines[0].text); o.lines > 0 {
		return o
	}
	if n := countHeaderLines(lines); n > 0 {
		return opener{lines: n, headers: true}
	}
	return findAttribution(lines)
}

func leadsToMarkedQuote(o opener, below []line) bool {
	below = below[skipBlanks(below, 0):]
	switch {
	case o.final || len(below) == 0:
		return false
	case below[0].origin == quoted:
		// Under headers in HTML, a blockquote may be just a part of our letter.
		return !o.headers || below[0].width > 0
	}
	return !o.headers && below[0].text != "" && findOpener(below).lines > 0
}

// isOnlyAnOpener catches clients that mark the attribution as quoted, and then
// not the message under it.
func isOnlyAnOpener(quotation []line) bool {
	var texts []line
	for _, l := range quotation {
		if l.text != "" {
			texts = append(texts, line{text: l.text})
		}
		if len(texts) > quoteLinesKept/2 {
			return false
		}
	}
	if len(texts) == 0 || isRule(texts[0].text) {
		return false
	}
	o := findOpener(texts)
	return o.lines == len(texts) && !o.final && o.before == ""
}

var originalTitles = newVocabulary(`original message, original, original email, original mail, reply message,
	replied message, ursprüngliche nachricht, original-nachricht, originalnachricht, message d'origine,
	message d’origine, message original, mail original, mensaje original, mensagem original,
	messaggio originale, oorspronkelijk bericht, origineel bericht, oprindelig meddelelse,
	opprinnelig melding, ursprungligt meddelande, originalmeddelande, alkuperäinen viesti,
	oryginalna wiadomość, wiadomość oryginalna, původní zpráva, původní e-mail, eredeti üzenet,
	orijinal mesaj, özgün ileti, исходное сообщение, 原始邮件, 原始郵件, 邮件原件, 回复的原邮件, 元のメッセージ,
	원본 메시지, 원본 메일`)

var forwardWords = newVocabulary(`forwarded, weitergeleitete, weitergeleiteten, transféré, réexpédié,
	reenviado, encaminhada, reencaminhada, inoltrato, doorgestuurd, vidarebefordrat, videresendt,
	przekazana, přeposlaná, пересылаемое, пересланное, 转发的邮件, 转发邮件信息, 転送メッセージ, 転送されたメッセージ`)

// findSeparator knows a long rule, and titles like "-----Original Message-----".
func findSeparator(text string) opener {
	if len(text) >= 20 && strings.Trim(text, "_") == "" {
		return opener{lines: 1}
	}
	if len(text) < 50 && isBareTitle(text) {
		return opener{lines: 1}
	}
	for rest := text; ; {
		start := strings.Index(rest, "--")
		if start < 0 {
			return opener{}
		}
		before := strings.TrimSpace(text[:len(text)-len(rest)+start])
		rest = strings.TrimLeft(rest[start:], "- ")
		title, after, closed := strings.Cut(head(rest, 200), "--")
		if !closed || len(title) < len("original") {
			continue
		}
		original := originalTitles.has(strings.TrimSpace(title))
		if original || forwardWords.occursIn(title) && !chatWords.occursIn(title) {
			return opener{lines: 1, before: before, final: !original || strings.Trim(after, "- ") != ""}
		}
	}
}

func isBareTitle(text string) bool {
	if title := strings.Trim(text, ":*=_— "); strings.Contains(title, " ") && originalTitles.has(title) {
		return true
	}
	return strings.HasSuffix(text, ":") && forwardWords.occursIn(text) && countWords(text) > 1 &&
		!chatWords.occursIn(text)
}
