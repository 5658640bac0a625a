package role

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/lobby"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/work"
	"casefile/parser"
)

// Held is a role, as the letter that a mail answers saw it.
type Held struct {
	Role
	// Own says that the letter was sent in this role.
	Own bool
	// Seen is that of the letter's topic. It is -1 if the letter knew nothing of it.
	Seen int
}

// Sender is a person, with the roles that a letter gives them.
type Sender struct {
	*work.Unit
	Person *people.Person
	// Roles starts with the letter's own, or failing that the nearest.
	Roles []Held
	// Written is the date on their mail.
	Written time.Time
	// Vouched is the member beside whom an "allow" would put an address, if that is not the sender.
	Vouched *people.Person
}

// For finds every role that a person has in a topic's game or league. seen is all that the letter was about.
func For(u *work.Unit, p *people.Person, topic question.Topic, seen []question.Topic) (Sender, error) {
	f := finder{Unit: u, person: p}
	err := f.add(topic)
	s := Sender{Unit: u, Person: p}
	for _, r := range f.roles {
		held, now := Held{Role: r, Seen: -1}, r.Topic()
		for _, then := range seen {
			if then.ID == now.ID && then.IsGame() == now.IsGame() {
				held.Seen, held.Own = then.Seen, held.Own || then.Role == now.Role
			}
		}
		s.Roles = append(s.Roles, held)
	}
	rank := func(h Held) int { // the order of the letter's topics
		if at := slices.IndexFunc(seen, func(t question.Topic) bool { return t.Role == h.Topic().Role && t.ID == h.Topic().ID }); at >= 0 {
			return at
		}
		return len(seen)
	}
	slices.SortStableFunc(s.Roles, func(a, b Held) int { return rank(a) - rank(b) })
	return s, err
}

// finder collects a person's roles. A game leads to its league and its rematch, and those to their game.
type finder struct {
	*work.Unit
	person *people.Person
	roles  []Role
}

func (f *finder) add(topic question.Topic) error {
	switch {
	case topic.IsGame():
		t, err := f.addGame(topic.ID, true)
		switch {
		case err != nil:
			return err
		case t.League != "":
			return f.addLeague(t.League, false)
		case !t.Play.PublicView().Over:
			return nil
		}
		open, err := f.InvitationsAbout(t, lobby.Rematch)
		for _, i := range open {
			f.addGuest(i)
		}
		return err
	case topic.Role == question.League:
		return f.addLeague(topic.ID, true)
	}
	i, err := f.Invitation(topic.ID)
	if errors.Is(err, store.ErrNotFound) { // it is long over
		return nil
	} else if err != nil {
		return err
	}
	f.addGuest(i)
	if id := cmp.Or(i.Game, i.About); id != "" {
		_, err = f.addGame(id, false)
	}
	return err
}

// addGame leaves out a game that ended long ago, unless the letter was about it.
func (f *finder) addGame(id string, own bool) (*table.Table, error) {
	t, err := f.Table(id)
	if err != nil || !own && t.IsClosed() {
		return t, err
	}
	if seat, seated := SeatOf(t, f.person); seated {
		f.roles = append(f.roles, seat)
	}
	if t.Host == f.person {
		f.roles = append(f.roles, Host{Table: t})
	}
	return t, nil
}

func (f *finder) addGuest(i *lobby.Invitation) {
	if guest, invited := GuestOf(f.Unit, i, f.person); invited {
		f.roles = append(f.roles, guest)
	}
}

func (f *finder) addLeague(name string, withGame bool) error {
	l, err := f.League(name)
	if err != nil {
		return err
	}
	if member, in := LeagueOf(f.Unit, l, f.person); in {
		f.roles = append(f.roles, member)
	}
	if withGame && l.Game != "" {
		_, err = f.addGame(l.Game, false)
	}
	return err
}

// Likeliest finds the roles whose letter a person most needs: those in a game that waits for them, else in the latest
// that they play, else the latest that they host, else a league. It finds none for somebody who is in none.
func Likeliest(u *work.Unit, p *people.Person) (Sender, error) {
	seated, seatedErr := u.Tx.RunningGamesOf(p)
	known, knownErr := u.Tx.RunningGamesKnownTo(p)
	leagues, err := u.Tx.LeaguesOf(p)
	if err := errors.Join(seatedErr, knownErr, err); err != nil {
		return Sender{}, err
	}
	for kind, ids := range [][]string{seated, known, leagues} {
		for _, id := range ids {
			topic := question.Topic{Role: []question.Role{question.Seat, question.Host, question.League}[kind], ID: id, Seen: -1}
			if s, err := For(u, p, topic, []question.Topic{topic}); err != nil || s.Roles != nil && s.Roles[0].Own && !s.Stopped() {
				return s, err
			}
		}
	}
	return Sender{Unit: u, Person: p}, nil
}

// Stopped reports whether the sender has ended the mail that the letter was part of.
func (s Sender) Stopped() bool {
	if _, personal := s.Roles[0].Role.(Self); personal {
		return s.Person.HasStopped && !slices.ContainsFunc(s.Roles[1:], func(r Held) bool { return !r.Stopped() })
	}
	return s.Roles[0].Stopped()
}

// Seat is the sender's, if the letter leads to one.
func (s Sender) Seat() (Seat, bool) {
	for _, held := range s.Roles {
		if seat, seated := held.Role.(Seat); seated {
			return seat, true
		}
	}
	return Seat{}, false
}

// Parts is all the roles whose orders the sender may give.
func (s Sender) Parts() (parts order.Role, err error) {
	seated, err := s.Tx.IsSeated(s.Person)
	if parts = order.Somebody; seated {
		parts |= order.Seated
	}
	for _, r := range s.Roles {
		if parts |= r.Parts(); r.Parts().Has(order.Member) && (r.Own || r.AsksYesOrNo() || r.mayWithdraw()) {
			parts |= order.Invitee
		}
	}
	return parts, err
}

// Reader gives the parser for the sender's mail, and adds what their roles know to the situation.
// With mayAllow, a bare "allow" is an order whatever they are.
func (s Sender) Reader(situation *parser.Situation, mayAllow bool) (*parser.Parser, error) {
	var box *game.Box
	for _, r := range slices.Backward(s.Roles) {
		box = cmp.Or(r.Describe(situation), box)
	}
	if situation.View != nil {
		box = situation.View.Box
	}
	parts, err := s.Parts()
	if mayAllow {
		parts |= order.Member
	}
	return s.Parser(box, parts).In(s.Language()), err
}
