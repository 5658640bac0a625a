package ownwords

import (
	"strings"

	"casefile/parser/internal/vocabulary"
)

var (
	sentWords   = listed("sent words")
	getWords    = listed("get words")
	appWords    = listed("app words")
	deviceWords = listed("device words")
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

func startsOrEndsWith(v wordList, text string) bool {
	return v.has(firstWord(text)) || v.has(lastWord(text))
}

var excuses = listed("excuses")

func cutGluedTagline(l *line) {
	start := strings.LastIndex(l.text, "Sent from ")
	if start > 0 && !isTalk(l.text) && isTagline(l.text[start:]) {
		l.text, l.glued, l.gluedFrom = strings.TrimSpace(l.text[:start]), l.text[start:], signature
	}
}

var (
	disclaimerStarts = vocabulary.List("disclaimer starts")
	legalWords       = listed("legal words")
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

var bannerPhrases = vocabulary.List("banner phrases")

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
		banner, rest := cutBanner(l.text)
		l.text, l.glued, l.gluedFrom = rest, banner, boilerplate
		if isTerseOrder(rest) && !cautions.occursIn(rest) {
			continue
		}
		l.origin = doubtful
		if next := skipBlanks(lines, i+1); next < len(lines) && lines[next].isTyped() && isRule(lines[next].text) {
			lines[next].origin = added
		}
	}
}

var cautions = listed("cautions")

// cutBanner parts a line after the last sentence that has a banner's words.
func cutBanner(text string) (banner, rest string) {
	end, at := 0, 0
	for sentence := range strings.SplitAfterSeq(text, ". ") {
		if at += len(sentence); containsAny(strings.ToLower(sentence), bannerPhrases...) {
			end = at
		}
	}
	return strings.TrimSpace(text[:end]), strings.TrimSpace(text[end:])
}
