package scenario_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/order"
	"casefile/internal/store"
	"casefile/internal/token"
	"casefile/internal/trace"
)

func (w *world) trace(person string) []trace.Mail {
	w.t.Helper()
	mail, err := store.Get(w.t.Context(), w.Store, func(tx *store.Tx) ([]trace.Mail, error) { return tx.Trace(address(person)) })
	must(w.t, err)
	return mail
}

// latest is the last mail that went one way.
func (w *world) latest(person string, way trace.Direction) trace.Mail {
	w.t.Helper()
	mail := slices.DeleteFunc(w.trace(person), func(m trace.Mail) bool { return m.Direction != way })
	if len(mail) == 0 {
		w.t.Fatalf("%s has no mail %s", person, way)
	}
	return mail[len(mail)-1]
}

func expectTraced(t *testing.T, m trace.Mail, outcome trace.Outcome, why, text string) {
	t.Helper()
	if m.Outcome != outcome || !strings.Contains(m.Why, why) || why == "" && m.Why != "" || m.Text != text {
		t.Errorf("want %s, for %q, with the words %q, but the trace has %+v", outcome, why, text, m)
	}
}

func TestTheTraceSaysWhatBecameOfEachReply(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	briefing := w.mail.last("ann")
	for _, c := range []struct {
		words   string
		outcome trace.Outcome
		why     string
		public  trace.Outcome
		seen    string
	}{
		{"status", trace.Answered, "", trace.Read, "…"},
		{"The marmalade has set", trace.Ignored, "no order", trace.Read, "…"},
		{"move Kitchen", trace.Refused, "out-of-reach", trace.Read, "…"},
		{"move Lounge\nThe marmalade has finally set.", trace.Asked, "did not understand", trace.Read, "…"},
		{"Move to the lounge\nteam I have the Rope, not the Lounge", trace.Played, "", trace.Played, "Move … lounge …"},
	} {
		reply := w.mail.last("ann").Reply(c.words)
		w.send(reply)
		got := w.latest("ann", trace.In)
		expectTraced(t, got, c.outcome, c.why, c.words)
		expectTraced(t, got.WithoutSecrets(), c.public, "", c.seen)
		if got.Subject != reply.Subject || "<"+got.MessageID+">" != reply.MessageID {
			t.Errorf("the trace has %+v", got)
		}
	}

	automatic, tokenless, forwarded := briefing.Reply("end"), freshMail("ann", "hello", "end"), briefing.Reply("end")
	automatic.Extra, forwarded.From = "Auto-Submitted: auto-replied\r\n", "ann@work.example"
	w.send(automatic)
	expectTraced(t, w.latest("ann", trace.In).WithoutSecrets(), trace.Ignored, "automatic", "")
	w.send(tokenless)
	expectTraced(t, w.latest("ann", trace.In).WithoutSecrets(), trace.Ignored, "not a reply", "…")
	w.send(forwarded)
	if got := w.latest("ann@work.example", trace.In).WithoutSecrets(); got.Subject != "… [casefile "+w.id+"]" {
		t.Errorf("a reply from elsewhere shows the letter's subject: %+v", got)
	} else {
		expectTraced(t, got, trace.Ignored, "another address", "")
	}
	w.reply("cat", "stop")
	w.reply("cat", "status")
	expectTraced(t, w.latest("cat", trace.In).WithoutSecrets(), trace.Ignored, "stopped", "…")

	w.do(order.Order{Verb: order.Abort})
	after := fmt.Sprintf("%+v", w.publicTrace("ann"))
	if !strings.Contains(after, "I have the Rope") || !strings.Contains(after, "[token]") || token.Find(after) != nil {
		t.Errorf("once the game is over, the trace should hide only its tokens: %s", after)
	}
}

func TestTheTraceSaysWhatBecameOfEachLetter(t *testing.T) {
	w := servedMansion(t, "ann, busy, nobody")
	briefing := w.mail.last("ann")
	if got := w.trace("ann"); len(got) != 1 || got[0].Subject != briefing.Subject || "<"+got[0].MessageID+">" != briefing.Header.Get("Message-ID") {
		t.Errorf("the trace has %+v", got)
	}
	expectTraced(t, w.latest("ann", trace.Out), trace.Sent, "", "")
	expectTraced(t, w.latest("busy", trace.Out), trace.Waiting, "4", "")
	expectTraced(t, w.latest("nobody", trace.Out), trace.Refused, "5.1.1", "")
	w.deliverRaw(bounceSaying(briefing, "5.1.1", "550 no such user, says casefile+"+tokenOf(briefing)+"@example.org"))
	w.run()
	expectTraced(t, w.latest("ann", trace.Out).WithoutSecrets(), trace.Bounced, "no such user, says casefile+[token]@", "")
}

func TestTheTraceIsPrunedAndForgotten(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(c *config.Config) { c.KeepMail = 7 * day })
	w.start(game.Mansion, "ann, bob, cat")
	w.reply("ann", "move Kitchen")
	w.do(order.Order{Verb: order.Abort})
	must(t, w.Store.Prune(t.Context(), w.now.Add(8*day), 7*day))
	for _, m := range w.trace("ann") {
		if m.Subject+m.Text+m.Why+m.Orders != "" || m.Outcome == "" {
			t.Errorf("after pruning, the trace has %+v", m)
		}
	}

	w.start(game.Mansion, "quentin, bob, cat")
	reply := w.mail.last("quentin").Reply("move Lounge\n\nThe quince has set")
	reply.Subject, reply.MessageID = "Greetings from Quimper "+reply.Subject, "<1@quebec.example>"
	w.send(reply)
	w.do(order.Order{Verb: order.Abort})
	w.forgetWithoutTrace("quentin@example.org", "quentin", "quince", "Quimper", "quimper", "quebec")
	if got := w.trace("quentin"); got != nil {
		t.Errorf("after forgetting, the trace has %+v", got)
	}
}

// publicTrace is all that the command is given without --secrets.
func (w *world) publicTrace(person string) (mail []trace.Mail) {
	for _, m := range w.trace(person) {
		m = m.WithoutSecrets()
		mail = append(mail, trace.Mail{At: m.At, Direction: m.Direction, Game: m.Game, Text: m.Text,
			Account: trace.Account{Subject: m.Subject, Outcome: m.Outcome, Why: m.Why, Orders: m.Orders}})
	}
	return mail
}

// TestNonInterferenceOfTheTrace has the players of two differently dealt games write equally often, and say different things in private.
func TestNonInterferenceOfTheTrace(t *testing.T) {
	for _, mode := range []game.Refutation{game.AskHolder, game.ManualAnswer} {
		t.Run(string(mode), func(t *testing.T) {
			t.Parallel()
			plan := planFor(t, game.Mansion, "ann, bob, cat")
			plan.Rules.Refutation, plan.Terms.Notebook, plan.Host = mode, "deduce", address("ann")
			tw := newTwins(t, plan, 1)
			both := func(person string, words func(i int, w *world) string) {
				for i, w := range tw.worlds {
					w.now = w.now.Add(time.Second)
					w.reply(person, words(i, w))
				}
			}
			for i, w := range tw.worlds {
				w.digest()
				w.reply("bob", "plan accuse "+strings.TrimPrefix(w.solution(), "accuse "))
				w.reply("bob", "undo")
				w.reply("bob", "show first "+string(tw.moved[0])) // which only one of them holds
				w.reply("cat", []string{"plan end", "team I hold the " + string(tw.moved[2])}[i])
				w.reply("cat", "undo")
			}
			shown := 0
			for step := 0; step < 40 && shown < 3; step++ {
				first := tw.worlds[0]
				person, waiting := first.awaited(), first.record().Play.Waiting()
				if waiting.For == game.ForRefutation {
					both(person, func(i int, w *world) string {
						truth := w.truth()
						if held := truth.Turn.Suggestion.Among(truth.Player(waiting.Seat).Hand); len(held) > 0 {
							shown += i
							return "show " + string(held[i*(len(held)-1)])
						}
						return "pass"
					})
					continue
				}
				words := tw.turn(first.record().Play.View(waiting.Seat).Untyped())
				both(person, func(i int, _ *world) string { return words + "\nteam It is not the " + string(tw.moved[i]) })
			}
			if shown < 3 {
				t.Fatalf("only %d cards were shown", shown)
			}
			compareTraces(t, tw.worlds[0], tw.worlds[1])
		})
	}
}

func compareTraces(t *testing.T, one, other *world) {
	if slices.Equal(textsOf(one.trace("bob")), textsOf(other.trace("bob"))) {
		t.Fatal("Bob's words are the same, so the comparison sees nothing")
	}
	for _, person := range []string{"ann", "bob", "cat", "gran"} {
		a, b := one.publicTrace(person), other.publicTrace(person)
		if !slices.Equal(a, b) {
			t.Errorf("the traces of %s differ:\n%+v\n%+v", person, a, b)
		}
		if all := fmt.Sprint(a); token.Find(all) != nil || regexp.MustCompile(`show|plan|team`).MatchString(all) {
			t.Errorf("the trace of %s has a secret: %s", person, all)
		}
	}
}

func textsOf(mail []trace.Mail) (texts []string) {
	for _, m := range mail {
		texts = append(texts, m.Text)
	}
	return texts
}
