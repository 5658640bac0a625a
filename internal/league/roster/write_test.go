package roster

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/mailer"
)

// awkward is what names are made of: whatever a spreadsheet or the reader might take for something else.
var awkward = []string{"=", "+", "-", "@", "＝", "'", `"`, ";", ",", "|", " ", "1", "7", "Team", "n/a", "#REF!", "ditto", "Total", "Waiting list",
	"Subscribers", "Email", "Name", "Keeper", ":", "(2)", " & ", "Zoë", "李", "SUM(A1)", "none", "?", "tbc", "Left", " (left)", "same", "#SPILL!", "Left in May", "sep=", "Owls"}

func randomRoster(random *rand.Rand) Roster {
	name := func() (text string) {
		for range 1 + random.IntN(3) {
			text += awkward[random.IntN(len(awkward))]
		}
		return tidy(text)
	}
	count := 0
	people := func(n int) (list []mailer.Address) {
		for range n {
			count++
			start := []string{"a", "+a", "-a", "=a", "'1", "o'"}[random.IntN(6)]
			list = append(list, mailer.Address{Name: name(), Email: fmt.Sprintf("%s%d@example.org", start, count)})
		}
		return list
	}
	taken := map[string]bool{"": true}
	team := func(number int) Team {
		t := Team{Number: game.Seat(number), Members: people(1 + random.IntN(3)), Dropped: random.IntN(8) == 0}
		for taken[strings.ToLower(t.Name)] {
			t.Name = name()
		}
		if taken[strings.ToLower(t.Name)] = true; random.IntN(2) == 0 {
			t.Character = game.Card(mansion().Suspects[number%6].Full)
		}
		return t
	}
	var r Roster
	for number := 1 + random.IntN(6); number <= 6; number += 1 + random.IntN(2) {
		r.Teams = append(r.Teams, team(number))
	}
	for range random.IntN(3) {
		r.Waiting = append(r.Waiting, team(0))
	}
	r.Subscribers = people(random.IntN(3))
	return r
}

func TestAWrittenRosterLoadsUnchangedAndHoldsNoFormula(t *testing.T) {
	random, isFormula := rand.New(rand.NewPCG(12, 1)), regexp.MustCompile(`(^|;)[ "]*[-+=@＝]`)
	for range 500 {
		want := randomRoster(random)
		var text strings.Builder
		must(t, want.WriteCSV(&text))
		got, err := parse([]byte(text.String()), mansion())
		if got.Notes = nil; err != nil || !reflect.DeepEqual(got, want) { // a name may look like an address
			t.Fatalf("%s\ngot  %v, %v\nwant %v", &text, got, err, want)
		}
		rows, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
		if err != nil || slices.ContainsFunc(slices.Concat(rows...), isFormula.MatchString) {
			t.Fatalf("%s\nholds a formula, or is not CSV: %v", &text, err)
		}
	}
}
