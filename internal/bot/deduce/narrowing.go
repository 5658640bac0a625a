package deduce

import (
	"slices"
	"sort"

	"casefile/game"
)

// Step is a fall in the number of solutions that fit what a viewer has seen.
type Step struct {
	Entry int // the place in the view's log of the fact that caused it
	Left  int
}

// Narrowing follows a view up to the final reveal. It returns each fall in the
// number of solutions that some deal bears out, and the cards of those that are left.
func Narrowing(v *game.View) (steps []Step, left Cards) {
	e := gather(v, nil)
	// Each solution keeps a deal that vouches for it, so most facts need few searches.
	witnesses := e.solutions()
	for i, entry := range beforeReveal(v) {
		if !e.note(v, entry.Fact) {
			continue
		}
		kept := witnesses[:0]
		for _, deal := range witnesses {
			fits := e.Allows(&deal)
			if !fits {
				deal, fits = e.searchWith(deal[CaseFile])
			}
			if fits {
				kept = append(kept, deal)
			}
		}
		if len(kept) < len(witnesses) {
			steps = append(steps, Step{i, len(kept)})
		}
		witnesses = kept
	}
	for _, deal := range witnesses {
		left |= deal[CaseFile]
	}
	return steps, left
}

// solutions returns a deal for each case file that the evidence allows.
func (e *Evidence) solutions() (deals []Deal) {
	for suspect := range e.deck.Kind(game.Suspect).Each() {
		for weapon := range e.deck.Kind(game.Weapon).Each() {
			for room := range e.deck.Kind(game.Room).Each() {
				if deal, found := e.searchWith(suspect | weapon | room); found {
					deals = append(deals, deal)
				}
			}
		}
	}
	return deals
}

func (e *Evidence) searchWith(caseFile Cards) (Deal, bool) {
	if caseFile&^e.may[CaseFile] != 0 {
		return Deal{}, false
	}
	trial := e.bounds
	trial.give(CaseFile, caseFile)
	return e.search(trial)
}

// Clues lists turns whose evidence, with the viewer's own hand, fixes the whole
// case file as early as anything did. None of them can be spared. It returns
// nil if the viewer could never have been sure.
func Clues(v *game.View) (turns []int) {
	log, probe := []game.Entry{}, gather(v, nil)
	for _, entry := range beforeReveal(v) {
		if probe.note(v, entry.Fact) {
			log = append(log, entry)
		}
	}
	// Each round finds the first turn by which those chosen so far are enough, and so the latest that is needed.
	for limit := v.Turn.Number + 1; ; {
		needed := sort.Search(limit, func(last int) bool {
			used := slices.DeleteFunc(slices.Clone(log), func(e game.Entry) bool { return e.Turn > last && !slices.Contains(turns, e.Turn) })
			return conclude(v, used).Candidates().Len() == len(game.Trio{})
		})
		if needed == 0 || needed == limit {
			return turns
		}
		turns, limit = slices.Insert(turns, 0, needed), needed
	}
}

func beforeReveal(v *game.View) []game.Entry {
	if end := slices.IndexFunc(v.Log, is[game.Finished]); end >= 0 {
		return v.Log[:end]
	}
	return v.Log
}
