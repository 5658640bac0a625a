package roster

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"casefile/game"
	"casefile/mailer"
)

const longestName = 80

type role string

const (
	player     role = "player"
	waiting    role = "waiting"
	subscriber role = "subscriber"
)

func (r row) role() (role, error) {
	switch letters(r.cells[roleColumn]) {
	case "", "player", "players":
		return player, nil
	case "waiting", "waitinglist", "waitlist":
		return waiting, nil
	case "subscriber", "subscribers":
		return subscriber, nil
	}
	return "", fmt.Errorf("the role %.80q is not player, waiting or subscriber", r.cells[roleColumn])
}

// teamNumber takes "1.0" but not "1.000", which may be a thousand.
var teamNumber = regexp.MustCompile(`(?i)^(?:team)? ?(?:#|no\.?)? ?([-+]?\d+)(?:[.,]0{0,2})?$`)

// number reads the team column as a number. One outside 1 to 6 gives seat 0.
func (r row) number() (seat game.Seat, isNumber bool) {
	m := teamNumber.FindStringSubmatch(r.cells[teamColumn])
	if m == nil {
		return 0, false
	}
	if n, err := strconv.Atoi(m[1]); err == nil && n >= 1 && n <= game.MaxSeats {
		seat = game.Seat(n)
	}
	return seat, true
}

var mailto = regexp.MustCompile(`(?i)\bmailto: ?`)

// people returns the row's addresses, under its name.
func (r row) people() ([]mailer.Address, error) {
	name, email := r.cells[nameColumn], r.cells[emailColumn]
	if email == "" {
		if name != "" {
			return nil, fmt.Errorf("%.80q has no email", name)
		}
		return nil, nil
	}
	people, err := mailer.ParseAddresses(strings.ReplaceAll(mailto.ReplaceAllString(email, ""), ";", ","))
	if err != nil {
		return nil, err
	}
	for i := range people {
		people[i].Name = cmp.Or(name, people[i].Name)
		if err := checkLength(people[i].Name); err != nil {
			return nil, err
		}
	}
	return people, nil
}

func checkLength(name string) error {
	if utf8.RuneCountInString(name) > longestName {
		return fmt.Errorf("the name that starts %.20q is longer than %d characters", name, longestName)
	}
	return nil
}
