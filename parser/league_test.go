package parser_test

import (
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser"
)

func lagoon() *parser.League {
	return &parser.League{
		Teams: []parser.Team{{Name: "Owls", Number: 1}, {Name: "Foxes", Number: 2}, {Name: "Hares", Number: 3}, {Name: "Voles"}},
		People: []parser.Person{{Name: "Ann", Address: "ann@example.org", Team: "Owls"}, {Name: "Amy", Address: "amy@example.org", Team: "Owls"},
			{Name: "Bob", Address: "bob@example.org", Team: "Foxes"}, {Name: "Sue", Address: "sue@example.org"}}}
}

// expectGuesses checks lines of "mail => orders" from somebody who is keeper and manager. "-" is no proposal, and ⏎ breaks a line.
func expectGuesses(t *testing.T, league *parser.League, table string) {
	t.Helper()
	s := parser.Situation{OtherRoles: []order.Role{order.Keeper, order.Manager}, League: league,
		Names: []string{"Owls", "Foxes", "Hares", "Voles", "Ann", "Amy", "Bob", "Sue"}}
	s.Legal = func(orders order.List) bool {
		return !slices.ContainsFunc(orders, func(o order.Order) bool {
			isTeam := slices.Contains([]string{"everyone", "Owls", "Foxes", "Hares", "Voles"}, o.Text)
			return (o.Verb == order.Keep || o.Verb == order.Drop || o.Verb == order.Ask) && !isTeam
		})
	}
	p := parser.New(standardTheme(t, game.Showcase), order.Invitee)
	for line := range strings.Lines(strings.TrimSpace(table)) {
		text, want, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(line), "@", "@example.org"), " => ")
		u, got := p.Read(parser.Words{Text: strings.ReplaceAll(text, "⏎", "\n")}, s), "-"
		if u.Certainty == parser.Guess {
			got = shortForm(u.Proposals[0])
		} else if u.Certainty != parser.None {
			got = string(u.Certainty)
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestAnOfficerTellsWhoPlays(t *testing.T) {
	league := lagoon()
	league.Invited = "Owls"
	expectGuesses(t, league, `
		Owls: yes⏎Foxes: no => yes Owls; no Foxes
		yes Owls no Foxes => yes Owls; no Foxes
		Foxes⏎no => no Foxes
		In: Owls, Foxes⏎Out: Hares => yes Owls; yes Foxes; no Hares
		yes 1, 2 and 3 => yes Owls; yes Foxes; yes Hares
		teams 2 and 3 are out => no Foxes; no Hares
		yes Foxes, Hares are out => yes Foxes; no Hares
		Foxes and Hares are both in => yes Foxes; yes Hares
		Foxes are in. Hares too => yes Foxes; yes Hares
		We're in and so are the Foxes => yes Owls; yes Foxes
		No, Foxes are out => no Foxes
		Everyone is in except the Hares => yes Owls; yes Foxes; no Hares
		Everyone is in except the Hares, who haven't answered => -
		Put the Hares down as a yes => yes Hares
		Mark Foxes as not playing => no Foxes
		Sorry, the Foxes won't be able to play => no Foxes
		Foxes aren't out after all => yes Foxes
		Foxes said no but have changed their minds => yes Foxes
		Foxes are out, sorry, Hares => no Hares
		Amy's team can't come => no Owls
		Amy can't make it but we'll play => yes
		I spoke to the Foxes, Hares are out => no Hares
		cancel Foxes => no Foxes
		Foxes haven't said yes yet => -
		Are the Foxes in? => -
		I don't think the Hares can make it => -
		Foxes are in trouble => -
		I can't get hold of the Foxes => -
		Foxes can't make it, try the Voles => no Foxes; ask Voles
		Give the spot to Voles => ask Voles
		No game this week => cancel
		Friday's off, sorry all => cancel
		Is the game cancelled? => -
		Game is NOT cancelled => -
		Deadline now Tuesday => extend until Tuesday
		Can you nudge the ones who haven't replied => remind
		Let's go with who we have => start
		Email everyone: bring snacks => announce bring snacks
		Who has replied so far? => status`)
}

func TestAnOfficerTellsWhoStays(t *testing.T) {
	league := lagoon()
	league.Resting = true
	expectGuesses(t, league, `
		All staying except team 3 => keep everyone; drop Hares
		Everyone but Hares stays => keep everyone; drop Hares
		Apart from the Hares, everyone is staying => keep everyone; drop Hares
		Keep everyone except Amy => keep everyone; remove amy@
		Keep everyone except Badgers => -
		Drop everyone except the Owls => drop Foxes; drop Hares; keep Owls
		drop Hares, keep the rest => drop Hares; keep everyone
		keep Owls not Foxes => keep Owls; drop Foxes
		Staying:⏎Owls⏎Foxes⏎Leaving:⏎Hares => keep Owls; keep Foxes; drop Hares
		Owls yes⏎Hares no => keep Owls; drop Hares
		No changes => keep everyone
		Yes all good thanks => keep everyone
		Not everyone is staying => -
		Hares are not staying => drop Hares
		Hares aren't leaving after all => keep Hares
		Hares don't want to play any more => drop Hares
		Don't keep the Hares => drop Hares
		Don't forget to drop the Hares => drop Hares
		Take the Hares off the roster => drop Hares
		Hares might leave => -
		Hares are out next week => -
		Keep the Owls posted => -
		Foxes played well. Owls left it late! => -
		Pls take Sue off the mailing list => remove sue@
		remove amy@ not ann@ => remove amy@
		remove amy@⏎sue@ => remove amy@, sue@
		add jo@ as a subscriber => subscribe jo@
		add Jo jo@ to Red Kites => add Red Kites: Jo <jo@>
		add jo@ and kit@ to team 2 => add Foxes jo@, kit@
		add jo@ to Owls and kit@ to Foxes => add Owls jo@; add Foxes kit@
		add Jo to the Owls jo@ => add Owls jo@
		Jo (jo@) wants to join the Owls => add Owls: Jo <jo@>
		New team: Badgers, jo@ and kit@ => add Badgers jo@, kit@
		Move Amy to the Foxes => remove amy@; add Foxes amy@
		Don't add jo@ to Owls => -
		Send the invites, deadline Friday => invite by Friday
		Next game Saturday at 19:00, answers by Thursday => invite by Thursday at Saturday 19:00`)
}
