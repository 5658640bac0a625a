package parser

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/parser/language"
)

// quality is how surely some words are a name.
type quality int

const (
	guessed quality = iota + 1 // they only sound like it or start it, or are an everyday word
	mended                     // they are a typo of it
	exact
)

const (
	// One typo is mended in a word of shortestMended letters or more, and two from twoTypos on.
	shortestMended, twoTypos = 4, 8
	longestName              = 60 // letters
	mostWordsInName          = 6
)

// value is what some tokens give a slot.
type value struct {
	slot     language.Slot
	from, to int
	quality  quality
	// text is a card's or a place's name in full, or any other argument.
	text string
	seat game.Seat
	// cost is how much it assumes, where a slot takes words whatever they are.
	cost int
}

// lexicon is the ways to write a theme's names.
type lexicon struct {
	// spellings is keyed by a name's folded words, with nothing between them.
	spellings map[string][]value
	whole     []spelling
	// words has those of the names that are not borrowed.
	everyday, words map[string]bool
	sounds          *strings.Replacer
}

// spelling is a full name or an alias.
type spelling struct {
	value
	letters, sound string
	words          int
	// isLent says that it is a name in the other languages too, which the odd word of a room or a weapon is not.
	isLent bool
}

func wordsOf(name string) []string {
	words := tokenShape.FindAllString(name, -1)
	for i, word := range words {
		words[i] = language.Fold(word)
	}
	return words
}

func newLexicon(lang *language.Language, theme game.Theme) *lexicon {
	l := &lexicon{spellings: map[string][]value{}, everyday: map[string]bool{}, words: map[string]bool{},
		sounds: strings.NewReplacer(strings.Fields(strings.Join(lang.List("sounds"), " "))...)}
	for _, word := range lang.List("everyday words") {
		l.everyday[language.Fold(word)] = true
	}
	parts := map[string][]value{}
	for i, names := range [][]game.Name{theme.Suspects, theme.Weapons, theme.Rooms, theme.Entrances} {
		for _, name := range names {
			v := value{slot: []language.Slot{language.Suspect, language.Weapon, language.Room, language.Entrance}[i], text: name.Full, quality: exact}
			if slices.Contains(catalog.Languages(), lang.Code) {
				name = catalog.NameIn(lang.Code, &theme, name)
			}
			for _, written := range append([]string{name.Full}, name.Aliases...) {
				l.add(written, v)
				l.add(language.WithoutUmlauts(written), v)
			}
			titles := slices.DeleteFunc(wordsOf(strings.Join(name.Aliases, " ")), func(word string) bool { _, isTitle := lang.Member(language.Titles, word); return !isTitle })
			for _, word := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(wordsOf(name.Full), wordsOf(language.WithoutUmlauts(name.Full)), titles)))) {
				parts[word] = append(parts[word], v)
			}
		}
	}
	for _, word := range slices.Sorted(maps.Keys(parts)) { // a word that only one name has is that name
		title, _ := lang.Member(language.Titles, word)
		if names := parts[word]; l.spellings[word] == nil && (!lang.Knows(word) || len(title) > shortestMended && len(names) == 1) && len(word) > 2 {
			if l.spellings[word] = names; len(names) == 1 && !l.everyday[word] {
				l.whole = append(l.whole, spelling{names[0], word, l.sounds.Replace(word), 1, names[0].slot == language.Suspect})
				continue
			}
			for i := range names {
				names[i].quality = guessed
			}
		}
	}
	return l
}

func (l *lexicon) add(written string, v value) {
	words := wordsOf(written)
	for _, word := range words {
		l.words[word] = true
	}
	if letters := strings.Join(words, ""); l.note(letters, v) {
		l.whole = append(l.whole, spelling{v, letters, l.sounds.Replace(letters), len(words), true})
	}
}

// note adds a meaning to a spelling, and reports whether it is new. A spelling with two is only a guess at either.
func (l *lexicon) note(letters string, v value) bool {
	if slices.ContainsFunc(l.spellings[letters], func(known value) bool { return known.text == v.text }) {
		return false
	}
	meanings := append(slices.Clone(l.spellings[letters]), v)
	for i := 0; i < len(meanings) && len(meanings) > 1; i++ {
		meanings[i].quality = guessed
	}
	l.spellings[letters] = meanings
	return true
}

// borrow adds another language's names, where this one has no meaning of its own for them. Their typos are not mended.
func (l *lexicon) borrow(other *lexicon, own map[string][]value) {
	for _, s := range other.whole {
		if l.everyday[s.letters] {
			s.quality = guessed
		}
		if s.isLent && own[s.letters] == nil {
			l.note(s.letters, s.value)
		}
	}
}

var squareShape = regexp.MustCompile(`^[a-z]\d\d?$`)

// findNames gives each token the names that start with it, and the keyword that it may be a typo of.
func (r *reader) findNames() {
	for i := range r.last() {
		r.addExactNames(i)
	}
	for i := range r.last() {
		r.mend(i)
		if stem, _, owns := strings.Cut(strings.ReplaceAll(r.typed(i, i+1), "’", "'"), "'"); owns && r.names.spellings[r.tokens[i].word] == nil {
			for _, v := range r.names.spellings[language.Fold(stem)] {
				v.quality = min(v.quality, mended)
				r.addName(v, i, i+1)
			}
		}
		if r.is(language.Myself, i) && r.self != "" {
			r.tokens[i].names = append(r.tokens[i].names, value{slot: ownCharacter, text: string(r.self), quality: exact, from: i, to: i + 1})
		}
	}
	for i := range r.last() {
		for at, to := i, r.phrase(r.language, i, language.NeverNames).to; at < to; at++ {
			r.tokens[at].names = nil
		}
	}
	for i := r.last() - 1; i >= 0; i-- {
		r.addTitle(i)
	}
}

func (r *reader) addExactNames(i int) {
	letters, everyday := "", true
	for to := i + 1; to <= min(i+mostWordsInName, r.last()) && (to == i+1 || r.joinsName(to-1)); to++ {
		letters += r.tokens[to-1].word
		everyday = everyday && r.language.Knows(r.tokens[to-1].word) && r.tokens[to-1].gap == space
		for _, v := range r.names.spellings[letters] {
			if !everyday || slices.ContainsFunc(r.names.whole, func(s spelling) bool { return s.letters == letters && s.words >= to-i }) { // "show us a card" has no USA
				r.addName(v, i, to)
			}
		}
		if squareShape.MatchString(letters) && (to == i+1 || !r.startsLower(i) && !r.is(language.Articles, i) && !r.is(language.Leads, i)) {
			r.addName(value{slot: language.Place, text: strings.ToUpper(letters), quality: exact}, i, to)
		}
	}
}

// ownCharacter is "me", which names a suspect only inside a suggestion.
const ownCharacter language.Slot = "own character"

func (r *reader) joinsName(i int) bool {
	t := r.tokens[i]
	return t.gap == space || strings.Trim(t.before, " \n.&") == "" && t.gap < paragraph && t.before != ". " || utf8.RuneCountInString(r.tokens[i-1].word) <= 4 && t.before == ". "
}

func (r *reader) addName(v value, from, to int) {
	v.from, v.to = from, to
	r.tokens[from].names = append(r.tokens[from].names, v)
}

// addTitle joins a title to the suspect after it. One that is not the suspect's own counts as a typo.
func (r *reader) addTitle(i int) {
	title, isTitle := r.language.Member(language.Titles, r.tokens[i].word)
	if !isTitle || r.tokens[i+1].gap > space {
		return
	}
	for _, v := range r.tokens[i+1].names {
		isAnothers := slices.ContainsFunc(r.tokens[i].names, func(other value) bool { return other.quality == exact && other.text != v.text })
		if v.slot != language.Suspect || isAnothers {
			continue
		}
		if own := r.names.spellings[title+strings.Join(wordsOf(r.typed(v.from, v.to)), "")]; own == nil && !slices.Contains(wordsOf(v.text), title) {
			v.quality = min(v.quality, mended)
		}
		r.addName(v, i, v.to)
	}
}

// isStrange reports whether neither the language nor the theme has a token's word.
func (r *reader) isStrange(i int) bool {
	word := r.tokens[i].word
	return !r.language.Knows(word) && r.names.spellings[word] == nil && !r.isAddress(i) && !strings.ContainsFunc(word, unicode.IsDigit)
}

func typos(typed, meant string, most int) int {
	if len(typed) > len(meant)+most || len(meant) > len(typed)+most {
		return most + 1
	}
	return edlib.OSADamerauLevenshteinDistance(typed, meant)
}

// mend finds the names nearest to a strange word, alone or with a neighbour.
func (r *reader) mend(i int) {
	t := &r.tokens[i]
	strange := r.isStrange(i)
	if strange && len(t.word) < longestName {
		r.mendName(t.word, i, i+1)
	}
	if i+1 < r.last() && r.tokens[i+1].gap == space && (strange || r.isStrange(i+1)) {
		r.mendName(t.word+r.tokens[i+1].word, i, i+2)
	}
	if !strange || len(t.word) < shortestMended || slices.ContainsFunc(t.names, func(v value) bool { return v.quality > guessed }) {
		return
	}
	for most := 1; most <= 2 && t.keyword == ""; most++ {
		if at := slices.IndexFunc(r.language.Keywords, func(k string) bool {
			return len(k) >= 2+2*most && typos(t.word, k, most) == most && (most == 1 || k[0] == t.word[0])
		}); at >= 0 {
			t.keyword, t.far = r.language.Keywords[at], most > 1 || r.names.everyday[t.word] || r.isForeign(i)
		}
	}
}

func (r *reader) mendName(letters string, from, to int) {
	var nearest []value
	least, sound := math.MaxInt, r.names.sounds.Replace(letters)
	for _, s := range r.names.whole {
		length := utf8.RuneCountInString(s.letters)
		most := min(length/shortestMended, 1) + min(length/twoTypos, 1)
		distance := typos(letters, s.letters, most)
		switch s.quality = guessed; {
		case to-from > s.words && (r.language.Knows(r.tokens[from].word) || r.language.Knows(r.tokens[to-1].word) || !r.isStrange(from) || !r.isStrange(to-1)):
			continue
		case distance <= most && to-from <= s.words && !r.names.everyday[letters] && !r.isAnyonesWord(letters):
			s.quality = mended
		case to == from+1 && len(letters) >= 3 && strings.HasPrefix(s.letters, letters):
			distance = most + 1
		case len(letters) >= 3 && length >= shortestMended && typos(sound, s.sound, length/3) <= (len(s.sound)+1)/4 && sound[0] == s.sound[0], distance <= most:
			distance = most + 2
		default:
			continue
		}
		if distance < least {
			least, nearest = distance, nil
		}
		if distance == least && !slices.ContainsFunc(nearest, func(v value) bool { return v.text == s.text }) {
			nearest = append(nearest, s.value)
		}
	}
	for _, v := range nearest {
		if len(nearest) > 1 {
			v.quality = guessed
		}
		r.addName(v, from, to)
	}
}
