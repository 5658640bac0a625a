package referee

import (
	"errors"
	"slices"

	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/role"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
)

// maxTokenTries bounds the look-ups that one mail can cause.
const maxTokenTries = 50

// tokensIn lists what has the shape of a token: in the address, then the subject, then References, where the newest id is the last.
func tokensIn(recipients []string, subject string, references []string) (found []string) {
	references = slices.Clone(references)
	slices.Reverse(references)
	for _, place := range slices.Concat(recipients, []string{subject}, references) {
		if found = append(found, token.Find(place)...); len(found) >= maxTokenTries {
			return found[:maxTokenTries]
		}
	}
	return found
}

// firstValid looks tokens up. It gives zero if none is ours.
func firstValid(tx *store.Tx, candidates []string) (question.Token, error) {
	for _, candidate := range candidates {
		if letter, err := tx.Token(candidate); !errors.Is(err, store.ErrNotFound) {
			return letter, err
		}
	}
	return question.Token{}, nil
}

// reader returns the person to whom the letter was sent, if the mail comes from their mailbox. An order needs both,
// since anybody can forge a sender and players forward mail. So two people who share a mailbox are told apart by the token.
func (in inbound) reader(letter question.Token) (*people.Person, error) {
	candidates := []*people.Person{letter.Person}
	if letter.Person == nil && letter.Text != "" { // a whole seat shared it, as long as the host has not replaced them
		topic := letter.Topics[0]
		t, err := in.Table(topic.ID)
		if err != nil {
			return nil, err
		}
		candidates = nil
		for _, member := range t.Seat(topic.Seat).Members {
			if !table.ReplacedSince(t.Play.Events(), topic) {
				candidates = append(candidates, member.Person)
			}
		}
	}
	var found *people.Person
	for _, p := range candidates {
		if p != nil && (p.Address == in.mail.From.Email || found == nil && people.SameMailbox(p.Address, in.mail.From.Email)) {
			found = p
		}
	}
	return found, nil
}

// rolesIn gives a person the roles that they have in the first of a letter's topics in which they have any.
func (in inbound) rolesIn(letter question.Token, p *people.Person) (s role.Sender, err error) {
	s = role.Sender{Unit: in.Unit, Person: p}
	for _, topic := range letter.Topics[:min(len(letter.Topics), maxTokenTries)] {
		if topic.Role == question.Digest || p == nil {
			continue
		}
		if s, err = role.For(in.Unit, p, topic, letter.Topics); s.Roles != nil || err != nil {
			break
		}
	}
	if letter.Person == nil { // a token that a whole seat shared gives only that seat's orders
		s.Roles = slices.DeleteFunc(s.Roles, func(r role.Held) bool { return r.Topic().Role != question.Seat })
	}
	return s, err
}

// soleSpelling finds the one person whose mailbox the mail comes from, for a reply whose token a restore has undone.
func (in inbound) soleSpelling() (*people.Person, error) {
	known, err := in.Tx.Addresses()
	known = slices.DeleteFunc(known, func(address string) bool { return !people.SameMailbox(address, in.mail.From.Email) })
	if len(known) != 1 {
		return nil, err
	}
	return in.Tx.PersonAt(known[0])
}

// vouchedFor reports whether our provider vouches for the sender, if the host has asked that it must.
func (in inbound) vouchedFor() bool {
	return in.authServer == "" || in.mail.Authenticated(in.authServer)
}
