package league

import (
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/table"
	"casefile/mailer"
)

// Outcome is what a transaction leaves to be told.
type Outcome struct {
	News     map[*people.Person][]Happening
	Answers  map[*people.Person]table.Answer
	Failures []table.Failure // for the keeper
	// Finished is the game that has just been scored, or nil.
	Finished *table.Table
	// Left is the people who are no longer in the league, and may be due a last letter.
	Left []*Member
	// Enrolled is the addresses that the manager has put on a list, and so invited.
	Enrolled []string
	// Renamed is the records that have a new name, which the teams' past games take too.
	Renamed []Rename
}

// Rename is a team's old name and its new one.
type Rename struct{ From, To string }

// NameAfter is what a team is called after some renamings, which happen all at once.
func NameAfter(renamed []Rename, name string) string {
	if i := slices.IndexFunc(renamed, func(r Rename) bool { return strings.EqualFold(r.From, name) }); i >= 0 {
		return renamed[i].To
	}
	return name
}

// Happening is one piece of a league's news.
type Happening struct {
	Kind  HappeningKind
	Team  string
	Place game.Seat
	// By is the officer who did it, and Text what they announced.
	By   mailer.Address
	Text string
	// Night goes into the reader's calendar, or with Off comes out of it. Off also marks a no.
	Night Night
	Off   bool
}

// HappeningKind names a message under "happening".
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
	Announced      HappeningKind = "announced"
	Extended       HappeningKind = "extended"
	Cancelled      HappeningKind = "cancelled"
	AnsweredFor    HappeningKind = "answered-for"
	Added          HappeningKind = "added"
	NewTeam        HappeningKind = "new-team"
	RosterChanged  HappeningKind = "roster-changed"
	SubscribedBy   HappeningKind = "subscribed-by"
	Removed        HappeningKind = "removed"
	Dropped        HappeningKind = "dropped"
	KeptOn         HappeningKind = "kept-on"
	Withdrew       HappeningKind = "withdrew"
	Seated         HappeningKind = "seated"
	PlaceGiven     HappeningKind = "place-given"
	PlaceTakenBack HappeningKind = "place-taken-back"
	LeagueClosed   HappeningKind = "closed"

	Begun       = HappeningKind(table.Begun)
	Rescheduled = HappeningKind(table.Rescheduled)
	Relinked    = HappeningKind(table.Relinked)
)

// Outcome returns what there is to tell. The caller must not change it.
func (l *League) Outcome() Outcome { return l.outcome }

func (l *League) tell(news Happening, readers ...*people.Person) {
	for _, p := range readers {
		if !slices.Contains(l.outcome.News[p], news) {
			l.outcome.News[p] = append(l.outcome.News[p], news)
		}
	}
}

// officer is the keeper or the manager, as their letters name them.
func (l *League) officer(p *people.Person) mailer.Address {
	return mailer.Address{Name: l.Member(p).Name(), Email: p.Address}
}

func (l *League) tellEveryone(news Happening) {
	for _, member := range l.People {
		l.tell(news, member.Person)
	}
}

// Answer sends a person the league's letter with an answer. If they spoke for
// their team, their team-mates hear of it too.
func (l *League) Answer(p *people.Person, answer table.Answer) {
	if team := l.TeamOf(p); team != nil && answer.Played.Any(order.OfInvitation) {
		for _, mate := range team.Members {
			l.outcome.Answers[mate] = table.Answer{By: l.Member(p).Name(), Played: answer.Played.Only(order.OfInvitation)}
		}
	}
	l.outcome.Answers[p] = answer
}

// ReportFailure tells the keeper that a letter did not arrive.
func (l *League) ReportFailure(failure table.Failure) {
	l.outcome.Failures = append(l.outcome.Failures, failure)
}
