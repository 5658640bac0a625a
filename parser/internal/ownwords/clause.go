package ownwords

import "strings"

func (l *letters) addClauses(p passage, i, end int) {
	start := i
	for next := i + 1; next <= end; next++ {
		gap := p.gapBefore(next)
		inTime := (gap == ":" || gap == ". ") && strings.Trim(p.span(next-1, next), "0123456789") == "" // as in "1. März, 7:30"
		if next == end || !inTime && (p.startsSentence(next) || containsAny(gap, ":", "(", "  ", "\t", " - ", "–", "—")) {
			l.addClause(p, i, next)
			i = next
		}
	}
	discountQuotations(p, start, l.places[len(l.places)-(end-start):])
}

// discountQuotations keeps what we quote, such as an order that we refused, from
// counting as our prose: the player may well send it again.
func discountQuotations(p passage, start int, places []place) {
	inside := false
	for i := range places {
		if p.closesTalk(start + i) {
			inside = false
		}
		gap := p.gapBefore(start + i)
		if strings.ContainsAny(gap[strings.LastIndexAny(gap, " \n")+1:], doubleQuotes) {
			inside = true
		}
		places[i].isProse = places[i].isProse && !inside
	}
}

func (l *letters) addClause(p passage, i, end int) {
	example := l.isExample(p, i, end)
	// A capital on the first word shows no name if a label or small words follow.
	plainStart := strings.HasPrefix(p.gapBefore(end), ":") || end-i > 1 && startsLower(p.span(i+1, i+2))
	for j := i; j < end; j++ {
		l.ours.append(p.words[j].symbol)
		l.places = append(l.places, place{
			startsLine:   p.startsLine(j),
			startsClause: j == i,
			inExample:    example,
			isProse:      !example && (!startsUpper(p.span(j, j+1)) || j == i && plainStart),
		})
	}
}

// isExample reports whether a clause is something that we invite a player to send.
func (f *Finder) isExample(p passage, i, end int) bool {
	clause, after := p.span(i, end), p.gapBefore(end)
	if strings.HasPrefix(after, ":") {
		return false
	}
	if f.startsWithOrder(clause) || f.firstPerson.has(firstWord(clause)) || strings.Contains(p.gapBefore(i), ":") && f.startsWithKeyword(clause) {
		return true
	}
	if end-i > 3 && f.namesOnly(clause) {
		return true
	}
	offered := p.startsLine(i) || strings.Contains(p.gapBefore(i), ":")
	return offered && end-i <= 3 && !hasAnyPrefix(after, ".", "!", "?", ",")
}

func (f *Finder) namesOnly(clause string) bool {
	for word := range wordsOf(clause) {
		if !startsUpper(word) && !f.joiners.has(word) {
			return false
		}
	}
	return true
}
