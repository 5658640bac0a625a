package ownwords

import (
	"slices"
	"strings"
)

// markSignatures marks signatures and disclaimers. Each ends at a quotation,
// since people also write below one.
func markSignatures(lines []line) {
	reclaimSignatureBlock(lines)
	start, wordsAbove := 0, false
	for i := 0; i <= len(lines); i++ {
		if i == len(lines) || lines[i].origin == quoted {
			wordsAbove = markClosing(lines[start:i], wordsAbove)
			start = i + 1
		}
	}
}

// reclaimSignatureBlock rescues a reply typed wholly inside the element that
// holds a phone's tagline, which is where its editor may put the cursor.
func reclaimSignatureBlock(lines []line) {
	if slices.ContainsFunc(lines, line.isTyped) {
		return
	}
	tagline := slices.IndexFunc(lines, func(l line) bool { return l.origin == signature && isTagline(l.text) })
	for i := tagline - 1; i >= 0 && lines[i].origin == signature; i-- {
		lines[i].origin = typed
	}
}

// markClosing works on the lines between two quotations, and reports whether
// the person has written anything so far.
func markClosing(lines []line, wordsAbove bool) bool {
	for i := 0; i < len(lines); i++ {
		if !lines[i].isTyped() {
			continue
		}
		lines[i].text = withoutGluedTagline(lines[i].text)
		switch text := lines[i].text; {
		case text == "--":
			mark(lines[i:], added)
			return wordsAbove
		case isTagline(text):
			lines[i].origin = added
		case startsDisclaimer(lines[i:]):
			i += markBlock(lines[i:], 1, false) - 1
		default:
			if n := countNameLines(lines, i, wordsAbove); n > 0 {
				i += markBlock(lines[i:], n, true) - 1
			} else {
				wordsAbove = true
			}
		}
	}
	return wordsAbove
}

// markBlock marks the first n lines and all below them, up to where the person
// takes up writing again. It returns how many it marked.
func markBlock(lines []line, n int, onlyName bool) int {
	for ; n < len(lines); n++ {
		if !lines[n].isTyped() {
			continue
		}
		text, newParagraph := lines[n].text, lines[n-1].text == ""
		if text == "--" || isPostscript(text) ||
			(onlyName || newParagraph) && isAfterthought(text) ||
			isTerseOrder(text) && (onlyName || newParagraph && startsLower(text)) {
			break
		}
		onlyName = onlyName && isTagline(text)
	}
	mark(lines[:n], added)
	return n
}

// countNameLines returns how many lines from i on make the top of a signature:
// a sign-off and a name, or a name with a job or an address under it.
func countNameLines(lines []line, i int, wordsAbove bool) int {
	text := lines[i].text
	if len(text) > 80 {
		return 0
	}
	next := skipBlanks(lines, i+1)
	// With nothing above it, "Thanks!" opens the mail and does not close it.
	greets := !wordsAbove && !strings.HasSuffix(text, ",") && thanks.occursIn(text)
	if isSignOff(text) {
		if next < len(lines) && lines[next].isTyped() && isName(lines[next].text) && !greets {
			return next + 1 - i
		}
		return 0
	}
	if signOff, name, ok := strings.Cut(text, ","); ok && isSignOff(signOff) && isName(strings.TrimSpace(name)) {
		if hasBusinessCard(lines[i+1:]) {
			return 1
		}
		return 0
	}
	startsParagraph := i == 0 || !lines[i-1].isTyped() || startsWithOrder(lines[i-1].text) && countWords(head(lines[i-1].text, 80)) > 2
	name, role, _ := strings.Cut(text, "|")
	if startsParagraph && isFullName(strings.TrimSpace(name)) && (role != "" || hasBusinessCard(lines[i+1:])) {
		return 1
	}
	return 0
}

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

var nameParticles = newVocabulary("van, von, der, den, de, la, le, di, da, del, bin, al, x, xx")

func isName(text string) bool {
	name, letters, _ := strings.Cut(text, ",")
	name, _, _ = strings.Cut(name, "|")
	if len(name) > 50 || startsWithOrder(name) || isPostscript(name) || strings.ContainsAny(name, "0123456789:?!") {
		return false
	}
	if letters != "" && !businessWords.occursIn(head(letters, 100)) {
		return false
	}
	n := countWords(name)
	for word := range wordsOf(name) {
		if n > 1 && startsLower(word) && !nameParticles.has(word) {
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
		if isBusinessLine(l.text) {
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

// isTerseOrder tells "Move Hall" from a job title or a slogan.
func isTerseOrder(text string) bool {
	return isTalk(text) && startsLower(text) ||
		startsWithOrder(text) && countWords(head(text, 200)) <= 14 && !isBusinessLine(text) &&
			!sloganWords.occursIn(text)
}

var sloganWords = newVocabulary("us, our, your")

func isPostscript(text string) bool {
	text = strings.ToLower(strings.TrimLeft(head(text, 12), "(*"))
	word := firstWord(text)
	return word == "ps" || word == "pps" || hasAnyPrefix(text, "p.s", "p. s", "p.p.s")
}

var afterthoughts = newVocabulary("oh, oops, also, and, actually, wait, btw, sorry, edit, correction, forgot, almost")

func isAfterthought(text string) bool {
	word := firstWord(text)
	return (afterthoughts.has(word) || word == "I" && startsWithOrder(text)) && orderVerbs.occursIn(head(text, 200))
}
