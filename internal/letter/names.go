package letter

import (
	"strings"

	"casefile/game"
	"casefile/internal/notice"
)

// Name is a seat's character.
func (p *page) Name(seat game.Seat) string { return string(p.View.Player(seat).Character) }

// Who is a seat as the subject of a sentence.
func (p *page) Who(seat game.Seat) (string, error) {
	return p.wording.sentence("phrase/who", p.seatFacts(seat))
}

// Whom is a seat anywhere else in a sentence.
func (p *page) Whom(seat game.Seat) (string, error) {
	return p.wording.sentence("phrase/whom", p.seatFacts(seat))
}

// The phrases are given these few facts rather than the page, so that none can call itself without end.
type (
	seatFacts struct {
		Name   string
		Reader bool
	}
	cardFacts struct{ Name, Kind string }
	trioFacts struct{ Suspect, Weapon, Room cardFacts }
	listFacts struct{ Others, Last string }
)

func (p *page) seatFacts(seat game.Seat) seatFacts {
	return seatFacts{p.Name(seat), seat == p.View.Seat}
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

func (p *page) team(seat game.Seat) notice.Team {
	for _, team := range p.Case.Teams {
		if team.Seat == seat {
			return team
		}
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
