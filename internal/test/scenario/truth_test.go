package scenario_test

import (
	"bytes"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/order"
	"casefile/internal/table"
)

func TestAPieceThatHasPickedAnEntranceIsShownThere(t *testing.T) {
	t.Parallel()
	var boards [][]byte
	for _, entrance := range []string{"Outpost", "International Gateway"} {
		w := (&world{t: t, now: justNow(), pictured: true}).install(nil)
		w.start(game.Showcase, "ann, bob, cat")
		w.reply("ann", "enter "+entrance).says("ann", "You are Admiral Azure, at the entrance "+entrance)
		status := w.reply("bob", "status").says("bob", "Admiral Azure (Ann): at the entrance "+entrance, "Baroness Coral (Bob): in the Hotel").last("bob")
		_, picture, _ := bytes.Cut(status.Raw, []byte("iVBORw0KGgo"))
		picture, _, _ = bytes.Cut(picture, []byte("--"))
		boards = append(boards, picture)
	}
	if bytes.Equal(boards[0], boards[1]) {
		t.Error("a rival's picture is the same whichever entrance was picked")
	}
}

func TestTheShowcaseReportsNoEndThatWasNotSent(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.start(game.Showcase, "ann, bob, cat", brisk)
	text := w.reply("ann", "enter Outpost; move Canada; suggest Jade, Mask").says("ann", "so your suggestion was not made").last("ann").Text
	if _, news, _ := strings.Cut(text, "What has happened"); strings.Contains(news, "end") {
		t.Errorf("the news is%s", news)
	}
}

func TestAPlanThatIsSentDuringAPollIsCalledOne(t *testing.T) {
	w := mansion(t, "ann, bob, cat", brisk, refutation(game.ManualAnswer))
	w.toLounge()
	w.reply("ann", "suggest Plum, Knife").asks("bob", "refute")
	w.reply("bob", "plan move Dining Room").asks("bob", "refute").says("bob", "We read your mail as a plan.", `Your plan is "move Dining Room".`)
}

func TestAnAlertDoesNotSayThatNothingIsNeeded(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.wait(day)
	if text := w.wait(day).says("host", "may need your help").last("host").Text; !strings.HasPrefix(text, "Seat 1 has run out of time.") || strings.Contains(text, "need to do") {
		t.Errorf("the alert is\n%s", text)
	}
}

func TestQuotedWordsHaveNoBackslashes(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("ann", `move Lounge, "naturellement" mon \ ami`).asks("ann", "confirm").says("ann", "naturellement").neverSays("ann", `\"`, `\\`)
}

func TestKeepingATeamThatOnlyWaitsIsRefused(t *testing.T) {
	w := lagoon(t, 6)
	waiting := w.league().Teams[6]
	w.reply("max", "keep "+waiting.Name).says("max", "Your mail changed nothing", waiting.Name+" is on the waiting list")
}

func TestEveryBriefingGivesGameNight(t *testing.T) {
	w := lagoon(t, 3, func(plan *league.Plan) { brisk(&plan.Games) })
	w.reply("kim", "invite by 2d at 3d")
	w.accept("ann", "bob", "cat")
	w.reply("kim", "start")
	for _, person := range []string{"ann", "bob", "cat"} {
		w.mail.says(person, "Welcome, detective", "The game starts on ")
	}
}

func TestAHostWhoPlaysGetsOneRecap(t *testing.T) {
	w := mansion(t, "host, bob, cat")
	w.reply("host", w.solution()).onlyTo("host", "bob", "cat").says("host", "you solved it")
	w.digest().onlyTo()

	w.start(game.Mansion, "ann, bob, cat", func(plan *table.Plan) { plan.Rules.HostPlays = true })
	w.reply("ann", w.solution()).says("ann", "Who could have been sure").says("host", "The solution").neverSays("host", "Who could have been sure")

	w.start(game.Mansion, "bob, cat, host")
	w.do(order.Order{Verb: order.Abort}).onlyTo("host", "bob", "cat")
}

func TestUndoTakesBackAnAccusationThatWaitsForAPoll(t *testing.T) {
	w := mansion(t, "ann, bob, cat", refutation(game.ManualAnswer))
	w.toLounge()
	w.reply("ann", "suggest Green, Knife; "+w.blunder()).asks("bob", "refute")
	w.reply("ann", "undo").says("ann", "We have dropped \"accuse ")
	if held := w.record().Play.DropHeldAccusation(1); held != (game.Trio{}) {
		t.Errorf("the accusation %v still waits", held)
	}
}

func TestASeatSeesItsNotebookAtAnyLevelThatTheGameAllows(t *testing.T) {
	const refusal = "notebooks work out no more than this"
	w := mansion(t, "ann, bob, cat", func(plan *table.Plan) { plan.Terms.Notebook = table.OddsNotebook })
	w.reply("ann", "notebook odds").says("ann", "%").neverSays("ann", refusal)
	w.reply("ann", "notebook facts").says("ann", "Your notebook").neverSays("ann", "%", refusal)
	w.start(game.Mansion, "dev, eve, fay")
	w.reply("dev", "notebook odds").says("dev", refusal).neverSays("dev", "%")
	w.reply("dev", "libreta probabilidades").says("dev", refusal).neverSays("dev", "%")
}
