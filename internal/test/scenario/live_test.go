package scenario_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/internal/role"
	"casefile/internal/table"
)

func live(plan *table.Plan) { plan.Terms.Live, plan.Rules.Refutation = true, game.AutoAnswer }

func (w *world) thread() string {
	w.t.Helper()
	lines, err := w.Writer.Thread(w.record().Play.PublicView().Untyped(), 0)
	must(w.t, err)
	return strings.Join(lines, "\n")
}

func (w *world) expectInThread(phrases ...string) {
	w.t.Helper()
	for _, phrase := range phrases {
		if thread := w.thread(); !strings.Contains(thread, phrase) {
			w.t.Fatalf("the thread lacks %q:\n%s", phrase, thread)
		}
	}
}

func (w *world) expectPace(pace string) {
	w.t.Helper()
	if got := w.record().Terms.Pace(); got != pace {
		w.t.Fatalf("the pace is %s, want %s", got, pace)
	}
}

func (b bag) count() (letters int) {
	for _, each := range b.letters {
		letters += len(each)
	}
	return letters
}

// disprovable is a turn for seat 1 from the Lounge, and the one card that seat 2 must show for it.
func (w *world) disprovable() (turn string, shown game.Card) {
	cards := w.truth().CaseFile
	return fmt.Sprintf("move Dining Room; suggest %s, %s", cards[game.Suspect], cards[game.Weapon]), "Dining Room"
}

// spokenOrder is what a team that suggests whenever it can would say next, one order at a time.
func (w *world) spokenOrder() game.Order {
	public := w.record().Play.PublicView()
	known := public.As(public.Waiting.Seat)
	suggestion := game.Order{Verb: game.Suggest, Cards: game.Trio{known.Box.Cards(game.Suspect)[known.Turn.Number%6], known.Box.Cards(game.Weapon)[known.Turn.Number%5]}}
	wishes := []game.Order{suggestion, {Verb: game.Roll}}
	options := known.Options()
	for _, wanted := range []bool{true, false} {
		for _, option := range options {
			if option.MaySuggest == wanted && option.Order.Verb != "" {
				wishes = append(wishes, option.Order)
			}
		}
	}
	if at := slices.IndexFunc(wishes, func(o game.Order) bool { return known.Check(o) == nil }); at >= 0 {
		return wishes[at]
	}
	return game.Order{Verb: game.End}
}

func TestAnEveningTakesAtMostTwoLettersATurn(t *testing.T) {
	const turns = 48
	for name, say := range map[string]func(*world, game.Seat, game.Order){
		"on the console": func(w *world, seat game.Seat, o game.Order) {
			must(w.t, role.Enter(w.t.Context(), w.Runner, w.id, role.Entry{Seat: seat, Orders: order.FromPlay(o)}))
			w.run()
		},
		"in the host's mail": func(w *world, seat game.Seat, o game.Order) { w.reply("host", fmt.Sprint("for ", seat, " ", o)) },
		"in the teams' mail": func(w *world, _ game.Seat, o game.Order) { w.reply(w.awaited(), o.String()) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.start(game.Showcase, "ann, bob, cat, dev, eve, fay", live, func(plan *table.Plan) { plan.Rules.Dice = 2 })
			for waiting := w.record().Play.Waiting(); waiting.Turn <= turns; waiting = w.record().Play.Waiting() {
				before, o := len(w.record().Play.Events()), w.spokenOrder()
				if say(w, waiting.Seat, o); len(w.record().Play.Events()) == before {
					t.Fatalf("turn %d: %q was not played", waiting.Turn, o)
				}
				w.now = w.now.Add(time.Minute)
			}
			w.do(order.Order{Verb: order.Abort})
			suggestions := strings.Count(w.thread(), "suggested")
			t.Logf("%d letters, from the deal to the result, for %d turns with %d suggestions", w.mail.count(), turns, suggestions)
			if w.mail.count() > 2*turns || suggestions < turns/2 {
				t.Error("that is too many letters, or too easy an evening")
			}
			for person, letters := range w.mail.letters {
				for _, letter := range letters {
					if letter.Asks() != "nothing" {
						t.Fatalf("%s was asked for %s:\n%s", person, letter.Asks(), letter.Text)
					}
				}
			}
		})
	}
}

func TestALiveGameHasNoDeadlineAndNoTurnLetter(t *testing.T) {
	w := mansion(t, "ann, bob, cat", live, func(plan *table.Plan) {
		plan.Terms.TurnTime, plan.Terms.Grace, plan.Terms.UpdatesAll = time.Minute, time.Minute, true
	})
	w.mail.says("ann", "We play live").neverSays("ann", "Please answer by", "for a turn, and").asks("ann", "nothing")
	w.unchanged(func() bag { return w.wait(11 * time.Hour) }).onlyTo()
	w.reply("host", "for 1 end").onlyTo()
	w.expectTurn(2)
	w.reply("bob", "status").onlyTo("bob").asks("bob", "turn").neverSays("bob", "Please answer by")
	w.reply("host", "extend 1h").says("host", "no deadline to extend")
	if w.wait(time.Hour).onlyTo(); !w.record().Clock.Due.IsZero() {
		t.Error("a clock runs")
	}
	w.digest().noneFor("bob")
}

func TestLiveEvidenceGoesAtOnceAndTheHostsCopiesAtTheEnd(t *testing.T) {
	w := mansion(t, "ann, bob, cat", live)
	w.toLounge()
	turn, shown := w.disprovable()
	w.reply("host", "for 1 "+turn).onlyTo("ann").says("ann", "showed you", string(shown))
	w.reply("host", "log").says("host", "disproved it")
	w.digest()
	w.mail.neverSays("host", "showed", "The case file holds", " holds:")
	w.do(order.Order{Verb: order.Abort}).says("host", "showed the "+string(shown))
}

func TestLiveCardsAreAskedForIfTheRefutationSaysSo(t *testing.T) {
	w := mansion(t, "ann, bob, cat", live, refutation(game.AskHolder))
	w.toLounge()
	turn, shown := w.disprovable()
	w.reply("host", "for 1 "+turn).onlyTo("bob").asks("bob", "refute").neverSays("bob", "Please answer by")
	var answers []string
	for _, words := range []string{"show " + string(shown), "show " + string(w.truth().CaseFile[game.Suspect]), "pass"} {
		refused := w.unchanged(func() bag { return w.reply("host", "for 2 "+words) }).onlyTo("host").says("host", "in private")
		why, _, _ := strings.Cut(refused.last("host").Text, "in private")
		answers = append(answers, why)
	}
	if len(slices.Compact(answers)) != 1 {
		t.Errorf("the refusals tell what the seat holds: %q", answers)
	}
	w.reply("bob", "show "+string(shown)).says("ann", "showed you")
}

func TestAPlayerMailsALiveMoveInReplyToAnyLetter(t *testing.T) {
	w := mansion(t, "ann, bob, cat", live)
	briefing := w.mail.last("ann")
	w.send(briefing.Reply("end")).onlyTo("ann").says("ann", "we answer a move only if")
	w.unchanged(func() bag { return w.send(briefing.Reply("end")) }).asks("ann", "confirm")
	w.reply("ann", "no")
	w.reply("host", "for 2 end")
	w.reply("host", "for 3 end")
	w.send(briefing.Reply("move Lounge")).onlyTo()
	w.expectAt(1, "Lounge")
}

func TestALiveMoveThatWasHeldUpIsAskedAbout(t *testing.T) {
	w := mansion(t, "ann, bob, cat", live)
	written := "Date: " + w.now.Format(time.RFC1123Z) + "\r\n"
	w.wait(10 * time.Minute)
	for seat := range 3 {
		w.reply("host", fmt.Sprint("for ", seat+1, " end"))
	}
	for person, words := range map[string]string{"ann": "end", "host": "skip"} {
		late := w.mail.last(person).Reply(words)
		late.Extra = written
		w.unchanged(func() bag { return w.send(late) }).asks(person, "confirm").says(person, "held up")
	}
}

func TestTheHostMakesAGameLiveAndFinishesItByMail(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("host", "pace live").onlyTo("ann", "bob", "cat", "host").says("bob", "made the game live", "shown for you").says("host", "casefile board "+w.id)
	w.toLounge()
	turn, shown := w.disprovable()
	w.reply("host", "for 1 "+turn).onlyTo("ann")
	w.reply("host", "status").neverSays("host", "showed")
	w.reply("host", "pace brisk").asks("bob", "turn").says("bob", "Please answer by").asks("cat", "plan")
	w.wait(25*time.Hour).says("bob", "A reminder")
	w.do(order.Order{Verb: order.Abort}).says("host", "showed the "+string(shown))
}

func TestTwelveIdleHoursFinishALiveGameByMail(t *testing.T) {
	w := mansion(t, "ann, bob, cat", live)
	w.wait(11 * time.Hour)
	w.reply("host", "for 1 end")
	w.reply("cat", "say Is anybody there?")
	w.restart()
	w.wait(12*time.Hour - time.Minute).onlyTo()
	w.wait(time.Minute).onlyTo("ann", "bob", "cat", "host").says("host", "twelve hours").says("bob", "twelve hours", "Please answer by").asks("bob", "turn").asks("cat", "plan")
	w.expectPace(table.Brisk)
}

func TestALiveGameIsNotIdleBeforeItsStartOrInAPause(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.start(game.Mansion, "ann, bob, cat", live, func(plan *table.Plan) { plan.OpensAt = w.now.Add(72 * time.Hour) })
	w.unchanged(func() bag { return w.reply("host", "for 1 end") }).says("host", "not begun")
	w.wait(24 * time.Hour)
	w.wait(48 * time.Hour)
	w.reply("host", "pause")
	w.unchanged(func() bag { return w.reply("host", "for 1 end") }).says("host", "paused")
	w.wait(24 * time.Hour)
	w.reply("host", "resume")
	w.wait(11 * time.Hour)
	w.expectPace(table.Live)
	w.wait(time.Hour)
	w.expectPace(table.Brisk)
}

func TestTheHostEntersATurnAtAnyPaceAndTheThreadSaysSo(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	w.reply("host", "For Ann: go to the Lounge please").onlyTo("ann", "bob", "host").says("ann", "Entered by the host").asks("bob", "turn")
	w.expectInThread("Miss Scarlet moved to the Lounge. (Entered by the host.)")
	w.reply("bob", "end")
	if w.reply("host", "Hi,\n\nfor White\nend\n\nThanks"); strings.Count(w.thread(), "Entered by the host") != 2 {
		t.Errorf("the thread is\n%s", w.thread())
	}
}

func TestAnEntryIsPlayedWholeOrNotAtAll(t *testing.T) {
	w := mansion(t, "ann, bob, cat", live)
	for words, why := range map[string]string{
		"for 2 end":                       "we are waiting for Miss Scarlet, not for Colonel Mustard",
		"for 5 end":                       "there is no seat 5",
		"for 1":                           "only the orders of its turn",
		"for 1 end\nfor 2 end":            "name one seat",
		"for 1 resign":                    "only the orders of its turn",
		"for 1 stop":                      "only the orders of its turn",
		"for 1 end; say I give up":        "only the orders of its turn",
		"for 1 move Lounge; suggest Plum": "Your mail changed nothing",
		"for 1 move Kitchen":              "for 1 move toward Kitchen",
		"for 1 yes":                       "only the orders of its turn",
		"for 1 maybe the Lounge":          `We read it as "for 1 move Lounge"`,
	} {
		w.unchanged(func() bag { return w.reply("host", words) }).onlyTo("host").says("host", why)
	}
	w.unchanged(func() bag { return w.reply("bob", "for 1 end") }).onlyTo("bob")
}

func TestAnEnteredAccusationIsConfirmedAsAPlayersIs(t *testing.T) {
	w := mansion(t, "ann, bob, cat", live)
	loosely := "for 1 final answer: " + strings.TrimPrefix(w.blunder(), "accuse ")
	w.unchanged(func() bag { return w.reply("host", loosely) }).onlyTo("host").asks("host", "confirm").says("host", "the seat is out")
	w.reply("host", "yes").says("ann", "your accusation was wrong")

	w.reply("host", strings.Replace(loosely, "for 1", "for 2", 1)).asks("host", "confirm")
	asked := w.mail.last("host")
	w.reply("bob", "end")
	w.reply("cat", "end")
	w.unchanged(func() bag { return w.send(asked.Reply("yes")) })

	w.reply("host", "for 2 "+w.solution()).says("bob", "you solved it")
}

func TestAHostWhoPlaysEntersOnlyTheirOwnTurn(t *testing.T) {
	w := mansion(t, "ann, host, cat", live)
	w.unchanged(func() bag { return w.reply("host", "for 1 end") }).onlyTo("host").says("host", "only your own turn")
	err := role.Enter(t.Context(), w.Runner, w.id, role.Entry{Seat: 1, Orders: order.Of(order.End)})
	if why, _ := errors.AsType[reason.Reason](err); why.Kind != reason.RivalsTurn {
		t.Fatalf("the console got %v", err)
	}
	w.reply("ann", "end")
	w.unchanged(func() bag { return w.reply("host", "for 3 end") })
	w.reply("host", "for 2 end")
	w.expectTurn(3)
}

func TestAButtonThatIsPressedTwicePlaysOnce(t *testing.T) {
	w := mansion(t, "ann, , ", live)
	press := role.Entry{Seat: 1, Orders: order.Of(order.End), Seen: len(w.record().Play.PublicView().Log)}
	w.reply("ann", "say One moment")
	must(t, role.Enter(t.Context(), w.Runner, w.id, press))
	w.expectTurn(1)
	if why, _ := errors.AsType[reason.Reason](role.Enter(t.Context(), w.Runner, w.id, press)); why.Kind != reason.PlayMovedOn {
		t.Errorf("the second press got %v", why)
	}
}
