package letter

import (
	"reflect"
	"time"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/notice"
)

// News is the part of the thread that the reader has not seen. If that is too
// long, it is the newest lines, after one that says where the rest are.
func (p *page) News() ([]string, error) {
	t, err := p.room.threadOf(p)
	if err != nil {
		return nil, err
	}
	attached, inBody := p.room.divide(t)
	if inBody == 0 {
		return t.lines, nil
	}
	pointer, err := p.wording.sentence("overflow", overflow{File: t.file, Attached: inBody - attached, Cut: attached})
	return append([]string{pointer}, t.lines[inBody:]...), err
}

// Thread tells a view's log from an entry on, as letters do: a line for each
// turn, and one for each piece of talk. It says who plays the seats of any teams given.
func (w *Writer) Thread(view *game.View, from int, teams ...notice.Team) ([]string, error) {
	return inWords(w, func(words *wording) ([]string, error) {
		lines, err := newPage(words, contents{Case: &gameCase{Game: notice.Game{Teams: teams}, View: view}}, time.Time{}).narrate(view.Log[from:])
		return words.marker.stripAll(lines), err
	})
}

func (p *page) narrate(entries []game.Entry) ([]string, error) {
	var lines []string
	open := 0             // the turn whose line may still grow
	var subject game.Seat // of that line's last sentence
	defer func() { p.subjects.before, p.later = 0, nil }()
	for i, entry := range entries {
		if i > 0 && isToldBy(entries[i-1].Fact, entry.Fact) {
			continue
		}
		if p.subjects.now, p.subjects.before = 0, 0; entry.Turn == open && !standsAlone(entry.Fact) {
			p.subjects.before = subject
		}
		p.later = entries[i+1:]
		sentence, err := p.tell(entry.Fact)
		if sentence != "" {
			subject = p.subjects.now
		}
		switch {
		case err != nil:
			return nil, err
		case sentence == "":
		case standsAlone(entry.Fact):
			lines, open = append(lines, sentence), 0
		case entry.Turn == open:
			lines[len(lines)-1] += " " + sentence
		default:
			label, err := p.wording.sentence("news/turn", entry.Turn)
			if err != nil {
				return nil, err
			}
			lines, open = append(lines, label+" "+sentence), entry.Turn
		}
	}
	return lines, nil
}

func standsAlone(fact game.Fact) bool {
	switch fact.(type) {
	case game.Said, game.Conferred, game.Announced, game.Disqualified, game.HandedOver, game.Joined,
		game.Extended, game.Paced, game.Paused, game.Resumed, game.Aborted, game.AskedToWatch, game.Watching, game.Steered, game.PauseLeftOpen:
		return true
	}
	return false
}

func (p *page) tell(fact game.Fact) (string, error) {
	name := "news/" + reflect.TypeOf(fact).Name()
	if p.wording.text.Lookup(name) == nil {
		return "", nil
	}
	return p.wording.sentence(name, factPage{p, fact})
}

type factPage struct {
	*page
	F game.Fact
}

// Tell is the sentence for a piece of a league's news.
func (p *page) Tell(h league.Happening) (string, error) {
	return p.wording.sentence("league/news/"+string(h.Kind), happeningPage{p, h})
}

type happeningPage struct {
	*page
	H league.Happening
}
