package notice

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/question"
)

// League is a league as one person is shown it. It holds no secret of a running game.
type League struct {
	Name     string
	Box      *game.Box
	Link     string
	Language string // for readers who have chosen none, or ""
	Phase    string // resting, inviting, playing or closed
	Game     string // the current or latest
	Games    int

	// The reader's parts.
	Keeper, Manager, Subscriber bool
	Mine                        *Entry
	Free                        []game.Card // characters that their team could pick

	Teams             []Entry
	Vacancies         []game.Seat
	AnswerBy, StartBy time.Time
	Standings         []league.Standing
	Past              []league.Result
	// Start is the set start of the game that is being arranged, or is waiting for it.
	Start time.Time
	// AskedStandings is set if the letter answers "standings".
	AskedStandings bool
	// Changeable says that the places and the start can still change, and MayAnswer that the reader's team can say yes or no.
	Changeable, MayAnswer bool
	// Left marks the last letter to somebody who is no longer in the league.
	Left bool

	News   []league.Happening
	Report *Report

	topic question.Topic
}

// AwaitsReader reports whether the reader's team has an invitation to answer.
func (l League) AwaitsReader() bool { return l.Mine != nil && l.Mine.Reply == "awaited" }

func (l League) asks() string {
	if l.AwaitsReader() {
		return "rsvp"
	}
	return ""
}

func (l League) topics() ([]question.Topic, bool) { return []question.Topic{l.topic}, true }

// Has reports whether the letter brings news of a kind.
func (l League) Has(kind league.HappeningKind) bool {
	return slices.ContainsFunc(l.News, func(h league.Happening) bool { return h.Kind == kind })
}

// AwaitsAnyone reports whether any team has yet to answer.
func (l League) AwaitsAnyone() bool {
	return slices.ContainsFunc(l.Teams, func(team Entry) bool { return team.Reply == string(league.Awaited) })
}

// Calendar is the last piece of news that comes with a calendar event, or nil.
func (l League) Calendar() *league.Happening {
	for _, news := range slices.Backward(l.News) {
		if !news.Night.At.IsZero() {
			return &news
		}
	}
	return nil
}

// Next is the number of the game that is being, or will be, arranged.
func (l League) Next() int {
	if l.Phase == string(league.Playing) && l.Changeable {
		return l.Games
	}
	return l.Games + 1
}

// StartNews is the kind of the letter's news about the start, or "".
func (l League) StartNews() league.HappeningKind {
	kinds := []league.HappeningKind{league.Begun, league.Rescheduled, league.Relinked}
	if at := slices.IndexFunc(kinds, l.Has); at >= 0 {
		return kinds[at]
	}
	return ""
}

// NamedAfter reports whether a team has no name but that of its first member, as when the manager asks an address.
func (t Team) NamedAfter() bool {
	return len(t.Members) > 0 && strings.EqualFold(strings.TrimRight(t.Name, "0123456789 "), strings.TrimRight(t.Members[0], "0123456789 "))
}

// Entry is one team, and its part in the current or latest game.
type Entry struct {
	Name      string
	Number    game.Seat // 0 on the waiting list
	Members   []string
	Character game.Card
	Reply     string // "", awaited, yes, no or silent
	Place     game.Seat
	AnswerBy  time.Time
	Dropped   bool
	Heir      string    // the team that has its place
	Given     game.Seat // the place that it is to have for good
}

// NamedAfter is as for a Team.
func (e Entry) NamedAfter() bool { return Team{Name: e.Name, Members: e.Members}.NamedAfter() }

// OfLeague returns one notice for each person who is due a letter. With
// withoutAnswer, the sender of the mail in hand gets none unless there is news.
func OfLeague(l *league.League, withoutAnswer bool) []Notice {
	var notices []Notice
	outcome := l.Outcome()
	report := reportOf(outcome.Finished)
	for _, person := range slices.Concat(l.People, outcome.Left) {
		answer, answered := outcome.Answers[person.Person]
		failed := person.Person == l.Keeper && outcome.Failures != nil
		due := answered && (!answer.Direct || !withoutAnswer) || outcome.News[person.Person] != nil || failed
		if !due || l.Stopped(person) && !answer.Direct {
			continue
		}
		shown := leagueFor(l, person)
		shown.AskedStandings = answer.Standings && !answer.Refused()
		if shown.Has(league.Finished) {
			shown.Report = report
		}
		n := toMember(person.Member, l.Name).add(shown)
		if answered {
			n = n.answering(answer)
		}
		if failed {
			n = n.add(Failures(outcome.Failures))
		}
		if l.Stopped(person) {
			n = n.add(Farewell{})
		}
		notices = append(notices, n)
	}
	return notices
}

// OfMember is a league's letter to one of its people.
func OfMember(l *league.League, member *league.Member) Notice {
	return toMember(member.Member, l.Name).add(leagueFor(l, member))
}

func leagueFor(l *league.League, person *league.Member) League {
	shown := League{Name: l.Name, Box: l.Box, Link: l.Terms.Link, Language: l.Terms.Language, Phase: string(l.Phase), Game: l.Game, Games: l.Games,
		Keeper: person.Person == l.Keeper, Manager: person.Person == l.Manager, Subscriber: person.Subscriber,
		AnswerBy: l.Round.AnswerBy, StartBy: l.Round.StartBy, News: l.Outcome().News[person.Person], topic: l.Topic(),
		Standings: l.Standings(), Past: l.Past, Start: l.Opening(), Vacancies: l.Vacancies(), Left: l.Member(person.Person) == nil}
	shown.MayAnswer, shown.Changeable = l.IsInvited(person.Person) || l.MayWithdraw(person.Person), l.Phase == league.Inviting || l.IsDealt()
	for _, team := range l.Teams {
		entry := entryOf(l, team)
		if slices.Contains(team.Members, person.Person) {
			shown.Mine, shown.Free = &entry, l.FreeCharacters(team)
		}
		shown.Teams = append(shown.Teams, entry)
	}
	return shown
}

func entryOf(l *league.League, team *league.Team) Entry {
	entry := Entry{Name: team.Name, Number: team.Number, Reply: string(team.Entry.Reply), Place: team.Entry.Place,
		Character: team.Entry.Character, AnswerBy: team.Entry.AnswerBy, Dropped: team.Dropped, Given: team.Given}
	if l.Table != nil && team.Entry.Reply == league.Awaited {
		entry.Character = l.CharacterAt(entry.Place)
	}
	if team.Number != 0 {
		entry.AnswerBy, entry.Character = l.Round.AnswerBy, cmp.Or(entry.Character, team.Character)
		if heir := l.Heir(team); heir != nil {
			entry.Heir = heir.Name
		}
	}
	for _, member := range team.Members {
		entry.Members = append(entry.Members, l.Member(member).Name())
	}
	return entry
}
