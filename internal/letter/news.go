package letter

import (
	"reflect"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/league"
	"casefile/internal/notice"
)

// News is the part of the thread that the reader has not seen. If that is too
// long, it is the newest lines, after one that says where the rest are.
func (p *page) News() ([]catalog.Words, error) {
	t, err := p.room.threadOf(p)
	if err != nil {
		return nil, err
	}
	return p.withinRoom(t), nil
}

// Thread tells a view's log from an entry on, as letters do: a line for each turn, and one for each
// piece of talk. It says who plays the seats of any teams given. It is in English, for the command line.
func (w *Writer) Thread(view *game.View, from int, teams ...notice.Team) ([]string, error) {
	words, err := w.wordingIn(catalog.Default)
	if err != nil {
		return nil, err
	}
	lines, err := newPage(words, contents{Case: &gameCase{Game: notice.Game{Teams: teams}, View: view}}, time.Time{}).narrate(view.Log[from:])
	return words.marker.stripAll(lines), err
}

func (p *page) narrate(entries []game.Entry) (lines []catalog.Words, err error) {
	told, err := p.tellAll(entries)
	for _, line := range told {
		lines = append(lines, line.words)
	}
	return lines, err
}

// newsLine is a line of the thread, and the last of the entries that it tells.
type newsLine struct {
	words catalog.Words
	last  int
}

func (p *page) tellAll(entries []game.Entry) (lines []newsLine, err error) {
	defer func() { p.later = nil }()
	line := &turnLine{page: p}
	for i, entry := range entries {
		if i > 0 && isToldBy(entries[i-1].Fact, entry.Fact) {
			continue
		}
		if entry.Turn != line.turn || standsAlone(entry.Fact) {
			lines, line = append(lines, newsLine{line.words(), i - 1}), &turnLine{page: p, turn: entry.Turn}
		}
		var next game.Fact
		if p.later = entries[i+1:]; len(p.later) > 0 {
			next = p.later[0].Fact
		}
		line.add(entry.Fact, next)
		sentence, err := p.tell(entry.Fact)
		switch {
		case err != nil:
			return nil, err
		case standsAlone(entry.Fact):
			lines = append(lines, newsLine{sentence, i})
		case sentence != "":
			line.say(sentence)
		}
	}
	return slices.DeleteFunc(append(lines, newsLine{line.words(), len(entries) - 1}), func(line newsLine) bool { return line.words == "" }), nil
}

// standsAlone reports whether a fact has a line of its own, and is no part of a turn.
func standsAlone(fact game.Fact) bool {
	switch fact.(type) {
	case game.Said, game.Conferred, game.Announced, game.Disqualified, game.HandedOver, game.Joined,
		game.Extended, game.Paced, game.Paused, game.Resumed, game.Aborted, game.AskedToWatch, game.Watching, game.Steered, game.PauseLeftOpen,
		game.StoodIn, game.Reinstated:
		return true
	}
	return false
}

// isToldBy reports whether a fact needs no line of its own, since the one before says who brought it about.
func isToldBy(before, fact game.Fact) bool {
	switch fact.(type) {
	case game.Paused, game.Resumed, game.Extended:
		_, steered := before.(game.Steered)
		return steered
	case game.HandedOver:
		_, asked := before.(game.StoodIn)
		return asked
	case game.TimedOut:
		_, skipped := before.(game.CutShort)
		return skipped
	}
	return false
}

func (p *page) tell(fact game.Fact) (catalog.Words, error) {
	if shape := "news/" + reflect.TypeOf(fact).Name(); p.wording.has(shape) {
		return p.wording.sentence(shape, factPage{p, fact})
	}
	return "", nil
}

type factPage struct {
	*page
	F game.Fact
}

// Tell words a piece of a league's news. Some kinds only decide what a letter is about, and have no words.
func (p *page) Tell(h league.Happening) (catalog.Words, error) {
	news, id := happeningPage{p, h}, "happening."+string(h.Kind)
	if shape := "happening/" + string(h.Kind); p.wording.has(shape) {
		return p.wording.sentence(shape, news)
	} else if !p.wording.catalog.Has(id) {
		return "", nil
	}
	return p.T(id, "league", p.League.Name, "games", p.League.Games, "next", p.League.Next(),
		"by", news.By(), "name", h.By.Name, "team", h.Team, "place", h.Place, "text", h.Text), nil
}

type happeningPage struct {
	*page
	H league.Happening
}

// By is the officer who did it, with their address.
func (p happeningPage) By() catalog.Words {
	return p.T("word.aside", "what", p.H.By.Name, "note", p.H.By.Email)
}
