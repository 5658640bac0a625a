package letter

import (
	"errors"
	"slices"

	"casefile/mailer"
)

const (
	// maxHTML stays under 80 KB once it is quoted-printable. Gmail clips near 100.
	maxHTML = 70_000
	// mostLines is more than would fit in any case.
	mostLines = 400
	// fewestLines spares every hand, every line of a proof and every choice.
	fewestLines = 40
)

// errLessNews asks for the letter to be written again, now that more of its news is to be attached.
var errLessNews = errors.New("the letter has room for less news")

// html makes the HTML part, and returns the pictures that it shows.
func (c *composer) html(title string, blocks []block) (string, []mailer.Picture, error) {
	sections, err := c.compose(blocks)
	if err != nil {
		return "", nil, err
	}
	s := sheet{Kind: c.page.kind(), Topic: plain(c.page.topic()), Title: title, Sections: sections}
	room := c.page.room
	for lines := mostLines; ; {
		// A log that is cut here points to the plain part for all its lines, so one that is partly attached never is.
		if lines < mostLines || s.longestSection() > lines {
			if room.shrink() {
				return "", nil, errLessNews
			}
			s.keep(lines, room.olderLines() == 0)
		}
		markup, err := c.page.wording.markup(s)
		switch {
		case err != nil:
			return "", nil, err
		case len(markup) <= maxHTML:
			return markup, s.pictures(), nil
		case lines > 0:
			lines = min(lines, s.longestSection()) * 2 / 3
		case len(s.Sections) > 0:
			s.Sections, s.Cut = s.Sections[:len(s.Sections)*3/4], true
		default: // only a host's own template can be this large
			return "", nil, nil
		}
	}
}

// keep cuts each log to its latest lines, if logs is set, and any other long section to its first.
func (s *sheet) keep(lines int, logs bool) {
	for i := range s.Sections {
		part := &s.Sections[i]
		switch over, kept := len(part.Lines)-lines, max(lines, fewestLines); {
		case part.Style == logStyle && logs && over > 0:
			part.Lines, part.Earlier = part.Lines[over:], part.Earlier+over
		case part.Style != logStyle && len(part.Lines) > kept:
			part.Lines, part.Later = part.Lines[:kept], part.Later+len(part.Lines)-kept
		}
	}
}

func (s *sheet) longestSection() int {
	return len(slices.MaxFunc(s.Sections, func(a, b section) int { return len(a.Lines) - len(b.Lines) }).Lines)
}

func (s *sheet) pictures() []mailer.Picture {
	var pictures []mailer.Picture
	for _, part := range s.Sections {
		if part.Board != nil {
			pictures = append(pictures, part.Board.file)
		}
	}
	return pictures
}
