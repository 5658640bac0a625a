package letter

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

// League is a league as one person is shown it. It holds no secret of a running game.
type League struct {
	Name  string
	Box   *game.Box
	Link  string
	Phase string // resting, inviting or playing
	Game  string // the current or latest
	Games int

	// The reader's parts.
	Keeper, Manager, Subscriber bool
	Mine                        *Entry
	Free                        []game.Card // characters that their team could pick

	Teams             []Entry
	Vacancies         []game.Seat
	AnswerBy, StartBy time.Time
	Standings         []Standing

	News   []Happening
	Report *Report
}

// AwaitsReader reports whether the reader's team has an invitation to answer.
func (l *League) AwaitsReader() bool { return l.Mine != nil && l.Mine.Reply == "awaited" }

// Has reports whether the letter brings news of a kind.
func (l *League) Has(kind HappeningKind) bool {
	return slices.ContainsFunc(l.News, func(h Happening) bool { return h.Kind == kind })
}

// Next is the number of the game that is being, or will be, arranged.
func (l *League) Next() int { return l.Games + 1 }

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
	Heir      string // the team that has its place
}

// Standing is one team's cumulative record.
type Standing struct {
	Team                          string
	Played, Won, WrongAccusations int
}

// WinRate is the share of its games that the team won.
func (s Standing) WinRate() string {
	return fmt.Sprintf("%.0f%%", 100*float64(s.Won)/float64(max(s.Played, 1)))
}

// Happening is one piece of a league's news.
type Happening struct {
	Kind  HappeningKind
	Team  string
	Place game.Seat
}

// HappeningKind names a template under "league/news".
type HappeningKind string

// The kinds of news.
const (
	Founded        HappeningKind = "founded"
	Subscribed     HappeningKind = "subscribed"
	InvitationsOut HappeningKind = "invitations-out"
	Invited        HappeningKind = "invited"
	Reminded       HappeningKind = "reminded"
	EmptyPlace     HappeningKind = "empty-place"
	Declined       HappeningKind = "declined"
	Unanswered     HappeningKind = "unanswered"
	Offered        HappeningKind = "offered"
	OfferClosed    HappeningKind = "offer-closed"
	Filled         HappeningKind = "filled"
	Started        HappeningKind = "started"
	StartedWithout HappeningKind = "started-without"
	CalledOff      HappeningKind = "called-off"
	Abandoned      HappeningKind = "abandoned"
	Finished       HappeningKind = "finished"
)

// Tell is the sentence for a piece of a league's news.
func (p *page) Tell(h Happening) (string, error) {
	return p.wording.sentence("league/news/"+string(h.Kind), happeningPage{p, h})
}

type happeningPage struct {
	*page
	H Happening
}

// Report is a league's finished game (L7).
type Report struct {
	Case  *Case        // as the public saw it
	Views []*game.View // each seat's

	once     sync.Once // for all its readers
	insights []Insight
}

// Insight is when a seat could have known each part of the case file: a turn,
// 0 for the deal, or -1 for never.
type Insight struct {
	Seat  game.Seat
	Turns [3]int
}

// Insights is who knew what when.
func (r *Report) Insights() []Insight {
	r.once.Do(func() {
		for _, view := range r.Views {
			r.insights = append(r.insights, Insight{view.Seat, deduce.Fixed(view)})
		}
	})
	return r.insights
}

// Inquiry is one suggestion and how it ended.
type Inquiry struct {
	game.Suggested
	Turn      int
	Disprover game.Seat
	Unrefuted bool
}

// Inquiries is the log of suggestions.
func (r *Report) Inquiries() []Inquiry {
	var all []Inquiry
	for _, entry := range r.Case.View.Log {
		switch fact := entry.Fact.(type) {
		case game.Suggested:
			all = append(all, Inquiry{Suggested: fact, Turn: entry.Turn})
		case game.Disproved:
			all[len(all)-1].Disprover = fact.Seat
		case game.Unrefuted:
			all[len(all)-1].Unrefuted = true
		}
	}
	return all
}
