package ownwords

import "strings"

// outlookRule is how Outlook writes a horizontal rule in plain text.
const outlookRule = "________________________________"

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
func findSeparator(lines []line) opener {
	text := lines[0].text
	if len(text) >= 20 && strings.Trim(text, "_") == "" {
		if next := skipBlanks(lines, 1); next < len(lines) && lines[next].isTyped() && isTerseOrder(lines[next].text) {
			return opener{}
		}
		return opener{kind: separator, lines: 1}
	}
	if len(text) < 60 {
		title := strings.Trim(text, ":*=_— ")
		if strings.Contains(title, " ") && originalTitles.has(title) {
			return opener{kind: separator, lines: 1}
		}
		if endsWithColon(text) && strings.Contains(title, " ") && isForwardTitle(title) {
			return opener{kind: final, lines: 1}
		}
	}
	if strings.HasPrefix(text, "---") && strings.HasSuffix(text, "---") && !isForwardTitle(head(text, 200)) &&
		len(lines) > 1 && countHeaderLines(lines[1:]) > 0 {
		return opener{kind: separator, lines: 1}
	}
	return findDashedTitle(text)
}

func findDashedTitle(text string) opener {
	for rest := text; ; {
		start := strings.Index(rest, "--")
		if start < 0 {
			return opener{}
		}
		before := text[:len(text)-len(rest)+start]
		rest = strings.TrimLeft(rest[start:], "- ")
		title, after, closed := strings.Cut(head(rest, 200), "--")
		if !closed || len(title) < len("original") {
			continue
		}
		original := originalTitles.has(strings.TrimSpace(title))
		if !original && !isForwardTitle(title) {
			continue
		}
		o := opener{kind: final, lines: 1, before: strings.TrimSpace(before)}
		if original && strings.Trim(after, "- ") == "" {
			o.kind = separator
		}
		return o
	}
}

func isForwardTitle(title string) bool {
	return forwardWords.occursIn(title) && !chatWords.occursIn(title)
}
