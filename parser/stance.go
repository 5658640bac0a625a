package parser

import (
	"strings"
)

// stance is what the sender does with a word.
type stance int

const (
	meant    stance = iota
	denied          // "not the Hall"
	remarked        // only talked about: the past, a plan, somebody else's deed
)

var (
	turners      = phrases("turners")
	subordinates = wordSet("subordinates")
	denials      = phrases("denials")
	remarkMarks  = phrases("marks of a remark")
	nonDenials   = phrases("not denials")
	amendments   = phrases("amendments")
	otherTimes   = phrases("tone other time")
	retractions  = phrases("tone retraction")
)

// stances judges every token. A mark colours the rest of its clause, the start
// too unless an order began there, and any list of names that runs on from it.
func (r *reader) stances() []stance {
	all := make([]stance, len(r.tokens))
	carried, heading := meant, false
	for from := 0; from < r.last(); {
		to := from + 1
		for to < r.last() && !r.startsThought(to) {
			to++
		}
		runsOn := heading || r.word(from) == "or" || r.word(from) == "nor" || r.word(from) == "and" && subjects.length(r, from+1) == 0 || r.isList(from, to)
		if r.gap(from) >= newline && !heading || turners.length(r, from) > 0 || !runsOn {
			carried = meant
		}
		carried, heading = r.judgeClause(all, from, to, carried)
		from = to
	}
	return all
}

// startsThought is startsClause with a wider ear, except in "anywhere but the Hall".
func (r *reader) startsThought(i int) bool {
	return (r.startsClause(i) || subordinates.has(r.word(i)) || turners.length(r, i) > 0) && denials.length(r, i-1) < 2
}

// judgeClause fills in one clause. It returns the stance that a list would inherit,
// and whether the clause only sets the scene for the next: "Last turn, …".
func (r *reader) judgeClause(all []stance, from, to int, current stance) (carried stance, heading bool) {
	cued, named, bareDenial := false, false, false
	aboutTime := r.isAboutTime(from, to)
	linked := current == meant && subordinates.has(r.word(from)) && !otherTimes.within(r, from, to)
	for i := from; i < to; {
		verb, cue := r.cueAt(i)
		skip := max(cue, nonDenials.length(r, i), retractions.length(r, i), r.nameAt(i).length)
		if own := subjects.length(r, i); own > 0 && current == remarked && linked && r.isOrderAt(i+own) {
			current = meant // "…, where I suggest"
		}
		mark, n := meant, 0
		if n = denials.length(r, i); n > skip {
			mark, bareDenial = denied, i == from && !cued && r.isList(i+n, to)
		} else if n = max(remarkMarks.length(r, i), otherTimes.length(r, i)); n > skip && !aboutTime {
			mark = remarked
			cued = cued && otherTimes.length(r, i) == 0
		}
		if mark != meant && current != denied {
			if current = mark; !cued && (mark == remarked || r.isList(i+n, to) == (i+n == to) || !named) {
				fill(all[from:i], mark)
			}
		}
		cued, named = cued || verb != "" && current == meant, named || r.nameAt(i).length > 0
		end := min(i+max(skip, 1), r.last())
		fill(all[i:end], current)
		i = end
	}
	if bareDenial { // "Not the Hall, the Study"
		return meant, false
	}
	opens := r.gap(from) >= newline && (r.gap(to) < newline || strings.Contains(r.tokens[to].trailing(), ":"))
	return current, opens && !named && otherTimes.within(r, from, to) && !r.tone(from, to).any(apology|negation) && to-from <= 4
}

func (r *reader) isOrderAt(i int) bool {
	h, _ := r.verbAt(i)
	return isPlay(h.verb)
}

func fill(stances []stance, with stance) {
	for i := range stances {
		stances[i] = with
	}
}

// isList reports whether some tokens are only names and the small words between them.
func (r *reader) isList(from, to int) bool {
	return from >= to || r.gatherRun(from, nil).stuck >= to
}

// isAboutTime reports whether a clause holds an order that takes a time, so that naming one is no remark.
func (r *reader) isAboutTime(from, to int) bool {
	for i := from; i < to; i++ {
		if verb, _ := r.cueAt(i); takesTime(verb) {
			return true
		}
	}
	return false
}

// amendmentAt reports whether the sender starts to correct themselves at i, and whether they take something back.
func (r *reader) amendmentAt(i int) (amends, retracts bool) {
	if retractions.length(r, i) > 0 || r.isMisgiving(i) && (r.word(i) == "undo" || r.word(i) == "cancel") {
		return true, true
	}
	starred := strings.HasSuffix(r.tokens[i].before, "*") && r.opensLine(i)
	return starred || amendments.length(r, i) > 0 || r.isMisgiving(i), false
}
