// Package draw turns one viewer's knowledge of a game into a picture of the
// board, or a briefing to print. It holds no wording: see Words.
package draw

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"casefile/game"
)

// Team is who plays a seat.
type Team struct {
	Seat    game.Seat
	Name    string   // may be ""
	Members []string // names; empty for a bot
}

// Briefing is what one seat is told as a game starts (L5).
type Briefing struct {
	Title string
	View  *game.View // the seat's own
	Teams []Team
	Kinds [3]string // the heading of each kind of card
	Link  string    // a meeting link, or ""
	Date  time.Time
}

// BriefingPDF returns one page. The only cards in its text are the seat's own
// hand and the teams' characters. The same briefing gives the same bytes.
func BriefingPDF(b Briefing, words Words) ([]byte, error) {
	if b.View == nil || b.View.Player(b.View.Seat).Seat == 0 {
		return nil, errors.New("a briefing needs the view of a seat")
	}
	p := newPage(b.Date)
	p.pdf.SetTitle(p.bold.printable(b.Title), true)
	area := rect{0, 0, pageWidth, pageHeight}.inset(pageMargin)
	team := p.regular.at(12).cut(p.regular.printable(b.team(b.View.Seat).Name), area.w/3)
	p.words, p.facts = words, BriefingFacts{b.View.Player(b.View.Seat).Character, team, b.Link, b.Date}
	body := p.header(b, area)
	body.h -= 20
	const gutter = 24
	left := rect{body.x, body.y, (body.w - gutter) / 2, body.h}
	right := rect{left.right() + gutter, body.y, left.w, body.h}
	p.notes(p.teams(b, p.hand(b, left)))
	p.notepad(b, right)
	p.text(point{body.x, body.bottom() + 20}, body.w, p.regular.at(8), faded, p.word("foot"))
	return p.bytes()
}

func (b Briefing) team(seat game.Seat) Team {
	team := Team{Seat: seat}
	if i := slices.IndexFunc(b.Teams, func(t Team) bool { return t.Seat == seat }); i >= 0 {
		team = b.Teams[i]
	}
	return team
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
	p.text(point{x, y + 56}, area.w-stampWidth, p.bold.at(26), ink, b.Title)
	p.text(point{x, y + 76}, area.w-stampWidth, p.regular.at(12), ink, p.word("reader"))
	if b.Link == "" {
		return area.below(100)
	}
	p.text(point{x, y + 95}, area.w, p.regular.at(9.5), faded, p.word("link"))
	if strings.HasPrefix(b.Link, "https://") || strings.HasPrefix(b.Link, "http://") {
		p.pdf.LinkString(x, y+85, min(area.w, p.regular.at(9.5).width(p.word("link"))), 14, b.Link)
	}
	return area.below(112)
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
	const labelWidth = 56
	hand := v.Player(v.Seat).Hand
	leading := min(18, 130/float64(max(len(hand), 1)))
	for _, kind := range game.Kinds() {
		held := slices.DeleteFunc(slices.Clone(hand), func(card game.Card) bool { return !v.Box.Is(card, kind) })
		baseline := area.y + leading*0.75
		p.text(point{area.x, baseline}, labelWidth, p.regular.at(9), faded, b.Kinds[kind])
		if len(held) == 0 {
			p.text(point{area.x + labelWidth, baseline}, labelWidth, p.regular.at(9), faded, p.word("no-cards"))
		}
		for i, card := range held {
			// A card is never cut short, however small that makes it.
			s := p.bold.at(leading*0.74).shrunk(p.bold.printable(string(card)), area.w-labelWidth, 1)
			p.text(point{area.x + labelWidth, baseline + float64(i)*leading}, area.w-labelWidth, s, ink, string(card))
		}
		area = area.below(float64(max(len(held), 1))*leading + 8)
		p.line(0.4, rule, point{area.x, area.y - 4}, point{area.right(), area.y - 4})
	}
	return area.below(12)
}

const (
	badgeWidth  = 24
	teamHeading = 14 // the height of each line above a team's members
	teamGap     = 7
)

// teams lists everyone in turn order, and returns the area below them.
func (p *page) teams(b Briefing, area rect) rect {
	area = p.heading(area, "teams")
	x, width := area.x+badgeWidth, area.w-badgeWidth
	s, members := p.fitMembers(b, width, area.h)
	for i, player := range b.View.Players {
		p.badge(point{area.x + 8, area.y + 8}, player.Seat, player.Seat == b.View.Seat)
		p.text(point{x, area.y + 12}, width, p.bold.at(11), ink, string(player.Character))
		area = area.below(teamHeading)
		if name := b.team(player.Seat).Name; name != "" {
			p.text(point{x, area.y + 10}, width, p.bold.at(9), faded, name)
			area = area.below(teamHeading - 2)
		}
		for _, line := range members[i] {
			p.text(point{x, area.y + s.size + 1}, width, s, ink, line)
			area = area.below(s.size * memberLeading)
		}
		area = area.below(teamGap)
	}
	return area.below(8)
}

const memberLeading = 1.22

// fitMembers wraps each team's names in the largest type that fits the height.
// Past the smallest type, it cuts long names ever shorter.
func (p *page) fitMembers(b Briefing, width, height float64) (style, [][]string) {
	s, longest := p.regular.at(9.5), width
	for {
		var members [][]string
		needed := 0.0
		for _, player := range b.View.Players {
			team := b.team(player.Seat)
			lines := s.wrap(p.memberWords(s, team, longest), width)
			members = append(members, lines)
			needed += teamHeading + teamGap + float64(len(lines))*s.size*memberLeading
			if team.Name != "" {
				needed += teamHeading - 2
			}
		}
		switch {
		case needed <= height || longest < 4*s.size:
			return s, members
		case s.size > 5:
			s.size -= 0.5
		default:
			longest *= 0.9
		}
	}
}

// mostMembers is the largest team that is listed in full.
const mostMembers = 20

func (p *page) memberWords(s style, team Team, longest float64) []string {
	if len(team.Members) == 0 {
		return []string{p.word("bot")}
	}
	var words []string
	for _, name := range team.Members[:min(len(team.Members), mostMembers)] {
		words = append(words, s.cut(cmp.Or(s.printable(name), "□"), longest-s.width(","))+",")
	}
	if more := len(team.Members) - mostMembers; more > 0 {
		return append(words, s.printable(p.words("pdf/more", more)))
	}
	words[len(words)-1] = strings.TrimSuffix(words[len(words)-1], ",")
	return words
}

// badge is a seat's number in a ring, which is doubled for the reader's own.
func (p *page) badge(centre point, seat game.Seat, own bool) {
	t := ink
	if own {
		t = red
		p.pen(0.5, t)
		p.pdf.Circle(centre.x, centre.y, 8.8, "D")
	}
	p.pen(0.8, t)
	p.pdf.Circle(centre.x, centre.y, 7, "D")
	p.centred(point{centre.x, centre.y + 3.2}, p.bold.at(9), t, fmt.Sprint(seat))
}

// notes rules whatever room is left.
func (p *page) notes(area rect) {
	const spacing = 20
	if area.h < 3*spacing {
		return
	}
	area = p.heading(area, "notes")
	for y := area.bottom(); y > area.y+spacing/3; y -= spacing {
		p.line(0.4, rule, point{area.x, y}, point{area.right(), y})
	}
}
