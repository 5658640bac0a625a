package role

import (
	"cmp"
	"slices"

	"casefile/internal/catalog"
)

// Language is the code of the one that the sender's letters are in.
func (s Sender) Language() string {
	codes := []string{s.Person.Language}
	for _, held := range s.Roles {
		switch r := held.Role.(type) {
		case Seat, Host:
			codes = append(codes, tableOf(r).Terms.Language)
		case League:
			codes = append(codes, r.League.Terms.Language)
		case Guest:
			codes = append(codes, r.Invitation.Terms.Language)
		}
	}
	return cmp.Or(append(codes, s.Writer.Settings().Language, catalog.Default)...)
}

// IsDrafting reports whether the sender writes as the starter of a game whose invitations have not gone out.
func (s Sender) IsDrafting() bool {
	guest, invited := s.Roles[0].Role.(Guest)
	return invited && guest.Invitation.IsDraft()
}

// IsNewcomer reports whether the sender writes from outside any game or league.
func (s Sender) IsNewcomer() bool {
	return s.IsDrafting() || !slices.ContainsFunc(s.Roles, func(r Held) bool { return r.Topic().ID != "" })
}
