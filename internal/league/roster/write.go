package roster

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"casefile/mailer"
)

// WriteCSV writes a roster that Read returns as it is.
func (r Roster) WriteCSV(w io.Writer) error {
	teams := slices.Concat(r.Teams, r.Waiting)
	header := []string{"team", "team_name", "name", "email", "character", "role"}
	if slices.ContainsFunc(teams, func(t Team) bool { return t.Dropped }) {
		header = append(header, string(droppedField))
	}
	rows := [][]string{header}
	add := func(team Team, role role, people []mailer.Address) {
		var number, dropped string
		if team.Number != 0 {
			number = strconv.Itoa(int(team.Number))
		}
		if team.Dropped {
			dropped = "yes"
		}
		for _, who := range people {
			row := []string{number, Cell(team.Name), Cell(who.Name), Cell(who.Email), Cell(string(team.Character)), string(role), dropped}
			rows = append(rows, row[:len(header)])
		}
	}
	for _, team := range r.Teams {
		add(team, player, team.Members)
	}
	for _, team := range r.Waiting {
		add(team, waiting, team.Members)
	}
	add(Team{}, subscriber, r.Subscribers)
	return csv.NewWriter(w).WriteAll(rows)
}
