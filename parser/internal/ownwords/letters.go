package ownwords

import "strings"

// Symbols that no word has.
const (
	unknownWord symbol = iota
	boundary           // between letters, and where talk was taken out
	firstWordSymbol
)

// speaking is the symbol for s as the "says" before relayed talk. Talk cannot
// forge it, whatever it spells.
func speaking(s symbol) symbol { return -s }

// letters is what we sent, with our own words indexed apart from the talk that
// we relayed: other players choose that, so it must not count as ours.
type letters struct {
	*Finder
	symbols  map[string]symbol
	ours     *automaton
	places   []place // one for each symbol in ours
	talk     *automaton
	speakers map[[2]symbol]bool // neighbouring words that lead up to talk
}

// place is the part that a word plays in a letter.
type place struct {
	startsLine   bool
	startsClause bool
	inExample    bool
	isProse      bool // neither part of an example nor a name, which a player might type
}

func (f *Finder) indexLetters(sent []string) *letters {
	l := &letters{Finder: f, symbols: map[string]symbol{}, ours: newAutomaton(), talk: newAutomaton(), speakers: map[[2]symbol]bool{}}
	for _, text := range sent {
		p := f.newPassage(withoutInvisiblesByLine(text), l.learn)
		for i := 0; i < len(p.words); {
			i = l.addLine(p, i)
		}
		l.addBoundary()
	}
	return l
}

func withoutInvisiblesByLine(text string) string {
	var clean strings.Builder
	for raw := range strings.Lines(text) {
		clean.WriteString(withoutInvisibles(strings.TrimSuffix(raw, "\n")))
		clean.WriteByte('\n')
	}
	return clean.String()
}

func (l *letters) learn(spelling string) symbol {
	s := l.lookUp(spelling)
	if s == unknownWord {
		s = firstWordSymbol + symbol(len(l.symbols))
		l.symbols[strings.ToLower(spelling)] = s
	}
	return s
}

func (l *letters) lookUp(spelling string) symbol { return l.symbols[strings.ToLower(spelling)] }

func (l *letters) addBoundary() {
	l.ours.append(boundary)
	l.places = append(l.places, place{startsLine: true, startsClause: true})
}

// addLine indexes from word i to the end of its line or of the talk on it, and
// returns where that is.
func (l *letters) addLine(p passage, i int) int {
	next := i + 1
	for !p.startsLine(next) && !p.opensTalk(next) {
		next++
	}
	l.addClauses(p, i, next)
	if !p.opensTalk(next) {
		return next
	}
	end := lastClosingMark(p, next)
	l.addTalk(p.words[i:next], p.words[next:end])
	return end
}

// lastClosingMark returns where the talk that starts at word i ends: at the
// last quotation mark of the first line that has one, since talk may hold more.
func lastClosingMark(p passage, i int) int {
	end := 0
	for i++; ; i++ {
		if p.closesTalk(i) {
			end = i
		}
		if end > 0 && p.startsLine(i) {
			return end
		}
		if p.startsParagraph(i) {
			return i
		}
	}
}

func (l *letters) addTalk(speaker, talk []word) {
	l.addBoundary()
	for i := 1; i < len(speaker); i++ {
		l.speakers[[2]symbol{speaker[i-1].symbol, speaker[i].symbol}] = true
	}
	l.talk.append(speaking(speaker[len(speaker)-1].symbol))
	for _, w := range talk {
		l.talk.append(w.symbol)
	}
	l.talk.append(boundary)
}
