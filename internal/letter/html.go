package letter

import (
	"errors"
	"slices"

	"casefile/internal/catalog"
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
	s := sheet{Kind: c.page.kind(), Topic: catalog.Plain(c.page.topic()), Tab: c.page.tab(), Title: title, Language: c.page.wording.catalog.Language, Sections: sections}
	room := c.page.room
	for lines := mostLines; ; {
		// A log that is cut here points to the plain part for all its lines, so one that is partly attached never is.
		if lines < mostLines || s.longestSection() > lines {
			if room.shrink() {
				return "", nil, errLessNews
			}
			s.keep(lines, room.olderLines() == 0)
		}
		markup, err := c.markup(s)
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

// markup uses the host's own look if there is one, and the built-in one should that fail.
func (c *composer) markup(s sheet) (string, error) {
	if look := c.page.wording.ownLook; look != nil {
		text, err := markup(look, s)
		if err == nil {
			return text, nil
		}
		c.writer.log.Error("the host's letter.html failed, so the built-in one is used", "folder", c.writer.settings.Templates, "error", err)
	}
	return markup(c.page.wording.look, s)
}

// tab is the label at the top of the HTML part.
func (p *page) tab() string {
	name := "case"
	switch kind := p.kind(); {
	case kind == "digest", kind == "league", kind == "personal", kind == "invitation" && p.Case == nil:
		name = kind
	}
	return p.wording.marker.strip(p.T("tab."+name, "name", p.topic()))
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
