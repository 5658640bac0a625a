package lobby

import (
	"casefile/internal/reason"
	"casefile/internal/table"
)

// RefuseMove says why a person could not have another address: somebody else who is asked has its mailbox (C3).
func (i *Invitation) RefuseMove(from, to string) error {
	for _, p := range i.People {
		if p.Address != from && table.SameMailbox(p.Address, to) && (i.IsDraft() || i.Phase == Open) {
			return reason.Reason{Kind: reason.InvitedToo, Name: to}
		}
	}
	return nil
}

// Move gives a person another address (T10). If they may yet answer, they get their letter there.
func (i *Invitation) Move(from, to string) {
	p := i.Person(from)
	if p.Address, p.Unreachable = to, false; i.Host == from {
		i.Host = to
	}
	if i.Phase == Open && p.Reply != No && !p.Stopped && (i.Kind != Watch || p == i.Watcher()) {
		i.Answer(to, table.Answer{})
	}
}
