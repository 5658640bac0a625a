package role

import (
	"slices"

	"casefile/game"
	"casefile/internal/bot/deduce"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/parser"
)

// Seat is a member of a seat.
type Seat struct {
	Table  *table.Table
	Seat   *table.Seat
	member *table.Member
}

// SeatOf is a person's seat in a game, if they have one.
func SeatOf(t *table.Table, p *people.Person) (Seat, bool) {
	seat, member := t.Member(p)
	return Seat{t, seat, member}, seat != nil
}

func (r Seat) Topic() question.Topic      { return r.Table.Topic(question.Seat, r.Seat.Number) }
func (r Seat) Member() *people.Member     { return &r.member.Member }
func (r Seat) Stopped() bool              { return r.member.Stopped() }
func (r Seat) AwaitsAnswer() bool         { return r.Table.Play.Waiting().Seat == r.Seat.Number }
func (r Seat) AsksYesOrNo() bool          { return false }
func (r Seat) Audiences() order.List      { return r.Table.AudiencesOf(r.member.Person) }
func (r Seat) Answer(answer table.Answer) { r.Table.Tell(r.member.Person, answer) }

func (r Seat) Stands(q *question.Question) bool { return r.Table.Stands(r.Seat, q) }

func (r Seat) Parts() order.Role {
	if r.Table.MaySteer(r.Seat) {
		return order.Player | order.StartersSeat
	}
	return order.Player
}

func (r Seat) Mates() (mates []*people.Person) {
	for _, member := range r.Seat.Members {
		mates = append(mates, member.Person)
	}
	return mates
}

// IsPolled reports whether a suggestion waits for the seat's answer.
func (r Seat) IsPolled() bool {
	return r.AwaitsAnswer() && r.Table.Play.Waiting().For == game.ForRefutation
}

// isParked reports whether the game has paused itself, so that a turn's order would wake it.
func (r Seat) isParked() bool {
	halt := r.Table.Play.PublicView().Halt
	return halt != "" && halt != game.ByHost
}

func (r Seat) Describe(s *parser.Situation) *game.Box {
	known := r.Table.Play.View(r.Seat.Number)
	if known.Asked() == "" && r.Table.IsBetweenTurns(r.Seat) {
		known = known.NextTurn()
	}
	if s.View = known.Untyped(); r.isParked() {
		s.View.Halt = ""
	}
	s.MayAccuse, s.Sender = r.mayAccuse, r.Member().Name()
	return describeTable(r.Table, s)
}

// mayAccuse reports whether the seat's notebook leaves three cards as the solution, or whether nobody has just disproved them.
func (r Seat) mayAccuse(cards game.Trio) bool {
	known, undisproved := r.Table.Play.View(r.Seat.Number).Untyped(), game.Trio{}
	var latest game.Trio
	for _, entry := range known.Log {
		switch fact := entry.Fact.(type) {
		case game.Suggested:
			latest = fact.Cards
		case game.Unrefuted:
			undisproved = latest
		}
	}
	notes := deduce.All(known)
	return cards == undisproved || !slices.ContainsFunc(cards[:], func(card game.Card) bool { return notes.InCaseFile(card) != deduce.Yes })
}

// describeTable gives the names of a game's teams and people, by which its host can also name a seat.
func describeTable(t *table.Table, s *parser.Situation) *game.Box {
	const shared = 0
	s.Seats = map[string]game.Seat{}
	for _, seat := range t.Seats {
		names := []string{seat.Team}
		for _, member := range seat.Members {
			names = append(names, member.Name())
		}
		for _, name := range names {
			if other, known := s.Seats[name]; known && other != seat.Number {
				s.Seats[name] = shared
			} else {
				s.Seats[name] = seat.Number
			}
		}
		s.Names = append(s.Names, names...)
	}
	return t.Play.PublicView().Box
}

func (r Seat) Doubt(mail table.Mail) error {
	return map[table.Freshness]error{
		table.Overtaken: reason.Reason{Kind: reason.Overtaken},
		table.Outdated:  reason.Reason{Kind: reason.OutdatedLetter},
		table.Late:      reason.Reason{Kind: reason.LateMail},
		table.HeldUp:    reason.Reason{Kind: reason.HeldUp},
		table.OutOfTurn: reason.Reason{Kind: reason.OutOfTurn},
		table.Settled:   ErrStale,
	}[r.Table.Freshness(mail)]
}

// check says why Obey would refuse a mail, from the seat's own view alone. It plays nothing, so a refusal tells no secret.
func (r Seat) check(mail table.Mail) error {
	if err := r.Table.Check(mail); err != nil || r.isParked() {
		return err
	}
	if refusal := r.Table.RefusePlay(r.Seat, mail.Orders); refusal != nil {
		return refusal
	}
	return nil
}

func (r Seat) Obey(mail table.Mail, answer *table.Answer) (table.Effect, error) {
	return r.Table.Receive(mail, answer)
}
