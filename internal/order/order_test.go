package order_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/order"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func verbsWith(trait order.Trait) (verbs []order.Verb) {
	for _, row := range order.Rows(order.Anyone) {
		if row.Is(trait) {
			verbs = append(verbs, row.Verb)
		}
	}
	return verbs
}

// The verbs are counted in their source, so that a new one cannot be left without a row.
func TestEveryVerbHasOneRowWithRolesAndAForm(t *testing.T) {
	source, err := parser.ParseFile(token.NewFileSet(), "verbs.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	declared, seen := 0, map[order.Verb]bool{}
	for node := range ast.Preorder(source) {
		if spec, ok := node.(*ast.ValueSpec); ok {
			declared += len(spec.Names)
		}
	}
	for _, row := range order.Rows(order.Anyone) { // which leaves out one with no roles
		if form := row.Form(); seen[row.Verb] || form != string(row.Verb) && !strings.HasPrefix(form, string(row.Verb)+" ") {
			t.Errorf("%q has two rows, or the form %q", row.Verb, form)
		}
		seen[row.Verb] = true
	}
	equal(t, "verbs that somebody may give", len(seen), declared)
}

func TestAFormShowsItsBlanks(t *testing.T) {
	for verb, want := range map[order.Verb]string{
		order.End: "end", order.Toward: "move toward PLACE", order.Accuse: "accuse SUSPECT, WEAPON, ROOM",
		order.Autoshow: "autoshow on|off", order.Tell: "tell SEAT TEXT", order.Pace: "pace classic|brisk|live",
	} {
		equal(t, "form", order.RowOf(verb).Form(), want)
	}
}

func TestAnUnknownVerbIsNobodys(t *testing.T) {
	if row := order.RowOf("cheat"); row.Roles.Has(order.Anyone) || row.Traits != 0 {
		t.Errorf("got %+v", row)
	}
}

// A verb that lost this trait would be carried out on an "OK, thanks".
func TestWhatCannotBeTakenBackIsFinal(t *testing.T) {
	for _, verb := range slices.Concat(verbsWith(order.Talks), []order.Verb{order.Accuse, order.Resign, order.Stop, order.Abort,
		order.Disqualify, order.Replace, order.Allow, order.Watcher, order.Rematch, order.InvitePeople, order.Start, order.Cancel,
		order.Add, order.Subscribe, order.Remove, order.NewAddress}) {
		equal(t, string(verb)+" is final", order.RowOf(verb).Is(order.Final), true)
	}
}

// Such an order is answered however loosely it is put.
func TestOnlyQuestionsMerelyTell(t *testing.T) {
	equal(t, "verbs", verbsWith(order.Tells), []order.Verb{order.Status, order.Help, order.Log, order.About, order.Rules, order.Options, order.Notebook, order.Standings, order.ShowRecord})
}

func TestPowersStayWithTheirRoles(t *testing.T) {
	for roles, verbs := range map[order.Role][]order.Verb{
		order.Player:  append(verbsWith(order.OfTurn|order.OfPoll), order.Resign, order.Team),
		order.Host:    {order.Replace, order.Disqualify, order.Abort, order.Resend, order.Tell, order.Copies, order.For, order.Reinstate},
		order.Keeper:  {order.Invite, order.Remind, order.YesFor, order.NoFor},
		order.Manager: {order.Ask, order.Add, order.Subscribe, order.Remove, order.Keep, order.Drop},
		order.Starter: {order.NewGame, order.InvitePeople, order.NameGame, order.AddBots, order.PickVariant, order.TurnTime, order.BotLevel, order.Uninvite, order.NotPlaying},
		order.Anyone:  {order.Stop, order.Back, order.Help, order.Status},

		order.Host | order.StartersSeat: {order.Pause, order.Resume, order.Skip, order.StandIn},
		order.Player | order.Starter:    {order.Notebook},
	} {
		for _, verb := range verbs {
			equal(t, "who may give "+string(verb), order.RowOf(verb).Roles, roles)
		}
	}
}

func TestOrdersHaveAShortForm(t *testing.T) {
	for want, o := range map[string]order.Order{
		"move toward Hall":        {Verb: order.Toward, Place: "Hall"},
		"suggest Mr. Green, Rope": {Verb: order.Suggest, Cards: game.Trio{"Mr. Green", "Rope"}},
		"plan passage":            {Verb: order.Passage, Place: "Study", Planned: true},
		"autoshow off":            {Verb: order.Autoshow},
		"autoshow on":             {Verb: order.Autoshow, On: true},
		"updates all":             {Verb: order.Updates, On: true},
		"updates digest":          {Verb: order.Updates},
		"updates turns":           {Verb: order.Updates, Text: "turns"},
		"replace 2 bot":           {Verb: order.Replace, Seat: 2, Text: "bot"},
		"tell Mr. Green hello":    {Verb: order.Tell, Card: "Mr. Green", Text: "hello"},
	} {
		equal(t, "short form", o.String(), want)
	}
}

func TestAnOrderKeepsItsStoredNames(t *testing.T) {
	stored, err := json.Marshal(order.List{{Verb: order.End}, {Verb: "v", Place: "p", Cards: game.Trio{"a", "b"}, Card: "c", Seat: 2, Text: "t", On: true, Planned: true}})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "stored", string(stored), `[{"verb":"end"},{"verb":"v","place":"p","cards":["a","b",""],"card":"c","seat":2,"text":"t","on":true,"planned":true}]`)
}

func TestTheRulesAreGivenOnlyPlay(t *testing.T) {
	mail := order.List{{Verb: order.Say, Text: "hi"}, {Verb: order.Show, Card: "Rope"}, {Verb: order.Move, Place: "Hall", Planned: true},
		{Verb: order.Wait}, {Verb: order.Yes}}
	equal(t, "plays", mail.Plays(), []game.Order{{Verb: game.Show, Card: "Rope"}, {Verb: game.Move, Place: "Hall"}})
}

func TestAPlanIsMarkedAtItsTurnsFirstOrderInACopy(t *testing.T) {
	mail := order.Of(order.Pass, order.Roll, order.End)
	plan := mail.Planned(true)
	equal(t, "the plan", plan.String(), "pass; plan roll; end")
	equal(t, "the mail is planned", mail.IsPlanned(), false)
	equal(t, "the plan, unmarked", plan.Planned(false), mail)
}

// Callers compare with nil to learn that nothing is left.
func TestAListWithNothingLeftIsNil(t *testing.T) {
	mail := order.Of(order.Status, order.Help)
	for _, left := range []order.List{mail.Except(order.Tells), mail.Only(order.Final), mail.Without(order.Status, order.Help)} {
		equal(t, "what is left", left, nil)
	}
}
