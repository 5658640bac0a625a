package role

import (
	"errors"
	"slices"

	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/work"
)

// place is a running game, a league or an open invitation.
type place interface {
	RefuseMove(p *people.Person, to string) error
	Moved(p, twin *people.Person)
}

// placesToMove lists where a person is, unless the new address is refused anywhere.
func placesToMove(u *work.Unit, p *people.Person, to string) (places []place, err error) {
	switch {
	case to == p.Address:
		return nil, reason.Reason{Kind: reason.SameAddress, Name: to}
	case people.SameMailbox(to, u.Address.Email):
		return nil, reason.Reason{Kind: reason.OwnMailbox, Name: to}
	}
	ids, err := u.Tx.RunningGamesKnownTo(p)
	tables, tablesErr := store.LoadEach(ids, err, u.Table)
	theirs, err := u.PlacesOf(p)
	if err := errors.Join(tablesErr, err); err != nil {
		return nil, err
	}
	places = slices.Concat(asPlaces(tables), asPlaces(theirs.Leagues), asPlaces(theirs.Invitations))
	for _, place := range places {
		if err := place.RefuseMove(p, to); err != nil {
			return nil, err
		}
	}
	return places, nil
}

func asPlaces[P place](all []P) (places []place) {
	for _, p := range all {
		places = append(places, p)
	}
	return places
}

// AskToMove asks a new address whether it is a person's, in place of any earlier request of
// theirs. It returns the question for the old address, which must agree too.
func AskToMove(u *work.Unit, p *people.Person, to string) (*question.Question, error) {
	if _, err := placesToMove(u, p, to); err != nil {
		return nil, err
	}
	if err := u.Ledger().Invite(p.Address, to); err != nil {
		return nil, err
	}
	twin, twinErr := u.Tx.Enrol(to)
	if err := errors.Join(twinErr, DropMove(u, p)); err != nil {
		return nil, err
	}
	if asked := AskAboutMove(u, twin, p, to); !twin.Barred {
		Self{Unit: u, Person: twin}.Answer(table.Answer{Question: asked, Alone: true})
	}
	return AskAboutMove(u, p, p, to), nil
}

// AskAboutMove makes one party's question.
func AskAboutMove(u *work.Unit, party, p *people.Person, to string) *question.Question {
	q := question.New(question.Move, question.Topic{}, party, question.Content{}, u.At)
	q.About, q.Address = p, to
	u.Tx.Keep(q)
	return q
}

// DropMove ends a person's request to move, with any yes that it has had.
func DropMove(u *work.Unit, p *people.Person) error {
	asked, err := u.Tx.Moves(p)
	for _, q := range asked {
		q.Close(question.Dropped)
		q.State = question.Dropped
	}
	return err
}

// Move changes a person's address or, if their games have since come to forbid that, nothing.
func Move(u *work.Unit, p *people.Person, to string) error {
	places, err := placesToMove(u, p, to)
	if err != nil {
		return err
	}
	twin, err := u.Tx.Enrol(to)
	if err != nil {
		return err
	}
	for _, place := range places {
		place.Moved(p, twin)
	}
	return errors.Join(u.Tx.DropUnsent(p.Address), u.Tx.MovePerson(p, twin, u.At))
}
