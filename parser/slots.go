package parser

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/internal/when"
	"casefile/parser/language"
)

// The most tokens that an argument of each kind has.
const longestOpenName, longestTime, longestZone = 5, 14, 4

// cardSlots is in the order of a game.Trio.
var cardSlots = []language.Slot{language.Suspect, language.Weapon, language.Room}

// slotAt is a slot at a token. pause says that punctuation may stand before it.
type slotAt struct {
	slot  language.Slot
	at    int
	pause bool
}

// values lists what may fill a slot at a token. Many patterns ask the same, so the answer is kept. Callers must not change it.
func (r *reader) values(slot language.Slot, i int, pause bool) []value {
	key := slotAt{slot, i, pause}
	found, isKnown := r.filled[key]
	if !isKnown {
		found = r.findValues(slot, i, pause)
		r.filled[key] = found
	}
	return found
}

func (r *reader) findValues(slot language.Slot, i int, pause bool) []value {
	one := func(text string, found bool) []value {
		if !found {
			return nil
		}
		return []value{{slot: slot, from: i, to: i + 1, quality: exact, text: text}}
	}
	switch slot {
	case language.Text, language.Title:
		return r.restOfLine(slot, i, pause)
	case language.People:
		return r.people(i)
	case language.Address:
		return slices.DeleteFunc(r.people(i), func(v value) bool { return strings.Count(v.text, "@") > 1 })
	case language.URL:
		return one(r.text[r.tokens[i].from:r.tokens[i].to], strings.Contains(r.tokens[i].word, "://"))
	case language.Name, language.Words:
		if slot == language.Words || !r.startsLower(i) {
			return r.openName(slot, i)
		}
		known := r.knownNames(language.Person, i)
		for at, v := range known {
			known[at].text = r.typed(v.from, v.to)
		}
		return known
	case language.FirstName:
		return filter(r.values(language.Name, i, pause), func(v value) bool { return v.to <= i+1 })
	case language.Time, language.Length:
		return r.times(slot, i)
	case language.Zone:
		return r.zones(i)
	case language.Number:
		return one(r.number(i))
	case language.Topic:
		return one(r.language.Member(language.Topics, r.tokens[i].word))
	case language.Code:
		return one(r.languageCalled(r.tokens[i].word))
	case language.Spare:
		return r.spares(r.values(language.Card, i, pause))
	}
	found := r.named(slot, i)
	if r.is(language.Articles, i) && r.tokens[i+1].gap == space {
		found = append(found, r.named(slot, i+1)...)
	}
	return found
}

// named lists the cards, places, seats, people or teams whose names start at a token.
func (r *reader) named(slot language.Slot, i int) []value {
	found := filter(r.tokens[i].names, func(v value) bool {
		return v.slot == slot || slices.Contains(cardSlots, v.slot) && (slot == language.Card || slot == language.Cards) || v.slot == language.Room && slot == language.Place ||
			v.slot == language.Suspect && (slot == language.Seat || slot == language.Self && (r.self == "" || v.text == string(r.self))) || v.slot == ownCharacter && slot == language.Suspect
	})
	if slot == language.Seat || slot == language.Person || slot == language.Member || slot == language.Team {
		found = append(found, r.knownNames(slot, i)...)
	}
	return filter(found, func(v value) bool { // "Professor Plum" is one name, and not "Professor" and then a message
		return all(found, func(other value) bool { return other.to <= v.to || other.quality <= guessed })
	})
}

// spares gives, for each card that is kept back, another with which the sender can answer the poll.
func (r *reader) spares(kept []value) (found []value) {
	for _, v := range kept {
		if at := slices.IndexFunc(r.answers, func(card game.Card) bool { return string(card) != v.text }); at >= 0 {
			v.text = string(r.answers[at])
			found = append(found, v)
		}
	}
	return found
}

func (r *reader) number(i int) (figures string, found bool) {
	if _, err := strconv.Atoi(r.tokens[i].word); err == nil {
		return r.tokens[i].word, true
	}
	return r.language.Member(language.Numbers, r.tokens[i].word)
}

// languageCalled gives the code of the language that a word names, in any language.
func (r *reader) languageCalled(word string) (code string, found bool) {
	for _, l := range r.language.All {
		if code, found = l.Member(language.Languages, word); found || l.Code == word {
			return cmp.Or(code, l.Code), true
		}
	}
	return "", false
}

// openName takes words that casefile need not know. A Name has capitals, which a mail in capitals does not show.
// Neither has a word that could take an order back or put it off.
func (r *reader) openName(slot language.Slot, i int) (found []value) {
	cost := 4
	for to := i + 1; to <= min(i+longestOpenName, r.last()) && (to == i+1 || r.tokens[to-1].gap == space || r.tokens[to-1].before == " & ") && !r.isAddress(to-1); to++ {
		word := r.typed(to-1, to)
		first, _ := utf8.DecodeRuneInString(word)
		shouts := len(word) > 3 && strings.ToUpper(word) == word && strings.ToLower(word) != word
		hasCapital := unicode.IsLetter(first) && !unicode.IsLower(first) && !shouts
		if slices.ContainsFunc([]language.Class{language.Withdrawals, language.Corrections, language.Negations, language.Conditions, language.Delays, language.Doubts},
			func(class language.Class) bool {
				return r.is(class, to-1) || r.isForeign(to-1) && slices.ContainsFunc(r.language.All, func(l *language.Language) bool { _, found := l.Member(class, r.tokens[to-1].word); return found })
			}) {
			break
		}
		isThing := slices.ContainsFunc(r.tokens[to-1].names, func(v value) bool { return v.quality == exact && v.slot != language.Suspect })
		if slot == language.Name && (to == i+1 && (!hasCapital || isThing) || r.is(language.Times, to-1) || to == i+1 && slices.Contains(r.language.Keywords, r.tokens[i].word)) {
			break
		}
		if !hasCapital {
			cost++
		}
		if slot == language.Words || hasCapital {
			found = append(found, value{slot: slot, from: i, to: to, quality: exact, text: r.typed(i, to), cost: cost})
		} else if r.startsLower(to - 2) {
			break
		}
	}
	return found
}

// times takes a run of numbers and words of time, and gives it in English. Package when reads it.
func (r *reader) times(slot language.Slot, i int) (found []value) {
	text, timed := "", false
	for at, to := i, 0; at < min(i+longestTime, r.last()); at = to {
		t := r.tokens[at]
		if at > i && t.gap > comma && t.before != "." {
			break
		}
		phrase := r.phraseOfTime(at)
		isFigures := strings.IndexFunc(t.word, unicode.IsDigit) == 0
		isTime, links := phrase.Class == language.Times || isFigures, phrase.Class == language.TimeLinks
		if zones := r.zonesAfter(text, at, isTime || links); len(zones) > 0 {
			zone := zones[len(zones)-1]
			return append(found, value{slot: slot, from: i, to: zone.to, quality: exact, text: when.WithMonthsNamed(text, r.dayMarks()) + " " + zone.text})
		} else if !isTime && !links {
			break
		}
		if at > i && t.gap == space && t.before != "-" && t.before != "" {
			text += " "
		} else if at > i {
			text += t.before
		}
		unit := strings.TrimLeftFunc(t.word, unicode.IsDigit) // "3j"
		if english, _ := r.language.Member(language.Times, unit); isFigures && english != "" && phrase.Class == "" {
			text += strings.TrimSuffix(t.word, unit) + " "
			phrase.Pattern = &language.Pattern{Value: english}
		}
		to = phrase.to
		text, timed = text+cmp.Or(phrase.Value, r.typed(at, to)), isTime || timed && t.before == "."
		_, err := when.Duration(text)
		if why, _ := errors.AsType[reason.Reason](err); timed && (slot == language.Time || why.Kind != reason.NotADuration) { // one that is too long is refused as such
			found = append(found, value{slot: slot, from: i, to: to, quality: exact, text: when.WithMonthsNamed(text, r.dayMarks())})
		} else if at == i && isFigures { // so that the answer can say how to write one
			found = append(found, value{slot: slot, from: i, to: to, quality: guessed, text: text})
		}
	}
	return found
}

// phraseOfTime is the wording of a time, or of a link in one, that starts at a token. Failing that it is the token, with no class.
// A word that the language lacks may be English, in which an order's time is kept.
func (r *reader) phraseOfTime(i int) match {
	lang, word := r.language, r.tokens[i].word
	if !lang.Knows(word) {
		lang = lang.All[0]
	}
	m := r.phrase(lang, i, language.Times, language.TimeLinks)
	if m.to = max(m.to, i+1); m.Class == "" && lang != r.language && lang.InShortForm(word) && order.RowOf(order.Verb(word)).Roles == 0 { // such as "until"
		m.Class = language.TimeLinks
	}
	return m
}

// dayMarks is those that stand between the day and the month, if the language has dates in figures.
func (r *reader) dayMarks() []string { return r.language.List("marks between day and month") }

func (r *reader) zonesAfter(time string, i int, isTime bool) []value {
	if isTime || !strings.ContainsFunc(time, unicode.IsDigit) || r.tokens[i].gap > space {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.values(language.Zone, i, false)), func(v value) bool { return v.quality < exact })
}

// zones takes a zone's name or offset. Any one word is taken too, so that the answer can say that it is no zone.
func (r *reader) zones(i int) (found []value) {
	from := r.tokens[i].from
	if strings.HasSuffix(r.text[:from], "-") || strings.HasSuffix(r.text[:from], "+") {
		from--
	}
	for to := i + 1; to <= min(i+longestZone, r.last()) && (to == i+1 || r.tokens[to-1].gap < stop); to++ {
		v := value{slot: language.Zone, from: i, to: to, quality: exact, text: r.text[from:r.tokens[to-1].to]}
		if _, err := when.Zone(v.text); err == nil {
			found = append(found, v)
		} else if v.quality = mended; !strings.Contains(v.text, " ") && !r.language.Knows(r.tokens[i].word) {
			found = append(found, v)
		}
	}
	return found
}
