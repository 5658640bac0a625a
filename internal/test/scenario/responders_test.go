package scenario_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/config"
	"casefile/internal/demo/scripted"
	"casefile/internal/table"
)

// responder is an auto-responder that marks nothing. It goes through its texts in turn, and # is a ticket's number.
type responder struct {
	texts  []string
	toFrom bool // rather than to Reply-To
	sent   int
}

func (r *responder) answer(letter scripted.Letter) scripted.Reply {
	r.sent++
	reply := letter.Reply(strings.ReplaceAll(r.texts[r.sent%len(r.texts)], "#", fmt.Sprint(r.sent)))
	if r.toFrom {
		reply.To = "casefile@example.org"
	}
	return reply
}

// runLoop has responders answer their latest letters, and all that follow, until there
// is silence. It returns how many letters that took, and fails if there are more than most.
func (w *world) runLoop(responders map[string]*responder, most int, meanwhile func() bag) (letters int) {
	w.t.Helper()
	unanswered := map[string][]scripted.Letter{}
	for person := range responders {
		if had := w.mail.letters[person]; had != nil {
			unanswered[person] = had[len(had)-1:]
		}
	}
	for len(unanswered) > 0 {
		for _, person := range slices.Sorted(maps.Keys(unanswered)) {
			for _, letter := range unanswered[person] {
				w.deliver(responders[person].answer(letter))
			}
		}
		clear(unanswered)
		for person, fresh := range meanwhile().letters {
			if !strings.HasPrefix(person, "real") {
				letters += len(fresh)
			}
			if responders[person] != nil {
				unanswered[person] = fresh
			}
		}
		if letters > most {
			w.t.Fatalf("%d letters, and the loop goes on", letters)
		}
	}
	return letters
}

// noon keeps a test's hours within one day's ration.
func noon() time.Time { return justNow().Truncate(day).Add(-12 * time.Hour) }

func atNoon(t *testing.T, changes ...func(*config.Config)) *world {
	t.Helper()
	t.Parallel()
	return newWorldAt(t, noon(), changes...)
}

func TestTwoTeamMatesRespondersFallQuietAndTheirTalkIsKept(t *testing.T) {
	for name, pace := range map[string]func(*table.Plan){"classic": func(*table.Plan) {}, "brisk": brisk} {
		t.Run(name, func(t *testing.T) {
			w := atNoon(t)
			w.start(game.Mansion, "ann, bob bea, cat", pace)
			desk := []string{"Team: Service Desk #"}
			t.Log(w.runLoop(map[string]*responder{"bob": {texts: desk}, "bea": {texts: desk}}, 140, w.run), "letters")
			for _, mate := range []string{"bob", "bea"} {
				if !slices.ContainsFunc(w.mail.letters[mate], func(l scripted.Letter) bool { return strings.Contains(l.Text, "only in their next letter") }) {
					t.Errorf("%s was not told that talk is held back", mate)
				}
			}
			w.reply("bob", "team Sorry, that was my machine").noneFor("bea")
			w.reply("ann", "end").asks("bea", "turn").says("bea", "Sorry, that was my machine")
			w.reply("bob", "move Lounge").asks("cat", "turn").says("bea", "Bob's mail")
			w.now = w.now.Add(day)
			w.reply("bob", "team Good morning").says("bea", "Good morning")
		})
	}
}

func TestTheSameTalkAgainAndAgainSoonFallsQuietButAChattyTeamIsHeard(t *testing.T) {
	w := atNoon(t)
	w.start(game.Mansion, "ann amy, bob bea, cat")
	desk := []string{"Team: Service Desk"}
	t.Log(w.runLoop(map[string]*responder{"bob": {texts: desk}, "bea": {texts: desk}}, 30, w.run), "letters")
	w.reply("bob", "team Sorry, that was my machine").says("bea", "Sorry")
	for i := range 10 {
		for _, words := range []string{fmt.Sprint("team Idea ", i), "team Ha!"} {
			w.reply("ann", words).onlyTo("ann", "amy")
		}
	}
}

func TestATurnIsPlayedHoweverLongAGameGoesRoundInCircles(t *testing.T) {
	w := atNoon(t)
	w.start(game.Mansion, "ann, bob, cat")
	var fresh bag
	for turn := 1; turn <= 61; turn++ { // ten free rounds, ten more, and Ann's next turn
		if fresh = w.reply([]string{"cat", "ann", "bob"}[turn%3], "end"); w.truth().Turn.Number != turn+1 {
			t.Fatalf("after %d turns it is turn %d", turn, w.truth().Turn.Number)
		}
	}
	fresh.onlyTo("ann").says("ann", "has been taken", "until tomorrow")
	w.restart()
	w.wait(11 * time.Hour).onlyTo()
	w.wait(time.Hour).onlyTo("ann", "bob", "cat", "host").asks("bob", "turn")
	if clock := w.record().Clock; !clock.Due.Equal(w.now.Add(w.record().Terms.TurnTime)) {
		t.Errorf("at %v the clock is %+v", w.now, clock)
	}
	w.reply("bob", "end").asks("cat", "turn")
}

func TestAMailWhoseLettersCannotWaitIsRefusedWholePastTheRation(t *testing.T) {
	w := atNoon(t)
	w.start(game.Mansion, "ann, bob, cat")
	for range 20 {
		w.reply("host", "resend 2").onlyTo("host", "bob")
	}
	w.unchanged(func() bag { return w.reply("host", "announce Hello\nresend 2") }).onlyTo("host").says("host", "send it again then")
	w.reply("ann", "end").asks("bob", "turn")
	w.now = w.now.Add(day)
	w.reply("host", "resend 2").onlyTo("host", "bob")
}

func TestAPlayerPastEveryRationStillPlaysAndStops(t *testing.T) {
	w := atNoon(t)
	w.start(game.Mansion, "ann, bob, cat")
	w.runLoop(map[string]*responder{"ann": {texts: []string{"accuse Mustrad, Rope, Hall"}}}, 80, w.run)
	w.reply("ann", "move Lounge").asks("bob", "turn")
	w.reply("bob", "end")
	w.reply("cat", "end").asks("ann", "turn")
	w.reply("ann", "stop").says("ann", "our last mail").says("bob", "Miss Scarlet (Ann) resigned")
}

// lettersForEachResponder bounds a day's loop. It is less than all the rations together, which no responder reaches.
const lettersForEachResponder = 160

// spendFaster has each use of a ration count for twenty or more, unless CASEFILE_LONG is set, and returns the bound to expect.
// A loop that the rations stop then ends sooner, and any other still never does.
func (w *world) spendFaster() (lettersEach int) {
	if os.Getenv("CASEFILE_LONG") != "" {
		return lettersForEachResponder
	}
	for _, change := range []string{"INSERT", "UPDATE"} {
		_, err := w.sql().ExecContext(w.t.Context(), `CREATE TRIGGER faster_`+change+` AFTER `+change+` ON rations
			BEGIN UPDATE rations SET used = used + 19 WHERE key = NEW.key AND policy = NEW.policy; END`)
		must(w.t, err)
	}
	return lettersForEachResponder / 3
}

func drawResponder(random *rand.Rand, texts []string) *responder {
	r := &responder{toFrom: random.IntN(2) == 0}
	if r.texts = texts; len(r.texts) > 2 { // or else they are the case itself
		r.texts = nil
		for range 1 + random.IntN(3) {
			r.texts = append(r.texts, texts[random.IntN(len(texts))])
		}
	}
	return r
}

func TestAnySetOfRespondersFallsQuietWhileAnotherGamePlaysOn(t *testing.T) {
	player := []string{"Team: Service Desk", "Team: ticket #", "say Ticket # is open", "host: ticket #", "I am away from my desk (#).",
		"end", "move Lounge", "passage", "suggest Plum, Rope", "pass", "plan move toward Hall", "Snow everywhere! move Hall", "ballroom",
		"accuse Mustrad, Rope, Hall", "yes", "no", "undo", "nudge", "status", "away 2d", "back", "stop", "resign", "autoshow on",
		"updates all", "call me Desk #", "address desk#@else.example", "watcher desk#@else.example"}
	host := []string{"announce Ticket #", "pause", "resume", "extend 1h", "resend 1", "abort", "rematch", "pace brisk", "pace classic",
		"replace 2 bob@example.org", "tell 1 Ticket #", "yes", "Thank you for ticket #."}
	invitee := []string{"yes", "no", "Count us in! Ticket #", "Sorry, we cannot play", "stop", "back", "status", "Team: Service Desk", "end"}
	officer := []string{"invite by 3d", "start", "remind", "announce Ticket #", "extend 1d", "cancel", "ask desk#@else.example",
		"subscribe desk#@else.example", "yes", "status"}
	starter := []string{"new game", "yes", "invite desk#@else.example", "invite bob@example.org", "name Ticket #", "start", "cancel", "bots 1"}
	guest := []string{"yes", "no", "Count me in! Ticket #", "new game", "stop", "back", "rematch", "Team: Service Desk"}
	atTable := func(t *testing.T, random *rand.Rand) *world {
		w := atNoon(t)
		w.start(game.Mansion, "ann amy, bob, cat", func(plan *table.Plan) {
			if plan.Terms.UpdatesAll = random.IntN(2) == 0; random.IntN(2) == 0 {
				brisk(plan)
			}
		})
		return w
	}
	inLeague := func(t *testing.T, _ *rand.Rand) *world {
		w := lagoonAt(t, noon(), 3)
		w.reply("kim", "invite by 3d")
		return w
	}
	// Any letter of theirs, a digest too, speaks for each of their roles.
	hostPlays := func(t *testing.T, _ *rand.Rand) *world {
		w := atNoon(t)
		w.start(game.Mansion, "host, bob, cat")
		w.reply("host", "end")
		w.digest()
		return w
	}
	keeperInTeam := func(t *testing.T, _ *rand.Rand) *world {
		w := lagoonAt(t, noon(), 3, keeperPlays, keeperManages)
		w.reply("kim", "invite by 3d")
		return w
	}
	invited := func(t *testing.T, _ *rand.Rand) *world {
		w := atNoon(t, func(c *config.Config) { c.OpenTo = []string{"@example.org"} })
		w.inviteBobAndCat()
		return w
	}
	type cast map[string][]string
	for name, c := range map[string]struct {
		seeds int
		begin func(*testing.T, *rand.Rand) *world
		cast  cast
	}{
		"a team":             {2, atTable, cast{"ann": player, "amy": player}},
		"every seat":         {2, atTable, cast{"ann": player, "amy": player, "bob": player, "cat": player}},
		"the host":           {2, atTable, cast{"host": host, "ann": player, "bob": player}},
		"a league":           {2, inLeague, cast{"kim": officer, "max": officer, "ann": invitee, "amy": invitee, "bob": invitee, "sue": invitee}},
		"invitations":        {2, invited, cast{"ann": starter, "bob": guest, "cat": guest}},
		"a host who plays":   {3, hostPlays, cast{"host": slices.Concat(host, player, []string{"Who has the Rope?", "rules move"}), "bob": player}},
		"a keeper who plays": {2, keeperInTeam, cast{"kim": slices.Concat(officer, invitee, host), "ann": invitee, "bob": invitee}},
		"empty turns":        {1, atTable, cast{"ann": {"end"}, "bob": {"end"}, "cat": {"end"}}},
		"talk to and fro":    {1, atTable, cast{"host": {"tell 1 Ticket #"}, "ann": {"host: ticket #"}}},
		"chat offers":        {1, atTable, cast{"ann": {"yes", "What a lovely day for ticket #!"}, "amy": {"yes", "What a lovely day for ticket #!"}, "bob": {"What a lovely day for ticket #!"}}},
		"rsvps":              {1, inLeague, cast{"ann": {"yes"}, "amy": {"no"}}},
	} {
		for seed := range c.seeds {
			t.Run(fmt.Sprint(name, " ", seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(uint64(seed), uint64(len(name))))
				w := c.begin(t, random)
				responders := map[string]*responder{}
				for _, person := range slices.Sorted(maps.Keys(c.cast)) {
					responders[person] = drawResponder(random, c.cast[person])
					t.Logf("%s: %+v", person, *responders[person])
				}
				w.start(game.Mansion, "real1, real2, real3", func(plan *table.Plan) { plan.Terms.CopiesNightly = true })
				w.mail.letters["host"] = slices.DeleteFunc(w.mail.letters["host"], func(l scripted.Letter) bool { return l.Game() == w.id })
				rounds := 0
				t.Log(w.runLoop(responders, w.spendFaster()*len(responders), func() bag {
					if rounds++; rounds%5 != 1 || rounds > 15 {
						return w.run()
					}
					turn := w.truth().Turn.Number
					fresh := w.reply(w.awaited(), "end").asks(w.awaited(), "turn")
					if w.truth().Turn.Number != turn+1 {
						t.Fatalf("the other game is stuck at turn %d", turn)
					}
					return fresh
				}), "letters")
			})
		}
	}
}
