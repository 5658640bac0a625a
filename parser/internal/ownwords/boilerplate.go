package ownwords

import (
	"regexp"
	"strings"
)

// isTagline knows "Sent from my iPhone" and its kin.
func (f *Finder) isTagline(text string) bool {
	if len(text) > 300 {
		return false
	}
	text, _, _ = strings.Cut(text, "http")
	if len(text) < 60 && !f.isTalk(text) && containsAny(text, f.unspacedTaglines...) {
		return true
	}
	// Any clause after the tagline may be the person's answer.
	tagline, rest := text, ""
	for _, stop := range [...]string{",", ":", ";", ". ", " - "} {
		if end := strings.Index(tagline, stop); end >= 0 {
			tagline, rest = text[:end], text[end:]
		}
	}
	if countWords(tagline) > 12 || f.orderVerbs.occursIn(text) || countWords(rest) > 0 && !f.excuses.occursIn(rest) {
		return false
	}
	return startsOrEndsWith(f.sentWords, tagline) && f.deviceWords.occursIn(text) && !f.chatWords.has(firstWord(text)) ||
		startsOrEndsWith(f.getWords, tagline) && f.appWords.occursIn(tagline)
}

func startsOrEndsWith(v wordList, text string) bool {
	return v.has(firstWord(text)) || v.has(lastWord(text))
}

func (f *Finder) cutGluedTagline(l *line) {
	for _, opening := range f.gluedTaglines {
		if start := strings.LastIndex(l.text, opening); start > 0 && !f.isTalk(l.text) && f.isTagline(l.text[start:]) {
			l.text, l.glued, l.gluedFrom = strings.TrimSpace(l.text[:start]), l.text[start:], signature
		}
	}
}

// startsDisclaimer looks for a legal paragraph. One that opens in an unknown
// way needs more of the lawyers' words.
func (f *Finder) startsDisclaimer(lines []line) bool {
	text := head(lines[0].text, 400)
	if f.isTalk(text) {
		return false
	}
	opening := strings.ToLower(strings.TrimLeftFunc(head(text, 60), isNotWordRune))
	if !hasAnyPrefix(opening, f.disclaimerStarts...) {
		return len(text) > 50 && !f.startsWithOrder(text) && f.legalWords.count(text) >= 3
	}
	if f.firstPerson.occursIn(text) {
		return false
	}
	if f.legalWords.occursIn(text) {
		return true
	}
	return len(lines) > 1 && lines[1].isTyped() && !endsSentence(text) && f.legalWords.occursIn(head(lines[1].text, 200))
}

// markBanners marks a gateway's warning about outside mail, and its frame.
func (f *Finder) markBanners(lines []line) {
	for i := range lines {
		l := &lines[i]
		if !l.isTyped() || len(l.text) > 500 || f.isTalk(l.text) {
			continue
		}
		l.text = strings.TrimSpace(tag.ReplaceAllStringFunc(l.text, f.withoutGatewayTag))
		text := strings.ToLower(l.text)
		if !containsAny(text, f.bannerPhrases...) || f.startsWithOrder(text) || f.ownVoice.occursIn(text) {
			continue
		}
		banner, rest := f.cutBanner(l.text)
		l.text, l.glued, l.gluedFrom = rest, banner, boilerplate
		if f.isTerseOrder(rest) && !f.cautions.occursIn(rest) {
			continue
		}
		l.origin = doubtful
		if next := skipBlanks(lines, i+1); next < len(lines) && lines[next].isTyped() && isRule(lines[next].text) {
			lines[next].origin = added
		}
	}
}

// tag is a few words in brackets or between stars, at either end of a line, or in capitals before a dash at its start.
var tag = regexp.MustCompile(`^(` + tagShapes + `|\p{Lu}+( \p{Lu}+)? [-–—|] )[ :|-]*| *(` + tagShapes + `)$`)

const tagShapes = `\[[^]]{1,80}\]|\([^)]{1,40}\)|\{[^}]{1,40}\}|<+[^>@]{1,40}>+|[*!#]{2,}[^*!#]{1,40}[*!#]{2,}`

// withoutGatewayTag drops a tag only if it has a gateway's word, since "[not yet]" is the sender's own.
func (f *Finder) withoutGatewayTag(tag string) string {
	if f.tagWords.occursIn(tag) && !f.ownVoice.occursIn(tag) && !f.doubts.occursIn(tag) && !f.orderVerbs.occursIn(tag) {
		return ""
	}
	return tag
}

// cutBanner parts a line after the last sentence that has a banner's words.
func (f *Finder) cutBanner(text string) (banner, rest string) {
	end, at := 0, 0
	for sentence := range strings.SplitAfterSeq(text, ". ") {
		if at += len(sentence); containsAny(strings.ToLower(sentence), f.bannerPhrases...) {
			end = at
		}
	}
	return strings.TrimSpace(text[:end]), strings.TrimSpace(text[end:])
}
