package scenario_test

import (
	"regexp"
	"strings"
	"testing"

	"casefile/internal/demo/scripted"
	"casefile/internal/league"
)

var proposedOrders = regexp.MustCompile(`We read it as "(.*?)"\. `)

func proposalIn(letter scripted.Letter) string {
	text := strings.Join(strings.Fields(letter.Text), " ")
	if found := proposedOrders.FindStringSubmatch(text); found != nil {
		return strings.ReplaceAll(found[1], `" and "`, "; ")
	}
	return "-"
}

// eachReading checks lines of "mail => orders", each in a league of its own. Orders after "~" are
// only proposed, and "-" is nothing.
func eachReading(t *testing.T, officer string, setUp func(*testing.T) *world, table string) {
	t.Parallel()
	for line := range strings.Lines(strings.TrimSpace(table)) {
		words, want, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(line), "@", "@example.org"), " => ")
		t.Run(words, func(t *testing.T) {
			mail := setUp(t).reply(officer, words)
			if proposal, unsure := strings.CutPrefix(want, "~"); unsure || want == "-" {
				if got := proposalIn(mail.onlyTo(officer).last(officer)); got != proposal {
					t.Errorf("it proposes %q, want %q", got, proposal)
				}
				return
			}
			mail.says(officer, `We read your mail as "`+strings.ReplaceAll(want, "; ", `" and "`)+`".`)
		})
	}
}

func keeperPlays(plan *league.Plan) { plan.Roster.Teams[0].Members = addresses("ann kim") }

func keeperManages(plan *league.Plan) { plan.Manager = plan.Keeper }

func resting(changes ...func(*league.Plan)) func(*testing.T) *world {
	return func(t *testing.T) *world { return lagoon(t, 3, changes...) }
}

func inviting(changes ...func(*league.Plan)) func(*testing.T) *world {
	return func(t *testing.T) *world {
		w := lagoon(t, 6, changes...)
		w.reply("kim", "invite by 3d")
		return w
	}
}

func TestAKeepersWordsAreBoundToTheTeamsThatTheyName(t *testing.T) {
	eachReading(t, "kim", inviting(keeperPlays), `
		cancel this week's game => ~cancel
		Please cancel Friday's game => ~cancel
		Game is cancelled => ~cancel
		Snowed in, calling tonight off => ~cancel
		Don't cancel => -
		cancel the reminder => -
		Foxes: no => no for Foxes
		no Foxes this week => no for Foxes
		Foxes have cancelled => no for Foxes
		Hares rang, they can't come => ~no for Hares
		Bob can't make it => ~no for Foxes
		Ann can't make it => ~no for Owls
		Foxes said yes but now they can't => ~no for Foxes
		Foxes can't play and neither can the Newts => no for Foxes; no for Newts
		We're in, Foxes are out => yes; no for Foxes
		No word from the Foxes => -
		Sounds good => yes
		one more day please => ~extend one more day
		Tell everyone the game is cancelled => ~announce the game is cancelled`)
}

func TestAKeeperWithNoTeamIsNotAskedToPlay(t *testing.T) {
	eachReading(t, "kim", inviting(), `
		Sounds good => -
		Game is cancelled => ~cancel`)
}

func TestAManagerSaysWhoStaysInTheirOwnWords(t *testing.T) {
	eachReading(t, "max", resting(), `
		Keep everyone except Hares => keep everyone; drop Hares
		keep everyone but the Hares => keep everyone; drop Hares
		Everyone stays apart from Hares => keep everyone; drop Hares
		yes => ~keep everyone
		Yes, they all stay => ~keep everyone
		Hares are leaving => drop Hares
		Amy is leaving the Owls => ~remove amy@
		add Jo <jo@> to Owls => ~add Owls: Jo <jo@>
		add jo@ to the waiting list => ~add the waiting list jo@
		Can you add Jo to the Owls? jo@ => ~add Owls jo@`)
}

func TestAYesWithAnExceptionKeepsAllButTheExceptedTeam(t *testing.T) {
	w := lagoon(t, 3, keeperManages)
	w.threeTeamsPlay()
	w.reply("ann", w.solution())
	w.reply("kim", "Yes, except the Hares").onlyTo("kim", "cat")
	for _, team := range w.league().Teams {
		if team.Dropped != (team.Name == "Hares") {
			t.Errorf("%s is dropped: %v", team.Name, team.Dropped)
		}
	}
}

func TestAManagersOrdersTakeLists(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("max", "subscribe lou@example.org and pip@example.org").onlyTo("max", "lou", "pip")
	w.reply("max", "remove lou@example.org and pip@example.org").onlyTo("max", "lou", "pip")
	w.reply("max", "drop Foxes and Hares").onlyTo("max", "bob", "cat")
}

func TestADropByOneOfSeveralMembersIsAskedAbout(t *testing.T) {
	w := lagoon(t, 3)
	w.reply("max", "drop bob@example.org").onlyTo("max", "bob")
	w.reply("max", "drop amy@example.org").onlyTo("max").says("max", `"drop Owls"`, "amy@example.org has team-mates", "send: remove amy@example.org")
	w.wait(day).onlyTo()
	w.reply("max", "yes").onlyTo("max", "ann", "amy")
}

func TestADropByAnAddressIsAskedAboutInReplyToASeatsLetter(t *testing.T) {
	w := lagoon(t, 3, func(plan *league.Plan) { plan.Manager = addresses("bob")[0] })
	w.threeTeamsPlay()
	w.reply("bob", "drop amy@example.org").onlyTo("bob").says("bob", `"drop Owls"`)
	w.reply("bob", "remove amy@example.org").onlyTo("bob", "amy")
}
