package league

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"casefile/game"
	"casefile/internal/config/roster"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/when"
	"casefile/mailer"
	"casefile/parser"
)

// Roles lists the parts that an address has in the league, in the order in
// which their orders run: a yes before a start, and a drop before an invitation.
func (l *League) Roles(address string) []parser.Role {
	roles := []parser.Role{parser.Invitee}
	if address == l.Manager {
		roles = append(roles, parser.Manager)
	}
	if address == l.Keeper {
		roles = append(roles, parser.Keeper)
	}
	return roles
}

// Sift takes an officer's "Yes, drop the Owls" for one order, unless their own
// team has been invited.
func (l *League) Sift(address string, reading parser.Reading) parser.Reading {
	if l.isOfficer(address) && (l.Phase != store.Inviting || l.teamOf(address) == nil) {
		reading.Orders = slices.DeleteFunc(reading.Orders, func(o game.Order) bool { return o.Verb == game.Yes || o.Verb == game.No })
	}
	return reading
}

// Obey carries out a mail's orders, which were read for its sender's Roles.
// After an error the league may be half changed, and must be dropped.
func (l *League) Obey(mail table.Mail) error {
	for _, order := range mail.Actions() {
		if err := l.obey(mail, order); err != nil {
			return err
		}
	}
	l.fill()
	return nil
}

func (l *League) obey(mail table.Mail, order game.Order) error {
	switch order.Verb {
	case game.Invite:
		by, err := when.By(order.Text, mail.Now)
		if err != nil {
			return err
		}
		return l.Invite(by)
	case game.Start:
		return l.Start()
	case game.Ask:
		return l.ask(order.Text)
	case game.Keep, game.Drop:
		team, err := l.teamNamed(order.Text)
		if err == nil {
			team.Dropped, team.Kept = order.Verb == game.Drop, order.Verb == game.Keep && team.Entry.Reply == store.Yes
		}
		return err
	case game.Yes, game.No, game.Character:
		return l.rsvp(l.teamOf(mail.From), order)
	case game.Stop:
		if l.isOfficer(mail.From) {
			return errors.New("the league cannot run without its keeper and its manager, so their mail cannot be stopped")
		}
		return nil // like back and timezone, it holds beyond this league, so the host sees to it
	case game.Back, game.Timezone:
		return nil
	}
	return fmt.Errorf("a league has no order %q", order.Verb)
}

func (l *League) rsvp(team *store.Team, order game.Order) error {
	switch {
	case l.Phase == store.Playing:
		return errors.New("the game has started, so its places are settled")
	case l.Phase == store.Resting:
		return errors.New("no invitation is open; we will write when there is one")
	case team == nil || team.Entry.Reply == "":
		return errors.New("you have not been offered a place in this game")
	case order.Verb == game.No:
		l.decline(team)
		return nil
	}
	return l.accept(team, order.Card)
}

// ask offers a vacancy to the manager's choice: a waiting team, or an address,
// which joins the waiting list (L3).
func (l *League) ask(name string) error {
	open := l.vacancies()
	if l.Phase != store.Inviting || len(open) == 0 {
		return errors.New("there is no vacancy to fill")
	}
	team, err := l.teamNamed(name)
	if err != nil && strings.Contains(name, "@") {
		team, err = l.newcomers(name)
	}
	switch {
	case err != nil:
		return err
	case team.Number != 0:
		return fmt.Errorf("%s is a team of record, and has its own invitation", team.Name)
	case team.Entry.Reply == store.Yes:
		return fmt.Errorf("%s has place %d already", team.Name, team.Entry.Place)
	case len(l.reachable(team)) == 0:
		return fmt.Errorf("everyone in %s has stopped their mail", team.Name)
	}
	// Prefer a vacancy that nobody else is being asked about.
	i := slices.IndexFunc(open, func(place game.Seat) bool {
		return l.find(func(t *store.Team) bool { return t != team && isOffered(t) && t.Entry.Place == place }) == nil
	})
	l.offer(team, open[max(i, 0)])
	return nil
}

func (l *League) newcomers(list string) (*store.Team, error) {
	members, err := mailer.ParseAddresses(list)
	if err := errors.Join(err, table.CheckTeam(members)); err != nil {
		return nil, err
	}
	for _, member := range members {
		if team := l.teamOf(member.Email); team != nil {
			return nil, fmt.Errorf("%s is in %s already", member.Email, team.Name)
		}
	}
	name := table.NameOf(members[0])
	for n := 2; l.find(func(t *store.Team) bool { return strings.EqualFold(t.Name, name) }) != nil; n++ {
		name = fmt.Sprintf("%s %d", table.NameOf(members[0]), n)
	}
	return l.addTeam(roster.Team{Name: name, Members: members}, nil)
}

// teamNamed finds a team by its name, its number or a member's address.
func (l *League) teamNamed(typed string) (*store.Team, error) {
	plain := func(name string) string {
		name = strings.ToLower(strings.ReplaceAll(strings.Trim(name, `"“”'.! `), "’", "'"))
		return strings.TrimPrefix(strings.TrimPrefix(strings.Join(strings.Fields(name), " "), "the "), "team ")
	}
	team := cmp.Or(
		l.find(func(t *store.Team) bool { return strings.EqualFold(t.Name, typed) }),
		l.find(func(t *store.Team) bool { return plain(t.Name) == plain(typed) }),
		l.find(func(t *store.Team) bool { return t.Number != 0 && strconv.Itoa(int(t.Number)) == plain(typed) }),
		l.teamOf(strings.Trim(plain(typed), "<>")))
	if team == nil {
		return nil, fmt.Errorf("no team is called %q; the teams are listed below", typed)
	}
	return team, nil
}

// SetStopped ends or restores a person's mail (D4). An officer's goes on.
func (l *League) SetStopped(address string, stopped bool) {
	if l.isOfficer(address) {
		return
	}
	l.Person(address).Stopped = stopped
	if team := l.teamOf(address); team != nil && l.Phase == store.Inviting {
		l.declineIfGone(team)
		l.fill()
	}
}
