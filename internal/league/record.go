package league

import (
	"fmt"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/table"
	"casefile/internal/when"
)

// State is the record of a league. It is small and always read whole, so it is
// stored as one document; the names in the tags are the database's format.
type State struct {
	Name string    `json:"-"`
	Box  *game.Box `json:"-"`

	Refutation game.Refutation `json:"refutation"`
	Dice       int             `json:"dice"`
	HostPlays  bool            `json:"host_plays"`
	Seed       string          `json:"seed,omitempty"`
	Terms      table.Terms     `json:"terms"`
	FillTime   time.Duration   `json:"fill_time_ns"`

	Keeper  *people.Person `json:"keeper"`
	Manager *people.Person `json:"manager"`
	// People is everyone in the league, whatever their part.
	People []*Member `json:"people"`
	// Teams is the teams of record by number, then the waiting list in order.
	Teams []*Team `json:"teams"`
	// Listed is where a roster last put each address, by its digest. What differs was changed by mail.
	Listed map[string]Place `json:"listed,omitempty"`

	Phase Phase `json:"phase"`
	Round Round `json:"-"`
	// Rounds counts the invitations, so that a reply about one game declines no other.
	Rounds int `json:"rounds,omitempty"`
	// Game is the current or latest game, and Games how many have been started.
	Game  string `json:"game,omitempty"`
	Games int    `json:"games"`
	// Opener is the team that played first in the last finished game.
	Opener game.Seat  `json:"opener"`
	Record []Standing `json:"record"`
	// Past is the finished games, oldest first. It is read from the games themselves.
	Past []Result `json:"-"`
	// Night is the start that the current or latest invitation gave, if it gave one.
	Night Night `json:"night,omitzero"`
}

// Phase is where a league is in its cycle.
type Phase string

// The phases.
const (
	Resting  Phase = "resting"
	Inviting Phase = "inviting"
	Playing  Phase = "playing"
	Closed   Phase = "closed"
)

// Round is the timers of an invitation. Each is cleared when it fires.
type Round struct {
	RemindAt time.Time
	AnswerBy time.Time
	StartBy  time.Time
}

// Night is the set start of a game.
type Night struct {
	At time.Time `json:"-"`
	// CalledAt is when the invitation went out, and tells one night from another.
	CalledAt time.Time `json:"called_at"`
	Game     int       `json:"game"`
	// FirstAt is the start that it first had, if it has been moved. Revision counts the changes to its event.
	FirstAt  time.Time `json:"first_at,omitzero"`
	Revision int       `json:"revision,omitempty"`
}

// Result is one finished game.
type Result struct {
	Number int
	Game   string
	Began  time.Time
	// Winner is 0 if nobody solved it. Team is "" if a bot did, even in a seat that a team had left.
	Winner game.Seat
	Team   string
}

// Member is one person in a league.
type Member struct {
	people.Member
	Subscriber bool `json:"subscriber,omitempty"`
	Seen       int  `json:"seen,omitempty"` // entries of the current game's public view
}

// Team is a team of record, or with no Number a waiting one.
type Team struct {
	Name      string           `json:"name"`
	Number    game.Seat        `json:"number,omitempty"`
	Character game.Card        `json:"character,omitempty"`
	Members   []*people.Person `json:"members"`
	Dropped   bool             `json:"dropped,omitempty"` // from the next invitation on
	Kept      bool             `json:"kept,omitempty"`    // a replacement that is to stay in its place
	Given     game.Seat        `json:"given,omitempty"`   // the place that is a waiting team's from the next invitation on
	Entry     Entry            `json:"entry,omitzero"`
}

// Entry is a team's part in the current or latest game.
type Entry struct {
	Reply Reply `json:"reply,omitempty"`
	// Place is the number that it was asked to fill, or has taken.
	Place     game.Seat `json:"place,omitempty"`
	Character game.Card `json:"character,omitempty"`
	// AskedAt is when its invitation or offer was queued, until the time that took to send has been made up.
	AskedAt time.Time `json:"-"`
	// AnswerBy is when an offer to a waiting team lapses.
	AnswerBy time.Time `json:"-"`
}

// Reply is a team's latest answer, or "" if it has not been asked.
type Reply string

// The replies.
const (
	Awaited Reply = "awaited"
	Yes     Reply = "yes"
	No      Reply = "no"
	Silent  Reply = "silent"
)

// Standing is one team's cumulative record.
type Standing struct {
	Team             string `json:"team"`
	Played           int    `json:"played"`
	Won              int    `json:"won"`
	WrongAccusations int    `json:"wrong_accusations"`
}

// Member returns a person's entry, or nil.
func (l *State) Member(p *people.Person) *Member {
	if at := slices.IndexFunc(l.People, func(m *Member) bool { return m.Person == p }); at >= 0 {
		return l.People[at]
	}
	return nil
}

// Stopped reports whether a member has ended their mail. The league cannot run without its officers, so theirs goes on.
func (l *State) Stopped(m *Member) bool { return m.Stopped() && !l.IsOfficer(m.Person) }

// IsOfficer reports whether somebody is the keeper or the manager.
func (l *State) IsOfficer(p *people.Person) bool { return p == l.Keeper || p == l.Manager }

// Links lists every place in which the record points to a person.
func (l *State) Links() []**people.Person {
	links := []**people.Person{&l.Keeper, &l.Manager}
	for _, member := range l.People {
		links = append(links, &member.Person)
	}
	for _, team := range l.Teams {
		for i := range team.Members {
			links = append(links, &team.Members[i])
		}
	}
	return links
}

// Timers lists the times that are stored apart from the document.
func (l *State) Timers() []when.Timer {
	timers := []when.Timer{{Name: "remind", At: &l.Round.RemindAt}, {Name: "answer", At: &l.Round.AnswerBy},
		{Name: "start", At: &l.Round.StartBy}, {Name: "night", At: &l.Night.At, Quiet: true}}
	for i, team := range l.Teams {
		timers = append(timers, when.Timer{Name: fmt.Sprint("offer ", i), At: &team.Entry.AnswerBy},
			when.Timer{Name: fmt.Sprint("asked ", i), At: &team.Entry.AskedAt, Quiet: true})
	}
	return timers
}

// Topic is the league as a letter that is written now sees it.
func (l *State) Topic() question.Topic {
	return question.Topic{Role: question.League, ID: l.Name, Seen: l.Rounds}
}
