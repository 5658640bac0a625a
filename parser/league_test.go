package parser_test

import (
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

// expectReadings checks lines of "mail => orders" from somebody who is keeper and manager. "-" is none, "unsure" is any that are not played, and ⏎ breaks a line.
func expectReadings(t *testing.T, league *parser.League, table string) {
	t.Helper()
	s := parser.Situation{League: league,
		Names: []string{"Owls", "Foxes", "Hares", "Voles", "Ann", "Amy", "Bob", "Sue"}}
	p := newParser(standardTheme(t, game.Showcase), order.Invitee|order.Keeper|order.Manager)
	for line := range strings.Lines(strings.TrimSpace(table)) {
		text, want, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(line), "@", "@example.org"), " => ")
		u, got := p.Read(parser.Words{Text: strings.ReplaceAll(text, "⏎", "\n")}, s), "-"
		if u.Certainty != parser.None {
			got = shortForm(u.Best())
		}
		if got != want && (want != "unsure" || u.Certainty == parser.Sure) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestAnOfficerTellsWhoPlays(t *testing.T) {
	league := lagoon()
	league.Invited = "Owls"
	expectReadings(t, league, `
		Owls: yes⏎Foxes: no => yes for Owls; no for Foxes
		yes Owls no Foxes => yes for Owls; no for Foxes
		Foxes⏎no => no for Foxes
		In: Owls, Foxes⏎Out: Hares => yes for Owls; yes for Foxes; no for Hares
		yes 1, 2 and 3 => yes for Owls; yes for Foxes; yes for Hares
		teams 2 and 3 are out => no for Foxes; no for Hares
		yes Foxes, Hares are out => yes for Foxes; no for Hares
		Foxes and Hares are both in => yes for Foxes; yes for Hares
		Foxes are in. Hares too => yes for Foxes; yes for Hares
		Foxes are out. So are the Hares => no for Foxes; no for Hares
		The Foxes told me they're in => yes for Foxes
		Are the Foxes in => unsure
		Will the Foxes play => unsure
		We're out and so are the Foxes => no for Foxes; no
		We're in and so are the Foxes => yes for Foxes; yes
		No, Foxes are out => unsure
		Everyone is in except the Hares => yes for Owls; yes for Foxes; no for Hares
		Everyone is in except the Hares, who haven't answered => unsure
		Put the Hares down as a yes => yes for Hares
		Mark Foxes as not playing => no for Foxes
		Sorry, the Foxes won't be able to play => no for Foxes
		Foxes aren't out after all => yes for Foxes
		Foxes said no but have changed their minds => unsure
		Foxes are out, sorry, Hares => unsure
		Amy's team can't come => no for Owls
		Amy can't make it but we'll play => unsure
		I spoke to the Foxes, Hares are out => no for Hares
		cancel Foxes => no for Foxes
		Foxes haven't said yes yet => -
		Are the Foxes in? => -
		I don't think the Hares can make it => -
		Foxes are in trouble => unsure
		I can't get hold of the Foxes => -
		Foxes can't make it, try the Voles => no for Foxes; ask Voles
		Give the spot to Voles => ask Voles
		No game this week => cancel
		Friday's off, sorry all => unsure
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
	expectReadings(t, league, `
		All staying except team 3 => keep everyone; drop Hares
		Everyone but Hares stays => keep everyone; drop Hares
		Apart from the Hares, everyone is staying => keep everyone; drop Hares
		Keep everyone except Amy => keep everyone; remove amy@
		Keep everyone except Badgers => unsure
		Drop everyone except the Owls => drop Foxes; drop Hares; keep Owls
		drop Hares, keep the rest => drop Hares; keep everyone
		keep Owls not Foxes => unsure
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
		Keep the Owls posted => unsure
		Foxes played well. Owls left it late! => unsure
		Pls take Sue off the mailing list => remove sue@
		remove amy@ not ann@ => remove amy@
		remove amy@⏎sue@ => remove amy@, sue@
		add jo@ as a subscriber => subscribe jo@
		add Jo jo@ to Red Kites => add Red Kites: Jo <jo@>
		add jo@ and kit@ to team 2 => add Foxes jo@, kit@
		add jo@ to Owls and kit@ to Foxes => unsure
		add Jo to the Owls jo@ => add Owls jo@
		Jo (jo@) wants to join the Owls => add Owls: Jo <jo@>
		New team: Badgers, jo@ and kit@ => add Badgers jo@, kit@
		Move Amy to the Foxes => remove amy@; add Foxes amy@
		Don't add jo@ to Owls => -
		Send the invites, deadline Friday => invite by Friday
		Next game Saturday at 19:00, answers by Thursday => invite by Thursday at Saturday at 19:00`)
}
