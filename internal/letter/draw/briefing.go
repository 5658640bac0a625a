// Package draw turns one viewer's knowledge of a game into a picture of the
// board, or a briefing to print. It holds no wording: see Words.
package draw

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"casefile/game"
)

// Briefing is what one seat is told as a game starts.
type Briefing struct {
	Title string
	View  *game.View // the seat's own
	Teams []Team
	Kinds [3]string // the heading of each kind of card
	Link  string    // a meeting link, or ""
	Date  time.Time
	Start time.Time // of game night, if one is set
}

// BriefingPDF returns one page. The only cards in its text are the seat's own
// hand and the teams' characters. The same briefing gives the same bytes.
func (p *Painter) BriefingPDF(b Briefing, words Words) ([]byte, error) {
	if b.View == nil || b.View.Player(b.View.Seat).Seat == 0 {
		return nil, errors.New("a briefing needs the view of a seat")
	}
	board, err := p.emptyBoard(b.View.Box, words)
	if err != nil {
		return nil, err
	}
	return newPage(b.Date).briefing(b, board, words)
}

func (p *page) briefing(b Briefing, board Picture, words Words) ([]byte, error) {
	p.pdf.SetTitle(p.bold.printable(b.Title), true)
	area := rect{0, 0, pageWidth, pageHeight}.inset(pageMargin)
	team := p.regular.at(12).cut(p.regular.name(teamAt(b.Teams, b.View.Seat).Name), area.w/3)
	p.words, p.labels = words, newLabels(b.View.Box, words.Language, p.regular)
	p.facts = BriefingFacts{p.labels.fact(b.View.Player(b.View.Seat).Character), team, b.Link, b.Date, b.Start}
	body := p.header(b, area)
	body.h -= 20
	pad := notepadHeight(b.View.Box)
	left := rect{body.x, body.y, 226, body.h - pad - 10}
	p.teams(b, p.hand(b, left))
	p.picture(board, p.heading(rect{left.right() + gutter, left.y, body.w - left.w - gutter, left.h}, "map"))
	p.notepad(b, body.below(body.h-pad))
	p.text(point{body.x, body.bottom() + 20}, body.w, p.regular.at(8), faded, p.word("foot"))
	return p.bytes()
}

// header draws the top of a folder, and returns the area below it.
func (p *page) header(b Briefing, area rect) rect {
	x, y := area.x, area.y
	p.line(1.4, ink, point{x, y + 20}, point{x + 8, y}, point{x + 150, y}, point{x + 158, y + 20}, point{area.right(), y + 20})
	p.centred(point{x + 77.75, y + 14}, p.bold.at(9), ink, p.bold.at(9).cut(p.word("tab"), 140))
	if !b.Date.IsZero() {
		date, s := p.regular.at(9).cut(p.word("date"), area.w/2), p.regular.at(9)
		p.text(point{area.right() - s.width(date), y + 14}, area.w, s, faded, date)
	}
	p.stamp(point{area.right() - 62, y + 56})

	const stampWidth = 140
	p.text(point{x, y + 56}, area.w-stampWidth, p.bold.at(26).shrunk(p.bold.printable(b.Title), area.w-stampWidth, 15), ink, b.Title)
	p.text(point{x, y + 76}, area.w-stampWidth, p.regular.at(12), ink, p.word("reader"))
	if b.Link == "" {
		return area.below(90)
	}
	p.text(point{x, y + 92}, area.w, p.regular.at(9.5), faded, p.word("link"))
	if strings.HasPrefix(b.Link, "https://") || strings.HasPrefix(b.Link, "http://") {
		p.pdf.LinkString(x, y+82, min(area.w, p.regular.at(9.5).width(p.word("link"))), 14, b.Link)
	}
	return area.below(106)
}

func (p *page) stamp(centre point) {
	p.pdf.TransformBegin()
	p.pdf.TransformRotate(7, centre.x, centre.y)
	border := rect{centre.x - 58, centre.y - 15, 116, 30}
	p.frame(border, 4, 1.6, red)
	p.frame(border.inset(3), 2, 0.5, red)
	text := p.word("stamp")
	s := p.bold.at(13).shrunk(text, border.w-10, 8)
	text = s.cut(text, border.w-10)
	p.lettering(point{centre.x - s.width(text)/2, centre.y + s.size*capHeight/2}, border.w, s, red, text)
	p.pdf.TransformEnd()
}

// hand lists the seat's cards by kind, and returns the area below them.
func (p *page) hand(b Briefing, area rect) rect {
	v := b.View
	area = p.heading(area, "hand")
	labelWidth := 48.0
	for _, heading := range b.Kinds {
		labelWidth = max(labelWidth, p.regular.at(9).width(heading)+5)
	}
	hand := v.Player(v.Seat).Hand
	leading := min(15, 90/float64(max(len(hand), 1)))
	for _, kind := range game.Kinds() {
		held := slices.DeleteFunc(slices.Clone(hand), func(card game.Card) bool { return !v.Box.Is(card, kind) })
		baseline := area.y + leading*0.75
		p.text(point{area.x, baseline}, labelWidth, p.regular.at(9), faded, b.Kinds[kind])
		if len(held) == 0 {
			p.text(point{area.x + labelWidth, baseline}, labelWidth, p.regular.at(9), faded, p.word("no-cards"))
		}
		for i, card := range held {
			name := p.labels.card(card)
			// A card is never cut short, however small that makes it.
			s := p.bold.at(leading*0.8).shrunk(p.bold.printable(name), area.w-labelWidth, 1)
			p.text(point{area.x + labelWidth, baseline + float64(i)*leading}, area.w-labelWidth, s, ink, name)
		}
		area = area.below(float64(max(len(held), 1))*leading + 5)
		p.line(0.4, rule, point{area.x, area.y - 2}, point{area.right(), area.y - 2})
	}
	return area.below(7)
}

const (
	badgeWidth    = 24
	teamHeading   = 13 // the height of the line above a team's members
	teamGap       = 4
	memberLeading = 1.22
)

// teams lists everyone in turn order.
func (p *page) teams(b Briefing, area rect) {
	area = p.heading(area, "teams")
	x, width := area.x+badgeWidth, area.w-badgeWidth
	s, members, spare := p.fitMembers(b, width, area.h)
	for i, player := range b.View.Players {
		p.badge(point{area.x + 9, area.y + 9}, player.Seat, player.Seat == b.View.Seat, 7)
		p.text(point{x, area.y + 10}, width, p.bold.at(10.5), ink, p.labels.card(player.Character))
		area = area.below(teamHeading)
		for _, line := range members[i] {
			p.text(point{x, area.y + s.size}, width, s, ink, line)
			area = area.below(s.size * memberLeading)
		}
		area = area.below(teamGap + min(spare/float64(len(members)), 10))
	}
}

// fitMembers wraps each team's names in the largest type that fits the height.
// Past the smallest type, it cuts long names ever shorter.
func (p *page) fitMembers(b Briefing, width, height float64) (s style, members [][]string, spare float64) {
	s, longest := p.regular.at(9.5), width
	for {
		members, spare = nil, height
		for _, player := range b.View.Players {
			lines := s.wrap(p.memberWords(s, teamAt(b.Teams, player.Seat), width, longest), width)
			members = append(members, lines)
			spare -= teamHeading + teamGap + float64(len(lines))*s.size*memberLeading
		}
		switch {
		case spare >= 0 || longest < 3.4*s.size:
			return s, members, spare
		case s.size > 5:
			s.size -= 0.5
		default:
			longest *= 0.9
		}
	}
}

// mostMembers is the largest team that is listed in full.
const mostMembers = 20

// memberWords is a team's name and its members'. Those whose names cannot be printed are counted.
func (p *page) memberWords(s style, team Team, width, longest float64) (words []string) {
	if name := s.name(team.Name); name != "" {
		words = append(words, s.cut(name, min(width, 3*longest)-s.width(":"))+":")
	}
	names, more := s.members(team, mostMembers)
	for _, name := range names {
		words = append(words, s.cut(name, longest-s.width(","))+",")
	}
	switch {
	case len(team.Members) == 0:
		return append(words, p.word("bot"))
	case len(names) == 0:
		return append(words, s.printable(p.words.Say("pdf/unnamed", more)))
	case more > 0:
		return append(words, s.printable(p.words.Say("pdf/more", more)))
	}
	words[len(words)-1] = strings.TrimSuffix(words[len(words)-1], ",")
	return words
}

// badge is a seat's number in a ring, which is doubled for the reader's own.
func (p *page) badge(centre point, seat game.Seat, own bool, radius float64) {
	t := ink
	if own {
		t = red
		p.pen(0.5, t)
		p.pdf.Circle(centre.x, centre.y, radius*1.25, "D")
	}
	p.pen(0.8, t)
	p.pdf.Circle(centre.x, centre.y, radius, "D")
	p.centred(point{centre.x, centre.y + radius*0.46}, p.bold.at(radius*1.3), t, fmt.Sprint(seat))
}
