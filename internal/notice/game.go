package notice

import (
	"cmp"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/table"
	"casefile/internal/table/view"
	"casefile/mailer"
)

// WithSeat adds a game as the reader's seat in it knows it, if they have one.
func (n Notice) WithSeat(t *table.Table) Notice { return n.withSeat(viewsOf(t), nil) }

// views gives team-mates one view between them, so that their board is drawn once.
type views struct {
	*table.Table
	made, ahead map[game.Seat]view.Seat
}

func viewsOf(t *table.Table) views {
	return views{t, map[game.Seat]view.Seat{}, map[game.Seat]view.Seat{}}
}

func (t views) of(seat *table.Seat) view.Seat {
	if _, made := t.made[seat.Number]; !made {
		t.made[seat.Number] = t.Play.View(seat.Number)
	}
	return t.made[seat.Number]
}

// withSeat lets a digest adjust the section.
func (n Notice) withSeat(t views, adjust func(*Seat)) Notice {
	seat, member := t.Member(n.to.Email)
	if seat == nil {
		return n
	}
	outcome := t.Outcome()
	if stranger := outcome.Stranger; stranger != nil && stranger.Seat == seat.Number {
		n = n.add(Stranger{stranger.Address, stranger.Token})
	}
	s := Seat{Game: gameOf(t.Table, t.of(seat).Box, t.of(seat).Log, member.Seen), View: t.of(seat), Token: seat.Token,
		Seating: Seating{UpdatesAll: member.UpdatesAll, AwayUntil: seat.AwayUntil, Hint: t.Play.Hint(seat.Number),
			TurnsOnly: member.TurnsOnly, Plan: seat.Plan, PlanNews: outcome.Plans[seat.Number], Nudged: outcome.Nudged == seat.Number}}
	s.Planning = t.Terms.Brisk && seat.Plan == nil && s.View.Asked() == "" && s.View.Halt == "" &&
		s.View.Player(seat.Number).Control == game.Person && t.IsBetweenTurns(seat)
	if adjust != nil {
		adjust(&s)
	}
	if _, made := t.ahead[seat.Number]; s.Planning && !made {
		t.ahead[seat.Number] = s.View.NextTurn()
	}
	s.Ahead = t.ahead[seat.Number]
	// Only the awaited seat learns the deadline: a private question restarts it.
	if s.Asks() != "" {
		s.Due, s.Late, s.Clock = t.Due(), t.Clock.Reminded, t.Clock.Serial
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
	if t.Ended() && audit.Rules.HostPlays {
		seen = 0 // everything held back comes now
	}
	return Notice{to: mailer.Address{Email: t.Host}, topic: topicOf(t)}.
		add(HostCopy{Game: gameOf(t, audit.Box, audit.Log, seen), View: audit, Token: t.HostToken, Alerts: t.Outcome().Alerts}).marking(&t.HostSeen, len(audit.Log))
}

func threadOf(t *table.Table, seen int) Thread {
	public := t.Play.PublicView()
	return Thread{Game: gameOf(t, public.Box, public.Log, seen), View: public}
}

func topicOf(t *table.Table) string { return cmp.Or(t.League, t.ID) }

func gameOf(t *table.Table, box *game.Box, log []game.Entry, seen int) Game {
	return Game{ID: t.ID, Name: cmp.Or(t.Terms.Name, box.Theme().Title), League: t.League, Number: t.Terms.Number, Link: t.Terms.Link, OpensAt: t.Terms.OpensAt,
		Seen: seen, Teams: TeamsOf(t.Game),
		Brisk: t.Terms.Brisk, Notebook: t.Terms.Notebook, TurnTime: t.Terms.TurnTime, Grace: t.Terms.Grace, Recap: recapIn(t, log[seen:])}
}

// TeamsOf says who plays each seat of a game.
func TeamsOf(g *table.Game) (teams []Team) {
	for _, seat := range g.Seats {
		team := Team{Seat: seat.Number, Name: seat.Team}
		for _, member := range seat.Members {
			team.Members = append(team.Members, table.NameOf(member.Mailbox()))
			if isNamedAfter(team.Name, member) {
				team.Name = ""
			}
		}
		teams = append(teams, team)
	}
	return teams
}

// isNamedAfter reports whether a league made a team's name from a member's, as "Yan" or "Yan 2".
func isNamedAfter(team string, member *table.Member) bool {
	names := []string{member.Name, table.NameOf(mailer.Address{Email: member.Address})}
	return slices.Contains(names, team) || slices.Contains(names, strings.TrimSuffix(strings.TrimRight(team, "0123456789"), " "))
}
