package letter

import (
	"fmt"
	"slices"
	"strings"

	"casefile/game"
)

// Name is a seat's character.
func (p *page) Name(seat game.Seat) string { return string(p.View.Player(seat).Character) }

// Who is a seat as the subject of a sentence.
func (p *page) Who(seat game.Seat) string { return p.unlessReader(seat, "You") }

// Whom is a seat anywhere else in a sentence.
func (p *page) Whom(seat game.Seat) string { return p.unlessReader(seat, "you") }

func (p *page) unlessReader(seat game.Seat, pronoun string) string {
	if seat == p.View.Seat {
		return pronoun
	}
	return p.Name(seat)
}

func (p *page) team(seat game.Seat) Team {
	for _, team := range p.Case.Teams {
		if team.Seat == seat {
			return team
		}
	}
	return Team{}
}

// Team says who plays a seat.
func (p *page) Team(seat game.Seat) (string, error) { return p.wording.sentence("team", p.team(seat)) }

// InTeam reports whether the reader has team-mates.
func (p *page) InTeam() bool { return p.View != nil && len(p.team(p.View.Seat).Members) > 1 }

func and(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

// List joins cards with commas.
func (p *page) List(cards []game.Card) string {
	names := make([]string, len(cards))
	for i, card := range cards {
		names[i] = string(card)
	}
	return strings.Join(names, ", ")
}

// Card is a card's name with its article: "the Rope", "the Hall", "Japan".
func (p *page) Card(card game.Card) string {
	box, name := p.View.Box, string(card)
	common := box.Is(card, game.Weapon) || box.Is(card, game.Room) && box.Theme().Variant == game.Mansion ||
		slices.Contains([]string{"United Kingdom", "American Adventure", string(game.Hotel)}, name)
	if common && !strings.HasPrefix(strings.ToLower(name), "the ") {
		return "the " + name
	}
	return name
}

// Place is a place's name with its article.
func (p *page) Place(place game.Place) string { return p.Card(game.Card(place)) }

// At says where a piece is: "in the Hall", "on square H7".
func (p *page) At(place game.Place) string {
	if place == game.Hotel || p.View.Box.Is(game.Card(place), game.Room) {
		return "in " + p.Place(place)
	}
	return "on square " + string(place)
}

// Trio words three cards: "Mr. Green with the Knife in the Hall".
func (p *page) Trio(cards game.Trio) string {
	return fmt.Sprintf("%s with %s in %s", cards[game.Suspect], p.Card(cards[game.Weapon]), p.Card(cards[game.Room]))
}

// Weapon is the variant's word for the second kind of card.
func (p *page) Weapon() (string, error) { return p.Part("weapon") }

// Room is the variant's word for the third.
func (p *page) Room() (string, error) { return p.Part("room") }

// AWeapon is Weapon with "a" or "an".
func (p *page) AWeapon() (string, error) { return indefinite(p.Weapon()) }

// ARoom is Room with "a" or "an".
func (p *page) ARoom() (string, error) { return indefinite(p.Room()) }

func indefinite(noun string, err error) (string, error) {
	if strings.IndexAny(noun, "aeiou") == 0 {
		return "an " + noun, err
	}
	return "a " + noun, err
}

// Themed reports whether the game has other suspects than its variant's own.
func (p *page) Themed() (bool, error) {
	theme := p.View.Box.Theme()
	standard, err := game.StandardTheme(theme.Variant)
	return err == nil && standard.Suspects[0].Full != theme.Suspects[0].Full, err
}
