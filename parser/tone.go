package parser

import (
	"slices"
	"strings"

	"casefile/internal/order"
	"casefile/parser/internal/vocabulary"
)

// tone is the signs, in some words, that an order near them may not be meant as it stands.
type tone uint

const (
	condition tone = 1 << iota
	hedge
	negation
	otherTime
	unreal    // past, supposed, asked or somebody else's
	reporting // "he said", "for example"
	retraction
	namesThing // a weapon or a place
	namesSuspect
	namesVerb
	firstPerson
	apology

	// governs are the tones under which an order is only being talked about.
	governs = condition | negation | otherTime | unreal | reporting
	ofGame  = namesThing | namesSuspect | namesVerb
)

func (t tone) any(of tone) bool { return t&of != 0 }

var tones = []struct {
	tone    tone
	phrases phrasebook
}{
	{condition, phrases("tone condition")},
	{hedge, phrases("tone hedge")},
	{negation, phrases("tone negation")},
	{otherTime, phrases("tone other time")},
	{unreal, phrases("tone unreal")},
	{reporting, phrases("tone reporting")},
	{retraction, phrases("tone retraction")},
	{namesVerb, phrases("tone names verb")},
	{firstPerson, phrases("tone first person")},
	{apology, phrases("tone apology")},
}

func (r *reader) tone(from, to int) tone {
	var t tone
	for _, sign := range tones {
		if sign.phrases.within(r, from, to) {
			t |= sign.tone
		}
	}
	for i := from; i < to; i++ {
		if m := r.nameAt(i); m.length > 0 && !sides.has(r.word(i)) {
			if m.class() == suspect {
				t |= namesSuspect
			} else {
				t |= namesThing
			}
		}
		if h, found := r.verbAt(i); found && (h.firmness == plain || h.verb == order.Pass) {
			t |= namesVerb
		}
	}
	return t
}

var (
	jests      = phrases("jests")
	jestSigns  = vocabulary.List("signs of a jest")
	doubtSigns = vocabulary.List("signs of doubt")
)

func (r *reader) laughs() bool { return jests.within(r, 0, r.last()) || r.hasSign(jestSigns) }

// hasSign looks between the words for emoji and the like.
func (r *reader) hasSign(signs []string) bool {
	return slices.ContainsFunc(r.tokens, func(t token) bool {
		return len(t.before) > 1 && slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(t.before, sign) })
	})
}
