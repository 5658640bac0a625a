package league

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"casefile/internal/league/roster"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// The manager's changes to the roster. None touches the seats of a running game.

const (
	maxTeamName = 80
)

// add reads "TEAM ADDR...", in which the first address may have a name before it.
func (l *League) add(text string) error {
	words := strings.Fields(text)
	first := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, "@") })
	if first < 0 {
		return reason.Reason{Kind: reason.NoSuchTeam, Text: text}
	}
	end := l.endOfTeamName(words[:first], words[first])
	if end < first && !strings.HasPrefix(words[first], "<") {
		address, comma := strings.CutSuffix(words[first], ",")
		if words[first] = "<" + address + ">"; comma {
			words[first] += ","
		}
	}
	name := strings.TrimRight(strings.Join(words[:end], " "), ":,-– ")
	listed, err := mailer.ParseAddresses(strings.Join(words[end:], " "))
	if err != nil {
		return err
	}
	if _, err := l.teamNamed(name); err != nil && roster.MeansSubscribers(name) {
		return l.subscribe(listed)
	} else if err != nil && roster.MeansWaitingList(name) {
		name = ""
	}
	teams := len(l.Teams)
	team, err := l.enlist(name, listed)
	if err == nil && name != "" && len(l.Teams) > teams { // a mistyped name makes one too
		l.tell(Happening{Kind: NewTeam, Team: team.Name}, l.Manager)
	}
	return err
}

// endOfTeamName finds where a team's name gives way to that of the person whose address follows.
func (l *League) endOfTeamName(words []string, address string) int {
	isTeam := func(end int) bool {
		name := strings.Join(words[:end], " ")
		_, err := l.teamNamed(name)
		return err == nil || roster.MeansWaitingList(name) || roster.MeansSubscribers(name)
	}
	if isTeam(len(words)) {
		return len(words)
	}
	if colon := slices.IndexFunc(words, func(word string) bool { return strings.HasSuffix(word, ":") }); colon >= 0 {
		return colon + 1
	}
	if strings.HasPrefix(address, "<") {
		for end := len(words) - 1; end > 0; end-- {
			if isTeam(end) {
				return end
			}
		}
	}
	// A new team's name could end anywhere, but a person's often begins their address.
	for end, word := range words {
		if utf8.RuneCountInString(word) > 1 && strings.HasPrefix(strings.ToLower(strings.TrimPrefix(address, "<")), strings.ToLower(word)) &&
			(end > 0 && isTeam(end) || strings.HasPrefix(address, "<")) {
			return end
		}
	}
	return len(words)
}

// enlist adds people to a team. A new team joins the waiting list, and with no name takes its first member's.
func (l *League) enlist(name string, listed []mailer.Address) (*Team, error) {
	team, err := l.teamNamed(name)
	if err != nil {
		if team, err = l.newTeam(name, listed[0]); err != nil {
			return nil, err
		}
	}
	if err := l.refuseNewcomers(team, listed...); err != nil {
		return nil, err
	}
	for _, who := range listed {
		news := Happening{Kind: Added, Team: team.Name}
		if team.Entry.Reply == Awaited || team.Entry.Reply == Yes && l.Phase == Inviting {
			news.Night = l.Night
		}
		member, err := l.welcome(who, news)
		if err != nil {
			return nil, err
		}
		team.Members = append(team.Members, member.Person)
	}
	return team, nil
}

func (l *League) newTeam(name string, first mailer.Address) (*Team, error) {
	if _, err := strconv.Atoi(strings.TrimPrefix(strings.ToLower(name), "team ")); err == nil {
		return nil, reason.Reason{Kind: reason.NoSuchTeam, Text: name}
	}
	if utf8.RuneCountInString(name) > maxTeamName || token.Find(name) != nil {
		return nil, reason.Reason{Kind: reason.BadTeamName, Limit: maxTeamName}
	}
	team := &Team{Name: l.unusedName(cmp.Or(name, people.NameOf(first)))}
	l.Teams = append(l.Teams, team)
	return team, nil
}

// unusedName adds a number to a name that a team has.
func (l *League) unusedName(wanted string) string {
	name := wanted
	for n := 2; l.find(func(t *Team) bool { return strings.EqualFold(t.Name, name) }) != nil; n++ {
		name = fmt.Sprintf("%s %d", wanted, n)
	}
	return name
}

// welcome enrols somebody at the manager's word, and tells them whose word it was.
func (l *League) welcome(who mailer.Address, news Happening) (*Member, error) {
	isNew := !slices.ContainsFunc(l.People, func(m *Member) bool { return m.Address == who.Email })
	person, err := l.enrol(who, l.outcome.Left)
	if err != nil {
		return nil, err
	}
	// A mailbox that wants no invitation gets nothing, and the manager's answer gives no bar away.
	person.Unasked = person.Unasked || person.Barred && isNew
	// Somebody who is moved in one mail has not left.
	l.outcome.Left = slices.DeleteFunc(l.outcome.Left, func(p *Member) bool { return p.Address == who.Email })
	if !slices.Contains(l.outcome.Enrolled, who.Email) {
		l.outcome.Enrolled = append(l.outcome.Enrolled, who.Email)
	}
	news.By = l.officer(l.Manager)
	l.tell(news, person.Person)
	return person, nil
}

// personAt finds somebody by an address or, failing that, by another spelling of it.
func (l *League) personAt(address string) *Member {
	var found *Member
	for _, member := range l.People {
		if member.Address == address || found == nil && people.SameMailbox(member.Address, address) {
			found = member
		}
	}
	return found
}

func (l *League) subscribe(listed []mailer.Address) error {
	if err := table.CheckTeam(listed); err != nil {
		return err
	}
	for _, who := range listed {
		if known := l.personAt(who.Email); known != nil && known.Subscriber {
			return reason.Reason{Kind: reason.SubscribedAlready, Name: known.Address}
		}
		person, err := l.welcome(who, Happening{Kind: SubscribedBy})
		if err != nil {
			return err
		}
		person.Subscriber = true
	}
	return nil
}

// remove takes people off their team and off the subscribers. An officer keeps their office.
func (l *League) remove(listed []mailer.Address) error {
	for _, who := range listed {
		person := l.personAt(who.Email)
		if person == nil {
			return reason.Reason{Kind: reason.NotInLeague, Name: who.Email}
		}
		team, news := l.TeamOf(person.Person), Happening{Kind: Removed, By: l.officer(l.Manager)}
		if team == nil && !person.Subscriber && l.IsOfficer(person.Person) {
			return reason.Reason{Kind: reason.OfficerStays, Name: person.Address}
		}
		if team != nil {
			if news.Team = team.Name; l.Phase == Inviting && team.Entry.Reply != "" {
				news.Night, news.Off = l.Night, true
			}
			l.passNameOn(person)
			l.leave(team, person.Person)
		}
		l.tell(news, person.Person)
		if person.Subscriber = false; !l.IsOfficer(person.Person) {
			l.People = slices.DeleteFunc(l.People, func(p *Member) bool { return p == person })
			l.outcome.Left = append(l.outcome.Left, person)
		}
	}
	return nil
}

// leave takes a member off a team. A team with nobody left goes at once, and its place with it, as if it had been dropped.
func (l *League) leave(team *Team, p *people.Person) {
	team.Members = without(team.Members, p)
	if len(team.Members) > 0 {
		if l.Phase == Inviting {
			l.declineIfGone(team)
		}
		return
	}
	at := slices.Index(l.Teams, team)
	if team.Dropped = true; team.Number != 0 {
		if heir := l.promote(team.Number); heir != nil {
			from := slices.Index(l.Teams, heir)
			l.Teams[at], at = heir, from
		}
	}
	l.Teams = slices.Delete(l.Teams, at, at+1)
}
