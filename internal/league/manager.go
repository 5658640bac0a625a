package league

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/league/roster"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
)

// The manager's changes to the roster (L8, L9). None touches the seats of a running game.

const (
	// everyone is the team of "keep everyone".
	everyone    = "everyone"
	maxTeamName = 80
)

func (l *League) keepOrDrop(order game.Order) error {
	teams, err := l.teamsNamed(order.Text)
	if err != nil && order.Verb == game.Keep && order.Text == everyone {
		teams = l.Teams
	} else if err != nil {
		return err
	}
	for _, team := range teams {
		drop, news := order.Verb == game.Drop, Happening{Kind: KeptOn, Team: team.Name, By: l.officer(l.Manager)}
		if drop {
			news.Kind = Dropped
		}
		if drop != team.Dropped {
			l.tell(news, team.Members...)
		}
		team.Dropped, team.Kept = drop, !drop && team.Entry.Reply == Yes
	}
	return nil
}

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
	people := strings.Join(words[end:], " ")
	if _, err := l.teamNamed(name); err != nil && roster.MeansSubscribers(name) {
		return l.subscribe(people)
	} else if err != nil && roster.MeansWaitingList(name) {
		name = ""
	}
	teams := len(l.Teams)
	team, err := l.enlist(name, people)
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
func (l *League) enlist(name, list string) (*Team, error) {
	people, err := mailer.ParseAddresses(list)
	if err != nil {
		return nil, err
	}
	team, err := l.teamNamed(name)
	if err != nil {
		if team, err = l.newTeam(name, people[0]); err != nil {
			return nil, err
		}
	}
	all := slices.Clone(people)
	for _, member := range team.Members {
		all = append(all, mailer.Address{Email: member})
	}
	for _, who := range people {
		// By mailbox, or one person could be sent two hands.
		if other := l.find(func(t *Team) bool {
			return slices.ContainsFunc(t.Members, func(member string) bool { return table.SameMailbox(member, who.Email) })
		}); other != nil {
			return nil, reason.Reason{Kind: reason.InTeamAlready, Text: who.Email, Name: other.Name}
		}
	}
	if err := table.CheckTeam(all); err != nil {
		return nil, err
	}
	for _, who := range people {
		news := Happening{Kind: Added, Team: team.Name}
		if team.Entry.Reply == Awaited || team.Entry.Reply == Yes && l.Phase == Inviting {
			news.Night = l.Night
		}
		if _, err := l.welcome(who, news); err != nil {
			return nil, err
		}
		team.Members = append(team.Members, who.Email)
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
	team := &Team{Name: cmp.Or(name, table.NameOf(first))}
	for n := 2; l.find(func(t *Team) bool { return strings.EqualFold(t.Name, team.Name) }) != nil; n++ {
		team.Name = fmt.Sprintf("%s %d", table.NameOf(first), n)
	}
	l.Teams = append(l.Teams, team)
	return team, nil
}

// welcome enrols somebody at the manager's word, and tells them whose word it was.
func (l *League) welcome(who mailer.Address, news Happening) (*Person, error) {
	person, err := l.enrol(who, l.outcome.Left)
	if err != nil {
		return nil, err
	}
	// Somebody who is moved in one mail has not left.
	l.outcome.Left = slices.DeleteFunc(l.outcome.Left, func(p *Person) bool { return p.Address == who.Email })
	if !slices.Contains(l.outcome.Enrolled, who.Email) {
		l.outcome.Enrolled = append(l.outcome.Enrolled, who.Email)
	}
	news.By = l.officer(l.Manager)
	l.tell(news, who.Email)
	return person, nil
}

// personAt finds somebody by an address or, failing that, by another spelling of it.
func (l *League) personAt(address string) *Person {
	if i := slices.IndexFunc(l.People, func(p *Person) bool { return table.SameMailbox(p.Address, address) }); i >= 0 {
		return cmp.Or(l.Person(address), l.People[i])
	}
	return nil
}

func (l *League) subscribe(list string) error {
	people, err := mailer.ParseAddresses(list)
	if err := cmp.Or(err, table.CheckTeam(people)); err != nil {
		return err
	}
	for _, who := range people {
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
func (l *League) remove(list string) error {
	people, err := mailer.ParseAddresses(list)
	if err != nil {
		return err
	}
	for _, who := range people {
		person := l.personAt(who.Email)
		if person == nil {
			return reason.Reason{Kind: reason.NotInLeague, Name: who.Email}
		}
		team, news := l.teamOf(person.Address), Happening{Kind: Removed, By: l.officer(l.Manager)}
		if team == nil && !person.Subscriber && l.IsOfficer(person.Address) {
			return reason.Reason{Kind: reason.OfficerStays, Name: person.Address}
		}
		if team != nil {
			if news.Team = team.Name; l.Phase == Inviting && team.Entry.Reply != "" {
				news.Night, news.Off = l.Night, true
			}
			l.passNameOn(person)
			l.leave(team, person.Address)
		}
		l.tell(news, person.Address)
		if person.Subscriber = false; !l.IsOfficer(person.Address) {
			l.People = slices.DeleteFunc(l.People, func(p *Person) bool { return p == person })
			l.outcome.Left = append(l.outcome.Left, person)
		}
	}
	return nil
}

// leave takes a member off a team. A team with nobody left goes at once, and its place with it, as if it had been dropped.
func (l *League) leave(team *Team, address string) {
	team.Members = slices.DeleteFunc(team.Members, func(member string) bool { return member == address })
	if len(team.Members) > 0 {
		if l.Phase == Inviting {
			l.declineIfGone(team)
		}
		return
	}
	heir, at := l.Heir(team), slices.Index(l.Teams, team)
	if team.Dropped = true; heir != nil {
		l.promote(heir, team.Character)
		l.Teams[at], at = heir, slices.Index(l.Teams, heir)
	}
	l.Teams = slices.Delete(l.Teams, at, at+1)
}
