package ownwords

import (
	"slices"
	"strings"
)

var signOffs = newVocabulary(`regards, kind regards, best regards, warm regards, warmest regards, kindest regards,
	with kind regards, with best wishes, with thanks, rgds, br, kr, best, all the best, very best, best wishes,
	warm wishes, warmly, cheers, sincerely, yours, yours sincerely, sincerely yours, yours faithfully,
	yours truly, respectfully, cordially, thanks, thank you, many thanks, thanks again, thanks a lot,
	thanks and regards, thanks regards, thx, ta, love, take care, talk soon, see you, bye, ciao, good luck,
	gruß, gruss, grüße, viele grüße, liebe grüße, beste grüße, schöne grüße, freundliche grüße,
	mit freundlichen grüßen, mit freundlichen grüssen, mfg, lg, vg, danke, cordialement, bien cordialement,
	bien à vous, amicalement, merci, saludos, un saludo, saludos cordiales, atentamente, un abrazo, gracias,
	saluti, cordiali saluti, distinti saluti, grazie, atenciosamente, cumprimentos, abraços, obrigado,
	obrigada, groeten, groetjes, met vriendelijke groet, met vriendelijke groeten, mvg, mvh, hilsen,
	med venlig hilsen, med vennlig hilsen, med vänlig hälsning, med vänliga hälsningar, hälsningar, terveisin,
	ystävällisin terveisin, pozdrawiam, s pozdravem, üdvözlettel, saygılarımla, с уважением, 감사합니다, 敬具`)

var thanks = newVocabulary("thanks, thank, thx, ta, cheers, danke, merci, gracias, grazie")

func isSignOff(text string) bool {
	if len(text) > 50 || startsWithOrder(text) && !strings.EqualFold(firstWord(text), "take") {
		return false
	}
	return signOffs.has(strings.Join(slices.Collect(wordsOf(text)), " "))
}

var nameParticles = newVocabulary("van, von, der, den, de, la, le, di, da, del, bin, al, xx")

var greetings = newVocabulary("hi, hello, hey, dear, good, morning, evening, hallo, bonjour, hola")

func isName(text string) bool {
	name, letters, _ := strings.Cut(text, ",")
	if end := strings.IndexAny(name, "|("); end >= 0 {
		name = name[:end]
	}
	if len(name) > 50 || greetings.has(firstWord(name)) || startsWithOrder(name) || isPostscript(name) || strings.ContainsAny(name, "0123456789:?!") {
		return false
	}
	if letters != "" && !businessWords.occursIn(head(letters, 100)) {
		return false
	}
	n := countWords(name)
	for word := range wordsOf(name) {
		if n > 1 && len(word) > 1 && startsLower(word) && !nameParticles.has(word) {
			return false
		}
	}
	return n >= 1 && n <= 5
}

func isFullName(text string) bool { return strings.Contains(text, " ") && isName(text) }

var businessWords = newVocabulary(`manager, director, officer, engineer, developer, analyst, consultant,
	assistant, coordinator, producer, president, founder, partner, ceo, cto, phd, lecturer, teacher, librarian,
	secretary, specialist, administrator, department, dept, desk, office, accounts, sales, marketing, services,
	university, college, school, centre, center, ltd, limited, inc, llc, llp, plc, gmbh, street, road, lane,
	avenue, suite, tel, phone, mobile, fax, www, http, https`)

// hasBusinessCard reports whether a job, an address or a number comes soon,
// with no order before it.
func hasBusinessCard(lines []line) bool {
	for _, l := range lines[:min(len(lines), 3)] {
		if !l.isTyped() || isTerseOrder(l.text) || isAfterthought(l.text) {
			return false
		}
		if isBusinessLine(l.text) && !isSentence(l.text) {
			return true
		}
	}
	return false
}

var sentenceWords = newVocabulary("i, my, me, the, is, was, to, so, with, please")

func isSentence(text string) bool {
	for word := range wordsOf(head(text, 120)) {
		if sentenceWords.has(word) && (word == "I" || startsLower(word)) {
			return true
		}
	}
	return false
}

func isBusinessLine(text string) bool {
	text = head(text, 120)
	digits := 0
	for i := range len(text) {
		if isDigit(text[i]) {
			digits++
		}
	}
	return digits >= 5 || strings.Contains(text, "|") || hasAddress(text) || businessWords.occursIn(text)
}
