package lobby_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/lobby"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/mailer"
)

func TestWhoMayStartAGame(t *testing.T) {
	s := lobby.Settings{Host: "host@example.org", OpenTo: []string{"ann@example.org", "@club.example"}}
	for from, want := range map[string]string{
		"host+x@example.org": "true ", "ann+x@example.org": "true ", "bob@example.org": "false ",
		"bob@club.example": "false @club.example", "bob@mail.club.example": "false ",
	} {
		if got := fmt.Sprint(s.Names(from), " ", s.DomainOf(from)); got != want {
			t.Errorf("%s: got %q, want %q", from, got, want)
		}
	}
}

func TestADraftWritesToNobodyUntilItsYes(t *testing.T) {
	g := drafted(t, invite("bob"))
	g.told("")
	g.waits()
	g.says("ann", yes, invite("cat"))
	g.told("bob cat")
}

func TestADraftLapsesAfterTwoDays(t *testing.T) {
	g := drafted(t, invite("bob"))
	g.Advance(noon.Add(48*time.Hour - time.Minute))
	g.equal("phase", g.Phase, lobby.Draft)
	_, ready := g.Advance(noon.Add(48 * time.Hour))
	g.equal("ready", ready, false)
	g.refused(g.tries("ann", yes), reason.InvitationClosed)
}

func TestADraftThatNobodyHasSeenCannotBeSentOrStarted(t *testing.T) {
	g := blank(t)
	g.refused(g.tries("ann", yes), reason.DraftIsBlank)
	for _, mail := range []order.List{{start}, {yes, start}} {
		g.refused(drafted(t, invite("bob")).tries("ann", mail...), reason.NobodyAskedYet)
	}
}

func TestEveryChangeMakesANewRevision(t *testing.T) {
	g := drafted(t)
	seen := g.Topic()
	g.says("ann", invite("bob"))
	g.equal("the same topic", g.Topic() == seen, false)
}

func TestNewGameEmptiesADraftWhichThenPlaysBots(t *testing.T) {
	g := drafted(t, invite("bob"), bots(4), order.Order{Verb: order.NameGame, Text: "Tea"})
	g.says("ann", order.Order{Verb: order.NewGame})
	g.says("ann", yes)
	g.told("")
	g.equal("name", g.deals("ann bot bot").Terms.Name, "")
}

func TestTheNameThePaceAndTheVariantLeaveEachOtherAlone(t *testing.T) {
	g := drafted(t, order.Order{Verb: order.NameGame, Text: "Tea"}, order.Order{Verb: order.Pace, Text: "brisk"},
		order.Order{Verb: order.PickVariant, Text: "showcase"}, yes)
	dealt := g.deals("ann bot bot")
	public := dealt.Play.PublicView()
	g.equal("the game", []any{dealt.Terms.Name, dealt.Terms.Brisk, public.Rules.Refutation, public.Box.Theme().Variant},
		[]any{"Tea", true, game.AutoAnswer, game.Showcase})
}

func TestAMistakeInADraftIsNamed(t *testing.T) {
	for want, mail := range map[reason.Kind]order.List{
		reason.OwnMailbox:         {invite("clue+x")},
		reason.StarterHasSeat:     {invite("ann+2")},
		reason.ListedTwice:        {invite("bob bob+2")},
		reason.TooManySeats:       {invite("bob cat dev"), bots(3)},
		reason.LinkInName:         {{Verb: order.NameGame, Text: "Win at prizes.example"}},
		reason.NotForAnInvitation: {{Verb: order.End}},
	} {
		g := drafted(t)
		g.refused(g.tries("ann", mail...), want)
	}
}

func TestNoNameBringsALinkToAGuest(t *testing.T) {
	for name, shown := range map[string]bool{"Ann Lee": true, "J. R. Hartley": true, "https://x": false, "prizes.example": false,
		"prizes．example": false, "192.0.2.1": false, strings.Repeat("x", 81): false} {
		if got := lobby.NameToShow(mailer.Address{Name: name}); (got != "") != shown {
			t.Errorf("%q is shown as %q", name, got)
		}
	}
}

func TestAGuestsOwnNameIsKeptBackUntilTheyAnswer(t *testing.T) {
	g := sent(t, "bob cat")
	bob := g.Guest(g.person("bob"))
	bob.Chosen = "Robert Roe"
	g.equal("before", g.NameOf(bob), "bob")
	g.says("bob", yes)
	g.equal("after", g.NameOf(bob), "Robert Roe")
}

func TestTheGameBeginsOnceAllHaveAnsweredWithTheirLatestAnswers(t *testing.T) {
	g := sent(t, "bob cat dev")
	g.says("bob", yes)
	g.says("bob cat", no)
	g.says("cat", yes)
	g.waits()
	g.says("dev", yes)
	dealt := g.deals("ann cat dev")
	g.told("")
	g.equal("host", dealt.Host, g.person("host"))
	g.equal("starter", dealt.Terms.Starter, game.Seat(1))
	g.says("cat", yes)
	g.refused(g.tries("bob", yes), reason.InvitationClosed)
}

func TestANewGuestRestartsTheTwoDaysAndNobodyIsAskedTwice(t *testing.T) {
	g := sent(t, "bob")
	g.site.Now = noon.Add(24 * time.Hour)
	g.says("ann", invite("cat"), bots(2))
	g.told("cat")
	g.says("cat", yes)
	g.site.Now = noon.Add(72*time.Hour - time.Minute)
	g.waits()
	g.site.Now = noon.Add(72 * time.Hour)
	g.deals("ann cat bot bot")
}

func TestOnlyWhoeverWroteBackIsToldThatItBeganWithoutThem(t *testing.T) {
	g := sent(t, "bob cat dev")
	g.says("dev", no)
	for _, name := range []string{"bob", "dev"} {
		g.Guest(g.person(name)).WroteBack = true
	}
	g.equal("unclear", g.Unclear(), []string{"bob"})
	g.says("ann", start)
	g.deals("ann bot bot")
	g.told("bob")
}

func TestOnlyTheStarterSteersAndTheRulesStayAsSent(t *testing.T) {
	g := sent(t, "bob cat")
	for _, o := range []order.Order{start, cancel, invite("dev"), bots(1)} {
		g.refused(g.tries("bob", o), reason.StartersOrder)
	}
	for _, o := range []order.Order{{Verb: order.NewGame}, {Verb: order.Pace, Text: "brisk"}, {Verb: order.PickVariant, Text: "showcase"}} {
		g.refused(g.tries("ann", o), reason.RulesAreSent)
	}
	g.refused(g.tries("ann", no), reason.StarterSaysNo)
}

func TestADeclinedSeatCanGoToAnotherUpToTwentyGuests(t *testing.T) {
	g := sent(t, "bob cat dev eve fay")
	g.says("bob", no)
	g.says("ann", invite("gus"))
	g.refused(g.tries("bob", yes), reason.SeatsTaken)

	g = sent(t, "bob")
	for i := range 19 {
		g.says("ann", invite(fmt.Sprint("guest", i)))
		g.says(fmt.Sprint("guest", i), no)
	}
	g.refused(g.tries("ann", invite("gus")), reason.TooManySeats)
}

func TestCallingItOffTellsOnlyThoseWhoSaidYes(t *testing.T) {
	for way, callOff := range map[string]func(*gathering){
		"cancel": func(g *gathering) { g.says("ann", cancel) },
		"stop":   func(g *gathering) { g.NoteStop(g.person("ann")) },
		"forget": func(g *gathering) {
			g.Forget(g.person("ann"), &people.Person{})
			g.equal("due", g.Due, noon)
		},
	} {
		t.Run(way, func(t *testing.T) {
			g := sent(t, "bob cat dev")
			g.says("bob", yes)
			g.says("cat", no)
			callOff(g)
			g.waits()
			g.equal("phase", g.Phase, lobby.Cancelled)
			g.told("bob")
		})
	}
}

func TestAStopTakesBackAYes(t *testing.T) {
	g := sent(t, "bob cat")
	g.says("bob", yes)
	g.NoteStop(g.person("bob"))
	g.says("cat", yes)
	g.deals("ann cat bot")
}

func TestABarredGuestLooksLikeASilentOne(t *testing.T) {
	g := blank(t)
	bob := g.person("bob")
	bob.SetStopped(true)
	g.says("ann", invite("bob"), yes)
	g.equal("gets no letter", g.Guest(bob).Stopped(), true)
	g.equal("awaited", g.Awaited(), []*people.Person{bob})
	g.waits()
}

func TestALetterThatComesBackTellsTheStarterOnceAndTheGameWaits(t *testing.T) {
	g := sent(t, "bob cat")
	g.says("cat", yes)
	for _, name := range []string{"bob", "bob", "cat"} {
		g.CameBack(g.person(name))
	}
	g.told("ann")
	g.waits()
}

func TestNobodyMovesToAnotherGuestsMailbox(t *testing.T) {
	g := sent(t, "bob cat")
	g.refused(g.RefuseMove(g.person("bob"), "cat+2@example.org"), reason.InvitedToo)
	g.must(g.RefuseMove(g.person("bob"), "bob+2@example.org"))
}

// running is a game of Ann, Bob, Cat and Dev, in that order.
func running(t *testing.T, variant game.Variant) (*gathering, *table.Table) {
	g := drafted(t, invite("bob cat dev"), order.Order{Verb: order.PickVariant, Text: string(variant)}, yes)
	g.says("bob cat dev", yes)
	return g, g.deals("ann bob cat dev")
}

// askAgain has Cat ask for a rematch.
func (g *gathering) askAgain(t *table.Table) (err error) {
	if g.Invitation, err = lobby.NewRematch(t, g.person("cat")); err == nil {
		g.heard = 0
		g.Send(g.site.Now)
	}
	return err
}

func TestInARematchTheFirstSeatGoesLast(t *testing.T) {
	for _, variant := range game.Variants() {
		for players, want := range map[string]string{"ann bob dev": "bob cat dev ann", "ann bob": "bob cat ann", "bob dev": "bob cat dev", "": "bot cat bot"} {
			g, first := running(t, variant)
			g.must(first.Play.Abort())
			g.must(g.askAgain(first))
			g.told("ann bob dev")
			g.says(players, yes)
			g.says("cat", start)
			g.equal("starter", g.deals(want).Terms.Starter, game.Seat(3))
		}
	}
}

func TestARematchIsOfOneFinishedGameOutsideALeague(t *testing.T) {
	g, first := running(t, game.Mansion)
	g.refused(g.askAgain(first), reason.RematchTooSoon)
	g.must(first.Play.Abort())
	g.person("dev").SetStopped(true)
	g.must(g.askAgain(first))
	g.told("ann bob")
	g.refused(g.tries("cat", order.Order{Verb: order.Pace, Text: "brisk"}), reason.RematchIsTheSame)
	first.Rematch = "w4x8zz"
	g.refused(g.askAgain(first), reason.RematchedAlready)
	first.League = "Lagoon"
	g.refused(g.askAgain(first), reason.RematchInLeague)
}

func TestWhoCannotBeAskedToWatch(t *testing.T) {
	g, at := running(t, game.Mansion)
	var asked []*lobby.Invitation
	watch := func(name string) error {
		i, err := lobby.NewWatch(at, g.Starter().Member, address(name), asked)
		if err == nil {
			asked = append(asked, i)
		}
		return err
	}
	for i := range 20 {
		g.must(watch(fmt.Sprint("gran", i)))
	}
	for name, want := range map[string]reason.Kind{"bob+2": reason.AtTheTable, "host": reason.AtTheTable, "clue": reason.WatcherIsUs,
		"gran0+2": reason.AskedToWatch, "gran20": reason.TooManyWatchers} {
		g.refused(watch(name), want)
	}
	g.must(at.Play.Abort())
	g.refused(watch("eve"), reason.GameOver)
}

func TestOnlyAWatcherWhoSaidYesGetsTheRecap(t *testing.T) {
	for answer, want := range map[order.Order]string{yes: "gran", no: ""} {
		g, at := running(t, game.Mansion)
		var err error
		g.Invitation, err = lobby.NewWatch(at, g.Starter().Member, address("gran"), nil)
		g.must(err)
		g.says("gran", yes)
		g.told("gran")
		g.says("gran", answer)
		g.NoteStop(g.person("ann")) // who only asked
		g.waits()
		g.equal("phase", g.Phase, lobby.Open)
		g.GameEnded()
		g.told(want)
	}
}
