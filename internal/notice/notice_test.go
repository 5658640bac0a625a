package notice_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/league"
	"casefile/internal/notice"
	"casefile/internal/question"
	"casefile/internal/table"
	"casefile/internal/test/directory"
	"casefile/mailer"
)

const own = "clue@example.org"

var noon = time.Date(2030, 3, 1, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func person(name string) mailer.Address { return mailer.Address{Email: name + "@example.org"} }

func newSite() table.Site { return table.Site{Own: own, Now: noon, Directory: directory.People{}} }

func deal(site table.Site, variant game.Variant, seed, leagueName string) *table.Table {
	plan := table.Plan{Box: must(game.StandardBox(variant)), Terms: table.DefaultTerms(), Host: person("host").Email, Seed: seed,
		League: leagueName, Rules: game.Rules{Refutation: game.AutoAnswer}}
	for i, name := range []string{"ann", "bob", "cat"} {
		plan.Seats = append(plan.Seats, table.SeatPlan{Number: game.Seat(i + 1), Members: []mailer.Address{person(name)}})
	}
	return must(table.Start("k7m2pq", plan, site))
}

func TestANoticeHoldsItsReadersOwnSeatOrNone(t *testing.T) {
	at := deal(newSite(), game.Mansion, "seed", "")
	for name, want := range map[string][]game.Seat{"ann": {1}, "bob": {2}, "host": nil, "eve": nil} {
		var got []game.Seat
		var topics []question.Topic
		reader := must(at.Directory.Enrol(person(name).Email))
		n := notice.To(reader).WithSeat(at)
		for _, seat := range notice.All[notice.Seat](n) {
			got, topics = append(got, seat.View.Seat), append(topics, at.Topic(question.Seat, seat.View.Seat))
		}
		if token := n.Token(); token.Person != reader || !slices.Equal(token.Topics, topics) {
			t.Errorf("%s has the token %+v", name, token)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s is shown seats %v, want %v", name, got, want)
		}
	}
}

func TestMakingNoticesChangesNothingUntilTheyAreMarked(t *testing.T) {
	at := deal(newSite(), game.Mansion, "seed", "")
	first := notice.OfTable(at, false)
	if len(first) != 4 || !reflect.DeepEqual(first, notice.OfTable(at, false)) || at.Briefed() || at.Seat(1).Members[0].Seen != 0 {
		t.Fatalf("%d briefings, and making them changed the table", len(first))
	}
	notice.MarkTold(first...)
	if again := notice.OfTable(table.Open(at.Game, at.Site), false); again != nil {
		t.Errorf("%d people would be told twice", len(again))
	}
}

func TestMergingAppendsForOneReaderAndTopicOnly(t *testing.T) {
	site, games := newSite(), table.Plan{Box: must(game.StandardBox(game.Mansion))}
	found := func(name string) []notice.Notice {
		return notice.OfLeague(must(league.Found(league.Plan{Name: name, Games: games, Keeper: person("host"), Manager: person("max")}, site)), false)
	}
	briefings, owls := notice.OfTable(deal(site, game.Mansion, "seed", "Owls"), false), found("Owls")
	merged := notice.Merge(briefings, owls)
	if want := slices.Concat(briefings[0].Sections(), owls[0].Sections()); !reflect.DeepEqual(merged[0].Sections(), want) {
		t.Errorf("the keeper's notice is %+v", merged[0].Sections())
	}
	if !reflect.DeepEqual(merged[1:], slices.Concat(briefings[1:], owls[1:])) || merged[0].Token().Topics[0] != briefings[0].Token().Topics[0] {
		t.Error("somebody else's notice changed, or the running game is no longer its first topic")
	}
	if apart := notice.Merge(briefings, found("Foxes")); len(apart) != len(briefings)+2 {
		t.Errorf("another league's notices leave %d in all", len(apart))
	}
}

// OfTable skips seats after routine events, so none of those may be one that cannot wait.
func TestNoRoutineEventConcernsASeatOrTheHost(t *testing.T) {
	routine := map[string]bool{}
	for _, variant := range game.Variants() {
		play := deal(newSite(), variant, "routine", "").Play
		for seat := play.Waiting().Seat; seat != 0; seat = play.Waiting().Seat {
			play.Say(seat, "hm")
			if refusal := play.Play(seat, bot.Turn(play.View(seat), bot.Notepad, play.Whim(seat), true)...); refusal != nil {
				t.Fatal(refusal)
			}
		}
		for _, event := range play.Events() {
			if notice.IsEventful(event) {
				continue
			}
			routine[fmt.Sprintf("%T", event.Fact)] = true
			if event.Audience.Host || slices.ContainsFunc([]game.Seat{1, 2, 3}, func(s game.Seat) bool { return notice.Concerns(event.Fact, play.View(s)) }) {
				t.Fatalf("%#v is not routine", event)
			}
		}
	}
	if len(routine) < 9 {
		t.Errorf("only these were tried: %v", routine)
	}
}
