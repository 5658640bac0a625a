package ownwords

import "strings"

var (
	sentWords = newVocabulary(`sent, gesendet, versendet, envoyé, enviado, enviada, inviato, inviata, verzonden,
		verstuurd, sendt, skickat, skickades, lähetetty, wysłane, wysłano, odesláno, küldve, trimis, gönderildi,
		отправлено, надіслано, στάλθηκε, dikirim, נשלח`)
	getWords = newVocabulary(`get, download, herunterladen, beziehen, obtenir, télécharger, obtener, obter,
		baixar, ottieni, scarica, downloaden, hent, få, hämta, skaffa, hanki, pobierz, uzyskaj, получить`)
	appWords    = newVocabulary("outlook, bluemail, typeapp, aquamail")
	deviceWords = newVocabulary(`iphone, iphonesta, iphonu, ipad, ipod, android, galaxy, samsung, huawei, xperia,
		pixel, blackberry, smartphone, phone, mobile, tablet, outlook, gmail, yahoo, aol, proton, protonmail,
		tuta, tutanota, windows, spark, superhuman, bluemail, typeapp, mailbird, mailspring, thunderbird, zoho,
		gmx, mail, почты, handy, móvil, celular`)
)

// isTagline knows "Sent from my iPhone" and its kin.
func isTagline(text string) bool {
	if len(text) > 300 {
		return false
	}
	text, _, _ = strings.Cut(text, "http")
	if len(text) < 60 && !isTalk(text) && containsAny(text, "から送信", "发自我的", "來自我的", "從我的", "에서 보냄", "获取 Outlook", "を入手") {
		return true
	}
	// Any clause after the tagline may be the person's answer.
	tagline, rest := text, ""
	for _, stop := range [...]string{",", ":", ";", ". ", " - "} {
		if end := strings.Index(tagline, stop); end >= 0 {
			tagline, rest = text[:end], text[end:]
		}
	}
	if countWords(tagline) > 12 || orderVerbs.occursIn(text) || countWords(rest) > 0 && !excuses.occursIn(rest) {
		return false
	}
	return startsOrEndsWith(sentWords, tagline) && deviceWords.occursIn(text) && !chatWords.has(firstWord(text)) ||
		startsOrEndsWith(getWords, tagline) && appWords.occursIn(tagline)
}

func startsOrEndsWith(v vocabulary, text string) bool {
	return v.has(firstWord(text)) || v.has(lastWord(text))
}

var excuses = newVocabulary("excuse, brevity, typos, smartphone, kürze")

func withoutGluedTagline(text string) string {
	start := strings.LastIndex(text, "Sent from ")
	if start > 0 && !isTalk(text) && isTagline(text[start:]) {
		return strings.TrimSpace(text[:start])
	}
	return text
}

//nolint:misspell // Not all of it is English.
var (
	disclaimerStarts = []string{
		"this e-mail", "this email", "this message", "this communication", "this transmission", "this electronic",
		"the information", "the content", "information in", "if you are not", "if you have received",
		"if you received", "confidential", "disclaimer", "notice", "important", "legal", "privileged",
		"please consider", "please note", "any views", "registered", "diese e-mail", "diese nachricht",
		"der inhalt", "ce message", "ce courriel", "cet e-mail", "este mensaje", "este correo", "esta mensagem",
		"aviso", "questo messaggio", "questa e-mail", "le informazioni", "dit bericht", "deze e-mail",
		"de informatie", "virus-free",
	}
	legalWords = newVocabulary(`confidential, confidentiality, privileged, addressee, addressees, recipient,
		recipients, prohibited, unauthorized, unauthorised, liability, disclaimer, virus, viruses, antivirus,
		printing, england, vertraulich, vertrauliche, adressat, empfänger, confidentiel, confidentiels,
		confidentielles, destinataire, destinataires, confidencial, destinatario, destinatário, riservate,
		vertrouwelijk, vertrouwelijke, geadresseerde`)
)

// startsDisclaimer looks for a legal paragraph. One that opens in an unknown
// way needs more of the lawyers' words.
func startsDisclaimer(lines []line) bool {
	text := head(lines[0].text, 400)
	if isTalk(text) {
		return false
	}
	opening := strings.ToLower(strings.TrimLeftFunc(head(text, 60), isNotWordRune))
	if !hasAnyPrefix(opening, disclaimerStarts...) {
		return len(text) > 50 && !startsWithOrder(text) && legalWords.count(text) >= 3
	}
	if strings.Contains(text, " I ") || strings.Contains(text, " I'") {
		return false
	}
	if legalWords.occursIn(text) {
		return true
	}
	return len(lines) > 1 && lines[1].isTyped() && !endsSentence(text) && legalWords.occursIn(head(lines[1].text, 200))
}

var bannerPhrases = []string{
	"originated from outside", "originated outside", "from outside of", "from outside the organi",
	"from outside your organi", "external sender", "external email", "external e-mail", "external source",
	"[external]", "often get email from", "learn why this is important", "do not click", "don't click",
	"open attachments", "opening attachments", "recognize the sender", "recognise the sender",
	"content is safe", "externe e-mail", "externen absender", "nicht häufig e-mails", "expéditeur externe",
	"pas souvent de", "remitente externo", "zjqcmqryfpfpt",
}

// markBanners marks a gateway's warning about outside mail, and its frame.
func markBanners(lines []line) {
	for i := range lines {
		l := &lines[i]
		if !l.isTyped() || len(l.text) > 500 || isTalk(l.text) {
			continue
		}
		text := strings.ToLower(l.text)
		if strings.HasPrefix(text, "[external]") && startsWithOrder(l.text[len("[external]"):]) {
			l.text = strings.TrimSpace(l.text[len("[external]"):])
			continue
		}
		if !containsAny(text, bannerPhrases...) || startsWithOrder(text) || containsAny(" "+text, " i ", " i'", " my ") {
			continue
		}
		l.origin = added
		if next := skipBlanks(lines, i+1); next < len(lines) && lines[next].isTyped() && isRule(lines[next].text) {
			lines[next].origin = added
		}
	}
}
