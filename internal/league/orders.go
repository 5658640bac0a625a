package league

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/when"
	"casefile/mailer"
	"casefile/parser"
)

// Roles is the parts that a person has in the league.
func (l *League) Roles(p *people.Person) order.Role {
	roles := order.Member
	if p == l.Manager {
		roles |= order.Manager
	}
	if p == l.Keeper {
		roles |= order.Keeper
	}
	return roles
}

// IsInvited reports whether a person's team can answer an invitation or an offer.
func (l *League) IsInvited(p *people.Person) bool {
	team := l.TeamOf(p)
	return team != nil && team.Entry.Reply != "" && (l.Phase == Inviting || l.Phase == Playing && team.Entry.Reply != Yes && len(l.PlacesFor(team)) > 0)
}

// ForReader is the league as the reader of a person's mail needs it.
func (l *League) ForReader(p *people.Person) *parser.League {
	known := &parser.League{Resting: l.Phase == Resting}
	if l.IsInvited(p) {
		known.Invited = l.TeamOf(p).Name
	}
	for _, team := range l.Teams {
		known.Teams = append(known.Teams, parser.Team{Name: team.Name, Number: team.Number})
	}
	for _, person := range l.People {
		who := parser.Person{Name: person.Name(), Address: person.Address}
		if team := l.TeamOf(person.Person); team != nil {
			who.Team = team.Name
		}
		known.People = append(known.People, who)
	}
	return known
}

// stage puts a mail's orders in the order in which they run: a yes before a start, and a drop before a keep or an invitation.
func stage(o order.Typed) int {
	if o.Verb == order.Keep && o.Text == order.Everyone { // but for those that the same mail drops
		return 0
	}
	return map[order.Verb]int{order.Drop: 1, order.Keep: 2, order.Invite: 3, order.Reschedule: 4, order.Extend: 5, order.YesFor: 6, order.NoFor: 6,
		order.Ask: 7, order.Remind: 8, order.Start: 9}[o.Verb]
}

// Obey carries out a member's orders. After an error the league may be half changed, and must be dropped.
func (l *League) Obey(mail table.Mail) error {
	for _, o := range slices.SortedStableFunc(slices.Values(mail.Own), func(a, b order.Typed) int { return stage(a) - stage(b) }) {
		if err := l.obey(mail.From, o); err != nil {
			return err
		}
	}
	l.takeBackPlaces()
	l.fill()
	return nil
}

func (l *League) obey(from *people.Person, o order.Typed) error {
	if l.Phase == Closed && o.Verb != order.Remove {
		return reason.Reason{Kind: reason.LeagueClosed}
	}
	switch o.Verb {
	case order.Invite:
		return l.Invite(o.Until, o.Start)
	case order.Start:
		return l.Start()
	case order.Announce:
		return l.Announce(o.Text)
	case order.Extend:
		return l.extendAsAsked(o)
	case order.Reschedule:
		return l.rescheduleAsAsked(o)
	case order.Link:
		return l.SetLink(o.Text)
	case order.Remind:
		return l.Remind()
	case order.Cancel:
		return l.Cancel()
	case order.YesFor, order.NoFor:
		return l.answerFor(o)
	case order.Ask:
		return l.ask(o.Text)
	case order.Keep, order.Drop:
		return l.keepOrDrop(o)
	case order.Add:
		return l.add(o.Text)
	case order.Subscribe:
		return l.subscribe(o.People)
	case order.Remove:
		return l.remove(o.People)
	case order.Yes, order.No, order.Character:
		return l.rsvp(from, o.Order)
	}
	return reason.Reason{Kind: reason.NotALeagueOrder, Text: string(o.Verb)}
}

func (l *League) rsvp(from *people.Person, o order.Order) error {
	team := l.TeamOf(from)
	switch {
	case l.Phase == Playing && (!l.IsDealt() || team != nil && team.Entry.Reply == Yes && !l.MayWithdraw(from)):
		return reason.Reason{Kind: reason.PlacesSettled}
	case l.Phase == Resting:
		return reason.Reason{Kind: reason.NoInvitation}
	case team == nil || team.Entry.Reply == "":
		return reason.Reason{Kind: reason.NotOffered}
	case o.Verb == order.No:
		l.decline(team)
		return nil
	}
	return l.accept(team, o.Card)
}

// ask offers a vacancy to the manager's choice: a waiting team, or an address,
// which joins the waiting list.
func (l *League) ask(name string) error {
	if len(l.Vacancies()) == 0 {
		return reason.Reason{Kind: reason.NoVacancy}
	}
	team, err := l.teamNamed(name)
	if err != nil && strings.Contains(name, "@") {
		var listed []mailer.Address
		if listed, err = mailer.ParseAddresses(name); err == nil {
			team, err = l.enlist("", listed)
		}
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
	open := l.PlacesFor(team)
	if len(open) == 0 {
		return reason.Reason{Kind: reason.KnowsCards, Name: team.Name}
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
		l.teamAt(strings.Trim(plain(typed), "<>")))
	if team == nil {
		return nil, reason.Reason{Kind: reason.NoSuchTeam, Text: typed}
	}
	return team, nil
}

// teamsNamed finds one team, or each of a list.
func (l *League) teamsNamed(o order.Typed) ([]*Team, error) {
	if team, err := l.teamNamed(o.Text); err == nil {
		return []*Team{team}, nil
	}
	var teams []*Team
	for _, name := range o.Teams {
		team, err := l.teamNamed(name)
		if err != nil {
			return nil, err
		}
		teams = append(teams, team)
	}
	return teams, nil
}

// NoteStop is for a person who has ended their mail. A team with nobody left sits out.
func (l *League) NoteStop(p *people.Person) {
	if team := l.TeamOf(p); team != nil && (l.Phase == Inviting || isOffered(team)) {
		l.declineIfGone(team)
		l.fill()
	}
}

// rescheduleAsAsked postpones the deadline instead, if it is given only a day and there is no start to move.
func (l *League) rescheduleAsAsked(o order.Typed) error {
	err := l.Reschedule(o.Text, o.Zone)
	if why, _ := errors.AsType[reason.Reason](err); why.Kind == reason.StartNeedsTime && l.Night.At.IsZero() && l.Phase == Inviting {
		if o.Until, err = when.By(o.Text, l.Now.In(o.Zone)); err == nil {
			return l.extendAsAsked(o)
		}
	}
	return err
}
