package notice

import (
	"cmp"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/table"
	"casefile/mailer"
)

// WithSeat adds a game as the reader's seat in it knows it, if they have one.
func (n Notice) WithSeat(t *table.Table) Notice { return n.withSeat(viewsOf(t), nil) }

// ToSeat is a member's letter as things stand.
func ToSeat(t *table.Table, member *table.Member) Notice {
	return toMember(member.Member, topicOf(t)).WithSeat(t)
}

// WithStatus has the letter say how things stand, as though its reader had asked.
func (n Notice) WithStatus() Notice { return n.add(Answer{Answer: table.Answer{Status: true}}) }

// views gives team-mates one view between them, so that their board is drawn once.
type views struct {
	*table.Table
	made, ahead map[game.Seat]game.SeatView
}

func viewsOf(t *table.Table) views {
	return views{t, map[game.Seat]game.SeatView{}, map[game.Seat]game.SeatView{}}
}

func (t views) of(seat *table.Seat) game.SeatView {
	if _, made := t.made[seat.Number]; !made {
		t.made[seat.Number] = t.Play.View(seat.Number)
	}
	return t.made[seat.Number]
}

// withSeat lets a digest adjust the section.
func (n Notice) withSeat(t views, adjust func(*Seat)) Notice {
	seat, member := t.Member(n.person)
	if seat == nil {
		return n
	}
	outcome := t.Outcome()
	s := Seat{Game: gameOf(t.Table, t.of(seat).Box, t.of(seat).Log, member.Seen), View: t.of(seat), topic: t.Topic(question.Seat, seat.Number),
		Seating: Seating{UpdatesAll: member.UpdatesAll, AwayUntil: seat.AwayUntil, Hint: t.Play.Hint(seat.Number),
			TurnsOnly: member.TurnsOnly, Plan: seat.Plan, PlanNews: outcome.Plans[seat.Number], Nudged: outcome.Nudged == seat.Number, StartNews: outcome.StartNews}}
	s.Planning = t.Terms.Brisk && seat.Plan == nil && !seat.Accusation.IsOpen() && s.View.Asked() == "" && s.View.Halt == "" &&
		s.View.Player(seat.Number).Control == game.Person && t.IsBetweenTurns(seat)
	answer, answered := outcome.Answers[n.person]
	s.Unasked = t.Terms.Live && s.View.Asked() == game.ForTurn && !s.Nudged && (!answered || answer.Empty)
	if s.Started = seat.Number == t.Terms.Starter; adjust != nil {
		adjust(&s)
	}
	if _, made := t.ahead[seat.Number]; s.Planning && !made {
		t.ahead[seat.Number] = s.View.NextTurn()
	}
	s.Ahead = t.ahead[seat.Number]
	// Only the awaited seat learns the deadline: a private question restarts it.
	if s.Asks() != "" {
		if !t.Terms.Live {
			s.Due, s.Late, s.Clock = t.Due(), t.Clock.Reminded, t.Clock.Serial
		}
		if t.Accusing() && adjust == nil {
			n = n.asking(seat.Accusation, false)
		}
	}
	// A reminder may be dropped unsent, so its news must come again.
	if s.Reminder = outcome.Reminding && s.View.Asked() != ""; s.Reminder {
		return n.add(s)
	}
	return n.add(s).marking(&member.Seen, len(s.View.Log))
}

// ToHost is the notice that brings a game's host what they have not seen.
func ToHost(t *table.Table) Notice {
	audit, seen := t.Play.HostView(), t.HostSeen
	told := len(audit.Log)
	if t.Ended() && (audit.Rules.HostPlays || t.Terms.Live || t.Terms.WasLive) {
		seen = 0 // everything held back comes now
	} else if t.Terms.Live && !audit.Over { // their screen may be shared
		seen = len(slices.DeleteFunc(slices.Clone(audit.Log[:seen]), func(entry game.Entry) bool { return entry.Private }))
		audit = t.Play.PublicView().ForHost()
	}
	shown := gameOf(t, audit.Box, audit.Log, seen)
	if audit.Rules.HostPlays {
		shown.Recap = nil // their seat's letter has it
	}
	return toMember(people.Member{Person: t.Host}, topicOf(t)).
		add(HostCopy{Game: shown, View: audit, topic: t.Topic(question.Host, 0), Alerts: t.Outcome().Alerts}).marking(&t.HostSeen, told)
}

// WithOneLetterToHost leaves a host who plays with only their seat's letter, at a game's start or its end. Their
// host's letter would have no secret yet, or else would tell the same story again, so it rides along as told.
func WithOneLetterToHost(notices []Notice, t *table.Table) []Notice {
	theirs := func(n Notice) bool { return n.person == t.Host && n.topic == topicOf(t) }
	asHost := slices.IndexFunc(notices, func(n Notice) bool { return theirs(n) && All[HostCopy](n) != nil })
	asPlayer := slices.IndexFunc(notices, func(n Notice) bool { return theirs(n) && All[Seat](n) != nil && All[Farewell](n) == nil })
	if asHost < 0 || asPlayer < 0 || notices[asHost].Answers() && notices[asPlayer].Answers() {
		return notices
	}
	notices = slices.Clone(notices)
	rest := notices[asHost]
	rest.sections = slices.DeleteFunc(rest.Sections(), func(s Section) bool { _, isCopy := s.(HostCopy); return isCopy })
	notices[asPlayer] = notices[asPlayer].Joined(rest)
	return slices.Delete(notices, asHost, asHost+1)
}

func threadOf(t *table.Table, seen int) Thread {
	public := t.Play.PublicView()
	return Thread{Game: gameOf(t, public.Box, public.Log, seen), View: public}
}

func topicOf(t *table.Table) string { return cmp.Or(t.League, t.ID) }

func gameOf(t *table.Table, box *game.Box, log []game.Entry, seen int) Game {
	return Game{ID: t.ID, Name: cmp.Or(t.Terms.Name, box.Theme().Title), League: t.League, Number: t.Terms.Number, Link: t.Terms.Link, OpensAt: t.OpensAt,
		Seen: seen, Page: t.Page, Teams: TeamsOf(t.Game),
		Language: t.Terms.Language, Brisk: t.Terms.Brisk, Live: t.Terms.Live, Notebook: t.Terms.Notebook, TurnTime: t.Terms.TurnTime, Grace: t.Terms.Grace, Recap: recapIn(t, log[seen:])}
}

// TeamsOf says who plays each seat of a game, and who played it before.
func TeamsOf(g *table.Game) (teams []Team) {
	for _, seat := range g.Seats {
		team := teamOf(seat.Number, seat.Team, seat.Members)
		for number := range table.Replacements(g.Play.PublicView().Log, seat.Number) {
			team.Earlier = append(team.Earlier, teamOf(seat.Number, "", slices.DeleteFunc(slices.Clone(seat.Former), func(m *table.Member) bool { return m.Replacement != number+1 })))
		}
		teams = append(teams, team)
	}
	return teams
}

func teamOf(seat game.Seat, name string, members []*table.Member) Team {
	team := Team{Seat: seat, Name: name}
	for _, member := range members {
		if team.Members = append(team.Members, member.Name()); isNamedAfter(team.Name, member) {
			team.Name = ""
		}
	}
	return team
}

// isNamedAfter reports whether a league made a team's name from a member's, as "Yan" or "Yan 2".
func isNamedAfter(team string, member *table.Member) bool {
	names := []string{member.Name(), member.Given, people.NameOf(mailer.Address{Email: member.Address})}
	return slices.Contains(names, team) || slices.Contains(names, strings.TrimSuffix(strings.TrimRight(team, "0123456789"), " "))
}
