package referee

import (
	"slices"

	"casefile/internal/store"
	"casefile/internal/table"
)

// recognise takes another spelling of a mailbox that a token was sent to for the
// address that we know (T10). All later code, in every role, sees only that one.
func (in inbound) recognise(pass store.Token) error {
	holders, others, err := in.holdersOf(pass)
	if err != nil || slices.Contains(holders, in.sender()) || slices.Contains(others, in.sender()) {
		return err
	}
	if i := slices.IndexFunc(holders, func(holder string) bool { return table.SameMailbox(holder, in.sender()) }); i >= 0 {
		in.mail.spelling, in.mail.From.Email, in.mail.record.Sender = in.sender(), holders[i], holders[i]
	}
	return nil
}

// holdersOf lists the addresses that may use a token, likeliest first, and the
// others that play beside them and so are other people, whatever their spelling.
// A host or an officer is not among those: they may play under a tag.
func (x *transaction) holdersOf(pass store.Token) (holders, others []string, err error) {
	if pass.Proposal != "" {
		p, err := x.tx.Proposal(pass.Proposal)
		if err != nil {
			return nil, nil, err
		}
		holders = append(holders, p.Address)
	}
	if pass.Address != "" {
		holders = append(holders, pass.Address)
	}
	if pass.Game != "" {
		t, err := x.table(pass.Game)
		if err != nil {
			return nil, nil, err
		}
		if others = t.AddressesOutside(pass.Seat); pass.Role == store.HostRole {
			holders = append(holders, t.Host)
		} else if pass.Role == store.SeatRole {
			holders = slices.Concat(holders, t.Reachable(pass.Seat), t.Addresses(pass.Seat))
		}
	} else if pass.League != "" {
		l, err := x.league(pass.League)
		if err != nil {
			return nil, nil, err
		}
		for _, person := range l.People {
			if !l.IsOfficer(person.Address) || l.TeamName(person.Address) != "" {
				others = append(others, person.Address)
			}
		}
	}
	return holders, others, nil
}

// vouchedFor checks the sender as the mail spelt it, which may be in another of the provider's domains.
func (in inbound) vouchedFor() bool {
	written := in.mail.Incoming
	if in.mail.spelling != "" {
		written.From.Email = in.mail.spelling
	}
	return in.AuthServer == "" || written.Authenticated(in.AuthServer)
}
