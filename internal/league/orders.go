package league

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/when"
	"casefile/parser"
)

// Roles lists the parts that an address has in the league.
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

// IsInvited reports whether an address's team can answer an invitation or an offer.
func (l *League) IsInvited(address string) bool {
	team := l.teamOf(address)
	return l.Phase == Inviting && team != nil && team.Entry.Reply != ""
}

// AsksWhoStays reports whether a plain yes from an address can only mean that every team stays (L8).
func (l *League) AsksWhoStays(address string) bool { return l.Phase == Resting && address == l.Manager }

// KeepEveryone is the order that such a yes stands for.
func KeepEveryone() game.Order { return game.Order{Verb: game.Keep, Text: everyone} }

// ForReader is the league as the reader of an address's mail needs it.
func (l *League) ForReader(address string) *parser.League {
	known := &parser.League{Resting: l.Phase == Resting}
	if l.IsInvited(address) {
		known.Invited = l.teamOf(address).Name
	}
	for _, team := range l.Teams {
		known.Teams = append(known.Teams, parser.Team{Name: team.Name, Number: team.Number})
	}
	for _, person := range l.People {
		who := parser.Person{Name: table.NameOf(person.Mailbox()), Address: person.Address}
		if team := l.teamOf(person.Address); team != nil {
			who.Team = team.Name
		}
		known.People = append(known.People, who)
	}
	return known
}

// The keeper's answers for a team have verbs of their own, so that neither is
// taken for the keeper's own yes or no. The parser reads these wordings too.
const (
	YesFor game.Verb = "yes for"
	NoFor  game.Verb = "no for"
)

// NameAnswers gives each "yes TEAM" and "no TEAM" its verb.
func NameAnswers(orders []game.Order) []game.Order {
	orders = slices.Clone(orders)
	for i, order := range orders {
		if verb := map[game.Verb]game.Verb{game.Yes: YesFor, game.No: NoFor}[order.Verb]; verb != "" && order.Text != "" {
			orders[i].Verb = verb
		}
	}
	return orders
}

// AsOrdered puts a mail's orders in the order in which they run: a yes before a
// start, and a drop before an invitation. It takes an officer's "Yes, drop the
// Owls" for one order, unless their own team has been invited.
func (l *League) AsOrdered(mail table.Mail) table.Mail {
	orders := NameAnswers(mail.Reading.Orders)
	if l.IsOfficer(mail.From) && (l.Phase != Inviting || l.teamOf(mail.From) == nil) {
		orders = slices.DeleteFunc(orders, func(o game.Order) bool { return o.Verb == game.Yes || o.Verb == game.No })
	}
	slices.SortStableFunc(orders, func(a, b game.Order) int { return stage(a) - stage(b) })
	mail.Reading.Orders = orders
	return mail
}

func stage(order game.Order) int {
	if order.Verb == game.Keep && order.Text == everyone { // but for those that the same mail drops
		return 0
	}
	return map[game.Verb]int{game.Keep: 1, game.Drop: 1, game.Invite: 2, game.Extend: 3, YesFor: 4, NoFor: 4,
		game.Ask: 5, game.Remind: 6, game.Start: 7}[order.Verb]
}

// Obey carries out a mail's orders, which were read for its sender's Roles.
// After an error the league may be half changed, and must be dropped.
func (l *League) Obey(mail table.Mail) error {
	for _, order := range mail.Local() {
		if err := l.obey(mail, order); err != nil {
			return err
		}
	}
	l.fill()
	return nil
}

func (l *League) obey(mail table.Mail, order game.Order) error {
	if l.Phase == Closed && order.Verb != game.Standings && order.Verb != game.Remove {
		return reason.Reason{Kind: reason.LeagueClosed}
	}
	switch order.Verb {
	case game.Standings:
		return nil
	case game.Invite:
		by, start, err := when.ByAndStart(order.Text, mail.Now)
		if err != nil {
			return err
		}
		return l.Invite(by, start)
	case game.Start:
		return l.Start()
	case game.Announce:
		return l.Announce(order.Text)
	case game.Extend:
		return l.extendAsAsked(order.Text, mail.Now)
	case game.Remind:
		return l.Remind()
	case game.Cancel:
		return l.Cancel()
	case YesFor, NoFor:
		return l.answerFor(order)
	case game.Ask:
		return l.ask(order.Text)
	case game.Keep, game.Drop:
		return l.keepOrDrop(order)
	case game.Add:
		return l.add(order.Text)
	case game.Subscribe:
		return l.subscribe(order.Text)
	case game.Remove:
		return l.remove(order.Text)
	case game.Yes, game.No, game.Character:
		return l.rsvp(l.teamOf(mail.From), order)
	}
	return reason.Reason{Kind: reason.NotALeagueOrder, Text: string(order.Verb)}
}

func (l *League) rsvp(team *Team, order game.Order) error {
	switch {
	case l.Phase == Playing:
		return reason.Reason{Kind: reason.PlacesSettled}
	case l.Phase == Resting:
		return reason.Reason{Kind: reason.NoInvitation}
	case team == nil || team.Entry.Reply == "":
		return reason.Reason{Kind: reason.NotOffered}
	case order.Verb == game.No:
		l.decline(team)
		return nil
	}
	return l.accept(team, order.Card)
}

// ask offers a vacancy to the manager's choice: a waiting team, or an address,
// which joins the waiting list (L3).
func (l *League) ask(name string) error {
	open := l.Vacancies()
	if l.Phase != Inviting || len(open) == 0 {
		return reason.Reason{Kind: reason.NoVacancy}
	}
	team, err := l.teamNamed(name)
	if err != nil && strings.Contains(name, "@") {
		team, err = l.enlist("", name)
	}
	switch {
	case err != nil:
		return err
	case team.Number != 0:
		return reason.Reason{Kind: reason.TeamOfRecord, Name: team.Name}
	case team.Entry.Reply == Yes:
		return reason.Reason{Kind: reason.HasPlace, Name: team.Name, Seat: team.Entry.Place}
	case len(l.reachable(team)) == 0:
		return reason.Reason{Kind: reason.TeamStopped, Name: team.Name}
	}
	// Prefer a vacancy that nobody else is being asked about.
	i := slices.IndexFunc(open, func(place game.Seat) bool {
		return l.find(func(t *Team) bool { return t != team && isOffered(t) && t.Entry.Place == place }) == nil
	})
	l.offer(team, open[max(i, 0)])
	return nil
}

// teamNamed finds a team by its name, its number or a member's address.
func (l *League) teamNamed(typed string) (*Team, error) {
	plain := func(name string) string {
		name = strings.ToLower(strings.ReplaceAll(strings.Trim(name, `"“”'.! `), "’", "'"))
		return strings.TrimPrefix(strings.TrimPrefix(strings.Join(strings.Fields(name), " "), "the "), "team ")
	}
	team := cmp.Or(
		l.find(func(t *Team) bool { return strings.EqualFold(t.Name, typed) }),
		l.find(func(t *Team) bool { return plain(t.Name) == plain(typed) }),
		l.find(func(t *Team) bool { return t.Number != 0 && strconv.Itoa(int(t.Number)) == plain(typed) }),
		l.teamOf(strings.Trim(plain(typed), "<>")))
	if team == nil {
		return nil, reason.Reason{Kind: reason.NoSuchTeam, Text: typed}
	}
	return team, nil
}

// teamsNamed finds one team, or each of a list.
func (l *League) teamsNamed(typed string) ([]*Team, error) {
	if team, err := l.teamNamed(typed); err == nil {
		return []*Team{team}, nil
	}
	var teams []*Team
	for _, name := range parser.SplitTeams(typed) {
		team, err := l.teamNamed(name)
		if err != nil {
			return nil, err
		}
		teams = append(teams, team)
	}
	return teams, nil
}

// SetStopped ends or restores a person's mail (D4). A team with no address left sits out.
func (l *League) SetStopped(address string, stopped bool) {
	l.Person(address).Stopped = stopped
	if team := l.teamOf(address); team != nil && l.Phase == Inviting {
		l.declineIfGone(team)
		l.fill()
	}
}
