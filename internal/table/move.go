package table

import (
	"slices"

	"casefile/internal/reason"
)

// seatKnownTo returns the seat that an address has or had, and its place on it.
func (t *Table) seatKnownTo(address string) (*Seat, *Member) {
	for _, seat := range t.Seats {
		for _, member := range slices.Concat(seat.Members, seat.Former) {
			if member.Address == address {
				return seat, member
			}
		}
	}
	return nil, nil
}

// RefuseMove says why a person of this game could not have another address (C3, C13).
func (t *Table) RefuseMove(from, to string) error {
	seat, _ := t.seatKnownTo(from)
	if seat == nil && t.Play.PublicView().Rules.HostPlays { // a host who is sent no secret
		return nil
	}
	present, former := t.otherSeatOf(to, seat)
	switch {
	case present != nil:
		return reason.Reason{Kind: reason.SharesMailbox, Name: to, Seat: present.Number}
	case former != nil:
		return reason.Reason{Kind: reason.HadSeat, Name: to, Seat: former.Number}
	case seat != nil && SameMailbox(to, t.Host) && !t.Play.PublicView().Rules.HostPlays:
		return reason.Reason{Kind: reason.IsHost, Name: to}
	}
	return nil
}

// Move gives a person another address, which RefuseMove has allowed, and briefs
// them there. The old one stays as a former member, since it has the seat's secrets.
func (t *Table) Move(from, to string) {
	if t.Host == from {
		t.Host = to
	}
	seat, old := t.seatKnownTo(from)
	if seat == nil {
		return
	}
	moved := *old
	moved.Address, moved.Seen = to, 0
	isNew := func(m *Member) bool { return m.Address == to }
	if !slices.Contains(seat.Members, old) {
		if known, _ := t.seatKnownTo(to); known == nil {
			seat.Former = append(seat.Former, &moved)
		}
		return
	}
	seat.Members = slices.DeleteFunc(seat.Members, isNew)
	seat.Members[slices.Index(seat.Members, old)] = &moved
	seat.Former = append(slices.DeleteFunc(seat.Former, isNew), old)
	t.stopAsking(seat, to)
	for _, sender := range []*string{&seat.Earlier.Sender, &seat.Pacing.PlanBy} {
		if *sender == from {
			*sender = to
		}
	}
}
