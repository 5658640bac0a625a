package letter

import (
	"slices"
	"strings"
	"unicode"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/notice"
	"casefile/internal/people"
	"casefile/internal/table"
)

// mostNamed is how many members a line of news names.
const mostNamed = 3

// Name is a seat's character.
func (p *page) Name(seat game.Seat) game.Card { return p.View.Player(seat).Character }

// Characters names the pieces of some seats.
func (p *page) Characters(seats []game.Seat) catalog.List {
	return catalog.ListOf(catalog.And, seats, func(seat game.Seat) catalog.Value { return p.noun(p.Name(seat)) })
}

// Named is a seat's character and who plays it: "Mr. Green (Tom)".
func (p *page) Named(seat game.Seat) catalog.Words {
	if p.team(seat).Seat == 0 {
		return p.Words(p.Name(seat))
	}
	note := p.players(seat)
	if p.hasTeams() {
		note = p.T(catalog.Commas, "first", p.Numbered(seat), "last", note)
	}
	return p.T("word.aside", "what", p.Name(seat), "note", note)
}

// Who is Named, or else the reader.
func (p *page) Who(seat game.Seat) catalog.Noun { return p.unlessReader(seat, p.Named) }

// Short is the briefest way to name a seat that cannot be taken for another, or for our own words.
func (p *page) Short(seat game.Seat) catalog.Noun {
	return p.unlessReader(seat, func(seat game.Seat) catalog.Words {
		names := p.namesOf(seat)
		switch {
		case p.hasTeams():
			return p.wording.catalog.Form(p.Numbered(seat), "title")
		case len(names) != 1 || strings.Count(names[0], " ") > 1 || people.CheckName(names[0]) != nil,
			slices.ContainsFunc(p.View.Players, func(q game.Player) bool {
				return q.Seat != seat && slices.ContainsFunc(p.team(q.Seat).Members, func(other string) bool { return strings.EqualFold(other, names[0]) })
			}):
			return p.Words(p.Name(seat))
		}
		return p.Words(names[0])
	})
}

func (p *page) unlessReader(seat game.Seat, name func(game.Seat) catalog.Words) catalog.Noun {
	if seat == p.View.Seat {
		return catalog.Noun{Kind: catalog.Reader}
	}
	return catalog.Noun{Name: string(name(seat)), Kind: "player", Themed: true}
}

// namesOf has a team's own name, or else its members'. It is empty for a bot.
func (p *page) namesOf(seat game.Seat) []string {
	team := p.team(seat)
	if team.Name != "" && team.Members != nil {
		return []string{team.Name}
	}
	return team.Members
}

// players says who plays a seat, in few words that can go in brackets.
func (p *page) players(seat game.Seat) catalog.Words {
	names := catalog.ListOf(catalog.And, p.namesOf(seat), bracketable)
	switch count := len(names.Values); {
	case count == 0:
		return p.T("player.bot")
	case count > mostNamed:
		return p.T("player.more", "names", catalog.List{Values: names.Values[:mostNamed-1], Joiner: catalog.Commas}, "count", count-mostNamed+1)
	}
	return p.Words(names)
}

// bracketable keeps a name from closing the brackets round it, and going on as our words.
func bracketable(name string) catalog.Text {
	return catalog.Text(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Ps, unicode.Pe) || r == ':' || r == '"' {
			return ' '
		}
		return r
	}, name))
}

// team is who plays a seat or, while something in the past is being told, who played it then.
func (p *page) team(seat game.Seat) notice.Team {
	for _, team := range p.Case.Teams {
		if team.Seat != seat {
			continue
		}
		if team.Earlier != nil {
			if since := table.Replacements(p.later, seat); since > 0 {
				return team.Earlier[len(team.Earlier)-since]
			}
		}
		return team
	}
	return notice.Team{}
}

// Team says in full who plays a seat.
func (p *page) Team(seat game.Seat) catalog.Words {
	switch team := p.team(seat); {
	case team.Members == nil:
		return p.T("player.bot")
	case team.Name != "" && !team.NamedAfter():
		return p.T("player.of-team", "names", team.Members, "team", team.Name)
	default:
		return p.Words(team.Members)
	}
}

// InTeam reports whether the reader has team-mates.
func (p *page) InTeam() bool { return p.View != nil && len(p.team(p.View.Seat).Members) > 1 }

// Entry is a league's team, with its members and its character.
func (p *page) Entry(e notice.Entry) catalog.Words {
	words := p.Words(e.Name)
	if !e.NamedAfter() || len(e.Members) > 1 {
		words = p.T("word.aside", "what", words, "note", e.Members)
	}
	if e.Character != "" {
		words = p.T("teams.as", "team", words, "character", e.Character)
	}
	if e.Dropped {
		words = p.T("teams.dropped", "team", words)
	}
	return words
}

// Called is a game by its name, if it has one, and its id.
func (p *page) Called(id, name string) catalog.Words {
	if name == "" {
		return p.Words(id)
	}
	return p.T("word.aside", "what", p.Quoted(name), "note", id)
}

// Guest is somebody who has been invited, with their address if the reader may know it.
func (p *page) Guest(g notice.Invitee) catalog.Words {
	switch {
	case strings.HasPrefix(g.Address, g.Name+"@"):
		return p.Words(g.Address)
	case g.Address == "":
		return p.Words(g.Name)
	}
	return p.T("word.aside", "what", g.Name, "note", g.Address)
}
