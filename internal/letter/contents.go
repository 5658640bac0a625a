package letter

import (
	"errors"
	"time"

	"casefile/game"
	"casefile/internal/notice"
	"casefile/internal/table"
	"casefile/mailer"
)

// contents is a notice's sections, under the names that templates know them by.
// It has a Case, a League, both, an Invitation or a Digest, or else is Personal.
type contents struct {
	To     mailer.Address
	Token  string
	Case   *gameCase
	League *leaguePart
	Digest *digestPart
	// Invitation may come with the Case that its reader watches.
	Invitation *notice.Invitation
	Answer     answerPart
	// Question leads the letter, or is all of it.
	Question *notice.Question
	// Note, and the mail that a restore has Lost, lead even that.
	Note     notice.Note
	Lost     notice.Unplayed
	Personal *notice.Personal
	Replaced *notice.Replaced
	// AwayFrom and AwayUntil are the reader's absence, if they have told of one.
	AwayFrom, AwayUntil time.Time
	Messages            notice.Messages
	Failures            []table.Failure
	Farewell, Seated    bool
	FirstEmptyAnswer    bool
	Record              *notice.Record
	Career              *notice.Career

	asks string
	web  string // as in Settings
	// language is the one that the reader has chosen, or "".
	language string
}

// Asks is what the letter's X-Casefile-Asks header says is awaited from its reader.
func (c contents) Asks() string { return c.asks }

// languages lists those that the letter could be in, best first: the reader's own, and then that of what it is about. Any may be "".
func (c contents) languages() []string {
	codes, cases, leagues := []string{c.language}, []*gameCase{c.Case}, []*leaguePart{c.League}
	if c.Digest != nil {
		cases, leagues = c.Digest.Cases, c.Digest.Leagues
	}
	for _, part := range cases {
		if part != nil {
			codes = append(codes, part.Language)
		}
	}
	for _, part := range leagues {
		if part != nil {
			codes = append(codes, part.Language)
		}
	}
	if c.Invitation != nil {
		codes = append(codes, c.Invitation.Language)
	}
	if c.Replaced != nil {
		codes = append(codes, c.Replaced.Language)
	}
	return append(codes, c.Answer.Language)
}

// gameCase is one game as the reader may see it. A view with no seat is the host's or the public's.
type gameCase struct {
	notice.Game
	notice.Seating
	View   *game.View
	Alerts []table.Alert

	own   game.SeatView
	ahead *game.View
	asks  game.Question
}

// Asks is what the game awaits from the reader.
func (c *gameCase) Asks() game.Question { return c.asks }

type leaguePart struct {
	notice.League
	Report *reportPart
}

type reportPart struct {
	Case      *gameCase // as the public saw it
	Insights  []notice.Insight
	Inquiries []notice.Inquiry
}

type digestPart struct {
	notice.Digest
	// Cases is the reader's own games, and those that they follow, that have news or wait on them.
	Cases       []*gameCase
	Leagues     []*leaguePart
	Invitations []notice.Invitation
}

// contentsOf sorts a notice's sections.
func contentsOf(n notice.Notice, token string) (c contents, err error) {
	c = contents{To: n.Reader(), Token: token, asks: n.Asks()}
	if n.Person() != nil {
		c.AwayFrom, c.AwayUntil, c.language = n.Person().AwayFrom, n.Person().AwayUntil, n.Person().Language
	}
	for _, section := range n.Sections() {
		switch s := section.(type) {
		case notice.Seat:
			err = c.addCase(&gameCase{Game: s.Game, Seating: s.Seating, View: s.View.Untyped(), own: s.View, ahead: s.Ahead.Untyped(), asks: s.Asks()})
		case notice.HostCopy:
			err = c.addCase(&gameCase{Game: s.Game, View: s.View.Untyped(), Alerts: s.Alerts})
		case notice.Thread:
			err = c.addCase(publicCase(s))
		case notice.League:
			c.addLeague(s)
		case notice.Invitation:
			c.addInvitation(s)
		case notice.Digest:
			c.Digest = &digestPart{Digest: s}
		case notice.Answer:
			c.Answer.Answer, c.Answer.Brief = s.Answer, s.Brief
		case notice.Question:
			c.Question = &s
		case notice.Personal:
			c.Personal = &s
		case notice.Replaced:
			c.Replaced = &s
		case notice.Unplayed:
			c.Lost = s
		case notice.FirstEmptyAnswer:
			c.FirstEmptyAnswer = true
		case notice.Note:
			c.Note = s
		case notice.LastAnswer:
			c.Answer.LastToday = true
		case notice.Failures:
			c.Failures = append(c.Failures, s...)
		case notice.Messages:
			c.Messages = append(c.Messages, s...)
		case notice.Farewell:
			c.Farewell = true
		case notice.Record:
			c.Record = &s
		case notice.Career:
			c.Career = &s
		case notice.Seated:
			c.Seated = true
		}
		if err != nil {
			return c, err
		}
	}
	return c, nil
}

func publicCase(t notice.Thread) *gameCase { return &gameCase{Game: t.Game, View: t.View.Untyped()} }

func (c *contents) addCase(part *gameCase) error {
	switch {
	case c.Digest != nil:
		c.Digest.Cases = append(c.Digest.Cases, part)
	case c.Case != nil:
		return errors.New("only a notice that starts as a digest can be about two games")
	default:
		c.Case = part
	}
	return nil
}

func (c *contents) addInvitation(i notice.Invitation) {
	if c.Digest != nil {
		c.Digest.Invitations = append(c.Digest.Invitations, i)
	} else {
		c.Invitation = &i
	}
}

func (c *contents) addLeague(l notice.League) {
	part := &leaguePart{League: l}
	if r := l.Report; r != nil {
		part.Report = &reportPart{Case: publicCase(r.Thread), Insights: r.Insights, Inquiries: r.Inquiries}
	}
	if c.Digest != nil {
		c.Digest.Leagues = append(c.Digest.Leagues, part)
	} else {
		c.League = part
	}
}
