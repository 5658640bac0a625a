package referee

import (
	"slices"

	"casefile/internal/store"
	"casefile/internal/table"
)

// recognise takes another spelling of a mailbox that a token was sent to for the
// address that we know (T10). All later code, in every role, sees only that one.
func (in inbound) recognise(pass store.Token) error {
	holders, err := in.holdersOf(pass)
	i := slices.IndexFunc(holders, func(holder string) bool { return table.SameMailbox(holder, in.sender()) })
	if err != nil || i < 0 || slices.Contains(holders, in.sender()) {
		return err
	}
	if apart, err := in.playsApart(in.sender(), pass); apart || err != nil {
		return err
	}
	in.mail.spelling, in.mail.From.Email, in.mail.record.Sender = in.sender(), holders[i], holders[i]
	return nil
}

// holdersOf lists the addresses that a token was sent to, likeliest first.
func (x *transaction) holdersOf(pass store.Token) (holders []string, err error) {
	if pass.Proposal != "" {
		p, err := x.tx.Proposal(pass.Proposal)
		if err != nil {
			return nil, err
		}
		holders = append(holders, p.Address)
	}
	if pass.Address != "" {
		return append(holders, pass.Address), nil
	}
	t, err := x.table(pass.Game)
	switch {
	case err != nil:
		return nil, err
	case pass.Role == store.HostRole:
		return []string{t.Host}, nil
	}
	return slices.Concat(holders, t.Reachable(pass.Seat), t.Addresses(pass.Seat)), nil
}

// playsApart reports whether an address is registered as a person of its own
// where a token counts: in its game, in its league, or else anywhere. To be a
// host or an officer is not enough, since they may play under a tag.
func (x *transaction) playsApart(address string, pass store.Token) (bool, error) {
	if pass.Game != "" {
		t, err := x.table(pass.Game)
		return err == nil && t.HasOtherSeat(address, pass.Seat), err
	}
	if pass.Role == store.InvitationRole { // which never lists a mailbox twice
		return false, nil
	}
	names := []string{pass.League}
	if pass.League == "" {
		games, err := x.tx.RunningGamesOf(address)
		if games != nil || err != nil {
			return err == nil, err
		}
		if names, err = x.tx.LeaguesOf(address); err != nil {
			return false, err
		}
	}
	for _, name := range names {
		if l, err := x.league(name); err != nil || l.Person(address) != nil && (!l.IsOfficer(address) || l.TeamName(address) != "") {
			return err == nil, err
		}
	}
	return false, nil
}

// vouchedFor checks the sender as the mail spelt it, which may be in another of the provider's domains.
func (in inbound) vouchedFor() bool {
	written := in.mail.Incoming
	if in.mail.spelling != "" {
		written.From.Email = in.mail.spelling
	}
	return in.AuthServer == "" || written.Authenticated(in.AuthServer)
}
