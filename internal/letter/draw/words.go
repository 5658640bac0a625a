package draw

import (
	"time"

	"casefile/game"
)

// Words is where all wording comes from.
type Words struct {
	// Language is the code of the language that cards and places are named in.
	Language string
	// Say returns what the shape or message of that name makes of some facts: one of the types below, or a lone name or number.
	Say func(name string, facts any) string
}

// BoardFacts is what a board's captions may say. It is all public.
type BoardFacts struct {
	Traits         game.Traits
	Turn           int
	State          game.State
	Ahead          bool // the picture is for planning the reader's next turn
	ToPlay, Winner PieceFacts
	// The latest move.
	Mover    PieceFacts
	From, To game.Place
	// The latest suggestion, and what came of it.
	Suggester, Disprover PieceFacts
	Unrefuted            bool
}

// PieceFacts is what a caption may say of one piece.
type PieceFacts struct {
	Traits    game.Traits
	Character game.Card
	Seat      game.Seat // 0 if nobody plays it
	Own, Out  bool
	// The legend is also told who plays it: a team's name, or else those of some people, and how many More there are.
	Players []string
	More    int
	Bot     bool
}

func pieceFacts(v *game.View, character game.Card, names labels) PieceFacts {
	seat := v.SeatOf(character)
	return PieceFacts{Traits: v.Box.Traits(), Character: names.fact(character), Seat: seat, Own: seat != 0 && seat == v.Seat, Out: v.Player(seat).Out}
}

func (p *PieceFacts) playedBy(team Team, font *typeface) {
	const mostNamed = 3
	p.Bot = team.Seat != 0 && len(team.Members) == 0
	if name := font.name(team.Name); name != "" && !p.Bot {
		p.Players = []string{name}
	} else {
		p.Players, p.More = font.members(team, mostNamed)
	}
}

// BriefingFacts is what the words on a briefing may say.
type BriefingFacts struct {
	Character   game.Card
	Team        string // its name, or ""
	Link        string
	Date, Start time.Time
}
