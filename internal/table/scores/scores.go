// Package scores works out people's records from the results of their games.
// No record is stored, so it follows a change of address, and `forget`.
package scores

import (
	"cmp"
	"slices"
	"strings"

	"casefile/internal/people"
	"casefile/mailer"
)

// Result is the seats of one finished game.
type Result []Seat

// Seat is how one seat ended a game.
type Seat struct {
	// People has none for a bot, or for those who have been forgotten.
	People []mailer.Address
	Won    bool
	// ByBot says that its people had left it to a bot, so a win is not theirs. A stand-in wins only by their plan.
	ByBot bool
}

// Count is a person's games.
type Count struct{ Played, Won int }

// Line is one person's record.
type Line struct {
	Name, Address string
	Count
	Rating int
}

type person struct {
	Line
	skill
}

// Tally gives everybody's record, the best first. Results are oldest first.
func Tally(results []Result) []Line {
	people := map[string]*person{}
	for _, result := range results {
		score(result, people)
	}
	lines := make([]Line, 0, len(people))
	for _, p := range people {
		p.Rating = p.rating()
		lines = append(lines, p.Line)
	}
	slices.SortFunc(lines, func(a, b Line) int {
		return cmp.Or(b.Rating-a.Rating, b.Won-a.Won, cmp.Compare(a.Name, b.Name), cmp.Compare(a.Address, b.Address))
	})
	return lines
}

const (
	first = iota
	rest
)

func score(result Result, people map[string]*person) {
	var sides []side
	var teams [][]*person
	for _, seat := range result {
		var team []*person
		for _, who := range seat.People {
			if people[who.Email] == nil {
				people[who.Email] = &person{Line{Address: who.Email}, newcomer()}
			}
			people[who.Email].Name = nameOf(who)
			team = append(team, people[who.Email])
		}
		rank := rest
		if seat.Won && seat.ByBot && team != nil { // they lose to their own bot
			sides, teams = append(sides, side{newcomer(), first}), append(teams, nil)
		} else if seat.Won {
			rank = first
		}
		sides, teams = append(sides, side{average(team), rank}), append(teams, team)
	}
	for i, team := range teams {
		whole := sides[i]
		for _, p := range team {
			// Each member is rated as though alone in the seat, since a larger team gets no more turns.
			sides[i].skill = p.skill
			p.skill = rated(sides, i)
			if p.Played++; whole.rank == first {
				p.Won++
			}
		}
		sides[i] = whole
	}
}

// average is a team's skill. A bot is always a newcomer.
func average(team []*person) (s skill) {
	if team == nil {
		return newcomer()
	}
	for _, p := range team {
		s.mean += p.mean / float64(len(team))
		s.variance += p.variance / float64(len(team))
	}
	return s
}

// nameOf is never a whole address, even if somebody's name is one.
func nameOf(who mailer.Address) string {
	name, _, _ := strings.Cut(people.NameOf(who), "@")
	return name
}

// Around is the record as one person may see it: their own line, and those of the
// people that they have played with, by the names that they knew them by.
func Around(address string, results []Result) []Line {
	known := map[string]string{}
	for _, result := range results {
		var present []mailer.Address
		for _, seat := range result {
			present = append(present, seat.People...)
		}
		if slices.ContainsFunc(present, func(who mailer.Address) bool { return who.Email == address }) {
			for _, who := range present {
				known[who.Email] = nameOf(who)
			}
		}
	}
	var lines []Line
	for _, line := range Tally(results) {
		if name, met := known[line.Address]; met {
			line.Name = name
			lines = append(lines, line)
		}
	}
	return lines
}
