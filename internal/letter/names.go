package letter

import (
	"slices"
	"strings"
	"unicode"

	"casefile/game"
	"casefile/internal/notice"
	"casefile/internal/people"
	"casefile/internal/table"
)

// Name is a seat's character.
func (p *page) Name(seat game.Seat) string { return string(p.View.Player(seat).Character) }

// Named is a seat's character and who plays it: "Mr. Green (Tom)".
func (p *page) Named(seat game.Seat) (string, error) {
	if p.team(seat).Seat == 0 {
		return p.Name(seat), nil
	}
	return p.wording.sentence("player/named", p.playerFacts(seat))
}

// Numbered is a seat by its number, as the board gives it: "Seat 2", or "Team 2".
func (p *page) Numbered(seat game.Seat) (string, error) {
	return p.wording.sentence("player/numbered", p.playerFacts(seat))
}

// Who is a seat as the subject of a sentence.
func (p *page) Who(seat game.Seat) (string, error) {
	facts, err := p.seatFacts(seat)
	if err == nil && seat == p.subjects.before && p.team(seat).Seat != 0 && p.playerFacts(seat).isShort() {
		facts.Again, err = p.wording.sentence("player/again", p.playerFacts(seat))
	}
	if p.subjects.now = seat; err != nil {
		return "", err
	}
	return p.wording.sentence("phrase/who", facts)
}

// Whom is a seat anywhere else in a sentence.
func (p *page) Whom(seat game.Seat) (string, error) {
	facts, err := p.seatFacts(seat)
	if err != nil {
		return "", err
	}
	return p.wording.sentence("phrase/whom", facts)
}

// The phrases are given these few facts rather than the page, so that none can call itself without end.
type (
	seatFacts struct {
		Name, Named, Again string
		Reader             bool
	}
	playerFacts struct {
		Seat      game.Seat
		Character string
		// Names has the team's own name, or else its members'. It is empty for a bot.
		Names []string
		// More counts the members that Names leaves out.
		More int
		// Teams says that the variant's seats go by team number.
		Teams bool
	}
	cardFacts struct{ Name, Kind string }
	trioFacts struct{ Suspect, Weapon, Room cardFacts }
	listFacts struct{ Others, Last string }
)

func (p *page) seatFacts(seat game.Seat) (seatFacts, error) {
	named, err := p.Named(seat)
	return seatFacts{Name: p.Name(seat), Named: named, Reader: seat == p.View.Seat}, err
}

// hasTeams reports whether a game's seats go by team number.
func hasTeams(v *game.View) bool { return !v.Box.Traits().OrderByCharacter }

// mostNamed is how many members a line of news names.
const mostNamed = 3

func (p *page) playerFacts(seat game.Seat) playerFacts {
	team := p.team(seat)
	facts := playerFacts{Seat: seat, Character: p.Name(seat), Teams: hasTeams(p.View)}
	names := team.Members
	if team.Name != "" && names != nil {
		names = []string{team.Name}
	} else if len(names) > mostNamed {
		names, facts.More = names[:mostNamed-1], len(names)-mostNamed+1
	}
	for _, name := range names {
		facts.Names = append(facts.Names, bracketable(name))
	}
	return facts
}

// bracketable keeps a name from closing the brackets round it, and going on as our words.
func bracketable(name string) string {
	return plain(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Ps, unicode.Pe) || r == ':' || r == '"' {
			return ' '
		}
		return r
	}, name))
}

// isShort reports whether the players can start a sentence, outside brackets, and still be taken for a name.
func (f playerFacts) isShort() bool {
	return f.Teams || f.More == 0 && !slices.ContainsFunc(f.Names, func(name string) bool {
		return strings.Count(name, " ") > 1 || people.CheckName(name) != nil
	})
}

func (p *page) cardFacts(card game.Card) cardFacts {
	if game.Place(card) == game.Hotel {
		return cardFacts{string(card), "hotel"}
	}
	for kind, noun := range p.View.Box.Traits().Nouns {
		if p.View.Box.Is(card, game.Kind(kind)) {
			return cardFacts{string(card), noun}
		}
	}
	return cardFacts{string(card), "square"}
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

// Team says who plays a seat.
func (p *page) Team(seat game.Seat) (string, error) { return p.wording.sentence("team", p.team(seat)) }

// InTeam reports whether the reader has team-mates.
func (p *page) InTeam() bool { return p.View != nil && len(p.team(p.View.Seat).Members) > 1 }

// names lists people: "Ann, Bob and Cat".
func (w *wording) names(names []string) (string, error) {
	last := len(names) - 1
	if last < 1 {
		return plain(strings.Join(names, "")), nil
	}
	text, err := w.render("phrase/names", listFacts{strings.Join(names[:last], ", "), names[last]})
	return plain(w.marker.strip(text)), err
}

// List joins cards with commas.
func (p *page) List(cards []game.Card) string { return strings.Join(cardNames(cards), ", ") }

func cardNames(cards []game.Card) []string {
	names := make([]string, len(cards))
	for i, card := range cards {
		names[i] = string(card)
	}
	return names
}

// Card is a card's name with its article: "the Rope", "the Hall", "Japan".
func (p *page) Card(card game.Card) (string, error) {
	return p.wording.sentence("phrase/card", p.cardFacts(card))
}

// Place is a place's name with its article.
func (p *page) Place(place game.Place) (string, error) { return p.Card(game.Card(place)) }

// At says where a piece is: "in the Hall", "on square H7".
func (p *page) At(place game.Place) (string, error) {
	return p.wording.sentence("phrase/at", p.cardFacts(game.Card(place)))
}

// Trio words three cards: "Mr. Green with the Knife in the Hall".
func (p *page) Trio(cards game.Trio) (string, error) {
	return p.wording.sentence("phrase/trio", trioFacts{p.cardFacts(cards[game.Suspect]), p.cardFacts(cards[game.Weapon]), p.cardFacts(cards[game.Room])})
}

// Weapon is the variant's word for the second kind of card.
func (p *page) Weapon() (string, error) { return p.Part("weapon") }

// Room is the variant's word for the third.
func (p *page) Room() (string, error) { return p.Part("room") }

// AWeapon is Weapon with "a" or "an".
func (p *page) AWeapon() (string, error) { return p.indefinite(p.Weapon()) }

// ARoom is Room with "a" or "an".
func (p *page) ARoom() (string, error) { return p.indefinite(p.Room()) }

func (p *page) indefinite(noun string, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return p.wording.sentence("phrase/indefinite", noun)
}

// Themed reports whether the game has other suspects than its variant's own.
func (p *page) Themed() (bool, error) {
	theme := p.View.Box.Theme()
	standard, err := game.StandardTheme(theme.Variant)
	return err == nil && standard.Suspects[0].Full != theme.Suspects[0].Full, err
}
